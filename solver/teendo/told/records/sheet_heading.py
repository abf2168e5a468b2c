"""The line of names over a score sheet, and what each of its columns holds."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import Literal, NamedTuple

from teendo.core.errors import InputError, quoted
from teendo.deals.notation import markup

MOST_TITLES = 50

#: A hand that reads like a game's name, such as "3-2-5" or "Hand 4: 5-3-2". The group is its number.
LIKE_A_GAME = re.compile(r'[\s"]*(\w{0,5} ?\d{1,6}(?:[\s:.,;)|"]|- ){1,3})?\d-\d(?:-\d)?[\s",;]*(?:$|; ?[^\W\d])')
_ASIDE = re.compile(r"notes?|comments?|remarks?|date|time|day|when|trumps?|trump suit|suit|winner|unnamed: \d+")
_BETWEEN_NAMES = re.compile(r",? (?:and|&|vs?\.?) | ?/ ?")
_COUNT = re.compile(r"[+-]?\d|=")

Role = Literal["player", "number", "dealer", "total", "aside"]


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
    if (
        len(names) < 2
        or any(name[0].isdigit() for name in names)
        or not markup.names_in((delimiter or " ").join(names))
    ):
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
