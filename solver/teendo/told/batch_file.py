"""The lines of a batch: deals, JSON objects, the rows of a CSV file under their header, or PBN boards."""

import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import BinaryIO, NamedTuple

from teendo.core.errors import InputError
from teendo.deals.notation import encodings, markup, pbn
from teendo.deals.notation.parsing import parse_deal
from teendo.told import batch_rows
from teendo.told.batch_rows import Header
from teendo.told.questions import Fields, read_question

MAX_TITLE_LINES = 50
MAX_ROW_LINES = 20  # A quoted cell may hold line breaks.

_TOO_LONG = "\n"  # Stands in for a line that is too long, as no real line can.
_PLAIN_DEAL = re.compile(r"[2-9TJQKA.]{4,}(?: [2-9TJQKA.]{3,})+")


class BatchLine(NamedTuple):
    line: int
    fields: Fields
    error: InputError | None = None  #: Why the line could not be read.


def read_questions(stream: BinaryIO) -> Iterator[BatchLine]:
    """Yield each question of a batch file or a pipe as soon as it has arrived. Titles and comments are passed over."""
    # Unbuffered, because Python cannot exit while another thread waits inside a buffer's lock.
    arriving = encodings.arriving_lines(getattr(stream, "raw", stream), lambda error: _TOO_LONG)
    start = next(arriving) + (next(arriving, []) if stream.seekable() else [])
    # Only what has arrived is searched for titles: a pipe must not wait.
    reader, number, is_awaited = _Reader(start[: MAX_TITLE_LINES + 2]), 0, False

    def each_line() -> Iterator[str]:
        nonlocal is_awaited
        for arrived in chain([start], arriving):
            for place, line in enumerate(arrived, start=1):
                is_awaited = place == len(arrived) < MAX_TITLE_LINES and not stream.seekable()
                yield line

    for number, line in (lines := _Lines(each_line())):
        if not reader.boards and pbn.opens_pbn(line):
            reader.boards = pbn.Boards()
        boards = reader.boards.read(number, line) if reader.boards else None
        if reader.boards and (boards is None or is_awaited):
            yield from map(_board_line, [*(boards or ()), *reader.boards.finish()])
        elif boards:
            yield from map(_board_line, boards)
        try:
            if line == _TOO_LONG:
                raise InputError(f"line {number} is too long: the limit is {encodings.LONGEST_LINE:,} characters")
            if boards is None:
                yield from (BatchLine(number, fields) for fields in reader.questions(number, line, lines))
        except InputError as error:
            yield BatchLine(number, {}, error)
    if reader.boards:
        yield from map(_board_line, reader.boards.finish())
        if reader.boards.in_comment:
            yield BatchLine(number, {}, InputError("a comment was opened with { and is never closed"))


def _board_line(board: pbn.Board) -> BatchLine:
    return BatchLine(board.line, {"id": board.number, "deal": board.deal} if board.number else {"deal": board.deal})


class _Reader:
    """Knows the header or the PBN tags that the next line stands under."""

    def __init__(self, opening: list[str]) -> None:
        self.boards = pbn.Boards() if any(map(pbn.opens_pbn, opening)) else None
        self._header: Header | None = None
        self._opening = [(number, markup.unmark(line).text) for number, line in enumerate(opening, start=1)]
        self._opening = [(number, line) for number, line in self._opening if not markup.is_layout(line)]
        self._first_header = next((number for number, line in self._opening if self._read_header(number, line)), 0)

    def questions(self, number: int, line: str, lines: "_Lines") -> list[Fields]:
        if not self._header and not self.boards and _PLAIN_DEAL.fullmatch(line):
            return [{"deal": line}]
        if markup.is_layout(line):
            return []
        unmarked = markup.Line(line) if self._header or line.lstrip().startswith("{") else markup.unmark(line)
        if header := self._read_header(number, unmarked.text):
            self._header = header
        elif self._header:
            if not batch_rows.is_comment(line, self._header) and not batch_rows.is_total(line, self._header):
                return [batch_rows.read_row(lines.whole_row(line, self._header), self._header)]
        elif unmarked.sender is not None and markup.is_title(unmarked.text):
            if unmarked.text:
                markup.warn(f"line {number} is taken for talk, and left out")
        elif not markup.is_comment(unmarked.text) and not self._is_title(number, unmarked.text):
            return [read_question(unmarked.text)]
        return []

    def _read_header(self, number: int, line: str) -> Header | None:
        later = (text for place, text in self._opening if place > number)
        following = "" if self._header or number > MAX_TITLE_LINES + 1 else next(later, "")
        with suppress(InputError):
            return batch_rows.read_header(line, self._header, following)
        return None

    def _is_title(self, number: int, line: str) -> bool:
        """With no header below it, a title must be plainly one: a program on a pipe expects an answer to each line."""
        if line.lstrip().startswith("{") or markup.could_be_data(line):
            return False
        if number < self._first_header:
            return True
        above = [text for place, text in self._opening if place < number]
        below = [text for place, text in self._opening if place > number]
        at_top = not any(map(markup.holds_cards, above)) and any(map(markup.holds_cards, below))
        return at_top and markup.has_title_word(line) and not line.lstrip()[:1].islower() and " not " not in line


class _Lines:
    """Numbered lines, with a look ahead for the end of a quoted cell."""

    def __init__(self, lines: Iterator[str]) -> None:
        self._lines = enumerate(lines, start=1)
        self._ahead: deque[tuple[int, str]] = deque()

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> tuple[int, str]:
        return self._ahead.popleft() if self._ahead else next(self._lines)

    def whole_row(self, line: str, header: Header) -> str:
        """Return the line with those that complete it. A quote that never closes spoils only its own line."""
        taken: list[tuple[int, str]] = []
        row = line
        while header.ends_in_quotes(row):
            taken += islice(self, 1 if len(taken) + 1 < MAX_ROW_LINES else 0)
            longer = "\n".join([line, *(text for _, text in taken)])
            if longer == row or _is_whole_row(taken[-1][1], header):
                self._ahead.extendleft(reversed(taken))
                if header.is_free_text(len(header.split(line)) - 1):  # A stray quote there changes no answer.
                    return "".join(line.rsplit('"', 1))
                within = f" within the limit of {MAX_ROW_LINES} lines" if len(taken) + 1 == MAX_ROW_LINES else ""
                raise InputError(f"a quote opens here and is never closed{within}")
            row = longer
        return row


def _is_whole_row(line: str, header: Header) -> bool:
    """Tell a question of its own, which an open quote above must not swallow, from the rest of a cell."""
    try:
        parse_deal(batch_rows.read_row(line, header).get("deal", ""), "3-5-8")
    except InputError:
        return False
    return line.count(header.delimiter) >= len(header.columns) - 1 > 0 and not re.match(r'[^"]*"(?:[,;|\t]|$)', line)
