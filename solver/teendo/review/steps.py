"""The choices of a hand, each with the view from which it was made."""

from collections.abc import Iterable
from typing import NamedTuple

from teendo.advice.weighing.plans import TAKE, Plan, cards_of, gift_plan
from teendo.game.actions import CHANCE_VERBS, PASS, Action, Phase
from teendo.game.view import View

Taken = tuple[View, Action]


class Made(NamedTuple):
    """A choice: one step, or several that are decided together."""

    view: View
    plan: Plan


def choices_made(steps: Iterable[Taken]) -> list[Made]:
    """Join the gifts to one player, and the sand to its discard. Leave out the steps that were forced."""
    made: list[Made] = []
    for view, action in steps:
        plan: Plan = (Action(action.verb) if action.verb in CHANCE_VERBS else action,)
        last = made[-1] if made and made[-1].view.seat == view.seat else None
        if last and last.plan == (TAKE,) and view.phase == Phase.DISCARD:
            made[-1] = Made(last.view, (PASS,) if action.cards == view.sand else (TAKE, action))
        elif view.phase == Phase.GIVE:
            if last and last.view.phase == Phase.GIVE and last.view.debts[0].debtor == view.debts[0].debtor:
                view, plan = last.view, (*made.pop().plan, action)
            made.append(Made(view, gift_plan(view, cards_of(plan))))
        else:
            made.append(Made(view, plan))
    # Listing the discards is slow, and there are always many.
    return [it for it in made if it.plan != (TAKE,) and (it.view.phase == Phase.DISCARD or len(it.view.legal) > 1)]
