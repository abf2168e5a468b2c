"""Cards, the games' rules as data, and errors. Depends on nothing else in the library."""

from teendo.core.cards import SUITS, Card, Hand, Suit
from teendo.core.errors import IllegalActionError, InputError, MissingExtraError, TeendoError
from teendo.core.rules import GAMES, Rules

__all__ = [
    "GAMES",
    "SUITS",
    "Card",
    "Hand",
    "IllegalActionError",
    "InputError",
    "MissingExtraError",
    "Rules",
    "Suit",
    "TeendoError",
]
