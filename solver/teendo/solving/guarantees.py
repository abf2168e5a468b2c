"""Guaranteed tricks for a `Position`, with its hands as they stand."""

from collections.abc import Iterable, Sequence
from operator import add

from teendo.deals.position import Position
from teendo.solving import engine
from teendo.solving.engine import AfterCards, Bounds, BySeat, Ending
from teendo.solving.guarantee_results import CardValues, Result
from teendo.solving.limits import Limits
from teendo.solving.mappings import for_each_card

# With fewer tricks left a search is over before a thread has started.
_THREADS_FROM = 13


def search_position(position: Position, limits: Limits, seats: BySeat = (0, 1, 2)) -> Bounds:
    """Return the bounds on the tricks still to be won, searching in this thread. The caller checks the limits."""
    with limits.searcher(position.rules) as searcher:
        return engine.search(searcher, Ending.of(position), seats)[0]


def solve_positions(positions: Sequence[Position], limits: Limits) -> list[Result]:
    """Solve positions of one size. If stopped, the error has the bounds of the first unfinished one."""

    groups = _seat_groups(positions[0], limits)
    jobs = [(place, seats) for seats in groups for place in range(len(positions))]
    found = limits.map(lambda job: search_position(positions[job[0]], limits, job[1]), jobs, parallel=len(groups) > 1)
    proved = [_whole_hand(p, found[place :: len(positions)]) for place, p in enumerate(positions)]
    unfinished = next((place for place, (lower, upper) in enumerate(proved) if lower != upper), 0)
    limits.check(*proved[unfinished], trump=positions[unfinished].trump if len(positions) > 1 else None)
    return [_result(position, lower) for position, (lower, _) in zip(positions, proved, strict=True)]


def solve_position(position: Position, limits: Limits) -> Result:
    return solve_positions([position], limits)[0]


def value_cards(position: Position, limits: Limits) -> CardValues:
    def search(seats: BySeat) -> tuple[Bounds, AfterCards]:
        with limits.searcher(position.rules) as searcher:
            return engine.search(searcher, Ending.of(position), seats, each_card=True)

    found = limits.map(search, _seat_groups(position, limits))
    lower, upper = _whole_hand(position, (now for now, _ in found))
    limits.check(lower, upper)
    won, runs = position.won, []
    for parts in zip(*(after for _, after in found), strict=True):
        tricks = map(max, zip(*(part for _, part in parts), strict=True))
        runs.append((parts[0][0], _result(position, tuple(map(add, won, tricks)))))
    return CardValues(for_each_card(position, runs), position, _result(position, lower))


def tricks_left(position: Position) -> int:
    return position.deal.tricks - len(position.leaders) + 1


def _seat_groups(position: Position, limits: Limits) -> list[BySeat]:
    """Return the seats as jobs: together, where two guarantees cap the third, or one a thread."""
    seats = tuple(range(position.rules.seats))
    apart = len(seats) == 3 and limits.threads > 1 and tricks_left(position) >= _THREADS_FROM
    return [(seat,) for seat in seats] if apart else [seats]


def _whole_hand(position: Position, found: Iterable[Bounds]) -> Bounds:
    """Join what each search proved, and add the tricks already won."""
    won, left = position.won, tricks_left(position)
    lower, upper = (0,) * len(won), (left,) * len(won)
    for low, high in found:
        lower, upper = tuple(map(max, lower, low)), tuple(map(min, upper, high))
    upper = tuple(min(high, left - sum(lower) + low) for low, high in zip(lower, upper, strict=True))
    return tuple(map(add, won, lower)), tuple(map(add, won, upper))


def _result(position: Position, guaranteed: BySeat) -> Result:
    return Result(position.rules, position.trump, position.deal.tricks, guaranteed)
