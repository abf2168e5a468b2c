"""What each route answers. Where a command answers the same question, this is its JSON with a key or two more."""

import time
from collections.abc import Sequence
from dataclasses import replace

import teendo
from teendo_cli.service.json_form import answer_json, deal_json, discard_json
from teendo_cli.service.position import deal_layout, position_layout
from teendo_cli.service.questions import Fields, Question, options_of, question_from
from teendo_cli.service.solve import Answer, answer
from teendo_cli.text import wording
from teendo_cli.text.advice_report import advice_json
from teendo_cli.text.review_report import review_json
from teendo_cli.web.replies import Json
from teendo_cli.web.searches import Job


def games() -> Json:
    return {"games": [_game_json(teendo.Rules(game)) for game in teendo.GAMES]}


def deal(fields: Fields) -> Json:
    return deal_json(teendo.random_deal(_rules(fields), fields.get("seed")))


def position(fields: Fields) -> Json:
    """Say where every card lies, without a search."""
    question = question_from(fields)
    dealt = question.deal
    if question.discard:
        raise teendo.InputError("a position takes no discard: give it the after_discard of /api/discard as its deal")
    about = deal_json(dealt) | {
        "players": _players(fields, dealt),
        "needs": dealt.rules.quotas if dealt.is_whole else None,
        "leader": question.leader,
    }
    if question.trump is None:
        return about | deal_layout(dealt)
    now = teendo.Position.start(dealt, question.trump, leader=question.leader, played=question.played)
    return about | position_layout(now)


def solve(fields: Fields, job: Job) -> Json:
    solved = answer(replace(question_from(fields), time_limit=job.time_limit), **job.limits)
    more: Json = {"marks": _marks(solved)} if solved.deal.is_whole and not solved.stopped else {}
    return answer_json(solved) | more


def discard(fields: Fields, job: Job) -> Json:
    question, suit = _with_trump(fields)
    choice: Json = {"leader": question.leader, "discard": question.discard or None}
    made = teendo.best_discard(question.deal, suit, **choice, time_limit=job.time_limit, **job.limits)
    return deal_json(question.deal) | {"leader": made.leader, "caller": made.seat, "trump": suit} | discard_json(made)


def review(fields: Fields, job: Job) -> Json:
    cards_only, hindsight = _switch(fields, "cards_only"), _switch(fields, "hindsight")
    state, deadline = None, time.monotonic() + job.time_limit
    settings = {"cards_only": cards_only, "time_limit": job.time_limit, **job.limits}
    more: Json = {}
    if "record" in fields:
        state = teendo.parse_record(fields["record"])
        reviewed = teendo.review_hand(state, fields.get("hand"), **settings)
        more["hands_with_play"] = state.hands_with_play
    else:
        question, suit = _with_trump(fields)
        settings |= {"played": question.played, "discard": question.discard, "leader": question.leader}
        reviewed = teendo.review(question.deal, suit, players=_players(fields, question.deal), **settings)
    time_left = max(deadline - time.monotonic(), 0.01)
    looks = teendo.hindsight(reviewed, state, time_limit=time_left, **job.limits) if hindsight else ()
    second = {look.verdict: f" {look}" for look in looks}
    more["explanations"] = [reviewed.explain(verdict) + second.get(verdict, "") for verdict in reviewed.cards]
    return review_json(reviewed, looks) | more


def trump(fields: Fields, job: Job) -> Json:
    if "cards" not in fields:
        raise teendo.InputError("there are no cards: give the caller's under the key 'cards'")
    advice = teendo.advise_trump(
        fields["cards"],
        game=_rules(fields) if options_of(fields) else fields.get("game"),
        samples=fields.get("samples"),
        seed=fields.get("seed"),
        time_limit=job.time_limit if "time_limit" in fields or "samples" in fields else None,
        **job.limits,
    )
    return advice_json(advice)


def _game_json(rules: teendo.Rules) -> Json:
    facts = ("game", "title", "tricks", "quotas", "caller", "call_cards", "kitty_size", "kitty_name", "piles")
    return {fact: getattr(rules, fact) for fact in facts} | {
        "hand_size": len(teendo.random_deal(rules, 0).hands[0]),
        "pack": list(rules.pack),
        "players": wording.player_names(rules),
    }


def _rules(fields: Fields) -> teendo.Rules:
    return teendo.Rules(fields.get("game", "3-2-5"), **options_of(fields))


def _switch(fields: Fields, key: str) -> bool:
    if not isinstance(value := fields.get(key, False), bool):
        raise teendo.InputError(f"{key} must be true or false")
    return value


def _with_trump(fields: Fields) -> tuple[Question, teendo.Suit]:
    question = question_from(fields)
    if question.trump is None:
        raise teendo.InputError("there is no trump: give it under the key 'trump'")
    return question, question.trump


def _players(fields: Fields, dealt: teendo.Deal) -> Sequence[str]:
    """Return the names that were given, checked as a match would check them, or else the seats' roles."""
    names = fields.get("players") or dealt.players
    return teendo.Standing.start(dealt.rules, players=names).players if names else wording.player_names(dealt.rules)


def _marks(solved: Answer) -> dict[str, list[str]]:
    """Return each trump's and card's tricks against the quotas: the selfish tricks if they were asked for."""
    tricks: dict[str, Sequence[int]]
    if solved.question.selfish:
        tricks = {suit: result.tricks for suit, result in solved.selfish.items()}
        tricks |= {card: result.tricks for card, result in (solved.selfish_cards or {}).items()}
    else:
        tricks = {suit: result.guaranteed for suit, result in solved.results.items()}
        tricks |= {card: result.guaranteed for card, result in (solved.cards or {}).items()}
    return {key: list(map(teendo.quota_mark, by_seat, solved.deal.rules.quotas)) for key, by_seat in tricks.items()}
