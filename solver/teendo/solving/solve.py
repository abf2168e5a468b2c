"""The questions that can be asked about one deal.

Each takes the keywords of `tell` and of `Limits`: `time_limit` and `stop` end it with `SearchStopped`.

Anything that `tell` takes may stand in place of the deal, such as a `Position` or a record.

A deal that has its kitty or sand is a deal before the discard: with nothing played, the caller first makes
the best one, and the result's `discard` names it.
"""

from dataclasses import replace
from typing import Unpack

from teendo.core.cards import SUITS, Hand
from teendo.deals.position import Position
from teendo.solving.discards import discard_first, discard_for_each_trump
from teendo.solving.given import Asking, Told, given_deal, given_hand, given_position, trump_of
from teendo.solving.guarantee_results import CardValues, Result, TrumpTable
from teendo.solving.guarantees import solve_each, solve_position, value_cards
from teendo.solving.mappings import with_discard


def solve(deal: Told, trump: str | None = None, **asking: Unpack[Asking]) -> Result:
    """Return the tricks that each seat can guarantee with this trump, once `played` has been played.

    Cards may be left unnamed, as x or ?, if the answer is the same whichever they are. Otherwise see `solve_range`.
    """
    told, limits = given_hand(deal, trump, asking)
    if (hand := told.open(limits)) is None:
        from teendo.solving.ranges import agreed_result  # Every start would pay for it.

        return agreed_result(told, limits)
    position, discard = discard_first(hand.position(trump_of(told), told.leader), limits)
    return replace(solve_position(position, limits), discard=discard or Hand(hand.discard))


def trump_table(deal: Told, **asking: Unpack[Asking]) -> TrumpTable:
    """Return what `solve` does for each of the four suits as trump. `progress` counts the trumps' discards."""
    deal, leader, limits = given_deal(deal, asking)
    if not deal.kitty:
        results = solve_each([Position.start(deal, trump, leader=leader) for trump in SUITS], limits)
        return TrumpTable(tuple(zip(SUITS, results, strict=True)), deal)
    discards = discard_for_each_trump(deal, leader, limits)
    results = solve_each([Position.start(best.deal, best.trump, leader=leader) for best in discards], limits)
    after = (replace(result, discard=best.cards) for result, best in zip(results, discards, strict=True))
    return TrumpTable(tuple(zip(SUITS, after, strict=True)), deal)


def card_values(deal: Told, trump: str | None = None, **asking: Unpack[Asking]) -> CardValues:
    """Return what `solve` does after each card that may be played next."""
    position, limits = given_position(deal, trump, asking)
    position, discard = discard_first(position, limits)
    return with_discard(value_cards(position, limits), discard)
