"""The sand of 532, which may be left, and the kitty, which is taken before or after the discard."""

from itertools import combinations
from typing import TYPE_CHECKING

from teendo.core.cards import Hand
from teendo.game.actions import PASS, Action, Event, Phase
from teendo.game.hand_state import HandState
from teendo.game.phases.exchange import cards_moved

if TYPE_CHECKING:
    from teendo.game.view import View


def begin(table: HandState) -> HandState:
    rules = table.rules
    if not rules.kitty_size or table.dealt.settled:
        return table
    seat = rules.caller if table.caught is None else table.caught
    if rules.kitty_face_up:
        return table.ask(seat, Phase.SAND)
    table = table.ask(seat, Phase.DISCARD)
    return _take(table) if rules.kitty_first else table


def legal(view: "View") -> tuple[Action, ...]:
    if view.phase == Phase.SAND:
        return Action("take"), PASS
    choices = combinations([card.bit for card in view.hand], view.rules.kitty_size)
    return tuple(Action("discard", Hand.from_bits(sum(bits))) for bits in choices)


def apply(table: HandState, action: Action) -> HandState:
    if action == PASS:
        return table.done()
    if action.verb == "take":
        return _take(table).ask(table.to_act, Phase.DISCARD)
    table = table.moving("discard", action.cards, source=table.to_act, target=None)
    return (table if table.rules.kitty_first else _take(table)).done()


def _take(table: HandState) -> HandState:
    """Pick up the kitty, and show each card that beats one given up in the exchange to the player who got that."""
    seat, kitty = table.to_act, table.dealt.deal.kitty
    table = table.moving("take", kitty, source=None, target=seat)
    for other in range(table.rules.seats):
        lost = cards_moved(table, "reply", seat, other) - cards_moved(table, "give", other, seat)
        if higher := Hand(card for card in kitty if any(low < card for low in lost.of_suit(card.suit))):
            table = table.noting(Event("show", seat, other, higher, len(higher)))
    return table
