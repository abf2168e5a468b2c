"""One hand as a record of its own, made from a deal or taken out of a match."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated

import teendo
from teendo_cli.service.keys import CARDS, COUNT, Fields, Json, Key, Question
from teendo_cli.service.position import PositionQuestion
from teendo_cli.service.questions import TRUMP, Players, Record, deal_json


class DealToRecord(PositionQuestion):
    trump: Annotated[teendo.Suit, TRUMP._replace(required=True)]


class HandOfRecord(Question):
    record: Record
    hand: Annotated[int | None, Key(COUNT, "Which hand of a record: the last unless given.")] = None
    players: Players = None
    played: Annotated[tuple[teendo.Card, ...] | None, Key(CARDS, "Cards in place of those in the record.")] = None


def record_json(fields: Fields) -> Json:
    """Return the hand's record, and how it stood at the first lead."""
    if "record" in fields:
        question = HandOfRecord.read(fields)
        numbers = question.record.hands_with_play
        start, played = _out_of_match(question)
    else:
        dealt = DealToRecord.read(fields)
        start, played, numbers = _from_deal(dealt), dealt.played, (1,)
    end, view = _after(start, played), start.view()
    assert start.position is not None
    return deal_json(start.position.deal) | {
        "players": view.players,
        "needs": view.needs,
        "leader": view.leader,
        "trump": view.trump,
        "played": " ".join(played),
        "hand": start.standing.number,
        "hands_with_play": numbers,
        "record": teendo.format_record(end),
    }


def _from_deal(question: DealToRecord) -> teendo.GameState:
    """Return the state at the first lead. Whatever is offered before it is declined, the kitty apart."""
    deal, discard = question.deal, question.discard
    if not deal.is_whole or question.leader:
        raise teendo.InputError(
            f"a record holds a whole hand in which {question.names[0]} leads first: keep this one by its link"
        )
    state = teendo.GameState(teendo.Standing.start(deal.rules, players=question.names))
    state = state.with_deal(deal, settled=bool(deal.rules.kitty_size) and not discard)
    answers = {"trump": f"trump {question.trump}", "sand": "take", "discard": " ".join(["discard", *discard])}
    while state.position is None:
        state = state.apply(answers.get(state.phase, "pass"))
    return state


def _out_of_match(question: HandOfRecord) -> tuple[teendo.GameState, Sequence[teendo.Card]]:
    """Return the state at the first lead, in a match that begins with this hand, and the cards played from there."""
    numbers = question.record.hands_with_play
    if not numbers:
        raise teendo.InputError("no hand in this record has a deal, a trump and all that comes before a lead")
    if question.hand is not None and question.hand not in numbers:
        raise teendo.InputError(
            f"hand {question.hand} has no cards; the first that has is {numbers[0]}, the last {numbers[-1]}"
        )
    history = list(question.record.history(question.hand or numbers[-1]))
    dealt = history[0][0]
    assert dealt.deal is not None
    before, rules = dealt.standing, dealt.rules
    standing = teendo.Standing.start(
        rules,
        players=question.players or before.by_seat(before.players),
        score=before.by_seat(before.score),
        up=before.by_seat(before.up),
        number=before.number,
    )
    seen = dealt.view(rules.caller).hand
    first = seen if len(seen) == rules.call_cards else teendo.Hand()
    opening = [action for _, action in history if action.verb != "play"]
    played = (
        [action.card for _, action in history if action.verb == "play"] if question.played is None else question.played
    )
    # A hand was settled if its actions do not reach the first lead without the pulls, exchange or discard.
    with suppress(teendo.InputError):
        start = _after(teendo.GameState(standing).with_deal(dealt.deal, first=first), opening)
        if start.position:
            return start, played
    return _after(teendo.GameState(standing).with_deal(dealt.deal, first=first, settled=True), opening), played


def _after(state: teendo.GameState, actions: Sequence[teendo.Action | str]) -> teendo.GameState:
    for action in actions:
        state = state.apply(action)
    return state
