"""The one JSON form that every command and the web page give for an answer."""

from typing import Any

import teendo
from teendo_cli.service.solve import Answer


def answer_json(answer: Answer) -> dict[str, Any]:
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
        fields["line_of_play"] = line_json(answer.line)
    return fields | (error_json(answer.stopped) if answer.stopped else {})


def _trump_json(answer: Answer, trump: teendo.Suit) -> dict[str, Any]:
    fields = result_json(answer.results[trump])
    if trump in answer.selfish:
        fields["tricks"] = answer.selfish[trump].tricks
    if trump in answer.spread:
        fields["spread"] = [{"rivals": one.rivals, "tricks": one.tricks} for one in answer.spread[trump].values()]
    return fields


def rules_json(rules: teendo.Rules) -> dict[str, Any]:
    """Return the keys that every answer starts with."""
    return {"game": rules.game, "options": dict(rules.options)}


def deal_json(deal: teendo.Deal) -> dict[str, Any]:
    return rules_json(deal.rules) | {"deal": str(deal)}


def result_json(result: teendo.Result) -> dict[str, Any]:
    fields: dict[str, Any] = {"guaranteed": result.guaranteed, "at_most": result.at_most, "share": result.share}
    if result.discard:
        fields |= {"discard": " ".join(result.discard), "guarantee": result.guaranteed[result.rules.caller]}
    return fields


def discard_json(discard: teendo.Discard) -> dict[str, Any]:
    return {"discard": " ".join(discard.cards), "guarantee": discard.guarantee, "after_discard": str(discard.deal)}


def full_caught_json(caught: teendo.FullCaught) -> dict[str, Any]:
    sure = [{"seat": one.seat, "trump": one.trump, "discard": " ".join(one.cards)} for one in caught.sure]
    return {"leads": caught.leads, "sure": sure}


def line_json(line: teendo.Line) -> dict[str, Any]:
    return {
        "trump": line.end.trump,
        **({"seat": line.seat} if line.rivals is None else {"rivals": line.rivals}),
        "tricks": line.tricks,
        "played": " ".join(line.played),
        "leaders": [trick.leader for trick in line],
        "winners": [trick.winner for trick in line],
    }


def error_json(error: teendo.TeendoError) -> dict[str, Any]:
    """Return the message, with the bounds that a stopped search had proved."""
    bounds = {"lower": error.lower, "upper": error.upper} if isinstance(error, teendo.SearchStopped) else {}
    return {"error": str(error), **bounds}
