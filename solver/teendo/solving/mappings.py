"""What the answers with one result a trump, a card or a choice of rivals have in common."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar, cast

from teendo.core.cards import Card, Hand
from teendo.core.errors import InputError
from teendo.deals.notation.parsing import parse_cards
from teendo.deals.position import Position

Key = TypeVar("Key")
Value = TypeVar("Value", bound=Any)
ByCard = TypeVar("ByCard", bound="ResultsByCard[Any]")


@dataclass(frozen=True, repr=False)
class Results(Mapping[Key, Value]):
    """An immutable mapping that takes its keys in any spelling."""

    _results: tuple[tuple[Key, Value], ...]

    @abstractmethod
    def _read_key(self, key: Any) -> object:
        """Return the key that this spelling stands for."""

    def __getitem__(self, key: object) -> Value:
        try:
            wanted = self._read_key(key)
        except InputError:
            raise KeyError(key) from None
        for own, result in self._results:
            if own == wanted:
                return result
        raise KeyError(key)

    def __iter__(self) -> Iterator[Key]:
        return (key for key, _ in self._results)

    def __len__(self) -> int:
        return len(self._results)


@dataclass(frozen=True, repr=False)
class ResultsByCard(Results[Card, Value]):
    position: Position
    now: Value  #: Before any of the cards is played.

    @property
    def game(self) -> str:
        return self.position.rules.game

    @property
    def discard(self) -> Hand:
        return cast(Hand, self.now.discard)

    def _read_key(self, key: Any) -> Card | None:
        cards = parse_cards([key])
        return cards[0] if len(cards) == 1 else None


def for_each_card(position: Position, by_word: Sequence[tuple[int, Value]]) -> tuple[tuple[Card, Value], ...]:
    """Give each legal card the result of the set of equal cards that it is in."""
    return tuple((card, result) for card in position.legal for equals, result in by_word if equals & card.bit)


def with_discard(values: ByCard, discard: Hand) -> ByCard:
    after = tuple((card, replace(result, discard=discard)) for card, result in values._results)
    return replace(values, _results=after, now=replace(values.now, discard=discard)) if discard else values
