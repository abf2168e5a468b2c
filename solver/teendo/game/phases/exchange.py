"""The exchange of 3-5-8 and 9-5-2: a player who was up gives cards, and gets the highest of those suits back."""

from dataclasses import replace
from typing import TYPE_CHECKING

from teendo.core.cards import SUITS, Hand
from teendo.game.actions import PASS, Action, Phase, one_card_each
from teendo.game.hand_state import HandState

if TYPE_CHECKING:
    from teendo.game.view import View


def begin(table: HandState) -> HandState:
    return table.ask(table.debts[0].creditor, Phase.GIVE) if table.rules.exchange and table.debts else table


def legal(view: "View") -> tuple[Action, ...]:
    return (*one_card_each("give", view.hand), PASS)


def apply(table: HandState, action: Action) -> HandState:
    giver = table.to_act
    if action == PASS:
        table = replace(table, debts=table.debts[1:])
    else:
        table = table.moving("give", action.cards, source=giver, target=table.debts[0].debtor).one_debt_less()
    if table.debts and table.debts[0].creditor == giver:
        return table  # No reply is seen until all this player's cards are given.
    for seat in range(table.rules.seats):
        if given := cards_moved(table, "give", giver, seat):
            table = table.moving("reply", highest(table.hands[seat], given), source=seat, target=giver)
    return begin(table.done())


def cards_moved(table: HandState, verb: str, seat: int, other: int) -> Hand:
    """Return all that one seat gave, or replied, to another."""
    return Hand(card for e in table.events if (e.verb, e.seat, e.other) == (verb, seat, other) for card in e.cards)


def highest(hand: Hand, given: Hand) -> Hand:
    """Return as many top cards of each suit as were given. `hand` includes the given cards."""
    return Hand(card for suit in SUITS for card in list(hand.of_suit(suit))[: len(given.of_suit(suit))])
