"""The questions that can be asked about one deal.

Each takes the keywords of `Limits`: `time_limit` and `stop` end it with `SearchStopped`.

Anything that `tell` takes may stand in place of the deal, such as a `Position` or a record.

A deal that has its kitty or sand is a deal before the discard: with nothing played, the caller first makes
the best one, and the result's `discard` names it.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Unpack

from teendo.core.cards import SUITS, Hand
from teendo.core.rules import Rules
from teendo.deals.position import Position
from teendo.solving.discards import discard_first, discard_for_each_trump
from teendo.solving.given import Told, given_deal, given_hand, given_position, with_trump
from teendo.solving.guarantee_results import CardValues, Result, TrumpTable
from teendo.solving.guarantees import solve_each, solve_position, value_cards
from teendo.solving.limits import LimitKeywords, Limits
from teendo.solving.mappings import with_discard


def solve(
    deal: Told,
    trump: str | None = None,
    *,
    game: str | Rules | None = None,
    leader: int | None = None,
    played: str | Iterable[str] = (),
    **keywords: Unpack[LimitKeywords],
) -> Result:
    """Return the tricks that each seat can guarantee with this trump, once `played` has been played.

    Cards may be left unnamed, as x or ?, if the answer is the same whichever they are. Otherwise see `solve_range`.
    """
    limits = Limits(**keywords)
    told = with_trump(given_hand(deal, trump, game, leader, played))
    assert told.trump is not None
    if (hand := told.open(limits)) is None:
        from teendo.solving.ranges import agreed_result  # Every start would pay for it.

        return agreed_result(told, limits)
    position, discard = discard_first(hand.position(told.trump, told.leader), limits)
    return replace(solve_position(position, limits), discard=discard or Hand(hand.discard))


def trump_table(
    deal: Told,
    *,
    game: str | Rules | None = None,
    leader: int | None = None,
    **keywords: Unpack[LimitKeywords],
) -> TrumpTable:
    """Return what `solve` does for each of the four suits as trump. `progress` counts the trumps' discards."""
    limits = Limits(**keywords)
    deal, leader = given_deal(deal, game, leader, limits)
    if not deal.kitty:
        results = solve_each([Position.start(deal, trump, leader=leader) for trump in SUITS], limits)
        return TrumpTable(tuple(zip(SUITS, results, strict=True)), deal)
    discards = discard_for_each_trump(deal, leader, limits)
    results = solve_each([Position.start(best.deal, best.trump, leader=leader) for best in discards], limits)
    after = (replace(result, discard=best.cards) for result, best in zip(results, discards, strict=True))
    return TrumpTable(tuple(zip(SUITS, after, strict=True)), deal)


def card_values(
    deal: Told,
    trump: str | None = None,
    *,
    game: str | Rules | None = None,
    leader: int | None = None,
    played: str | Iterable[str] = (),
    **keywords: Unpack[LimitKeywords],
) -> CardValues:
    """Return what `solve` does after each card that may be played next."""
    limits = Limits(**keywords)
    position, discard = discard_first(given_position(deal, trump, game, leader, played, limits), limits)
    return with_discard(value_cards(position, limits), discard)
