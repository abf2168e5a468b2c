"""The only way in to the compiled search: positions as integers, and searchers kept between calls.

Tricks are counted from the start of the open trick. A search that is stopped returns what it had proved.
"""

import os
from collections import deque
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from teendo import _search
from teendo._search import Flag as Flag
from teendo._search import Searcher as Searcher
from teendo._search import Team as Team
from teendo.core.cards import SUIT_NUMBER, Hand, Suit
from teendo.core.errors import InputError
from teendo.core.tricks import Ranking
from teendo.deals.deal import Deal
from teendo.deals.position import Position, check_discardable

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Words = NDArray[np.uint64]
    Tricks = NDArray[np.int8]

BySeat = tuple[int, ...]
Bounds = tuple[BySeat, BySeat]
AfterCards = list[tuple[int, BySeat]]  #: Each set of equally good cards, as a word, and the tricks after it.

PEXT = bool(_search.FAST_PEXT) and os.environ.get("TEENDO_PORTABLE") != "1"
THREE_HAND_WEIGHTS = Path(__file__).with_name("move_order.bin")
TWO_HAND_WEIGHTS = Path(__file__).with_name("two_hand_order.bin")

# What a table has learnt holds for every deal, so idle searchers are worth keeping.
# A deque needs no lock, which a fork could leave held.
_idle: deque[Searcher] = deque()


class Ending(NamedTuple):
    """The rest of a hand, from the start of the open trick. Cards are words."""

    hands: BySeat  #: With the cards of the open trick and, in 7-8, those of the piles.
    ranking: Ranking
    leader: int = 0
    trick: tuple[int, ...] = ()
    piles: tuple[tuple[int, int], ...] = ()  #: Each top card and the one under it.

    @classmethod
    def of(cls, position: Position) -> "Ending":
        hands, leader, trick, piles = [hand.bits for hand in position.hands], position.leaders[-1], [], []
        for turn, card in enumerate(position.trick):
            hands[(leader + turn) % len(hands)] |= card.bit
            trick.append(card.bit)
        for seat, own in enumerate(position.piles):
            hands[seat] |= sum(under.bit for _, under in own)
            piles += [(top.bit, under.bit) for top, under in own]
        return cls(tuple(hands), position.ranking, leader, tuple(trick), tuple(piles))

    @property
    def layout(self) -> "_search.Layout":
        return self.hands, SUIT_NUMBER[self.ranking.trump], self.leader, self.trick, _house(self.ranking)

    @property
    def row(self) -> tuple[int, ...]:
        """Three hands as seven words: the hands, the open trick's two cards or 0, the trump's number, the leader."""
        return *self.hands, *(*self.trick, 0, 0)[:2], SUIT_NUMBER[self.ranking.trump], self.leader


def layout(position: Position) -> "_search.Layout":
    return Ending.of(position).layout


def search(
    searcher: Searcher, ending: Ending, seats: BySeat = (0, 1, 2), *, each_card: bool = False
) -> tuple[Bounds, AfterCards]:
    """Return the bounds on the guarantees, which meet for `seats`, and if asked the guarantees after each card."""
    if len(ending.hands) == 2:
        return _search.two_hand_values(searcher, weights(TWO_HAND_WEIGHTS), ending.layout, ending.piles, each_card)
    return searcher.card_values(ending.layout, seats) if each_card else (searcher.guarantees(ending.layout, seats), [])


def can_take(searcher: Searcher, ending: Ending, seat: int, need: int) -> bool:
    """In misère, tell whether the seat can keep to `need` tricks."""
    if len(ending.hands) == 2:
        (lower, _), _ = search(searcher, ending)
        return lower[seat] >= need
    return searcher.can_take(ending.layout, seat, need)


def search_selfishly(searcher: Searcher, ending: Ending, rivals: BySeat, each_card: bool) -> tuple[BySeat, AfterCards]:
    if len(ending.hands) == 2:  # What one seat loses the other wins, so each takes its guarantee.
        (lower, _), after = search(searcher, ending, each_card=each_card)
        return lower, after
    return _search.selfish_values(searcher, ending.layout, rivals, each_card)


def search_discards(
    searcher: Searcher,
    deal: Deal,
    trump: Suit,
    seat: int,
    leader: int,
    *,
    among: Hand | None = None,
    to_beat: int = -1,
    progress: object = None,
) -> tuple[int, Hand]:
    """Return the best guarantee and its cards, out of `among` or all that may go; or `to_beat` and no cards."""
    hands, allowed = tuple(hand.bits for hand in deal.hands), among or check_discardable(deal, seat)
    question = hands, SUIT_NUMBER[trump], deal.rules.must_trump, leader, seat, deal.kitty.bits, allowed.bits, to_beat
    tricks, cards = _search.choose_discard(searcher, *question, progress)
    return deal.tricks - tricks if trump == Suit.MISERE else tricks, Hand.from_bits(cards)


def fill_positions(searcher: Searcher, rows: "Words", ranking: Ranking, now: "Tricks", after: "Tricks | None") -> None:
    """Solve rows like `Ending.row`. `after` is by row, suit, rank and seat, and only legal cards are written."""
    _search.fill_positions(searcher, rows, _house(ranking), now, after)


def first_bad_row(rows: "Words", ranking: Ranking, pack: Hand) -> int | None:
    return _search.first_bad_row(rows, _house(ranking), pack.bits)


@lru_cache(maxsize=64)
def _house(ranking: Ranking) -> tuple[int, ...]:
    return *(tuple(card.bit for card in reversed(ranking.high_sevens)) or (0, 0)), ranking.must_trump


def borrow(table_bytes: int) -> Searcher:
    """Return a searcher for this thread alone. Idle ones of another size are freed on the way."""
    with suppress(IndexError):
        while (searcher := _idle.pop()).table_bytes != table_bytes:
            pass
        return searcher
    try:
        return Searcher(table_bytes, weights(), PEXT)
    except MemoryError:
        raise InputError(f"no memory for a table of {table_bytes >> 20:,} MB: ask for a smaller table_mb") from None


def give_back(searcher: Searcher) -> None:
    if searcher.team is None:  # Or Ctrl-C broke in while a team was starting or ending, and it may still be at work.
        _idle.append(searcher)


def forget() -> None:
    """Free the idle searchers, so that the next call starts cold."""
    _idle.clear()


@cache
def weights(file: Path = THREE_HAND_WEIGHTS) -> bytes:
    return file.read_bytes()
