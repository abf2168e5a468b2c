"""Flags: those that follow from a question's keys, and the others that commands share. Each is a decorator."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import click

from teendo_cli.service import keys

Command = TypeVar("Command", bound=Callable[..., Any])

_TYPES: dict[tuple[str, ...], Any] = {("integer",): click.INT, ("number",): click.FLOAT}
FILE = click.Path(allow_dash=True, path_type=Path)


def of(question: type[keys.Keys], without: Iterable[str] = ()) -> Callable[[Command], Command]:
    """Give a flag for each key of the question. Those that the user types arrive together, as `fields`."""
    declared = [(name, key) for name, key in question.KEYS.items() if name not in without and key.flags is not None]
    return _together(*(_flag(name, key) for name, key in sorted(declared, key=lambda each: each[1].rare)))


def _flag(name: str, key: keys.Key) -> Callable[[Any], Any]:
    how: keys.Json = {"metavar": key.kind.placeholder, "type": _TYPES.get(key.kind.json_types)}
    if key.kind.json_types == ("boolean",):
        how = {"is_flag": True, "default": None}
    elif key.kind is keys.SEED:
        how = {"metavar": "N", "type": click.IntRange(0, 2**63 - 1)}
    how |= {"multiple": key.repeats, "help": f"{key.meaning} Repeat it for more." if key.repeats else key.meaning}
    return gathered("fields", *key.flags or [f"--{name.replace('_', '-')}"], name, **how)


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


#: Gives `deal` and `file`, for `inputs.hand_fields`.
deal = _together(
    click.argument("deal", nargs=-1),
    click.option(
        "--file",
        "-f",
        type=FILE,
        metavar="FILE",
        help="Read a deal, a chat or a record from this file; - is standard input.",
    ),
)
force = click.option("--force", is_flag=True, help="Let --save replace a file that is already there.")

#: Gives `resources`, for the service or the library.
resources = _together(
    gathered("resources", "--threads", type=int, metavar="N", help="How many cores to use: all unless given."),
    gathered("resources", "--table-mb", type=int, metavar="MB", help="Memory for the search, for all its threads."),
)
as_svg = click.option("--svg", "as_svg", is_flag=True, help="Print a picture, to be saved with > picture.svg.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON for programs.")
statistics = click.option(
    "--stats", "statistics", is_flag=True, help="Also show the intervals, the exact figures and the deals behind them."
)


def asking(question: type[keys.Search], without: Iterable[str] = ()) -> Callable[[Command], Command]:
    """Give all the flags of a command that puts a question about a hand."""
    return _together(deal, of(question, without), resources, as_json)
