"""The self-taught bots: `quick` is the policy alone, `expert` checks its ideas by playouts and `solver` by solving."""

import random

from teendo.advice.policy.state import action_of, fast_hand
from teendo.advice.weighing.adviser import Adviser
from teendo.advice.weighing.methods import method_for
from teendo.advice.weighing.plans import tricks_left
from teendo.advice.weighing.playouts import Playouts
from teendo.core.budgets import budget
from teendo.game.actions import Action, Phase
from teendo.game.view import View
from teendo.solving.limits import Limits

MOST_LISTED = 150
TRUST = 150  #: The policy's own opinion counts as so many deals.
FAR_BEHIND = -0.25  #: A plan that the policy puts so many tricks behind is not tried.


SOLVED_PLANS = 3


def quick_bot(view: View, rng: random.Random) -> Action:
    """Take what the policy scores highest. The same view always gets the same answer."""
    move, _ = max(fast_hand(view).options(), key=lambda option: option[1])
    return action_of(view.phase, move)


def expert_bot(view: View, rng: random.Random) -> Action:
    """Choose as `advise` would, on one thread and fewer deals."""
    if view.phase == Phase.PLAY and len(options := fast_hand(view).options()) == 1:  # Equals, or sure of the rest.
        [(move, _)] = options
        return action_of(view.phase, move)
    seed, limits = rng.getrandbits(63), Limits(threads=1)
    method = method_for("playouts", view, (), MOST_LISTED, seed, limits)
    if not method.every:
        method.plans = [
            plan for plan in method.plans if method.leanings.get(plan, 0) > FAR_BEHIND or plan in method.sure_plans
        ]
    if len(method.plans) == 1:
        return method.plans[0][0]
    if isinstance(method.evaluator, Playouts):
        method.evaluator = Playouts(method.hand, as_strongest=True)
    method.rounds = 8
    return Adviser(view, method, budget(view.rules).expert_deals, seed, limits).choose(TRUST)[0]


def solver_bot(view: View, rng: random.Random) -> Action:
    """Choose as `advise` would by the open method, on one thread and few deals."""
    seed, limits, deals = rng.getrandbits(63), Limits(threads=1), budget(view.rules, tricks_left(view)).solver_deals
    method = method_for("open", view, (), deals, seed, limits)
    if view.phase != Phase.PLAY:  # There each plan takes a search of its own.
        method.plans = method.plans[:SOLVED_PLANS]
    return Adviser(view, method, deals, seed, limits).choose()[0]
