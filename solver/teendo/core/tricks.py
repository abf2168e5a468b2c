"""The rules of a trick, in every game: what may be played and what wins."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise, takewhile
from typing import Any, NamedTuple

from teendo.core.cards import NO_CARDS, SUIT_MASK, SUITS, Card, Hand, Suit
from teendo.core.errors import InputError
from teendo.core.rules import OfAGame, Rules


class Ranking:
    """How cards rank under one trump. High sevens are trumps and belong to no other suit.

    At no trump nothing is a trump, so the sevens stay in their own suits.
    """

    def __init__(self, trump: Suit, high_sevens: tuple[Card, ...], must_trump: bool = False) -> None:
        self.trump = trump
        self.must_trump = must_trump
        self.high_sevens = high_sevens  #: Lower first; empty unless sevens are high.
        sevens = Hand(high_sevens)
        #: Every card that counts as each suit.
        self.suits = {suit: Hand.from_bits(SUIT_MASK[suit]) - sevens for suit in SUITS}
        if sevens:
            self.suits[trump] |= sevens
        self.trumps = self.suits.get(trump, NO_CARDS)

    def suit_of(self, card: Card) -> Suit:
        return self.trump if card in self.high_sevens else card.suit

    def rank_of(self, card: Card) -> int:
        """Return the card's height in its suit: its rank, or 15 and 16 for high sevens."""
        return 15 + self.high_sevens.index(card) if card in self.high_sevens else card.rank

    def legal(self, playable: Hand, trick: Sequence[Card]) -> Hand:
        """Return which of a player's cards may be added to the trick."""
        if not trick:
            return playable
        following = playable & self.suits[self.suit_of(trick[0])]
        return following or (self.must_trump and playable & self.trumps) or playable

    def duty(self, legal: Hand, trick: Sequence[Card]) -> str:
        """Return what limits a player to the `legal` cards: "follow hearts", or "trump"."""
        led = self.suit_of(trick[0])
        return f"follow {led.word}" if legal & self.suits[led] else "trump"

    def shown_out(self, led: Suit, played: Suit) -> list[Suit]:
        """Return the suits in which a player has nothing, if they play the one to a lead of the other."""
        duties = dict.fromkeys([led, self.trump] if self.must_trump and self.trump in SUITS else [led])
        return list(takewhile(played.__ne__, duties))

    def winner(self, trick: Sequence[Card]) -> int:
        """Return the place in the trick, whole or not, of the card that is winning it."""
        best = trick[0]
        for card in trick[1:]:
            suit = self.suit_of(card)
            if self.rank_of(card) > self.rank_of(best) if suit == self.suit_of(best) else suit == self.trump:
                best = card
        return trick.index(best)

    def tops(self, trick: Sequence[Card], card: Card) -> bool:
        """Tell whether a card would be winning the trick if it were played next."""
        return self.winner([*trick, card]) == len(trick)


def lowest_first(cards: Hand, order: Ranking) -> list[Card]:
    """Return the cards as a player would part with them: side suits before trumps, low before high."""
    return sorted(cards, key=lambda card: (order.suit_of(card) == order.trump, order.rank_of(card)))


def ranking(rules: Rules, trump: Suit) -> Ranking:
    if trump == Suit.MISERE and trump not in rules.contracts:
        raise InputError(f"{rules} has no misère: name the game polish-3-5-8")
    return _ranking(trump, rules.top_seven if rules.sevens_high and trump in SUITS else None, rules.must_trump)


@cache
def _ranking(trump: Suit, top_seven: Suit | None, must_trump: bool) -> Ranking:
    sevens = (Card("7S"), Card("7H"))
    return Ranking(trump, () if top_seven is None else sevens if top_seven == Suit.HEARTS else sevens[::-1], must_trump)


class Trick(NamedTuple):
    leader: int
    cards: tuple[Card, ...]  #: In the order played.
    winner: int


class CardPlay(OfAGame):
    """What follows from `rules`, the cards `played` and the `leaders` of the tricks."""

    @property
    def trick(self: Any) -> tuple[Card, ...]:
        """The cards on the table, in the order played."""
        return tuple(self.played[len(self.played) - len(self.played) % self.rules.seats :])

    @property
    def won(self: Any) -> tuple[int, ...]:
        """The tricks that each seat has taken so far."""
        return tuple(map(self.leaders[1:].count, range(self.rules.seats)))

    @property
    def past_tricks(self: Any) -> list[Trick]:
        """Those that are over."""
        size, played = self.rules.seats, self.played
        return [Trick(one, played[at * size :][:size], won) for at, (one, won) in enumerate(pairwise(self.leaders))]

    def seat_of(self: Any, place: int) -> int:
        """Return who played `played[place]`."""
        return int(self.leaders[place // self.rules.seats] + place) % int(self.rules.seats)
