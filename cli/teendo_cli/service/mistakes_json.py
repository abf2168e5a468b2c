"""A judgement as JSON: the mistakes, every decision, and the habits of a match."""

from collections.abc import Callable, Sequence
from math import isfinite

import teendo
from teendo_cli.service.keys import Json


def judgement_json(judgement: teendo.Judgement | None, with_open_cards: Callable[[teendo.Decision], Json]) -> Json:
    """`with_open_cards` gives a mistake's `cost` and `punished_by`."""
    if judgement is None:
        return {"mistakes": None, "decisions": None, "notes": []}

    def mistake_json(mistake: teendo.Decision) -> Json:
        words = {"text": judgement.explain(mistake), "why": mistake.why, "habit": mistake.habit or None}
        return _decision_json(mistake) | words | with_open_cards(mistake)

    return {
        "mistakes": list(map(mistake_json, judgement.mistakes)),
        "decisions": [_decision_json(it) | {"mistake": it.mistake, "sound": it.sound} for it in judgement.decisions],
        "notes": judgement.notes,
    }


def _decision_json(decision: teendo.Decision) -> Json:
    return {
        "action": decision.spell(decision.action),
        "seat": decision.seat,
        "trick": decision.trick,
        "loss": round(decision.loss, 4),
        "margin": round(decision.margin, 4) if isfinite(decision.margin) else None,
        "best": decision.spell(decision.best),
        "samples": decision.samples,
    }


def habits_json(players: Sequence[teendo.PlayerHabits]) -> list[Json]:
    return [
        {
            "player": own.player,
            "hands": own.hands,
            "mistakes": own.mistakes,
            "lost_a_hand": round(own.lost_a_hand, 4),
            "habit": own.habit or None,
            "habit_times": own.habit_times,
            "habit_loss": round(own.habit_loss, 4),
        }
        for own in players
    ]
