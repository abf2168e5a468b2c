"""Counting cards and tricks, as a good family player does."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain
from math import comb, prod

from teendo.core.cards import Card, Hand, Suit
from teendo.core.tricks import Ranking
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
        self._unseen = self.out - Hand(chain(*self._known.values()))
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


# Counting tricks: high cards and their guards, long cards, and ruffs.

GUARDED = 0.7  #: The chance that a guarded card wins, for each higher card that must come out first.
BARE = 0.3  #: The same without enough guards.
RUFF = 0.6  #: The chance that a spare trump takes a round of a suit in which the hand is short.
DRAWN = 0.25  #: The chance that trumps are drawn in time, for each trump more than an opponent's share,
DRAWN_LEVEL = 0.15  #: and with just that share.


def likely_tricks(hand: Hand, out: Hand, order: Ranking, opponents: int) -> float:
    """Return about how many tricks a hand takes, when the opponents share the cards that are `out`."""
    trumps = order.trumps
    held, against = len(hand & trumps), len(out & trumps)
    drawn = min(max(DRAWN_LEVEL + DRAWN * (held - against / opponents), 0.05), 0.85) if against else 1.0
    trump_tricks = side_tricks = short = 0.0
    for suit, cards in order.suits.items():
        mine, theirs = hand & cards, out & cards
        if suit == order.trump:
            trump_tricks = _suit_tricks(_cards_above(mine, theirs, order), len(theirs), opponents, 1.0)
        else:
            side_tricks += _suit_tricks(_cards_above(mine, theirs, order), len(theirs), opponents, drawn)
            short += max(len(theirs) / opponents - len(mine), 0)
    spare = held - trump_tricks
    ruffs = RUFF * spare * short / (spare + short) if short else 0.0
    return trump_tricks + side_tricks + ruffs


@lru_cache(maxsize=1 << 12)
def _cards_above(mine: Hand, theirs: Hand, order: Ranking) -> tuple[int, ...]:
    """Return, for each of my cards from the top, how many of theirs are higher."""
    ranks = [order.rank_of(card) for card in theirs]
    return tuple(sorted(sum(rank > order.rank_of(card) for rank in ranks) for card in mine))


@lru_cache(maxsize=1 << 14)
def _suit_tricks(above: tuple[int, ...], against: int, opponents: int, drawn: float) -> float:
    tricks = 0.0
    for place, higher in enumerate(above):
        turn = place + higher  # The round in which this card is the highest left.
        guarded = turn < len(above)
        # A guard that is the card's equal, like the queen beside a king, forces the higher card out for certain.
        high = GUARDED ** min(higher, above[turn] - higher) if guarded else BARE**higher
        long = 1 - _someone_follows(against, opponents, place)
        follow = _all_follow(against, opponents, turn)
        tricks += max(high * (follow + (1 - follow) * drawn), long * drawn)
    return tricks


@cache
def _all_follow(cards: int, opponents: int, turn: int) -> float:
    """Return the chance that every opponent still has the suit in round `turn`, counted from 0."""
    return sum(chance for chance, lengths in _splits(cards, opponents) if min(lengths) > turn)


@cache
def _someone_follows(cards: int, opponents: int, turn: int) -> float:
    return sum(chance for chance, lengths in _splits(cards, opponents) if max(lengths) > turn)


def _splits(cards: int, opponents: int) -> list[tuple[float, tuple[int, ...]]]:
    if opponents == 1:
        return [(1.0, (cards,))]
    return [(comb(cards, left) / 2**cards, (left, cards - left)) for left in range(cards + 1)]
