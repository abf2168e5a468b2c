"""Many trump tables at once, as an array."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from teendo.core.cards import SUITS, Suit
from teendo.core.errors import InputError, quoted
from teendo.core.rules import Rules
from teendo.core.tricks import ranking
from teendo.deals.deal import Deal
from teendo.deals.notation import parse_deal
from teendo.solving.engine import promoted
from teendo.solving.limits import Limits, Progress, Stop

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def solve_batch(
    deals: "Iterable[str | Deal] | NDArray[np.uint64]",
    *,
    game: str | Rules | None = None,
    progress: Progress | None = None,
    time_limit: float | None = None,
    stop: Stop | None = None,
    threads: int | None = None,
    table_mb: int | None = None,
) -> "NDArray[np.int8]":
    """Return the guaranteed tricks as int8, indexed by deal, trump (S, H, D, C) and seat. Seat 0 leads.

    `deals` holds text or `Deal`s, or is a uint64 array of shape (deals, 3) whose words are `Hand.bits`.
    """
    import numpy as np

    from teendo.solving.arrays import read_words

    limits = Limits(time_limit, stop, threads, table_mb)
    if isinstance(deals, np.ndarray) and (deals.dtype.kind not in "UOT" or deals.ndim != 1) and deals.shape != (0,):
        return _solve_words(*read_words(deals, game), limits, progress)
    parsed = _read_deals(deals, game)
    words = np.array([[hand.bits for hand in deal.hands] for deal in parsed], np.uint64).reshape(-1, 3)
    return _solve_words(words, parsed[0].rules if parsed else Rules(), limits, progress)


def _read_deals(deals: object, game: str | Rules | None) -> list[Deal]:
    if isinstance(deals, str | bytes) or not isinstance(deals, Iterable):
        raise InputError(f"deals must be a list of deals or an array, not {quoted(deals)}")
    rules, parsed = None if game is None else Rules(game), []
    for row, deal in enumerate(deals):
        try:
            parsed.append(parse_deal(deal, rules))
        except InputError as error:
            raise InputError(f"row {row}: {error}") from None
    return parsed


def _solve_words(
    words: "NDArray[np.uint64]", rules: Rules, limits: Limits, progress: Progress | None
) -> "NDArray[np.int8]":
    import numpy as np

    tables = np.empty((len(words), len(SUITS), 3), np.int8)
    sevens = promoted(ranking(rules, Suit.SPADES))
    # Steps are long enough to make the GIL's cost vanish, and many enough that the threads end together.
    step = 1 if rules.tricks > 10 else min(max(len(words) // (16 * limits.threads), 1), 64)

    def search(start: int) -> None:
        with limits.searcher(rules) as searcher:
            searcher.tables(words[start : start + step], sevens, tables[start : start + step])

    report = (lambda done, _: progress(min(done * step, len(words)), len(words))) if progress else None
    limits.map(search, range(0, len(words), step), report)
    limits.check()
    return tables
