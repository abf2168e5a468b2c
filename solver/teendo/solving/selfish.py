"""Each for themselves: every seat takes all it can and, where that leaves a choice, gives its rival the fewest.

These searches grow much faster with the size of the hands than those for guarantees. So with more than ten
tricks left they stop after `DEFAULT_TIME_LIMIT` seconds, unless given a `time_limit`, which may be `math.inf`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from operator import add
from typing import Any, Unpack

from teendo.core.cards import NO_CARDS, Card, Hand, Suit
from teendo.core.errors import InputError
from teendo.core.rules import OfAGame, Rules
from teendo.core.tricks import lowest_first
from teendo.deals.position import Position
from teendo.solving.asking import Asking, Told, given_position
from teendo.solving.discards import discard_first
from teendo.solving.engine import AfterCards, BySeat, Ending, search_selfishly
from teendo.solving.limits import Limits, SearchInterrupted, SearchStopped
from teendo.solving.results import Results, ResultsByCard, for_each_card, with_discard
from teendo.solving.solve import solve_position

DEFAULT_TIME_LIMIT = 10.0
_ALWAYS_IN_REACH = 10  # Tricks.

Rivals = Iterable[int] | None
_Values = tuple[BySeat, AfterCards]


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


@dataclass(frozen=True, repr=False)
class SelfishSpread(Results[tuple[int, ...], SelfishResult]):
    """The selfish result for each setting of the rivals, the usual one first: `spread[1, 2, 0]`."""

    def _read_key(self, key: Any) -> object:
        return tuple(key) if isinstance(key, list) else key


def solve_selfish(
    deal: Told, trump: str | None = None, *, rivals: Rivals = None, **asking: Unpack[Asking]
) -> SelfishResult:
    """Return each seat's tricks when all play for themselves. `rivals` is by seat; by default each seat's next."""
    position, discard, rivals, limits = selfish_start(*given_position(deal, trump, asking), rivals)
    ((now, _),) = _search(position, [rivals], limits, each_card=False)
    return _result(position, rivals, now, discard)


def selfish_card_values(
    deal: Told, trump: str | None = None, *, rivals: Rivals = None, **asking: Unpack[Asking]
) -> SelfishCardValues:
    """Return what `solve_selfish` does after each card that may be played next."""
    position, discard, rivals, limits = selfish_start(*given_position(deal, trump, asking), rivals)
    return with_discard(value_cards_selfishly(position, rivals, limits), discard)


def selfish_spread(deal: Told, trump: str | None = None, **asking: Unpack[Asking]) -> SelfishSpread:
    """Return what `solve_selfish` does for every setting of the rivals: eight, or the only one in 7-8."""
    position, discard, _, limits = selfish_start(*given_position(deal, trump, asking), None)
    seats = range(position.rules.seats)
    settings = list(product(*([(seat + step) % len(seats) for step in seats[1:]] for seat in seats)))
    found = zip(settings, _search(position, settings, limits, each_card=False), strict=True)
    return SelfishSpread(tuple((rivals, _result(position, rivals, now, discard)) for rivals, (now, _) in found))


def selfish_start(given: Position, limits: Limits, rivals: Rivals) -> tuple[Position, Hand, BySeat, Limits]:
    """Make any discard, check the rivals, and set the default time limit where the search might never end."""
    if given.trump == Suit.MISERE:
        raise InputError("misère has no selfish result: ask for the guarantees or the share")
    rivals = given.rules.check_rivals(rivals)
    limits = limits.by_default(DEFAULT_TIME_LIMIT) if _may_be_out_of_reach(given) else limits
    return *discard_first(given, limits), rivals, limits


def value_cards_selfishly(position: Position, rivals: BySeat, limits: Limits) -> SelfishCardValues:
    ((now, after),) = _search(position, [rivals], limits, each_card=True)
    results = for_each_card(position, [(cards, _result(position, rivals, tricks)) for cards, tricks in after])
    return SelfishCardValues(results, position, _result(position, rivals, now))


def _search(position: Position, settings: Sequence[BySeat], limits: Limits, *, each_card: bool) -> list[_Values]:
    def search(rivals: BySeat) -> _Values:
        with limits.searcher(position.rules) as searcher:
            return search_selfishly(searcher, Ending.of(position), rivals, each_card)

    # The guarantees come first: they cost little beside the rest, and are all that a stopped search can tell.
    try:
        lower = solve_position(position, limits).guaranteed
    except (SearchStopped, SearchInterrupted) as unfinished:
        lower, found = unfinished.lower, []
    else:
        found = limits.map(search, settings)
    try:  # A selfish seat takes its guarantee, and leaves the others theirs.
        limits.check(lower, tuple(own + position.deal.tricks - sum(lower) for own in lower), "selfish tricks")
    except SearchStopped as stopped:
        if limits.stop.is_set() or not _may_be_out_of_reach(position):
            raise
        fault = f"{stopped}. With {position.tricks_left} tricks left the selfish result is often out of reach"
        raise SearchStopped(f"{fault}: allow more time, or ask later in the play", lower, stopped.upper) from None
    return found


def _may_be_out_of_reach(position: Position) -> bool:
    return position.rules.seats == 3 and position.tricks_left > _ALWAYS_IN_REACH


def _result(position: Position, rivals: BySeat, to_come: BySeat, discard: Hand = NO_CARDS) -> SelfishResult:
    return SelfishResult(position.rules, position.trump, rivals, tuple(map(add, position.won, to_come)), discard)
