"""A hand as it is told: the rules, the names, who was up, the cards that are known, and what happened, in order."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import nullcontext
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from teendo.core.cards import Card, Hand, Suit
from teendo.core.errors import InputError, whole_number
from teendo.core.marks import UNKNOWN, Mark, WrittenHand, all_named, every_card, marks_of, named
from teendo.core.players import check_names
from teendo.core.rules import OfAGame, Rules
from teendo.deals.deal import Deal
from teendo.deals.position import Position, after_discard, no_discard, read_discard, with_kitty

if TYPE_CHECKING:  # These load the referee, which a plain deal does without.
    from teendo.game.actions import Action
    from teendo.game.standing import Debt, Standing
    from teendo.game.state import GameState
    from teendo.game.view import View
    from teendo.solving.limits import Limits
    from teendo.told.taps import Taps

UNKNOWN_HAND = WrittenHand("", (UNKNOWN,))


def on_the_table(face_up: Iterable[Hand], covering: Iterable[Hand]) -> tuple[WrittenHand, ...]:
    """Return the sides of a 7-8 table, from those fields of a view."""
    sides = ((marks_of(up - tops), marks_of(tops)) for up, tops in zip(face_up, covering, strict=True))
    return tuple(WrittenHand("", loose, tuple((top, UNKNOWN) for top in tops)) for loose, tops in sides)


class Step(NamedTuple):
    """One thing that is told: an action, a reply, a card shown, or cards played. What is None goes without saying."""

    verb: str
    marks: tuple[Mark, ...] = ()
    seat: int | None = None
    other: int | None = None
    suit: Suit | None = None
    where: str = ""  #: For messages: "line 4".


def plays_of(marks: tuple[Mark, ...]) -> tuple[Step, ...]:
    return (Step("play", marks),) if marks else ()


class OpenHand(NamedTuple):
    """A told hand with every card named, as the solver takes it."""

    deal: Deal  #: With its kitty if the discard is still to come, or is named here.
    played: tuple[Card, ...] = ()
    discard: tuple[Card, ...] = ()

    def position(self, trump: Suit, leader: int) -> Position:
        deal, caller = with_kitty(self.deal) if self.discard else self.deal, self.deal.rules.caller
        deal = after_discard(deal, caller, read_discard(deal, caller, self.discard)) if self.discard else deal
        return Position.start(deal, trump, leader=leader, played=self.played)


@dataclass(frozen=True, repr=False)
class ToldHand(OfAGame):
    """All that is known of one hand. `tell` makes one, and every question takes one in place of a deal or a view."""

    rules: Rules
    tricks: int  #: Fewer than the game's in an ending.
    #: The hands if all their cards are named. If not, they are written by seat, or there is one that has no seat yet.
    _cards: Deal | tuple[WrittenHand, ...]
    _kitty: tuple[Mark, ...] = ()
    players: tuple[str, ...] = ()  #: By seat. Empty if they have no names.
    seat: int | None = None  #: Who tells it.
    trump: Suit | None = None  #: After a full caught, that player's.
    leader: int = 0
    number: int = 1  #: Of the hand in its match,
    hands_with_play: tuple[int, ...] = ()  #: and those of the match's hands that reached their first lead.
    _debts: "tuple[Debt, ...]" = ()
    spent: tuple[Suit, ...] = ()  #: The contracts that the caller has named before.
    _first: tuple[Mark, ...] = ()  #: The cards on which trump was called.
    _steps: tuple[Step, ...] = ()  #: Before the first lead.
    _plays: tuple[Step, ...] = ()
    _face_up: tuple[WrittenHand, ...] = ()  #: In 7-8, by seat, as the table is now.
    _phase: str | None = None  #: What is to be decided next, if that was said.
    #: Whether the hands are as they were dealt, or else as they are after the steps. None leaves it to the cards.
    _as_dealt: bool | None = None
    _in_full: bool = False  #: Only passes are left out, as in a record, so the hand stands where the steps end.
    _settled: bool = False  #: No card that moved before the first lead is told.
    #: Names for unnamed cards that moved, by the event's verb and how many such came before it.
    _moved: Mapping[tuple[str, int], Hand] = field(default_factory=dict, hash=False)
    _standing: "Standing | None" = None  #: The match before the hand.
    _result: "Standing | None" = field(default=None, compare=False)  #: The match after it, if it was scored.
    _later: "GameState | None" = field(default=None, compare=False)  #: The match, if its telling ends between hands.
    _follows_player: bool = False  #: `seat` was given by name, so in another hand it is wherever that player sits.
    taps: "Taps | None" = field(default=None, compare=False)  #: If it was told step by step: what is seen next.
    _score: tuple[int, ...] = ()
    _key: tuple[int, ...] = ()  #: As in `Dealt`.
    _match: "Callable[[int], ToldHand] | None" = field(default=None, compare=False)

    @property
    def deal(self) -> str:
        """The hands as they were told, in standard spelling."""
        if isinstance(self._cards, Deal):
            return str(self._cards)
        hands = self._hands if self.seat is None else self._seated(self.seat)._hands
        texts = [*map(str, hands), *[str(WrittenHand("", self._kitty))] * bool(self._kitty)]
        return (" / " if any(" " in text for text in texts) else " ").join(texts)

    @property
    def played(self) -> tuple[str, ...]:
        """Each card played, as it was told: "KS", "xS" or "?"."""
        return tuple(map(str, self._played))

    @property
    def contracts(self) -> tuple[Suit, ...]:
        """What the caller may name."""
        return tuple(each for each in self.rules.contracts if each not in self.spent)

    @property
    def needs(self) -> tuple[int | None, ...]:
        """The tricks that each seat must win, as in a `View`. In an ending nobody has an aim."""
        if self.tricks < self.rules.tricks:
            return (None,) * self.rules.seats
        if not self._tells("owe", "caught"):
            return self.rules.quotas_in(self.trump)
        from teendo.told.replay import Replay

        return Replay(self).needs

    def hand(self, number: int | None = None) -> "ToldHand":
        """Return another hand of the same match: by default this one, or else the last that reached its lead."""
        known = self.hands_with_play
        if self._match is None and number in (None, self.number):
            return self
        if not known:
            raise InputError("there is no hand to go on: none has a deal, a trump and all that comes before a lead")
        latest = self.number if self.number in known else known[-1]
        number = latest if number is None else whole_number(number, "the hand's number", 1)
        if number not in known or self._match is None:
            raise InputError(f"hand {number} has no cards; the first that has is {known[0]}, the last {known[-1]}")
        if number == self.number:
            return replace(self, _later=None)
        other, seat, follows = self._match(number), self.seat, self._follows_player
        seat = other._names.index(self._names[seat]) if follows and seat is not None else seat
        return replace(other, seat=seat, hands_with_play=known, _match=self._match, _follows_player=follows)

    def before(self, action: "str | Action") -> "ToldHand":
        """Return the hand as it stood just before this card or action."""
        from teendo.told.sides import before

        return before(replace(self, _later=None, _result=None), action)

    def open(self, within: "Limits | None" = None) -> OpenHand | None:
        """Return the deal, the cards played and any discard, if they are all named or can be worked out."""
        deal, verbs = self._cards, {step.verb for step in self._steps}
        if isinstance(deal, Deal) and verbs <= {"trump", "take", "discard"} and all_named(self._played):
            discard = [mark for step in self._steps if step.verb == "discard" for mark in step.marks]
            if deal.kitty and self._played and not discard and not (self._in_full and deal.is_whole):
                raise no_discard(self.rules, self.rules.caller)
            if all_named(discard) and (discard or not (deal.kitty and self._played)):
                return OpenHand(deal, tuple(every_card(self._played)), tuple(every_card(discard)))
        from teendo.told.fillings import Fillings

        with within.heeded() if within else nullcontext():
            return Fillings(self).certain

    def at_the_discard(self) -> "tuple[ToldHand, tuple[Card, ...]]":
        """Return the hand as it stood before the discard, and the cards that went if they are named."""
        made = [place for place, step in enumerate(self._steps) if step.verb == "discard"]
        if self._played and not made:
            raise InputError("the discard comes before the play: leave out the played cards, or name the discard")
        if not made:
            return self, ()
        earlier = replace(self, _steps=self._steps[: made[0]], _plays=(), _as_dealt=True)
        return earlier, tuple(every_card(self._steps[made[0]].marks))

    def view(self, within: "Limits | None" = None) -> "View":
        """Return what the seat that must now decide knows. Where cards are unnamed, it is one way for them to fall."""
        from teendo.told.sides import view_now

        with within.heeded() if within else nullcontext():
            return self._later.view() if self._later else view_now(self)

    def match(self, seed: int | None = None) -> "GameState":
        """Return a match that begins with this hand, as far as it is told. Every card must be known.

        The `seed` picks what chance has yet to: the cards seen at the call, blind pulls and later deals.
        """
        from teendo.told.fillings import own_match

        return own_match(self, seed)

    @cached_property
    def _hands(self) -> tuple[WrittenHand, ...]:
        if not isinstance(deal := self._cards, Deal):
            return deal
        piles = [tuple((Mark(top), Mark(under)) for top, under in own) for own in deal.piles] or [()] * self.rules.seats
        return tuple(WrittenHand("", marks_of(hand), own) for hand, own in zip(deal.hands, piles, strict=True))

    @cached_property
    def _played(self) -> tuple[Mark, ...]:
        return tuple(mark for step in self._plays for mark in step.marks)

    @property
    def _names(self) -> tuple[str, ...]:
        return self.players or check_names(None, self.rules.seats)

    @cached_property
    def _marking(self) -> Rules:
        """The rules by which an x is read. With no trump, no seven is high."""
        rules = copy(self.rules)
        vars(rules)["sevens_high"] &= self.trump != Suit.NO_TRUMP
        return rules

    @property
    def _named(self) -> Hand:
        """Every card that is named anywhere."""
        parts: tuple[WrittenHand | Step, ...] = (*self._hands, *self._face_up, *self._steps)
        return named([*self._kitty, *self._first, *self._played, *(mark for part in parts for mark in part.marks)])

    @property
    def _leads_out_of_turn(self) -> bool:
        """Whether the leader is one that no match could have."""
        return self.leader != 0 and not self._tells("caught")

    def _is_as_now(self, seat: int) -> bool:
        """Tell whether a seat's hand is written as it is now, without the cards that it has played."""
        held, tricks = self._hands[seat].held, len(self._played) // self.rules.seats
        others = sum(hand != UNKNOWN_HAND for hand in self._hands) > 1
        if seat != self.seat or others or UNKNOWN in held or not self._played or self.rules.piles:
            return False
        is_first_packet = seat == self.rules.caller and len(held) == self.rules.call_cards < self.tricks - tricks - 1
        return len(held) < self.tricks and not is_first_packet

    def _seated(self, seat: int | None) -> "ToldHand":
        """Return it as told by this seat, whose a lone hand is."""
        if seat is None and len(self._hands) == 1:
            raise InputError("this is one hand: say whose with --seat or seat=, or write ? for each other hand")
        if len(self._hands) > 1:
            return self if seat == self.seat else replace(self, seat=seat)
        hands = tuple(self._hands[0] if at == seat else UNKNOWN_HAND for at in range(self.rules.seats))
        return replace(self, seat=seat, _cards=hands)

    def _with_played(self, marks: Iterable[Mark]) -> "ToldHand":
        """Return it with these in place of the cards played, or of the first of them."""
        rest = iter(marks)
        plays = (step._replace(marks=tuple(islice(rest, len(step.marks)))) for step in self._plays)
        return replace(self, _plays=tuple(step for step in plays if step.marks))

    def _with_hand(self, seat: int, marks: tuple[Mark, ...]) -> "ToldHand":
        hands = (hand._replace(held=marks) if at == seat else hand for at, hand in enumerate(self._hands))
        return replace(self, _cards=tuple(hands))

    def _tells(self, *verbs: str) -> bool:
        return any(step.verb in verbs for step in self._steps)

    def _before_it(self, score: tuple[int, ...] | None = None, number: int = 1) -> "Standing":
        """Return a match that begins with this hand, and has the players in its seats."""
        from teendo.game.standing import Standing, up_by

        before, seats = self._standing, range(self.rules.seats)
        up = before.by_seat(before.up) if before else [up_by(self._debts, seat) for seat in seats]
        spent = [before.by_seat(before.spent)[seat] if before else () for seat in seats]
        spent[self.rules.caller] = self.spent
        return Standing.start(self.rules, players=self._names, score=score, up=up, number=number, spent=spent)

    def __repr__(self) -> str:
        return f"<ToldHand of {self.game}: {self.deal}, {len(self._played)} cards played>"
