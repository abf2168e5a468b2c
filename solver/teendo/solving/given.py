"""The position that a public call is about, however it was given."""

from collections.abc import Iterable

from teendo.core.errors import InputError
from teendo.core.rules import Rules
from teendo.deals.deal import Deal
from teendo.deals.position import Position


def given_position(
    deal: str | Deal | Position,
    trump: str | None,
    game: str | Rules | None,
    leader: int,
    played: str | Iterable[str] = (),
) -> Position:
    if not isinstance(deal, Position):
        if trump is None:
            raise InputError("a deal needs a trump: give S, H, D, C or NT, or a Position in place of the deal")
        return Position.start(deal, trump, game=game, leader=leader, played=played)
    is_given = {
        "trump": trump is not None,
        "game": game is not None,
        "leader": not isinstance(leader, int) or leader != 0,
        "played": not isinstance(played, str | tuple | list) or len(played) > 0,
    }
    for name in filter(is_given.get, is_given):
        raise InputError(f"a Position has its own trump, game, leader and cards played: leave out {name}")
    return deal
