"""Many trump tables at once, as an array."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, Unpack

from teendo.core.cards import SUITS, Suit
from teendo.core.errors import InputError, quoted
from teendo.core.rules import Rules
from teendo.core.tricks import ranking
from teendo.deals.deal import Deal
from teendo.deals.kitty import check_discardable
from teendo.deals.notation.parsing import parse_deal
from teendo.deals.position import Position
from teendo.solving.discards import discard_alone
from teendo.solving.engine import Ending, fill_tables, search
from teendo.solving.jobs import Job, run_jobs, slices
from teendo.solving.limits import LimitKeywords, Limits

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def solve_batch(
    deals: "Iterable[str | Deal] | NDArray[np.uint64]",
    *,
    game: str | Rules | None = None,
    **keywords: Unpack[LimitKeywords],
) -> "NDArray[np.int8]":
    """Return the guaranteed tricks as int8, indexed by deal, trump (S, H, D, C) and seat. Seat 0 leads.

    `deals` holds text or `Deal`s, or is a uint64 array of shape (deals, 3) whose words are `Hand.bits`.
    Games may be mixed if they have as many seats. A deal with its kitty gets the best discard for each trump.
    """
    import numpy as np

    from teendo.solving.arrays import read_words

    limits = Limits(**keywords)
    if isinstance(deals, np.ndarray) and (deals.dtype.kind not in "UOT" or deals.ndim != 1) and deals.shape != (0,):
        words, rules = read_words(deals, game)
        tables = np.empty((len(words), len(SUITS), rules.seats), np.int8)
        run_jobs(list(_word_jobs(words, rules, tables, limits)), len(words), limits, len(SUITS))
        return tables
    rules = Rules("3-2-5" if game is None else game)
    parsed = _read_deals(deals, None if game is None else rules)
    return _solve_deals(parsed, (parsed[0].rules if parsed else rules).seats, limits)


def _read_deals(deals: object, rules: Rules | None) -> list[Deal]:
    if isinstance(deals, str | bytes | memoryview) or not isinstance(deals, Iterable):
        raise InputError(f"deals must be a list of deals or an array, not {quoted(deals)}")
    parsed: list[Deal] = []
    for row, text in enumerate(deals):
        try:
            parsed.append(deal := parse_deal(text, rules))
            if len(deal.hands) != len(parsed[0].hands):
                raise InputError(f"{deal.game} and row 0's {parsed[0].game} differ in seats, so they need a batch each")
            if deal.kitty:
                check_discardable(deal, deal.rules.caller)
        except InputError as error:
            raise InputError(f"row {row}: {error}") from None
    return parsed


def _solve_deals(deals: list[Deal], seats: int, limits: Limits) -> "NDArray[np.int8]":
    """Send three plain hands the fast way, game by game, and the rest a trump at a time."""
    import numpy as np

    tables = np.empty((len(deals), len(SUITS), seats), np.int8)
    jobs: list[Job] = []
    plain: defaultdict[Rules, list[int]] = defaultdict(list)
    for rules, run in groupby(enumerate(deals), lambda entry: entry[1].rules):
        rows = plain[rules]
        for row, deal in run:
            if deal.kitty or seats != 3:
                jobs += (partial(_solve_trump, deal, trump, tables[row], limits) for trump in SUITS)
            else:
                rows.append(row)
    parts = [(rows, np.empty((len(rows), len(SUITS), seats), np.int8)) for rows in plain.values()]
    for rules, (rows, part) in zip(plain, parts, strict=True):
        words = np.array([[hand.bits for hand in deals[row].hands] for row in rows], np.uint64)
        jobs += _word_jobs(words, rules, part, limits)
    run_jobs(jobs, len(deals), limits, len(SUITS))
    for rows, part in parts:
        tables[rows] = part
    return tables


def _solve_trump(deal: Deal, trump: Suit, table: "NDArray[np.int8]", limits: Limits) -> int:
    with limits.searcher(deal.rules) as searcher:
        position = discard_alone(searcher, Position.start(deal, trump))
        (table[SUITS.index(trump)], _), _ = search(searcher, Ending.of(position))
    return 1


def _word_jobs(words: "NDArray[np.uint64]", rules: Rules, tables: "NDArray[np.int8]", limits: Limits) -> Iterator[Job]:
    def fill(part: slice) -> int:
        with limits.searcher(rules) as searcher:
            fill_tables(searcher, words[part], ranking(rules, Suit.SPADES), tables[part])
        return len(words[part]) * len(SUITS)

    return (partial(fill, part) for part in slices(len(words), 1 if rules.tricks > 10 else 64, limits))
