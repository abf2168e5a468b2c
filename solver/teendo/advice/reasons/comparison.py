"""All that a reason may go on. It comes from one seat's view, so a reason can use nothing that was hidden."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from teendo.advice.plans import Plan, cards_of
from teendo.advice.policy import FastHand, move_of
from teendo.advice.sampler import Deals
from teendo.core.cards import FULL_PACK, Card, Hand, Suit
from teendo.core.words import counted, joined
from teendo.game.phases.play import playable, still_out, still_to_play
from teendo.game.view import View

# What becomes of a seat's cards when the deals are played out after a plan.

_WORDS = 5  # A deal, as in ext/playouts/fates.pxd.
EVERY_CARD = Hand.from_bits(FULL_PACK)
PARTS = (1 / 2, 1 / 3)  #: Of the gain, what a reason must account for in the playouts, and what will do if none does.
LEAST_TRICKS = 0.08  #: The least that stands out from their noise.


class Fates:
    """Every figure is a mean over the deals. So for one card it is a chance, and for several a count of tricks."""

    def __init__(self, hand: FastHand, deals: Deals, plan: Plan) -> None:
        words = array("Q", hand.fates(deals.words, list(map(move_of, plan))))
        self._won, self._ruffs, self._ruffed, self._taker, self._winner = (
            _shares(words[at::_WORDS], deals.weights) for at in range(_WORDS)
        )

    def wins(self, cards: Hand | Card = EVERY_CARD) -> float:
        return _count(self._won, cards)

    def ruffs(self) -> float:
        """Return the tricks that the seat wins by ruffing."""
        return _count(self._ruffs, EVERY_CARD)

    def ruffed(self, cards: Hand | Card = EVERY_CARD) -> float:
        """Return how many of these cards are winning a trick until someone ruffs."""
        return _count(self._ruffed, cards)

    def takes_trick(self, seat: int) -> float:
        """Return the chance that a seat wins the trick in hand."""
        return self._winner.get(seat, 0.0)

    def trick_goes_to(self, cards: Hand) -> float:
        """Return the chance that one of these cards wins the trick in hand."""
        return _count(self._taker, cards)

    def chance_of(self, tricks: Callable[[int], bool]) -> float:
        """Return the chance that the tricks which the seat goes on to win pass a test."""
        return sum(share for won, share in self._won.items() if tricks(won.bit_count()))


def _shares(words: Sequence[int], weights: Sequence[float]) -> dict[int, float]:
    shares: dict[int, float] = defaultdict(float)
    total = sum(weights)
    for word, weight in zip(words, weights, strict=True):
        shares[word] += weight / total
    return shares


def _count(shares: dict[int, float], cards: Hand | Card) -> float:
    return sum((word & cards._bits).bit_count() * share for word, share in shares.items())


class Tried(NamedTuple):
    plan: Plan
    fates: Fates

    @property
    def cards(self) -> Hand:
        return cards_of(self.plan)

    @property
    def card(self) -> Card:
        return self.plan[0].card


@dataclass(frozen=True)
class Comparison:
    view: View
    hand: FastHand
    better: Tried
    worse: Tried
    part: float = PARTS[0]

    @cached_property
    def gain(self) -> float:
        """In tricks."""
        return self.gain_with(EVERY_CARD)

    def explains(self, tricks: float) -> bool:
        """Return whether an effect of this size is a main cause of the gain."""
        return tricks >= max(LEAST_TRICKS, self.part * self.gain)

    def gain_with(self, cards: Hand | Card) -> float:
        """Return how many more tricks these cards take after the better choice, or in misère how many fewer."""
        return self.view.ranking.trump.sign * (self.better.fates.wins(cards) - self.worse.fates.wins(cards))

    def expects(self, cards: Hand | Card) -> tuple[float, float]:
        """Return the tricks that these cards take after the better choice, and after the worse."""
        return self.better.fates.wins(cards), self.worse.fates.wins(cards)

    @cached_property
    def mine(self) -> Hand:
        return playable(self.view)

    @cached_property
    def out(self) -> Hand:
        return still_out(self.view)

    @property
    def trumps(self) -> Hand:
        return self.view.ranking.trumps

    def suit_of(self, card: Card) -> Suit:
        return self.view.ranking.suit_of(card)

    def suit_cards(self, card: Card) -> Hand:
        return self.view.ranking.suits[self.suit_of(card)]

    def holding(self, card: Card) -> Hand:
        """Return the seat's cards in this card's suit."""
        return self.mine & self.suit_cards(card)

    def highest_first(self, cards: Hand) -> list[Card]:
        return sorted(cards, key=self.view.ranking.rank_of, reverse=True)

    def is_above(self, card: Card, other: Card) -> bool:
        rank_of = self.view.ranking.rank_of
        return other in self.suit_cards(card) and rank_of(card) > rank_of(other)

    def out_above(self, card: Card) -> list[Card]:
        return self.highest_first(Hand(other for other in self.out if self.is_above(other, card)))

    def is_stronger(self, card: Card, other: Card) -> bool:
        """Return whether one of the seat's cards is above another, and not just its equal in a different place."""
        return self.is_above(card, other) and other not in self.equals(card)

    def equals(self, card: Card) -> Hand:
        """Return the seat's cards that no card still out comes between, this one included."""
        above = self.out_above(card)
        return Hand(own for own in self.holding(card) if self.out_above(own) == above)

    @property
    def still_to_play(self) -> list[int]:
        return still_to_play(self.view)

    def tops_the_trick(self, card: Card) -> bool:
        return self.view.ranking.tops(self.view.trick, card)

    def gains_by(self, cards: Hand) -> bool:
        """Return whether what these cards take is a main cause of the gain."""
        return self.explains(self.gain_with(cards))

    def surely_wins(self, card: Card) -> bool:
        can_be_beaten = self.out_above(card) or (card not in self.trumps and self.out & self.trumps)
        return self.tops_the_trick(card) and not (self.still_to_play and can_be_beaten)

    def wins_now(self, side: Tried) -> float:
        return side.fates.takes_trick(self.view.seat)

    def name(self, seat: int) -> str:
        return self.view.players[seat] if self.view.players else f"seat {seat}"


class Said:
    """A reason's sentence, unpunctuated, with the facts in it for whoever words it in another language."""

    def __init__(self, text: str, **facts: object) -> None:
        self.text, self.facts = text, facts


class Kind(NamedTuple):
    """A kind of reason."""

    say: Callable[[Comparison], Said | None]  #: None if it does not hold.
    habit: str  #: What the player who makes the worse choice is doing.


# Choices, chances and counts as a player would say them.


def how_often(chance: float) -> str:
    tenths = round(10 * chance)
    if tenths in (0, 10):
        return "almost always" if tenths else "almost never"
    return "half the time" if tenths == 5 else f"{tenths} {'time' if tenths == 1 else 'times'} in 10"


def does(verb: str, chance: float, rest: str = "") -> str:
    """Return "almost never wins" or "wins this trick 7 times in 10"."""
    often = how_often(chance)
    return " ".join(filter(None, (often, verb, rest) if often.startswith("almost") else (verb, rest, often)))


def are_out(count: int, plural: str) -> str:
    return f"{counted(count, plural)} {'is' if count == 1 else 'are'} still out"


def suit_name(suit: Suit, trump: Suit | None) -> str:
    return "trumps" if suit == trump else suit.word


def listed(cards: Iterable[Card]) -> str:
    return joined(card.symbol for card in cards)
