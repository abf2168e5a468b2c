"""From the choices of a hand to a decision on each."""

from collections.abc import Sequence
from math import inf

from teendo.advice.reasons.choosing import Rival, find_reason
from teendo.advice.reasons.words import cards_of
from teendo.advice.weighing.plans import TAKE, Plan
from teendo.game.actions import Action
from teendo.review.decisions import Decision
from teendo.review.losses import method_for, weigh
from teendo.review.steps import Made
from teendo.solving.limits import Limits, Progress


def judge_choices(
    choices: Sequence[Made], samples: int, seed: int, limits: Limits, progress: Progress | None = None
) -> list[Decision]:
    """Return a decision for each. Those that the limits left no time for have no samples, and an endless margin."""
    judged = limits.map(lambda made: _judge(made, samples, seed, limits), choices, progress)
    limits.let_interrupt_through()
    left = ((made.view, _as_one(made.plan)) for made in choices[len(judged) :])
    return judged + [Decision(view, action, action, 0, inf, 0, mistake=False, sound=False) for view, action in left]


def worst_first(decisions: Sequence[Decision]) -> tuple[Decision, ...]:
    """Return the mistakes."""
    return tuple(sorted((each for each in decisions if each.mistake), key=lambda each: -each.loss))


def _judge(made: Made, samples: int, seed: int, limits: Limits) -> Decision:
    method = method_for(made, samples, seed, limits)
    loss = weigh(made, method, samples, limits)
    figures = (made.view, _as_one(made.plan), _as_one(loss.best), *loss.points, loss.samples)
    if not loss.is_mistake:
        return Decision(*figures, mistake=False, sound=loss.is_sound)
    reason = find_reason(made.view, method, loss.best, [Rival(made.plan, loss.points.mean)])
    return Decision(*figures, mistake=True, sound=False, why=reason.text, kind=reason.kind, habit=reason.habit)


def _as_one(plan: Plan) -> Action:
    if plan[0].verb == "give":
        return Action("give", cards_of(plan))
    return plan[-1] if plan[0] == TAKE else plan[0]
