"""What advice comes as."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain
from typing import ClassVar, Generic, TypeVar, cast

from teendo.advice.plans import cards_of, read_choice
from teendo.core.cards import Hand, Suit
from teendo.core.errors import InputError
from teendo.core.rules import OfAGame, Rules
from teendo.game.actions import Action, Phase, in_words
from teendo.game.view import View

Value = TypeVar("Value", float, str)


class _WhenRead(Generic[Value]):
    """A field that may be given a function, which is called when the field is first read."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __set__(self, choice: object, value: Value | Callable[[], Value]) -> None:
        vars(choice)[self._name] = value

    def __get__(self, choice: object, owner: type) -> Value:
        if choice is None:
            raise AttributeError(self._name)  # Which tells `dataclass` that there is no default.
        if callable(value := vars(choice)[self._name]):
            vars(choice)[self._name] = value = value()
        return cast(Value, value)


@dataclass(frozen=True)
class Choice:
    """One thing that a seat could do, and what it is worth to that seat over the whole hand."""

    action: Action  #: The legal action to take now.
    then: tuple[Action, ...]  #: The seat's next steps, where they are part of the choice: more gifts, a discard.
    equals: Hand  #: In play: this card and those that do the same job.
    tricks: float  #: The tricks to expect.
    interval: tuple[float, float]  #: Around `tricks`, with 95% confidence.
    points: float  #: The expected result up or down, which ranks the choices. It is `tricks` less the quota as a rule.
    price: float  #: What spending this contract costs later in the match. `points` is the gain now, less this.
    makes_quota: float  #: The chance of that. After a full caught, of being on the winning side.
    wins_match: float  #: The chance that this hand's tricks win the match outright, as they can in 7-8 and 3-5-8.
    tricks_by_seat: tuple[float, ...]
    makes_quota_by_seat: tuple[float, ...]
    close: bool  #: Whether it is the first choice, or cannot be told apart from it.
    samples: int  #: The deals on which it was compared with the others.
    safe: _WhenRead[float] = _WhenRead()  #: The part of the deals in which open cards guarantee the quota,
    within_reach: _WhenRead[float] = _WhenRead()  #: and in which the others' guarantees leave room for it.

    def __getstate__(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in vars(self)}

    @property
    def cards(self) -> Hand:
        """All the cards that it plays, gives, returns or discards."""
        return cards_of((self.action, *self.then))

    def __str__(self) -> str:
        steps = [self.action, *self.then]
        return str(Action("give", self.cards)) if self.action.verb == "give" else ", ".join(map(str, steps))


@dataclass(frozen=True, repr=False)
class Estimates(OfAGame):
    CAUTION: ClassVar[str] = "These are estimates, from deals of the cards that this seat cannot see."

    view: View  #: What the seat knew.
    method: str  #: "playouts" or "open".
    choices: tuple[Choice, ...]  #: The best first.
    samples: int  #: The deals that were valued.
    seed: int  #: Ask again with it for the same answer.
    exhaustive: bool  #: Every deal that fits was valued, so nothing is left to chance.
    timed_out: bool  #: The time limit or `stop` came before the last sample.
    unfinished: int  #: The deals in which a search was cut short, and what it had proved was used.
    ready: bool  #: False if too little was done in the time for the figures to mean anything.
    notes: tuple[str, ...]  #: What a player should be told along with the figures, in sentences.
    why: _WhenRead[str] = _WhenRead()  #: The reason for the first choice, in a sentence.

    @property
    def rules(self) -> Rules:
        return self.view.rules

    @property
    def seat(self) -> int:
        return self.view.seat

    @property
    def phase(self) -> Phase:
        return self.view.phase

    def __getstate__(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in vars(self)}

    @property
    def clear(self) -> bool:
        """Whether the first choice is better than every other, with 95% confidence."""
        return not any(choice.close for choice in self.choices[1:])

    def say(self, choice: Choice) -> str:
        """Return a choice in a player's words, with the cards that are its equals: "A♥ K♥", "leave the sand"."""
        plan = (Action("play", choice.equals),) if choice.equals else (choice.action, *choice.then)
        return in_words(self.phase, plan, as_order=True)

    def __getitem__(self, choice: str | Action) -> Choice:
        """Return a choice by its text, such as "AH", "S", "defer" or "discard 2C 3C"."""
        try:
            action = read_choice(self.phase, choice)
        except InputError:
            raise KeyError(choice) from None
        whole = (each for each in self.choices if action.cards and action.cards == each.cards)
        begun = (each for each in self.choices if action == each.action)
        if found := next(chain(whole, begun), None):
            return found
        raise KeyError(choice)

    __iter__ = None  # Or Python would iterate by calling __getitem__ with 0.

    def __repr__(self) -> str:
        rows = ", ".join(f"{choice}: {choice.tricks:.2f}" for choice in self.choices)
        return f"<{type(self).__name__} in {self.game} for seat {self.seat}, {self.samples} deals; {rows}>"


class Advice(Estimates):
    """The choices before a seat, ranked: `advice.choices[0]`, or by name, `advice["AH"]`."""

    @property
    def best(self) -> Action:
        """The legal action to take now."""
        return self.choices[0].action


class TrumpAdvice(Estimates):
    """The calls, ranked: `advice["S"]` and, where it is allowed, `advice["defer"]`."""

    @property
    def best(self) -> Suit:
        """The best suit to name, even if `defer` says that naming none is better."""
        return next(choice.action.suit for choice in self.choices if choice.action.suit)

    @property
    def defer(self) -> bool:
        """Whether deferring ranks above every suit."""
        return self.choices[0].action.verb == "defer"
