"""One hand's entries: as a told hand, and put to the referee."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from teendo.core.cards import NO_CARDS, Hand
from teendo.core.errors import IllegalActionError, InputError, at
from teendo.core.marks import all_named
from teendo.core.players import find_player
from teendo.core.rules import Rules
from teendo.core.tricks import lowest_first
from teendo.deals.deal import Deal
from teendo.deals.notation import markup
from teendo.deals.position import Position
from teendo.game.actions import Phase
from teendo.game.standing import Standing
from teendo.game.state import GameState
from teendo.told.events import steps_in, with_steps
from teendo.told.fillings import Fillings
from teendo.told.from_referee import about_to_be_dealt
from teendo.told.hand import ToldHand
from teendo.told.reading import amended, of_cards
from teendo.told.records.entries import ACTION_KEYS, Entry, no_keyword, number, numbers, plain
from teendo.told.records.score_sheet import in_notes
from teendo.told.replay import Replay

_YES, _NO = ("", "yes", "true"), ("no", "false")
_MOVES = {"pull", "give", "take", "discard"}
_MOST_DEAL_LINES = 25


def has_cards(entries: Sequence[Entry]) -> bool:
    keys = {entry.key for entry in entries}
    return "deal" in keys or ("play" in keys and bool(keys & {"trump", "defer", "caught"}))


def read_deal(
    entries: Sequence[Entry], rules: str | Rules | None, players: Sequence[str], strict: bool = False
) -> ToldHand:
    """Read a deal for the `players`, by seat. If the first few lines make a whole one, the fault is in the next."""
    parts = [entry for entry in entries if entry.key in ("deal", "")]
    played = {"played": [entry.value for entry in entries if entry.key == "play"]} if rules is None else {}

    def read(count: int) -> ToldHand:
        text = "\n".join(part.written.as_text() for part in parts[:count])
        return of_cards(text if parts else None, rules, {}, players, played, strict)

    try:
        with at((parts or entries)[0].line):
            return read(len(parts))
    except InputError:
        for count, extra in enumerate(parts[1:_MOST_DEAL_LINES], start=1):
            deal = None
            with suppress(InputError):
                deal = read(count)._cards if extra.value else None
            if not (isinstance(deal, Deal) and deal.is_whole):
                continue
            if deal.kitty or not deal.rules.kitty_size or re.match(r"(?!kitty|sand)\w+ ?:", extra.value.lower()):
                raise InputError(f"line {extra.line}: {no_keyword(extra.value)}") from None
        raise


def told_hand(state: GameState, entries: Sequence[Entry], named: bool) -> ToldHand:
    """If the players are `named`, no hand may bear another name."""
    standing, rules, once = state.standing, state.rules, check_opening(state, entries)
    told, keys = read_deal(entries, rules, standing.names if named else (), named), {entry.key for entry in entries}
    # With no deal, or with neither a kitty nor a discard, the hands can only be those that were played.
    as_played = "deal" not in keys or bool(rules.kitty_size and not told._kitty)
    settled = _says_settled(entries, as_played and "play" in keys and not keys & _MOVES)
    if settled and isinstance(told._cards, Deal):
        told = replace(told, _cards=replace(told._cards, kitty=NO_CARDS))
    players = standing.names if named or standing.number > 1 or standing.seating[0] else told.players
    told = replace(about_to_be_dealt(standing, told), players=players, _key=state._key(), _as_dealt=not settled)
    told = replace(told, _kitty=() if settled else told._kitty, _settled=settled and not keys & _MOVES)
    steps = []
    for entry in (entry for entry in entries if entry.key in ACTION_KEYS):
        with at(entry.line):
            steps += steps_in(entry, standing.seat_of, rules, f"line {entry.line}")
    told = with_steps(told, (step for step in steps if step.verb != "play"))
    for key in once.keys() & {"first", "leader"}:
        with at(once[key].line):
            told = amended(told, {key: plain(once[key].value)})
            if key == "first" and isinstance(told._cards, Deal) and told._cards.is_whole:
                Replay(replace(told, trump=None, _steps=()))  # So that a fault in them has its line.
    return replace(told, _plays=tuple(step for step in steps if step.verb == "play" and step.marks))


def is_named(told: ToldHand) -> bool:
    marks = chain(told._first, *(step.marks for step in (*told._steps, *told._plays)))
    return isinstance(told._cards, Deal) and all_named(marks)


def with_hand(state: GameState, told: ToldHand, line: int, key: int) -> tuple[GameState, bool]:
    """Return the match after the hand, and whether some of its cards are invented. `key` picks those."""
    with at(line):
        if told.tricks < told.rules.tricks:
            raise InputError(f"a hand of {told.rules} starts with {told.rules.tricks} cards each, not {told.tricks}")
        if told.rules.piles and not is_named(told):
            raise InputError(f"a record of {told.rules} needs its deal and every card, as the play turns on the piles")
        if told._leads_out_of_turn:
            raise InputError(f"in a match {told._names[0]} leads first")
        dealt = replace(told, trump=None, _steps=(), _plays=())
        Replay(dealt) if isinstance(told._cards, Deal) else Fillings(dealt)  # So that a fault in the deal has its line.
    if is_named(told):
        return Replay(told).refereed(state), False
    fillings = Fillings(told)
    whole = fillings.worked_out()
    return Replay(whole or next(fillings.namings(key))).refereed(state), not whole


def with_tricks(state: GameState, before: Standing, entries: Sequence[Entry], invented: bool) -> GameState:
    """Score the hand by its `tricks` line. If some of the cards are `invented`, they are no reason to doubt it."""
    actions = [] if has_cards(entries) else [entry for entry in entries if entry.key in ACTION_KEYS]
    if not (entry := next((entry for entry in entries if entry.key == "tricks"), None)):
        for line, *_ in actions:
            raise InputError(f"line {line}: this hand has no 'deal' line, and no 'tricks' line after this one")
        return state
    with at(entry.line):
        counts, by_player = numbers(entry.value, before.players)
        tricks = before.by_seat(counts) if by_player else counts
        scored = _score(state, before, tricks, actions)
    if state.phase == Phase.PLAY and state.position and not invented and no_play_gives(state.position, tricks):
        listed = ", ".join(f"{name} {won}" for name, won in zip(before.names, tricks, strict=True))
        markup.warn(f"line {entry.line}: no play of these cards gives {listed}. It is scored as written")
    return scored


def check_opening(state: GameState, entries: Sequence[Entry]) -> dict[str, Entry]:
    """Check that the hand can begin as its entries say, and return those that may stand only once, by key."""
    standing, once = state.standing, dict[str, Entry]()
    with at(entries[0].line):
        if state.phase == Phase.OVER:
            raise IllegalActionError(f"the match ended with hand {standing.number - 1}")
        if state.phase != Phase.DEAL:
            raise IllegalActionError(f"hand {standing.number} is not finished: add its cards, or a 'tricks' line")
    for entry in entries:
        with at(entry.line):
            if entry.key and entry.key not in ACTION_KEYS and once.setdefault(entry.key, entry) != entry:
                raise InputError(f"this hand already has a '{entry.key}' line, line {once[entry.key].line}")
            if entry.key == "hand" and entry.value and number(entry.value, "a hand's number") != standing.number:
                raise InputError(f"this is hand {standing.number}, not {entry.value}")
            if entry.key == "dealer" and find_player(entry.value, standing.players, "dealer") != standing.seating[-1]:
                raise InputError(f"it is {standing.players[standing.seating[-1]]}'s turn to deal")
    return once


def _says_settled(entries: Sequence[Entry], if_silent: bool) -> bool:
    """Tell whether the deal shows the hands at the first lead."""
    for entry in entries:
        if entry.key == "settled":
            if entry.value.lower() not in _YES + _NO:
                raise InputError(f"line {entry.line}: 'settled' stands alone, or with yes or no")
            return entry.value.lower() in _YES
    return if_silent


def _score(state: GameState, before: Standing, tricks: Sequence[int], notes: Sequence[Entry]) -> GameState:
    """Score the hand by its `tricks` line, or check that line if every card has been played."""
    if state.standing.number == before.number:
        return state.with_tricks(tricks, **in_notes(notes, before))
    if tuple(tricks) != (won := state.standing.hands[-1].tricks):
        counts = ", ".join(f"{name} {count}" for name, count in zip(before.names, won, strict=True))
        raise InputError(f"the cards played give other tricks: {counts}")
    return state


# Whether any legal play, however bad, could end a hand with the tricks that somebody remembers.

SHORT_ENDING = 5  # Tricks. With more left, the search would seldom end, so it is given up almost at once.
CARDS_TRIED_IN_AN_ENDING, CARDS_TRIED_OTHERWISE = 4_000, 60


def no_play_gives(position: Position, tricks: Sequence[int]) -> bool:
    """Return True only if that is proved. A search that grows too long gives the benefit of the doubt."""
    tries = CARDS_TRIED_IN_AN_ENDING if position.tricks_left <= SHORT_ENDING else CARDS_TRIED_OTHERWISE
    dead_ends = set[tuple[Hand, int, tuple[int, ...]]]()

    def may_give(now: Position) -> bool:
        nonlocal tries
        wanted = tuple(total - won for total, won in zip(tricks, now.won, strict=True))
        state = (Hand(now.played), now.to_play, wanted)
        if not now.trick and (state in dead_ends or any(map(int.__lt__, wanted, _unavoidable(now)))):
            return False
        for card in lowest_first(now.legal, now.ranking):
            tries -= 1
            if tries < 0 or may_give(now.play(card)):
                return True
        if not now.trick:
            dead_ends.add(state)
        return not now.legal

    return not may_give(position)


def _unavoidable(position: Position) -> Iterator[int]:
    """Yield the tricks that each seat cannot help winning: each higher trump can beat only one of its trumps."""
    order, played = position.ranking, Hand(position.played)
    held = [position.deal.cards_of(seat) - played for seat in range(position.rules.seats)]
    trumps = [card for cards in held for card in cards if order.suit_of(card) == position.trump]
    trumps.sort(key=order.rank_of, reverse=True)
    for own in held:
        wins = higher = 0
        for card in trumps:
            if card not in own:
                higher += 1
            elif higher:
                higher -= 1
            else:
                wins += 1
        yield wins
