"""The keys that tell a hand, which every question about one takes; and a seat's view as JSON, out and in."""

from collections.abc import Callable
from functools import cached_property
from typing import Annotated, Any, ClassVar

import teendo
from teendo_cli.service.answers import Json, pick, rules_json
from teendo_cli.service.keys import CARDS, COUNT, SEAT, SWITCH, Key, Keys, Kind, Players, Question, read_number, text

LONGEST_LIST = 200
_CARDS = CARDS._replace(read=teendo.parse_cards)
_SUIT = Kind(("string",), "SUIT", teendo.parse_trump)
_PLAYER = Kind(("integer", "string"), "SEAT", read_number)


def _read_hand(cards: Any) -> teendo.Hand:
    if len(hand := teendo.Hand(named := teendo.parse_cards(cards))) < len(named):
        raise teendo.InputError(f"a card is named twice in {' '.join(named)}")
    return hand


def _list_of(name: str, read: Callable[[Any], Any], parts: type[Keys] | None = None) -> Kind:
    def read_list(listed: Any) -> tuple[Any, ...]:
        if not isinstance(listed, list) or len(listed) > LONGEST_LIST:
            raise teendo.InputError(f"{name} must be a list of at most {LONGEST_LIST}")
        return tuple(map(read, listed))

    return Kind(("array",), name.upper(), read_list, parts)


def _object(name: str, parts: type[Keys], make: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def read_object(fields: Any) -> Any:
        if not isinstance(fields, dict):
            raise teendo.InputError(f"{name} must be an object, with the keys {', '.join(parts.KEYS)}")
        return make(parts.read(fields))

    return read_object


_HAND = CARDS._replace(read=_read_hand)
SPENT_BY_SEAT = _list_of("contracts by seat", lambda own: own)
NUMBERS = _list_of("numbers by seat", read_number)


class EventKeys(Keys):
    verb: Annotated[str, Key(text("VERB"), "What was done, such as pull or give.", required=True)]
    seat: Annotated[int, Key(SEAT, "Who did it.", required=True)]
    other: Annotated[int | None, Key(SEAT, "To or from whom.")] = None
    cards: Annotated[teendo.Hand, Key(_HAND, "The cards, if this seat saw them.")] = teendo.Hand()
    count: Annotated[int, Key(COUNT, "How many cards, seen or not.")] = 0
    suit: Annotated[teendo.Suit | None, Key(_SUIT, "The suit that was named.")] = None


class DebtKeys(Keys):
    debtor: Annotated[int, Key(SEAT, "The seat that was short.", required=True)]
    creditor: Annotated[int, Key(SEAT, "The seat that was over.", required=True)]
    tricks: Annotated[int, Key(COUNT, "How many are still to settle.", required=True)]


_EVENTS = _list_of("events", _object("an event", EventKeys, lambda keys: teendo.Event(**vars(keys))), EventKeys)
_DEBTS = _list_of("debts", _object("a debt", DebtKeys, lambda keys: teendo.Debt(**vars(keys))), DebtKeys)
_SPENT = "In Polish 3-5-8, the contracts that the caller has named before."
_FACE_UP = Key(_list_of("face_up", _read_hand), "In 7-8, by seat: the unplayed cards that lie face up.")
_COVERING = Key(_list_of("covering", _read_hand), "In 7-8, by seat: those with a card beneath.")


class ViewKeys(Question):
    """Those of `teendo.View`. `view_json` adds what follows from them, and that is not read back."""

    seat: Annotated[int, Key(SEAT, "Whose view it is; 0 leads first.", required=True)]
    phase: Annotated[str, Key(text("DECISION"), "The question before the seat to act.", required=True)]
    to_act: Annotated[int | None, Key(SEAT, "Whose turn it is: this seat's unless given.")] = None
    hand: Annotated[teendo.Hand, Key(_HAND, "This seat's cards now.", required=True)]
    trump: Annotated[teendo.Suit | None, Key(_SUIT, "The trump, once it is named.")] = None
    leader: Annotated[int, Key(SEAT, "Who leads to the first trick.")] = 0
    played: Annotated[Any, Key(_CARDS, "The cards played so far, in order.")] = ()
    events: Annotated[Any, Key(_EVENTS, "What happened before the first lead, in order.")] = ()
    sand: Annotated[teendo.Hand, Key(_HAND, "The two face-up cards of 532.")] = teendo.Hand()
    face_up: Annotated[Any, _FACE_UP] = ()
    covering: Annotated[Any, _COVERING] = ()
    debts: Annotated[Any, Key(_DEBTS, "Pulls or gifts to come, the one in progress first.")] = ()
    score: Annotated[Any, Key(_list_of("score", read_number), "The match score, by seat.")] = ()
    spent: Annotated[Any, Key(_list_of("spent", teendo.parse_trump), _SPENT)] = ()
    players: Players = ()

    def view(self) -> "teendo.View":
        parts = {name: getattr(self, name) for name in _VIEW_KEYS}
        parts["to_act"] = self.seat if self.to_act is None else self.to_act
        return teendo.View(rules=self.rules, **parts)


_VIEW_KEYS = [name for name in ViewKeys.KEYS if name not in Question.KEYS]


def view_json(view: "teendo.View") -> Json:
    seats = [view.seat_of(place) for place in range(len(view.played))]
    facts = pick(view, " ".join(_VIEW_KEYS) + " legal trick won needs hand_sizes")
    return rules_json(view.rules) | facts | {"seats": seats}


_DEAL = Kind(("string", "array", "object"), "DEAL")
_VIEW = Kind(("object",), "VIEW", _object("view", ViewKeys, ViewKeys.view), ViewKeys)
_OWN = Kind(("string", "array", "integer"), "CARDS", read_number)
_PLAYED = 'The cards played so far, in order. x is a small card and ? any: "AH xH ?".'
_UP = "The last hand's tricks up and down, by this hand's seats: +2,-1,-1."
_EVENT = "Something from before the first lead, in order: '0: pull 9H from 2', '1: give ?? to 2'."
_SETTLED = "The hands are as they were at the first lead, and any kitty is out of play."
_PILES = "In 7-8, by seat, with (?) on a pile: 'KS(?) 9D / QH(?)'."
_PHASE = "give, trump, redeal, owe, return, caught, sand, discard or play. Worked out unless given."
_NUMBER = "Which hand of a record: the last unless given."
#: The keys of which one holds the cards.
TELLINGS = ("deal", "record", "view", "hand", "steps")


class HandQuestion(Question):
    """A hand, told in any way. The keys are those of `teendo.tell`."""

    ONE_OF: ClassVar[tuple[str, ...]] = (*TELLINGS, "played")

    deal: Annotated[Any, Key(_DEAL, "The hands in playing order, then any kitty.", flags=None)] = None
    record: Annotated[Any, Key(text("RECORD"), "The text of a record.", flags=None)] = None
    view: Annotated[Any, Key(_VIEW, "A seat's view, as the referee gives it.", flags=None)] = None
    hand: Annotated[Any, Key(_OWN, "One player's cards. Beside a record, which of its hands.", flags=None)] = None
    steps: Annotated[Any, Key(Kind(("array",), "STEPS"), "What one player has seen, in order.", flags=None)] = None
    trump: Annotated[Any, Key(_SUIT, "S, H, D, C, a suit's name, or NT for none.", ("--trump", "-t"))] = None
    played: Annotated[Any, Key(Kind(("string", "array", "object"), "CARDS"), _PLAYED)] = None
    discard: Annotated[Any, Key(CARDS, 'The cards that were put away: "9S 8D".')] = None
    players: Players = None
    seat: Annotated[Any, Key(_PLAYER, "Your seat or name, and whose a lone hand is; 0 leads first.")] = None
    leader: Annotated[Any, Key(_PLAYER, "Who leads first: seat 0 unless given.", rare=True)] = None
    up: Annotated[Any, Key(Kind(("array", "string"), "TRICKS"), _UP, rare=True)] = None
    spent: Annotated[Any, Key(Kind(("array", "string"), "CONTRACTS"), _SPENT, rare=True)] = None
    events: Annotated[Any, Key(Kind(("array", "string"), "TEXT"), _EVENT, ("--event",), repeats=True, rare=True)] = None
    first: Annotated[Any, Key(CARDS, "The cards on which trump was called.", rare=True)] = None
    sand: Annotated[Any, Key(CARDS, "The two face-up cards of 532.", rare=True)] = None
    settled: Annotated[Any, Key(SWITCH, _SETTLED, rare=True)] = None
    face_up: Annotated[Any, Key(text("CARDS"), _PILES, rare=True)] = None
    phase: Annotated[Any, Key(text("DECISION"), _PHASE, rare=True)] = None
    hand_number: Annotated[Any, Key(COUNT, _NUMBER, ("--hand",), rare=True)] = None
    at: Annotated[Any, Key(text("ACTION"), "The moment before this card or action, not the end.", rare=True)] = None

    @cached_property
    def told(self) -> teendo.ToldHand:
        return self._tell()

    def _tell(self, **instead: Any) -> teendo.ToldHand:
        said = {name: getattr(self, name) for name in HandQuestion.KEYS} | instead
        if said["record"] is not None and isinstance(said["hand"], int):
            said["hand_number"], said["hand"] = said["hand"], None
        elif said["deal"] is not None and isinstance(said["hand"], int):
            said["hand"] = None  # A row's own numbering.
        if len(forms := [name for name in TELLINGS if said[name] is not None]) > 1:
            raise teendo.InputError(f"give {' or '.join(forms[:2])}, not both")
        if not isinstance(said["record"], str | teendo.GameState | None if said["record"] else object):
            raise teendo.InputError("a record must be text")
        sources = [source for name in ("deal", "record", "view") if (source := said.pop(name)) is not None]
        return teendo.tell(*sources, number=said.pop("hand_number"), **said)

    @property
    def rules(self) -> teendo.Rules:
        return self.told.rules

    @property
    def names(self) -> tuple[str, ...]:
        """The names that were given, or else the seats' roles."""
        return self.told.players or self.rules.roles

    @property
    def named(self) -> teendo.ToldHand:
        """The hand with those names, for answers in sentences. A match has names of its own."""
        has_names = self.told.players or self.told.hands_with_play
        return self.told if has_names else teendo.tell(self.told, players=self.names)
