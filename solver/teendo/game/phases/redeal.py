"""No trump, no deal. Every seat is asked, so that being asked tells the others nothing."""

from typing import TYPE_CHECKING

from teendo.game.actions import PASS, Action, Event, Phase
from teendo.game.hand_state import HandState

if TYPE_CHECKING:
    from teendo.game.view import View


def begin(table: HandState) -> HandState:
    return table.ask(0, Phase.REDEAL) if table.rules.no_trump_no_deal and not table.dealt.settled else table


def legal(view: "View") -> tuple[Action, ...]:
    has_trump = view.hand & view.ranking.suits[view.ranking.trump]
    return (PASS,) if has_trump else (Action("redeal"), PASS)


def apply(table: HandState, action: Action) -> HandState:
    seat = table.to_act
    if action != PASS:
        hand = table.hands[seat]
        return table.noting(Event("redeal", seat, cards=hand, count=len(hand))).done()
    return table.done() if seat == table.rules.dealer else table.ask(seat + 1, Phase.REDEAL)
