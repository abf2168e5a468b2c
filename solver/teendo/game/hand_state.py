"""Everything on the table in one hand, hidden cards included. Only the referee looks at it."""

from dataclasses import dataclass, replace

from teendo.core.cards import NO_CARDS, Hand, Suit
from teendo.core.errors import InputError
from teendo.core.rules import Rules
from teendo.deals.deal import Deal
from teendo.deals.dealing import chance
from teendo.deals.position import Position
from teendo.game.actions import Action, Event, Phase, moved
from teendo.game.needs import caught_seat, tricks_owed
from teendo.game.standing import Debt, one_trick_less

SECOND_PACKET = 3  #: The cards that deferring turns up.


@dataclass(frozen=True)
class Dealt:
    """A deal, and as much as is known of the order in which it came."""

    deal: Deal
    first: tuple[Hand, ...]  #: What each seat holds when trump is called: all its cards if that is not known.
    second: Hand = NO_CARDS  #: The caller's next three cards, if they are known.
    settled: bool = False  #: These are the hands at the first lead, after any pulls, exchange and discard.
    pulled_untold: bool = False  #: Cards may have been pulled that no event shows.
    key: tuple[int, ...] = ()  #: The seed, the hand and the redeal, which fix every blind pull.


@dataclass(frozen=True)
class HandState:
    dealt: Dealt
    hands: tuple[Hand, ...]  #: Until the first lead; then `position` has them.
    debts: tuple[Debt, ...]  #: Still to be settled, the one in progress first.
    phase: Phase | None = None  #: None when nobody is being asked: between two stages, and once the hand is over.
    to_act: int = 0
    trump: Suit | None = None
    position: Position | None = None
    events: tuple[Event, ...] = ()
    actions: tuple[Action, ...] = ()  #: With the cards that chance picked.

    @property
    def rules(self) -> Rules:
        return self.dealt.deal.rules

    @property
    def caught(self) -> int | None:
        """The seat that went full caught."""
        return caught_seat(self.events)

    @property
    def owed(self) -> tuple[Debt, ...]:
        return tricks_owed(self.events)

    def ask(self, seat: int, phase: Phase) -> "HandState":
        return replace(self, to_act=seat, phase=phase)

    def done(self) -> "HandState":
        """Close a stage of the hand. The referee opens the next."""
        return replace(self, phase=None)

    def after(self, event: Event) -> "HandState":
        """Note an event, and move its cards. In a hand that is told, those that are not named are only counted."""
        event = replace(event, count=event.count or len(event.cards))
        return replace(self, hands=moved(self.hands, event), events=(*self.events, event))

    def one_debt_less(self) -> "HandState":
        return replace(self, debts=one_trick_less(self.debts))

    def draw(self, cards: Hand) -> Hand:
        """Return one of the cards, blind."""
        if not self.dealt.key:
            raise InputError("there is no seed to draw by, so name the card that was pulled, as in 'pull 9H'")
        place = chance("pull", *self.dealt.key, len(self.events)) % len(cards)
        return Hand([list(cards)[place]])
