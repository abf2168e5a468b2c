"""What to throw away for the kitty or sand, with all cards known."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain

from teendo._search import Searcher, choose_discard
from teendo.core.cards import NO_CARDS, SUIT_NUMBER, SUITS, Hand, Suit
from teendo.core.errors import IllegalActionError, InputError
from teendo.core.rules import Rules
from teendo.deals.deal import Deal
from teendo.deals.notation import parse_cards, parse_deal, parse_trump
from teendo.deals.position import Position
from teendo.solving.limits import Limits, Progress, Stop
from teendo.solving.progress import check_progress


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
class FullCaught:
    """Who can be sure of every trick in a 532 deal."""

    rules: Rules
    sure: tuple[Discard, ...]  #: One for each seat and trump that cannot be stopped; empty if there is none.

    @property
    def game(self) -> str:
        return self.rules.game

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
    limits, deal = Limits(time_limit, stop, threads, table_mb), _with_kitty(parse_deal(deal, game))
    seat, leader = deal.rules.caller, deal.rules.check_seat(leader, "leader")
    check_progress(progress)
    named = None if discard is None else _read_discard(deal, seat, discard)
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
    deal = _with_kitty(deal)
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
    )
    return Discard(after_discard(deal, seat, cards), trump, seat, leader, cards, tricks)


def search_discards(
    searcher: Searcher,
    deal: Deal,
    trump: Suit,
    seat: int,
    leader: int,
    *,
    among: Hand | None = None,
    to_beat: int = -1,
    progress: Progress | None = None,
) -> tuple[int, Hand]:
    """Return the best guarantee and its cards, or `to_beat` and no cards. The caller checks the limits."""
    hands, allowed = tuple(hand.bits for hand in deal.hands), among or discardable(deal, seat)
    tricks, cards = choose_discard(
        searcher, hands, SUIT_NUMBER[trump], leader, seat, deal.kitty.bits, allowed.bits, to_beat, progress
    )
    return tricks, Hand.from_bits(cards)


def discardable(deal: Deal, seat: int) -> Hand:
    """Return the cards that may go: the kitty's too, if it is taken first."""
    cards = deal.hands[seat] | deal.kitty if deal.rules.kitty_first else deal.hands[seat]
    if len(cards) < len(deal.kitty):
        raise InputError(
            f"seat {seat} must discard {len(deal.kitty)} cards before taking the kitty, but holds {len(cards)}: "
            "give an ending without the kitty"
        )
    return cards


def after_discard(deal: Deal, seat: int, cards: Hand) -> Deal:
    hands = tuple((hand | deal.kitty) - cards if owner == seat else hand for owner, hand in enumerate(deal.hands))
    return replace(deal, hands=hands, kitty=NO_CARDS)


def is_long(deal: Deal) -> bool:
    """Whether choosing a discard takes long enough to be worth a thread."""
    return deal.tricks > 10


def _with_kitty(deal: Deal) -> Deal:
    rules = deal.rules
    if not rules.kitty_size:
        raise InputError(f"{rules.game} has no discard: only 532, 3-5-8 and 9-5-2 do")
    if deal.kitty:
        return deal
    if deal.tricks < rules.tricks:
        raise InputError(f"this deal has no {rules.kitty_name}: write its {rules.kitty_size} cards after the hands")
    return replace(deal, kitty=rules.pack - Hand(chain(*deal.hands)))


def _read_discard(deal: Deal, seat: int, discard: str | Iterable[str]) -> Hand:
    rules, cards, allowed = deal.rules, parse_cards(discard), discardable(deal, seat)
    for place, card in enumerate(cards):
        if card in cards[:place]:
            raise InputError(f"{card.symbol} is twice in the discard")
        if card in deal.kitty - allowed:
            raise IllegalActionError(
                f"{card.symbol} is in the kitty, which in {rules.game} is taken only after the discard; "
                "the option kitty_first changes that"
            )
        if card not in allowed:
            raise IllegalActionError(f"seat {seat} cannot discard {card.symbol}: it is not in that hand")
    if len(cards) != rules.kitty_size:
        raise IllegalActionError(f"a discard in {rules.game} is {rules.kitty_size} cards, not {len(cards)}")
    return Hand(cards)
