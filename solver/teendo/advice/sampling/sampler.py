"""Deals drawn exactly uniformly from those that fit a seat's view.

A deal here is where the unseen cards lie *now*. It fits if some legal course of the hand ends in it and shows this
seat just what it saw. All such deals are equally likely: nothing is read into what the other players chose.
"""

from math import factorial
from typing import NamedTuple

from teendo.advice.sampling.clues import Clues
from teendo.advice.sampling.history import History
from teendo.advice.sampling.placings import Placings, each_bit
from teendo.core.errors import InputError
from teendo.deals.dealing import chance
from teendo.game.view import View

MOST_TRIES = 20_000
_NO_DEAL = "no deal fits what this seat knows: check the cards, their order and who played or passed them"


class Sample(NamedTuple):
    hands: tuple[int, ...]  #: Words by seat; in 7-8, without the cards on the table.
    aside: tuple[int, ...]  #: The other unseen cards, one word each. In 7-8 their order is part of the deal.
    luck: int  #: A large random number, for chance events that are still to come.


class Sampler:
    """For the view of a seat that is to act."""

    def __init__(self, view: View) -> None:
        clues = Clues(view)
        self._view, self._history = view, History(view, clues)
        self._placings = Placings(clues.unseen, clues.allowed, clues.sizes)
        if not self._placings.total:
            raise InputError(_NO_DEAL)
        self._orders = factorial(clues.sizes[-1]) if view.rules.piles else 1
        #: The deals that fit the clues, card by card. The history of the hand may rule out some more.
        self.candidates = self._placings.total * self._orders

    def draw(self, *key: object) -> Sample:
        """Return the deal that `key` picks. Drawing again until one fits leaves those that fit equally likely."""
        for attempt in range(MOST_TRIES):
            if sample := self._numbered(chance("sample", *key, attempt)):
                return sample
        raise InputError(_NO_DEAL)

    def every(self) -> list[Sample]:
        """Return each deal once."""
        samples = [sample for number in range(self.candidates) if (sample := self._numbered(number))]
        if not samples:
            raise InputError(_NO_DEAL)
        return samples

    def _numbered(self, number: int) -> Sample | None:
        number, placing = divmod(number, self._placings.total)
        *hands, aside = self._placings.numbered(placing)
        hands[self._view.seat] |= self._view.hand.bits
        if self._history.matters and not self._history.can_end_in(hands, aside):
            return None
        cards = list(each_bit(aside))
        if self._orders > 1:
            for last in range(len(cards) - 1, 0, -1):
                number, other = divmod(number, last + 1)
                cards[last], cards[other] = cards[other], cards[last]
        return Sample(tuple(hands), tuple(cards), number)
