"""The line behind a number: the play, card by card, that ends on it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from operator import add
from typing import NamedTuple, Unpack

from teendo.core.cards import Card, Hand
from teendo.core.errors import InputError
from teendo.core.rules import Rules
from teendo.core.tricks import lowest_first
from teendo.deals.position import Position
from teendo.solving.discards import discard_first
from teendo.solving.engine import Ending, can_take
from teendo.solving.given import Told, given_position
from teendo.solving.guarantees import search_position
from teendo.solving.limits import LimitKeywords, Limits
from teendo.solving.selfish import selfish_limits, value_cards_selfishly


class Trick(NamedTuple):
    leader: int
    cards: tuple[Card, ...]  #: In the order played.
    winner: int


@dataclass(frozen=True)
class Line:
    """A hand played to its end. Iterating gives each `Trick`, those that were already played included."""

    start: Position  #: Where the line takes over: after the discard and the cards that were given.
    end: Position
    seat: int | None  #: Whose guarantee it shows,
    rivals: tuple[int, ...] | None  #: or else for which rivals it shows the selfish result.
    discard: Hand

    @property
    def game(self) -> str:
        return self.end.rules.game

    @property
    def played(self) -> tuple[Card, ...]:
        """Every card, from the first lead."""
        return self.end.played

    @property
    def tricks(self) -> tuple[int, ...]:
        """How many each seat takes."""
        return self.end.won

    def __iter__(self) -> Iterator[Trick]:
        seats = self.end.rules.seats
        for number, (leader, winner) in enumerate(pairwise(self.end.leaders)):
            yield Trick(leader, self.played[number * seats : (number + 1) * seats], winner)

    def __repr__(self) -> str:
        play = " / ".join(" ".join(trick.cards) for trick in self)
        return f"<Line of {self.game}, trump {self.end.trump}, tricks {self.tricks}: {play}>"


def line_of_play(
    deal: Told,
    trump: str | None = None,
    *,
    seat: int | None = None,
    rivals: Iterable[int] | None = None,
    game: str | Rules | None = None,
    leader: int | None = None,
    played: str | Iterable[str] = (),
    **keywords: Unpack[LimitKeywords],
) -> Line:
    """Return how `seat`, by default the caller, takes its guarantee while the others hold it to that.

    With `rivals` instead, return how the selfish result comes about. Of equally good cards the lowest is played.
    """
    given = given_position(deal, trump, game, leader, played, limits := Limits(**keywords))
    if rivals is None:
        seat = given.rules.caller if seat is None else given.rules.check_seat(seat)
        start, discard = discard_first(given, limits)
        return Line(start, _play_out(start, seat, limits), seat, None, discard)
    if seat is not None:
        raise InputError("a line shows one seat's guarantee or the selfish result: give seat or rivals, not both")
    limits, rivals = selfish_limits(given, limits), given.rules.check_rivals(rivals)
    start, discard = discard_first(given, limits)
    return Line(start, _play_out_selfishly(start, rivals, limits), None, rivals, discard)


def _play_out_selfishly(position: Position, rivals: tuple[int, ...], limits: Limits) -> Position:
    while card := value_cards_selfishly(position, rivals, limits).best:
        position = position.play(card)
    return position


def _play_out(position: Position, seat: int, limits: Limits) -> Position:
    """The seat's cards must keep its guarantee, and the others' cards must hold it to that."""
    lower, upper = (tuple(map(add, position.won, tricks)) for tricks in search_position(position, limits, (seat,)))
    limits.check(lower, upper)

    def keeps_result(after: Position, own_card: bool) -> bool:
        need = lower[seat] - after.won[seat] + (0 if own_card else 1)
        with limits.searcher(after.rules) as searcher:
            succeeds = can_take(searcher, Ending.of(after), seat, need)
        limits.check(lower, upper)
        return succeeds == own_card

    while position.legal:
        # If no other card will do, the last must.
        *others, last = map(position.play, lowest_first(position.legal, position.ranking))
        position = next((after for after in others if keeps_result(after, position.to_play == seat)), last)
    return position
