"""Naming the cards played in one suit, once it is settled who played each and which of them won their tricks."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from teendo.core.cards import CARD_OF_BIT
from teendo.core.tricks import Ranking
from teendo.deals.placings import Bound, each_bit

Order = Callable[[list[int]], list[int]]  #: Sorts what is to be tried.


class Turn(NamedTuple):
    """A card played in this suit."""

    place: int  #: In the play.
    seat: int
    cards: int  #: What it could be.
    under: int | None = None  #: The place of the card that beat it, which comes before it in any list of turns.


class SuitPlay(NamedTuple):
    turns: tuple[Turn, ...] = ()
    out: frozenset[int] = frozenset()  #: The seats that have shown out, and so have played all that they had.


class Namer:
    """For one suit. It refuses only what is impossible, but cannot tell whether the hands' sizes work out."""

    def __init__(self, cards: int, order: Ranking, allowed: Sequence[int], bounds: Sequence[Bound]) -> None:
        self._cards, self._allowed = cards, allowed
        self._bounds = [bound for bound in bounds if not bound.cards & ~cards]
        heights = {card: order.rank_of(CARD_OF_BIT[card]) for card in each_bit(cards)}
        self._below = {card: sum(low for low in heights if heights[low] < heights[card]) for card in heights}
        self._may_be_elsewhere = [self._outside([place]) for place in range(len(allowed))]
        self._possible: dict[SuitPlay, bool] = {}

    def possible(self, play: SuitPlay) -> bool:
        if play not in self._possible:
            self._possible[play] = next(self.namings(play, list), None) is not None
        return self._possible[play]

    def namings(self, play: SuitPlay, order: Order) -> Iterator[tuple[int, ...]]:
        """Yield each way to give every turn a card. A seat's own known cards are tried first."""
        others = self._may_be_elsewhere
        must_go = self._cards & ~self._outside(play.out)
        at_place = {turn.place: at for at, turn in enumerate(play.turns)}
        dead_ends: set[object] = set()

        def named(chosen: tuple[int, ...], counts: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
            used, left = sum(chosen), len(play.turns) - len(chosen)
            if (must_go & ~used).bit_count() > left:
                return
            if not left:
                ends = zip(self._bounds, counts, strict=True)
                if all(count >= bound.least for bound, count in ends if bound.place in play.out):
                    yield chosen
                return
            _, seat, cards, under = play.turns[len(chosen)]
            winner = 0 if under is None else chosen[at_place[under]]
            if (used, winner, counts) in dead_ends:
                return
            cards &= self._allowed[seat] & ~used & self._below.get(winner, self._cards)
            found = False
            for card in order(list(each_bit(cards & ~others[seat]))) + order(list(each_bit(cards & others[seat]))):
                pairs = list(zip(self._bounds, counts, strict=True))
                after = tuple(count + bool(bound.place == seat and bound.cards & card) for bound, count in pairs)
                if all(count <= bound.most for bound, count in zip(self._bounds, after, strict=True)):
                    for whole in named((*chosen, card), after):
                        found = True
                        yield whole
            if not found:
                dead_ends.add((used, winner, counts))

        return named((), (0,) * len(self._bounds))

    def _outside(self, places: Collection[int]) -> int:
        """Return the cards that some other place may hold."""
        return reduce(or_, (word for place, word in enumerate(self._allowed) if place not in places), 0)
