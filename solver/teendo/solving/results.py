"""What the solver returns."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar, cast

from teendo.core.cards import NO_CARDS, Card, Hand, Suit
from teendo.core.errors import InputError
from teendo.core.rules import OfAGame, Rules
from teendo.core.tricks import lowest_first
from teendo.core.words import counted
from teendo.deals.deal import Deal
from teendo.deals.notation.parsing import parse_cards, parse_trump
from teendo.deals.position import Position

# What the answers with one result a trump, a card or a choice of rivals have in common.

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

    @property
    def outlook(self) -> tuple[str | None, ...]:
        """By seat: "sure" of its quota, "short" of it, or it "depends" on the others. In an ending, None."""
        return self.outlook_for(None)

    def outlook_for(self, needs: Sequence[int | None] | None) -> tuple[str | None, ...]:
        return tuple(
            None if need is None else "sure" if least >= need else "short" if most < need else "depends"
            for least, most, need in zip(self.guaranteed, self.at_most, self._needs(needs), strict=True)
        )

    def verdict(self, players: Sequence[str] = (), needs: Sequence[int | None] | None = None) -> tuple[str, ...]:
        """Return each seat's outlook in a sentence, the caller's first."""
        names, aims, outlook, said = players or self.rules.roles, self._needs(needs), self.outlook_for(needs), []
        for seat in sorted(range(len(names)), key=lambda seat: seat != self.rules.caller):
            least, most, need = self.guaranteed[seat], self.at_most[seat], aims[seat]
            wording = {
                None: f"is sure of {counted(least, 'tricks')}",
                "sure": f"is sure of the {need} needed" + f", and {least - (need or 0)} more" * (least != need),
                "short": f"needs {need}, but takes {'at most ' * (least < most)}{most} unless the others slip",
                "depends": f"needs {need} and is sure of {least or 'none'}; the rest depends on how the others play",
            }
            said.append(f"{names[seat]} {wording[outlook[seat]]}.")
        return tuple(said)

    def _needs(self, needs: Sequence[int | None] | None) -> Sequence[int | None]:
        return needs or (self.rules.quotas if self.tricks_in_hand == self.rules.tricks else [None] * self.rules.seats)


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

    @property
    def call(self) -> Suit:
        """The trump to recommend: the best of those that make sure of the caller's quota, or else `best`."""
        sure = tuple(row for row in self._results if row[1].outlook[self.deal.rules.caller] == "sure")
        return TrumpTable(sure or self._results, self.deal).best

    def verdict(self, players: Sequence[str] = ()) -> tuple[str, ...]:
        """Return the trump to call and each seat's outlook then, in sentences."""
        caller, result = self.deal.rules.caller, self[self.call]
        reason = ", though no suit makes sure of the quota" * (result.outlook[caller] in ("short", "depends"))
        return f"Call {self.call.word}{reason}.", *result.verdict(players)

    def _read_key(self, key: Any) -> Suit:
        return parse_trump(key)

    def _repr_svg_(self) -> str:
        from teendo.pictures import to_svg  # Against the layers, but notebooks look for it here.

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
