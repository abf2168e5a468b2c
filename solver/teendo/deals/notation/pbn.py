"""Deals from PBN, the file format of bridge programs. Only the tags Deal and Board, and the players' names, count."""

import re
from typing import NamedTuple

from teendo.core.errors import InputError

_LONGEST_FILE = 100_000  # Characters, in a file of one deal.
_TAG = re.compile(r'\[\s{0,9}([A-Za-z]\w{0,40})\s{1,9}["“]((?:\\.|[^"”\\]){0,999})["”]\s{0,9}\]')
_PIECE = re.compile(rf"{_TAG.pattern}|(\{{)|;|\S")
_COMPASS = {"N": "north", "E": "east", "S": "south", "W": "west"}


class Board(NamedTuple):
    number: str  #: Empty if there is no Board tag.
    deal: str


def opens_pbn(line: str) -> bool:
    return line.startswith(("% PBN", "% EXPORT")) or _TAG.match(line.lstrip()) is not None


class Boards:
    """Takes a file's lines in order. A board is complete at its Deal tag, so that a pipe need not wait for more."""

    def __init__(self) -> None:
        self._tags: dict[str, str] = {}
        self._before: dict[str, str] = {}  # A value of # repeats the last board's.
        self.in_comment = self._in_section = False

    def read(self, line: str) -> list[Board] | None:
        """Return the boards that this line completes, or None if it is no part of PBN."""
        boards: list[Board] = []
        if not self.in_comment and (not line.strip() or line.lstrip().startswith("%")):
            if not line.strip():
                self._tags, self._in_section = {}, False
            return boards
        place = self._after_comment(line, 0) if self.in_comment else 0
        while found := _PIECE.search(line, place):
            place = found.end()
            if found[1]:
                boards += self._tag(found[1].lower(), re.sub(r"\\(.)", r"\1", found[2]).strip())
            elif found[3] and not re.match(r'\{\s*"\w+"\s*:', line):  # Not a question in JSON.
                place = self._after_comment(line, place)
            else:
                return boards if boards or found[0] == ";" or (self._in_section and "[Deal" not in line) else None
        return boards

    def _after_comment(self, line: str, start: int) -> int:
        end = line.find("}", start)
        self.in_comment = end < 0
        return len(line) if self.in_comment else end + 1

    def _tag(self, name: str, value: str) -> list[Board]:
        self._before[name] = self._tags[name] = self._before.get(name, "") if value == "#" else value
        self._in_section = name in ("auction", "play", "note") or name.endswith("table")
        return [Board(self._tags.pop("board", ""), self._with_names(self._tags[name]))] if name == "deal" else []

    def _with_names(self, deal: str) -> str:
        first, _, hands = deal.upper().partition(":")
        if first not in _COMPASS or len(hands.split()) > len(_COMPASS):
            return deal
        sides = [*_COMPASS.values()] * 2
        names = (self._tags.get(side, "").strip("?") for side in sides[sides.index(_COMPASS[first]) :])
        named = [(name, hand) for name, hand in zip(names, hands.split(), strict=False) if hand.strip("-.")]
        if not all(re.fullmatch(r"[^:/|;]+", name) for name, _ in named[:3]):
            return deal
        return "\n".join(f"{name if seat < 3 else 'kitty'}: {hand}" for seat, (name, hand) in enumerate(named))


def only_deal(text: str) -> str:
    """Return the one deal of a PBN file. Any other text is returned as it is."""
    lines = text.splitlines() if len(text) <= _LONGEST_FILE else []
    if not any(_TAG.match(line.lstrip()) for line in lines):
        return text
    reader, deals = Boards(), []
    for line in lines:
        boards = reader.read(line)
        deals += (
            [line] if boards is None and ".." in re.sub(r"\w", "", line) else [board.deal for board in boards or ()]
        )
    if len(deals) != 1:
        advice = ": give one, or solve them all as a batch" if deals else ", as it has no Deal tag"
        raise InputError(f"this PBN file has {len(deals)} deals{advice}")
    return deals[0]
