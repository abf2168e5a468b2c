"""teendo batch: many questions in, one answer each out."""

import sys
from contextlib import nullcontext
from functools import partial
from typing import Any

import click

import teendo
from teendo_cli.commands.common import flags as shared
from teendo_cli.commands.common import inputs
from teendo_cli.service.batch_file import Entry, read_entries
from teendo_cli.service.in_order import in_order
from teendo_cli.service.json_form import answer_json, error_json
from teendo_cli.service.questions import Fields, given, is_used, overlaid, question_from
from teendo_cli.service.solve import answer
from teendo_cli.service.time_budget import cores
from teendo_cli.text import terminal
from teendo_cli.text.batch_csv import CsvWriter

MAX_WARNINGS = 100
_NO_CARDS = "... ... ..."


@click.command()
@click.argument("file", type=click.Path(allow_dash=True), default="-")
@shared.trump
@shared.game
@shared.leader
@click.option("--cards", is_flag=True, help="Also value each legal card, on the lines that have a trump.")
@shared.more_answers
@shared.limits
@click.option("--csv/--json", "as_csv", help="Write CSV, one row a trump, or JSON Lines (the default).")
def command(file: str, threads: int | None, table_mb: int | None, as_csv: bool, **flags: Any) -> None:
    """Solve many deals, and write one line of JSON for each.

    FILE, or - for standard input, holds one deal a line, or JSON Lines, or CSV with a "deal" column. The keys and
    columns are id, deal, game, options, trump, leader, played, cards, discard, selfish, rivals, spread,
    line_of_play, seat and time_limit. Flags apply to the lines that do not say otherwise. A line with no trump
    gets all four, and a deal with its kitty or sand gets the best discard.

    Answers come in order, each as soon as it is ready, so a program can keep this open as a pipe. A bad line gets
    an error with its line number, the rest go on, and the exit status is 1.

    \b
    Examples:
      teendo deal --deals 100 | teendo batch - --trump S
      teendo batch deals.csv --csv > answers.csv
      echo '{"id": 1, "deal": "KS QH / AS QS / AH KH", "trump": "C"}' | teendo batch -
    """
    _check_flags(flags, threads, table_mb)
    stop = teendo.Stop()
    work = partial(_reply, given(flags), threads=1, table_mb=table_mb, stop=stop)
    warned: set[str] = set()
    done = failed = 0
    shares_screen = sys.stdout.isatty() or (file == "-" and sys.stdin is not None and sys.stdin.isatty())
    with (
        inputs.open_input(file) as stream,
        in_order(work, read_entries(stream), threads or cores(), stop.set) as replies,
        nullcontext(None) if shares_screen else terminal.progress_bar("Solving") as progress,
    ):
        write = CsvWriter().write if as_csv else terminal.print_json
        for entry, reply in replies:
            _warn_of_unused_keys(entry, warned)
            write({"line": entry.line, **reply} if as_csv or "error" in reply else reply)
            done, failed = done + 1, failed + ("error" in reply)
            if progress:
                progress(done, None)
    if failed:
        raise click.ClickException(f"{failed:,} of {done:,} could not be answered: see 'error' in the output")


def _check_flags(flags: dict[str, Any], threads: int | None, table_mb: int | None) -> None:
    """Refuse a bad flag once, before it spoils every line."""
    teendo.solve(_NO_CARDS, "S", time_limit=flags["time_limit"], threads=threads, table_mb=table_mb)
    faults = []
    for game in teendo.GAMES if flags["game"] is None else [flags["game"]]:
        try:
            rules = shared.rules_from(game, flags["options"])
            question_from(given({**flags, "deal": teendo.random_deal(rules, 0), "game": None, "options": {}}))
        except teendo.InputError as error:
            faults.append(error)
        else:
            return
    raise faults[0]


def _reply(defaults: Fields, entry: Entry, **limits: Any) -> tuple[Entry, dict[str, Any]]:
    echo = {"id": entry.fields["id"]} if "id" in entry.fields else {}
    if entry.error:
        return entry, echo | error_json(entry.error)
    try:
        used = {key: value for key, value in entry.fields.items() if is_used(key, value)}
        return entry, echo | answer_json(answer(question_from(overlaid(defaults, used)), **limits))
    except teendo.TeendoError as error:
        return entry, echo | error_json(error)


def _warn_of_unused_keys(entry: Entry, warned: set[str]) -> None:
    for key, value in entry.fields.items():
        if not is_used(key, value) and key not in warned and len(warned) < MAX_WARNINGS:
            warned.add(key)
            terminal.warn(f"Warning: line {entry.line}: {key[:60]!r} is not used, here or on later lines")
