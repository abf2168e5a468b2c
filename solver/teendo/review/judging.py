"""From the choices of a hand to a decision on each."""

from collections.abc import Sequence
from math import inf

from teendo.advice.reasons.choosing import Rival, find_reason
from teendo.advice.weighing.methods import MOST_LISTED, method_for
from teendo.advice.weighing.plans import TAKE, Plan, cards_of
from teendo.core.cards import NO_CARDS
from teendo.game.actions import Action
from teendo.review.decisions import Decision, masked
from teendo.review.losses import weigh
from teendo.review.steps import Made
from teendo.solving.limits import Limits
from teendo.told.sides import HalfSeenView


def judge_choices(choices: Sequence[Made], samples: int, seed: int, limits: Limits) -> list[Decision]:
    """Return a decision for each. Those that the limits left no time for have no samples, and an endless margin."""
    judged = limits.map(lambda made: _judge(made, samples, seed, limits), choices, limits.progress)
    limits.let_interrupt_through()
    left = ((made.view, _as_one(made.plan)) for made in choices[len(judged) :])
    return judged + [Decision(view, action, action, 0, inf, 0, mistake=False, sound=False) for view, action in left]


def worst_first(decisions: Sequence[Decision]) -> tuple[Decision, ...]:
    """Return the mistakes."""
    return tuple(sorted((each for each in decisions if each.mistake), key=lambda each: -each.loss))


def _judge(made: Made, samples: int, seed: int, limits: Limits) -> Decision:
    view = made.view
    method = method_for("playouts", view, [made.plan], min(samples, MOST_LISTED), seed, limits)
    method.evaluator.parallel = False  # The threads take a choice each.
    loss = weigh(made, method, samples, limits)
    unnamed, unsure = (view.unnamed, view.unsure) if isinstance(view, HalfSeenView) else (NO_CARDS, NO_CARDS)
    figures = (view, _as_one(made.plan), _as_one(loss.best), *loss.points, loss.samples)
    if not loss.is_mistake:  # A better card may have been among those that the player does not remember.
        return Decision(*figures, mistake=False, sound=loss.is_sound and not unsure, _unnamed=unnamed)
    kind, text, habit = find_reason(method, loss.best, [Rival(made.plan, loss.points.mean)])
    return Decision(*figures, True, False, masked(text, unnamed), kind, habit, _unnamed=unnamed)


def _as_one(plan: Plan) -> Action:
    if plan[0].verb == "give":
        return Action("give", cards_of(plan))
    return plan[-1] if plan[0] == TAKE else plan[0]
