"""What the machine provides: cores, and seeds that nobody chose."""

import math
import os
import random
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from teendo.core.checks import whole_number


def cores() -> int:
    """Return how many cores this process may keep busy: those that it is allowed on, within a container's quota."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min([allowed, *_quotas()])


@cache
def _quotas(root: Path = Path("/")) -> tuple[int, ...]:
    """Return the cores' worth of time that Linux grants this process's control group, and each group above it."""
    quotas = []
    for folder in _control_groups(root):
        for names in ("cpu.max",), ("cpu.cfs_quota_us", "cpu.cfs_period_us"):  # Versions 2 and 1.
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


def fresh_seed(seed: object = None) -> int:
    """Return a new seed that is short enough to type, or else check the one that a user gave."""
    return random.SystemRandom().randrange(10**9) if seed is None else whole_number(seed, "seed")
