"""What to do now, and which trump to call, from what one player knows."""

import re
from collections.abc import Callable, Sequence
from typing import Annotated, Any, NamedTuple

import teendo
from teendo.advice.knowledge.unnamed import remembered_view
from teendo.game.records.remembered import RememberedRecord
from teendo_cli.service.keys import (
    CARDS,
    COUNT,
    MARKED_CARDS,
    SEAT,
    SECONDS,
    Json,
    Key,
    Kind,
    Progress,
    Question,
)
from teendo_cli.service.questions import GameQuestion, MarkedPlayed, Seed, Trump, Where, rules_json

AnyAdvice = teendo.Advice | teendo.TrumpAdvice
AnyRecord = teendo.GameState | RememberedRecord
Cards = tuple[teendo.Card, ...]


def _read_up(up: Any) -> Any:
    if not isinstance(up, str):
        return up
    text = re.sub("[−–]", "-", up).strip()
    if not re.fullmatch(r"[+-]?[0-9]{1,3}([ ,]+[+-]?[0-9]{1,3}){1,2}", text):
        raise teendo.InputError("give a number for each seat, such as +2,-1,-1")
    return [int(word) for word in text.replace(",", " ").split()]


_DECISIONS = "give, trump, redeal, owe, return, caught, sand, discard or play"
_PHASE = Key(Kind("string", "DECISION"), f"{_DECISIONS}. Worked out unless given.")
_EVENT = "Something from before the first lead, in order: '0: pull 9H from 2', '1: give ?? to 2'."
_EVENTS = Key(Kind("array", "TEXT", also=("string",)), _EVENT, ("--event",), repeats=True)
_UP = Key(
    Kind("array", "TRICKS", _read_up, also=("string",)),
    "The last hand's tricks up and down, by this hand's seats: +2,-1,-1.",
)
_FACE_UP = Key(Kind("string", "CARDS"), "In 7-8, by seat, with (?) on a pile: 'KS(?) 9D / QH(?)'.")
_CONSIDER = Key(
    Kind("array", "CARDS", also=("string",)), "A discard or gift to value besides the shortlist.", repeats=True
)
_AT = Key(Kind("string", "ACTION"), "In a record, the moment before this card or action, not its end.")
_HAND_NUMBER = Key(COUNT, "In which hand of the record that moment is: the last unless given.", ("--hand",))
_METHOD = Key(Kind("string", "METHOD"), "playouts, which is real play, or open: each deal solved with its cards open.")


class _SampledQuestion(Question):
    method: Annotated[str, _METHOD] = "playouts"
    samples: Annotated[int | None, Key(COUNT, "How many deals to try: more are slower and surer.")] = None
    seed: Seed = None
    time_limit: Annotated[float | None, Key(SECONDS, "Answer with what is known by then.")] = None

    @property
    def effort(self) -> Json:
        return {"method": self.method, "samples": self.samples, "seed": self.seed, "time_limit": self.time_limit}


class TrumpQuestion(_SampledQuestion, GameQuestion):
    cards: Annotated[Cards, Key(CARDS, "The cards that the caller has seen.", flags=None, required=True)]


class Knowledge(GameQuestion):
    """What a player knows, under the names that `make_view` takes."""

    hand: Annotated[str | Sequence[str], Key(MARKED_CARDS, "Your cards.", flags=None, required=True)]
    trump: Trump = None
    played: MarkedPlayed = ()
    seat: Annotated[int | None, Key(SEAT, "Your seat; 0 leads first. In play, the cards tell it.")] = None
    leader: Annotated[int | None, Key(SEAT, "Who led to the first trick, if not the usual seat.")] = None
    phase: Annotated[str | None, _PHASE] = None
    events: Annotated[Sequence[str], _EVENTS] = ()
    up: Annotated[Sequence[int] | None, _UP] = None
    sand: Annotated[Cards, Key(CARDS, "The two face-up cards of 532.")] = ()
    discard: Annotated[Cards, Key(CARDS, "The cards that you put away.")] = ()
    face_up: Annotated[str, _FACE_UP] = ""

    def view(self) -> teendo.View:
        known = {name: getattr(self, name) for name in Knowledge.KEYS if name not in GameQuestion.KEYS}
        return teendo.make_view(game=_named_game(self), **known)


def read_any_record(read: Callable[[], teendo.GameState]) -> AnyRecord:
    try:
        return read()
    except teendo.HalfRememberedError as error:
        if error.record is None:
            raise
        return error.record


def examples_of(record: AnyRecord) -> tuple[teendo.GameState, ...]:
    return (record,) if isinstance(record, teendo.GameState) else record.examples


def _read_record(record: Any) -> AnyRecord:
    return record if isinstance(record, AnyRecord) else read_any_record(lambda: teendo.parse_record(record))


_RECORD = Key(Kind("string", "RECORD", _read_record), "The text of a record.", flags=None, required=True)


class Moment(Question):
    """A point in a record."""

    record: Annotated[AnyRecord, _RECORD]
    at: Annotated[str | None, _AT] = None
    hand_number: Annotated[int | None, _HAND_NUMBER] = None

    def view(self) -> teendo.View:
        states = list(map(self._moment_in, examples_of(self.record)))
        if isinstance(self.record, teendo.GameState):
            return states[0].view()
        return remembered_view(self.record, states)

    def _moment_in(self, state: teendo.GameState) -> teendo.GameState:
        if self.at is None:
            return state
        wanted = teendo.Action.parse(self.at)
        for before, action in state.history(self.hand_number):
            if wanted in (action, teendo.Action(action.verb)):
                return before
        hand = "the last hand" if self.hand_number is None else f"hand {self.hand_number}"
        raise teendo.InputError(f"'{wanted}' is not in {hand} of the record")


class AdviceQuestion(_SampledQuestion):
    """It goes with the keys of a seat's knowledge: see views.py."""

    consider: Annotated[Sequence[str], _CONSIDER] = ()
    where: Where = None


class Answer(NamedTuple):
    advice: AnyAdvice
    hand: teendo.Hand
    trump: teendo.Suit | None
    needs: int | None  #: None if the seat has no aim of its own.


def advise(question: AdviceQuestion, view: teendo.View, progress: Progress = None, **resources: Any) -> Answer:
    asked: Json = {"consider": question.consider, "where": question.where, **question.effort}
    advice = teendo.advise(view, progress=progress, **asked, **resources)
    return Answer(advice, view.hand, view.trump, view.needs[view.seat])


def advise_trump(question: TrumpQuestion, progress: Progress = None, **resources: Any) -> Answer:
    game = _named_game(question)
    advice = teendo.advise_trump(question.cards, game=game, progress=progress, **question.effort, **resources)
    return Answer(advice, teendo.Hand(question.cards), None, advice.rules.quotas[advice.seat])


def _named_game(question: GameQuestion) -> str | teendo.Rules | None:
    """With neither a game nor options, the cards decide."""
    return question.rules if question.options else question.game


def advice_json(advice: AnyAdvice) -> Json:
    return {
        **rules_json(advice.rules),
        "seat": advice.seat,
        "phase": advice.phase,
        "method": advice.method,
        "ready": advice.ready,
        "best": str(advice.best),
        **({"defer": advice.defer} if isinstance(advice, teendo.TrumpAdvice) else {}),
        "clear": advice.clear,
        "why": advice.why,
        "choices": [_choice_json(choice) for choice in advice.choices],
        "samples": advice.samples,
        "seed": advice.seed,
        "exhaustive": advice.exhaustive,
        "timed_out": advice.timed_out,
        "unfinished": advice.unfinished,
        "notes": [advice.CAUTION, *advice.notes],
    }


def _choice_json(choice: teendo.Choice) -> Json:
    return {
        "action": str(choice.action),
        "then": [str(action) for action in choice.then],
        "equals": list(choice.equals),
        "tricks": round(choice.tricks, 4),
        "interval": [round(end, 4) for end in choice.interval],
        "points": round(choice.points, 4),
        "makes_quota": round(choice.makes_quota, 4),
        "wins_match": round(choice.wins_match, 4),
        "tricks_by_seat": [round(tricks, 4) for tricks in choice.tricks_by_seat],
        "makes_quota_by_seat": [round(chance, 4) for chance in choice.makes_quota_by_seat],
        "safe": round(choice.safe, 4),
        "within_reach": round(choice.within_reach, 4),
        "close": choice.close,
        "samples": choice.samples,
    }
