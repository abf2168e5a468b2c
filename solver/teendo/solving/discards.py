"""What to throw away for the kitty or sand, with all cards known."""

from dataclasses import dataclass
from itertools import product
from typing import Unpack

from teendo.core.cards import NO_CARDS, SUITS, Hand, Suit
from teendo.core.errors import InputError
from teendo.core.rules import OfAGame, Rules
from teendo.deals.deal import Deal
from teendo.deals.position import Position, after_discard, no_discard, read_discard, with_kitty
from teendo.solving.asking import Asking, Told, before_any_discard, every_card, given_hand, trump_of
from teendo.solving.engine import Searcher, search_discards
from teendo.solving.limits import Limits, Progress, ask_together

LONGEST_IN_MISERE = 60.0  #: Seconds, unless a time limit is given. With sixteen tricks that search can take hours.


@dataclass(frozen=True)
class Discard(OfAGame):
    """A discard and what it is worth to the seat that makes it."""

    deal: Deal  #: The hands afterwards. It has no kitty, so it can be solved or played as it stands.
    trump: Suit
    seat: int
    leader: int
    cards: Hand
    guarantee: int  #: The tricks that `seat` then takes whatever the others do.

    @property
    def rules(self) -> Rules:
        return self.deal.rules


@dataclass(frozen=True)
class FullCaught(OfAGame):
    """Who can be sure of every trick in a 532 deal."""

    rules: Rules
    sure: tuple[Discard, ...]  #: One for each seat and trump that cannot be stopped; empty if there is none.

    @property
    def leads(self) -> bool:
        """The lead rule that applied: whether the player who goes full caught leads, or seat 0 still does."""
        return self.rules.full_caught_leads


def best_discard(deal: Told, trump: str | None = None, **asking: Unpack[Asking]) -> Discard:
    """Return the caller's discard that guarantees most, or the worth of the cards named in `discard`.

    Among equally good discards it is the one with the lowest side cards. A whole deal may leave out its kitty.
    """
    discard = asking.pop("discard", None)
    told, limits = given_hand(deal, trump, asking)
    told, _ = told.at_the_discard()
    dealt, seat = with_kitty(every_card(told, limits).deal), told.rules.caller
    named = None if discard is None else read_discard(dealt, seat, discard)
    start = Position.start(dealt, trump_of(told), leader=told.leader)
    return find_discard(start, seat, limits, among=named, progress=limits.progress)


def full_caught(deal: Told, **asking: Unpack[Asking]) -> FullCaught:
    """Return each trump, with its discard, that makes seat 1 or seat 2 sure of all the tricks in 532."""
    from teendo.game.phases import full_caught as bidding  # These load the referee, which a plain deal does without.
    from teendo.game.phases.play import first_leader

    told, limits = given_hand(deal, None, asking)
    deal = before_any_discard(told, limits)
    rules, sure = deal.rules, []
    if not rules.full_caught:
        raise InputError(f"{rules.game} has no full caught: only 532 does")
    deal = with_kitty(deal)
    with limits.searcher(rules) as searcher:
        for seat, trump in product(bidding.bidders(rules), SUITS):
            leader = first_leader(rules, seat)
            tricks, cards = search_discards(searcher, deal, trump, seat, leader, to_beat=deal.tricks - 1)
            if cards:
                sure.append(Discard(after_discard(deal, seat, cards), trump, seat, leader, cards, tricks))
    limits.check()
    return FullCaught(rules, tuple(sure))


def awaits_discard(position: Position) -> bool:
    """With a kitty, the caller is yet to discard, and so no card can have been played."""
    if position.deal.kitty and position.played:
        raise no_discard(position.rules, position.rules.caller)
    return bool(position.deal.kitty)


def discard_first(position: Position, limits: Limits) -> tuple[Position, Hand]:
    """Return the position that a question is about, and the best discard if one was made on the way to it."""
    if not awaits_discard(position):
        return position, NO_CARDS
    best = find_discard(position, position.rules.caller, limits)
    return Position.start(best.deal, best.trump, leader=best.leader), best.cards


def discard_alone(searcher: Searcher, position: Position) -> Position:
    """Return the position of `discard_first`, for a batch whose other threads are busy. Void if stopped."""
    if not awaits_discard(position):
        return position
    deal, trump, seat, leader = position.deal, position.trump, position.rules.caller, position.leaders[0]
    _, cards = search_discards(searcher, deal, trump, seat, leader)
    return position if searcher.stopped else Position.start(after_discard(deal, seat, cards), trump, leader=leader)


def find_discard(
    start: Position, seat: int, limits: Limits, *, among: Hand | None = None, progress: Progress | None = None
) -> Discard:
    """Return any seat's best discard from a deal with its kitty, out of `among` or else all that may go."""
    deal, trump, leader = start.deal, start.trump, start.leaders[0]

    def search(searcher: Searcher, helper: int) -> tuple[int, Hand]:
        return search_discards(searcher, deal, trump, seat, leader, among=among, progress=None if helper else progress)

    limits = limits.by_default(LONGEST_IN_MISERE) if trump == Suit.MISERE else limits
    tricks, cards = next(iter(ask_together([search], start, limits)), (0, NO_CARDS))
    lower, upper = [0] * deal.rules.seats, [deal.tricks] * deal.rules.seats
    if cards and trump == Suit.MISERE:
        upper[seat] = tricks
    elif cards:
        lower[seat], upper = tricks, [deal.tricks - tricks * (other != seat) for other in range(deal.rules.seats)]
    limits.check(tuple(lower), tuple(upper), trump=trump)
    return Discard(after_discard(deal, seat, cards), trump, seat, leader, cards, tricks)
