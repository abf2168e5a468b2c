"""Everything on the table in one hand, hidden cards included. Only the referee looks at it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from teendo.core.cards import NO_CARDS, Hand, Suit, symbols
from teendo.core.errors import InputError
from teendo.core.rules import Rules
from teendo.deals.deal import Deal
from teendo.deals.dealing import chance, lay_out, shuffled
from teendo.deals.notation.parsing import parse_cards, parse_deal
from teendo.deals.position import Position
from teendo.game.actions import Action, Event, Phase, Verb, cards_moved, moved
from teendo.game.standing import Debt, caught_seat, one_trick_less, tricks_owed
from teendo.game.view import View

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
    spent: tuple[Suit, ...] = ()  #: As in a `View`.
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

    @property
    def opposite(self) -> int:
        """The other player in the pull or exchange in progress."""
        return sum(self.debts[0][:2]) - self.to_act

    def but(self, **changes: Any) -> "HandState":
        """Do what `replace` does in a fifth of the time, as it is done at every card."""
        table = object.__new__(HandState)
        vars(table).update(vars(self), **changes)
        return table

    def ask(self, seat: int, phase: Phase) -> "HandState":
        return self.but(to_act=seat, phase=phase)

    def done(self) -> "HandState":
        """Close a stage of the hand. The referee opens the next."""
        return self.but(phase=None)

    def after(self, event: Event) -> "HandState":
        """Note an event, and move its cards. In a hand that is told, those that are not named are only counted."""
        event = replace(event, count=event.count or len(event.cards))
        return self.but(hands=moved(self.hands, event), events=(*self.events, event))

    def one_debt_less(self) -> "HandState":
        return self.but(debts=one_trick_less(self.debts))

    def draw(self, cards: Hand) -> Hand:
        """Return one of the cards, blind."""
        if not self.dealt.key:
            raise InputError("there is no seed to draw by, so name the card that was pulled, as in 'pull 9H'")
        place = chance("pull", *self.dealt.key, len(self.events)) % len(cards)
        return Hand([list(cards)[place]])


# A hand's cards, from the seed or as somebody remembers them.


def from_seed(rules: Rules, key: tuple[int, ...]) -> Dealt:
    """Deal by `key`: the seed, the hand's number and its redeals. Hand n is `random_deal(game, seed, n - 1)`."""
    seed, number, redeals = key
    order = shuffled(rules.pack, rules.game, seed, number - 1, *(["redeal", redeals] if redeals else []))
    first = tuple(Hand(order[seat * rules.tricks :][: rules.call_cards]) for seat in range(rules.seats))
    second = Hand(order[rules.call_cards :][:SECOND_PACKET] if rules.deferring else ())
    return Dealt(lay_out(rules, order), first, second, key=key)


def from_memory(
    rules: Rules, key: tuple[int, ...], cards: str | Deal, first: str | Iterable[str], settled: bool
) -> Dealt:
    """Check a whole deal and, if they are known, the cards on which trump was called."""
    deal = parse_deal(cards, rules)
    if not deal.is_whole:
        raise InputError(f"a hand of {rules} starts with {rules.tricks} cards each, not {deal.tricks}")
    if rules.piles and [len(piles) for piles in deal.piles] != [rules.piles] * rules.seats:
        raise InputError(f"a hand of {rules} starts with {rules.piles} piles each, written as in KS(9D)")
    in_play = Hand(card for seat in range(rules.seats) for card in deal.cards_of(seat))
    deal = replace(deal, kitty=rules.pack - in_play)
    packets, called_on = list(deal.hands), Hand(parse_cards(first))
    if called_on:
        held = deal.hands[rules.caller]
        if len(called_on) != rules.call_cards or not (settled or called_on <= held):
            raise InputError(f"the caller's first cards must be {rules.call_cards} of {symbols(held)}")
        packets = [first_packet(deal, seat, key) for seat in range(rules.seats)] if key and not settled else packets
        packets[rules.caller] = called_on
    if key and not settled:
        seeded = from_seed(rules, key)
        if seeded.deal == deal and seeded.first[rules.caller] == packets[rules.caller]:
            return seeded  # The seed knows the order of every packet.
    return Dealt(deal, tuple(packets), settled=settled, key=key)


def first_packet(deal: Deal, seat: int, key: tuple[int, ...]) -> Hand:
    """Return the cards of a given deal that the seed shows a seat before the call."""
    if (seeded := from_seed(deal.rules, key)).deal.hands == deal.hands:
        return seeded.first[seat]
    return Hand(shuffled(deal.hands[seat], "first", *key)[: deal.rules.call_cards])


# Who sees what: the one place where a view is cut from the table.


def view_in_hand(table: HandState, seat: int, players: tuple[str, ...], score: tuple[int, ...]) -> View:
    rules, position = table.rules, table.position
    assert table.phase is not None
    hand = position.hands[seat] & table.hands[seat] if position else table.hands[seat]
    if not (table.trump or rules.call_cards == rules.tricks):
        hand = table.dealt.first[seat] | cards_moved(table.events, Verb.DEFER, seat)
    face_up, covering = piles_in_view(position) if position else ((), ())
    events, is_turned_up = table.events, rules.kitty_face_up and table.trump and table.phase != Phase.GIVE
    if position and table.dealt.pulled_untold:
        # Pulls that nobody recorded may have moved the turned cards, so they no longer say where those are.
        events = tuple(event for event in events if event.verb != Verb.DEFER)
    return View(
        rules=rules,
        seat=seat,
        phase=table.phase,
        to_act=table.to_act,
        hand=hand,
        trump=table.trump,
        leader=position.leaders[0] if position else 0,
        played=position.played if position else (),
        events=tuple([seen for event in events if (seen := _as_seen(event, seat, rules))]),
        sand=table.dealt.deal.kitty if is_turned_up and not table.dealt.settled else NO_CARDS,
        face_up=face_up,
        covering=covering,
        debts=table.debts,
        score=score,
        players=players,
        spent=table.spent,
    )


def piles_in_view(position: Position) -> tuple[tuple[Hand, ...], tuple[Hand, ...]]:
    """Return a view's `face_up` and `covering`."""
    face_up, covering = [], []
    if not position.rules.piles:
        return (), ()
    for playable, held, piles in zip(position.hands, position.deal.hands, position.piles or ((), ()), strict=False):
        turned = [pile for pile in piles if position.rules.turn_at_once and pile.top in position.trick]
        face_up.append(playable - held | Hand(pile.under for pile in turned))
        covering.append(Hand(pile.top for pile in piles if pile not in turned))
    return tuple(face_up), tuple(covering)


def _as_seen(event: Event, seat: int, rules: Rules) -> Event | None:
    in_the_open = event.verb in (Verb.DEFER, Verb.REDEAL) or (rules.kitty_face_up and event.verb == Verb.TAKE)
    if seat in (event.seat, event.other) or in_the_open or not event.cards:
        return event
    if event.verb == Verb.SHOW:  # That there was a card to show depends on the hidden cards, so the third is not told.
        return None
    return Event(event.verb, event.seat, event.other, NO_CARDS, event.count, event.suit)
