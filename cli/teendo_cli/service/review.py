"""What each choice in a played hand cost."""

from typing import Annotated, Any, NamedTuple

import teendo
from teendo.solving.limits import Limits
from teendo_cli.service.keys import COUNT, SWITCH, Fields, Json, Key, Progress, Question
from teendo_cli.service.position import PositionQuestion
from teendo_cli.service.questions import TRUMP, Record, TimeLimit, rules_json
from teendo_cli.service.score import standing_json


class _ReviewQuestion(Question):
    cards_only: Annotated[bool, Key(SWITCH, "Skip the trump and the discard, which are slow with 16 tricks.")] = False
    hindsight: Annotated[bool, Key(SWITCH, "Judge the costly choices on what their players knew.", flags=None)] = False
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
    looks: tuple[teendo.Hindsight, ...]

    def explain(self, verdict: teendo.Verdict) -> str:
        """Return the sentence on a choice, with what hindsight adds."""
        return " ".join([self.review.explain(verdict), *(str(look) for look in self.looks if look.verdict == verdict)])


def answer(question: DealReview | RecordReview, progress: Progress = None, **resources: Any) -> Answer:
    """The question's time limit covers the review and its hindsight."""
    limits = {"progress": progress, **Limits(question.time_limit, **resources).shared()}
    if isinstance(question, RecordReview):
        state = question.record
        review = teendo.review_hand(state, question.hand, cards_only=question.cards_only, **limits)
    else:
        state, play = None, {key: getattr(question, key) for key in ("played", "discard", "leader", "cards_only")}
        review = teendo.review(question.deal, question.trump, players=question.names, **play, **limits)
    return Answer(review, teendo.hindsight(review, state, **limits) if question.hindsight else ())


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
        "moments": [review.explain(verdict) for verdict in review.moments],
        "call": review.call and _choice_json(review.call),
        "discard": review.discard and _choice_json(review.discard),
        "cards": [_card_json(verdict) for verdict in review.cards],
        "hindsight": [_look_json(look) for look in answer.looks],
        "tricks": position.won,
        "finished": not position.legal,
        "standing": review.standing and standing_json(review.standing),
    }


def _card_json(verdict: teendo.Verdict) -> Json:
    assert verdict.result is not None
    return {
        "card": verdict.card,
        "trick": verdict.trick,
        **_cost_json(verdict),
        "better": [action.card for action in verdict.better],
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
        "best": str(look.advice.choices[0]),
        "samples": look.advice.samples,
    }
