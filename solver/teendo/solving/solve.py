"""The questions that can be asked about one deal.

Each takes the keywords of `Limits`: `time_limit` and `stop` end it with `SearchStopped`.

A `Position` may stand in place of a deal with its trump, game, leader and cards played.

A deal that has its kitty or sand is a deal before the discard: with nothing played, the caller first makes
the best one, and the result's `discard` names it.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Unpack

from teendo.core.cards import SUITS
from teendo.core.errors import InputError
from teendo.core.rules import Rules
from teendo.deals.deal import Deal
from teendo.deals.notation.parsing import parse_deal
from teendo.deals.position import Position
from teendo.solving.discards import discard_first, discard_for_each_trump
from teendo.solving.given import given_position
from teendo.solving.guarantee_results import CardValues, Result, TrumpTable
from teendo.solving.guarantees import solve_each, solve_position, value_cards
from teendo.solving.limits import LimitKeywords, Limits
from teendo.solving.mappings import with_discard


def solve(
    deal: str | Deal | Position,
    trump: str | None = None,
    *,
    game: str | Rules | None = None,
    leader: int = 0,
    played: str | Iterable[str] = (),
    **keywords: Unpack[LimitKeywords],
) -> Result:
    """Return the tricks that each seat can guarantee with this trump, once `played` has been played.

    Cards may be left unnamed, as x or ?, if the answer is the same whichever they are. Otherwise see `solve_range`.
    """
    limits = Limits(**keywords)
    try:
        start = given_position(deal, trump, game, leader, played)
    except InputError:
        from teendo.deals.remembered.memory import is_half_remembered, recall  # Every start would pay for these.
        from teendo.solving.ranges import agreed_result

        no_deal = isinstance(deal, str | None) and not deal
        if trump is None or isinstance(deal, Position) or no_deal or not is_half_remembered(deal, played):
            raise
        return agreed_result(recall(deal, trump, played=played, game=game, leader=leader), limits)
    position, discard = discard_first(start, limits)
    return replace(solve_position(position, limits), discard=discard)


def trump_table(
    deal: str | Deal,
    *,
    game: str | Rules | None = None,
    leader: int = 0,
    **keywords: Unpack[LimitKeywords],
) -> TrumpTable:
    """Return what `solve` does for each of the four suits as trump. `progress` counts the trumps' discards."""
    limits, deal = Limits(**keywords), parse_deal(deal, game)
    if not deal.kitty:
        results = solve_each([Position.start(deal, trump, leader=leader) for trump in SUITS], limits)
        return TrumpTable(tuple(zip(SUITS, results, strict=True)), deal)
    discards = discard_for_each_trump(deal, deal.rules.check_seat(leader, "leader"), limits)
    results = solve_each([Position.start(best.deal, best.trump, leader=leader) for best in discards], limits)
    after = (replace(result, discard=best.cards) for result, best in zip(results, discards, strict=True))
    return TrumpTable(tuple(zip(SUITS, after, strict=True)), deal)


def card_values(
    deal: str | Deal | Position,
    trump: str | None = None,
    *,
    game: str | Rules | None = None,
    leader: int = 0,
    played: str | Iterable[str] = (),
    **keywords: Unpack[LimitKeywords],
) -> CardValues:
    """Return what `solve` does after each card that may be played next."""
    limits = Limits(**keywords)
    position, discard = discard_first(given_position(deal, trump, game, leader, played), limits)
    return with_discard(value_cards(position, limits), discard)
