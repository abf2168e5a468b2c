"""The bot that follows the advice."""

import random

from teendo.advice.weighing.adviser import Adviser, tricks_left
from teendo.advice.weighing.plans import plans_for
from teendo.game.actions import Action, Phase
from teendo.game.view import View
from teendo.solving.limits import Limits

SEARCHES_BEFORE_PLAY = 200  #: With ten tricks, where each choice takes a search of its own in each deal.


def samples_for(view: View) -> int:
    """Return the deals for one decision: a count and not a time, so that a match can be repeated on any machine."""
    left = tricks_left(view)
    if view.rules.piles:
        return 12 if left > 10 else 40
    if left > 10:
        return 8 if left > 13 else 20
    if view.phase != Phase.PLAY:
        return min(SEARCHES_BEFORE_PLAY // len(plans_for(view)), 50)
    return 50 if left > 8 else 100


def follow_advice(view: View, rng: random.Random) -> Action:
    """Choose as `advise` would, on one thread and few deals."""
    return Adviser(view, samples_for(view), rng.getrandbits(63), Limits(threads=1)).choose()[0]
