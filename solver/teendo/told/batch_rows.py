"""A batch as CSV: what its header says that each column holds, and the question in a row."""

import csv
import re
from typing import NamedTuple

from teendo.core.errors import InputError
from teendo.deals.notation import markup
from teendo.told.questions import COLUMNS, Fields, fields_from_pairs

_OTHER_NAMES = {"trumps": "trump", "trump_suit": "trump", "option": "options", "deal_id": "id", "pbn": "deal"}
_NUMBERED_HAND = re.compile(r"(seat|hand|player|p)_(\d)(?:_hand|_cards)?")
_JSON = re.compile(r'\s*(?:\{|"\w+"\s*:)')
_ROLES = ("caller", "first", "second", "third", "dealer", "north", "east", "south", "west")
_KNOWN = (*COLUMNS, "hands", "kitty", "sand")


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
    if any(columns[place] == "deal" and (len(cell) > 12 or markup.holds_cards(cell)) for place, cell in filled):
        hands = {}
    else:
        hands = _hands(filled, header)
    pairs = [(columns[place], cell) for place, cell in filled if columns[place] and place not in hands]
    if hands or any(column == "hands" for column, _ in pairs):  # Then a "Deal" with no cards is its number.
        numbered = "id" not in columns
        pairs = [
            (("id" if numbered else "deal_number") if key == "deal" and cell.strip("# ").isdigit() else key, cell)
            for key, cell in pairs
        ]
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
