"""Solving one sampled deal with all its cards open, so that a hard one cannot hold up the rest."""

from collections.abc import Sequence
from typing import NamedTuple

from teendo.core.rules import Rules
from teendo.solving.engine import BySeat, Ending, search
from teendo.solving.limits import Limits


class Proof(NamedTuple):
    """The tricks of an ending that each seat is proved to take. They are its guarantees if the search finished."""

    tricks: BySeat
    finished: bool
    ceilings: BySeat = ()  #: If it did not, what each guarantee is known not to exceed, where anything is.


class OpenHand:
    """Solves endings within `limits`, and each within the `seconds` that it is given."""

    def __init__(self, rules: Rules, limits: Limits) -> None:
        self.rules, self.limits = rules, limits

    def guarantees(self, ending: Ending, seat: int, seconds: float) -> Proof:
        """Begin with `seat`, whose guarantee says the most about its share and as a rule costs the least."""
        with self.limits.searcher(self.rules, within=seconds) as searcher:
            (lower, upper), _ = search(searcher, ending, (seat, (seat + 1) % 3, (seat + 2) % 3))
            return Proof(lower, not searcher.stopped, upper)

    def after_each_card(self, ending: Ending, cards: Sequence[int], seconds: float) -> list[Proof]:
        """Return the guarantees after each of these legal cards."""
        with self.limits.searcher(self.rules, within=seconds) as searcher:
            _, runs = search(searcher, ending, each_card=True)
            finished = not searcher.stopped
        if self.rules.piles and not finished:  # That search values its cards in turn, and proves nothing of the rest.
            return [Proof((0, 0), False)] * len(cards)
        return [Proof(tricks, finished) for card in cards for equals, tricks in runs if equals & card]
