"""What each route answers. Where a command answers the same question, this is its JSON with a key or two more."""

from typing import Any

import teendo
from teendo_cli.service import (
    advice,
    discard,
    games,
    hand_record,
    house_rules,
    my_cards,
    position,
    review,
    solve,
    solve_json,
)
from teendo_cli.service.keys import Fields, Json
from teendo_cli.service.questions import GameQuestion, deal_json


def _deal(fields: Fields) -> Json:
    question = games.RandomDealQuestion.read(fields)
    return deal_json(teendo.random_deal(question.rules, question.seed))


def _position(fields: Fields) -> Json:
    return position.position_json(position.PositionQuestion.read(fields))


def _rules(fields: Fields) -> Json:
    rules = GameQuestion.read(fields).rules
    return games.rulebook_json(rules) | {"house_rules": house_rules.house_rules_json(rules)}


def _view(fields: Fields) -> Json:
    return my_cards.view_json(my_cards.MyCardsQuestion.read(fields))


def _solve(fields: Fields, time_limit: float, **resources: Any) -> Json:
    answer = solve.answer(solve.SolveQuestion.read({**fields, "time_limit": time_limit}), **resources)
    marks = {"marks": solve_json.marks_json(answer)} if answer.deal.is_whole and not answer.stopped else {}
    return solve_json.answer_json(answer) | marks


def _discard(fields: Fields, time_limit: float, **resources: Any) -> Json:
    return discard.make_one(discard.DiscardQuestion.read({**fields, "time_limit": time_limit}), **resources)


def _review(fields: Fields, time_limit: float, **resources: Any) -> Json:
    question = review.read({**fields, "time_limit": time_limit})
    answer = review.answer(question, **resources)
    if isinstance(answer, review.MemoryAnswer):
        return review.answer_json(answer)
    hands = {}
    if isinstance(question, review.RecordReview):
        hands["hands_with_play"] = advice.examples_of(question.record)[0].hands_with_play
    return review.answer_json(answer) | hands | {"explanations": list(map(answer.explain, answer.review.cards))}


def _trump(fields: Fields, time_limit: float, **resources: Any) -> Json:
    question = advice.TrumpQuestion.read(_timed(fields, time_limit))
    return advice.advice_json(advice.advise_trump(question, **resources).advice)


def _advise(fields: Fields, time_limit: float, **resources: Any) -> Json:
    return advice.advice_json(advice.advise(_timed(fields, time_limit), **resources).advice)


def _timed(fields: Fields, time_limit: float) -> Fields:
    """With neither a time limit nor samples, advice chooses a time to suit the hand."""
    return {**fields, "time_limit": time_limit} if "time_limit" in fields or "samples" in fields else fields


#: By the name after /api/. Those that search also take `progress` and the service's resources.
QUICK = {"deal": _deal, "position": _position, "rules": _rules, "record": hand_record.record_json, "view": _view}
SEARCHES = {"solve": _solve, "discard": _discard, "review": _review, "trump": _trump, "advise": _advise}
