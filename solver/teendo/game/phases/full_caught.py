"""Full caught in 532: seat 1, then seat 2, may undertake every trick with a trump of their own."""

from dataclasses import replace

from teendo.core.cards import SUITS
from teendo.core.rules import Rules
from teendo.game.actions import PASS, Action, Event, Phase, Verb
from teendo.game.table import HandState
from teendo.game.view import View


def questions(rules: Rules) -> dict[Phase, bool]:
    return {Phase.CAUGHT: rules.full_caught}


def bidders(rules: Rules) -> range:
    return range(rules.caller + 1, rules.seats)


def begin(table: HandState) -> HandState:
    return table.ask(bidders(table.rules)[0], Phase.CAUGHT)


def legal(view: View) -> tuple[Action, ...]:
    return (*(Action("caught", suit=suit) for suit in SUITS), PASS)


def apply(table: HandState, action: Action) -> HandState:
    seat = table.to_act
    if action != PASS:
        return replace(table, trump=action.suit).after(Event(Verb.CAUGHT, seat, suit=action.suit)).done()
    return table.ask(seat + 1, Phase.CAUGHT) if seat + 1 in bidders(table.rules) else table.done()
