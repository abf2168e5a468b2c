"""Giving each named hand, or column, to the player of that name."""

import re
from collections.abc import Sequence
from dataclasses import replace

from teendo.core.errors import InputError, quoted
from teendo.deals.deal import Deal
from teendo.deals.notation.spelling import tidy

_ROLE = re.compile(r"(?:caller|leader|dealer|first|second|third)(?: hand)?|north|east|south|west|[nesw]")


def is_role(label: str) -> bool:
    """Tell whether a label names a place at the table, and not a person."""
    return _ROLE.fullmatch(label.lower()) is not None


def places_by_name(labels: Sequence[str], players: Sequence[str], *, strict: bool = False) -> list[int]:
    """Return, for each of the players, the place of the label that is theirs. An empty label is nobody's.

    Labels that are not the players' names leave the order as it is, unless that would contradict one that is.
    If `strict`, such labels are refused, unless they are roles.
    """
    owners = [_owner(label, players) for label in labels]
    if len(labels) == len(players) and set(owners) == set(range(len(players))):
        return [owners.index(player) for player in range(len(players))]
    strangers = [label for label, owner in zip(labels, owners, strict=True) if owner is None and label]
    strangers = [label for label in strangers if not is_role(label)]
    if any(owner not in (None, place) for place, owner in enumerate(owners)) or (strict and all(labels) and strangers):
        fault = f"{quoted(strangers[0])} is none of them" if strangers else "not each of them has one"
        raise InputError(f"the hands go to {', '.join(players)} by name, but {fault}: name every hand, or none")
    return list(range(len(labels)))


def _owner(label: str, players: Sequence[str]) -> int | None:
    """A name may be cut short, or be longer as in a phone's contacts, if it still fits only one player."""
    wanted, names = _folded(label), list(map(_folded, players))
    if wanted in names:
        return players.index(label) if label in players else names.index(wanted)
    near = [place for place, name in enumerate(names) if name.startswith(wanted) or wanted.startswith(f"{name} ")]
    return near[0] if len(near) == 1 and wanted and not is_role(label) else None


def _folded(name: str) -> str:
    """Names in a deal have been through `spelling.tidy`, and the players' own have not."""
    return " ".join(tidy(name, "a name").casefold().split())


def seated(deal: Deal, players: Sequence[str]) -> Deal:
    """Return the deal with these players in its seats, in this order. Hands that bear their names go to them."""
    if len(players) != deal.rules.seats:
        raise InputError(f"{deal.game} needs {deal.rules.seats} players, parted by commas, not {len(players)}")
    places = places_by_name(deal.players or deal._labels or [""] * len(players), players)
    piles = tuple(deal.piles[place] for place in places) if deal.piles else ()
    return replace(deal, hands=tuple(deal.hands[place] for place in places), piles=piles, players=tuple(players))
