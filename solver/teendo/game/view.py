"""What one seat knows. A view is plain data, with no way back to the hidden cards or the seed."""

from dataclasses import dataclass
from functools import cached_property

from teendo.core.cards import NO_CARDS, Card, Hand, Suit
from teendo.core.rules import Rules
from teendo.core.tricks import CardPlay, Ranking, ranking
from teendo.game.actions import Action, Event, Phase, Verb, cards_gained
from teendo.game.standing import Debt, caught_seat, tricks_needed


@dataclass(frozen=True, kw_only=True)
class View(CardPlay):
    """One seat's knowledge of one hand. Every tuple that has an entry for each player is by seat.

    `GameState.view` makes one. So can anyone who knows the fields; all else is worked out from them.
    """

    rules: Rules
    seat: int
    phase: Phase
    to_act: int
    hand: Hand  #: The cards in this seat's hand now; in 7-8, without those on the table.
    trump: Suit | None = None
    leader: int = 0  #: Of the first trick.
    played: tuple[Card, ...] = ()
    events: tuple[Event, ...] = ()  #: What happened before the first lead, in order.
    sand: Hand = NO_CARDS  #: A kitty that has been face up, whether or not it was taken.
    face_up: tuple[Hand, ...] = ()  #: In 7-8, the unplayed cards that each seat has face up.
    #: In 7-8, each seat's cards that have a face-down card beneath. Unless that is turned at once, a card that was
    #: played to the open trick still counts.
    covering: tuple[Hand, ...] = ()
    debts: tuple[Debt, ...] = ()  #: Pulls or exchanges still to come, the one in progress first.
    score: tuple[int, ...] = ()
    players: tuple[str, ...] = ()
    spent: tuple[Suit, ...] = ()  #: The contracts that the caller named in earlier hands, and so cannot name now.

    @cached_property
    def legal(self) -> tuple[Action, ...]:
        """What this seat may do now; nothing when it is another's turn."""
        from teendo.game.phases import STAGE_OF  # Which imports this module.

        if self.seat != self.to_act or self.phase == Phase.OVER:
            return ()
        return (Action("deal"),) if self.phase == Phase.DEAL else STAGE_OF[self.phase].legal(self)

    @property
    def ranking(self) -> Ranking:
        """How the cards rank: `suit_of(card)`, `rank_of(card)` and `winner(trick)`."""
        return ranking(self.rules, self.trump or Suit.NO_TRUMP)

    @cached_property
    def leaders(self) -> tuple[int, ...]:
        """Who led each trick, the open or next one included."""
        seats, leaders, winner = self.rules.seats, [self.leader], self.ranking.winner
        for end in range(seats, len(self.played) + 1, seats):
            leaders.append((leaders[-1] + winner(self.played[end - seats : end])) % seats)
        return tuple(leaders)

    @cached_property
    def voids(self) -> tuple[frozenset[Suit], ...]:
        """The suits that each seat has shown out of. In 7-8 that says nothing of its face-down cards."""
        seats, order = self.rules.seats, self.ranking
        voids: list[set[Suit]] = [set() for _ in range(seats)]
        for place, card in enumerate(self.played):
            led = order.suit_of(self.played[place - place % seats])
            voids[self.seat_of(place)].update(order.shown_out(led, order.suit_of(card)))
        return tuple(map(frozenset, voids))

    @cached_property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat has in hand now; in 7-8, without those on the table."""
        rules = self.rules
        if self.phase in (Phase.DEAL, Phase.OVER):
            return (0,) * rules.seats
        if self.phase == Phase.TRUMP:
            sizes = [rules.call_cards] * rules.seats
            sizes[rules.caller] += sum(event.count for event in self.events if event.verb == Verb.DEFER)
            sizes[self.seat] = len(self.hand)
            return tuple(sizes)
        sizes = [rules.tricks] * rules.seats
        if self.phase != Phase.PLAY:
            sizes = [size + cards_gained(self.events, seat) for seat, size in enumerate(sizes)]
        for place in range(len(self.played)):
            sizes[self.seat_of(place)] -= 1
        for seat, (face_up, covering) in enumerate(zip(self.face_up, self.covering, strict=True)):
            sizes[seat] -= len(face_up) + len(covering)
        return tuple(sizes)

    @property
    def tricks_left(self) -> int:
        """The open one included."""
        return self.rules.tricks - len(self.played) // self.rules.seats

    @property
    def caught(self) -> int | None:
        """The seat that went full caught."""
        return caught_seat(self.events)

    @property
    def needs(self) -> tuple[int | None, ...]:
        """The tricks that each seat must win: its quota, changed by tricks owed or a full caught. None is no aim.

        In misère it is the most that the seat may win.
        """
        return tricks_needed(self.rules, self.events, self.trump)

    @property
    def discard(self) -> Hand:
        """The cards that this seat has put away."""
        return next((event.cards for event in self.events if event.verb == Verb.DISCARD), NO_CARDS)
