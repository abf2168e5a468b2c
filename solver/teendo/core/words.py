"""Counts and lists as a player would say them."""

import re
from collections.abc import Iterable
from typing import Any, cast

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def counted(count: int, plural: str) -> str:
    """Return "one heart" or "three trumps"."""
    return f"{number(count)} {plural[:-1] if count == 1 else plural}"


def joined(parts: Iterable[object], word: str = "and") -> str:
    """Return "a, b and c"."""
    *others, last = map(str, parts)
    return f"{', '.join(others)} {word} {last}" if others else last


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


class _Uncompiled:
    def __init__(self, text: str, flags: int) -> None:
        self.pattern, self._flags = text, flags

    def __getattr__(self, name: str) -> Any:
        return vars(self).setdefault(name, getattr(re.compile(self.pattern, self._flags), name))


def pattern(text: str, flags: int = 0) -> re.Pattern[str]:
    """Return a pattern that is compiled when first used. All of the readers' take longer than twenty solves."""
    return cast(re.Pattern[str], _Uncompiled(text, flags))
