"""The options that commands share. Each is a decorator, and arrives under the library's name for it."""

import random
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

import teendo

Command = TypeVar("Command", bound=Callable[..., Any])
MAX_NAME_LENGTH = 40


def rules_from(game: str | teendo.Rules | None, options: dict[str, str]) -> teendo.Rules:
    """Return the rules that --game and --option name, where there is no deal to tell the game."""
    return teendo.Rules("3-2-5" if game is None else game, **options)


def fresh_seed() -> int:
    """Return a seed for a command that must name it to the user. It is short enough to type."""
    return random.SystemRandom().randrange(10**9)


def split_options(pairs: tuple[str, ...] | list[str]) -> dict[str, str]:
    """Return NAME=VALUE pairs by name. A name alone switches its option on."""
    return {name: value if equals else "yes" for name, equals, value in (pair.partition("=") for pair in pairs)}


def refuse(names: tuple[str, ...], reason: str) -> None:
    """Stop with a usage error if any of these parameters was given on the command line."""
    context = click.get_current_context()
    for parameter in context.command.params:
        name = parameter.name or ""
        if name in names and context.get_parameter_source(name) == click.core.ParameterSource.COMMANDLINE:
            raise click.UsageError(f"{parameter.opts[0]} {reason}.")


def _split_players(text: str | None) -> tuple[str, ...]:
    names = () if text is None else tuple(name.strip() for name in text.split(","))
    if not all(0 < len(name) <= MAX_NAME_LENGTH for name in names):
        raise click.BadParameter(f"give names of 1 to {MAX_NAME_LENGTH} characters, such as Asha,Bala,Chitra")
    if len(set(names)) < len(names):
        raise click.BadParameter("two players have the same name")
    return names


def _together(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


#: Gives `deal` and `file`, for `inputs.read_deal`.
deal = _together(
    click.argument("deal", nargs=-1),
    click.option(
        "--file",
        "-f",
        type=click.Path(allow_dash=True, path_type=Path),
        metavar="FILE",
        help="Read the deal from this file; - is standard input.",
    ),
)

#: Gives `game` (None unless named) and `options`, for `rules_from` or `inputs.read_deal`.
game = _together(
    click.option("--game", "-g", metavar="GAME", help=f"One of {', '.join(teendo.GAMES)}."),
    click.option(
        "--option",
        "-o",
        "options",
        metavar="NAME[=VALUE]",
        multiple=True,
        callback=lambda ctx, param, pairs: split_options(pairs),
        help="A house rule, such as sevens-high or quotas=4,4,2. Repeat it for more.",
    ),
)

#: Gives a `Suit`, or None.
trump = click.option(
    "--trump",
    "-t",
    metavar="SUIT",
    callback=lambda ctx, param, text: None if text is None else teendo.parse_trump(text),
    help="S, H, D, C, a suit's name, or NT for none.",
)
leader = click.option("--leader", type=int, default=0, metavar="SEAT", help="Who leads first: seat 0 unless given.")
played = click.option("--played", default="", metavar="CARDS", help='The cards played so far, in order: "AH 9H".')
discard = click.option("--discard", metavar="CARDS", help='The caller\'s own choice of discard: "9S 8D".')

#: Gives `selfish`, `rivals`, `spread`, `line_of_play` and `seat`, for `questions.question_from`.
more_answers = _together(
    click.option("--selfish", is_flag=True, help="Also give the result when all play only for themselves."),
    click.option(
        "--rivals", metavar="SEATS", help="--selfish, with whom each seat would rather hurt: 1,2,0 unless given."
    ),
    click.option("--spread", is_flag=True, help="Also give the selfish result for every choice of rivals."),
    click.option(
        "--line-of-play",
        "--line",
        "line_of_play",
        is_flag=True,
        help="Also show the play behind the caller's guarantee, or behind the selfish result.",
    ),
    click.option("--seat", type=int, metavar="SEAT", help="--line, for this seat's guarantee."),
)

#: Gives a tuple, empty unless named, for `wording.player_names`.
players = click.option(
    "--players",
    metavar="NAMES",
    callback=lambda ctx, param, text: _split_players(text),
    help="The players in seat order: Asha,Bala,Chitra.",
)
seed = click.option(
    "--seed", type=click.IntRange(0, 2**63 - 1), metavar="N", help="The same seed gives the same result."
)

threads = click.option("--threads", type=int, metavar="N", help="How many cores to use: all unless given.")
time_limit = click.option("--time-limit", type=float, metavar="SECONDS", help="Give up a search after this long.")
table_mb = click.option(
    "--table-mb", type=int, metavar="MB", help="Memory for the search, in total for all its threads."
)

#: Gives `threads`, `time_limit` and `table_mb`: take them as `**limits` and hand them to the library.
limits = _together(threads, time_limit, table_mb)

samples = click.option("--samples", type=int, metavar="N", help="How many deals to solve: more are slower and surer.")
advice_time_limit = click.option(
    "--time-limit", type=float, metavar="SECONDS", help="Answer with what is known by then."
)

dealer = click.option("--dealer", metavar="NAME", help="Who deals first: drawn by lot unless given.")
force = click.option("--force", is_flag=True, help="Let --save replace a file that is already there.")

as_svg = click.option("--svg", "as_svg", is_flag=True, help="Print a picture, to be saved with > picture.svg.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON for programs.")
