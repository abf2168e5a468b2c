"""One card as it is remembered: named, a small one of a suit, or unknown."""

import re
from functools import lru_cache
from typing import NamedTuple

from teendo.core.cards import Card, Hand, Suit
from teendo.core.rules import Rules
from teendo.core.tricks import ranking

HIGHEST_SMALL = 9
_SIGN = re.compile(r"[x×?？ｘ]|small|low", re.IGNORECASE)


class Mark(NamedTuple):
    card: Card | None = None
    suit: Suit | None = None  #: Of a card that is not named.
    small: bool = False

    def could_be(self, rules: Rules) -> int:
        """Return the cards of the pack that fit, as a word."""
        if self.card:
            return self.card.bit & rules.pack.bits
        cards = small_cards(rules) if self.small else rules.pack
        return (cards.of_suit(self.suit) if self.suit else cards).bits

    @property
    def phrase(self) -> str:
        """The card in a sentence: "K♠", "a small spade", "a card"."""
        if self.card:
            return self.card.symbol
        return f"a {'small ' if self.small else ''}{self.suit.word[:-1] if self.suit else 'card'}"

    def __str__(self) -> str:
        return self.card or f"{'x' if self.small else '?'}{self.suit or ''}"


@lru_cache(maxsize=64)
def small_cards(rules: Rules) -> Hand:
    """Return the nines and below. A seven that is a top trump is not small."""
    return Hand(card for card in rules.pack if card.rank <= HIGHEST_SMALL) - Hand(
        ranking(rules, Suit.SPADES).high_sevens
    )


def may_have_marks(text: object) -> bool:
    """Tell cheaply whether text, or a list of it, could hold an unknown card."""
    parts = text if isinstance(text, list | tuple) else [text]
    return any(isinstance(part, str) and _SIGN.search(part) for part in parts)
