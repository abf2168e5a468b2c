"""Deals, cards and trumps from text."""

from collections.abc import Iterable
from dataclasses import replace

from teendo.core.cards import SUITS, Card, Hand, Suit
from teendo.core.rules import Rules
from teendo.deals.deal import Deal, Pile


def parse_trump(trump: str) -> Suit:
    """Return the trump that `trump` names."""
    return Suit(trump)


def parse_cards(cards: str | Iterable[str]) -> tuple[Card, ...]:
    """Return the cards in the order written."""
    if isinstance(cards, str) and "." in cards:
        return tuple(Card(rank + suit) for suit, ranks in zip(SUITS, cards.split("."), strict=True) for rank in ranks)
    return tuple(map(Card, cards.split() if isinstance(cards, str) else cards))


def parse_deal(deal: str | Deal, game: str | Rules | None = None, **options: object) -> Deal:
    """Return the deal, under `game` and `options` if they are given."""
    if isinstance(deal, Deal):
        return deal if game is None and not options else replace(deal, rules=Rules(game or deal.rules, **options))
    if "/" in deal:
        seats = [part.split() for part in deal.split("/")]
        piles = tuple(tuple(Pile(Card(w[:2]), Card(w[3:5])) for w in words if "(" in w) for words in seats)
        held = tuple(Hand(w for w in words if "(" not in w) for words in seats)
        if any(piles):
            return Deal(Rules(game or "7-8", **options), held, piles=piles)
    else:
        held = tuple(Hand(parse_cards(part)) for part in deal.split())
    rules = Rules(game or ("3-5-8" if len(held[0]) == 16 else "532" if len(held) == 4 else "3-2-5"), **options)
    return Deal(rules, held[: rules.seats], (*held, Hand())[rules.seats])
