"""The `solver` bot: advice by the open method, on a few deals. It is a yardstick, so its choices must not change."""

import random

from teendo.advice.weighing.adviser import Adviser
from teendo.advice.weighing.methods import open_method
from teendo.advice.weighing.plans import Plan, tricks_left
from teendo.advice.weighing.shortlists import plans_by_rule_of_thumb
from teendo.core.cards import SUITS, Suit
from teendo.game.actions import Action, Phase
from teendo.game.view import View
from teendo.solving.limits import Limits

# With ten tricks, these counts keep a decision within 50 ms.
SEARCHES_BEFORE_PLAY = 72  #: Each choice takes a search of its own in each deal.
DEALS_TO_LEAD = {10: 24, 9: 40, 8: 56, 7: 80, 6: 120}  #: By the tricks left.
DEALS_TO_FOLLOW = {10: 48, 9: 72, 8: 100, 7: 120}
DEALS_LATE = 160
SUITS_TO_CALL = 2


def likely_plans(view: View) -> list[Plan]:
    """Return the plans on which to spend the few searches that a bot has."""
    plans = plans_by_rule_of_thumb(view)
    if view.phase == Phase.TRUMP:
        calls = [plan for plan in plans if plan[0].suit in SUITS]
        return [plan for plan in plans if plan not in calls[SUITS_TO_CALL:]]
    if view.phase == Phase.RETURN:
        cheapest: dict[Suit, Plan] = {}
        for plan in plans:
            cheapest.setdefault(view.ranking.suit_of(plan[0].card), plan)
        return list(cheapest.values())
    return plans


def samples_for(view: View) -> int:
    """Return the deals for one decision: a count and not a time, so that a match can be repeated on any machine."""
    left = tricks_left(view)
    if view.rules.piles:
        return 12 if left > 10 else 40
    if left > 10:
        return 8 if left > 13 else 20
    if view.phase != Phase.PLAY:
        return min(SEARCHES_BEFORE_PLAY // len(likely_plans(view)), 50)
    return (DEALS_TO_FOLLOW if view.trick else DEALS_TO_LEAD).get(left, DEALS_LATE)


def follow_advice(view: View, rng: random.Random) -> Action:
    """Choose as `advise` would by the open method, on one thread and few deals."""
    seed, samples, limits = rng.getrandbits(63), samples_for(view), Limits(threads=1)
    method = open_method(view, (), samples, seed, limits)
    method.plans = likely_plans(view)
    return Adviser(view, method, samples, seed, limits).choose()[0]
