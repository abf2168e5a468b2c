"""What one player has seen of a hand so far, and the ways of asking them what came next."""

from collections.abc import Generator, Sequence
from typing import Any, NamedTuple, TypeVar

from teendo.advice.knowledge.typed_view import make_view
from teendo.core.cards import NO_CARDS, Card, Hand, Suit
from teendo.core.rules import Rules
from teendo.game.actions import Action, Event, Phase, Verb
from teendo.game.phases import play
from teendo.game.standing import Standing
from teendo.game.view import View


class Prompt(NamedTuple):
    """A step is one of the `choices`, or the `verb` with from `least` to `most` of the `cards`."""

    text: str
    verb: str = ""
    cards: Hand = NO_CARDS
    least: int = 1
    most: int = 1
    choices: tuple[str, ...] = ()
    phase: Phase | None = None
    question: dict[str, Any] | None = None  #: If the step is the player's own decision, the keys of `make_view`.


T = TypeVar("T")
#: Yields each prompt, and is sent the step that answers it.
Steps = Generator[Prompt, str, T]


class MyHand:
    """What one seat has seen so far. It grows as `steps.prompts` is run."""

    def __init__(self, rules: Rules, seat: int, players: Sequence[str], up: Sequence[int] | None) -> None:
        self.rules, self.seat, self.players = rules, seat, players
        self.debts = Standing.start(rules, up=up).debts
        self.up = list(up or [0] * rules.seats)
        self.hand = self.sand = self.discard = self.out_of_play = NO_CARDS
        self.trump: Suit | None = None
        self.caught: int | None = None
        self.played: list[Card] = []
        self.small: set[int] = set()  #: The places in `played` of cards seen only as small. Each holds a stand-in.
        self.events: list[Event] = []
        self.face_up = [NO_CARDS] * rules.seats if rules.piles else []
        self.covering = list(self.face_up)
        self.piles: list[dict[Card, Card]] = [{} for _ in self.face_up]  #: Each top card, with what was under it.

    def view(self, phase: Phase = Phase.PLAY, seat: int | None = None) -> View:
        """Return what is open to all, as the view of a seat that is to act. Another seat's has no hand."""
        seat = self.seat if seat is None else seat
        return View(
            rules=self.rules,
            seat=seat,
            phase=phase,
            to_act=seat,
            hand=self.hand if seat == self.seat else NO_CARDS,
            trump=self.trump,
            leader=play.first_leader(self.rules, self.caught),
            played=tuple(self.played),
            events=tuple(self.events),
            face_up=tuple(self.face_up),
            covering=tuple(self.covering),
        )

    @property
    def as_seen(self) -> list[str]:
        """The cards played, with "xS" for a small spade."""
        return [f"x{card.suit}" if place in self.small else card for place, card in enumerate(self.played)]

    @property
    def unseen(self) -> Hand:
        """The cards that may be in another hand or face down, or have been played as a small one."""
        named = (card for place, card in enumerate(self.played) if place not in self.small)
        on_table = Hand([*named, *(card for cards in self.face_up for card in cards)])
        return self.rules.pack - self.hand - self.discard - self.out_of_play - on_table

    def see(self, text: str, verb: str, cards: Hand, most: int = 1, least: int | None = None) -> Steps[Hand]:
        """Ask which of the `cards` the player saw."""
        step = yield Prompt(text, verb, cards, most if least is None else least, most)
        return Hand(step.removeprefix(verb).split())

    def act(self, seat: int, phase: Phase, if_mine: str, if_theirs: str) -> Steps[Action]:
        """Ask for a choice that is made in the open, by this seat or another."""
        if seat == self.seat:
            return (yield from self.decide(phase, if_mine))
        legal = self.view(phase, seat).legal
        if len(legal) == 1:
            return legal[0]
        return Action.parse((yield Prompt(if_theirs, choices=tuple(map(str, legal)), phase=phase)))

    def decide(self, phase: Phase, text: str) -> Steps[Action]:
        """Ask for the player's own decision. One that is forced and moves no card is not asked for."""
        question = self._question(phase)
        legal = (self.view() if phase == Phase.PLAY else make_view(game=self.rules, **question)).legal
        if len(legal) == 1 and not legal[0].cards:
            return legal[0]
        choices = tuple(str(action) for action in legal if not action.cards)
        cards = Hand({card for action in legal for card in action.cards})
        verb, count = ("" if phase == Phase.PLAY else legal[0].verb, len(legal[0].cards)) if cards else ("", 1)
        return Action.parse((yield Prompt(text, verb, cards, count, count, choices, phase, question)))

    def _question(self, phase: Phase) -> dict[str, Any]:
        on_piles = zip(self.face_up, self.covering, strict=True) if phase == Phase.PLAY else ()
        sides = [" ".join(f"{card}(?)" if card in tops else card for card in up | tops) or "-" for up, tops in on_piles]
        return {
            "seat": self.seat,
            "phase": phase,
            "hand": list(self.hand),
            "trump": self.trump,
            "played": self.as_seen,
            "events": list(map(_as_typed, self.events)),
            "up": list(self.up),
            "sand": list(self.sand),
            "discard": list(self.discard),
            "face_up": " / ".join(sides),
        }

    def note(self, verb: Verb, seat: int, other: int | None = None, cards: Hand = NO_CARDS) -> None:
        event = Event(verb, seat, other, cards, len(cards))
        self.events.append(event)
        if self.seat == event.source:
            self.hand -= cards
        elif self.seat == event.target:
            self.hand |= cards


def _as_typed(event: Event) -> str:
    what: list[str] = [event.suit] if event.suit else [*event.cards] or ["?"] * event.count
    opposite = [] if event.other is None else ["from" if event.verb == Verb.PULL else "to", str(event.other)]
    return " ".join([f"{event.seat}:", event.verb, *what, *opposite])
