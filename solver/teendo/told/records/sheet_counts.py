"""The numbers in a row of a score sheet."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from teendo.core.errors import InputError, quoted
from teendo.game.standing import Standing
from teendo.told.records.entries import numbers, plain, starts_with_keyword
from teendo.told.records.sheet_rows import Row

_MARK = re.compile(r" ?\((=|[+-]\d{1,9})\)")  # As in "6 (+1)".
_CELL = re.compile(rf"([-=]|[+-]?\d{{1,9}}(?:[.,]\d{{1,20}})?(?:[eE][+-]?\d\d?)?)(?:{_MARK.pattern})?(?:[,;] ?(.+))?")
_SUM = re.compile(r"(?<=\d) ?= ?(?=\d+$)")  # As in "6 3 1 = 10".
_LEVEL = re.compile(r"(?<![^\s,;|/])=(?![^\s,;|/])")
_SIGNED = re.compile(r"\+\d|(?<!\d)-\d")


class Counts(NamedTuple):
    numbers: tuple[int, ...]  #: In the order of the players, if there is one for each.
    named: bool = False  #: Each had its player's name.
    marks: Sequence[str | None] = ()
    notes: Sequence[str] = ()


def bare_text(row: Row) -> str:
    """Return a row's counts as one text, without marks against the quotas."""
    return _MARK.sub("", plain(row.counts if isinstance(row.counts, str) else " ".join(row.counts)))


def with_commas(text: str) -> str:
    """Return "Asha 6, Bala 3" for "Asha 6 Bala 3"."""
    return text if "," in text else re.sub(r"(?<=\d)[ ;/|]{1,3}(?=[^\W\d])", ", ", text)


def has_ups_and_downs(row: Row) -> bool:
    return bool(_SIGNED.search(text := _SUM.sub(" ", bare_text(row))) or _LEVEL.search(text))


@dataclass
class CountsReader:
    columns: list[int]  #: Each player's.
    numbered: bool = False  #: Whether a row has begun with the hand's bare number, so that the later ones must.

    def read(self, row: Row, standing: Standing) -> Counts:
        if isinstance(row.counts, str):
            return self._in_text(row, row.counts, standing)
        cells = [_cell(row.counts[column], name) for column, name in zip(self.columns, standing.players, strict=True)]
        counts, marks, notes = zip(*cells, strict=True)
        return Counts(counts, False, marks, [note for own in notes for note in own])

    def _in_text(self, row: Row, text: str, standing: Standing) -> Counts:
        """The hand's own number may stand before the counts, and their sum after them."""
        if "#" in text:
            raise InputError(f"{quoted(text)} is not one hand's tricks")
        if not re.search(r"[^\W\d]", text):  # A name may hold any of these signs.
            text = _LEVEL.sub("0", _SUM.sub(" ", bare_text(row)))
        counts, named = numbers(with_commas(_MARK.sub("", text)), standing.players)
        if named:
            return Counts(counts, named)
        seats = standing.rules.seats
        if row.number is None and not row.is_total and counts[0] == standing.number:
            if len(counts) > seats and (self.numbered or sum(counts[1 : seats + 1]) in (standing.rules.tricks, 0)):
                counts, self.numbered = counts[1:], True
            elif self.numbered:
                raise InputError(f"{quoted(text)} lacks a number: the rows above start with the hand's own")
        if len(counts) == seats + 1 and counts[-1] == sum(counts[:-1]):
            counts = counts[:-1]
        return Counts(tuple(counts[column] for column in self.columns) if len(counts) == seats else counts)


def _cell(text: str, name: str) -> tuple[int, str | None, list[str]]:
    """Read a player's cell, such as "6", "+1" or "3 (-1), owed 1". Return its number, its mark and its notes."""
    found = _CELL.fullmatch(plain(text))
    value = float(found[1].replace(",", ".")) if found and found[1] not in ("-", "=") else 0.0
    if not found or not value.is_integer():
        raise InputError(f"{name}'s tricks must be a whole number, not {quoted(text)}")
    notes = [note.strip() for note in re.split("[,;]", found[3] or "")]
    return int(value), found[2], [f"{name} {note}" if starts_with_keyword(note) else note for note in notes]
