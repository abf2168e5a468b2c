"""One solved deal as a sample for every first packet that its caller could have been dealt.

Arrays here have the deals on their last axis, so that picking packets out of them copies whole rows.
"""

from itertools import combinations
from math import comb

import numpy as np
from numpy.typing import NDArray

from teendo.core.cards import SUIT_BITS, SUIT_NUMBER, SUITS, Hand, Suit
from teendo.core.rules import Rules
from teendo.game.hand_state import SECOND_PACKET
from teendo.game.phases.calling import top_suits

Numbers = NDArray[np.intp]

# A suit's claim to be picked, in one int16. What it is worth rides below the bits that decide, and decides nothing.
#   bit 14 ..... 7    6 5    4 ... 0
#       its holding   suit   the caller's share, in thirds of a trick
_WORTH_BITS, _ORDER_BITS = 5, 2


class Packets:
    """Cards are numbered by their bits' order in the pack, and a set's rank is its place among those of its size."""

    def __init__(self, rules: Rules) -> None:
        self.pack = sorted(rules.pack, key=lambda card: card.bit)
        sizes = range(1, rules.call_cards + 1)
        self._ways = np.array([[comb(card, size) for card in range(len(self.pack))] for size in sizes])

        # As places in the caller's ten cards: the first packets, the second, and the eight cards that they make.
        places = range(rules.tricks)
        firsts, seconds = list(combinations(places, rules.call_cards)), list(combinations(places, SECOND_PACKET))
        eights = list(combinations(places, rules.call_cards + SECOND_PACKET))
        follow = [[second for second in seconds if not {*first} & {*second}] for first in firsts]
        self._firsts, self._seconds, self._eights = np.array(firsts), np.array(seconds), np.array(eights)
        self._second_after = np.array([[seconds.index(second) for second in row] for row in follow])
        self._eight_after = np.array(
            [
                [eights.index(tuple(sorted(first + second))) for second in row]
                for first, row in zip(firsts, follow, strict=True)
            ]
        )

        self._allowed = np.zeros((len(SUITS), comb(len(self.pack), SECOND_PACKET)), np.int16)
        for rank, cards in enumerate(self.sets(SECOND_PACKET)):
            for suit in top_suits(Hand(self.pack[card] for card in cards)):
                self._allowed[SUIT_NUMBER[suit], rank] = 1
        self._holdings = np.array(
            [
                [(card.bit >> SUIT_BITS * SUIT_NUMBER[suit]) * (card.suit == suit) for card in self.pack]
                for suit in SUITS
            ]
        ).astype(np.int16)
        self._liking = _liking(rules)

    def sets(self, size: int) -> Numbers:
        """Return every set of so many cards, by rank."""
        falling = np.array(list(combinations(reversed(range(len(self.pack))), size)))
        return falling[::-1, ::-1]

    def firsts(self, hands: Numbers) -> Numbers:
        """Return the rank of every first packet in the hands."""
        return self.ranks(hands, self._firsts)

    def deferred(self, hands: Numbers, thirds: NDArray[np.int16]) -> NDArray[np.float64]:
        """Return what deferring makes of each first packet: the mean over the second packets that could follow.

        Between turned cards of equal rank the caller picks as `advise_trump` does, on the eight cards seen.
        """
        seconds = self.ranks(hands, self._seconds)
        picked = np.zeros((*self._second_after.shape, hands.shape[1]), np.int16)
        for suit in range(len(SUITS)):
            seen = self._holdings[suit][hands][self._eights].sum(axis=1, dtype=np.int16)
            claim = (self._liking[seen] << _ORDER_BITS | len(SUITS) - 1 - suit) << _WORTH_BITS | thirds[suit]
            np.maximum(picked, claim[self._eight_after] * self._allowed[suit][seconds][self._second_after], out=picked)
        total = (picked & (1 << _WORTH_BITS) - 1).sum(axis=1, dtype=np.int16)
        return np.asarray(total / picked.shape[1])

    def ranks(self, hands: Numbers, packets: Numbers) -> Numbers:
        """Return the rank of the cards at each packet's places in the hands, whose cards are in rising order."""
        ranks = np.zeros((len(packets), hands.shape[1]), np.intp)
        for ways, places in zip(self._ways, packets.T, strict=False):
            ranks += ways[hands][places]
        return ranks


def _liking(rules: Rules) -> NDArray[np.int16]:
    """Return, by a suit's bits, its place in the order of holdings as trump: by length and honours, then by ranks."""

    def merit(bits: int) -> tuple[int, int]:
        ranks = [card.rank for card in Hand.from_bits(bits)]
        return sum(5 + max(rank - 10, 0) for rank in ranks), sum(ranks)

    whole = rules.pack.of_suit(Suit.SPADES).bits
    holdings = sorted((bits for bits in range(whole + 1) if not bits & ~whole), key=merit)
    liking = np.zeros(whole + 1, np.int16)
    liking[holdings] = range(len(holdings))
    return liking
