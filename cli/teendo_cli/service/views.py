"""What one seat knows: typed in, taken from a record, or as the JSON that the referee and command bots exchange."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

import teendo
from teendo.advice.knowledge.given_view import given_view
from teendo_cli.service.advice import Knowledge, Moment
from teendo_cli.service.fields import given
from teendo_cli.service.keys import CARDS, COUNT, SEAT, SUIT, Fields, Json, Key, Kind, Question
from teendo_cli.service.questions import GameQuestion, Players, Trump, rules_json

Cards = tuple[teendo.Card, ...]
LONGEST_LIST = 200


def _list_of(name: str, read: Callable[[Any], Any], parts: type[Question] | None = None) -> Kind:
    def read_list(listed: Any) -> tuple[Any, ...]:
        if not isinstance(listed, list) or len(listed) > LONGEST_LIST:
            raise teendo.InputError(f"{name} must be a list of at most {LONGEST_LIST}")
        return tuple(map(read, listed))

    return Kind("array", name.upper(), read_list, parts=parts)


def _object(name: str, parts: type[Question]) -> Callable[[Any], Any]:
    def read_object(fields: Any) -> Question:
        if not isinstance(fields, dict):
            raise teendo.InputError(f"{name} must be an object, with the keys {', '.join(parts.KEYS)}")
        return parts.read(given(fields))

    return read_object


class EventFields(Question):
    verb: Annotated[str, Key(Kind("string", "VERB"), "What was done, such as pull or give.", required=True)]
    seat: Annotated[int, Key(SEAT, "Who did it.", required=True)]
    other: Annotated[int | None, Key(SEAT, "To or from whom.")] = None
    cards: Annotated[Cards, Key(CARDS, "The cards, if this seat saw them.")] = ()
    count: Annotated[int, Key(COUNT, "How many cards, seen or not.")] = 0
    suit: Annotated[teendo.Suit | None, Key(SUIT, "The suit that was named.")] = None


class DebtFields(Question):
    debtor: Annotated[int, Key(SEAT, "The seat that was short.", required=True)]
    creditor: Annotated[int, Key(SEAT, "The seat that was over.", required=True)]
    tricks: Annotated[int, Key(COUNT, "How many are still to settle.", required=True)]


_EVENTS = _list_of("events", _object("an event", EventFields), EventFields)
_DEBTS = _list_of("debts", _object("a debt", DebtFields), DebtFields)
_FACE_UP = Key(_list_of("face_up", teendo.parse_cards), "In 7-8, by seat: the unplayed cards that lie face up.")
_COVERING = Key(_list_of("covering", teendo.parse_cards), "In 7-8, by seat: those with a card beneath.")


class ViewFields(GameQuestion):
    """Those of `teendo.View`. `view_json` adds what follows from them, and that is not read back."""

    seat: Annotated[int, Key(SEAT, "Whose view it is; 0 leads first.", required=True)]
    phase: Annotated[str, Key(Kind("string", "DECISION"), "The question before the seat to act.", required=True)]
    to_act: Annotated[int | None, Key(SEAT, "Whose turn it is: this seat's unless given.")] = None
    hand: Annotated[Cards, Key(CARDS, "This seat's cards now.", required=True)]
    trump: Trump = None
    leader: Annotated[int, Key(SEAT, "Who leads to the first trick.")] = 0
    played: Annotated[Cards, Key(CARDS, "The cards played so far, in order.")] = ()
    events: Annotated[Sequence[EventFields], Key(_EVENTS, "What happened before the first lead, in order.")] = ()
    sand: Annotated[Cards, Knowledge.KEYS["sand"]] = ()
    face_up: Annotated[Sequence[Cards], _FACE_UP] = ()
    covering: Annotated[Sequence[Cards], _COVERING] = ()
    debts: Annotated[Sequence[DebtFields], Key(_DEBTS, "Pulls or gifts to come, the one in progress first.")] = ()
    score: Annotated[Sequence[int], Key(_list_of("score", COUNT.read), "The match score, by seat.")] = ()
    players: Players = None


_VIEW = Kind("object", "VIEW", _object("view", ViewFields), parts=ViewFields)


class GivenView(Question):
    view: Annotated[ViewFields, Key(_VIEW, "A seat's view, as the referee gives it.", flags=None, required=True)]


SEATS_KNOWLEDGE = (Knowledge, Moment, GivenView)


def read_view(fields: Fields) -> teendo.View:
    """Return the view of a seat that has something to decide, from any of the forms in `SEATS_KNOWLEDGE`."""
    if len(forms := [key for key in ("view", "record", "hand") if key in fields]) > 1:
        numbered = ". To pick a hand of a record, use hand_number" if forms == ["record", "hand"] else ""
        raise teendo.InputError(f"give {' or '.join(forms)}, not both{numbered}")
    if "view" not in fields:
        return (Moment if "record" in fields else Knowledge).read(fields).view()
    known = GivenView.read(fields).view
    parts: Json = {name: getattr(known, name) for name in ViewFields.KEYS if name not in GameQuestion.KEYS}
    parts |= {name: [vars(each) for each in parts[name]] for name in ("events", "debts")}
    return given_view(known.rules, **parts)


def view_json(view: teendo.View) -> Json:
    return rules_json(view.rules) | {
        "seat": view.seat,
        "phase": view.phase,
        "to_act": view.to_act,
        "hand": list(view.hand),
        "trump": view.trump,
        "leader": view.leader,
        "played": view.played,
        "events": [
            {name: getattr(event, name) for name in EventFields.KEYS} | {"cards": list(event.cards)}
            for event in view.events
        ],
        "sand": list(view.sand),
        "face_up": [list(cards) for cards in view.face_up],
        "covering": [list(cards) for cards in view.covering],
        "debts": [debt._asdict() for debt in view.debts],
        "score": view.score,
        "players": view.players,
        "legal": [str(action) for action in view.legal],
        "trick": view.trick,
        "seats": [view.seat_of(place) for place in range(len(view.played))],
        "won": view.won,
        "needs": view.needs,
        "hand_sizes": view.hand_sizes,
    }
