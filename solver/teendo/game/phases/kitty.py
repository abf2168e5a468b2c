"""The sand of 532, which may be left, and the kitty, which is taken before or after the discard."""

from collections.abc import Sequence
from itertools import combinations

from teendo.core.cards import Hand, above_lowest
from teendo.core.rules import Rules
from teendo.game.actions import PASS, Action, Event, Phase, Verb, cards_moved
from teendo.game.table import HandState
from teendo.game.view import View


def questions(rules: Rules) -> dict[Phase, bool]:
    return {Phase.SAND: rules.may_leave_kitty, Phase.DISCARD: rules.kitty_size > 0}


def taker(rules: Rules, caught: int | None) -> int:
    return rules.caller if caught is None else caught


def begin(table: HandState) -> HandState:
    rules = table.rules
    seat = taker(rules, table.caught)
    if table.dealt.settled:  # Nobody knows the cards, but everybody that they moved.
        take, discard = (Event(verb, seat, count=rules.kitty_size) for verb in (Verb.TAKE, Verb.DISCARD))
        return table.after(take).after(discard) if rules.kitty_first else table.after(discard).after(take)
    if rules.may_leave_kitty:
        return table.ask(seat, Phase.SAND)
    table = table.ask(seat, Phase.DISCARD)
    return _take(table) if rules.kitty_first else table


def legal(view: View) -> tuple[Action, ...]:
    if view.phase == Phase.SAND:
        return Action("take"), PASS
    choices = combinations([card.bit for card in view.hand], view.rules.kitty_size)
    return tuple(Action("discard", Hand.from_bits(sum(bits))) for bits in choices)


def apply(table: HandState, action: Action) -> HandState:
    if action == PASS:
        return table.done()
    if action.verb == "take":
        return _take(table).ask(table.to_act, Phase.DISCARD)
    table = table.after(Event(Verb.DISCARD, table.to_act, cards=action.cards, count=table.rules.kitty_size))
    return (table if table.rules.kitty_first else _take(table)).done()


def _take(table: HandState) -> HandState:
    seat, kitty = table.to_act, table.dealt.deal.kitty
    table = table.after(Event(Verb.TAKE, seat, cards=kitty, count=table.rules.kitty_size))
    for other in () if table.rules.kitty_face_up else range(table.rules.seats):
        if shown := kitty & cards_to_show(table.events, seat, other):
            table = table.after(Event(Verb.SHOW, seat, other, shown))
    return table


def cards_to_show(events: Sequence[Event], dealer: int, other: int) -> Hand:
    """Return the cards that the dealer must show to `other` on finding them: those that would have been the reply.

    A gift that came straight back was a reply like any other.
    """
    return Hand.from_bits(above_lowest(cards_moved(events, Verb.REPLY, dealer, other).bits))
