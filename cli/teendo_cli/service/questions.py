"""The keys that several questions share: the game, the deal and its play."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import field
from typing import Annotated, Any, Self

import teendo
from teendo.core.players import check_names, find_player
from teendo.deals.kitty import after_named_discard
from teendo.deals.seating import seated
from teendo_cli.service.keys import (
    CARDS,
    MARKED_CARDS,
    SEAT,
    SECONDS,
    SEED,
    SUIT,
    Fields,
    Json,
    Key,
    Kind,
    Question,
    read_number,
)


def _read_discard(cards: str) -> tuple[teendo.Card, ...]:
    if discard := teendo.parse_cards(cards):
        return discard
    raise teendo.InputError("the discard names no cards")


def _read_names(names: Any) -> Any:
    if not isinstance(names, str):
        return names
    listed = names.split("," if "," in names else None) or [names]
    return check_names(listed, len(listed), for_record=False)


def _read_record(record: "str | teendo.GameState") -> "teendo.GameState":
    return record if isinstance(record, teendo.GameState) else teendo.parse_record(record)


_GAME = Key(Kind("string", "GAME"), f"One of {', '.join(teendo.GAMES)}.", ("--game", "-g"))
_RULE = Kind("object", "NAME[=VALUE]", teendo.Rules.read_options, also=("string",))
_OPTIONS = Key(_RULE, "A house rule, such as sevens-high or quotas=4,4,2.", ("--option", "-o"), repeats=True)
DEAL = Kind("string", "DEAL", also=("array", "object"))
_DEAL = Key(DEAL, "The hands in playing order, then any kitty.", flags=None, required=True)
_PLAYED = Key(CARDS, 'The cards played so far, in order: "AH 9H".', turns_on="cards")
_MARKED = Key(MARKED_CARDS, 'The cards played so far, in order. x is a small card and ? any: "AH xH ?".')
_DISCARD = Key(CARDS._replace(read=_read_discard), 'The caller\'s own choice of discard: "9S 8D".')
RECORD = Key(Kind("string", "RECORD", _read_record), "The text of a record.", flags=None, required=True)
_CONDITIONS = "Conditions on seats' suit lengths and cards: '2: 6+ S, AH; 0: 0-1 C'."
_WHERE = Key(Kind("array", "CONDITIONS", also=("string",)), _CONDITIONS, repeats=True)
PLAYERS = Key(Kind("array", "NAMES", _read_names, also=("string",)), "The players in seat order: Asha,Bala,Chitra.")
TRUMP = Key(SUIT, "S, H, D, C, a suit's name, or NT for none.", ("--trump", "-t"))

Played = Annotated[tuple[teendo.Card, ...], _PLAYED]
MarkedPlayed = Annotated[str | Sequence[str], _MARKED]
Players = Annotated[tuple[str, ...] | None, PLAYERS]
Record = Annotated["teendo.GameState", RECORD]
Seed = Annotated[int | None, Key(SEED, "The same seed gives the same result.")]
TimeLimit = Annotated[float | None, Key(SECONDS, "Give up a search after this long.")]
Trump = Annotated[teendo.Suit | None, TRUMP]
Where = Annotated[str | tuple[str, ...] | None, _WHERE]


class GameQuestion(Question):
    game: Annotated[str | None, _GAME] = None
    options: Annotated[dict[str, object], _OPTIONS] = field(default_factory=dict)

    @property
    def rules(self) -> teendo.Rules:
        """The rules, where there are no cards to tell the game."""
        return teendo.Rules("3-2-5" if self.game is None else self.game, **self.options)


class DealQuestion(GameQuestion):
    deal: Annotated[teendo.Deal, _DEAL]
    trump: Trump = None
    leader: Annotated[int, Key(SEAT, "Who leads first: seat 0 unless given.")] = 0
    played: Played = ()
    discard: Annotated[tuple[teendo.Card, ...], _DISCARD] = ()
    players: Players = None

    @classmethod
    def read(cls, given: Fields) -> Self:
        if "deal" not in given:
            return super().read(given)
        deal = teendo.parse_deal(given["deal"], given.get("game"))
        if options := teendo.Rules.read_options(given.get("options", {})):
            deal = teendo.parse_deal(deal, teendo.Rules(deal.rules, **options))
        if cls.uses("players", given.get("players")) and (players := _read_names(given.get("players"))):
            is_checked = isinstance(players, tuple)
            deal = seated(deal, players if is_checked else check_names(players, deal.rules.seats, for_record=False))
        leader, played = given.get("leader"), given.get("played", ())
        read: Json = {"deal": deal}
        if isinstance(read_number(leader), str):
            with suppress(teendo.InputError):  # Then it is refused as a seat.
                read["leader"] = find_player(leader, deal.players or deal.rules.roles, "leader")
        nested = isinstance(played, dict) or (isinstance(played, list) and any(isinstance(one, list) for one in played))
        if nested and "trump" in given:  # The cards may be by player, and only the play can put those in order.
            hands = after_named_discard(deal, given["discard"]) if "discard" in given else deal
            first = read_number(read.get("leader", leader or 0))
            read["played"] = teendo.Position.start(hands, given["trump"], leader=first, played=played).played
        return super().read({**given, **read})

    def __post_init__(self) -> None:
        self.rules.check_seat(self.leader, "leader")
        if self.played and self.trump is None:
            raise teendo.InputError("cards have been played, so name the trump too")

    @property
    def rules(self) -> teendo.Rules:
        return self.deal.rules


def rules_json(rules: teendo.Rules) -> Json:
    """Return the keys that every answer starts with."""
    return {"game": rules.game, "options": dict(rules.options)}


def deal_json(deal: teendo.Deal) -> Json:
    return rules_json(deal.rules) | {"deal": str(deal)}


def error_json(error: teendo.TeendoError, *, for_page: bool = False) -> Json:
    """Return the message, with the bounds that a stopped search had proved. For a page, it names no flags."""
    bounds = {"lower": error.lower, "upper": error.upper} if isinstance(error, teendo.SearchStopped) else {}
    return {"error": error.args[0] if for_page else str(error), **bounds}
