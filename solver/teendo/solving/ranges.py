"""Solving a deal in which some cards are not named: each way of filling them in is solved."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple, Unpack

from teendo.core.cards import SUITS, Card, Hand, Suit, symbols
from teendo.core.effort import budget
from teendo.core.errors import InputError
from teendo.core.marks import HIGHEST_SMALL, Mark
from teendo.core.marks import named as named_among
from teendo.core.rules import OfAGame, Rules
from teendo.core.tricks import Ranking, lowest_first
from teendo.deals.dealing import chance
from teendo.deals.position import Position
from teendo.solving.asking import Asking, Told, given_hand, trump_of
from teendo.solving.discards import discard_first
from teendo.solving.engine import Bounds, BySeat
from teendo.solving.limits import Limits, spans_text
from teendo.solving.results import Result
from teendo.solving.solve import solve_position, value_cards
from teendo.told.fillings import Fillings
from teendo.told.hand import ToldHand

MOST_LISTED = 5_000  #: Fillings. Many of them may be alike, and are solved as one.
MOST_TRIED = 300  #: When there are too many to solve them all.


class Case(NamedTuple):
    """One way for the cards that matter to lie, and the answer then."""

    holders: Mapping[Card, int | None]  #: The seat that had each card; None if nobody did.
    tricks: Mapping[Card, int | None]  #: If it also matters when a card was played: the trick, or None for not yet.
    guaranteed: BySeat


@dataclass(frozen=True)
class ResultRange(OfAGame):
    """The guaranteed tricks by seat, over every way of filling in the unnamed cards."""

    rules: Rules
    deal: str  #: As remembered, in standard spelling.
    played: tuple[str, ...]  #: Such as "KS", "xS" or "?".
    trump: Suit
    lower: BySeat
    upper: BySeat
    result: Result | None  #: The exact answer, if every filling is proved to give it.
    settled_by: Hand  #: Remembering these would settle the answer. Empty unless `exhaustive`.
    cases: tuple[Case, ...]  #: The answer for each way in which those can lie.
    to_play: int | None  #: None if that differs between fillings, or the hand is over.
    cards: Mapping[str, Bounds]  #: `lower` and `upper` after each card that may be played, with "xS" for any small one.
    fillings: int  #: How many were looked at.
    exhaustive: bool  #: If not, only some were, and the true range may be wider.


def solve_range(deal: Told, trump: str | None = None, **asking: Unpack[Asking]) -> ResultRange:
    """Do what `solve` does for a deal or play with x for a small card, or ? for an unknown card or hand."""
    return range_of(*given_hand(deal, trump, asking))


def agreed_result(told: ToldHand, limits: Limits) -> Result:
    """Return the answer that every filling gives, or say what is missing."""
    if (found := range_of(told, limits)).result:
        return found.result
    spans = spans_text(found.lower, found.upper)
    if found.exhaustive:
        reason = f"the answer turns on {symbols(found.settled_by)}: the guaranteed tricks by seat are {spans}"
    else:
        reason = f"too many cards are unnamed to try every filling; {found.fillings} of them give {spans} by seat"
    raise InputError(f"{reason}. Name more cards, or use solve_range")


def range_of(told: ToldHand, limits: Limits) -> ResultRange:
    named = named_among([*told._kitty, *(mark for hand in told._hands for mark in hand.marks)])
    trump = trump_of(told)
    with limits.heeded():
        positions, exhaustive = _positions(Fillings(told), named)
    shapes = [_shape(position, named) for position in positions]
    different, solved = dict(zip(shapes, positions, strict=True)), dict[object, Result]()
    turns, after = {position.to_play if position.legal else None for position in positions}, dict[str, list[BySeat]]()
    with limits._of_many(lambda why: f"{why} after {len(solved)} of {len(different)} fillings"):
        for shape, given in different.items():
            position, discard = discard_first(given, limits)
            values = value_cards(position, limits) if len(turns) == 1 and not discard else None
            solved[shape] = replace(values.now if values else solve_position(position, limits), discard=discard)
            for card, then in (values or {}).items():
                after.setdefault(_name(card, named, position.ranking), []).append(then.guaranteed)
            limits.report(len(solved), len(different))
    answers = [solved[shape].guaranteed for shape in shapes]
    lower, upper = _span(answers)
    cases = tuple(_cases(positions, answers)) if exhaustive and lower != upper else ()
    result, *others = set(solved.values())
    return ResultRange(
        rules=told.rules,
        deal=told.deal,
        played=told.played,
        trump=trump,
        lower=lower,
        upper=upper,
        result=replace(result, discard=Hand() if others else result.discard) if exhaustive and lower == upper else None,
        settled_by=Hand(card for case in cases for card in (*case.holders, *case.tricks)),
        cases=cases,
        to_play=turns.pop() if len(turns) == 1 else None,
        cards={name: _span(tricks) for name, tricks in after.items()},
        fillings=len(positions),
        exhaustive=exhaustive,
    )


def _positions(fillings: Fillings, named: Hand) -> tuple[list[Position], bool]:
    """Return the fillings to solve, and whether they are all that there are."""
    left = max(fillings.told.tricks - len(fillings.told.played) // fillings.rules.seats, 1)
    few, total = budget(fillings.rules, left).deals_to_time, fillings.total
    if total is None:
        return list(map(fillings.position, islice(fillings.some(), min(few, MOST_TRIED)))), False
    if total <= MOST_LISTED:
        every = [fillings.position(fillings.numbered(number)) for number in range(total)]
        if len({_shape(position, named) for position in every}) <= 5 * few:
            return every, True
    numbers = (chance("range", number) % total for number in range(min(few, MOST_TRIED)))
    return [fillings.position(fillings.numbered(number)) for number in numbers], False


def _name(card: Card, named: Hand, order: Ranking) -> str:
    return str(Mark(card) if card in named else Mark(None, card.suit, order.rank_of(card) <= HIGHEST_SMALL))


def _shape(position: Position, named: Hand) -> object:
    """Return all that the answer depends on: who has each card still in play, in order of rank."""
    if position.deal.kitty or position.deal.piles:
        return position
    owners = {card: seat for seat, hand in enumerate(position.hands) for card in hand}
    owners |= {card: -1 - turn for turn, card in enumerate(position.trick)}
    live, order = Hand(owners), position.ranking
    suits = (lowest_first(live & order.suits[suit], order) for suit in SUITS)
    holdings = tuple(tuple((owners[card], _name(card, named, position.ranking)) for card in cards) for cards in suits)
    return holdings, position.won, position.to_play


def _span(answers: Sequence[BySeat]) -> Bounds:
    seats = list(zip(*answers, strict=True))
    return tuple(map(min, seats)), tuple(map(max, seats))


def _cases(positions: Sequence[Position], answers: Sequence[BySeat]) -> Iterator[Case]:
    """Yield the answer by a set of clues that settles it, and from which none can be spared."""
    rules = positions[0].rules
    holders = [{card: seat for seat in range(rules.seats) for card in each.deal.cards_of(seat)} for each in positions]
    tricks = [{card: place // rules.seats + 1 for place, card in enumerate(each.played)} for each in positions]
    # In the order in which they are spared: a high card is likelier to be remembered, and its holder than its trick.
    columns = {
        (kind, card): [own.get(card) for own in table]
        for kind, table in (("trick", tricks), ("holder", holders))
        for card in sorted(rules.pack)
    }
    clues = [clue for clue, column in columns.items() if len(set(column)) > 1]

    def table_by(some: Sequence[tuple[str, Card]]) -> dict[tuple[int | None, ...], BySeat] | None:
        found: dict[tuple[int | None, ...], BySeat] = {}
        for row, answer in enumerate(answers):
            if found.setdefault(tuple(columns[clue][row] for clue in some), answer) != answer:
                return None
        return found

    for clue in list(clues):
        if table_by(fewer := [other for other in clues if other != clue]):
            clues = fewer
    clues.reverse()
    for values, answer in sorted((table_by(clues) or {}).items(), key=str):
        told = list(zip(clues, values, strict=True))
        by_kind = ({card: value for (own, card), value in told if own == kind} for kind in ("holder", "trick"))
        yield Case(next(by_kind), next(by_kind), answer)
