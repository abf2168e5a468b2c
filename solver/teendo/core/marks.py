"""One card as it is remembered: named, a small one of a suit, or unknown."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from teendo.core.cards import SUITS, Card, Hand, Suit
from teendo.core.errors import InputError
from teendo.core.rules import Rules
from teendo.core.tricks import ranking

HIGHEST_SMALL = 9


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

    @property
    def is_remembered(self) -> bool:
        """Whether it is named or small, which is enough to judge by."""
        return bool(self.card or self.small)


UNKNOWN = Mark()


class WrittenHand(NamedTuple):
    """A hand or a kitty as somebody wrote it."""

    label: str
    held: tuple[Mark, ...]
    piles: tuple[tuple[Mark, Mark], ...] = ()

    @property
    def marks(self) -> tuple[Mark, ...]:
        return (*self.held, *(mark for pile in self.piles for mark in pile))

    def __str__(self) -> str:
        if self.piles or UNKNOWN in self.held:
            return " ".join([*map(str, self.held), *(f"{top}({under})" for top, under in self.piles)])
        return ".".join("".join(str(mark)[0] for mark in self.held if str(mark)[1:] == suit) for suit in SUITS)


def marks_of(cards: Iterable[Card]) -> tuple[Mark, ...]:
    return tuple(map(Mark, cards))


def named(marks: Iterable[Mark]) -> Hand:
    """Return those that are named."""
    return Hand(mark.card for mark in marks if mark.card)


def all_named(marks: Iterable[Mark]) -> bool:
    return all(mark.card for mark in marks)


def every_card(marks: Sequence[Mark]) -> list[Card]:
    """Return the cards in order, or refuse one that is not named."""
    for mark in (mark for mark in marks if not mark.card):
        raise InputError(f"cannot take the '{str(mark)[0]}': every card must be named here")
    return [mark.card for mark in marks if mark.card]


@lru_cache(maxsize=64)
def small_cards(rules: Rules) -> Hand:
    """Return the nines and below. A seven that is a top trump is not small."""
    return Hand(card for card in rules.pack if ranking(rules, Suit.SPADES).rank_of(card) <= HIGHEST_SMALL)
