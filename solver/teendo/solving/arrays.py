"""Deals as rows of 64-bit words, in the layout of core/cards.py. Importing this loads numpy."""

import numpy as np
from numpy.typing import NDArray

from teendo.core.cards import FULL_PACK, Hand
from teendo.core.errors import InputError
from teendo.core.rules import Rules
from teendo.deals.deal import Deal
from teendo.deals.notation.parsing import parse_deal

_ROWS_AT_ONCE = 1 << 14  # Keeps the checks' temporary arrays small.


def read_words(array: NDArray[np.generic], game: str | Rules | None) -> tuple[NDArray[np.uint64], Rules]:
    """Return an array of deals in the form that the search takes, and their game. The first row decides it."""
    if array.dtype.kind not in "ui" or array.dtype.itemsize != 8:
        raise InputError(f"an array of deals must hold uint64 words or text, not {array.dtype}")
    if array.ndim != 2 or array.shape[1] != 3:
        raise InputError(f"an array of deals must have the shape (deals, 3), not {array.shape}")
    if isinstance(array, np.ma.MaskedArray):
        raise InputError("an array of deals cannot be masked: pass only the rows to solve")
    words = np.require(array, np.uint64, ["C", "A", "E"])
    rules = _deal_in(words, 0, game).rules if len(words) else Rules("3-2-5" if game is None else game)
    if rules.seats != 3:
        raise InputError(f"{rules.game} deals have piles, which an array of hands cannot hold: pass text or Deals")
    for start in range(0, len(words), _ROWS_AT_ONCE):
        for row in np.flatnonzero(_unsound(words[start : start + _ROWS_AT_ONCE], rules)):
            _deal_in(words, start + int(row), rules)  # Raises, and names the cause.
    return words, rules


def _unsound(words: NDArray[np.uint64], rules: Rules) -> NDArray[np.bool_]:
    first, second, third = words.T
    misplaced = first & second | (first | second) & third | (first | second | third) & ~np.uint64(rules.pack.bits)
    sizes = np.bitwise_count(words)
    unsound: NDArray[np.bool_] = (misplaced != 0) | (sizes != sizes[:, :1]).any(axis=1) | (sizes[:, 0] > rules.tricks)
    return unsound


def _deal_in(words: NDArray[np.uint64], row: int, game: str | Rules | None) -> Deal:
    try:
        for seat, word in enumerate(words[row].tolist()):
            if word & ~FULL_PACK:
                raise InputError(f"seat {seat}'s word {word:#x} has bits that stand for no card")
        return parse_deal(" ".join(str(Hand.from_bits(word)) for word in words[row]), game)
    except InputError as error:
        raise InputError(f"row {row}: {error}") from None
