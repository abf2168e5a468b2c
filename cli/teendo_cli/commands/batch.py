"""teendo batch: many questions in, one answer each out."""

import csv
import json
import sys
from collections.abc import Mapping
from contextlib import nullcontext
from functools import partial
from typing import Any

import click

import teendo
from teendo_cli import terminal
from teendo_cli.commands import arguments
from teendo_cli.progress import progress_bar
from teendo_cli.service.answers import Json, error_json
from teendo_cli.service.asks import find_ask, reply_to, schema_json
from teendo_cli.service.hands import HandQuestion
from teendo_cli.service.keys import Fields, overlaid
from teendo_cli.service.solving import Solve
from teendo_cli.terminal import safe, use_utf8

MAX_WARNINGS = 100
_FOR_EVERY_ASK = ("game", "options", "trump", "time_limit")
_FLAGS = {*_FOR_EVERY_ASK, "leader", "seat", "settled", *Solve.KEYS.keys() - HandQuestion.KEYS.keys()}


@click.command(epilog=f"The keys and columns are id, {', '.join(Solve.KEYS)}.")
@click.argument("file", type=click.Path(allow_dash=True), default="-")
@arguments.of(Solve, without=Solve.KEYS.keys() - _FLAGS)
@arguments.resources
@click.option("--csv/--json", "as_csv", help="Write CSV, one row a trump, or JSON Lines (the default).")
@click.option("--schema", is_flag=True, help="Print the JSON Schema of a line, and read nothing.")
def batch(file: str, fields: Json, resources: Json, as_csv: bool, schema: bool) -> None:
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
        return print(json.dumps(schema_json(), indent=1))
    _check_flags(fields)
    warned: set[str] = set()
    done = failed = 0
    shares_screen = sys.stdout.isatty() or (file == "-" and sys.stdin is not None and sys.stdin.isatty())
    with (
        arguments.open_input(file) as stream,
        teendo.Limits(**resources).in_order(partial(_reply, fields, as_csv), teendo.read_questions(stream)) as replies,
        nullcontext(None) if shares_screen else progress_bar("Solving") as progress,
    ):
        write = CsvWriter().write if as_csv else terminal.print_json
        for line, unused, reply in replies:
            for key in (key for key in unused if key not in warned and len(warned) < MAX_WARNINGS):
                warned.add(key)
                terminal.warn(f"Warning: line {line}: {key[:60]!r} is not used, here or on later lines")
            write({"line": line, **reply} if as_csv or "error" in reply else reply)
            done, failed = done + 1, failed + ("error" in reply)
            if progress:
                progress(done, None)
    if failed:
        raise click.ClickException(f"{failed:,} of {done:,} could not be answered: see 'error' in the output")


def _check_flags(flags: Fields) -> None:
    """Refuse them once if no game could take them, before they spoil every line."""
    faults = []
    for game in teendo.GAMES:
        try:
            question = Solve.read({"game": game, "deal": None, "played": "", **flags})
            teendo.Limits(question.time_limit)
            question.rules.check_rivals(question.rivals)
            return
        except teendo.InputError as error:
            faults.append(error)
    raise faults[0]


def _reply(
    flags: Fields, as_csv: bool, asked: tuple[int, Json, Exception | None], limits: teendo.Limits
) -> tuple[int, list[str], Json]:
    """Return the line's number, its keys that are not used, and its answer."""
    line, fields, error = asked
    echo, name = {"id": fields["id"]} if "id" in fields else {}, fields.get("ask", "solve")
    try:
        if error:
            raise error
        question = find_ask(name)
        if as_csv and question is not Solve:
            raise teendo.InputError("the answer to an ask has no CSV form: leave out --csv")
        applies = set(flags if question is Solve else _FOR_EVERY_ASK)
        applies -= {"game", "options", "trump"} if fields.keys() & {"record", "view"} else set()  # They say their own.
        applies -= {"trump"} if "steps" in fields or name in ("trump", "referee", "view") else set()
        whole = overlaid({key: value for key, value in flags.items() if key in applies}, fields)
    except Exception as refusal:
        return line, [], echo | error_json(refusal)
    unused = [key for key in fields if key not in (*question.KEYS, "ask", "id")]
    return line, unused, echo | reply_to(name, whole, limits).body


# Answers as CSV: the JSON form laid flat, one row a trump.

_MOST_SEATS = max(teendo.Rules(game).seats for game in teendo.GAMES)
_BY_SEAT = ("guaranteed", "at_most", "share")
COLUMNS = (
    *("line", "id", "game", "options", "deal", "trump", "leader", "played"),
    *(f"{name}_{seat}" for name in _BY_SEAT for seat in range(_MOST_SEATS)),
    *("best_trump", "to_play", "best_card", "cards", "discard", "full_caught", "rivals"),
    *(f"tricks_{seat}" for seat in range(_MOST_SEATS)),
    *("selfish_cards", "spread", "line_of_play", "error"),
    *(f"{end}_{seat}" for end in ("lower", "upper") for seat in range(_MOST_SEATS)),
)


class CsvWriter:
    """Writes the header at once, and flushes each answer."""

    def __init__(self) -> None:
        use_utf8()
        sys.stdout.write("\ufeff")  # Or a spreadsheet takes the file for another encoding.
        self._writer = csv.DictWriter(sys.stdout, COLUMNS, extrasaction="ignore", lineterminator="\n")
        self._writer.writeheader()
        sys.stdout.flush()

    def write(self, answer: Mapping[str, Any]) -> None:
        trumps = answer.get("trumps")
        for row in [{**answer, "trump": trump, **result} for trump, result in trumps.items()] if trumps else [answer]:
            self._writer.writerow(_flat(row))
        sys.stdout.flush()


def _flat(answer: Mapping[str, Any]) -> dict[str, object]:
    row = dict(answer, game=answer.get("game", "").replace("-", ""))  # A spreadsheet makes a date of 3-2-5.
    for name in (*_BY_SEAT, "tricks", "lower", "upper"):
        row |= {f"{name}_{seat}": round(value, 3) for seat, value in enumerate(answer.get(name, ()))}
    for name in ("options", "cards", "selfish_cards"):
        row[name] = " ".join(f"{key}={_listed(value)}" for key, value in answer.get(name, {}).items())
    row["rivals"] = _listed(answer.get("rivals", ""))
    row["spread"] = " ".join(f"{_listed(one['rivals'])}={_listed(one['tricks'])}" for one in answer.get("spread", ()))
    line = answer.get("line_of_play")
    row["line_of_play"] = line["played"] if line and line["trump"] == answer["trump"] else ""
    if "full_caught" in answer:
        sure = (f"seat {one['seat']}, {one['trump']}: {one['discard']}" for one in answer["full_caught"]["sure"])
        row["full_caught"] = "; ".join(sure) or "nobody"
    return {column: _cell(row[column]) for column in COLUMNS if column in row}


def _listed(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, tuple | list) else str(value)


def _cell(value: object) -> object:
    """Keep text as text: a spreadsheet would run a cell that starts like a formula."""
    if isinstance(value, int | float):
        return value
    text = safe(value if isinstance(value, str) else json.dumps(value))
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
