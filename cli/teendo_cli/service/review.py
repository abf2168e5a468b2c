"""The mistakes in a played hand, and what each choice cost with all the cards in view."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import Annotated, Any, NamedTuple

import teendo
from teendo.deals.remembered.memory import Memory, game_of, is_half_remembered, recall
from teendo.solving.limits import Limits
from teendo_cli.service.keys import COUNT, SEAT, SWITCH, Fields, Json, Key, Progress, Question
from teendo_cli.service.mistakes_json import judgement_json
from teendo_cli.service.position import PositionQuestion
from teendo_cli.service.questions import (
    TRUMP,
    DealQuestion,
    GameQuestion,
    MarkedPlayed,
    Players,
    Record,
    TimeLimit,
    roles,
    rules_json,
)
from teendo_cli.service.score import standing_json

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
    record: Record
    hand: Annotated[int | None, Key(COUNT, "Which hand of a record: the last unless given.")] = None


class MemoryReview(_ReviewQuestion, GameQuestion):
    """A hand with gaps in it, or no deal but all its cards."""

    deal: Annotated[str | None, DealQuestion.KEYS["deal"]._replace(required=False)] = None
    trump: Annotated[teendo.Suit, TRUMP._replace(required=True)]
    leader: Annotated[int, DealQuestion.KEYS["leader"]] = 0
    played: MarkedPlayed = ()
    players: Players = None

    @cached_property
    def memory(self) -> Memory:
        game = teendo.Rules(self.game or game_of(self.deal, self.played), **self.options) if self.options else self.game
        return recall(self.deal, self.trump, played=self.played, game=game, leader=self.leader, seat=self.seat)


AnyQuestion = DealReview | RecordReview | MemoryReview


def read(fields: Fields) -> AnyQuestion:
    if "record" in fields:
        return RecordReview.read(fields)
    deal, played = fields.get("deal"), fields.get("played", ())
    if not (deal or played) or not is_half_remembered(deal, played, fields.get("seat")):
        return DealReview.read(fields)
    question = MemoryReview.read(fields)
    if position := question.memory.certain:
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

    memory: Memory
    judgement: teendo.Judgement


def answer(question: AnyQuestion, progress: Progress = None, **resources: Any) -> Answer | MemoryAnswer:
    """The question's time limit covers all of it."""
    if not isinstance(question, MemoryReview):
        return answer_in_full(question, progress, **resources)
    memory = question.memory
    play = {key: getattr(question, key) for key in ("played", "leader", "seat", "time_limit")}
    play |= {"game": memory.rules, "players": question.players or memory.players or roles(memory.rules)}
    return MemoryAnswer(memory, teendo.judge(question.deal, question.trump, progress=progress, **play, **resources))


def answer_in_full(question: DealReview | RecordReview, progress: Progress = None, **resources: Any) -> Answer:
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
    memory, judgement = answer
    return {
        **rules_json(memory.rules),
        "hand": 1,
        "players": judgement.players,
        "deal": str(memory),
        "trump": memory.trump,
        "leader": memory.leader,
        "played": memory.written,
        **judgement_json(judgement, lambda _: {"cost": None, "punished_by": ()}),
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
