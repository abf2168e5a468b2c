"""A match, one action at a time. Its record is the whole state, so the caller keeps that and nothing else."""

from collections import deque
from typing import Annotated, Any

import teendo
from teendo_cli.service.games import MatchQuestion
from teendo_cli.service.keys import SEAT, Fields, Json, Key, Kind, Question
from teendo_cli.service.questions import RECORD, rules_json
from teendo_cli.service.score import standing_json
from teendo_cli.service.views import view_json

#: The records last given out, so that the next step of a long match need not replay it from the start.
_recent: deque[tuple[str, teendo.GameState]] = deque(maxlen=32)


def _read_record(record: Any) -> teendo.GameState:
    return next((state for text, state in reversed(_recent.copy()) if text == record), None) or RECORD.kind.read(record)


class _Step(Question):
    action: Annotated[
        teendo.Action | None, Key(Kind("string", "ACTION", teendo.Action.parse), "One of the legal actions, to take.")
    ] = None
    seat: Annotated[int | None, Key(SEAT, "Whose view to give: that of the seat to act unless given.")] = None


class NewMatch(_Step, MatchQuestion):
    pass


class NextStep(_Step):
    record: Annotated[teendo.GameState, RECORD._replace(kind=RECORD.kind._replace(read=_read_record))]


def answer_json(fields: Fields) -> Json:
    step: _Step
    if "record" in fields:
        step = NextStep.read(fields)
        state = step.record
    else:
        step = NewMatch.read(fields)
        if step.action and step.seed is None:
            raise teendo.InputError("an action needs the record of its match")
        state = teendo.GameState.start(step.rules, seed=step.seed, players=step.players, dealer=step.dealer)
    if step.action:
        state = state.apply(step.action)
    record, view = teendo.format_record(state), view_json(state.view(step.seat))
    _recent.append((record, state))
    return rules_json(state.rules) | {
        "phase": state.phase,
        "to_act": state.to_act,
        "player": state.player,
        "legal": view["legal"] or [str(action) for action in state.legal],
        "view": view,
        "standing": standing_json(state.standing),
        "record": record,
    }
