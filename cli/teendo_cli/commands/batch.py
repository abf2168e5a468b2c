"""teendo batch: many questions in, one answer each out."""

import json
import sys
from contextlib import nullcontext, suppress
from functools import partial
from typing import Any

import click

import teendo
from teendo.solving.limits import Limits
from teendo_cli.commands.common import flags, inputs
from teendo_cli.service.batch_file import Entry, read_entries
from teendo_cli.service.fields import given, overlaid
from teendo_cli.service.in_order import in_order
from teendo_cli.service.keys import Fields, Json
from teendo_cli.service.questions import error_json
from teendo_cli.service.solve import SolveQuestion, answer, check_defaults
from teendo_cli.service.solve_json import answer_json
from teendo_cli.text import terminal
from teendo_cli.text.batch_csv import CsvWriter
from teendo_cli.text.progress import progress_bar

MAX_WARNINGS = 100
_FOR_EVERY_ASK = ("game", "options", "trump", "time_limit")
_KEYS = ", ".join(SolveQuestion.KEYS)


@click.command(epilog=f"The keys and columns are {_KEYS}.")
@click.argument("file", type=click.Path(allow_dash=True), default="-")
@flags.of(SolveQuestion, without=["played", "discard", "players"])
@flags.resources
@click.option("--csv/--json", "as_csv", help="Write CSV, one row a trump, or JSON Lines (the default).")
@click.option("--schema", is_flag=True, help="Print the JSON Schema of a line, and read nothing.")
def command(file: str, fields: Json, resources: Json, as_csv: bool, schema: bool) -> None:
    """Answer many deals or other questions, a line of JSON for each.

    FILE, or - for standard input, holds one deal a line, JSON Lines, CSV with a "deal" column, or PBN. Flags apply
    to the lines that do not say otherwise. A line with no trump gets all four, and a deal with its kitty or sand
    gets the best discard.

    A line of JSON with "ask" gets something else: advise, bot, referee, review, simulate and more.

    Answers come in order, each as soon as it is ready, so a program can keep this open as a pipe. A bad line gets
    an error with its line number, the rest go on, and the exit status is 1.

    \b
    Examples:
      teendo deal --deals 100 | teendo batch - --trump S
      teendo batch deals.csv --csv > answers.csv
      echo '{"id": 1, "deal": "KS QH / AS QS / AH KH", "trump": "C"}' | teendo batch -
      echo '{"ask": "bot", "hand": "AKJ87.J9..QJ8", "trump": "C", "played": "AH"}' | teendo batch -
    """
    if schema:
        from teendo_cli.service.schema import schema_json

        return print(json.dumps(schema_json(), indent=1))
    defaults = given(fields)
    limits = Limits(defaults.get("time_limit"), **resources)
    check_defaults(defaults)  # Once, before a bad flag spoils every line.
    limits.threads = min(limits.threads, limits.table_mb or limits.threads)  # Each needs a megabyte.
    work = partial(_reply, defaults, limits, as_csv)
    warned: set[str] = set()
    done = failed = 0
    shares_screen = sys.stdout.isatty() or (file == "-" and sys.stdin is not None and sys.stdin.isatty())
    with (
        inputs.open_input(file) as stream,
        in_order(work, read_entries(stream), limits.threads, limits.stop.set) as replies,
        nullcontext(None) if shares_screen else progress_bar("Solving") as progress,
    ):
        write = CsvWriter().write if as_csv else terminal.print_json
        for entry, reply in replies:
            with suppress(teendo.InputError):  # An unknown ask, which the reply names.
                _warn_of_unused_keys(entry, warned)
            write({"line": entry.line, **reply} if as_csv or "error" in reply else reply)
            done, failed = done + 1, failed + ("error" in reply)
            if progress:
                progress(done, None)
    if failed:
        raise click.ClickException(f"{failed:,} of {done:,} could not be answered: see 'error' in the output")


def _reply(defaults: Fields, limits: Limits, as_csv: bool, entry: Entry) -> tuple[Entry, dict[str, Any]]:
    echo = {"id": entry.fields["id"]} if "id" in entry.fields else {}
    if entry.error:
        return entry, echo | error_json(entry.error)
    try:
        if "ask" in entry.fields:
            if as_csv:
                raise teendo.InputError("the answer to an ask has no CSV form: leave out --csv")
            return entry, echo | _asked(defaults, limits, entry.fields)
        used = {key: value for key, value in entry.fields.items() if SolveQuestion.uses(key, value)}
        question = SolveQuestion.read(overlaid(defaults, used))
        own_mb = max(limits.table_bytes(question.rules) >> 20, 1)
        return entry, echo | answer_json(answer(question, threads=1, table_mb=own_mb, stop=limits.stop))
    except teendo.TeendoError as error:
        return entry, echo | error_json(error)


def _asked(defaults: Fields, limits: Limits, fields: Fields) -> Json:
    from teendo_cli.service.asks import ASKS, find_ask  # Plain deals need not wait for the rest of the library.

    ask = find_ask(fields["ask"])
    if ask is not ASKS["solve"]:
        defaults = {key: value for key, value in defaults.items() if key in _FOR_EVERY_ASK}
    fields = overlaid({**defaults, "hindsight": True}, fields)  # A review is as the command's.
    if not ask.searches:
        return ask.answer(fields)
    own_mb = limits.table_mb and limits.table_mb // limits.threads
    return ask.answer(fields, None, threads=1, table_mb=own_mb, stop=limits.stop)


def _is_used(fields: Fields, key: str) -> bool:
    if "ask" not in fields:
        return SolveQuestion.uses(key, fields[key])
    from teendo_cli.service.asks import find_ask

    return key in ("ask", "id") or find_ask(fields["ask"]).uses(key, fields[key])


def _warn_of_unused_keys(entry: Entry, warned: set[str]) -> None:
    for key in entry.fields:
        if not _is_used(entry.fields, key) and key not in warned and len(warned) < MAX_WARNINGS:
            warned.add(key)
            terminal.warn(f"Warning: line {entry.line}: {key[:60]!r} is not used, here or on later lines")
