"""What the solver returns."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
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
        with suppress(InputError, KeyError, TypeError):
            return dict[object, Value](self._results)[self._read_key(key)]
        raise KeyError(key)

    def __iter__(self) -> Iterator[Key]:
        return (key for key, _ in self._results)

    def __len__(self) -> int:
        return len(self._results)

    @property
    def game(self) -> str:
        return str(self._results[0][1].game)

    def __repr__(self) -> str:
        figure = "guaranteed" if all(isinstance(result, Result) for result in self.values()) else "tricks"
        rows = ", ".join(f"{key}: {getattr(result, figure)}" for key, result in self._results)
        return f"<{type(self).__name__} of {self.game}, {figure} {rows}>"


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
    return tuple([(card, result) for card in position.legal for equals, result in by_word if equals & card.bit])


def with_discard(values: ByCard, discard: Hand) -> ByCard:
    if not discard:
        return values
    after = tuple((card, replace(result, discard=discard)) for card, result in values._results)
    return replace(values, _results=after, now=replace(values.now, discard=discard))


def least_and_most(guaranteed: Sequence[int], tricks: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """In misère the guarantees add up to more than the tricks, so nothing else need say which game it is."""
    spare = tricks - sum(guaranteed)
    hoped = tuple(max(own + spare, 0) for own in guaranteed)
    return (tuple(guaranteed), hoped) if spare >= 0 else (hoped, tuple(guaranteed))


def shares_of(guaranteed: Sequence[int], tricks: int) -> tuple[float, ...]:
    """Put each seat equally far along the way from its least to its most."""
    least, most = least_and_most(guaranteed, tricks)
    room, rest = sum(most) - sum(least) or 1, tricks - sum(least)
    return tuple((low * room + (high - low) * rest) / room for low, high in zip(least, most, strict=True))


@dataclass(frozen=True)
class Result(OfAGame):
    """Tricks by seat for the whole hand, those already won included."""

    rules: Rules
    trump: Suit
    tricks_in_hand: int
    guaranteed: tuple[int, ...]  #: Whatever the others do, even in league: at least these, or in misère at most.
    discard: Hand = NO_CARDS  #: What the caller threw away first, if the deal came with its kitty.

    @property
    def at_least(self) -> tuple[int, ...]:
        """The guarantees. In misère, the fewest that each seat can take while the others look after theirs."""
        return least_and_most(self.guaranteed, self.tricks_in_hand)[0]

    @property
    def at_most(self) -> tuple[int, ...]:
        """The most that each seat can take while the others look after their guarantees. In misère, the guarantees."""
        return least_and_most(self.guaranteed, self.tricks_in_hand)[1]

    @property
    def share(self) -> tuple[float, ...]:
        """Each guarantee with its part of the tricks that nobody can settle alone. They add up to the hand."""
        return shares_of(self.guaranteed, self.tricks_in_hand)

    @property
    def outlook(self) -> tuple[str | None, ...]:
        """By seat: "sure" of its quota, "short" of it, or it "depends" on the others. In an ending, None."""
        return self.outlook_for(None)

    def outlook_for(self, needs: Sequence[int | None] | None) -> tuple[str | None, ...]:
        sign, hoped = self.trump.sign, self.at_least if self.trump == Suit.MISERE else self.at_most

        def outlook(own: int, hope: int, need: int | None) -> str | None:
            if need is None:
                return None
            return "sure" if sign * (own - need) >= 0 else "short" if sign * (hope - need) < 0 else "depends"

        return tuple(map(outlook, self.guaranteed, hoped, self._needs(needs)))

    def verdict(self, players: Sequence[str] = (), needs: Sequence[int | None] | None = None) -> tuple[str, ...]:
        """Return each seat's outlook in a sentence, the caller's first."""
        names, aims, outlook, said = players or self.rules.roles, self._needs(needs), self.outlook_for(needs), []
        for seat in sorted(range(len(names)), key=lambda seat: seat != self.rules.caller):
            least, most, need = self.at_least[seat], self.at_most[seat], aims[seat]
            wording = {
                None: f"is sure of {counted(least, 'tricks')}",
                "sure": f"is sure of the {need} needed" + f", and {least - (need or 0)} more" * (least != need),
                "short": f"needs {need}, but takes {'at most ' * (least < most)}{most} unless the others slip",
                "depends": f"needs {need} and is sure of {least or 'none'}; the rest depends on how the others play",
            }
            if self.trump == Suit.MISERE:
                wording = {
                    None: f"need take {'no tricks' if not most else 'no more than ' + counted(most, 'tricks')}",
                    "sure": f"may take {need}, and need take {f'no more than {most}' if most else 'none'}",
                    "short": f"may take {need}, but takes {'at least ' * (least < most)}{least} unless the others slip",
                    "depends": f"may take {need} and can be made to take {most}; it depends on how the others play",
                }
            said.append(f"{names[seat]} {wording[outlook[seat]]}.")
        return tuple(said)

    def _needs(self, needs: Sequence[int | None] | None) -> Sequence[int | None]:
        is_whole = self.tricks_in_hand == self.rules.tricks
        return needs or (self.rules.quotas_in(self.trump) if is_whole else [None] * self.rules.seats)


@dataclass(frozen=True, repr=False)
class TrumpTable(Results[Suit, Result]):
    """A deal's result under each contract: `table["S"]`."""

    deal: Deal

    @property
    def best(self) -> Suit:
        """The trump that gives the caller the best share against the quota; between equals, the best guarantee."""

        def merit(result: Result) -> list[float]:
            rules, sign = result.rules, result.trump.sign
            quota = rules.quotas_in(result.trump)[rules.caller] * self.deal.tricks / rules.tricks
            return [round(sign * (tricks[rules.caller] - quota), 9) for tricks in (result.share, result.guaranteed)]

        return max(self.values(), key=merit).trump

    @property
    def call(self) -> Suit:
        """The trump to recommend: the best of those that make sure of the caller's quota, or else `best`."""
        sure = tuple(row for row in self._results if row[1].outlook[self.deal.rules.caller] == "sure")
        return TrumpTable(sure or self._results, self.deal).best

    def verdict(self, players: Sequence[str] = ()) -> tuple[str, ...]:
        """Return the trump to call and each seat's outlook then, in sentences."""
        caller, result = self.deal.rules.caller, self[self.call]
        nothing = "no contract" if result.rules.each_contract_once else "no suit"
        reason = f", though {nothing} makes sure of the quota" * (result.outlook[caller] in ("short", "depends"))
        return f"Call {self.call.word}{reason}.", *result.verdict(players)

    def _read_key(self, key: Any) -> Suit:
        return parse_trump(key)

    def _repr_svg_(self) -> str:
        from teendo.pictures import to_svg  # Against the layers, but notebooks look for it here.

        return to_svg(self)


@dataclass(frozen=True, repr=False)
class CardValues(ResultsByCard[Result]):
    """The result after each legal card: `values["JH"]`. It is empty when the hand is over."""

    @property
    def best(self) -> Card | None:
        """The card that has the best guarantee for its player; between equals the best share, then the lowest card."""
        seat, sign = self.position.to_play, self.position.trump.sign

        def merit(card: Card) -> tuple[int, float]:
            return sign * self[card].guaranteed[seat], sign * self[card].share[seat]

        return max(lowest_first(self.position.legal, self.position.ranking), key=merit, default=None)
