"""How fast this machine solves, on deals that are the same everywhere."""

import time
from dataclasses import dataclass
from typing import Unpack

from teendo.core.cards import SUITS
from teendo.core.effort import budget
from teendo.core.errors import whole_number
from teendo.core.rules import Rules
from teendo.deals.dealing import random_deal
from teendo.deals.position import Position
from teendo.solving import engine
from teendo.solving.limits import LimitKeywords, Limits

_SEED = 325


@dataclass(frozen=True)
class Speed:
    """One game's timing. A table is all four trumps for all seats, and a node is a card played in the search."""

    game: str
    deals: int
    threads: int
    cpu_path: str  #: "pext" or "portable".
    tables_per_second: float
    nodes_per_second: float
    median_ms: float  #: For one table, which one thread solves.
    p95_ms: float
    worst_ms: float


def measure_speed(game: str | Rules = "3-2-5", *, deals: int | None = None, **keywords: Unpack[LimitKeywords]) -> Speed:
    """Time the trump tables of a fixed set of deals, with hands as dealt: no kitty is taken."""
    rules = Rules(game)
    count = budget(rules).deals_to_time * 3 // 4 if deals is None else whole_number(deals, "deals", 1, 100_000)
    limits = Limits(**keywords)

    def time_table(number: int) -> tuple[float, int]:
        deal = random_deal(rules, _SEED, number)
        endings = [engine.Ending.of(Position.start(deal, trump)) for trump in SUITS]
        with limits.searcher(rules) as searcher:
            start, nodes = time.perf_counter(), searcher.nodes
            for ending in endings:
                engine.search(searcher, ending)
            return time.perf_counter() - start, searcher.nodes - nodes

    start = time.perf_counter()
    tables = limits.map(time_table, range(count), limits.progress)
    seconds = time.perf_counter() - start
    limits.check()
    times = sorted(1000 * spent for spent, _ in tables)
    return Speed(
        game=rules.game,
        deals=count,
        threads=min(limits.threads, count),
        cpu_path="pext" if engine.PEXT else "portable",
        tables_per_second=count / seconds,
        nodes_per_second=sum(nodes for _, nodes in tables) / seconds,
        median_ms=times[count // 2],
        p95_ms=times[count * 95 // 100],
        worst_ms=times[-1],
    )
