"""Deals from PBN, the file format of bridge programs. Only Deal, Dealer, Board, Event and the players' names count."""

import re
from typing import NamedTuple

from teendo.core.errors import InputError
from teendo.core.words import pattern
from teendo.deals.notation import markup

_LONGEST_FILE = 100_000  # Characters, in a file of one deal.
_TAG = pattern(r'\[\s*+([A-Za-z]\w{0,40})\s*+["“]((?:\\.|[^"”\\]){0,999})["”]\s*+\]')
_PIECE = pattern(rf"{_TAG.pattern}|(\{{)|;|\S")
_COMPASS = {"N": "north", "E": "east", "S": "south", "W": "west"}


class Board(NamedTuple):
    line: int  #: Of its Deal tag.
    number: str  #: Empty if there is no Board tag.
    deal: str


def opens_pbn(line: str) -> bool:
    return line.startswith(("% PBN", "% EXPORT")) or _TAG.match(line.lstrip()) is not None


class Boards:
    """Takes a file's lines in order. A board's tags may come in any order, so it is complete only at its end."""

    def __init__(self) -> None:
        self._tags: dict[str, str] = {}
        self._own: dict[str, int] = {}  # The lines of those that the board in hand has itself.
        self._before: dict[str, str] = {}  # A value of # repeats the last board's,
        self._standing: dict[str, str] = {}  # and one after ## holds for every later board without the tag.
        self.in_comment = self._in_section = False

    def read(self, number: int, line: str) -> list[Board] | None:
        """Return the boards that this line completes, or None if it is no part of PBN."""
        boards: list[Board] = []
        if not self.in_comment and not line.strip():
            boards, self._tags, self._own, self._in_section = self.finish(), {}, {}, False
        if not self.in_comment and (line.lstrip().startswith("%") or not line.strip()):
            return boards
        place, is_ours = self._after_comment(line, 0) if self.in_comment else 0, False
        while (found := _PIECE.search(line, place)) and found[0] != ";":
            place = found.end()
            if found[1]:
                boards += self._tag(number, found[1].lower(), re.sub(r"\\(.)", r"\1", found[2]).strip())
                is_ours = True
            elif found[3] and not re.match(r'\{\s*"\w+"\s*:', line):  # Not a question in JSON.
                place = self._after_comment(line, place)
            elif found[3] or not (is_ours or self._in_section) or line.startswith("[Deal ", found.start()):
                return None
        return boards

    def finish(self) -> list[Board]:
        """Return the board in hand, if it has a deal."""
        tags = self._standing | self._tags
        if not self._own or "deal" not in tags:
            return []
        deal = markup.game_line(tags.get("event", "")) + _seated(tags)
        board = Board(self._own.get("deal", min(self._own.values())), tags.get("board", ""), deal)
        self._tags, self._own = {name: value for name, value in self._tags.items() if name not in ("deal", "board")}, {}
        return [board]

    def _after_comment(self, line: str, start: int) -> int:
        end = line.find("}", start)
        self.in_comment = end < 0
        return len(line) if self.in_comment else end + 1

    def _tag(self, number: int, name: str, value: str) -> list[Board]:
        ended = self.finish() if name in self._own and name != "note" else []
        if value.startswith("##"):
            value = self._standing[name] = value[2:]
        self._before[name] = self._tags[name] = self._before.get(name, "") if value == "#" else value
        self._own[name], self._in_section = number, name in ("auction", "play", "note") or name.endswith("table")
        return ended


def _seated(tags: dict[str, str]) -> str:
    """Return the hands in seat order, which ends with the dealer, and under their players' names if all have one."""
    first, _, listed = tags["deal"].upper().partition(":")
    if first not in _COMPASS or len(listed.split()) > len(_COMPASS):
        return tags["deal"]
    sides = ("NESW" * 2)["NESW".index(first) :]
    dealt = [(side, hand) for side, hand in zip(sides, listed.split(), strict=False) if hand.strip("-.")]
    dealer = tags.get("dealer", "")[:1].upper()
    leader = next((seat for seat, (side, _) in enumerate(dealt[:3], 1) if side == dealer), 0)
    hands = [(tags.get(_COMPASS[side], "").strip("?"), hand) for side, hand in dealt[leader:3] + dealt[:leader]]
    kitty = [("kitty", hand) for _, hand in dealt[3:]]
    if all(re.fullmatch(r"[^:/|;]+", name) for name, _ in hands):
        return "\n".join(f"{name}: {hand}" for name, hand in hands + kitty)
    return " ".join(hand for _, hand in hands + kitty) if leader else tags["deal"]


def only_deal(text: str) -> str:
    """Return the one deal of a PBN file. Any other text is returned as it is."""
    lines = text.splitlines() if len(text) <= _LONGEST_FILE else []
    if not any(_TAG.match(line.lstrip()) for line in lines):
        return text
    reader, deals = Boards(), []
    for number, line in enumerate([*lines, ""]):
        if (boards := reader.read(number, line)) is None and ".." in re.sub(r"\w", "", line):
            deals.append(line)
        elif boards is None and not markup.holds_cards(line):
            markup.check_not_data([line])
        deals += (board.deal for board in boards or ())
    deals += (board.deal for board in reader.finish())
    if len(deals) != 1:
        advice = ": give one, or solve them all as a batch" if deals else ", as it has no Deal tag"
        raise InputError(f"this PBN file has {len(deals)} deals{advice}")
    return deals[0]
