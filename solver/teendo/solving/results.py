"""What the solver returns."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import TypeVar

from teendo.core.cards import NO_CARDS, Card, Hand, Suit
from teendo.core.errors import InputError
from teendo.core.rules import Rules
from teendo.deals.deal import Deal
from teendo.deals.notation import parse_cards, parse_trump
from teendo.deals.position import Position

Key = TypeVar("Key", bound=str)
Value = TypeVar("Value")


@dataclass(frozen=True)
class Result:
    """Tricks by seat for the whole hand, those already won included."""

    rules: Rules
    trump: Suit
    tricks_in_hand: int
    guaranteed: tuple[int, ...]  #: What each seat takes whatever the others do, even in league.
    discard: Hand = NO_CARDS  #: What the caller threw away first, if the deal came with its kitty.

    @property
    def game(self) -> str:
        return self.rules.game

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


def look_up(values: Mapping[Key, Value], key: str, read: Callable[[str], Key | None]) -> Value:
    """Return the value for a key in any spelling."""
    try:
        found = key if key in values else read(key)
    except (InputError, TypeError):
        found = None
    if found not in values:
        raise KeyError(key)
    return values[found]  # type: ignore[index]


def one_card(text: str) -> Card | None:
    cards = parse_cards(text)
    return cards[0] if len(cards) == 1 else None


@dataclass(frozen=True)
class TrumpTable(Mapping[Suit, Result]):
    """A deal's result under each suit as trump: `table["S"]`."""

    deal: Deal
    _results: tuple[Result, ...]

    @property
    def game(self) -> str:
        return self.deal.game

    @property
    def best(self) -> Suit:
        """The trump that gives the caller the largest share; between equals, the larger guarantee."""
        caller = self.deal.rules.caller
        return max(self._results, key=lambda result: (result.share[caller], result.guaranteed[caller])).trump

    def __getitem__(self, trump: str) -> Result:
        return look_up({result.trump: result for result in self._results}, trump, parse_trump)

    def __iter__(self) -> Iterator[Suit]:
        return (result.trump for result in self._results)

    def __len__(self) -> int:
        return len(self._results)

    def _repr_svg_(self) -> str:
        from teendo.rendering import to_svg  # Against the layers, but notebooks look for it here.

        return to_svg(self)

    def __repr__(self) -> str:
        rows = ", ".join(f"{result.trump}: {result.guaranteed}" for result in self._results)
        return f"<TrumpTable of {self.game}, guaranteed {rows}>"


@dataclass(frozen=True)
class CardValues(Mapping[Card, Result]):
    """The result after each legal card: `values["JH"]`. It is empty when the hand is over."""

    position: Position
    now: Result  #: Before any of them is played.
    _results: tuple[tuple[Card, Result], ...]

    @property
    def game(self) -> str:
        return self.now.game

    @property
    def discard(self) -> Hand:
        return self.now.discard

    @property
    def best(self) -> Card | None:
        """The card that guarantees its player most; between equals the larger share, then the lowest card."""
        seat, ranking = self.position.to_play, self.position.ranking

        def merit(entry: tuple[Card, Result]) -> tuple[int, float, bool, int]:
            card, result = entry
            side_suit = ranking.suit_of(card) != ranking.trump
            return result.guaranteed[seat], result.share[seat], side_suit, -ranking.rank_of(card)

        return max(self._results, key=merit)[0] if self._results else None

    def __getitem__(self, card: str) -> Result:
        return look_up(dict(self._results), card, one_card)

    def __iter__(self) -> Iterator[Card]:
        return (card for card, _ in self._results)

    def __len__(self) -> int:
        return len(self._results)

    def __repr__(self) -> str:
        rows = ", ".join(f"{card}: {result.guaranteed}" for card, result in self._results)
        return f"<CardValues of {self.game} for seat {self.position.to_play}, guaranteed {rows}>"
