"""From any form of telling to a `ToldHand`. docs/notation.md lists the forms."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from teendo.core.cards import NO_CARDS, Suit
from teendo.core.errors import InputError, quoted
from teendo.core.marks import UNKNOWN, Mark, WrittenHand, all_named, marks_of, named
from teendo.core.players import check_names, seat_named
from teendo.core.rules import Rules
from teendo.core.tricks import ranking
from teendo.deals.deal import Deal
from teendo.deals.notation.parsing import parse_deal, parse_marks, parse_trump, read_plain, rules_for
from teendo.deals.position import Position
from teendo.told.hand import Step, ToldHand, plays_of

if TYPE_CHECKING:
    from teendo.game.view import View

Cards = str | Iterable[object]
_MOST_HELD = 20  # Sixteen cards and a kitty.
_LONGEST_TABLE = 1_000


class Telling(TypedDict, total=False):
    """What may be said of a hand. Each adds to the deal, or replaces a part of it."""

    game: str | Rules | None
    options: str | Mapping[str, object] | None
    players: str | Sequence[str] | None
    seat: int | str | None
    up: str | Sequence[int] | None
    spent: str | Sequence[str] | None
    first: Cards | None
    events: str | Iterable[str] | None
    sand: Cards | None
    discard: Cards | None
    settled: bool | None
    face_up: str | None
    leader: int | str | None
    played: Cards | None
    phase: str | None
    number: int | None  #: Picks a hand of a match,
    at: str | None  #: and this the moment before a card or action.


def tell(
    deal: object = None,
    trump: str | None = None,
    *,
    hand: Cards | None = None,
    steps: Sequence[str] | None = None,
    **telling: Unpack[Telling],
) -> ToldHand:
    """Return what is known of one hand, for any question to take. x is a small card, and ? an unknown card or hand.

    `deal` is the hands in any spelling, a chat, a record, PBN or JSON; or a `Deal`, `Position`, `View`, `GameState` or
    `ToldHand`. In its place may stand one player's `hand`, or the `steps` that they tapped.
    """
    if unknown := telling.keys() - Telling.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    everything: dict[str, Any] = {"deal": deal, "trump": trump, "hand": hand, "steps": steps, **telling}
    said = {name: value for name, value in everything.items() if value is not None}
    if sum(name in said for name in ("deal", "hand", "steps")) > 1:
        raise InputError("tell the hand in one way: as a deal or a record, as one player's hand, or step by step")
    if fields := _fields_in(said.get("deal", hand)):
        fields["options"] = _options(fields) | _options(said)
        return tell(**fields | {name: value for name, value in said.items() if name not in ("deal", "hand", "options")})
    told = amended(_base(said).hand(said["number"]) if "number" in said else _base(said), said)
    return told.before(said["at"]) if "at" in said else told


def make_view(hand: Cards, *, trump: str | None = None, **known: Unpack[Telling]) -> "View":
    """Return the view of a player who holds `hand` and has something to decide. The keywords are those of `tell`.

    The `phase`, which is the decision, and the `seat` are worked out from the rest where they can be.
    If cards are unnamed, the view shows one way for them to fall, and `advise` tries more.
    """
    return tell(None, trump, hand=hand, **known).view()


def _options(said: Mapping[str, Any]) -> dict[str, object]:
    return Rules.read_options(said.get("options", {}))


def _fields_in(source: object) -> dict[str, Any] | None:
    """Return the keywords in a question of JSON, if that is what was given."""
    if not isinstance(source, Mapping) and not (isinstance(source, str) and "{" in source):
        return None
    from teendo.told.questions import keywords_in

    return keywords_in(source)


def _base(said: Mapping[str, Any]) -> ToldHand:
    """Return the hand that the main telling gives, under the rules and names that are said."""
    source, game, options = said.get("deal"), said.get("game"), _options(said)
    players = _names(said["players"]) if "players" in said else ()
    if game is None and isinstance(source, str | list | tuple | Mapping | None):
        is_polish = said.get("spent") or ("trump" in said and parse_trump(said["trump"]) == Suit.MISERE)
        game = "polish-3-5-8" if is_polish else "532" if said.get("sand") else None
    if "steps" in said:
        from teendo.told.taps import tapped

        table = of_cards(None, game or "3-2-5", options, players)
        seated = {"seat": 0} | {key: said[key] for key in ("seat", "up", "spent") if key in said}
        return tapped(amended(table, seated), said["steps"])
    if "hand" in said and not (lone := _one_hand(said["hand"])):
        source = said["hand"]
    elif "hand" in said:
        return of_cards(lone, "7-8" if game is None and said.get("face_up") else game, options, players, said)
    if isinstance(source, str) and ("\n" in source.strip() or source.startswith(("teendo", "tricks"))):
        from teendo.told.records.reading import told_in

        if recorded := told_in(source, said, players):
            return recorded
    if isinstance(source, Position):
        told = of_cards(source.deal, game, options, players)
        return amended(told, {"trump": source.trump, "leader": source.leaders[0], "played": source.played})
    if source is None or isinstance(source, str | Deal | Mapping | list | tuple):
        return of_cards(source, game, options, players, said)
    if not isinstance(told := source, ToldHand):
        from teendo.told.from_referee import told_by

        told = told_by(source)
    if rules_for(told.rules if game is None else game, options) != told.rules:
        raise InputError(f"this hand has its own rules, {told.rules.heading}: leave out the game and its options")
    return replace(told, players=check_names(players, told.rules.seats, for_record=False)) if players else told


def _names(players: object) -> tuple[str, ...]:
    listed = (players.split("," if "," in players else None) or [players]) if isinstance(players, str) else players
    return check_names(listed, len(listed) if isinstance(listed, list | tuple) else 3, for_record=False)  # type: ignore[arg-type]


def _one_hand(cards: object) -> WrittenHand | None:
    """Return the cards as one hand, even if they run over lines or have / between the suits."""
    if not isinstance(cards, str) and isinstance(cards, Iterable) and not isinstance(cards, Mapping | list | tuple):
        return WrittenHand("", parse_marks(cards))
    try:
        marks = parse_marks(cards)
    except InputError:
        return None
    has_hands = UNKNOWN in marks and isinstance(cards, str) and re.search(r"[./|\n]", cards)
    return None if len(marks) > _MOST_HELD or has_hands else WrittenHand("", marks)


def of_cards(
    source: object,
    game: str | Rules | None,
    options: dict[str, object],
    players: Sequence[str] = (),
    said: Mapping[str, Any] = {},
    strict: bool = False,
) -> ToldHand:
    """Return the hand of which only these cards are told. What is `said` to be played helps to tell the game."""
    deal = read_plain(source, game, {}) if isinstance(source, str) else None
    deal = parse_deal(source, game) if isinstance(source, Deal) else deal
    if players or not deal:
        from teendo.deals.notation import any_form
    if deal and players:
        deal = any_form.seated(deal, players)
    if not deal:
        from teendo.told.written import partly_named

        hands, titles = [source] if isinstance(source, WrittenHand) else [], list[str]()
        if not (hands or source is None):
            hands, titles = any_form.read_hands(source)
        hands, game = any_form.by_name(hands, players, strict), any_form.game_in(titles) if game is None else game
        is_whole = len(hands) > 1 and all(all_named(hand.marks) for hand in hands)
        if not is_whole and (hands or source is None or said.get("played")):
            return partly_named(hands, titles, game, options, players, said.get("played", ()))
        deal = any_form.deal_of(hands, titles, game, {}, players)
        if players and len(players) != deal.rules.seats:
            any_form.seated(deal, players)  # Which refuses them.
    deal, as_dealt = parse_deal(deal, Rules(deal.rules, **options)) if options else deal, bool(deal.kitty) or None
    return ToldHand(deal.rules, deal.tricks, deal, marks_of(deal.kitty), deal.players, _as_dealt=as_dealt)


def amended(told: ToldHand, said: Mapping[str, Any]) -> ToldHand:
    """Return the hand with what else is said of it."""
    rules, steps, new = told.rules, told._steps, dict[str, Any]()
    deal = told._cards if isinstance(told._cards, Deal) else None
    if "seat" in said:
        new["seat"] = _seat(said["seat"], told, "seat")
        new["_follows_player"] = said["seat"] in told.players or not str(said["seat"]).isdecimal()
    if (trump := parse_trump(said["trump"]) if "trump" in said else told.trump) != told.trump:
        steps = tuple(step for step in steps if (step.verb, step.suit) != ("trump", told.trump))
        new |= {"trump": trump, "_steps": steps}
    if said.get("spent"):
        from teendo.game.standing import read_spent

        new["spent"] = read_spent(said["spent"], rules)
    if trump and ranking(rules, trump) and trump in new.get("spent", told.spent):
        raise InputError(f"the caller has already played {trump.word}, and each contract is named once in a match")
    if marks := _exactly(said.get("first"), rules, "call's first cards", rules.call_cards):
        new["_first"] = marks
    if marks := _exactly(said.get("sand"), rules, rules.kitty_name if rules.kitty_size else "sand", rules.kitty_size):
        new["_kitty"] = marks
        if deal and all_named(marks) and not any(named(marks) & hand for hand in deal.hands):
            new |= {"_cards": replace(deal, kitty=named(marks)), "_as_dealt": True}
    if said.get("settled"):
        cards = replace(deal, kitty=NO_CARDS) if deal else told._cards
        new |= {"_cards": cards, "_kitty": (), "_as_dealt": False, "_settled": not said.get("events")}
    if said.get("face_up", "") != "":
        new["_face_up"] = _face_up(said["face_up"], rules)
    if marks := _exactly(said.get("discard"), rules, "discard", rules.kitty_size):
        new["_steps"] = *(step for step in steps if step.verb != "discard"), Step("discard", marks)
        new |= {"_as_dealt": True} if deal and told._as_dealt is None else {}
    told = replace(told, **new) if new else told
    if said.get("events") or "up" in said or "phase" in said:
        from teendo.told.events import with_events

        told = with_events(told, said.get("events", ()), said.get("up"), said.get("phase"))
    if "leader" in said:
        told = replace(told, leader=_seat(said["leader"], told, "leader"))
    if "played" in said:
        told = replace(told, _plays=plays_of(_played(said["played"], told)))
    if told._plays and told.trump is None:
        raise InputError("cards have been played, so say which suit is trump")
    if told._face_up and len(told._hands) == 1 and told.trump is None:
        raise InputError("the piles are dealt after the call, so say which suit is trump")
    return told


def _seat(who: object, told: ToldHand, role: str) -> int:
    if isinstance(who, str) and not (who.isdecimal() and who not in told.players):
        return seat_named(who, told.players or told.rules.roles, role)
    return told.rules.check_seat(int(who) if isinstance(who, str) and len(who) < 9 else who, role)


def _exactly(cards: object, rules: Rules, name: str, count: int) -> tuple[Mark, ...]:
    if (marks := () if cards is None else parse_marks(cards)) and not count:
        raise InputError(f"{rules} has no {name}")
    if marks and len(marks) != count:
        raise InputError(f"the {name} in {rules} is {count} cards, not {len(marks)}")
    return check_marks(marks, rules, f"in the {name}")


def check_marks(marks: tuple[Mark, ...], rules: Rules, where: str) -> tuple[Mark, ...]:
    for place, (card, _, _) in enumerate(marks):
        if card and Mark(card) in marks[:place]:
            raise InputError(f"{card.symbol} is {where} twice")
        if card and card not in rules.pack:
            raise InputError(f"{card.symbol} is not in the {rules} pack")
    return marks


def read_play(cards: object) -> tuple[Mark, ...]:
    if isinstance(cards, str) and re.search(r"(?<![^\s,])\?\?+(?![^\s,])", cards):
        raise InputError("'??' could be one card or two: write one ? for each unknown card, with spaces between")
    return parse_marks(cards)


def _played(cards: Any, told: ToldHand) -> tuple[Mark, ...]:
    has_lists = isinstance(cards, list | tuple) and any(isinstance(one, list | tuple) for one in cards)
    if not isinstance(told._cards, Deal):  # A whole deal names the trick and the holder.
        return check_marks(read_play(cards), told.rules, "played")
    if (has_lists or isinstance(cards, Mapping)) and told.trump and (start := replace(told, _plays=()).open()):
        # The cards may be by player, and only the play can put those in order.
        deal = start.position(told.trump, told.leader).deal
        return marks_of(Position.start(deal, told.trump, leader=told.leader, played=cards).played)
    return read_play(cards)


def _face_up(text: object, rules: Rules) -> tuple[WrittenHand, ...]:
    from teendo.deals.notation.card_text import read_hand
    from teendo.deals.notation.spelling import tidy

    if not rules.piles:
        raise InputError(f"{rules} has no face-up cards, unlike 7-8")
    sides = re.split("[/|;]", text) if isinstance(text, str) and len(text) <= _LONGEST_TABLE else []
    if len(sides) != rules.seats:
        wanted = "seat 0's cards, a / and seat 1's, as in 'KS(?) 9D / QH(?)'"
        raise InputError(f"face_up must list {wanted}, not {quoted(text)}")
    table = tuple(read_hand(tidy(side, "face_up")) for side in sides)
    check_marks(tuple(mark for side in table for mark in side.marks), rules, "face up")
    return table
