"""What is known of who holds what, and which of it clashes."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import NamedTuple

from teendo.core.cards import SUITS, Hand
from teendo.core.rules import Rules
from teendo.deals.placings import Bound, Placings

_MOST_SHOWN = 5


class Fact(NamedTuple):
    bound: Bound
    text: str  #: As a clause: "seat 2 has 6 or more spades".


def holding(place: int, cards: int, text: str) -> Fact:
    return Fact(Bound(place, cards, cards.bit_count(), cards.bit_count()), text)


def lacking(place: int, cards: int, text: str) -> Fact:
    return Fact(Bound(place, cards, 0, 0), text)


def placings_of(rules: Rules, facts: Sequence[Fact], tricks: int | None = None) -> Placings:
    """Return the deals that fit, with `tricks` cards a seat. The place after the seats has the rest of the pack."""
    sizes = [rules.tricks if tricks is None else tricks] * rules.seats
    sizes.append(len(rules.pack) - sum(sizes))
    return Placings(rules.pack.bits, [rules.pack.bits] * len(sizes), sizes, (fact.bound for fact in facts))


def clashing(facts: Sequence[Fact], possible: Callable[[Sequence[Fact]], object]) -> list[Fact]:
    """Return some of the impossible `facts` that are impossible by themselves, and of which none can be spared."""
    named_cards_first = sorted(facts, key=lambda fact: fact.bound.cards.bit_count() > 1 or not fact.bound.least)
    clash = min((_earliest_clash(each, possible) for each in (facts, named_cards_first)), key=len)
    return sorted(clash, key=facts.index)


def _earliest_clash(facts: Sequence[Fact], possible: Callable[[Sequence[Fact]], object]) -> list[Fact]:
    needed: list[Fact] = []
    while facts and possible(needed):
        last = bisect_left(range(len(facts) - 1), True, key=lambda at: not possible([*needed, *facts[: at + 1]]))
        needed, facts = [facts[last], *needed], facts[:last]
    return needed


def clash_text(clash: Sequence[Fact], cards: int, whose: str = "the pack has") -> str:
    """Return the end of a sentence that names the clash. `cards` are those that there were to share out."""
    texts = list(dict.fromkeys(fact.text for fact in clash))
    if len(texts) > _MOST_SHOWN:
        texts[_MOST_SHOWN - 2 : -1] = [f"{len(texts) - _MOST_SHOWN + 1} more such things"]
    suits = [suit for suit in SUITS if any(Hand.from_bits(fact.bound.cards).of_suit(suit) for fact in clash)]
    counts_cards = any(fact.bound.cards.bit_count() > 1 and fact.bound.most for fact in clash)
    note = ""
    several_places = len({fact.bound.place for fact in clash}) > 1
    if (
        len(suits) == 1
        and (several_places or len(clash) == 1)
        and (counts_cards or not any(fact.bound.least for fact in clash))
    ):
        note = f" ({whose} {len(Hand.from_bits(cards).of_suit(suits[0]))} {suits[0].word})"
    elif len(suits) > 1 and not several_places:
        note = " (that hand would have the wrong number of cards)"
    opening = ("this cannot be true", "these cannot both be true", "these cannot all be true")[min(len(texts), 3) - 1]
    return f"{opening}: {'; '.join(texts)}{note}"
