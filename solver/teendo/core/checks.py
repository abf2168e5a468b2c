"""Checks on the plain arguments that many functions share."""

import math
import numbers
import operator
import os
from contextlib import suppress
from pathlib import Path

from teendo.core.errors import InputError, quoted

LONGEST_PATH = 4_000  # Bytes.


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


def as_path(value: object, name: str) -> Path:
    """Return `value` as a path that can be put to the operating system."""
    text = os.fspath(value) if isinstance(value, os.PathLike) else value
    with suppress(UnicodeError):
        if isinstance(text, str) and "\0" not in text and 0 < len(os.fsencode(text)) <= LONGEST_PATH:
            return Path(text)
    raise InputError(f"{name} must be a path, not {quoted(value)}")
