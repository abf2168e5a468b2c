"""How many cores there are to work with, and how much work suits a hand of each size."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from teendo.core.rules import Rules


def cores() -> int:
    """Return how many cores this process may keep busy: those that it is allowed on, within a container's quota."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min([allowed, *_quotas()])


@cache
def _quotas(root: Path = Path("/")) -> tuple[int, ...]:
    """Return the cores' worth of time that Linux grants this process's control group, and each group above it."""
    quotas, files = [], [("cpu.max",), ("cpu.cfs_quota_us", "cpu.cfs_period_us")]  # Of versions 2 and 1.
    for folder, names in product(_control_groups(root), files):
        with suppress(OSError, ValueError, ZeroDivisionError):
            quota, period = map(int, " ".join((folder / name).read_text() for name in names).split())
            quotas.append(math.ceil(quota / period))
    return tuple(quota for quota in quotas if quota > 0)


def _control_groups(root: Path) -> Iterator[Path]:
    with suppress(OSError, ValueError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            if not controllers or "cpu" in controllers.split(","):
                group = Path(path.lstrip("/"))
                yield from (root / "sys/fs/cgroup" / controllers / each for each in (group, *group.parents))


# How much work suits a hand of each size. A search grows several times over with each further trick.


class Effort(NamedTuple):
    samples: int  #: The deals to aim for,
    seconds: float  #: and the time after which a player would rather have the answer so far.


class Budget(NamedTuple):
    table_mb: int  #: For all of a call's threads.
    deals_to_time: int  #: A few seconds' worth.
    shard_size: int  #: Also seconds' worth, as a crash loses the shard in hand.
    exact_searches: int  #: About half a second's worth, for the `safe` and `within_reach` of advice.
    expert_deals: int  #: For one of that bot's decisions. A count and not a time, so that a match can be repeated.
    # The rest is for the open method.
    solver_deals: int
    advice_before_play: Effort
    advice_in_play: Effort


_BY_TRICKS = {
    range(1, 11): Budget(48, 2000, 5000, 400, 1600, 48, Effort(2400, 1.6), Effort(600, 0.8)),
    range(11, 16): Budget(48, 200, 500, 80, 800, 16, Effort(400, 5), Effort(200, 0.8)),
    range(16, 17): Budget(384, 20, 20, 48, 800, 8, Effort(120, 13), Effort(120, 13)),
}
_BUDGETS = {tricks: budget for sizes, budget in _BY_TRICKS.items() for tricks in sizes}


def budget(rules: Rules, tricks_left: int | None = None) -> Budget:
    return _BUDGETS[tricks_left or rules.tricks]
