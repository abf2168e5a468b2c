"""No trump, no deal. Every seat is asked, so that being asked tells the others nothing."""

from teendo.core.rules import Rules
from teendo.game.actions import PASS, Action, Event, Phase, Verb
from teendo.game.table import HandState
from teendo.game.view import View


def questions(rules: Rules) -> dict[Phase, bool]:
    return {Phase.REDEAL: rules.no_trump_no_deal}


def begin(table: HandState) -> HandState:
    return table if table.dealt.settled else table.ask(0, Phase.REDEAL)


def legal(view: View) -> tuple[Action, ...]:
    has_trump = view.hand & view.ranking.trumps
    return (PASS,) if has_trump else (Action("redeal"), PASS)


def apply(table: HandState, action: Action) -> HandState:
    seat = table.to_act
    if action != PASS:
        return table.after(Event(Verb.REDEAL, seat, cards=table.hands[seat])).done()
    return table.done() if seat == table.rules.dealer else table.ask(seat + 1, Phase.REDEAL)
