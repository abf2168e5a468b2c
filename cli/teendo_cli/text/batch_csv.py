"""Answers as CSV: the JSON form laid flat, one row a trump."""

import csv
import json
import sys
from collections.abc import Mapping
from typing import Any

import teendo
from teendo_cli.text.terminal import safe, use_utf8

_MOST_SEATS = max(teendo.Rules(game).seats for game in teendo.GAMES)
_BY_SEAT = ("guaranteed", "at_most", "share")
COLUMNS = (
    *("line", "id", "game", "options", "deal", "trump", "leader", "played"),
    *(f"{name}_{seat}" for name in _BY_SEAT for seat in range(_MOST_SEATS)),
    *("best_trump", "to_play", "best_card", "cards", "discard", "full_caught", "rivals"),
    *(f"tricks_{seat}" for seat in range(_MOST_SEATS)),
    *("selfish_cards", "spread", "line_of_play", "error"),
)


class CsvWriter:
    """Writes the header at once, and flushes each answer."""

    def __init__(self) -> None:
        use_utf8()
        self._writer = csv.DictWriter(sys.stdout, COLUMNS, extrasaction="ignore", lineterminator="\n")
        self._writer.writeheader()
        sys.stdout.flush()

    def write(self, answer: Mapping[str, Any]) -> None:
        trumps = answer.get("trumps")
        for row in [{**answer, "trump": trump, **result} for trump, result in trumps.items()] if trumps else [answer]:
            self._writer.writerow(_flat(row))
        sys.stdout.flush()


def _flat(answer: Mapping[str, Any]) -> dict[str, object]:
    row = dict(answer)
    for name in (*_BY_SEAT, "tricks"):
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
