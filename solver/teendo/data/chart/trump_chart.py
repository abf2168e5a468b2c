"""The trump call in 3-2-5, for every five cards that the caller can hold."""

import math
import os
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from teendo.core.cards import SUITS, Hand
from teendo.core.checks import as_path
from teendo.core.errors import InputError
from teendo.core.files import naming, write_text
from teendo.core.rules import OfAGame, Rules
from teendo.data.chart.tally import Tally
from teendo.data.loading import Dataset, load_dataset
from teendo.deals.notation.parsing import parse_cards
from teendo.solving.limits import Progress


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
