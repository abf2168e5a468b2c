"""Suits, cards and sets of cards.

A set of cards is one 64-bit word, 16 bits a suit, the same in Python, in arrays and in the search:

    bit  63 ........... 48 47 ........... 32 31 ........... 16 15 ............ 0
         ---AKQJT98765432  ---AKQJT98765432  ---AKQJT98765432  ---AKQJT98765432
              clubs            diamonds           hearts            spades
"""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import cache
from typing import NoReturn

from teendo.core.errors import InputError, of_type, quoted, whole_number

RANKS = "23456789TJQKA"
SUIT_BITS = 16
FULL_SUIT = (1 << len(RANKS)) - 1


class Suit(StrEnum):
    """A suit, equal to its letter. `NO_TRUMP` and `MISERE` may stand wherever a trump is named."""

    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"
    NO_TRUMP = "NT"
    MISERE = "misere"  #: No trump, and tricks are bad.

    @property
    def symbol(self) -> str:
        return _SYMBOLS[self]

    @property
    def word(self) -> str:
        """The name in a sentence: "spades", "no trump"."""
        return self.name.lower().replace("_", " ").replace("misere", "misère")

    @property
    def sign(self) -> int:
        """What a trick is worth to its winner under this contract."""
        return -1 if self == Suit.MISERE else 1

    def __repr__(self) -> str:
        return f"Suit.{self.name}"


SUITS = (Suit.SPADES, Suit.HEARTS, Suit.DIAMONDS, Suit.CLUBS)
SUIT_NUMBER = {suit: number for number, suit in enumerate(Suit)}
SUIT_MASK = {suit: FULL_SUIT << SUIT_BITS * SUIT_NUMBER[suit] if suit in SUITS else 0 for suit in Suit}
FULL_PACK = sum(SUIT_MASK.values())
_SPADES, _HEARTS, _DIAMONDS, _CLUBS = (SUIT_MASK[suit] for suit in SUITS)
_SYMBOLS = dict(zip(Suit, ["♠", "♥", "♦", "♣", "NT", "↓"], strict=True))


class Card(str):
    """A card, equal to its two-letter name: `Card("TS") == "TS"`. Cards sort by rank, then suit."""

    __slots__ = ("_bits", "bit", "rank", "suit")
    _bits: int  #: The same as `bit`, so that a card can stand for a hand.
    bit: int  #: The card as a one-card word.
    rank: int  #: 2 to 14, the ace.
    suit: Suit

    def __new__(cls, name: str) -> "Card":
        try:
            return _BY_NAME[name]
        except (KeyError, TypeError):
            raise InputError(f"{quoted(name)} is not a card's name, such as 'AS' or 'TH'") from None

    @property
    def symbol(self) -> str:
        """The card as players write it: "10♠"."""
        return self[0].replace("T", "10") + self.suit.symbol

    def __lt__(self, other: str) -> bool:
        return _ORDER[self] < _ORDER[Card(other)]

    def __le__(self, other: str) -> bool:
        return not self > other

    def __gt__(self, other: str) -> bool:
        return Card(other) < self

    def __ge__(self, other: str) -> bool:
        return not self < other

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Card cannot be changed")

    def __reduce__(self) -> tuple[type["Card"], tuple[str]]:
        return Card, (str(self),)

    def __repr__(self) -> str:
        return f"Card('{self}')"


def _make_card(place: int, suit: Suit) -> Card:
    card, bit = str.__new__(Card, RANKS[place] + suit), 1 << SUIT_BITS * SUIT_NUMBER[suit] + place
    for name, value in {"bit": bit, "_bits": bit, "rank": place + 2, "suit": suit}.items():
        object.__setattr__(card, name, value)
    return card


_ALL = [_make_card(place, suit) for place in range(len(RANKS)) for suit in SUITS]
_BY_NAME = {str(card): card for card in _ALL}
_ORDER = {card: place for place, card in enumerate(_ALL)}
CARD_OF_BIT = {card.bit: card for card in _ALL}


class Hand:
    """An immutable set of cards. It lists them as they are held: spades to clubs, highest first.

    `Hand("AS KS")` takes exact names; `parse_cards` reads any spelling. `str()` gives the dotted form.
    """

    __slots__ = ("_bits",)

    def __init__(self, cards: str | Iterable[str] = ()) -> None:
        of_type(cards, Iterable, "a Hand takes the names of cards, like 'AS KS'")
        self._bits = 0
        for name in cards.split() if isinstance(cards, str) else cards:
            self._bits |= (name if type(name) is Card else Card(name)).bit

    @classmethod
    def from_bits(cls, bits: int) -> "Hand":
        if type(bits) is not int or bits >> 64:
            bits = whole_number(bits, "a hand's word", 0, 2**64 - 1)
        if bits & ~FULL_PACK:
            raise InputError(f"the word {bits:#x} has bits that stand for no card")
        return _hand(bits)

    @property
    def bits(self) -> int:
        return self._bits

    def of_suit(self, suit: Suit) -> "Hand":
        """Return the cards that bear this suit's symbol."""
        if not isinstance(suit, str) or suit not in SUIT_MASK:
            raise InputError(f"a suit is S, H, D or C, not {quoted(suit)}")
        return _hand(self._bits & SUIT_MASK[suit])

    def __iter__(self) -> Iterator[Card]:
        bits = self._bits
        return iter(_held(bits & _SPADES) + _held(bits & _HEARTS) + _held(bits & _DIAMONDS) + _held(bits & _CLUBS))

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __contains__(self, card: object) -> bool:
        return isinstance(card, str) and card in _BY_NAME and bool(self._bits & _BY_NAME[card].bit)

    def __or__(self, other: "Hand | Card") -> "Hand":
        return _hand(self._bits | other._bits)

    def __and__(self, other: "Hand | Card") -> "Hand":
        return _hand(self._bits & other._bits)

    def __sub__(self, other: "Hand | Card") -> "Hand":
        return _hand(self._bits & ~other._bits)

    def __le__(self, other: "Hand") -> bool:
        return not self._bits & ~other._bits

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Hand) and self._bits == other._bits

    def __hash__(self) -> int:
        return hash(self._bits)

    def __reduce__(self) -> tuple[type["Hand"], tuple[str]]:
        return Hand, (" ".join(self),)

    def __str__(self) -> str:
        return ".".join("".join(card[0] for card in self.of_suit(suit)) for suit in SUITS)

    def __repr__(self) -> str:
        return f"Hand({' '.join(self)!r})"


NO_CARDS = Hand()


def _hand(bits: int) -> Hand:
    hand = object.__new__(Hand)
    hand._bits = bits
    return hand


@cache
def _held(holding: int) -> tuple[Card, ...]:
    """Return the cards in a word of one suit, the highest first."""
    return (top := CARD_OF_BIT[1 << holding.bit_length() - 1], *_held(holding ^ top.bit)) if holding else ()


def above_lowest(cards: int) -> int:
    """Return every card that beats one of these in its suit."""
    lanes = ((SUIT_MASK[suit], cards & SUIT_MASK[suit]) for suit in SUITS)
    return sum(lane & -2 * (held & -held) for lane, held in lanes)


def symbols(cards: Iterable[Card]) -> str:
    """Return cards as a message shows them: "J♥ 9♥"."""
    return " ".join(card.symbol for card in cards)
