"""Every choice of a hand, judged on what its player knew."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf

from teendo.core.checks import check_progress
from teendo.core.errors import IllegalActionError, InputError, quoted
from teendo.core.players import check_names
from teendo.game.actions import CHANCE_VERBS, Action
from teendo.game.refusals import refusal
from teendo.game.view import View
from teendo.review.decisions import Decision, explain
from teendo.review.hand_review import Review
from teendo.review.hindsight import Hindsight, second_looks
from teendo.review.judging import judge_choices, worst_first
from teendo.review.losses import read_effort
from teendo.review.steps import Step, choices_made
from teendo.solving.limits import Limits, Progress, Stop


@dataclass(frozen=True, repr=False)
class Judgement:
    players: tuple[str, ...]  #: By seat.
    seats: tuple[int, ...]  #: Whose choices were judged.
    decisions: tuple[Decision, ...]  #: In the order made. A forced card is no decision.
    hindsight: tuple[Hindsight, ...]  #: Those of them that cost a sure trick, if all the cards are known.
    notes: tuple[str, ...]  #: What was not judged and why, in sentences.

    @property
    def mistakes(self) -> tuple[Decision, ...]:
        """The worst first."""
        return worst_first(self.decisions)

    def explain(self, decision: Decision) -> str:
        """Return who chose what, and what it lost. A mistake's reason is its `why`."""
        return explain(decision, self.players)

    def __repr__(self) -> str:
        return f"<Judgement of {len(self.decisions)} choices; mistakes: {len(self.mistakes)}>"


def judge(
    hand: Review | Iterable[tuple[View, str | Action]],
    *,
    seat: int | None = None,
    samples: int | None = None,
    seed: int = 0,
    progress: Progress | None = None,
    time_limit: float | None = None,
    stop: Stop | None = None,
    threads: int | None = None,
    table_mb: int | None = None,
) -> Judgement:
    """Judge each choice on what its player knew: those of a reviewed hand, or any views with the actions taken.

    `samples` is the most deals for one choice. If the time runs out, a note says how many choices were left.
    """
    check_progress(progress)
    limits, effort = Limits(time_limit, stop, threads, table_mb), read_effort(samples, seed)
    if isinstance(hand, Review):
        steps, players, rules = list(hand._steps()), hand.players, hand.rules
    else:
        steps = _read_steps(hand)
        rules = steps[0][0].rules
        players = steps[0][0].players or check_names(None, rules.seats)
    seats = tuple(range(rules.seats)) if seat is None else (rules.check_seat(seat),)
    choices = [made for made in choices_made(steps) if made.view.seat in seats]
    decisions = judge_choices(choices, *effort, limits, progress)
    notes = list(_not_known(hand, steps, seats)) if isinstance(hand, Review) else []
    if left := sum(decision.margin == inf and not decision.samples for decision in decisions):
        notes.append(f"The time ran out, and {left} of the {len(decisions)} choices were not judged.")
    looks = second_looks(hand, decisions, effort[1]) if isinstance(hand, Review) else ()
    return Judgement(players, seats, tuple(decisions), looks, tuple(notes))


def _read_steps(given: object) -> list[Step]:
    pairs = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else []
    if not pairs or not all(isinstance(it, tuple | list) and len(it) == 2 and isinstance(it[0], View) for it in pairs):
        raise InputError(f"judge takes a Review, or pairs of a View and the action taken, not {quoted(given)}")
    steps = [(view, Action.parse(action)) for view, action in pairs]
    for view, action in steps:
        if view.rules != steps[0][0].rules:
            raise InputError(f"the views must be of one game, not of {steps[0][0].rules} and {view.rules}")
        if (Action(action.verb) if action.verb in CHANCE_VERBS else action) not in view.legal:
            raise IllegalActionError(refusal(view, action))
    return steps


def _not_known(review: Review, steps: list[Step], seats: tuple[int, ...]) -> Iterable[str]:
    rules = review.rules
    if not review.position.deal.is_whole:
        yield "An ending is judged only with all the cards in view: what its players had seen is not known."
    elif rules.caller in seats and review.call and not any(view.phase == "trump" for view, _ in steps):
        yield f"The call is not judged, as the {rules.call_cards} cards on which it was made are not known."
