"""The questions that can be asked about one deal.

Each takes the keywords of `tell` and of `Limits`: `time_limit` and `stop` end it with `SearchStopped`.

Anything that `tell` takes may stand in place of the deal, such as a `Position` or a record.

A deal that has its kitty or sand is a deal before the discard: with nothing played, the caller first makes
the best one, and the result's `discard` names it.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from operator import add
from typing import Unpack

from teendo.core.cards import Hand, Suit
from teendo.deals.position import Position
from teendo.solving import engine
from teendo.solving.asking import Asking, Told, before_any_discard, given_hand, given_position, plain_position, trump_of
from teendo.solving.discards import discard_first
from teendo.solving.engine import AfterCards, Bounds, BySeat, Ending, Searcher
from teendo.solving.limits import Limits, SearchInterrupted, SearchStopped, ask_together, order_of_work
from teendo.solving.results import CardValues, Result, TrumpTable, for_each_card, with_discard


def solve(deal: Told, trump: str | None = None, **asking: Unpack[Asking]) -> Result:
    """Return the tricks that each seat can guarantee with this trump, once `played` has been played.

    Cards may be left unnamed, as x or ?, if the answer is the same whichever they are. Otherwise see `solve_range`.
    """
    if (plain := plain_position(deal, trump, asking)) and not plain[0].deal.kitty:
        return solve_position(*plain)
    told, limits = given_hand(deal, trump, asking)
    if (hand := told.open(limits)) is None:
        from teendo.solving.ranges import agreed_result  # Every start would pay for it.

        return agreed_result(told, limits)
    position, discard = discard_first(hand.position(trump_of(told), told.leader), limits)
    return replace(solve_position(position, limits), discard=discard or Hand(hand.discard))


def trump_table(deal: Told, **asking: Unpack[Asking]) -> TrumpTable:
    """Return what `solve` does for each contract that the caller may name. `progress` counts the slow ones.

    If the limits stop it, the error's `done` is the table of the rows that were finished, or None.
    """
    told, limits = given_hand(deal, None, asking)
    deal, contracts, rows = before_any_discard(told, limits), told.contracts, list[tuple[Suit, Result]]()
    starts = [Position.start(deal, trump, leader=told.leader) for trump in contracts]
    if not deal.kitty and deal.tricks <= 10:  # These are over in a moment, so they are asked as one.
        return TrumpTable(tuple(zip(contracts, solve_each(starts, limits), strict=True)), deal)
    try:
        for start in starts:
            limits.report(len(rows), len(contracts))
            position, discard = discard_first(start, limits)
            rows.append((start.trump, replace(solve_each([position], limits)[0], discard=discard)))
    except (SearchStopped, SearchInterrupted) as stopped:
        stopped.done = TrumpTable(tuple(rows), deal) if rows else None
        raise
    limits.report(len(rows), len(contracts))
    return TrumpTable(tuple(rows), deal)


def card_values(deal: Told, trump: str | None = None, **asking: Unpack[Asking]) -> CardValues:
    """Return what `solve` does after each card that may be played next."""
    position, limits = given_position(deal, trump, asking)
    position, discard = discard_first(position, limits)
    return with_discard(value_cards(position, limits), discard)


# Guaranteed tricks for a `Position`, with its hands as they stand.


def solve_each(positions: Sequence[Position], limits: Limits) -> list[Result]:
    """Solve one deal under several trumps. If stopped, the error has the bounds of the first unfinished one."""
    found = ask_together([partial(_search, position, False) for position in positions], positions[0], limits)
    proved = [_whole_hand(position, answer) for position, answer in zip_longest(positions, found)]
    unfinished = next((place for place, (lower, upper) in enumerate(proved) if lower != upper), 0)
    limits.check(*proved[unfinished], trump=positions[unfinished].trump)
    return [_result(position, lower) for position, (lower, _) in zip(positions, proved, strict=True)]


def solve_position(position: Position, limits: Limits) -> Result:
    return _solve(position, False, limits)[0]


def value_cards(position: Position, limits: Limits) -> CardValues:
    now, after = _solve(position, True, limits)
    won, results = position.won, {now.guaranteed: now}  # Most cards come to the same.
    runs = [(cards, tuple(map(add, won, tricks))) for cards, tricks in after]
    results |= {tricks: _result(position, tricks) for _, tricks in runs if tricks not in results}
    return CardValues(for_each_card(position, [(cards, results[tricks]) for cards, tricks in runs]), position, now)


def _solve(position: Position, each_card: bool, limits: Limits) -> tuple[Result, AfterCards]:
    found = ask_together([partial(_search, position, each_card)], position, limits)
    lower, upper = _whole_hand(position, found[0] if found else None)
    limits.check(lower, upper)
    return _result(position, lower), found[0][1]


def _search(position: Position, each_card: bool, searcher: Searcher, helper: int) -> tuple[Bounds, AfterCards]:
    return engine.search(searcher, Ending.of(position), order_of_work(3, helper), each_card=each_card)


def _whole_hand(position: Position, found: tuple[Bounds, AfterCards] | None) -> Bounds:
    """Add the tricks already won to what a search proved, if it began at all."""
    won = position.won
    lower, upper = found[0] if found else ((0,) * len(won), (position.tricks_left,) * len(won))
    if lower != upper and position.trump != Suit.MISERE:
        spare = position.tricks_left - sum(lower)
        upper = tuple(min(high, low + spare) for low, high in zip(lower, upper, strict=True))
    return tuple(map(add, won, lower)), tuple(map(add, won, upper))


def _result(position: Position, guaranteed: BySeat) -> Result:
    return Result(position.rules, position.trump, position.deal.tricks, guaranteed)
