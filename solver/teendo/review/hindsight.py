"""Telling a choice that was wrong on what its player knew from one that was wrong only in hindsight."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, Unpack

from teendo.advice.advise import advise
from teendo.advice.choices import Advice
from teendo.core.errors import InputError, quoted
from teendo.game.actions import Action, Phase
from teendo.game.state import GameState
from teendo.game.view import View
from teendo.review.decisions import Decision, name_of
from teendo.review.hand_review import Review
from teendo.review.judging import judge_choices
from teendo.review.losses import read_effort
from teendo.review.steps import choices_made
from teendo.review.verdicts import Verdict
from teendo.solving.limits import LimitKeywords, Limits


@dataclass(frozen=True)
class Hindsight:
    """A choice that cost tricks with all the cards in view, judged again on what its player could see."""

    verdict: Verdict
    decision: Decision
    _seed: int = field(repr=False)

    @property
    def loss(self) -> float:
        """The expected points by which it fell short of the best choice."""
        return self.decision.loss

    @property
    def wrong(self) -> Literal["hindsight", "knew", "unclear"]:
        """Whether it was wrong on what the player "knew", or only in "hindsight"."""
        return "knew" if self.decision.mistake else "hindsight" if self.decision.sound else "unclear"

    @cached_property
    def advice(self) -> Advice:
        """What the player could have been told. It is worked out when first read."""
        decision = self.decision
        return advise(decision.view, consider=decision.action, samples=max(decision.samples, 1), seed=self._seed)

    def __str__(self) -> str:
        decision = self.decision
        best = name_of(decision, decision.best)
        if self.wrong == "hindsight":
            return "Wrong only in hindsight: nothing in sight pointed to a better choice."
        if self.wrong == "knew":
            return f"Wrong on what they knew: {best} stood to do better by {self.loss:.1f}."
        if decision.loss > decision.margin:
            return f"A close choice on what they knew: {best} stood to do better by about {self.loss:.1f}."
        return f"Whether it was wrong on what they knew is too close to tell from {decision.samples:,} sampled deals."


def hindsight(
    review: Review,
    state: GameState | None = None,
    *,
    samples: int | None = None,
    seed: int = 0,
    **keywords: Unpack[LimitKeywords],
) -> tuple[Hindsight, ...]:
    """Do what `judge` does, for only those choices in `review` that cost something.

    Without the `state` that was reviewed, only the cards are judged.
    """
    if not (isinstance(review, Review) and isinstance(state, GameState | None)):
        raise InputError(f"hindsight takes a Review and its GameState, not {quoted(review)} and {quoted(state)}")
    limits = Limits(**keywords)
    effort = read_effort(samples, seed)
    choices = [made for made in choices_made(review._steps()) if state or made.view.phase == Phase.PLAY]
    costly = [made for made in choices if _costly_verdict(review, made.view, made.plan[0])]
    return second_looks(review, judge_choices(costly, *effort, limits, limits.progress), effort[1])


def second_looks(review: Review, decisions: Sequence[Decision], seed: int) -> tuple[Hindsight, ...]:
    paired = ((_costly_verdict(review, decision.view, decision.action), decision) for decision in decisions)
    return tuple(Hindsight(verdict, decision, seed) for verdict, decision in paired if verdict)


def _costly_verdict(review: Review, view: View, action: Action) -> Verdict | None:
    """A review calls a full caught a trump, and leaving the sand a discard."""
    verdict = None
    if view.phase == Phase.PLAY:
        verdict = review.cards[len(view.played)]
    elif view.phase in (Phase.SAND, Phase.DISCARD):
        verdict = review.discard
    elif action.verb == ("trump" if review.caught is None else "caught"):
        verdict = review.call
    return verdict if verdict and verdict.cost else None
