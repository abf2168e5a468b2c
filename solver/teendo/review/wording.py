"""Verdicts in plain words."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from teendo.core.cards import symbols
from teendo.game.actions import Action

if TYPE_CHECKING:
    from teendo.review.verdicts import Verdict

_MOST_NAMED = 3


def explain(verdict: "Verdict", players: Sequence[str], needs: Sequence[int | None]) -> str:
    name, choice = players[verdict.seat], _name(verdict.action)
    opening = {
        "play": f"Trick {verdict.trick}: {name}'s {choice}",
        "trump": f"{name}'s trump, {choice},",
        "discard": f"{name}'s discard of {choice}",
    }[verdict.action.verb]
    if verdict.cost:
        tricks = "a trick" if verdict.cost == 1 else f"{verdict.cost} tricks"
        quota = f" and put the {needs[verdict.seat]} needed at risk" if verdict.threw_away_quota else ""
        *others, last = map(_name, verdict.better[:_MOST_NAMED])
        better = f"{', '.join(others)} or {last}" if others else last
        keeps = f"{better[0].upper()}{better[1:]} would have made sure of {verdict.before}, not {verdict.after}."
        text = f"{opening} cost {tricks}{quota}. {keeps}"
    elif verdict.trick:
        text = f"{opening} cost {name} nothing."
    else:
        text = f"{opening} was as good as any: it made sure of {verdict.after}."
    safe = [f"{players[seat]}'s {needs[seat]}" for seat in verdict.made_safe]
    if safe:
        return f"{text} It made {' and '.join(safe)} safe."
    return f"{text} It helped {' and '.join(players[seat] for seat in verdict.helped)}." if verdict.helped else text


def _name(action: Action) -> str:
    return action.suit.word if action.suit else symbols(action.cards)
