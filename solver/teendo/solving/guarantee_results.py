"""What the solver returns."""

from dataclasses import dataclass
from typing import Any

from teendo.core.cards import NO_CARDS, Card, Hand, Suit
from teendo.core.rules import OfAGame, Rules
from teendo.core.tricks import lowest_first
from teendo.deals.deal import Deal
from teendo.deals.notation.parsing import parse_trump
from teendo.solving.mappings import Results, ResultsByCard


@dataclass(frozen=True)
class Result(OfAGame):
    """Tricks by seat for the whole hand, those already won included."""

    rules: Rules
    trump: Suit
    tricks_in_hand: int
    guaranteed: tuple[int, ...]  #: What each seat takes whatever the others do, even in league.
    discard: Hand = NO_CARDS  #: What the caller threw away first, if the deal came with its kitty.

    @property
    def at_most(self) -> tuple[int, ...]:
        """The most that each seat can take while the others look after their guarantees."""
        spare = self.tricks_in_hand - sum(self.guaranteed)
        return tuple(own + spare for own in self.guaranteed)

    @property
    def share(self) -> tuple[float, ...]:
        """Each guarantee plus an equal part of the tricks that nobody can guarantee."""
        seats, spare = len(self.guaranteed), self.tricks_in_hand - sum(self.guaranteed)
        return tuple((seats * own + spare) / seats for own in self.guaranteed)


@dataclass(frozen=True, repr=False)
class TrumpTable(Results[Suit, Result]):
    """A deal's result under each suit as trump: `table["S"]`."""

    deal: Deal

    @property
    def game(self) -> str:
        return self.deal.game

    @property
    def best(self) -> Suit:
        """The trump that gives the caller the largest share; between equals, the larger guarantee."""
        caller = self.deal.rules.caller
        return max(self.values(), key=lambda result: (result.share[caller], result.guaranteed[caller])).trump

    def _read_key(self, key: Any) -> Suit:
        return parse_trump(key)

    def _repr_svg_(self) -> str:
        from teendo.rendering.pictures import to_svg  # Against the layers, but notebooks look for it here.

        return to_svg(self)

    def __repr__(self) -> str:
        rows = ", ".join(f"{trump}: {result.guaranteed}" for trump, result in self._results)
        return f"<TrumpTable of {self.game}, guaranteed {rows}>"


@dataclass(frozen=True, repr=False)
class CardValues(ResultsByCard[Result]):
    """The result after each legal card: `values["JH"]`. It is empty when the hand is over."""

    @property
    def best(self) -> Card | None:
        """The card that guarantees its player most; between equals the larger share, then the lowest card."""
        seat = self.position.to_play

        def merit(card: Card) -> tuple[int, float]:
            return self[card].guaranteed[seat], self[card].share[seat]

        return max(lowest_first(self.position.legal, self.position.ranking), key=merit, default=None)

    def __repr__(self) -> str:
        rows = ", ".join(f"{card}: {result.guaranteed}" for card, result in self._results)
        return f"<CardValues of {self.game} for seat {self.position.to_play}, guaranteed {rows}>"
