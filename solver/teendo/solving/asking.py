"""What every question takes: a hand, however it is told, and limits."""

from contextlib import suppress
from math import inf
from typing import TYPE_CHECKING, Any, cast

from teendo.core.cards import Suit
from teendo.core.errors import InputError
from teendo.deals.deal import Deal
from teendo.deals.notation.parsing import read_plain
from teendo.deals.position import Position
from teendo.solving.limits import LimitKeywords, Limits
from teendo.told.hand import OpenHand, ToldHand
from teendo.told.reading import Telling, tell

if TYPE_CHECKING:
    from teendo.game.view import View

#: Anything that `tell` takes.
Told = object
_PLAIN = LimitKeywords.__optional_keys__ | {"game", "leader", "played"}
_OF_A_POSITION = ("trump", "game", "leader", "played")


class Asking(Telling, LimitKeywords, total=False):
    """The keywords of `tell` and of `Limits`."""


def split_keywords(asking: Asking) -> tuple[Telling, Limits]:
    said: dict[str, Any] = dict(asking)
    limits = Limits(**{name: said.pop(name) for name in asking if name in LimitKeywords.__optional_keys__})
    if isinstance(played := said.get("played"), tuple | list) and not played:  # As if it had been left out.
        del said["played"]
    return cast(Telling, said), limits


def given_hand(deal: Told, trump: str | None, asking: Asking) -> tuple[ToldHand, Limits]:
    said, limits = split_keywords(asking)
    if isinstance(deal, Position):
        for name in (name for name, value in {"trump": trump, **said}.items() if value and name in _OF_A_POSITION):
            raise InputError(f"a Position has its own trump, game, leader and cards played: leave out {name}")
        said.pop("leader", None)
    with limits.heeded():
        return tell(deal, trump, **said), limits


def given_view(view: Told, trump: str | None, asking: Asking, seconds: float = inf) -> "tuple[View, Limits]":
    """Unless there is a time limit, the reading may take so many `seconds`."""
    from teendo.game.view import View  # It loads the referee, which a plain deal does without.

    said, limits = split_keywords(asking)
    with limits.by_default(seconds).heeded():
        return view if isinstance(view, View) and not (said or trump) else tell(view, trump, **said).view(), limits


def trump_of(told: ToldHand) -> Suit:
    if told.trump is None:
        raise InputError("say which suit is trump: S, H, D, C, or NT for none")
    return told.trump


def every_card(told: ToldHand, limits: Limits) -> OpenHand:
    if hand := told.open(limits):
        return hand
    raise InputError("this needs every card named: with x or ?, ask solve, solve_range, simulate, advise or judge")


def plain_position(deal: Told, trump: str | None, asking: Asking) -> tuple[Position, Limits] | None:
    """Spare a program's loop the making of a told hand. All else, and every message, is left to `tell`."""
    if not asking.keys() <= _PLAIN:
        return None
    said: Any
    said, limits = split_keywords(asking) if asking else (asking, Limits())
    if isinstance(deal, Position):
        return None if said or trump is not None else (deal, limits)
    with suppress(InputError):
        deal = read_plain(deal, said.get("game"), {}) if isinstance(deal, str) else deal
        if isinstance(deal, Deal) and not deal.kitty and isinstance(said.get("played", ()), str | tuple | list):
            return Position.start(deal, cast(str, trump), **said), limits
    return None


def given_position(deal: Told, trump: str | None, asking: Asking) -> tuple[Position, Limits]:
    if plain := plain_position(deal, trump, asking):
        return plain
    told, limits = given_hand(deal, trump, asking)
    return every_card(told, limits).position(trump_of(told), told.leader), limits


def before_any_discard(told: ToldHand, limits: Limits) -> Deal:
    """Return the hands for a question about every trump."""
    if told.played:
        raise InputError("this compares trumps, so it comes before the play: leave out the cards played")
    return every_card(told.at_the_discard()[0], limits).deal
