"""The play of the cards, which `Position` referees."""

from dataclasses import replace
from typing import TYPE_CHECKING

from teendo.core.cards import NO_CARDS
from teendo.deals.position import Position
from teendo.game.actions import Action, Phase, one_card_each
from teendo.game.hand_state import HandState

if TYPE_CHECKING:
    from teendo.game.view import View


def begin(table: HandState) -> HandState:
    assert table.trump is not None
    # No kitty: to the solver, a deal that has one is a deal before the discard.
    deal = replace(table.dealt.deal, hands=table.hands, kitty=NO_CARDS)
    leader = table.caught if table.caught is not None and table.rules.full_caught_leads else 0
    position = Position.start(deal, table.trump, leader=leader)
    return replace(table, position=position, phase=Phase.PLAY, to_act=leader)


def legal(view: "View") -> tuple[Action, ...]:
    playable = view.hand | view.face_up[view.seat] if view.face_up else view.hand
    return one_card_each("play", view.ranking.legal(playable, view.trick))


def apply(table: HandState, action: Action) -> HandState:
    assert table.position is not None
    position = table.position.play(action.card)
    table = replace(table, position=position, to_act=position.to_play)
    return table if position.hands[position.to_play] else table.done()
