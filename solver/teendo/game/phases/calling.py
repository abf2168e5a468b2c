"""Naming trump, and leaving it to the next three cards."""

from dataclasses import replace

from teendo.core.cards import Hand, Suit, symbols
from teendo.core.errors import IllegalActionError
from teendo.core.rules import Rules
from teendo.deals.dealing import shuffled
from teendo.game.actions import Action, Event, Phase, Verb, cards_moved
from teendo.game.table import SECOND_PACKET, HandState
from teendo.game.view import View


def questions(rules: Rules) -> dict[Phase, bool]:
    return {Phase.TRUMP: True}


def begin(table: HandState) -> HandState:
    return table.ask(table.rules.caller, Phase.TRUMP)


def legal(view: View) -> tuple[Action, ...]:
    turned = cards_moved(view.events, Verb.DEFER, view.seat)
    left = (contract for contract in view.rules.contracts if contract not in view.spent)
    calls = tuple(Action("trump", suit=suit) for suit in (top_suits(turned) if turned else left))
    return (*calls, Action("defer")) if view.rules.deferring and not turned else calls


def apply(table: HandState, action: Action) -> HandState:
    suit = action.suit
    if suit is None:
        table = table.after(Event(Verb.DEFER, table.to_act, cards=action.cards))
        suit, *level = top_suits(action.cards)
        if level:
            return table
    return replace(table, trump=suit).after(Event(Verb.TRUMP, table.to_act, suit=suit)).done()


def turned_cards(table: HandState, named: Hand) -> Hand:
    """Return the three cards that deferring turns up: those `named` by a record, or the next ones dealt."""
    dealt, caller = table.dealt, table.rules.caller
    if dealt.second:
        if named and named != dealt.second:
            raise IllegalActionError(f"the next three cards are {symbols(dealt.second)}, not {symbols(named)}")
        return dealt.second
    hand = table.hands[caller]
    later = hand - dealt.first[caller] or hand
    if dealt.key and not named:
        return Hand(shuffled(later, "second", *dealt.key)[:SECOND_PACKET])
    if len(named) != SECOND_PACKET or not (dealt.settled or named <= later):
        raise IllegalActionError(f"'defer' must name the three cards turned up, out of {symbols(later)}")
    return named


def top_suits(cards: Hand) -> list[Suit]:
    top = max(card.rank for card in cards)
    return [card.suit for card in cards if card.rank == top]
