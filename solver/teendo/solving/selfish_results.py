"""What the selfish search returns."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from teendo.core.cards import NO_CARDS, Card, Hand, Suit
from teendo.core.rules import Rules
from teendo.deals.position import Position
from teendo.solving.results import look_up, one_card


@dataclass(frozen=True)
class SelfishResult:
    """Tricks by seat for the whole hand, those already won included, when each seat plays for itself."""

    rules: Rules
    trump: Suit
    rivals: tuple[int, ...]  #: By seat: whom it gives the fewest tricks when its own are not at stake.
    tricks: tuple[int, ...]
    discard: Hand = NO_CARDS  #: What the caller threw away first, if the deal came with its kitty.

    @property
    def game(self) -> str:
        return self.rules.game


@dataclass(frozen=True)
class SelfishCardValues(Mapping[Card, SelfishResult]):
    """The selfish result after each legal card: `values["JH"]`. It is empty when the hand is over."""

    position: Position
    now: SelfishResult  #: Before any of them is played.
    _results: tuple[tuple[Card, SelfishResult], ...]

    @property
    def game(self) -> str:
        return self.now.game

    @property
    def best(self) -> Card | None:
        """The lowest card that keeps the result, a trump only if no other card does."""
        ranking = self.position.ranking
        keeping = (card for card, result in self._results if result.tricks == self.now.tricks)
        return min(keeping, key=lambda c: (ranking.suit_of(c) == ranking.trump, ranking.rank_of(c)), default=None)

    def __getitem__(self, card: str) -> SelfishResult:
        return look_up(dict(self._results), card, one_card)

    def __iter__(self) -> Iterator[Card]:
        return (card for card, _ in self._results)

    def __len__(self) -> int:
        return len(self._results)

    def __repr__(self) -> str:
        rows = ", ".join(f"{card}: {result.tricks}" for card, result in self._results)
        return f"<SelfishCardValues of {self.game} for seat {self.position.to_play}, tricks {rows}>"


@dataclass(frozen=True)
class SelfishSpread(Mapping[tuple[int, ...], SelfishResult]):
    """The selfish result for each setting of the rivals, the usual one first: `spread[1, 2, 0]`."""

    _results: tuple[SelfishResult, ...]

    @property
    def game(self) -> str:
        return self._results[0].game

    def __getitem__(self, rivals: Iterable[int]) -> SelfishResult:
        key = tuple(rivals) if isinstance(rivals, list) else rivals
        for result in self._results:
            if result.rivals == key:
                return result
        raise KeyError(rivals)

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        return (result.rivals for result in self._results)

    def __len__(self) -> int:
        return len(self._results)

    def __repr__(self) -> str:
        rows = ", ".join(f"{result.rivals}: {result.tricks}" for result in self._results)
        return f"<SelfishSpread of {self.game}, tricks by rivals {rows}>"
