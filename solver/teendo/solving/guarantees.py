"""Guaranteed tricks for a `Position`, with its hands as they stand."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest
from operator import add

from teendo.deals.position import Position
from teendo.solving import engine
from teendo.solving.engine import AfterCards, Bounds, BySeat, Ending, Searcher
from teendo.solving.guarantee_results import CardValues, Result
from teendo.solving.limits import Limits
from teendo.solving.mappings import for_each_card
from teendo.solving.team import ask_together, order_of_work


def search_position(position: Position, limits: Limits, seats: BySeat = (0, 1, 2)) -> Bounds:
    """Return the bounds on the tricks still to be won, searching in this thread. The caller checks the limits."""
    with limits.searcher(position.rules) as searcher:
        return engine.search(searcher, Ending.of(position), seats)[0]


def solve_each(positions: Sequence[Position], limits: Limits) -> list[Result]:
    """Solve positions of one deal. If stopped, the error has the bounds of the first unfinished one."""
    found = ask_together([partial(_search, position, False) for position in positions], positions[0], limits)
    proved = [_whole_hand(position, answer) for position, answer in zip_longest(positions, found)]
    unfinished = next((place for place, (lower, upper) in enumerate(proved) if lower != upper), 0)
    limits.check(*proved[unfinished], trump=positions[unfinished].trump if len(positions) > 1 else None)
    return [_result(position, lower) for position, (lower, _) in zip(positions, proved, strict=True)]


def solve_position(position: Position, limits: Limits) -> Result:
    return solve_each([position], limits)[0]


def value_cards(position: Position, limits: Limits) -> CardValues:
    found = ask_together([partial(_search, position, True)], position, limits)
    lower, upper = _whole_hand(position, found[0] if found else None)
    limits.check(lower, upper)
    won = position.won
    runs = [(cards, _result(position, tuple(map(add, won, tricks)))) for cards, tricks in found[0][1]]
    return CardValues(for_each_card(position, runs), position, _result(position, lower))


def tricks_left(position: Position) -> int:
    return position.deal.tricks - len(position.leaders) + 1


def _search(position: Position, each_card: bool, searcher: Searcher, helper: int) -> tuple[Bounds, AfterCards]:
    return engine.search(searcher, Ending.of(position), order_of_work(3, helper), each_card=each_card)


def _whole_hand(position: Position, found: tuple[Bounds, AfterCards] | None) -> Bounds:
    """Add the tricks already won to what a search proved, if it began at all."""
    won, left = position.won, tricks_left(position)
    lower, upper = found[0] if found else ((0,) * len(won), (left,) * len(won))
    upper = tuple(min(high, left - sum(lower) + low) for low, high in zip(lower, upper, strict=True))
    return tuple(map(add, won, lower)), tuple(map(add, won, upper))


def _result(position: Position, guaranteed: BySeat) -> Result:
    return Result(position.rules, position.trump, position.deal.tricks, guaranteed)
