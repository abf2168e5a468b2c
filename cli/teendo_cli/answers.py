"""Answering a question, and the one JSON form that every command and the web page give for it."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import teendo
from teendo_cli.questions import Question


@dataclass(frozen=True)
class Answer:
    question: Question
    results: Mapping[teendo.Suit, teendo.Result]  #: For the trump that was named, or else for each suit.
    best_trump: teendo.Suit | None = None  #: If none was named.
    cards: teendo.CardValues | None = None  #: If they were asked for.


def answer(question: Question, **limits: Any) -> Answer:
    """Solve the question. `limits` are `threads`, `table_mb` and `stop`; its time limit covers all the searches."""
    deal, trump, leader, time_limit = question.deal, question.trump, question.leader, question.time_limit
    if trump is None:
        table = teendo.trump_table(deal, leader=leader, time_limit=time_limit, **limits)
        return Answer(question, table, best_trump=table.best)

    started = time.monotonic()
    result = teendo.solve(deal, trump, leader=leader, played=question.played, time_limit=time_limit, **limits)
    if not question.cards:
        return Answer(question, {trump: result})
    if time_limit is not None:
        time_limit = max(time_limit - (time.monotonic() - started), 1e-6)
    cards = teendo.card_values(deal, trump, leader=leader, played=question.played, time_limit=time_limit, **limits)
    return Answer(question, {trump: result}, cards=cards)


def answer_json(answer: Answer) -> dict[str, Any]:
    """Return the answer as docs/notation.md describes it. It repeats the question, so it can be asked again."""
    question = answer.question
    fields = deal_json(question.deal) | {"quotas": question.deal.rules.quotas, "leader": question.leader}
    if question.trump is None:
        trumps = {trump: result_json(result) for trump, result in answer.results.items()}
        return fields | {"trumps": trumps, "best_trump": answer.best_trump}

    fields["trump"] = question.trump
    if question.played or question.cards:
        fields["played"] = " ".join(question.played)
    fields |= result_json(answer.results[question.trump])
    if answer.cards is not None:
        cards = {card: result.guaranteed for card, result in answer.cards.items()}
        fields |= {"to_play": answer.cards.position.to_play, "cards": cards, "best_card": answer.cards.best}
    return fields


def deal_json(deal: teendo.Deal) -> dict[str, Any]:
    options = deal.rules.options
    return {"game": deal.game, **({"options": dict(options)} if options else {}), "deal": str(deal)}


def result_json(result: teendo.Result) -> dict[str, Any]:
    return {"guaranteed": result.guaranteed, "at_most": result.at_most, "share": result.share}


def error_json(error: teendo.TeendoError) -> dict[str, Any]:
    """Return the message, with the bounds on `guaranteed` that a stopped search had proved."""
    bounds = {"lower": error.lower, "upper": error.upper} if isinstance(error, teendo.SearchStopped) else {}
    return {"error": str(error), **bounds}
