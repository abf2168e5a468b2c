"""From a record to the state of its match."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import dropwhile
from typing import Any, BinaryIO

from teendo.core.checks import as_path, whole_number
from teendo.core.errors import InputError, quoted
from teendo.core.options import split_options
from teendo.core.players import check_names, find_player
from teendo.core.rules import Rules
from teendo.deals.notation import markup
from teendo.deals.notation.encodings import read_lines
from teendo.deals.remembered.hands import likely_game
from teendo.deals.remembered.reading import read_hands, read_marks
from teendo.game.records.deal_lines import deal_lines, deal_text, end_deals, names_in_deal, read_deal
from teendo.game.records.entries import (
    MATCH_KEYS,
    VERSION,
    Entry,
    at,
    names_action,
    number,
    numbers,
    plain,
    read_entry,
)
from teendo.game.records.filling_in import needs_filling
from teendo.game.records.lines import Line, check_size, entries_of, tidy_lines
from teendo.game.records.remembered import Matches
from teendo.game.records.score_sheet import check_total
from teendo.game.standing import MOST_HANDS, Standing
from teendo.game.state import GameState

_NEEDED_FIRST = re.compile(r"(teendo|version|players|names)\b", re.I)


def read_record(file: str | os.PathLike[str] | BinaryIO, *, seed: int | None = None) -> GameState:
    """Return the match in a record file, given by its path or as a binary stream. See `parse_record`."""
    if not isinstance(file, str | os.PathLike):
        if not hasattr(file, "read"):
            raise InputError(f"a record file must be a path or a binary stream, not {quoted(file)}")
        return _replay(tidy_lines(read_lines(file)), seed)
    if "\0" in os.fsdecode(file):
        raise InputError(f"a record file must be a path or a binary stream, not {quoted(file)}")
    try:
        with open(as_path(file, "a record file"), "rb") as stream:
            return read_record(stream, seed=seed)
    except OSError as error:
        raise InputError(f"cannot read {quoted(os.fspath(file), 200)}: {error.strerror}") from error


def parse_record(text: str, *, seed: int | None = None) -> GameState:
    """Return the match as it stands at the end of a record, every action checked by the referee.

    `seed` is for playing on from a record that has none of its own. If x or ? leave some cards open, so that more
    than one match fits, it raises `HalfRememberedError`.
    """
    if not isinstance(text, str):
        raise InputError(f"a record must be text, not {quoted(text)}")
    check_size(len(text), text.count("\n"))
    return _replay(tidy_lines(text.splitlines()), seed)


def _replay(lines: Sequence[Line], seed: int | None) -> GameState:
    # No other line can be read until the version and the names are known.
    nameless = [read_entry(line, text) for line, text, *_ in lines if _NEEDED_FIRST.match(text)]
    if nameless and not markup.has_title_word(nameless[0].value):
        _check_version(nameless[0])
    listed = next((entry for entry in nameless if entry.key == "players"), None)
    with at(listed.line if listed else lines[0][0]):
        names = _listed_names(listed.value) if listed else _labels(lines)
    settings: list[Entry] = []
    hands = list(_hands(end_deals(entries_of(lines, names or check_names(None, 3))), settings))
    state = _start([entry for entry in settings if entry.key in MATCH_KEYS], hands[0] if hands else [], names, seed)
    for prose in settings:
        if prose.key == "title":
            markup.check_title(prose.value, state.rules)
        elif prose.key == "talk":
            markup.warn(f"line {prose.line}: {quoted(prose.value)} is taken for talk, and left out")
    matches = Matches(state, named=bool(names))
    for entries in hands:
        if entries[0].key == "total":
            state = matches.states[0]
            with at(entries[0].line):
                check_total(entries[0].line, numbers(entries[0].value, state.standing.players)[0], state.standing)
        else:
            matches.replay(entries)
    return matches.only_state()


def _check_version(entry: Entry) -> None:
    if entry.key != "version":
        return  # A record typed without the first line is version 1.
    with at(entry.line):
        version = number(re.sub(r"(?i)^(version|v) ?|\.0$", "", entry.value) or "1", "the record's version")
        if version > VERSION:
            raise InputError(f"this record is version {version}, but this teendo reads up to {VERSION}: upgrade teendo")
        whole_number(version, "the record's version", 1, VERSION)


def _listed_names(text: str) -> tuple[str, ...]:
    if "," not in text:
        text = re.sub(r" (and|&) |[;/]", ",", text)
    elif text.count(",") == 2:
        text = re.sub(r", *(and|&) (?=[^,]*$)", ",", text)
    names = text.split(",") if "," in text else text.split()
    if len(names) not in (2, 3):
        raise InputError(f"players must be three names, or two in 7-8, parted by commas, not {quoted(text)}")
    return check_names(names, len(names))


def _labels(lines: Sequence[Line]) -> tuple[str, ...] | None:
    """Return the names written before the hands of the first deal, for a record with no 'players' line."""
    parts: list[Entry] = []
    with suppress(InputError):
        for entry in dropwhile(lambda entry: entry.key != "deal", entries_of(lines, ())):
            if parts and (entry.key or names_action(entry.value)):
                break
            parts.append(entry)
    names = names_in_deal(parts)
    return check_names(names, len(names)) if names else None


def _hands(entries: Iterable[Entry], settings: list[Entry]) -> Iterator[list[Entry]]:
    """Yield each hand's entries, and put those that are about the whole match in `settings`."""
    hand: list[Entry] = []
    keys: set[str] = set()
    count = 0
    for entry in entries:
        if entry.key == "total":
            yield from filter(None, [hand, [entry]])
            hand, keys, count = [], set(), count + 1
            continue
        if entry.key in (*MATCH_KEYS, "title", "talk"):
            if entry.key in ("score", "up") and (count or keys & {"deal", "tricks"}):
                raise InputError(f"line {entry.line}: '{entry.key}' is how the match stood before the first deal")
            settings.append(entry)
            continue
        opens = entry.key == "hand" or (
            entry.key in ("deal", "dealer") and "deal" in keys and keys & {"play", "redeal"}
        )
        if "tricks" in keys or (opens and keys - {"dealer"}):
            yield hand
            hand, keys, count = [], set(), count + 1
            if count > 2 * MOST_HANDS:
                raise InputError(f"line {entry.line}: a record may have at most {2 * MOST_HANDS:,} deals")
        hand.append(entry)
        keys.add(entry.key)
    if hand:
        yield hand


def _start(
    settings: Sequence[Entry], hand: Sequence[Entry], names: Sequence[str] | None, seed: int | None
) -> GameState:
    """Return the match before its first recorded hand."""
    found: dict[str, Entry] = {}
    for entry in settings:
        if entry.key == "version":
            _check_version(entry)
        if entry.key != "options" and found.setdefault(entry.key, entry) != entry:
            raise InputError(
                f"line {entry.line}: a record has one '{entry.key}' line, here line {found[entry.key].line}"
            )
    found |= {entry.key: entry for entry in reversed(hand)}
    rules = _rules(found, [entry for entry in settings if entry.key == "options"], hand, names or ())
    known: dict[str, Any] = {"players": names}
    with at(found.get("players", found.get("deal", Entry(1, "", ""))).line):
        standing = Standing.start(rules, **known)
    for key in ("dealer", "score", "up", "hand"):
        if key in found and found[key].value:
            with at(found[key].line):
                known |= _setting(found[key], standing)
                standing = Standing.start(rules, **known)
    if "seed" in found:
        with at(found["seed"].line):
            seed = whole_number(number(found["seed"].value, "the seed"), "the seed")
    return GameState(standing, None if seed is None else whole_number(seed, "seed"))


def _setting(entry: Entry, standing: Standing) -> dict[str, object]:
    """Return a line as an argument of `Standing.start`."""
    if entry.key == "hand":
        return {"number": number(entry.value, "a hand's number")}
    if entry.key in ("score", "up"):
        return {entry.key: numbers(entry.value, standing.players)[0]}
    return {"dealer": entry.value}


def _rules(found: dict[str, Entry], options: Sequence[Entry], hand: Sequence[Entry], names: Sequence[str]) -> Rules:
    rules = Rules()
    if "game" in found:
        with at(found["game"].line):
            rules = Rules(plain(found["game"].value))
    elif needs_filling(hand):
        with at(hand[0].line):
            played = [mark for entry in hand if entry.key == "play" for mark in read_marks(entry.value)]
            rules = likely_game(read_hands(deal_text(deal_lines(hand))) if "deal" in found else [], played)
    elif "deal" in found:
        rules = read_deal(deal_lines(hand), None, _first_seating(found, names)).rules
    chosen: dict[str, str] = {}
    for entry in options:
        with at(entry.line):
            chosen |= split_options([plain(entry.value)])
            rules = Rules(rules.game, **chosen)
    return rules


def _first_seating(found: dict[str, Entry], names: Sequence[str]) -> Sequence[str]:
    """Return the names by seat in the first hand, before the game is known."""
    if "dealer" not in found or not found["dealer"].value or not names:
        return names
    with at(found["dealer"].line):
        leader = find_player(found["dealer"].value, names, "dealer") + 1
    return [*names[leader:], *names[:leader]]
