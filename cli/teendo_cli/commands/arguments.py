"""What the commands share: their flags, and reading arguments and files."""

import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import click

import teendo
from teendo_cli import terminal
from teendo_cli.service import keys
from teendo_cli.service.answers import Json
from teendo_cli.service.keys import Fields, Question, overlaid

Command = TypeVar("Command", bound=Callable[..., Any])

_TYPES: dict[tuple[str, ...], Any] = {("integer",): click.INT, ("number",): click.FLOAT}
FILE = click.Path(allow_dash=True, path_type=Path)


def of(question: type[keys.Keys], without: Iterable[str] = ()) -> Callable[[Command], Command]:
    """Give a flag for each key of the question. Those that the user types arrive together, as `fields`."""
    declared = [(name, key) for name, key in question.KEYS.items() if name not in without and key.flags is not None]
    return _together(*(_flag(name, key) for name, key in sorted(declared, key=lambda each: each[1].rare)))


def _flag(name: str, key: keys.Key) -> Callable[[Any], Any]:
    how: Json = {"metavar": key.kind.placeholder, "type": _TYPES.get(key.kind.json_types)}
    if key.kind.json_types == ("boolean",):
        how = {"is_flag": True, "default": None}
    elif key.kind is keys.SEED:
        how = {"metavar": "N", "type": click.IntRange(0, 2**63 - 1)}
    how |= {"shell_complete": completing(name)} if name in ("game", "options", "trump") else {}
    how |= {"multiple": key.repeats, "help": f"{key.meaning} Repeat it for more." if key.repeats else key.meaning}
    return gathered("fields", *key.flags or [f"--{name.replace('_', '-')}"], name, **how)


def completing(name: str) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    """Return what offers a shell the values of game, options, trump or bots."""

    def complete(context: click.Context, flag: click.Parameter, typed: str) -> list[str]:
        chosen = context.params.get("fields", {}).get("game")
        games = [chosen] if chosen in teendo.GAMES else teendo.GAMES
        options = (option.replace("_", "-") for game in games for option in teendo.Rules(game).option_names)
        known: dict[str, Iterable[str]] = {"game": teendo.GAMES, "options": options, "trump": teendo.Suit}
        words = known.get(name) or teendo.BOTS
        before, comma, start = typed.rpartition(",")
        return [f"{before}{comma}{word}" for word in dict.fromkeys(map(str, words)) if word.startswith(start)]

    return complete


def gathered(group: str, *names: str, **how: Any) -> Callable[[Any], Any]:
    """Return a flag whose value, if it has one, goes into the command's dictionary `group`."""

    def gather(context: click.Context, flag: click.Parameter, value: object) -> None:
        context.params.setdefault(group, {}).update({} if value in (None, ()) else {flag.name: value})

    return click.option(*names, expose_value=False, callback=gather, **how)


def _together(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def refuse(names: Iterable[str], reason: str) -> None:
    """Stop with a usage error if any of these parameters was given on the command line."""
    context = click.get_current_context()
    for parameter in context.command.params:
        name = parameter.name or ""
        if name in names and context.get_parameter_source(name) == click.core.ParameterSource.COMMANDLINE:
            raise click.UsageError(f"{parameter.opts[0]} {reason}.")


_FROM_A_FILE = "Read a deal, a chat or a record from this file; - is standard input."
force = click.option("--force", is_flag=True, help="Let --save replace a file that is already there.")

#: Gives `resources`, for the service or the library.
resources = _together(
    gathered("resources", "--threads", type=int, metavar="N", help="How many cores to use: all unless given."),
    gathered("resources", "--table-mb", type=int, metavar="MB", help="Memory for the search, for all its threads."),
)
as_svg = click.option("--svg", "as_svg", is_flag=True, help="Print a picture, to be saved with > picture.svg.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON for programs.")
_STATISTICS = "Also show the intervals, the exact figures and the deals behind them."
statistics = click.option("--stats", "statistics", is_flag=True, help=_STATISTICS)


def bots(meaning: str) -> Callable[[Command], Command]:
    return click.option("--bots", metavar="NAMES", shell_complete=completing("bots"), help=meaning)


def asking(question: type[keys.Search], without: Iterable[str] = (), key: str = "deal") -> Callable[[Any], Any]:
    """Give all the flags of a question about a hand. The command gets the `question`, `resources` and `as_json`."""

    def decorate(command: Callable[..., None]) -> Any:
        @wraps(command)
        def run(deal: Sequence[str], file: Path | None, fields: Json, **others: Any) -> None:
            has_cards = deal or file or question.ONE_OF
            command(question.read(hand_fields(deal, file, fields, question, key) if has_cards else fields), **others)

        file = click.option("--file", "-f", type=FILE, metavar="FILE", help=_FROM_A_FILE)
        return _together(click.argument("deal", nargs=-1), file, of(question, without), resources, as_json)(run)

    return decorate


# Getting text and deals from arguments, files and standard input.

MOST_BYTES = 80_000_000  # The longest record, in UTF-32.
_FILE_NAME = re.compile(r".*\.(?:txt|jsonl?|csv|pbn)")


@contextmanager
def open_input(file: Path | str) -> Iterator[BinaryIO]:
    """Yield a file's bytes, for `teendo.read_lines`. The name - is standard input."""
    if str(file) != "-":
        with open(file, "rb") as stream:
            yield stream
    elif sys.stdin is None:
        raise teendo.InputError("standard input is closed")
    elif os.name == "nt" and not sys.stdin.isatty() and sys.stdin is sys.__stdin__:
        # While a thread waits on descriptor 0, Windows can neither load numpy nor close it. So read a lasting copy.
        with open(os.dup(0), "rb", closefd=False) as stream, open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), 0)
            yield stream
    else:
        yield sys.stdin.buffer


def read_whole(file: Path | str) -> BinaryIO:
    """Return a file or standard input in memory, where its encoding can be told even if it came by a pipe."""
    with open_input(file) as stream:
        contents = bytearray()
        while (chunk := stream.read(1 << 20)) and len(contents) <= MOST_BYTES:
            contents += chunk
    if len(contents) > MOST_BYTES:
        raise teendo.InputError(f"over {MOST_BYTES:,} bytes is too long for one hand or record: try teendo batch")
    return io.BytesIO(contents)


def hand_fields(words: Sequence[str], file: Path | None, typed: Fields, question: type[Question], key: str) -> Json:
    """Return the fields of the hand in the arguments, a file or standard input, under the flags that were typed.

    Cards that are typed go under `key`.
    """
    if words and file:
        raise click.UsageError("Give the cards or --file, not both.")
    if len(words) == 1 and (words[0] == "-" or os.path.isfile(words[0]) or _FILE_NAME.fullmatch(words[0])):
        file, words = Path(words[0]), ()
    if not (words or file) and sys.stdin is not None and sys.stdin.isatty():
        if "played" in typed:
            return dict(typed)
        raise click.UsageError('Give a deal, such as "Q9.AKT.T.AKT9 AKJ87.J9..QJ8 T.Q87.AKQJ98.", or --file.')
    # However it was quoted: whole, a hand at a time, or not at all.
    parting = "\n" if all(" " in word.strip() for word in words) else " "
    text = parting.join(words or teendo.read_lines(read_whole(file or "-")))
    fields = teendo.read_question(text)
    if words and fields == {"deal": text}:
        fields = {key: text}
    unused = [repr(name[:60]) for name in fields if name not in (*question.KEYS, "id", "ask")]
    if unused and not fields.keys() & {"guaranteed", "guarantee", "trumps"}:  # An answer may be asked again.
        terminal.warn(f"Warning: not used: {', '.join(unused[:9])}")
    return overlaid(fields, typed)
