"""Choices, chances and counts as a player would say them."""

from collections.abc import Iterable

from teendo.advice.weighing.plans import Plan, cards_of
from teendo.core.cards import Card, Suit, symbols
from teendo.game.actions import Phase

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_PASSES = {
    Phase.GIVE: "giving nothing",
    Phase.REDEAL: "playing on",
    Phase.OWE: "being pulled from",
    Phase.CAUGHT: "passing",
    Phase.SAND: "leaving the sand",
}
_DOING = {
    "give": "giving",
    "return": "handing back",
    "discard": "discarding",
    "defer": "deferring",
    "redeal": "asking for a new deal",
    "owe": "owing a trick",
    "pull": "pulling",
}


def plan_name(phase: Phase, plan: Plan) -> str:
    """Return what can be the subject of a sentence: "K♠", "calling hearts", "handing back 8♣"."""
    first, cards = plan[0], symbols(cards_of(plan))
    if first.suit:
        return f"{'calling' if first.verb == 'trump' else 'going full caught in'} {first.suit.word}"
    if first.verb == "pass":
        return _PASSES[phase]
    if phase == Phase.SAND:
        return f"taking the sand and discarding {cards}"
    return cards if first.verb == "play" else f"{_DOING[first.verb]} {cards}".strip()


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
