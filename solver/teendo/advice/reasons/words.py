"""Choices, chances and counts as a player would say them."""

from collections.abc import Iterable

from teendo.core.cards import Card, Suit

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def how_often(chance: float) -> str:
    tenths = round(10 * chance)
    if tenths in (0, 10):
        return "almost always" if tenths else "almost never"
    return "half the time" if tenths == 5 else f"{tenths} {'time' if tenths == 1 else 'times'} in 10"


def does(verb: str, chance: float, rest: str = "") -> str:
    """Return "almost never wins" or "wins this trick 7 times in 10"."""
    often = how_often(chance)
    return " ".join(filter(None, (often, verb, rest) if often.startswith("almost") else (verb, rest, often)))


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def counted(count: int, plural: str) -> str:
    """Return "one heart" or "three trumps"."""
    return f"{number(count)} {plural[:-1] if count == 1 else plural}"


def are_out(count: int, plural: str) -> str:
    return f"{counted(count, plural)} {'is' if count == 1 else 'are'} still out"


def suit_name(suit: Suit, trump: Suit | None) -> str:
    return "trumps" if suit == trump else suit.word


def listed(cards: Iterable[Card]) -> str:
    *others, last = (card.symbol for card in cards)
    return f"{', '.join(others)} and {last}" if others else last


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
