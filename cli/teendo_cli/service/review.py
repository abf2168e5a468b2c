"""The mistakes in a played hand, and what each choice cost with all the cards in view."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Annotated, Any, NamedTuple

import teendo
from teendo.deals.remembered.memory import is_half_remembered
from teendo.game.records.remembered import RememberedRecord
from teendo.solving.limits import Limits
from teendo_cli.service.advice import AnyRecord, Moment, examples_of
from teendo_cli.service.keys import COUNT, SEAT, SWITCH, Fields, Json, Key, Progress, Question
from teendo_cli.service.mistakes_json import judgement_json
from teendo_cli.service.position import PositionQuestion
from teendo_cli.service.questions import (
    TRUMP,
    TimeLimit,
    rules_json,
)
from teendo_cli.service.score import standing_json
from teendo_cli.service.unnamed import KnownCards

_CARDS_ONLY = Key(
    SWITCH, "Do not solve the trump and the discard with all cards in view, which is slow with 16 tricks."
)
_NO_COST = {"cost": 0, "punished_by": ()}
_SEAT = Key(SEAT, "Whose choices to judge, and whose hand a lone hand is; 0 leads first.", turns_on="hindsight")


class _ReviewQuestion(Question):
    seat: Annotated[int | None, _SEAT] = None
    cards_only: Annotated[bool, _CARDS_ONLY] = False
    hindsight: Annotated[bool, Key(SWITCH, "Judge every choice on what its player knew.", flags=None)] = False
    time_limit: TimeLimit = None


class DealReview(_ReviewQuestion, PositionQuestion):
    trump: Annotated[teendo.Suit, TRUMP._replace(required=True)]


class RecordReview(_ReviewQuestion):
    record: Annotated[AnyRecord, Moment.KEYS["record"]]
    hand: Annotated[int | None, Key(COUNT, "Which hand of a record: the last unless given.")] = None


class MemoryReview(_ReviewQuestion, KnownCards):
    """A hand with gaps in it, or no deal but all its cards."""

    trump: Annotated[teendo.Suit, TRUMP._replace(required=True)]


AnyQuestion = DealReview | RecordReview | MemoryReview


def read(fields: Fields) -> AnyQuestion:
    if "record" in fields:
        return RecordReview.read(fields)
    deal, played = fields.get("deal"), fields.get("played", ())
    if not (deal or played) or not is_half_remembered(deal, played, fields.get("seat")):
        return DealReview.read(fields)
    question = MemoryReview.read(fields)
    if position := question.memory(question.seat).certain:
        return DealReview.read({**fields, "deal": position.deal, "played": position.played, "game": position.rules})
    if "discard" in fields:
        raise teendo.InputError("a discard goes with a whole deal: give a half-remembered hand as it was played")
    return question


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


class MemoryAnswer(NamedTuple):
    """With cards missing, nothing can be solved."""

    rules: teendo.Rules
    number: int | None  #: Of the hand, in a record.
    deal: str | None  #: As it was remembered, outside a record.
    trump: teendo.Suit
    leader: int
    played: Sequence[str]
    judgement: teendo.Judgement


def answer(question: AnyQuestion, progress: Progress = None, **resources: Any) -> Answer | MemoryAnswer:
    """The question's time limit covers all of it."""
    settings = {"seat": question.seat, "time_limit": question.time_limit, "progress": progress, **resources}
    if isinstance(question, MemoryReview):
        return _from_memory(question, settings)
    if isinstance(question, RecordReview) and isinstance(record := question.record, RememberedRecord):
        played = examples_of(record)[0].hands_with_play
        number = question.hand if question.hand is not None or not played else played[-1]
        if number in played and number in record.seats:
            return _from_record(record, number, settings)
    return answer_in_full(question, progress, **resources)


def _from_memory(question: MemoryReview, settings: Json) -> MemoryAnswer:
    memory = question.memory(question.seat)
    play: Json = {"played": question.played, "game": memory.rules, "leader": memory.leader}
    names = question.players or memory.players or memory.rules.roles
    judgement = teendo.judge(question.deal, question.trump, players=names, **play, **settings)
    return MemoryAnswer(memory.rules, None, str(memory), question.trump, memory.leader, memory.written, judgement)


def _from_record(record: RememberedRecord, number: int, settings: Json) -> MemoryAnswer:
    judgement = teendo.judge(record, number=number, **settings)
    *_, (state, action) = examples_of(record)[0].history(number)
    position = state.position or state.apply(action).position
    assert position is not None
    written = record.written[number]
    return MemoryAnswer(state.rules, number, None, position.trump, position.leaders[0], written, judgement)


def answer_in_full(question: DealReview | RecordReview, progress: Progress = None, **resources: Any) -> Answer:
    limits: Any = {"within": Limits(question.time_limit, **resources)}
    settings: Json = {"cards_only": question.cards_only, **limits}
    # The exact search is the first part of the bar, and the judging the rest.
    settings["progress"] = _part(progress, 0) if question.hindsight else progress
    if isinstance(question, RecordReview):
        review = teendo.review_hand(examples_of(question.record)[0], question.hand, **settings)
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


def answer_json(answer: Answer | MemoryAnswer) -> Json:
    if isinstance(answer, MemoryAnswer):
        return _memory_json(answer)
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
        **judgement_json(answer.judgement, partial(_open_cards_json, answer)),
        "moments": [review.explain(verdict) for verdict in review.moments],
        "call": review.call and _choice_json(review.call),
        "discard": review.discard and _choice_json(review.discard),
        "cards": [_card_json(verdict, answer.punishments.get(verdict, ())) for verdict in review.cards],
        "hindsight": [_look_json(look) for look in answer.looks],
        "tricks": position.won,
        "finished": not position.legal,
        "standing": review.standing and standing_json(review.standing),
    }


def _memory_json(answer: MemoryAnswer) -> Json:
    return {
        **rules_json(answer.rules),
        "hand": answer.number or 1,
        "players": answer.judgement.players,
        "deal": answer.deal,
        "trump": answer.trump,
        "leader": answer.leader,
        "played": answer.played,
        **judgement_json(answer.judgement, lambda _: {"cost": None, "punished_by": ()}),
    }


def _open_cards_json(answer: Answer, mistake: teendo.Decision) -> Json:
    verdict = answer.verdict_on(mistake)
    return {"cost": verdict.cost, "punished_by": answer.punishments.get(verdict, ())} if verdict else _NO_COST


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
