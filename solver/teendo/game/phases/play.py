"""The play of the cards, which `Position` referees."""

from dataclasses import replace

from teendo.core.cards import NO_CARDS, Hand
from teendo.core.rules import Rules
from teendo.deals.position import Position
from teendo.game.actions import Action, Phase, Verb, happened, one_card_each
from teendo.game.table import HandState
from teendo.game.view import View


def questions(rules: Rules) -> dict[Phase, bool]:
    return {Phase.PLAY: True}


def first_leader(rules: Rules, caught: int | None) -> int:
    return caught if caught is not None and rules.full_caught_leads else 0


def playable(view: View) -> Hand:
    """Return the cards that a seat plays from: in 7-8, its face-up cards too."""
    return view.hand | view.face_up[view.seat] if view.face_up else view.hand


def begin(table: HandState) -> HandState:
    assert table.trump is not None
    # No kitty: to the solver, a deal that has one is a deal before the discard.
    deal = replace(table.dealt.deal, hands=table.hands, kitty=NO_CARDS)
    leader = first_leader(table.rules, table.caught)
    position = Position.start(deal, table.trump, leader=leader)
    return table.but(position=position, phase=Phase.PLAY, to_act=leader)


def legal(view: View) -> tuple[Action, ...]:
    return one_card_each("play", view.ranking.legal(playable(view), view.trick))


def apply(table: HandState, action: Action) -> HandState:
    assert table.position is not None
    position = table.position.play(action.card)
    table = table.but(position=position, to_act=position.to_play)
    return table if position.hands[position.to_play] else table.done()


def still_out(view: View) -> Hand:
    """Return the others' cards that may yet be played. Some may be in a discard that this seat did not see."""
    left_lying = NO_CARDS if happened(view.events, Verb.TAKE) else view.sand
    return view.rules.pack - playable(view) - Hand(view.played) - view.discard - left_lying


def still_to_play(view: View) -> list[int]:
    """Return the seats that play to this trick after this one."""
    return [(view.seat + step) % view.rules.seats for step in range(1, view.rules.seats - len(view.trick))]
