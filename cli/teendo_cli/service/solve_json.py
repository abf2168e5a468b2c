"""A solved deal as JSON, the same for `solve`, `batch` and the board."""

from collections.abc import Sequence

import teendo
from teendo_cli.service.discard import full_caught_json
from teendo_cli.service.keys import Json
from teendo_cli.service.questions import deal_json, error_json
from teendo_cli.service.solve import Answer


def answer_json(answer: Answer) -> Json:
    """Return the answer as docs/notation.md describes it. It repeats the question, so it can be asked again."""
    question = answer.question
    fields = deal_json(question.deal) | {"quotas": question.deal.rules.quotas, "leader": question.leader}
    if answer.rivals:
        fields["rivals"] = answer.rivals
    if question.trump is None:
        trumps = {trump: _trump_json(answer, trump) for trump in answer.results}
        fields |= {"trumps": trumps, "best_trump": answer.best_trump}
    else:
        fields["trump"] = question.trump
        if question.played or question.cards:
            fields["played"] = " ".join(question.played)
        fields |= _trump_json(answer, question.trump)
    if answer.cards is not None:
        cards = {card: result.guaranteed for card, result in answer.cards.items()}
        fields |= {"to_play": answer.cards.position.to_play, "cards": cards, "best_card": answer.cards.best}
    if answer.selfish_cards is not None:
        fields["selfish_cards"] = {card: result.tricks for card, result in answer.selfish_cards.items()}
        fields["best_selfish_card"] = answer.selfish_cards.best
    if answer.full_caught:
        fields["full_caught"] = full_caught_json(answer.full_caught)
    if answer.line:
        fields["line_of_play"] = _line_json(answer.line)
    return fields | (error_json(answer.stopped) if answer.stopped else {})


def _trump_json(answer: Answer, trump: teendo.Suit) -> Json:
    result = answer.results[trump]
    fields: Json = {"guaranteed": result.guaranteed, "at_most": result.at_most, "share": result.share}
    if result.discard:
        fields |= {"discard": " ".join(result.discard), "guarantee": result.guaranteed[result.rules.caller]}
    if trump in answer.selfish:
        fields["tricks"] = answer.selfish[trump].tricks
    if trump in answer.spread:
        fields["spread"] = [{"rivals": one.rivals, "tricks": one.tricks} for one in answer.spread[trump].values()]
    return fields


def _line_json(line: teendo.Line) -> Json:
    return {
        "trump": line.end.trump,
        **({"seat": line.seat} if line.rivals is None else {"rivals": line.rivals}),
        "tricks": line.tricks,
        "played": " ".join(line.played),
        "leaders": [trick.leader for trick in line],
        "winners": [trick.winner for trick in line],
    }


def marks_json(solved: Answer) -> dict[str, list[str]]:
    """Return each trump's and card's tricks against the quotas: the selfish tricks if they were asked for."""
    tricks: dict[str, Sequence[int]]
    if solved.question.selfish:
        tricks = {suit: result.tricks for suit, result in solved.selfish.items()}
        tricks |= {card: result.tricks for card, result in (solved.selfish_cards or {}).items()}
    else:
        tricks = {suit: result.guaranteed for suit, result in solved.results.items()}
        tricks |= {card: result.guaranteed for card, result in (solved.cards or {}).items()}
    return {key: list(map(teendo.quota_mark, by_seat, solved.deal.rules.quotas)) for key, by_seat in tricks.items()}
