"""A score sheet's text, taken apart: its titles, its names, each hand's row, and any totals."""

import difflib
import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Literal, NamedTuple

from teendo.core.errors import InputError, at, quoted
from teendo.deals.notation import markup
from teendo.told.records.entries import tidy

# The line of names over a score sheet, and what each of its columns holds.

MOST_TITLES = 50

#: A hand that reads like a game's name, such as "3-2-5" or "Hand 4: 5-3-2". The group is its number.
LIKE_A_GAME = re.compile(r'[\s"]*(\w{0,5} ?\d{1,6}(?:[\s:.,;)|"]|- ){1,3})?\d-\d(?:-\d)?[\s",;]*(?:$|; ?[^\W\d])')
_ASIDE = re.compile(r"notes?|comments?|remarks?|date|time|day|when|trumps?|trump suit|suit|winner|unnamed: \d+")
_BETWEEN_NAMES = re.compile(r",? (?:and|&|vs?\.?) | ?/ ?")
_COUNT = re.compile(r"[+-]?\d|=")

Role = Literal["player", "number", "dealer", "total", "aside"]
_HAND_LABEL = re.compile(
    r"(?:hand|round|deal|game|[hr](?=\d)) ?(?:#|no\.? ?)?(\d{1,6})(?: ?[:.)=]| [-–—] |[\s,;|](?![\s,;|]*[^\W\d]))"
    r"|#(\d{1,6})[,;|\t]|(\d{1,6})(?:: | [-–—] (?=[+-]?\d+[ ,]+[+-]?\d))",
    re.IGNORECASE,
)
_SHEET_ERROR = re.compile(r"\s*#(?:[A-Za-z/0]+[!?]|N/A|###)")  # Such as #REF!, which must not pass for a comment.
_NUMBER_CELL = re.compile(r'\s*"?#\d*"?\s*[,;|\t]|\s*# {2,}\S+ {2,}')
#: A hand that might pass for a game's name or a time.
_LIKE_A_TITLE = re.compile(r'[\s"]*(?:\d-\d(?:-\d)?(?![\d-])|\d\d?:\d\d\W*$)')
_COUNTS_THEN_NOTE = re.compile(r"([-+=\d\s.,;/|()]*[\d=)])[\s,|(-]{1,5}([^\W\d]{2}[^()]*)\)?")


class Heading(NamedTuple):
    place: int  #: Among the lines.
    delimiter: str | None
    cells: list[str]
    roles: list[Role]

    def under(self, cells: Sequence[str], *roles: Role) -> list[str]:
        """Return a row's cells in the columns with these roles. Cells beyond the last column are asides."""
        return [cell or "" for cell, role in zip_longest(cells, self.roles) if (role or "aside") in roles]

    @property
    def names(self) -> list[str]:
        return self.under(self.cells, "player")


def find_heading(lines: Sequence[str], seats: int, players: Sequence[str]) -> Heading | None:
    """Return the line of names above the first hand. `players` may be empty; it helps to tell names from a title."""
    candidates, games = [], 0
    for place, line in enumerate(lines[: MOST_TITLES + 1]):
        counts = 0 if _are_numbered_names(line) else markup.count_numbers(line) + line.count("=")
        if like_a_game := LIKE_A_GAME.match(line):
            games += 1  # Above the names, one bare "3-2-5" is a title.
        if counts >= seats or games > 1 or (like_a_game and like_a_game[1]):
            break
        if not counts:
            candidates.append(place)
    likeliest_first = sorted(candidates, key=lambda place: (bool(markup.delimiter_of(lines[place])), place))[::-1]
    return next(filter(None, (_heading(lines, place, seats, players) for place in likeliest_first)), None)


def _are_numbered_names(text: str) -> bool:
    """Tell "Player 1, Player 2, Player 3" from the hand "Asha 1, Bala 2, Chitra 7"."""
    found = re.findall(r"(?<!\w)([^\W\d]{0,20}) ?(\d+)", text.lower())
    in_order = "".join(number for _, number in found) in ("12", "123", "01", "012")
    return in_order and len({word for word, _ in found}) == 1 and bool(found[0][0])


def _heading(lines: Sequence[str], place: int, seats: int, players: Sequence[str]) -> Heading | None:
    line, known = lines[place], {name.casefold() for name in players}
    listed = _BETWEEN_NAMES.sub(", ", re.sub(r"(?i)^\s*(?:players|names) ?[:=-] ?", "", line))
    line = listed if listed.count(",") == seats - 1 or ":" in line.removesuffix(listed) else line
    delimiter = markup.delimiter_of(line)
    cells = markup.cells_of(line, delimiter) if delimiter else re.findall(r'[^\W\d]+ \d\b|[^\s"]+', line)
    ours = [cell.casefold() in known for cell in cells]
    if sum(ours) == seats:
        roles = [_role(cell, "aside") for cell in cells]
        return Heading(place, delimiter, cells, ["player" if ours[at] else role for at, role in enumerate(roles)])
    below = [markup.cells_of(row, delimiter) for row in lines[place + 1 :][:MOST_TITLES]]
    heading = Heading(place, delimiter, cells, _roles(cells, below if delimiter else None, seats))
    names = heading.names
    has_numbers = any(name[0].isdigit() for name in names)
    if len(names) < 2 or has_numbers or not markup.names_in((delimiter or " ").join(names)):
        return None
    if len(names) == seats:
        is_title = known and not delimiter and not any(ours) and not _are_numbered_names(line)
        return None if is_title else heading
    if delimiter and any(len(row) == len(cells) for row in below):
        raise InputError(f"this game has {seats} players, but the sheet's columns are {quoted(', '.join(names), 200)}")
    if not any(name.islower() or " " in name for name in names):
        markup.warn(f"{quoted(line)} is taken for a title: a line of names has {seats}, with commas between")
    return None


def _roles(cells: Sequence[str], below: Sequence[Sequence[str]] | None, seats: int) -> list[Role]:
    roles = [_role(cell, "player") for cell in cells]
    if sum(map(bool, cells)) == seats == roles.count("player") + 1 and roles[0] != "number":
        return ["player" if cell else "aside" for cell in cells]  # Somebody may be called Day.
    if below is None or roles.count("player") <= seats:
        return roles
    counted = {column for row in below for column, cell in enumerate(row) if _COUNT.match(cell)}
    return ["aside" if role == "player" and column not in counted else role for column, role in enumerate(roles)]


def _role(cell: str, otherwise: Role) -> Role:
    if markup.is_number_heading(cell):
        return "number"
    if markup.after_total(cell) is not None or cell.lower() in ("tricks", "check"):
        return "total"
    if cell.lower() in ("dealer", "dealt by"):
        return "dealer"
    return "aside" if not cell.strip("-?") or _ASIDE.fullmatch(cell.lower()) else otherwise


class Row(NamedTuple):
    line: int
    counts: str | list[str]  #: The tricks: as text, or a cell for each name.
    notes: Sequence[str] = ()
    number: int | None = None  #: The hand's, if the row says.
    dealer: str = ""
    is_total: bool = False


class Sheet(NamedTuple):
    titles: list[str]
    names: list[str]  #: Empty if the sheet has none.
    rows: list[Row]


def read_sheet(texts: Iterable[str], seats: int, players: Sequence[str]) -> Sheet:
    numbered = enumerate(markup.unmark_all(texts), start=1)
    lines = [(number, line) for number, line in numbered if not _is_left_out(line.text)]
    plain = [line.text for _, line in lines]
    if heading := find_heading(plain, seats, players):
        sheet, start = Sheet(plain[: heading.place], heading.names, []), heading.place + 1
    else:
        start = next((place for place, text in enumerate(plain) if _may_be_hand(text)), len(lines))
        sheet = Sheet(plain[:start], [], [])
    is_own = any(map(markup.rules_in_heading, sheet.titles))
    for number, line in lines[start:]:
        is_outlook = is_own and sheet.rows and sheet.rows[-1].is_total and re.search(r"[a-z]{3} |\.\s*$", line.text)
        with at(number):
            if not is_outlook and (row := _row(number, line, heading)):
                sheet.rows.append(row)
    if lines and not sheet.rows and not (heading and (heading.delimiter or not plain[-1].islower())):
        raise InputError(f"line {lines[-1][0]}: {quoted(plain[-1])} is not one hand's tricks")
    return sheet


def _is_left_out(text: str) -> bool:
    is_cell = _NUMBER_CELL.match(text) or _SHEET_ERROR.match(text)
    return markup.is_layout(text) or (markup.is_comment(text) and not is_cell)


def _may_be_hand(text: str) -> bool:
    like_a_title = _LIKE_A_TITLE.match(text)
    if LIKE_A_GAME.match(text) or (like_a_title and not markup.has_title_word(text[like_a_title.end() :])):
        return True
    return bool(markup.count_numbers(text) or _SHEET_ERROR.match(text) or is_note(text))


def is_note(text: str) -> bool:
    """Tell whether text says that somebody went full caught or owes, even with a slip."""
    words = re.findall(r"\b[co][a-z]{2,7}\b", text.lower())[:9]
    return any(difflib.get_close_matches(word, ("caught", "owes", "owed"), 1, 0.8) for word in words)


def _row(number: int, line: markup.Line, heading: Heading | None) -> Row | None:
    """Return a line as a row, or None if it is a remark, the heading again, or a row not yet filled in."""
    if not heading:
        return _row_of_text(number, line)
    cells = markup.cells_of(line.text, heading.delimiter) if heading.delimiter else line.text.split()
    if cells == heading.cells:
        return None
    if line.number is not None and heading.roles[0] != "player":
        cells.insert(0, str(line.number))
    return _row_of_cells(number, cells, heading) if _fits(cells, heading) else _row_of_text(number, line)


def _fits(cells: Sequence[str], heading: Heading) -> bool:
    """Tell whether a row keeps to the heading's columns."""
    counts = heading.under(cells, "player")
    is_prose = sum(map(bool, cells)) == 1 and re.search(r"[^\W\d]{2}", "".join(cells))
    is_short = len(cells) == 1 or (not counts[-1] and len(cells) < len(heading.cells) and "number" not in heading.roles)
    is_long = any(re.match(r"[+-]?\d", cell) for cell in cells[len(heading.cells) :])
    has_names = any(re.match(r"[^\W\d].* \d+$", cell) for cell in counts)
    return bool(heading.delimiter) and not (is_prose or is_short or is_long or has_names)


def _row_of_cells(number: int, cells: list[str], heading: Heading) -> Row | None:
    counts, notes = heading.under(cells, "player"), list(filter(None, heading.under(cells, "number", "aside")))
    if not any(counts) and not any(map(is_note, notes)):
        return None
    first = next(filter(None, cells))
    rest = markup.after_total(first)
    if rest is not None and first == counts[0]:  # The label has no column of its own.
        return Row(number, " ".join([rest.lstrip(":= "), *cells[cells.index(first) + 1 :]]), is_total=True)
    is_total = rest is not None or any(markup.after_total(note) == "" for note in notes)
    hand = re.fullmatch(r"\D{0,8}(\d{1,6})(?:[.,]0*)?\W?", "".join(heading.under(cells, "number")[:1]))
    dealer = "".join(heading.under(cells, "dealer"))
    return Row(number, counts, notes, int(hand[1]) if hand else None, dealer, is_total)


def _row_of_text(number: int, line: markup.Line) -> Row | None:
    text, hand = line.text.replace('"', " ").strip(",;| \t"), line.number
    rest = markup.after_total(text)
    if rest and markup.count_numbers(rest) and not re.match(r"\W*\d+, *[^\W\d]", rest):  # Not "Sum 6, Al 3".
        return Row(number, tidy(rest).lstrip(":=,;| ").removeprefix("- "), is_total=True)
    if label := _HAND_LABEL.match(text):
        text, hand = text[label.end() :].lstrip(",;| \t"), int("".join(label.groups("")))
    if not (_may_be_hand(text) or _LIKE_A_TITLE.match(text)) and not re.fullmatch(r"[-=+\s,;]*=[-=+\s,;]*", text):
        if text and not markup.has_title_word(text):
            markup.warn(f"line {number}: {quoted(text)} has no tricks, and is left out")
        return None
    counts, *notes = re.split(r"; ?(?=[^\d ;+=-])", text if _SHEET_ERROR.match(text) else tidy(text))
    if parts := _COUNTS_THEN_NOTE.fullmatch(counts):
        counts, notes = parts[1], [parts[2], *notes]
    return Row(number, counts, notes, hand)
