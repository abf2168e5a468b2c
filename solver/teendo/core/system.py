"""What the machine provides: cores, and seeds that nobody chose."""

import os
import random

from teendo.core.checks import whole_number


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def fresh_seed(seed: object = None) -> int:
    """Return a new seed that is short enough to type, or else check the one that a user gave."""
    return random.SystemRandom().randrange(10**9) if seed is None else whole_number(seed, "seed")
