"""Flags: those that follow from a question's keys, and the others that commands share. Each is a decorator."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import click

import teendo
from teendo_cli.service import keys
from teendo_cli.text.terminal import safe

Command = TypeVar("Command", bound=Callable[..., Any])

_TYPES = {"integer": click.INT, "number": click.FLOAT}
FILE = click.Path(allow_dash=True, path_type=Path)


def of(*questions: type[keys.Question], without: Iterable[str] = ()) -> Callable[[Command], Command]:
    """Give a flag for each key of the questions. Those that the user types arrive together, as `fields`."""
    declared = {name: key for question in questions for name, key in question.KEYS.items() if name not in without}
    return _together(*(_flag(name, key) for name, key in declared.items() if key.flags is not None))


def _flag(name: str, key: keys.Key) -> Callable[[Any], Any]:
    how: keys.Json = {"metavar": key.kind.placeholder, "type": _TYPES.get(key.kind.json_type)}
    if key.kind.json_type == "boolean":
        how = {"is_flag": True, "default": None}
    elif key.kind is keys.SEED:
        how["type"] = click.IntRange(0, 2**63 - 1)
    elif key.kind.json_type == "array" and not key.repeats:
        how["type"] = lambda text: _read_list(key.kind, text)
    how |= {"multiple": key.repeats, "help": f"{key.meaning} Repeat it for more." if key.repeats else key.meaning}
    return gathered("fields", *key.flags or [f"--{name.replace('_', '-')}"], name, **how)


def gathered(group: str, *names: str, **how: Any) -> Callable[[Any], Any]:
    """Return a flag whose value, if it has one, goes into the command's dictionary `group`."""

    def gather(context: click.Context, flag: click.Parameter, value: object) -> None:
        context.params.setdefault(group, {}).update({} if value in (None, ()) else {flag.name: value})

    return click.option(*names, expose_value=False, callback=gather, **how)


def _read_list(kind: keys.Kind, text: str) -> object:
    try:
        return kind.read(text)
    except teendo.InputError as error:
        raise click.BadParameter(safe(error)) from None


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


#: Gives `deal` and `file`, for `inputs.deal_fields`.
deal = _together(
    click.argument("deal", nargs=-1),
    click.option("--file", "-f", type=FILE, metavar="FILE", help="Read the deal from this file; - is standard input."),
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
