"""The line behind a number: the play, card by card, that ends on it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import add
from typing import Unpack

from teendo.core.cards import Card, Hand
from teendo.core.errors import InputError
from teendo.core.rules import OfAGame, Rules
from teendo.core.tricks import Trick, lowest_first
from teendo.deals.position import Position
from teendo.solving.asking import Asking, Told, given_position
from teendo.solving.discards import discard_first
from teendo.solving.engine import Ending, can_take, search
from teendo.solving.limits import Limits
from teendo.solving.selfish import Rivals, selfish_start, value_cards_selfishly


@dataclass(frozen=True)
class Line(OfAGame):
    """A hand played to its end. Iterating gives each `Trick`, those that were already played included."""

    start: Position  #: Where the line takes over: after the discard and the cards that were given.
    end: Position
    seat: int | None  #: Whose guarantee it shows,
    rivals: tuple[int, ...] | None  #: or else for which rivals it shows the selfish result.
    discard: Hand

    @property
    def rules(self) -> Rules:
        return self.end.rules

    @property
    def played(self) -> tuple[Card, ...]:
        """Every card, from the first lead."""
        return self.end.played

    @property
    def tricks(self) -> tuple[int, ...]:
        """How many each seat takes."""
        return self.end.won

    def __iter__(self) -> Iterator[Trick]:
        return iter(self.end.past_tricks)

    def __repr__(self) -> str:
        play = " / ".join(" ".join(trick.cards) for trick in self)
        return f"<Line of {self.game}, trump {self.end.trump}, tricks {self.tricks}: {play}>"


def line_of_play(deal: Told, trump: str | None = None, *, rivals: Rivals = None, **asking: Unpack[Asking]) -> Line:
    """Return how `seat`, by default the caller, takes its guarantee while the others hold it to that.

    With `rivals` instead, return how the selfish result comes about. Of equally good cards the lowest is played.
    """
    seat = asking.pop("seat", None)
    given, limits = given_position(deal, trump, asking)
    if rivals is None:
        seat = given.rules.caller if seat is None else given.rules.check_seat(seat)
        start, discard = discard_first(given, limits)
        return Line(start, _play_out(start, seat, limits), seat, None, discard)
    if seat is not None:
        raise InputError("a line shows one seat's guarantee or the selfish result: give seat or rivals, not both")
    start, discard, rivals, limits = selfish_start(given, limits, rivals)
    end = start
    while card := value_cards_selfishly(end, rivals, limits).best:
        end = end.play(card)
    return Line(start, end, None, rivals, discard)


def _play_out(position: Position, seat: int, limits: Limits) -> Position:
    with limits.searcher(position.rules) as searcher:
        lower, upper = (tuple(map(add, position.won, end)) for end in search(searcher, Ending.of(position), (seat,))[0])
    while position.legal:
        limits.check(lower, upper)
        cards = lowest_first(position.legal, position.ranking)
        position = position.play(first_to_keep(position, cards, seat, lower[seat], limits))
    limits.check(lower, upper)
    return position


def first_to_keep(position: Position, cards: Sequence[Card], seat: int, tricks: int, limits: Limits) -> Card:
    """If no other card keeps the result, the last must. The caller checks the limits."""
    return next((card for card in cards[:-1] if keeps_result(position, card, seat, tricks, limits)), cards[-1])


def keeps_result(position: Position, card: Card, seat: int, tricks: int, limits: Limits) -> bool:
    """The seat's own card must keep its guarantee of `tricks`, and another's must hold it to that."""
    own, then = position.to_play == seat, position.play(card)
    sign = position.trump.sign
    need = tricks - then.won[seat] + (0 if own else sign)
    if not then.legal or (need <= 0 < sign):
        return own == (sign * need <= 0)
    with limits.searcher(position.rules) as searcher:
        return own == can_take(searcher, Ending.of(then), seat, need)
