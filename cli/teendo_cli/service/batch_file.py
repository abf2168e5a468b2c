"""The lines of a batch: deals, JSON objects, or the rows of a CSV file under their header."""

import csv
import io
import re
from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from typing import BinaryIO, NamedTuple, cast

import teendo
from teendo_cli.service.fields import fields_from_pairs, fields_from_text
from teendo_cli.service.keys import Fields

MAX_TITLE_LINES = 50
MAX_ROW_LINES = 20  # A quoted cell may hold line breaks.

_FIRST_READ = 1 << 16
_TOO_LONG = "\n"  # Starts the message that stands in for a line that is too long, as no real line can.
_BLANK = re.compile(r'[\s,;|"]*|```\w*')  # A chat's code fence too.
_COMMENT = re.compile(r'[\s"]*(?:#|//)')
_HAND_COLUMNS = ("seat_0", "seat_1", "seat_2", "kitty", "sand")
_OTHER_NAMES = {"hands": "deal", "trumps": "trump", "trump_suit": "trump", "option": "options", "deal_id": "id"}


class Entry(NamedTuple):
    line: int
    fields: Fields
    error: teendo.InputError | None = None  #: Why the line could not be read.


class Header(NamedTuple):
    delimiter: str
    columns: list[str]


def read_entries(stream: BinaryIO) -> Iterator[Entry]:
    """Yield each question as soon as it has arrived. Blank lines, comments, headers and their titles are skipped."""
    # Unbuffered, because Python cannot exit while another thread waits inside a buffer's lock.
    read = getattr(stream, "raw", stream).read
    start = read(_FIRST_READ)
    header_line = _header_line(start)
    lines = _Lines(cast(BinaryIO, _Rejoined(start, read)))
    header = None
    for number, line in lines:
        if line.startswith(_TOO_LONG):
            yield Entry(number, {}, teendo.InputError(line.strip()))
        elif new_header := _header(line):
            header = new_header
        elif not (_BLANK.fullmatch(line) or _is_comment(line, header) or (number < header_line and _is_title(line))):
            try:
                yield Entry(number, _row(lines.whole_row(line), header) if header else fields_from_text(line))
            except teendo.InputError as error:
                yield Entry(number, {}, error)


class _Rejoined:
    """A stream whose first bytes were taken to be looked at."""

    def __init__(self, start: bytes, read: Callable[[int], bytes]) -> None:
        self._start: bytes | None = start
        self._read = read

    def read(self, size: int) -> bytes:
        start, self._start = self._start, None
        return self._read(size) if start is None else start


class _Lines:
    """Numbered lines, with a look ahead for the end of a quoted cell."""

    def __init__(self, stream: BinaryIO) -> None:
        self._lines = enumerate(teendo.read_lines(stream, on_long_line=lambda error: f"{_TOO_LONG}{error}"), start=1)
        self._ahead: deque[tuple[int, str]] = deque()

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> tuple[int, str]:
        return self._ahead.popleft() if self._ahead else next(self._lines)

    def whole_row(self, line: str) -> str:
        """Return the line with those that complete it. A quote that never closes spoils only its own line."""
        if line.count('"') % 2 == 0 or not re.search(r'(?:^|[,;|\t] ?)"', line):
            return line
        taken = []
        for number, more in islice(self, MAX_ROW_LINES - 1):
            taken.append((number, more))
            if more.count('"') % 2:
                return "\n".join([line, *(text for _, text in taken)])
        self._ahead.extendleft(reversed(taken))
        raise teendo.InputError("a quote opens here and is never closed")


def _header_line(start: bytes) -> int:
    """Return the number of the header's line, or 0. Only what has arrived is searched: a pipe must not wait."""
    lines = islice(teendo.read_lines(io.BytesIO(start)), MAX_TITLE_LINES + 1)
    return next((number for number, line in enumerate(lines, start=1) if _header(line)), 0)


def _header(line: str) -> Header | None:
    if not re.search("deal|hands|seat", line, re.IGNORECASE) or re.match(r"\s*(?:\{|#(?![,;|\t]))", line):
        return None
    for delimiter in sorted(",;\t|", key=line.count, reverse=True):
        names = ["_".join(re.findall(r"[^\W\d_]+|\d+", cell.lower())) for cell in _cells(line, delimiter)]
        columns = [_OTHER_NAMES.get(name, name) for name in names]
        has_deal = "deal" in columns or {"seat_0", "seat_1"} <= set(columns)
        # A row may say "deal" too, as its id or a note, but then it also holds cards.
        if has_deal and not re.search(r"\.\w*\.\w*\.|(?:\b(?:10|[2-9TJQKA])[SHDC♠♥♦♣]\W+){2}", line):
            return Header(delimiter, columns)
    return None


def _is_comment(line: str, header: Header | None) -> bool:
    """A row may start with # too, if that is its id: "#12"."""
    if not _COMMENT.match(line):
        return False
    if header is None or header.columns[0] == "deal":
        return True
    first, *others = _cells(line, header.delimiter)
    return " " in first or not any(others)


def _is_title(line: str) -> bool:
    """Above the header, all but a real question is a title."""
    try:
        teendo.parse_deal(line)
    except teendo.InputError:
        return not line.startswith("{")
    return False


def _row(text: str, header: Header) -> Fields:
    columns = header.columns
    cells = [text] if len(columns) == 1 else _cells(text, header.delimiter)
    if any(cells[len(columns) :]):
        raise teendo.InputError(
            f"this row has {len(cells)} cells and the header {len(columns)}: "
            f"put quotes around a cell that holds {header.delimiter!r}"
        )
    fields = dict(fields_from_pairs(pair for pair in zip(columns, cells, strict=False) if all(pair)))
    if "deal" not in columns:
        fields["deal"] = " / ".join(str(fields.pop(column)) for column in _HAND_COLUMNS if column in fields)
    return fields


def _cells(text: str, delimiter: str) -> list[str]:
    try:
        return [cell.strip() for cell in next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))]
    except csv.Error as error:
        raise teendo.InputError(f"this is not a valid row of CSV: {error}") from None
