"""A view from what a player at a real table can type in."""

from collections import Counter
from collections.abc import Iterable

from teendo.core.cards import Hand
from teendo.core.errors import InputError
from teendo.core.rules import Rules
from teendo.deals.notation import parse_cards


def read_hand(cards: str | Iterable[str], game: str | Rules | None) -> tuple[Hand, Rules]:
    """Return a player's cards and the game. With no `game`, sixteen cards mean 3-5-8 and fewer 3-2-5."""
    listed = parse_cards(cards)
    rules = Rules(("3-5-8" if len(listed) > 12 else "3-2-5") if game is None else game)
    for card, count in Counter(listed).items():
        if count > 1:
            raise InputError(f"{card.symbol} is there twice")
        if card not in rules.pack:
            hint = ": name the game if it is another" if game is None else ""
            raise InputError(f"{card.symbol} is not in the {rules} pack{hint}")
    return Hand(listed), rules
