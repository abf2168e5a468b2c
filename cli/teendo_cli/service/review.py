"""The mistakes in a played hand, and what each choice cost with all the cards in view."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from math import isfinite
from typing import Annotated, Any, NamedTuple

import teendo
from teendo.solving.limits import Limits
from teendo_cli.service.keys import COUNT, SEAT, SWITCH, Fields, Json, Key, Progress, Question
from teendo_cli.service.position import PositionQuestion
from teendo_cli.service.questions import TRUMP, Record, TimeLimit, rules_json
from teendo_cli.service.score import standing_json

_CARDS_ONLY = Key(
    SWITCH, "Do not solve the trump and the discard with all cards in view, which is slow with 16 tricks."
)
_SEAT = Key(SEAT, "Judge only this seat's choices; 0 leads first.", turns_on="hindsight")


class _ReviewQuestion(Question):
    seat: Annotated[int | None, _SEAT] = None
    cards_only: Annotated[bool, _CARDS_ONLY] = False
    hindsight: Annotated[bool, Key(SWITCH, "Judge every choice on what its player knew.", flags=None)] = False
    time_limit: TimeLimit = None


class DealReview(_ReviewQuestion, PositionQuestion):
    trump: Annotated[teendo.Suit, TRUMP._replace(required=True)]


class RecordReview(_ReviewQuestion):
    record: Record
    hand: Annotated[int | None, Key(COUNT, "Which hand of a record: the last unless given.")] = None


def read(fields: Fields) -> DealReview | RecordReview:
    return RecordReview.read(fields) if "record" in fields else DealReview.read(fields)


class Answer(NamedTuple):
    review: teendo.Review
    judgement: teendo.Judgement | None  #: None if it was not asked for.
    punishments: Mapping[teendo.Verdict, tuple[teendo.Card, ...]]  #: For the cards that lost a sure trick.

    @property
    def looks(self) -> tuple[teendo.Hindsight, ...]:
        return self.judgement.hindsight if self.judgement else ()

    def explain(self, verdict: teendo.Verdict) -> str:
        """Return the sentence on a choice, with what hindsight adds."""
        return " ".join([self.review.explain(verdict), *(str(look) for look in self.looks if look.verdict == verdict)])

    def verdict_on(self, decision: teendo.Decision) -> teendo.Verdict | None:
        """Return what the choice cost with all the cards in view, if it cost anything."""
        return next((look.verdict for look in self.looks if look.decision is decision), None)


def answer(question: DealReview | RecordReview, progress: Progress = None, **resources: Any) -> Answer:
    """The question's time limit covers all of it."""
    limits = Limits(question.time_limit, **resources).shared()
    settings: Json = {"cards_only": question.cards_only, **limits}
    # The exact search is the first part of the bar, and the judging the rest.
    settings["progress"] = _part(progress, 0) if question.hindsight else progress
    if isinstance(question, RecordReview):
        review = teendo.review_hand(question.record, question.hand, **settings)
    else:
        play = {key: getattr(question, key) for key in ("played", "discard", "leader")}
        review = teendo.review(question.deal, question.trump, players=question.names, **play, **settings)
    punishments = {}
    with suppress(teendo.SearchStopped):
        for verdict in review.cards:
            punishments[verdict] = review.punishment(verdict, **limits)
    if not question.hindsight:
        return Answer(review, None, punishments)
    return Answer(review, teendo.judge(review, seat=question.seat, progress=_part(progress, 1), **limits), punishments)


def _part(progress: Progress, half: int) -> Progress:
    return progress and (lambda done, total: progress(50 * half + 50 * done // total, 100))


def answer_json(answer: Answer) -> Json:
    review, position = answer.review, answer.review.position
    return {
        **rules_json(review.rules),
        "hand": review.number,
        "players": review.players,
        "deal": str(position.deal),
        "trump": position.trump,
        "leader": position.leaders[0],
        "caught": review.caught,
        "needs": review.needs,
        "guaranteed": review.start.guaranteed,
        "at_most": review.start.at_most,
        **_judgement_json(answer),
        "moments": [review.explain(verdict) for verdict in review.moments],
        "call": review.call and _choice_json(review.call),
        "discard": review.discard and _choice_json(review.discard),
        "cards": [_card_json(verdict, answer.punishments.get(verdict, ())) for verdict in review.cards],
        "hindsight": [_look_json(look) for look in answer.looks],
        "tricks": position.won,
        "finished": not position.legal,
        "standing": review.standing and standing_json(review.standing),
    }


def _judgement_json(answer: Answer) -> Json:
    judgement = answer.judgement
    if judgement is None:
        return {"mistakes": None, "decisions": None, "notes": []}

    def mistake_json(mistake: teendo.Decision) -> Json:
        verdict = answer.verdict_on(mistake)
        return _decision_json(mistake) | {
            "text": judgement.explain(mistake),
            "why": mistake.why,
            "habit": mistake.habit or None,
            "cost": verdict.cost if verdict else 0,
            "punished_by": answer.punishments.get(verdict, ()) if verdict else (),
        }

    return {
        "mistakes": list(map(mistake_json, judgement.mistakes)),
        "decisions": [_decision_json(it) | {"mistake": it.mistake, "sound": it.sound} for it in judgement.decisions],
        "notes": judgement.notes,
    }


def _decision_json(decision: teendo.Decision) -> Json:
    return {
        "action": str(decision.action),
        "seat": decision.seat,
        "trick": decision.trick,
        "loss": round(decision.loss, 4),
        "margin": round(decision.margin, 4) if isfinite(decision.margin) else None,
        "best": str(decision.best),
        "samples": decision.samples,
    }


def habits_json(players: Sequence[teendo.PlayerHabits]) -> list[Json]:
    return [
        vars(own)
        | {"lost_a_hand": round(own.lost_a_hand, 4), "habit": own.habit or None, "habit_loss": round(own.habit_loss, 4)}
        for own in players
    ]


def _card_json(verdict: teendo.Verdict, punished_by: Sequence[teendo.Card]) -> Json:
    assert verdict.result is not None
    return {
        "card": verdict.card,
        "trick": verdict.trick,
        **_cost_json(verdict),
        "better": [action.card for action in verdict.better],
        "punished_by": punished_by,
        "helped": verdict.helped,
        "made_safe": verdict.made_safe,
        "guaranteed": verdict.result.guaranteed,
        "at_most": verdict.result.at_most,
    }


def _choice_json(verdict: teendo.Verdict) -> Json:
    """Return the verdict on a trump or a discard."""
    chosen, *better = (action.suit or " ".join(action.cards) for action in (verdict.action, *verdict.better))
    return {verdict.action.verb: chosen, **_cost_json(verdict), "guarantee": verdict.after, "better": better}


def _cost_json(verdict: teendo.Verdict) -> Json:
    return {"seat": verdict.seat, "cost": verdict.cost, "threw_away_quota": verdict.threw_away_quota}


def _look_json(look: teendo.Hindsight) -> Json:
    return {
        "action": str(look.verdict.action),
        "seat": look.verdict.seat,
        "trick": look.verdict.trick,
        "wrong": look.wrong,
        "loss": round(look.loss, 4),
        "best": str(look.decision.best),
        "samples": look.decision.samples,
    }
