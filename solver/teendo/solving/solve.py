"""The questions that can be asked about one deal.

Each takes the same limits: `time_limit` in seconds and `stop` end it with `SearchStopped`, `threads` is
all cores by default, and `table_mb` is the memory that the threads' tables may use together.

A deal that has its kitty or sand is a deal before the discard: with nothing played, the caller first makes
the best one, and the result's `discard` names it.
"""

from collections.abc import Iterable
from dataclasses import replace

from teendo.core.cards import SUITS
from teendo.core.checks import check_progress
from teendo.core.rules import Rules
from teendo.deals.deal import Deal
from teendo.deals.notation.parsing import parse_deal
from teendo.deals.position import Position
from teendo.solving.discards import discard_first, is_long
from teendo.solving.guarantee_results import CardValues, Result, TrumpTable
from teendo.solving.guarantees import solve_position, solve_positions, value_cards
from teendo.solving.limits import Limits, Progress, Stop
from teendo.solving.mappings import with_discard


def solve(
    deal: str | Deal,
    trump: str,
    *,
    game: str | Rules | None = None,
    leader: int = 0,
    played: str | Iterable[str] = (),
    time_limit: float | None = None,
    stop: Stop | None = None,
    threads: int | None = None,
    table_mb: int | None = None,
) -> Result:
    """Return the tricks that each seat can guarantee with this trump, once `played` has been played."""
    limits = Limits(time_limit, stop, threads, table_mb)
    position, discard = discard_first(Position.start(deal, trump, game=game, leader=leader, played=played), limits)
    return replace(solve_position(position, limits), discard=discard)


def trump_table(
    deal: str | Deal,
    *,
    game: str | Rules | None = None,
    leader: int = 0,
    progress: Progress | None = None,
    time_limit: float | None = None,
    stop: Stop | None = None,
    threads: int | None = None,
    table_mb: int | None = None,
) -> TrumpTable:
    """Return what `solve` does for each of the four suits as trump. `progress` counts the trumps' discards."""
    limits, deal = Limits(time_limit, stop, threads, table_mb), parse_deal(deal, game)
    check_progress(progress)
    positions = [Position.start(deal, trump, leader=leader) for trump in SUITS]
    if not deal.kitty:
        return TrumpTable(tuple(zip(SUITS, solve_positions(positions, limits), strict=True)), deal)
    openings = limits.map(lambda position: discard_first(position, limits), positions, progress, parallel=is_long(deal))
    limits.check((0,) * deal.rules.seats, (deal.tricks,) * deal.rules.seats)
    results = solve_positions([position for position, _ in openings], limits)
    after = (replace(result, discard=cards) for result, (_, cards) in zip(results, openings, strict=True))
    return TrumpTable(tuple(zip(SUITS, after, strict=True)), deal)


def card_values(
    deal: str | Deal,
    trump: str,
    *,
    game: str | Rules | None = None,
    leader: int = 0,
    played: str | Iterable[str] = (),
    time_limit: float | None = None,
    stop: Stop | None = None,
    threads: int | None = None,
    table_mb: int | None = None,
) -> CardValues:
    """Return what `solve` does after each card that may be played next."""
    limits = Limits(time_limit, stop, threads, table_mb)
    position, discard = discard_first(Position.start(deal, trump, game=game, leader=leader, played=played), limits)
    return with_discard(value_cards(position, limits), discard)
