"""The trump call in 3-2-5, for every five cards that the caller can hold."""

import math
import os
from dataclasses import dataclass
from itertools import combinations, pairwise
from math import comb
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from teendo.core.cards import SUIT_NUMBER, SUITS, Card, Hand, Suit
from teendo.core.errors import InputError, as_path
from teendo.core.files import naming, write_text
from teendo.core.rules import OfAGame, Rules
from teendo.core.tricks import ranking
from teendo.data.loading import Dataset, load_dataset
from teendo.deals.notation.parsing import parse_cards
from teendo.game.phases.calling import top_suits
from teendo.game.table import SECOND_PACKET
from teendo.solving.limits import Progress

# One solved deal as a sample for every first packet that its caller could have been dealt.
#
# Arrays here have the deals on their last axis, so that picking packets out of them copies whole rows.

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
        self.firsts, self._seconds, self._eights = np.array(firsts), np.array(seconds), np.array(eights)
        self._second_after = np.array([[seconds.index(second) for second in row] for row in follow])
        both = ([tuple(sorted(first + second)) for second in row] for first, row in zip(firsts, follow, strict=True))
        self._eight_after = np.array([list(map(eights.index, row)) for row in both])

        self._allowed = np.zeros((len(SUITS), comb(len(self.pack), SECOND_PACKET)), np.int16)
        for rank, cards in enumerate(self.sets(SECOND_PACKET)):
            for suit in top_suits(Hand(self.pack[card] for card in cards)):
                self._allowed[SUIT_NUMBER[suit], rank] = 1
        lanes = np.array([card.bit for card in self.pack], "<u8").view("<i2")
        self._holdings = np.ascontiguousarray(lanes.reshape(-1, len(SUITS)).T)
        self._liking = _liking(rules)

    def sets(self, size: int) -> Numbers:
        """Return every set of so many cards, by rank."""
        falling = np.array(list(combinations(reversed(range(len(self.pack))), size)))
        return falling[::-1, ::-1]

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


# Adding a data set up into the trump chart.
#
# A deal can count several times toward one hand, through the swaps of suits, and counts toward all of its calls.
# So its samples are not independent. Separate deals are: the errors come from how much whole groups of deals
# disagree, which allows for any sharing within a deal.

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
        firsts = self._packets.ranks(hands, self._packets.firsts)
        for column, values in zip(sums, [*thirds, self._packets.deferred(hands, thirds), seats], strict=True):
            np.add.at(column, firsts.ravel(), np.broadcast_to(values, firsts.shape).astype(float).ravel())

    def estimates(self) -> tuple[NDArray[np.int64], Floats, Floats, Floats, Floats]:
        """Return `TrumpChart`'s samples, tricks, errors, margins and margin_errors."""
        counts, calls = self._sums[:, COUNT], np.eye(COUNT)
        tricks = self._sums[:, :COUNT] / np.where(counts, counts, np.nan)[:, None]
        errors = np.column_stack([self._error(np.broadcast_to(call, tricks.shape), tricks) for call in calls])
        second, best = tricks.argsort(axis=1)[:, -2:].T
        ahead = calls[best] - calls[second]
        samples = (counts // self._rules.seats).astype(np.int64)[models := self._model_of]
        by_hand = [np.take_along_axis(each[models], self._columns_of, axis=1) for each in (tricks, errors)]
        return samples, by_hand[0], by_hand[1], (ahead * tricks).sum(axis=1)[models], self._error(ahead, tricks)[models]

    def _error(self, weights: Floats, tricks: Floats) -> Floats:
        """Return the standard error of a weighted sum of each model's calls.

        It is a ratio of sums, so a group's residual is its own sum less the estimate times its count.
        """
        residual = np.column_stack([weights, -(weights * tricks).sum(axis=1)])
        squares = np.einsum("mi,mij,mj->m", residual, self._products, residual).clip(0)
        groups = np.where(self._groups > 1, self._groups, np.nan)
        return np.asarray(np.sqrt(squares * groups / (groups - 1)) / self._sums[:, COUNT])


@dataclass(frozen=True, eq=False, repr=False)
class TrumpChart(OfAGame):
    """What each call is worth to the caller, one hand a row of each array. NaN stands where deals were too few.

    `chart["AS KS 7S AH 9C"]` gives one hand's expected tricks by call.
    """

    calls: ClassVar[tuple[str, ...]] = (*(suit.value for suit in SUITS), "defer")

    rules: Rules
    deals: int  #: How many it was made from.
    hands: NDArray[np.uint64]  #: Words, as in `Hand.bits`, in rising order.
    samples: NDArray[np.int64]  #: The deals that held the hand, as dealt or with suits swapped.
    tricks: NDArray[np.float64]  #: By row and call: the caller's expected share.
    errors: NDArray[np.float64]  #: The standard errors of `tricks`.
    margins: NDArray[np.float64]  #: How far the best call is ahead of the next,
    margin_errors: NDArray[np.float64]  #: and the standard error of that, the two being tried on the same deals.

    def row(self, cards: str | Hand) -> int:
        """Return where a hand stands in the arrays."""
        named = parse_cards(cards)
        hand = Hand(named)
        if not len(named) == len(hand) == self.rules.call_cards or not hand <= self.rules.pack:
            raise InputError(f"the chart is of {self.rules.call_cards} different cards from the pack of {self.game}")
        return int(self.hands.searchsorted(self.hands.dtype.type(hand.bits)))

    def to_csv(self) -> str:
        """Return a row for each hand, under a header."""
        errors = (f"{call}_error" for call in self.calls)
        rows = [",".join(("hand", "best", *self.calls, *errors, "margin", "margin_error", "samples"))]
        for row, (tricks, samples) in enumerate(zip(self.tricks.tolist(), self.samples.tolist(), strict=True)):
            figures = (*tricks, *self.errors[row].tolist(), self.margins[row], self.margin_errors[row])
            cells = ("" if math.isnan(figure) else f"{figure:.4f}" for figure in figures)
            best = self.calls[tricks.index(max(tricks))] if samples else ""
            rows.append(",".join((" ".join(Hand.from_bits(self.hands[row])), best, *cells, str(samples))))
        return "\n".join([*rows, ""])

    def write_csv(self, file: str | os.PathLike[str]) -> None:
        """Write `to_csv()` whole or not at all."""
        if (path := as_path(file, "the chart's file")).is_char_device() or path.is_fifo():
            with naming(path):
                path.write_text(self.to_csv())  # A pipe or a device has no old chart to keep.
        else:
            write_text(path, self.to_csv())

    def __getitem__(self, cards: str | Hand) -> dict[str, float]:
        return dict(zip(self.calls, self.tricks[self.row(cards)].tolist(), strict=True))

    __iter__ = None  # Or Python would iterate by calling __getitem__ with 0.

    def __len__(self) -> int:
        return len(self.hands)

    def __repr__(self) -> str:
        return f"<TrumpChart of {self.game}, {len(self):,} hands from {self.deals:,} deals>"


def trump_chart(data: Dataset | str | os.PathLike[str], *, progress: Progress | None = None) -> TrumpChart:
    """Return the chart that a 3-2-5 data set, or its folder, adds up to. It solves nothing."""

    data = data if isinstance(data, Dataset) else load_dataset(data)
    if not data.rules.deferring:
        raise InputError(f"the trump chart is for 3-2-5, but this data set is of {data.game}")
    if not len(data):
        raise InputError("the trump chart needs at least one deal")
    tally = Tally(data.rules)
    tally.count(data, progress)
    return TrumpChart(data.rules, len(data), tally.hands, *tally.estimates())
