"""The way in to the compiled search: positions as integers, and searchers kept between calls."""

import os
from collections import deque
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from teendo._search import FAST_PEXT, Searcher
from teendo.core.cards import SUIT_NUMBER
from teendo.core.errors import InputError
from teendo.core.tricks import Ranking
from teendo.deals.position import Position

if TYPE_CHECKING:
    from teendo._search import Layout

PEXT = bool(FAST_PEXT) and os.environ.get("TEENDO_PORTABLE") != "1"

# What a table has learnt holds for every deal, so idle searchers are worth keeping.
# A deque needs no lock, which a fork could leave held.
_idle: deque[Searcher] = deque()


def layout(position: Position) -> "Layout":
    hands, leader, trick = [hand.bits for hand in position.hands], position.leaders[-1], position.trick
    for turn, card in enumerate(trick):
        hands[(leader + turn) % len(hands)] |= card.bit
    open_trick = tuple(card.bit for card in trick)
    return tuple(hands), SUIT_NUMBER[position.trump], leader, open_trick, promoted(position.ranking)


def promoted(ranking: Ranking) -> tuple[int, ...]:
    return tuple(card.bit for card in reversed(ranking.high_sevens)) or (0, 0)


def borrow(table_bytes: int) -> Searcher:
    """Return a searcher for this thread alone. Idle ones of another size are freed on the way."""
    while True:
        try:
            searcher = _idle.pop()
        except IndexError:
            break
        if searcher.table_bytes == table_bytes:
            return searcher
    try:
        return Searcher(table_bytes, weights(), PEXT)
    except MemoryError:
        raise InputError(f"no memory for a table of {table_bytes >> 20:,} MB: ask for a smaller table_mb") from None


def give_back(searcher: Searcher) -> None:
    _idle.append(searcher)


def forget() -> None:
    """Free the idle searchers, so that the next call starts cold."""
    _idle.clear()


@cache
def weights() -> bytes:
    return Path(__file__).with_name("move_order.bin").read_bytes()
