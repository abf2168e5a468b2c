"""What a player can be asked, what they can do, and what the table sees happen."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from itertools import chain

from teendo.core.cards import CARD_OF_BIT, NO_CARDS, Card, Hand, Suit, symbols
from teendo.core.errors import InputError, quoted
from teendo.deals.notation.parsing import parse_cards, parse_trump

LONGEST_ACTION = 1_000
SUIT_VERBS = ("trump", "caught")
CARD_VERBS = ("play", "give", "return", "discard")
#: Chance picks these cards. A record of a real hand names them: `pull 9H`.
CHANCE_VERBS = ("pull", "defer")
VERBS = (*SUIT_VERBS, *CARD_VERBS, *CHANCE_VERBS, "pass", "redeal", "owe", "take", "deal")


class Phase(StrEnum):
    """The question before the player to act. Beside each are the actions that answer it."""

    GIVE = "give"  #: `give CARD`, or `pass` to give this player no more.
    TRUMP = "trump"  #: `trump SUIT`, or `defer`.
    REDEAL = "redeal"  #: `redeal` or `pass`.
    OWE = "owe"  #: `owe` a trick, or `pass` and be pulled from.
    PULL = "pull"  #: `pull`, or `pass` to waive this one.
    RETURN = "return"  #: `return CARD`.
    CAUGHT = "caught"  #: `caught SUIT` or `pass`.
    SAND = "sand"  #: `take` or `pass`.
    DISCARD = "discard"  #: `discard CARDS`.
    PLAY = "play"  #: A card.
    DEAL = "deal"  #: Between hands: `deal`.
    OVER = "over"  #: The match has been won.

    def __repr__(self) -> str:
        return f"Phase.{self.name}"


@dataclass(frozen=True, repr=False, slots=True)
class Action:
    """One decision. `str()` gives what a person types, such as `trump S`, `give 2C` or just `AH`."""

    verb: str
    cards: Hand = NO_CARDS
    suit: Suit | None = None

    @classmethod
    def parse(cls, action: "str | Action") -> "Action":
        """Return the action that the text names. Cards and suits may be spelled in any way."""
        if isinstance(action, Action):
            return action
        if not isinstance(action, str) or not action.strip() or len(action) > LONGEST_ACTION:
            raise InputError(f"{quoted(action)} is not an action, such as 'trump S', 'pass' or 'AH'")
        word, *others = action.replace(":", " ").split()
        verb, rest = (word.lower(), " ".join(others)) if word.lower() in VERBS else ("play", action)
        if not rest:
            if verb in SUIT_VERBS or verb in CARD_VERBS:
                raise InputError(f"'{verb}' needs {'a suit' if verb in SUIT_VERBS else 'a card'} after it")
            return cls(verb)
        if verb in SUIT_VERBS:
            return cls(verb, suit=parse_trump(rest))
        if verb not in CARD_VERBS and verb not in CHANCE_VERBS:
            raise InputError(f"nothing may follow '{verb}', but here is {quoted(rest)}")
        cards = parse_cards(rest)
        if len(set(cards)) < len(cards):
            raise InputError(f"{quoted(action)} names a card twice")
        return cls(verb, Hand(cards))

    @property
    def card(self) -> Card:
        """The card of an action that has just one."""
        if self.cards.bits not in CARD_OF_BIT:
            raise InputError(f"'{self}' does not name exactly one card")
        return CARD_OF_BIT[self.cards.bits]

    @property
    def blind(self) -> "Action":
        """The action as it is chosen, without the cards that chance then picks."""
        return Action(self.verb) if self.verb in CHANCE_VERBS else self

    @property
    def subject(self) -> str:
        """Its suit or its cards, as a player would say them."""
        return self.suit.word if self.suit else symbols(self.cards)

    def __str__(self) -> str:
        words = [self.suit] if self.suit else list(self.cards)
        return " ".join(words if self.verb == "play" else [self.verb, *words])

    def __repr__(self) -> str:
        return f"Action.parse({str(self)!r})"


PASS = Action("pass")


def one_card_each(verb: str, cards: Iterable[Card]) -> tuple[Action, ...]:
    return tuple([with_card(verb, card) for card in cards])


@cache
def with_card(verb: str, card: Card) -> Action:
    return Action(verb, Hand([card]))


class Verb(StrEnum):
    """What an event's `seat` did. Unless more is said, only `seat` and `other` see the cards."""

    GIVE = "give"  #: Gave a card to `other` in the exchange.
    REPLY = "reply"  #: Gave `other` the highest cards of those suits.
    DEFER = "defer"  #: Had three cards dealt face up, for all to see.
    TRUMP = "trump"  #: Made `suit` trump.
    REDEAL = "redeal"  #: Showed everyone a hand with no trump.
    OWE = "owe"  #: Promised `other` a trick.
    PULL = "pull"  #: Drew a card from `other`.
    RETURN = "return"  #: Handed a card back to `other`.
    CAUGHT = "caught"  #: Went full caught with `suit` as trump.
    TAKE = "take"  #: Took the kitty, or the sand, which everyone sees.
    PASS = "pass"  #: Left the sand. Only a typed view says so.
    SHOW = "show"  #: Showed `other` high cards found in the kitty. The third player does not see the event at all.
    DISCARD = "discard"  #: Put cards away.

    def __repr__(self) -> str:
        return repr(self.value)


_TAKING = frozenset({Verb.PULL, Verb.TAKE})
_PARTING = frozenset({Verb.GIVE, Verb.REPLY, Verb.RETURN, Verb.DISCARD})


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened before the first lead. In a view, `cards` is empty unless that seat saw them."""

    verb: Verb  #: Equal to its word, such as "pull".
    seat: int
    other: int | None = None
    cards: Hand = NO_CARDS
    count: int = 0  #: How many cards, seen or not.
    suit: Suit | None = None

    @property
    def source(self) -> int | None:
        """The seat whose hand lost the cards. None if they came from the kitty, or did not move."""
        return self.seat if self.verb in _PARTING else self.other if self.verb in _TAKING else None

    @property
    def target(self) -> int | None:
        """The seat whose hand gained the cards. None if they were discarded, or did not move."""
        return self.other if self.verb in _PARTING else self.seat if self.verb in _TAKING else None


def moved(hands: tuple[Hand, ...], event: Event) -> tuple[Hand, ...]:
    """Return the hands after an event."""
    return tuple(
        hand - event.cards if seat == event.source else hand | event.cards if seat == event.target else hand
        for seat, hand in enumerate(hands)
    )


def cards_moved(events: Iterable[Event], verb: Verb, seat: int, other: int | None = None) -> Hand:
    """Return all the seen cards of a seat's gifts, replies or the like: those to `other`, or else to anyone."""
    own = [one.cards for one in events if one.verb == verb and one.seat == seat and other in (None, one.other)]
    return Hand(chain(*own)) if own else NO_CARDS


def cards_gained(events: Iterable[Event], seat: int) -> int:
    """Return by how many cards the events have lengthened a seat's hand."""
    return sum(event.count * ((event.target == seat) - (event.source == seat)) for event in events)


def happened(events: Iterable[Event], verb: Verb) -> bool:
    return verb in [event.verb for event in events]


#: Each verb, and each phase's pass, as an order and as the subject of a sentence.
_WORDS = {
    "play": ("", ""),
    "trump": ("", "calling"),
    "caught": ("full caught in", "going full caught in"),
    "give": ("give", "giving"),
    "return": ("return", "handing back"),
    "discard": ("discard", "discarding"),
    "take": ("take, discard", "taking the sand and discarding"),
    "defer": ("defer", "deferring"),
    "redeal": ("ask for a new deal", "asking for a new deal"),
    "owe": ("owe a trick", "owing a trick"),
    "pull": ("pull", "pulling"),
    "pass give": ("give no more", "giving nothing"),
    "pass redeal": ("play on", "playing on"),
    "pass owe": ("be pulled from", "being pulled from"),
    "pass pull": ("do not pull", "not pulling"),
    "pass caught": ("pass", "passing"),
    "pass sand": ("leave the sand", "leaving the sand"),
}


def in_words(phase: Phase, plan: Sequence[Action], *, as_order: bool = False) -> str:
    """Return a choice of one or more steps as the subject of a sentence, "handing back 8♣", or as an order."""
    first, cards = plan[0], Hand(card for action in plan for card in action.cards)
    verb = f"pass {phase}" if first == PASS else "take" if phase == Phase.SAND else first.verb
    return f"{_WORDS[verb][not as_order]} {replace(first, cards=cards).subject}".strip()
