"""Checks on the plain arguments that many functions share."""

import math
import numbers
import operator

from teendo.core.errors import InputError, quoted


def whole_number(value: object, name: str, least: int = 0, most: int = 2**63 - 1) -> int:
    """Return `value` as an int from `least` to `most`. numpy's integers count; True and 1.0 do not."""
    if isinstance(value, numbers.Integral) and not isinstance(value, bool):
        number = operator.index(value)
        if least <= number <= most:
            return number
    raise InputError(f"{name} must be a whole number from {least:,} to {most:,}, not {quoted(value)}")


def seconds(value: object, name: str = "time_limit") -> float:
    """Return a span of time above zero. None means no limit, which is infinity."""
    if value is None:
        return math.inf
    if isinstance(value, numbers.Real) and not isinstance(value, bool) and not value <= 0 and value == value:
        return float(value) if value < 1e18 else math.inf
    raise InputError(f"{name} must be a number of seconds above zero, not {quoted(value)}")


def check_progress(progress: object) -> None:
    if progress is not None and not callable(progress):
        raise InputError(f"progress must be a function of (done, total), not {quoted(progress)}")
