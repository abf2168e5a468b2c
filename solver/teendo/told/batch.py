"""The lines of a batch: deals, JSON objects, the rows of a CSV file under their header, or PBN boards."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import BinaryIO, NamedTuple

from teendo.core.errors import InputError
from teendo.deals.notation import encodings, markup, pbn
from teendo.deals.notation.parsing import parse_deal
from teendo.told.questions import COLUMNS, Fields, fields_from_pairs, read_question

# A batch as CSV: what its header says that each column holds, and the question in a row.

_OTHER_NAMES = {"trumps": "trump", "trump_suit": "trump", "option": "options", "deal_id": "id", "pbn": "deal"}
_NUMBERED_HAND = re.compile(r"(seat|hand|player|p)_(\d)(?:_hand|_cards)?")
_JSON = re.compile(r'\s*(?:\{|"\w+"\s*:)')
_ROLES = ("caller", "first", "second", "third", "dealer", "north", "east", "south", "west")
_KNOWN = (*COLUMNS, "hands", "kitty", "sand")
MAX_TITLE_LINES = 50
MAX_ROW_LINES = 20  # A quoted cell may hold line breaks.

_TOO_LONG = "\n"  # Stands in for a line that is too long, as no real line can.
_PLAIN_DEAL = re.compile(r"[2-9TJQKA.]{4,}(?: [2-9TJQKA.]{3,})+")


class Header(NamedTuple):
    delimiter: str
    cells: list[str]
    columns: list[str]  #: Each cell as a key.

    def split(self, row: str) -> list[str]:
        whole = len(self.columns) == 1 and not re.fullmatch(r'\s*"[^"]*"\s*', row)  # A lone deal may have commas.
        return [row.strip()] if whole else markup.cells_of(row, self.delimiter)

    def is_free_text(self, place: int) -> bool:
        """Tell whether a column holds an id or a note, beside a column for the deal."""
        column = self.columns[place] if place < len(self.columns) else "deal"
        return "deal" in self.columns and (column == "id" or column not in _KNOWN)

    def ends_in_quotes(self, row: str) -> bool:
        """Tell whether a quoted cell is still open. A quote in the middle of a cell is only a character."""
        rows = csv.reader([f"{row}\n", "\n"], delimiter=self.delimiter, skipinitialspace=True)
        try:
            return '"' in row and len(list(rows)) == 1
        except csv.Error:
            return False


def read_header(line: str, current: Header | None, following: str = "") -> Header | None:
    """Return the header that this line is, if it is one. The `following` line may show that it names the players."""
    if not (following or re.search("deal|hand|seat|player|p ?1|south|pbn", line, re.I)) or _JSON.match(line):
        return None
    for delimiter in sorted(",;\t|", key=line.count, reverse=True):
        cells = markup.cells_of(line, delimiter)
        columns = _columns(cells)
        hands = [column for column in columns if _NUMBERED_HAND.fullmatch(column) or column in _ROLES]
        below = markup.cells_of(following, delimiter)
        dealt = [place for place, cell in enumerate(below[: len(cells)]) if markup.holds_cards(cell)]
        if dealt and "deal" not in columns and cells[dealt[0]].lower() in ("hand", "cards") and not hands:
            columns[dealt[0]] = "deal"
        has_names = len(below) == len(cells) and len(dealt) > 1 and markup.names_in(line)
        if not ({"deal", "hands"} & set(columns) or len(hands) > 1 or has_names):
            continue
        # A row may say "deal" too, as its id or a note. A second header, as in joined files, has more to show.
        is_new = not current or columns == current.columns or sum(column in _KNOWN for column in {*columns}) > 1
        if (is_new or len(hands) > 1) and not any(len(cell) > 4 and markup.holds_cards(cell) for cell in cells):
            return None if markup.is_comment(line) and cells[0] != "#" else Header(delimiter, cells, columns)
    return None


def _columns(cells: list[str]) -> list[str]:
    names = ["_".join(re.findall(r"[^\W\d_]+|\d+", cell[:100].lower())) for cell in cells]
    columns = [_OTHER_NAMES.get(name, name) for name in names]
    for place, cell in enumerate(cells):
        if markup.is_number_heading(markup.without_emphasis(cell)) and cell.lower().strip("*_ ") not in _KNOWN:
            columns[place] = f"{columns[place]}_number".lstrip("_") if "id" in columns else "id"
    return columns


def is_comment(row: str, header: Header) -> bool:
    """A row may start with # too, if that is its id: "#12"."""
    if not markup.is_comment(row):
        return False
    first, *others = header.split(row)
    if header.columns[0] in ("deal", "hands") or _NUMBERED_HAND.fullmatch(header.columns[0]):
        return not re.match(r"#\w", first)
    return not re.match(r"#\s?\d+$|#\S", first) and not any(map(markup.holds_cards, others))


def is_total(row: str, header: Header) -> bool:
    return markup.after_total(row) is not None and not any(map(markup.holds_cards, header.split(row)))


def read_row(row: str, header: Header) -> Fields:
    columns, cells = header.columns, header.split(row)
    if any(cells[len(columns) :]):
        raise InputError(
            f"this row has {len(cells)} cells and the header {len(columns)}: "
            f"put quotes around a cell that holds {header.delimiter!r}"
        )
    filled = [(place, cell) for place, cell in enumerate(cells[: len(columns)]) if cell]
    has_deal = any(columns[place] == "deal" and (len(cell) > 12 or markup.holds_cards(cell)) for place, cell in filled)
    hands = {} if has_deal else _hands(filled, header)
    pairs = [(columns[place], cell) for place, cell in filled if columns[place] and place not in hands]
    if hands or any(column == "hands" for column, _ in pairs):  # Then a "Deal" with no cards is its number.
        number = "deal_number" if "id" in columns else "id"
        pairs = [(number if key == "deal" and cell.strip("# ").isdigit() else key, cell) for key, cell in pairs]
    return fields_from_pairs([*pairs, ("deal", " / ".join(hands.values()))] if hands else pairs)


def _hands(filled: list[tuple[int, str]], header: Header) -> dict[int, str]:
    """Return the text of each hand that has a column to itself, by place, in seat order."""
    columns = header.columns
    dealt = [place for place, cell in filled if columns[place] not in _KNOWN and markup.holds_cards(cell)]
    numbered = {place: found for place, _ in filled if (found := _NUMBERED_HAND.fullmatch(columns[place]))}
    stem = next((numbered[place][1] for place in dealt if place in numbered), None)
    if stem is None:
        return {place: f"{header.cells[place]}: {cell}" for place, cell in filled if place in dealt and len(dealt) > 1}
    seats = sorted((int(found[2]), place) for place, found in numbered.items() if found[1] == stem)
    for place, cell in filled:
        if f"{stem}_0" not in columns and columns[place] in ("leader", "seat", "rivals") and re.search("[1-9]", cell):
            raise InputError(
                f"the hands' columns count from 1, but {columns[place]} counts from 0, so {cell[:20]!r} could be "
                "either: call the columns Seat 0, Seat 1 and Seat 2"
            )
    return {place: dict(filled)[place] for _, place in seats}


class BatchLine(NamedTuple):
    line: int
    fields: Fields
    error: Exception | None = None  #: Why the line could not be read.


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
        yield from map(_board_line, boards or ())
        if reader.boards and (boards is None or is_awaited):
            yield from map(_board_line, reader.boards.finish())
        try:
            if line == _TOO_LONG:
                raise InputError(f"line {number} is too long: the limit is {encodings.LONGEST_LINE:,} characters")
            if boards is None:
                yield from (BatchLine(number, reader.titled(one)) for one in reader.questions(number, line, lines))
        except Exception as error:  # Whatever one line raises, the next is read.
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
        self._titles = ""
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
            if not is_comment(line, self._header) and not is_total(line, self._header):
                return [read_row(lines.whole_row(line, self._header), self._header)]
        elif unmarked.sender is not None and markup.is_title(unmarked.text):
            if unmarked.text:
                markup.warn(f"line {number} is taken for talk, and left out")
        elif not markup.is_comment(unmarked.text):
            if not self._is_title(number, unmarked.text):
                return [read_question(unmarked.text)]
            self._titles += f"{unmarked.text}\n"
        return []

    def titled(self, fields: Fields) -> Fields:
        is_bare = self._titles and "game" not in fields and isinstance(fields.get("deal"), str)
        return fields | {"deal": markup.game_line(self._titles) + fields["deal"]} if is_bare else fields

    def _read_header(self, number: int, line: str) -> Header | None:
        later = (text for place, text in self._opening if place > number)
        following = "" if self._header or number > MAX_TITLE_LINES + 1 else next(later, "")
        with suppress(InputError):
            return read_header(line, self._header, following)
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
        parse_deal(read_row(line, header).get("deal", ""), "3-5-8")
    except InputError:
        return False
    return line.count(header.delimiter) >= len(header.columns) - 1 > 0 and not re.match(r'[^"]*"(?:[,;|\t]|$)', line)
