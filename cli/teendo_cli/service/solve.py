"""Answering a question: the guarantees first, then whatever else was asked for."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import teendo
from teendo_cli.service.questions import Question
from teendo_cli.service.time_budget import TimeBudget

Progress = Callable[[int, int], object]


@dataclass(frozen=True)
class Answer:
    """The guarantees, and whichever of the rest were asked for."""

    question: Question
    results: Mapping[teendo.Suit, teendo.Result]  #: For the trump that was named, or else for each suit.
    best_trump: teendo.Suit | None = None  #: If none was named.
    cards: teendo.CardValues | None = None
    after_discard: teendo.Deal | None = None  #: If a trump was named and a discard made.
    full_caught: teendo.FullCaught | None = None
    selfish: Mapping[teendo.Suit, teendo.SelfishResult] = field(default_factory=dict)
    selfish_cards: teendo.SelfishCardValues | None = None
    spread: Mapping[teendo.Suit, teendo.SelfishSpread] = field(default_factory=dict)
    line: teendo.Line | None = None  #: For the trump that was named, or else the best.
    stopped: teendo.SearchStopped | None = None  #: Why the rest is missing, if only the guarantees were in reach.

    @property
    def deal(self) -> teendo.Deal:
        """The deal that the played cards come from."""
        return self.after_discard or self.question.deal

    @property
    def rivals(self) -> tuple[int, ...] | None:
        """Those of the selfish results, if there are any."""
        return next((result.rivals for result in self.selfish.values()), None)


def answer(question: Question, progress: Progress | None = None, **limits: Any) -> Answer:
    """Solve the question. `limits` are `threads`, `table_mb` and `stop`; its time limit covers all the searches."""
    budget = TimeBudget(question.time_limit, **limits)
    if question.trump is None:
        if question.discard:
            raise teendo.InputError("a discard is given, so name the trump too")
        table = budget.ask(teendo.trump_table, question.deal, leader=question.leader, progress=progress)
        found = Answer(question, table, best_trump=table.best)
    else:
        found = _one_trump(question, question.trump, budget, progress)
    try:
        for more in (_with_full_caught, _with_selfish, _with_spread, _with_line):
            found = more(found, budget)
    except teendo.SearchStopped as stopped:
        return replace(found, stopped=stopped)
    return found


def _one_trump(question: Question, trump: teendo.Suit, budget: TimeBudget, progress: Progress | None) -> Answer:
    deal, leader, discard = question.deal, question.leader, None
    if question.discard or (deal.kitty and not question.played):
        named = question.discard or None
        discard = budget.ask(teendo.best_discard, deal, trump, leader=leader, discard=named, progress=progress)
        deal = discard.deal
    play = {"leader": leader, "played": question.played}
    cards = budget.ask(teendo.card_values, deal, trump, **play) if question.cards else None
    result = budget.ask(teendo.solve, deal, trump, **play) if cards is None else cards.now
    if discard is None:
        return Answer(question, {trump: result}, cards=cards)
    return Answer(question, {trump: replace(result, discard=discard.cards)}, cards=cards, after_discard=deal)


def _with_full_caught(found: Answer, budget: TimeBudget) -> Answer:
    question = found.question
    if question.played or not (question.deal.kitty and may_go_full_caught(question.deal)):
        return found
    return replace(found, full_caught=budget.ask(teendo.full_caught, question.deal))


def may_go_full_caught(deal: teendo.Deal) -> bool:
    return deal.rules.full_caught and deal.is_whole


def _with_selfish(found: Answer, budget: TimeBudget) -> Answer:
    question = found.question
    if not question.selfish:
        return found
    play = {"leader": question.leader, "played": question.played, "rivals": question.rivals}
    if question.trump is None or not question.cards:
        selfish = {trump: budget.ask(teendo.solve_selfish, found.deal, trump, **play) for trump in found.results}
        return replace(found, selfish=selfish)
    cards = budget.ask(teendo.selfish_card_values, found.deal, question.trump, **play)
    return replace(found, selfish={question.trump: cards.now}, selfish_cards=cards)


def _with_spread(found: Answer, budget: TimeBudget) -> Answer:
    question = found.question
    if not question.spread:
        return found
    play = {"leader": question.leader, "played": question.played}
    spread = {trump: budget.ask(teendo.selfish_spread, found.deal, trump, **play) for trump in found.results}
    return replace(found, spread=spread)


def _with_line(found: Answer, budget: TimeBudget) -> Answer:
    question = found.question
    if not question.line_of_play:
        return found
    trump = question.trump or found.best_trump
    rivals = found.rivals if question.seat is None else None
    play = {"leader": question.leader, "played": question.played, "seat": question.seat, "rivals": rivals}
    return replace(found, line=budget.ask(teendo.line_of_play, found.deal, trump, **play))
