"""Every question by its name: the `ask` of a batch line, the route after /api/, and a message to the site's worker.

Where a command answers the same question, the answer is its JSON, at times with a key or two more.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import teendo
from teendo_cli.service import (
    advice,
    bot,
    discard,
    games,
    hand_record,
    house_rules,
    my_cards,
    position,
    referee,
    review,
    simulate,
    solve,
    solve_json,
    unnamed,
)
from teendo_cli.service.keys import Fields, Json, Question
from teendo_cli.service.questions import GameQuestion, deal_json, error_json
from teendo_cli.service.views import SEATS_KNOWLEDGE, read_view


class Ask(NamedTuple):
    meaning: str
    #: The ways to put the question. Each takes the keys of all its classes.
    forms: tuple[tuple[type[Question], ...], ...]
    #: Of the fields. One that `searches` also takes the front end's `longest` time, `progress` and the resources.
    answer: Callable[..., Json]
    searches: bool = False

    def uses(self, name: str, value: object) -> bool:
        return any(part.uses(name, value) for form in self.forms for part in form)


class Reply(NamedTuple):
    status: int  #: As in HTTP.
    body: Json


def find_ask(name: object) -> Ask:
    if isinstance(name, str) and name.lower() in ASKS:
        return ASKS[name.lower()]
    raise teendo.InputError(f"ask must be one of {', '.join(ASKS)}, not {str(name)[:40]!r}")


def reply_from(work: Callable[[], Json]) -> Reply:
    """Return the answer for a page, or the refusal in its place."""
    try:
        body = work()
    except teendo.TeendoError as error:
        return Reply(503 if isinstance(error, teendo.SearchStopped) else 400, error_json(error, for_page=True))
    except MemoryError:
        return Reply(503, {"error": "the computer that runs teendo is out of memory"})
    return Reply(503 if "error" in body else 200, body)  # Time ran out after part of the answer was found.


def _deal(fields: Fields) -> Json:
    question = games.DealingQuestion.read(fields)
    return deal_json(teendo.random_deal(question.rules, question.seed, where=question.where))


def _position(fields: Fields) -> Json:
    return position.position_json(position.PositionQuestion.read(fields))


def _rules(fields: Fields) -> Json:
    rules = GameQuestion.read(fields).rules
    return games.rulebook_json(rules) | {"house_rules": house_rules.house_rules_json(rules)}


def _view(fields: Fields) -> Json:
    return my_cards.view_json(my_cards.MyCardsQuestion.read(fields))


def _solve(fields: Fields, longest: float | None, **resources: Any) -> Json:
    fields = _within(fields, longest)
    if (known := unnamed.worked_out(fields)) is None:
        return unnamed.answer_json(unnamed.answer(fields, **resources))
    answer = solve.answer(solve.SolveQuestion.read(known), **resources)
    marks = {"marks": solve_json.marks_json(answer)} if answer.deal.is_whole and not answer.stopped else {}
    return solve_json.answer_json(answer) | marks


def _discard(fields: Fields, longest: float | None, **resources: Any) -> Json:
    return discard.make_one(discard.DiscardQuestion.read(_within(fields, longest)), **resources)


def _review(fields: Fields, longest: float | None, **resources: Any) -> Json:
    question = review.read(_within(fields, longest))
    answer = review.answer(question, **resources)
    if isinstance(answer, review.MemoryAnswer):
        return review.answer_json(answer)
    hands = {}
    if isinstance(question, review.RecordReview):
        hands["hands_with_play"] = advice.examples_of(question.record)[0].hands_with_play
    return review.answer_json(answer) | hands | {"explanations": list(map(answer.explain, answer.review.cards))}


def _trump(fields: Fields, longest: float | None, **resources: Any) -> Json:
    question = advice.TrumpQuestion.read(_sampled_within(fields, longest))
    return advice.advice_json(advice.advise_trump(question, **resources).advice)


def _advise(fields: Fields, longest: float | None, **resources: Any) -> Json:
    question = advice.AdviceQuestion.read(_sampled_within(fields, longest))
    return advice.advice_json(advice.advise(question, read_view(fields), **resources).advice)


def _simulate(fields: Fields, longest: float | None, **resources: Any) -> Json:
    question = simulate.SimulateQuestion.read(_sampled_within(fields, longest))
    return simulate.answer_json(simulate.answer(question, **resources))


def _bot(fields: Fields, longest: float | None, **resources: Any) -> Json:
    return bot.answer_json(fields)  # A bot counts deals and not time, so that a match can be repeated.


def _within(fields: Fields, longest: float | None) -> Fields:
    return fields if longest is None else {**fields, "time_limit": longest}


def _sampled_within(fields: Fields, longest: float | None) -> Fields:
    """With neither a time limit nor samples, the library chooses a time to suit the hand."""
    return _within(fields, longest) if "time_limit" in fields or "samples" in fields else fields


def _each(*questions: type[Question], also: tuple[type[Question], ...] = ()) -> tuple[tuple[type[Question], ...], ...]:
    return tuple((*also, question) for question in questions)


ASKS = {
    "solve": Ask("The tricks that each seat can be sure of.", _each(solve.SolveQuestion), _solve, True),
    "discard": Ask("The best discard, or the worth of one.", _each(discard.DiscardQuestion), _discard, True),
    "review": Ask(
        "The mistakes in a played hand.",
        _each(review.DealReview, review.MemoryReview, review.RecordReview),
        _review,
        True,
    ),
    "trump": Ask("What to call.", _each(advice.TrumpQuestion), _trump, True),
    "advise": Ask(
        "One player's choices, ranked.", _each(*SEATS_KNOWLEDGE, also=(advice.AdviceQuestion,)), _advise, True
    ),
    "simulate": Ask(
        "How the tricks fall if only some cards are known.", _each(simulate.SimulateQuestion), _simulate, True
    ),
    "bot": Ask("A bot's move.", _each(*SEATS_KNOWLEDGE, also=(bot.BotQuestion,)), _bot, True),
    "referee": Ask("A match, one action at a time.", _each(referee.NewMatch, referee.NextStep), referee.answer_json),
    "deal": Ask("A random deal.", _each(games.DealingQuestion), _deal),
    "rules": Ask("A game's rules and options.", _each(GameQuestion), _rules),
    "position": Ask("Where the cards of a deal lie.", _each(position.PositionQuestion), _position),
    "record": Ask(
        "One hand as a record.", _each(hand_record.DealToRecord, hand_record.HandOfRecord), hand_record.record_json
    ),
    "view": Ask("One player's hand at a real table, step by step.", _each(my_cards.MyCardsQuestion), _view),
}
