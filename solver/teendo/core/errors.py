"""The errors that the library raises on purpose, and the checks on plain arguments that raise them."""

import math
import numbers
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from types import UnionType
from typing import Any

#: While a question is at work: raises when its time is up. Reading and filling in cards can take long, and call it.
HEED: ContextVar[Callable[[], None]] = ContextVar("heed", default=lambda: None)


class TeendoError(Exception):
    """Base of every error that the library raises on purpose. The message is fit to show to a player."""


class InputError(TeendoError, ValueError):
    """A deal, card, option, argument or file cannot be used as given."""


class IllegalActionError(InputError):
    """The rules do not allow this card or action now."""


class MissingExtraError(TeendoError, ImportError):
    """A feature needs packages that are not installed. The message gives the install command."""

    @classmethod
    def naming(cls, extra: str, feature: str) -> "MissingExtraError":
        return cls(
            f"{feature} needs the '{extra}' extra: run  pip install \".[{extra}]\"  in teendo's folder. "
            f'From a wheel, install "FILE.whl[{extra}]"; from git, "teendo[{extra}] @ git+URL"'
        )


def quoted(value: object, limit: int = 40) -> str:
    """Return a user's value for a message: short, and with control characters escaped."""
    if isinstance(value, int) and value.bit_length() > 4 * limit:
        return "a huge number"  # Python refuses to print very long integers.
    try:
        text = repr(str(value) if isinstance(value, str) else value).replace("\n", " ")
    except (ValueError, RecursionError):
        return f"a huge {type(value).__name__}"
    return text if len(text) <= limit else text[:limit] + "..."


@contextmanager
def at(place: int | str) -> Iterator[None]:
    """Put a line's number, or another place if there is one, before the message of any bad input."""
    try:
        yield
    except InputError as error:
        if place != "":
            error.args = (f"{f'line {place}' if isinstance(place, int) else place}: {error.args[0]}",)
        raise


# Checks on the plain arguments that many functions share.

LONGEST_PATH = 4_000  # Bytes.


def whole_number(value: object, name: str, least: int = 0, most: int = 2**63 - 1) -> int:
    """Return `value` as an int from `least` to `most`. numpy's integers count; True and 1.0 do not."""
    if isinstance(value, numbers.Integral) and not isinstance(value, bool) and least <= int(value) <= most:
        return int(value)
    raise InputError(f"{name} must be a whole number from {least:,} to {most:,}, not {quoted(value)}")


def of_type(value: object, kind: type | UnionType, wanted: str) -> Any:
    """Return `value` if it is of that kind, or else say what is `wanted`: "a record must be text"."""
    if isinstance(value, kind):
        return value
    raise InputError(f"{wanted}, not {quoted(value)}")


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
