"""Adding a data set up into the trump chart.

A deal can count several times toward one hand, through the swaps of suits, and counts toward all of its calls.
So its samples are not independent. Separate deals are: the errors come from how much whole groups of deals
disagree, which allows for any sharing within a deal.
"""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from teendo.core.cards import SUIT_NUMBER, SUITS, Card
from teendo.core.rules import Rules
from teendo.core.tricks import ranking
from teendo.data.chart.packets import Packets
from teendo.data.loading import Dataset
from teendo.solving.limits import Progress

Floats = NDArray[np.float64]

GROUPS = 64
DEALS_AT_ONCE = 512
#: The suits that stand in for S, H, D and C in each deal that plays just as the one dealt.
SWAPS = ((0, 1, 2, 3), (1, 0, 2, 3), (0, 1, 3, 2), (1, 0, 3, 2))
# A hand's sums are those of the four suits, then these. All are in thirds, which keeps the suits' sums whole.
DEFER, COUNT = 4, 5


class Tally:
    """Hands that are swaps of each other share one set of sums, kept for the lowest of them, their *model*."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._packets = rules, Packets(rules)
        pack, firsts = self._packets.pack, self._packets.sets(rules.call_cards)
        self.hands: NDArray[np.uint64] = np.array([card.bit for card in pack], np.uint64)[firsts].sum(axis=1)

        swapped = [np.array([self._swap(card, suits).bit for card in pack], np.uint64) for suits in SWAPS]
        images = np.array([self.hands.searchsorted(bits[firsts].sum(axis=1)) for bits in swapped])
        models, self._model_of = np.unique(images.min(axis=0), return_inverse=True)
        self._images = images[:, models]
        self._columns = np.array([[*suits, DEFER, COUNT] for suits in SWAPS])
        self._columns_of = self._columns[images.argmin(axis=0), :COUNT]

        self._sums = np.zeros((len(models), COUNT + 1))
        self._products = np.zeros((len(models), COUNT + 1, COUNT + 1))  # Of each group's sums with themselves.
        self._groups = np.zeros(len(models), np.intp)  # Those that held the hand.

    def _swap(self, card: Card, suits: tuple[int, ...]) -> Card:
        """High sevens belong to no suit, so they stay as they are."""
        if card in ranking(self._rules, card.suit).high_sevens:
            return card
        return Card(card[0] + SUITS[suits[SUIT_NUMBER[card.suit]]])

    def count(self, data: Dataset, progress: Progress | None) -> None:
        for start, end in pairwise(np.unique(np.linspace(0, len(data), GROUPS + 1).astype(int)).tolist()):
            as_dealt = np.zeros((COUNT + 1, len(self.hands)))
            for at in range(start, end, DEALS_AT_ONCE):
                self._add(data[at : min(at + DEALS_AT_ONCE, end)], as_dealt)
            group = np.zeros_like(self._sums)
            for columns, images in zip(self._columns, self._images, strict=True):
                group += as_dealt.take(images, axis=1)[columns].T
            held = np.flatnonzero(group[:, COUNT])
            self._sums += group
            self._products[held] += group[held, :, None] * group[held, None, :]
            self._groups[held] += 1
            if progress:
                progress(end, len(data))

    def _add(self, data: Dataset, sums: Floats) -> None:
        caller, seats = self._rules.caller, self._rules.seats
        held = data.hands[:, caller, None] & np.array([card.bit for card in self._packets.pack], np.uint64)
        hands = np.ascontiguousarray(np.nonzero(held)[1].reshape(len(data), -1).T)
        thirds = np.rint(seats * data.share[:, :, caller].T).astype(np.int16)
        firsts = self._packets.firsts(hands)
        for column, values in zip(sums, [*thirds, self._packets.deferred(hands, thirds), seats], strict=True):
            np.add.at(column, firsts.ravel(), np.broadcast_to(values, firsts.shape).astype(float).ravel())

    def estimates(self) -> tuple[NDArray[np.int64], Floats, Floats, Floats, Floats]:
        """Return `TrumpChart`'s samples, tricks, errors, margins and margin_errors."""
        counts, calls = self._sums[:, COUNT], np.eye(COUNT)
        tricks = self._sums[:, :COUNT] / np.where(counts, counts, np.nan)[:, None]
        errors = np.column_stack([self._error(np.broadcast_to(call, tricks.shape), tricks) for call in calls])
        second, best = tricks.argsort(axis=1)[:, -2:].T
        ahead = calls[best] - calls[second]
        return (
            (counts // self._rules.seats).astype(np.int64)[self._model_of],
            self._by_hand(tricks),
            self._by_hand(errors),
            (ahead * tricks).sum(axis=1)[self._model_of],
            self._error(ahead, tricks)[self._model_of],
        )

    def _error(self, weights: Floats, tricks: Floats) -> Floats:
        """Return the standard error of a weighted sum of each model's calls.

        It is a ratio of sums, so a group's residual is its own sum less the estimate times its count.
        """
        residual = np.column_stack([weights, -(weights * tricks).sum(axis=1)])
        squares = np.einsum("mi,mij,mj->m", residual, self._products, residual).clip(0)
        groups = np.where(self._groups > 1, self._groups, np.nan)
        return np.asarray(np.sqrt(squares * groups / (groups - 1)) / self._sums[:, COUNT])

    def _by_hand(self, by_model: Floats) -> Floats:
        return np.take_along_axis(by_model[self._model_of], self._columns_of, axis=1)
