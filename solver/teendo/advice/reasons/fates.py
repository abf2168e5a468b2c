"""What becomes of a seat's cards when the deals are played out after a plan."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Sequence

from teendo.advice.policy.engine import FastHand
from teendo.advice.policy.state import move_of
from teendo.advice.sampling.sampler import Deals
from teendo.advice.weighing.plans import Plan
from teendo.core.cards import FULL_PACK, Hand

_WORDS = 5  # A deal, as in ext/playouts/fates.pxd.
EVERY_CARD = Hand.from_bits(FULL_PACK)


class Fates:
    """Every figure is a mean over the deals. So for one card it is a chance, and for several a count of tricks."""

    def __init__(self, hand: FastHand, deals: Deals, plan: Plan) -> None:
        words = array("Q", hand.fates(deals.words, list(map(move_of, plan))))
        self._won, self._ruffs, self._ruffed, self._taker, self._winner = (
            _shares(words[at::_WORDS], deals.weights) for at in range(_WORDS)
        )

    def wins(self, cards: Hand = EVERY_CARD) -> float:
        return _count(self._won, cards)

    def ruffs(self) -> float:
        """Return the tricks that the seat wins by ruffing."""
        return _count(self._ruffs, EVERY_CARD)

    def ruffed(self, cards: Hand = EVERY_CARD) -> float:
        """Return how many of these cards are winning a trick until someone ruffs."""
        return _count(self._ruffed, cards)

    def takes_trick(self, seat: int) -> float:
        """Return the chance that a seat wins the trick in hand."""
        return self._winner.get(seat, 0.0)

    def trick_goes_to(self, cards: Hand) -> float:
        """Return the chance that one of these cards wins the trick in hand."""
        return _count(self._taker, cards)

    def chance_of(self, tricks: Callable[[int], bool]) -> float:
        """Return the chance that the tricks which the seat goes on to win pass a test."""
        return sum(share for won, share in self._won.items() if tricks(won.bit_count()))


def _shares(words: Sequence[int], weights: Sequence[float]) -> dict[int, float]:
    shares: dict[int, float] = defaultdict(float)
    total = sum(weights)
    for word, weight in zip(words, weights, strict=True):
        shares[word] += weight / total
    return shares


def _count(shares: dict[int, float], cards: Hand) -> float:
    bits = cards.bits
    return sum((word & bits).bit_count() * share for word, share in shares.items())
