"""Full caught in 532: seat 1, then seat 2, may undertake every trick with a trump of their own."""

from dataclasses import replace
from typing import TYPE_CHECKING

from teendo.core.cards import SUITS
from teendo.game.actions import PASS, Action, Event, Phase
from teendo.game.hand_state import HandState

if TYPE_CHECKING:
    from teendo.game.view import View


def begin(table: HandState) -> HandState:
    return table.ask(table.rules.caller + 1, Phase.CAUGHT) if table.rules.full_caught else table


def legal(view: "View") -> tuple[Action, ...]:
    return (*(Action("caught", suit=suit) for suit in SUITS), PASS)


def apply(table: HandState, action: Action) -> HandState:
    seat = table.to_act
    if action != PASS:
        return replace(table, trump=action.suit).noting(Event("caught", seat, suit=action.suit)).done()
    return table.done() if seat == table.rules.dealer else table.ask(seat + 1, Phase.CAUGHT)
