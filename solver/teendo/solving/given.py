"""The position that a public call is about, however it was told."""

from collections.abc import Iterable

from teendo.core.errors import InputError
from teendo.core.rules import Rules
from teendo.deals.deal import Deal
from teendo.deals.position import Position
from teendo.solving.limits import Limits
from teendo.told.hand import OpenHand, ToldHand
from teendo.told.reading import tell

#: Anything that `tell` takes.
Told = object


def given_hand(
    deal: Told, trump: str | None, game: str | Rules | None, leader: int | None, played: str | Iterable[str] = ()
) -> ToldHand:
    if isinstance(deal, Position):
        is_given = {
            "trump": trump is not None,
            "game": game is not None,
            "leader": leader not in (None, 0),
            "played": bool(played),
        }
        for name in filter(is_given.get, is_given):
            raise InputError(f"a Position has its own trump, game, leader and cards played: leave out {name}")
        return tell(deal)
    if deal is None and not played:
        raise InputError("a deal must be text, a list of hands or an object of hands by player, not None")
    is_empty = isinstance(played, str | tuple | list) and len(played) == 0
    return tell(deal, trump, game=game, leader=leader, played=None if is_empty else played)


def with_trump(told: ToldHand) -> ToldHand:
    if told.trump is None:
        raise InputError("say which suit is trump: S, H, D, C, or NT for none")
    return told


def every_card(told: ToldHand, limits: Limits) -> OpenHand:
    if hand := told.open(limits):
        return hand
    raise InputError("this needs every card named: with x or ?, ask solve, solve_range, simulate, advise or judge")


def given_position(
    deal: Told,
    trump: str | None,
    game: str | Rules | None,
    leader: int | None,
    played: str | Iterable[str],
    limits: Limits,
) -> Position:
    if isinstance(deal, Position) and (trump, game, leader, played) == (None, None, None, ()):
        return deal
    told = with_trump(given_hand(deal, trump, game, leader, played))
    assert told.trump is not None
    return every_card(told, limits).position(told.trump, told.leader)


def given_deal(deal: Told, game: str | Rules | None, leader: int | None, limits: Limits) -> tuple[Deal, int]:
    """Return the hands before any discard, and the leader, for a question about every trump."""
    told = given_hand(deal, None, game, leader)
    if told.played:
        raise InputError("this compares trumps, so it comes before the play: leave out the cards played")
    return every_card(told.at_the_discard()[0], limits).deal, told.leader
