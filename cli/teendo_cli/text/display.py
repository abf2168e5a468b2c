"""Cards, hands and tricks as every command shows them, in colours and tables."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.table import Table
from rich.text import Text

import teendo

_RED_SUITS = (teendo.Suit.HEARTS, teendo.Suit.DIAMONDS)


def marked(tricks: int, quota: int) -> Text:
    """Return the tricks with their mark, green if the quota is made and red if not: "4 (-1)"."""
    return Text(f"{tricks} ({teendo.quota_mark(tricks, quota)})", "green" if tricks >= quota else "red")


def seat_headers(needs: Sequence[int | None], names: Sequence[str]) -> list[str]:
    return [name if need is None else f"{name}\nneeds {need}" for name, need in zip(names, needs, strict=True)]


def seat_tricks(needs: Sequence[int | None], tricks: Sequence[int]) -> list[Text]:
    """Return each seat's tricks, marked against what it needs."""
    return [Text(str(own)) if need is None else marked(own, need) for own, need in zip(tricks, needs, strict=True)]


def suit_text(suit: teendo.Suit) -> Text:
    """Return "♥ hearts", or "no trump"."""
    if suit == teendo.Suit.NO_TRUMP:
        return Text(suit.word)
    return Text.assemble((suit.symbol, _colour(suit)), " ", suit.word)


def cards_text(cards: Iterable[teendo.Card]) -> Text:
    """Return cards in the order given: "A♥ 10♠"."""
    return Text(" ").join(Text(card.symbol, _colour(card.suit)) for card in cards)


def holding_text(hand: teendo.Hand, suit: teendo.Suit) -> Text:
    """Return one suit of a hand: "♥ A K 10", or "♥ -" for a void."""
    ranks = " ".join(card.symbol[:-1] for card in hand.of_suit(suit))
    return Text.assemble((suit.symbol, _colour(suit)), " ", ranks or "-")


def table(*headers: str | Text) -> Table:
    """Return an empty table in the house style. A narrow terminal folds its cells, and never cuts them."""
    new = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=False)
    for header in headers:
        new.add_column(header, overflow="fold")
    return new


def hands_table(deal: teendo.Deal, names: Sequence[str]) -> Table:
    """Return the hands side by side, with the piles below them and the kitty beside them."""
    headers = [f"{name} (seat {seat})" for seat, name in enumerate(names)]
    groups = list(deal.hands)
    if deal.kitty:
        headers.append(deal.rules.kitty_name.capitalize())
        groups.append(deal.kitty)
    hands = table(*headers)
    for suit in teendo.SUITS:
        hands.add_row(*(holding_text(group, suit) for group in groups))
    if deal.piles:
        hands.add_row(*(Text("\n").join(map(_pile_text, piles)) for piles in deal.piles))
    return hands


def _pile_text(pile: teendo.Pile) -> Text:
    return Text.assemble("pile: ", cards_text([pile.top]), " on ", cards_text([pile.under]))


def _colour(suit: teendo.Suit) -> str:
    return "red" if suit in _RED_SUITS else ""
