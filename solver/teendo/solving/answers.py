"""The questions that can be asked about one deal.

Each takes the same limits: `time_limit` in seconds and `stop` end it with `SearchStopped`, `threads` is
all cores by default, and `table_mb` is the memory that the threads' tables may use together.
"""

from collections.abc import Iterable

from teendo.core.cards import SUITS
from teendo.core.rules import Rules
from teendo.deals.deal import Deal
from teendo.deals.notation import parse_deal
from teendo.deals.position import Position
from teendo.solving.guarantees import solve_position, solve_positions, value_cards
from teendo.solving.limits import Limits, Stop
from teendo.solving.results import CardValues, Result, TrumpTable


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
    return solve_position(Position.start(deal, trump, game=game, leader=leader, played=played), limits)


def trump_table(
    deal: str | Deal,
    *,
    game: str | Rules | None = None,
    leader: int = 0,
    time_limit: float | None = None,
    stop: Stop | None = None,
    threads: int | None = None,
    table_mb: int | None = None,
) -> TrumpTable:
    """Return what `solve` does for each of the four suits as trump."""
    limits, deal = Limits(time_limit, stop, threads, table_mb), parse_deal(deal, game)
    positions = [Position.start(deal, trump, leader=leader) for trump in SUITS]
    return TrumpTable(deal, tuple(solve_positions(positions, limits)))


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
    return value_cards(Position.start(deal, trump, game=game, leader=leader, played=played), limits)
