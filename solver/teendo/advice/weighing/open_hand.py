"""Solving one sampled deal with all its cards open, so that a hard one cannot hold up the rest."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from teendo._search import two_hand_values
from teendo.core.cards import SUIT_NUMBER, Suit
from teendo.core.rules import Rules
from teendo.core.tricks import ranking
from teendo.solving import two_hands
from teendo.solving.engine import promoted
from teendo.solving.limits import Limits

if TYPE_CHECKING:
    from teendo._search import Layout

BySeat = tuple[int, ...]


class Ending(NamedTuple):
    """The rest of a hand, from the start of the open trick. Cards are words."""

    hands: BySeat  #: With the cards of the open trick and, in 7-8, those of the piles.
    trump: Suit
    leader: int = 0
    trick: tuple[int, ...] = ()
    piles: Sequence[tuple[int, int]] = ()  #: Each top card and the one under it.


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
            if self.rules.piles:
                (lower, upper), _ = two_hand_values(
                    searcher, two_hands.weights(), self.layout(ending), list(ending.piles), False
                )
            else:
                lower, upper = searcher.guarantees(self.layout(ending), (seat, (seat + 1) % 3, (seat + 2) % 3))
            return Proof(lower, not searcher.stopped, upper)

    def after_each_card(self, ending: Ending, cards: Sequence[int], seconds: float) -> list[Proof]:
        """Return the guarantees after each of these legal cards."""
        with self.limits.searcher(self.rules, within=seconds) as searcher:
            if self.rules.piles:
                _, runs = two_hand_values(searcher, two_hands.weights(), self.layout(ending), list(ending.piles), True)
            else:
                _, runs = searcher.card_values(self.layout(ending))
            finished = not searcher.stopped
        if self.rules.piles and not finished:  # That search values its cards in turn, and proves nothing of the rest.
            return [Proof((0, 0), False)] * len(cards)
        return [Proof(tricks, finished) for card in cards for equals, tricks in runs if equals & card]

    def layout(self, ending: Ending) -> "Layout":
        sevens = promoted(ranking(self.rules, ending.trump))
        return ending.hands, SUIT_NUMBER[ending.trump], ending.leader, ending.trick, sevens
