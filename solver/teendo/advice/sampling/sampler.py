"""Deals drawn exactly uniformly from those that fit a seat's view.

A deal here is where the unseen cards lie *now*. It fits if some legal course of the hand ends in it and shows this
seat just what it saw. Here all such deals are equally likely; reading.py weighs them by what the others chose.
"""

from array import array
from collections.abc import Sequence
from math import factorial
from typing import NamedTuple

from teendo.advice.sampling.clues import Clues
from teendo.advice.sampling.history import past_of
from teendo.advice.sampling.supposing import on_unseen_cards, why_impossible
from teendo.core.errors import InputError
from teendo.core.rules import Rules
from teendo.deals.dealing import chance, shuffled
from teendo.deals.facts import Fact
from teendo.deals.placings import Placings, each_bit, narrowed
from teendo.game.view import View

MOST_TRIES = 20_000
WORDS_A_DEAL = 5  #: Three hands, the cards aside, and luck.
NO_DEAL = "no deal fits what this seat knows: check the cards, their order and who played or passed them"


class Sample(NamedTuple):
    hands: tuple[int, ...]  #: Words by seat; in 7-8, without the cards on the table.
    aside: tuple[int, ...]  #: The other unseen cards, one word each. In 7-8 their order is part of the deal.
    luck: int  #: A large random number, for chance events that are still to come.


class Deals:
    """Deals with their weights. They come as samples or as the playouts' words, and turn into the other on demand."""

    def __init__(
        self,
        rules: Rules,
        weights: "array[float]",
        *,
        samples: Sequence[Sample] = (),
        words: Sequence[int] = (),
        seatings: Sequence[Sequence[float]] = (),
    ) -> None:
        self.weights = weights
        #: For listed deals: how likely each is in every seating of the policy's styles. A drawn deal has just one.
        self.seatings = seatings
        self._rules, self._samples, self._words = rules, samples, words

    def __getitem__(self, part: range) -> "Deals":
        cut = slice(part.start, part.stop)
        return Deals(self._rules, self.weights[cut], samples=self.samples[cut], seatings=self.seatings[cut])

    @property
    def words(self) -> "array[int]":
        rows = ((*[*hands, 0][:3], sum(aside), luck % 2**64) for hands, aside, luck in self._samples)
        return array("Q", self._words or [word for row in rows for word in row])

    @property
    def samples(self) -> Sequence[Sample]:
        rows = (self._words[at : at + WORDS_A_DEAL] for at in range(0, len(self._words), WORDS_A_DEAL))
        return self._samples or [
            Sample(tuple(hands[: self._rules.seats]), tuple(shuffled(each_bit(aside), luck)), chance("luck", luck))
            for *hands, aside, luck in rows
        ]


class Sampler:
    """For the view of a seat that is to act, and whatever it supposes about the cards that each seat holds now."""

    def __init__(self, view: View, where: Sequence[Fact] = ()) -> None:
        self._view = view
        self.clues = clues = Clues(view)
        self.past = past_of(view, clues)
        #: By place, the unseen cards that it may hold; and the conditions on how many of some cards a place holds.
        self.allowed, self.bounds = narrowed(clues.unseen, clues.allowed, on_unseen_cards(where, view))
        self.placings = Placings(clues.unseen, self.allowed, clues.sizes, self.bounds)
        if not self.placings.total:
            raise InputError(why_impossible(where, view, clues) or NO_DEAL)
        self._orders = factorial(clues.sizes[-1]) if view.rules.piles else 1
        #: The deals that fit the clues, card by card. The history of the hand may rule out some more.
        self.candidates = self.placings.total * self._orders

    def draw(self, *key: object, tries: int = MOST_TRIES) -> Sample:
        """Return the deal that `key` picks. Drawing again until one fits leaves those that fit equally likely."""
        for attempt in range(tries):
            if sample := self._numbered(chance("sample", *key, attempt)):
                return sample
        raise InputError(NO_DEAL)

    def evenly(self, seed: int, stream: str, numbers: range) -> Deals:
        """Return the deals with these numbers, all of one weight. Each stream has its own."""
        samples = [self.draw(seed, *stream.split(), number) for number in numbers]
        return Deals(self._view.rules, array("d", [1]) * len(samples), samples=samples)

    def every(self) -> list[Sample]:
        """Return each deal once."""
        samples = [sample for number in range(self.candidates) if (sample := self._numbered(number))]
        if not samples:
            raise InputError(NO_DEAL)
        return samples

    def _numbered(self, number: int) -> Sample | None:
        number, placing = divmod(number, self.placings.total)
        *hands, aside = self.placings.numbered(placing)
        hands[self._view.seat] |= self._view.hand.bits
        if not self.past.can_end_in(hands, aside):
            return None
        cards = list(each_bit(aside))
        if self._orders > 1:
            for last in range(len(cards) - 1, 0, -1):
                number, other = divmod(number, last + 1)
                cards[last], cards[other] = cards[other], cards[last]
        return Sample(tuple(hands), tuple(cards), number)
