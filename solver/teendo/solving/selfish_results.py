"""What the selfish search returns."""

from dataclasses import dataclass
from typing import Any

from teendo.core.cards import NO_CARDS, Card, Hand, Suit
from teendo.core.rules import OfAGame, Rules
from teendo.core.tricks import lowest_first
from teendo.solving.mappings import Results, ResultsByCard


@dataclass(frozen=True)
class SelfishResult(OfAGame):
    """Tricks by seat for the whole hand, those already won included, when each seat plays for itself."""

    rules: Rules
    trump: Suit
    rivals: tuple[int, ...]  #: By seat: whom it gives the fewest tricks when its own are not at stake.
    tricks: tuple[int, ...]
    discard: Hand = NO_CARDS  #: What the caller threw away first, if the deal came with its kitty.


@dataclass(frozen=True, repr=False)
class SelfishCardValues(ResultsByCard[SelfishResult]):
    """The selfish result after each legal card: `values["JH"]`. It is empty when the hand is over."""

    @property
    def best(self) -> Card | None:
        """The lowest card that keeps the result, a trump only if no other card does."""
        cards = lowest_first(self.position.legal, self.position.ranking)
        return next((card for card in cards if self[card].tricks == self.now.tricks), None)

    def __repr__(self) -> str:
        rows = ", ".join(f"{card}: {result.tricks}" for card, result in self._results)
        return f"<SelfishCardValues of {self.game} for seat {self.position.to_play}, tricks {rows}>"


@dataclass(frozen=True, repr=False)
class SelfishSpread(Results[tuple[int, ...], SelfishResult]):
    """The selfish result for each setting of the rivals, the usual one first: `spread[1, 2, 0]`."""

    @property
    def game(self) -> str:
        return next(iter(self.values())).game

    def _read_key(self, key: Any) -> object:
        return tuple(key) if isinstance(key, list) else key

    def __repr__(self) -> str:
        rows = ", ".join(f"{rivals}: {result.tricks}" for rivals, result in self._results)
        return f"<SelfishSpread of {self.game}, tricks by rivals {rows}>"
