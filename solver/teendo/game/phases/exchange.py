"""The exchange: a player who was up gives cards, and gets the highest of those suits back."""

from dataclasses import replace

from teendo.core.cards import SUITS, Hand
from teendo.core.rules import Rules
from teendo.game.actions import PASS, Action, Event, Phase, Verb, cards_moved, one_card_each
from teendo.game.table import HandState
from teendo.game.view import View


def questions(rules: Rules) -> dict[Phase, bool]:
    return {Phase.GIVE: rules.exchange}


def begin(table: HandState) -> HandState:
    if table.trump and table.trump not in SUITS:
        return replace(table, debts=())  # The right lapses.
    return table.ask(table.debts[0].creditor, Phase.GIVE) if table.debts else table


def legal(view: View) -> tuple[Action, ...]:
    gifts = one_card_each("give", view.hand)
    return gifts if view.rules.must_give else (*gifts, PASS)


def apply(table: HandState, action: Action) -> HandState:
    giver = table.to_act
    if action == PASS:
        table = replace(table, debts=table.debts[1:])
    else:
        table = table.after(Event(Verb.GIVE, giver, table.debts[0].debtor, action.cards, 1)).one_debt_less()
    if table.debts and table.debts[0].creditor == giver:
        return table  # No reply is seen until all this player's cards are given.
    for seat in range(table.rules.seats):
        if count := sum((event.verb, event.seat, event.other) == (Verb.GIVE, giver, seat) for event in table.events):
            cards = highest(table.hands[seat], cards_moved(table.events, Verb.GIVE, giver, seat))
            table = table.after(Event(Verb.REPLY, seat, giver, cards, count))
    return begin(table.done())


def highest(hand: Hand, given: Hand) -> Hand:
    """Return as many top cards of each suit as were given. `hand` includes the given cards."""
    return Hand(card for suit in SUITS for card in list(hand.of_suit(suit))[: len(given.of_suit(suit))])
