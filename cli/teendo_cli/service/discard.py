"""What to throw away for the kitty or sand, and who is sure of a full caught."""

from typing import Any, NamedTuple

import teendo
from teendo.solving.limits import Limits
from teendo_cli.service.keys import Json, Progress
from teendo_cli.service.questions import DealQuestion, TimeLimit, deal_json

STEPS = 100  # Of the progress, which covers all the trumps.


class DiscardQuestion(DealQuestion):
    """With no trump, it asks about each suit."""

    time_limit: TimeLimit = None


class Choice(NamedTuple):
    best: teendo.Discard
    named: teendo.Discard | None


class Answer(NamedTuple):
    question: DiscardQuestion
    choices: list[Choice]
    full_caught: teendo.FullCaught | None


def answer(question: DiscardQuestion, progress: Progress = None, **resources: Any) -> Answer:
    """Find the best discard for each trump asked about, and value the one named beside it."""
    if question.played:
        raise teendo.InputError("the discard comes before the play: leave out the played cards")
    limits = Limits(question.time_limit, **resources)
    deal, trumps = question.deal, teendo.SUITS if question.trump is None else [question.trump]
    start: Json = {"leader": question.leader, "within": limits}
    parts_done = dict.fromkeys(trumps, 0.0)

    def choose(trump: teendo.Suit) -> Choice:
        def note(done: int, total: int) -> None:
            parts_done[trump] = done / total
            if progress:
                progress(int(STEPS * sum(parts_done.values()) / len(trumps)), STEPS)

        # The named one first, as it may be refused.
        named = teendo.best_discard(deal, trump, discard=question.discard, **start) if question.discard else None
        return Choice(teendo.best_discard(deal, trump, progress=note, **start), named)

    if (threads := min(limits.threads, len(trumps))) == 1:
        choices = list(map(choose, trumps))
    else:
        from teendo_cli.service.in_order import in_order  # Slow to import.

        with in_order(choose, trumps, threads, limits.stop.set) as chosen:
            choices = list(chosen)
    return Answer(question, choices, teendo.full_caught(deal) if may_go_full_caught(deal) else None)


def make_one(question: DiscardQuestion, progress: Progress = None, **resources: Any) -> Json:
    """Make the discard that is named, or else the best, with none of the searches that a comparison needs."""
    if question.trump is None:
        raise teendo.InputError("there is no trump: give it under the key 'trump'")
    start = {"leader": question.leader, "time_limit": question.time_limit, "progress": progress, **resources}
    made = teendo.best_discard(question.deal, question.trump, discard=question.discard or None, **start)
    return _question_json(question) | {"trump": question.trump} | _discard_json(made)


def may_go_full_caught(deal: teendo.Deal) -> bool:
    return deal.rules.full_caught and deal.is_whole


def answer_json(answer: Answer) -> Json:
    question, choices, caught = answer
    trumps = {
        best.trump: _discard_json(named) | {"best": _discard_json(best)} if named else _discard_json(best)
        for best, named in choices
    }
    fields = {"trumps": trumps} if question.trump is None else {"trump": question.trump, **trumps[question.trump]}
    return _question_json(question) | fields | ({"full_caught": full_caught_json(caught)} if caught else {})


def _question_json(question: DiscardQuestion) -> Json:
    return deal_json(question.deal) | {"leader": question.leader, "caller": question.rules.caller}


def _discard_json(discard: teendo.Discard) -> Json:
    return {"discard": " ".join(discard.cards), "guarantee": discard.guarantee, "after_discard": str(discard.deal)}


def full_caught_json(caught: teendo.FullCaught) -> Json:
    sure = [{"seat": one.seat, "trump": one.trump, "discard": " ".join(one.cards)} for one in caught.sure]
    return {"leads": caught.leads, "sure": sure}
