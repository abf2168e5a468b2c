"""Counting cards: what has gone, what is known to be where, and who is out of a suit."""

from collections.abc import Sequence
from math import prod

from teendo.core.cards import Card, Hand, Suit
from teendo.game.actions import Verb
from teendo.game.phases.play import playable, still_out, still_to_play
from teendo.game.view import View

HIGHEST_DISCARD = 12  #: Nobody is expected to put away a trump, an ace or a king.


class Memory:
    """What an attentive player remembers, and the rough chances that follow from it."""

    def __init__(self, view: View) -> None:
        self.view, self.order = view, view.ranking
        self.mine = playable(view)
        self.out = still_out(view)
        self.others = [seat for seat in range(view.rules.seats) if seat != view.seat]

        in_hand = {seat: _seen_going_to(view, seat) & self.out for seat in self.others}
        self._known = {seat: view.face_up[seat] if view.face_up else in_hand[seat] for seat in self.others}
        self._unseen = self.out - Hand(card for cards in self._known.values() for card in cards)
        self._room = {seat: max(view.hand_sizes[seat] - len(in_hand[seat]), 0) for seat in self.others}
        self._face_down = max(len(self._unseen) - sum(self._room.values()), 0)

    def holds_up(self, card: Card) -> float:
        """Return the chance that this card, played now, takes the trick."""
        view, trick = self.view, (*self.view.trick, card)
        if self.order.winner(trick) != len(trick) - 1:
            return 0.0
        return prod(1 - self._beats(seat, trick) for seat in still_to_play(view))

    def above(self, card: Card) -> Hand:
        """Return the higher cards of the same suit that are still out."""
        suit, rank_of = self.order.suits[self.order.suit_of(card)], self.order.rank_of
        return Hand(other for other in self.out & suit if rank_of(other) > rank_of(card))

    def has_any(self, seat: int, suit: Suit, cards: Hand | None = None) -> float:
        """Return the chance that a seat can play a card of a suit, or one of these `cards` of it."""
        cards = self.order.suits.get(suit, Hand()) if cards is None else cards
        if cards & self._known[seat]:
            return 1.0
        voids = self.view.voids
        if suit in voids[seat] or not self._room[seat]:
            return 0.0
        places = self._face_down + sum(self._room[other] for other in self.others if suit not in voids[other])
        return 1 - (1 - self._room[seat] / places) ** len(cards & self._unseen)

    def _beats(self, seat: int, trick: Sequence[Card]) -> float:
        """Return the chance that a seat can beat the last card of the trick, which is winning it."""
        led, suit, trump = self.order.suit_of(trick[0]), self.order.suit_of(trick[-1]), self.order.trump
        higher, void = self.has_any(seat, suit, self.above(trick[-1])), 1 - self.has_any(seat, led)
        if suit != led:
            return void * higher
        return higher if led == trump else higher + void * self.has_any(seat, trump)


def _seen_going_to(view: View, seat: int) -> Hand:
    """Return the cards last seen in a seat's hand, less those that it has probably or plainly parted with."""
    cards, order = Hand(), view.ranking
    for event in view.events:
        holder = event.seat if event.source is None else event.target
        cards = cards | event.cards if holder == seat else cards - event.cards
        if (event.verb, event.seat) == (Verb.DISCARD, seat):
            cards = Hand(card for card in cards if order.suit_of(card) == view.trump or card.rank > HIGHEST_DISCARD)
    return Hand(card for card in cards if order.suit_of(card) not in view.voids[seat])
