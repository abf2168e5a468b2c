"""What a player has before them when it is their turn."""

from collections.abc import Iterator

import teendo
from teendo import Phase
from teendo_cli.play.narration import name, plays_text
from teendo_cli.text.display import (
    cards_text,
    suit_text,
)
from teendo_cli.text.terminal import dim, table

_MOST_ON_A_LINE = 15  # Tricks. A longer hand has a line for each suit.


def board(view: teendo.View) -> str:
    return table([], ([dim(f"  {label}"), text] for label, text in _rows(view)), gap=2)


def _rows(view: teendo.View) -> Iterator[tuple[str, str]]:
    if view.trump:
        high = [card for card in view.ranking.high_sevens[::-1] if card not in view.played]
        sevens = f", with {cards_text(high)} on top" if high else ""
        yield "Trump", suit_text(view.trump) + sevens
    if view.phase == Phase.PLAY:
        yield "Tricks", ",  ".join(_progress(view, seat) for seat in range(view.rules.seats))
    elif view.phase in (Phase.CAUGHT, Phase.SAND):
        yield "Sand", cards_text(view.sand)
    for seat in sorted(range(len(view.face_up)), key=lambda seat: seat == view.seat):
        whose = "Your" if seat == view.seat else f"{name(view, seat)}'s"
        yield f"{whose} piles", _piles(view, seat)
    yield "Your hand", _hand(view)
    if view.trick:
        yield "On the table", plays_text(view, view.leaders[-1], view.trick)


def _progress(view: teendo.View, seat: int) -> str:
    won, needs = f"{name(view, seat)} {view.won[seat]}", view.needs[seat]
    return won if needs is None else f"{won} of {needs}"


def _hand(view: teendo.View) -> str:
    """Return the hand suit by suit, with high sevens among the trumps."""
    order = view.ranking
    suits = (sorted(view.hand & cards, key=order.rank_of, reverse=True) for cards in order.suits.values())
    gap = "\n" if view.rules.tricks > _MOST_ON_A_LINE else "   "
    return gap.join(cards_text(cards) for cards in suits if cards) or "empty"


def _piles(view: teendo.View, seat: int) -> str:
    return "  ".join(card.symbol + dim("(?)") * (card in view.covering[seat]) for card in view.face_up[seat]) or "none"


def question(view: teendo.View) -> str:
    """Return what is asked, with what may be typed."""
    cards = cards_text(action.card for action in view.legal if len(action.cards) == 1)
    if view.phase == Phase.PLAY:
        opening = f"Trick {len(view.leaders)} of {view.rules.tricks}."
        if len(view.legal) == 1:
            return f"{opening} Press Enter to play {cards}."
        return f"{opening} Play one of {cards}." if view.trick else f"{opening} Your lead."
    if view.phase == Phase.RETURN:
        return f"Hand one back to {name(view, view.debts[0].debtor)}: {cards}."
    suits = ", ".join(action.suit for action in view.legal if action.suit)
    match view.phase:
        case Phase.TRUMP:
            defer = ", or defer to let your next three cards decide" if teendo.Action("defer") in view.legal else ""
            return f"Name trump: {suits}{defer}."
        case Phase.GIVE:
            debtor, _, count = view.debts[0]
            how_many = f". You must give {count}" if view.rules.must_give else f", or pass. You may give {count}"
            return f"Give {name(view, debtor)} a card for their highest of that suit{how_many}."
        case Phase.REDEAL:
            return "You have no trump. Ask for a new deal? Type yes or no."
        case Phase.OWE:
            return f"Owe {name(view, view.debts[0].creditor)} a trick, rather than be pulled from? Type yes or no."
        case Phase.PULL:
            return f"Press Enter to pull a card from {name(view, view.debts[0].debtor)}."
        case Phase.CAUGHT:
            return f"Go full caught, and undertake every trick? Type no, or your trump: {suits}."
        case Phase.SAND:
            return "Take the sand, and then discard? Type yes or no."
        case _:
            blind = "" if view.rules.kitty_first else f" Then you get the {view.rules.kitty_name}."
            return f"Discard {view.rules.kitty_size} cards, typed on one line.{blind}"
