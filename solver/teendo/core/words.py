"""Counts and lists as a player would say them."""

from collections.abc import Iterable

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
