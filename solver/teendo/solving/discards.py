"""What to throw away for the kitty or sand, with all cards known."""

from collections.abc import Iterable
from dataclasses import dataclass

from teendo.core.cards import NO_CARDS, SUITS, Hand, Suit
from teendo.core.checks import check_progress
from teendo.core.errors import InputError
from teendo.core.rules import OfAGame, Rules
from teendo.deals.deal import Deal
from teendo.deals.kitty import after_discard, read_discard, with_kitty
from teendo.deals.notation.parsing import parse_deal, parse_trump
from teendo.deals.position import Position
from teendo.solving.engine import search_discards
from teendo.solving.limits import Limits, Progress, Stop


@dataclass(frozen=True)
class Discard:
    """A discard and what it is worth to the seat that makes it."""

    deal: Deal  #: The hands afterwards. It has no kitty, so it can be solved or played as it stands.
    trump: Suit
    seat: int
    leader: int
    cards: Hand
    guarantee: int  #: The tricks that `seat` then takes whatever the others do.

    @property
    def game(self) -> str:
        return self.deal.game


@dataclass(frozen=True)
class FullCaught(OfAGame):
    """Who can be sure of every trick in a 532 deal."""

    rules: Rules
    sure: tuple[Discard, ...]  #: One for each seat and trump that cannot be stopped; empty if there is none.

    @property
    def leads(self) -> bool:
        """The lead rule that applied: whether the player who goes full caught leads, or seat 0 still does."""
        return self.rules.full_caught_leads


def best_discard(
    deal: str | Deal,
    trump: str,
    *,
    game: str | Rules | None = None,
    leader: int = 0,
    discard: str | Iterable[str] | None = None,
    progress: Progress | None = None,
    time_limit: float | None = None,
    stop: Stop | None = None,
    threads: int | None = None,
    table_mb: int | None = None,
) -> Discard:
    """Return the caller's discard that guarantees most, or the worth of the cards named in `discard`.

    Among equally good discards it is the one with the lowest side cards. A whole deal may leave out its kitty.
    The discards share one table, and so one thread.
    """
    limits, deal = Limits(time_limit, stop, threads, table_mb), with_kitty(parse_deal(deal, game))
    seat, leader = deal.rules.caller, deal.rules.check_seat(leader, "leader")
    check_progress(progress)
    named = None if discard is None else read_discard(deal, seat, discard)
    return find_discard(deal, parse_trump(trump), seat, leader, limits, among=named, progress=progress)


def full_caught(
    deal: str | Deal,
    *,
    game: str | Rules | None = None,
    time_limit: float | None = None,
    stop: Stop | None = None,
    threads: int | None = None,
    table_mb: int | None = None,
) -> FullCaught:
    """Return each trump, with its discard, that makes seat 1 or seat 2 sure of all the tricks in 532."""
    limits, deal = Limits(time_limit, stop, threads, table_mb), parse_deal(deal, game)
    rules, sure = deal.rules, []
    if not rules.full_caught:
        raise InputError(f"{rules.game} has no full caught: only 532 does")
    deal = with_kitty(deal)
    with limits.searcher(rules) as searcher:
        for seat in range(rules.caller + 1, rules.seats):
            leader = seat if rules.full_caught_leads else 0
            for trump in SUITS:
                tricks, cards = search_discards(searcher, deal, trump, seat, leader, to_beat=deal.tricks - 1)
                if cards:
                    sure.append(Discard(after_discard(deal, seat, cards), trump, seat, leader, cards, tricks))
    limits.check()
    return FullCaught(rules, tuple(sure))


def discard_first(position: Position, limits: Limits) -> tuple[Position, Hand]:
    """Return the position that a question is about, and the discard that was made on the way to it.

    With a kitty and nothing played, the caller makes the best discard. Once a card is played, the hands are
    taken as they stand and the kitty is only out of play.
    """
    if position.played or not position.deal.kitty:
        return position, NO_CARDS
    best = find_discard(position.deal, position.trump, position.rules.caller, position.leaders[0], limits)
    return Position.start(best.deal, best.trump, leader=best.leader), best.cards


def find_discard(
    deal: Deal,
    trump: Suit,
    seat: int,
    leader: int,
    limits: Limits,
    *,
    among: Hand | None = None,
    progress: Progress | None = None,
) -> Discard:
    """Return any seat's best discard from a deal with its kitty, out of `among` or else all that may go."""
    with limits.searcher(deal.rules) as searcher:
        tricks, cards = search_discards(searcher, deal, trump, seat, leader, among=among, progress=progress)
    seats = range(deal.rules.seats)
    limits.check(
        [max(tricks, 0) if other == seat else 0 for other in seats],
        [deal.tricks if other == seat else deal.tricks - max(tricks, 0) for other in seats],
        trump=trump,
    )
    return Discard(after_discard(deal, seat, cards), trump, seat, leader, cards, tricks)


def is_long(deal: Deal) -> bool:
    """Whether choosing a discard takes long enough to be worth a thread."""
    return deal.tricks > 10
