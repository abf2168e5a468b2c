"""House rules: the options' names, meanings and values, the same in Python, commands and records."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from teendo.core.cards import Suit
from teendo.core.checks import whole_number
from teendo.core.errors import InputError, quoted

Reader = Callable[[str, object], object]


def _one_of(words: dict[str, object], shown: str) -> Reader:
    def read(name: str, value: object) -> object:
        word = _plain(value) if isinstance(value, str) else quoted(value).lower()
        if word not in words:
            raise InputError(f"option {name} must be {shown}, not {quoted(value)}")
        return words[word]

    return read


def _number(least: int, most: int, *, or_none: bool = False) -> Reader:
    def read(name: str, value: object) -> object:
        if isinstance(value, str) and re.fullmatch(r"\s*\d{1,9}\s*", value):
            value = int(value)
        if or_none and (value is None or (isinstance(value, str) and _plain(value) in ("none", "never", "no", "off"))):
            return None
        return whole_number(value, f"option {name}", least, most)

    return read


def _quotas(name: str, value: object) -> tuple[object, ...]:
    parts = re.split(r"[\s,/]+|(?<=\d)-", value.strip("()[] ")) if isinstance(value, str) else value
    if not isinstance(parts, list | tuple):
        raise InputError(f"option {name} must be one number a seat, such as 5,3,2, not {quoted(value)}")
    return tuple(_number(0, 16)(name, part) for part in parts)


def _plain(text: str) -> str:
    return "_".join(text.lower().replace("-", " ").replace(",", " ").split())


_SWITCH = _one_of(
    dict.fromkeys(["yes", "true", "on", "1"], True) | dict.fromkeys(["no", "false", "off", "0"], False),
    "yes or no",
)
_SEVEN = _one_of(
    dict.fromkeys(["h", "hearts", "♥", "7h", "7♥"], Suit.HEARTS)
    | dict.fromkeys(["s", "spades", "♠", "7s", "7♠"], Suit.SPADES),
    "H or S",
)
_ORDERS = ("last_quota", "overtricks", "this_quota")
_ORDER = _one_of({order: order for order in _ORDERS}, "last_quota, overtricks or this_quota")


class Option(NamedTuple):
    read: Reader
    meaning: str
    choices: tuple[str, ...] = ()  #: As they are typed, if there are only a few.


def _switch(meaning: str) -> Option:
    return Option(_SWITCH, meaning, ("yes", "no"))


OPTIONS = {
    "quotas": Option(_quotas, "the tricks that each seat must take"),
    "keep_in_suit": Option(
        _number(0, 2), "cards of the returned suit that a puller must keep: 2, 1 or 0", ("2", "1", "0")
    ),
    "owing_tricks": _switch("a player who was down may hand over tricks instead of being pulled from"),
    "no_trump_no_deal": _switch("a player with no trump may ask for a new deal"),
    "ten_trick_bonus": _switch("five more points for taking every trick"),
    "sevens_high": _switch("both sevens are the top trumps"),
    "top_seven": Option(_SEVEN, "with sevens high, the higher seven: H or S", ("H", "S")),
    "reverse_deal": _switch("seat 1, not seat 0, deals the next hand"),
    "target": Option(_number(1, 10_000, or_none=True), "the score that ends the match, or none"),
    "rounds": Option(_number(1, 1_000, or_none=True), "end the match when everyone has dealt this often"),
    "full_caught_leads": _switch("a player who goes full caught leads first"),
    "exchange_order": Option(_ORDER, "who exchanges first: last_quota, overtricks or this_quota", _ORDERS),
    "must_give": _switch("a player who was up must give a card for every trick up"),
    "kitty_first": _switch("the dealer takes the kitty before discarding"),
    "winning_tricks": Option(_number(9, 16, or_none=True), "tricks in one hand that win the match, or none"),
    "turn_at_once": _switch("an uncovered card is turned at once, so the second player to the trick sees it"),
}
_ANY_NAME = "|".join(name.replace("_", "[-_, ]+") for name in OPTIONS)
# Quotas have commas too, and so has "no trump, no deal".
_BETWEEN_OPTIONS = re.compile(rf" ?[,;] ?(?![ \d]|no.deal)| and (?!\d)| (?={_ANY_NAME})", re.IGNORECASE)


def read_option(name: str, value: object, game: str, allowed: tuple[str, ...]) -> tuple[str, object]:
    """Return an option's own name and checked value. Case, hyphens and spaces in the name do not matter."""
    key = _plain(name)
    if key not in allowed:
        raise InputError(f"{game} has no option {quoted(name)}: its options are {', '.join(allowed)}")
    return key, OPTIONS[key].read(key, value)


def split_options(texts: Iterable[str]) -> dict[str, str]:
    """Return the values, by name, in texts like "sevens high, quotas=4, 4, 2". A name alone means yes."""
    pairs = (pair for text in texts for pair in _BETWEEN_OPTIONS.split(" ".join(text.split())) if pair)
    return dict(map(_name_and_value, pairs))


def _name_and_value(pair: str) -> tuple[str, str]:
    name, *value = re.split(r" ?[=:] ?| (?=\d)", pair, maxsplit=1)
    if value:
        return name, value[0]
    name, _, last_word = pair.rpartition(" ")
    return (name, last_word) if _plain(name) in OPTIONS else (pair, "yes")


def format_options(options: Mapping[str, object]) -> str:
    """Return options as `split_options` reads them."""
    return ", ".join(name if value is True else f"{name}={format_value(value)}" for name, value in options.items())


def format_value(value: object) -> str:
    """Return an option's value as it is typed."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ",".join(map(str, value))
    return "none" if value is None else str(value)
