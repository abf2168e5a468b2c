"""From a record to the state of its match."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile, takewhile
from typing import Any, BinaryIO

from teendo.core.checks import as_path, whole_number
from teendo.core.errors import InputError, quoted
from teendo.core.options import split_options
from teendo.core.players import check_names
from teendo.core.rules import Rules
from teendo.deals.notation.encodings import read_lines
from teendo.game.records.entries import VERSION, Entry, at, no_keyword, number, numbers, plain, read_entry, tidy
from teendo.game.records.replay import deal_lines, read_deal, replay_hand
from teendo.game.standing import MOST_HANDS, Standing
from teendo.game.state import GameState

LONGEST_RECORD = 20_000_000  # Characters.
MOST_LINES = 1_000_000
_NEEDED_FIRST = re.compile(r"(teendo|version|players|names)\b", re.I)
_LABEL = re.compile(r"(?!kitty|sand|seat|spades|hearts|diamonds|clubs)([^\W\d][^:/,]{1,30}):[^:]*$", re.I)
_RULE_OR_FENCE = re.compile(r"[-=_*`~ ]*|```\w+")
_MATCH_KEYS = ("version", "game", "options", "players", "seed", "score", "up")


def read_record(file: str | os.PathLike[str] | BinaryIO, *, seed: int | None = None) -> GameState:
    """Return the match in a record file, given by its path or as a binary stream. See `parse_record`."""
    if not isinstance(file, str | os.PathLike):
        if not hasattr(file, "read"):
            raise InputError(f"a record file must be a path or a binary stream, not {quoted(file)}")
        return _replay(_tidy_lines(read_lines(file)), seed)
    if "\0" in os.fsdecode(file):
        raise InputError(f"a record file must be a path or a binary stream, not {quoted(file)}")
    try:
        with open(as_path(file, "a record file"), "rb") as stream:
            return read_record(stream, seed=seed)
    except OSError as error:
        raise InputError(f"cannot read {quoted(os.fspath(file), 200)}: {error.strerror}") from error


def parse_record(text: str, *, seed: int | None = None) -> GameState:
    """Return the match as it stands at the end of a record, every action checked by the referee.

    `seed` is for playing on from a record that has none of its own.
    """
    if not isinstance(text, str):
        raise InputError(f"a record must be text, not {quoted(text)}")
    _check_size(len(text), text.count("\n"))
    return _replay(_tidy_lines(text.splitlines()), seed)


def _check_size(characters: int, lines: int) -> None:
    if characters > LONGEST_RECORD or lines > MOST_LINES:
        raise InputError(f"a record may have at most {LONGEST_RECORD:,} characters and {MOST_LINES:,} lines")


def _tidy_lines(lines: Iterable[str]) -> list[tuple[int, str]]:
    kept, size = [], 0
    parted = (part for line in lines for part in line.splitlines() or [""])  # Phones end lines in U+2028 too.
    for count, line in enumerate(parted, start=1):
        size += len(line) + 1
        _check_size(size, count)
        with at(count):
            text = tidy(line)
        if not _RULE_OR_FENCE.fullmatch(text):
            kept.append((count, text))
    if not kept:
        raise InputError("the record is empty")
    return kept


def _replay(lines: Sequence[tuple[int, str]], seed: int | None) -> GameState:
    # No other line can be read until the version and the names are known.
    nameless = [read_entry(line, text) for line, text in lines if _NEEDED_FIRST.match(text)]
    if nameless:
        _check_version(nameless[0])
    listed = next((entry for entry in nameless if entry.key == "players"), None)
    with at(listed.line if listed else lines[0][0]):
        names = _listed_names(listed.value) if listed else _labels(lines)
    settings: list[Entry] = []
    hands = list(_hands(_entries(lines, names or check_names(None, 3)), settings))
    state = _start(settings, hands[0] if hands else [], names, seed)
    for entries in hands:
        state = replay_hand(state, entries)
    return state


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


def _labels(lines: Sequence[tuple[int, str]]) -> tuple[str, ...] | None:
    """Return the names written before the hands of the first deal, for a record with no 'players' line."""
    opening = (read_entry(line, text) for line, text in lines)
    try:
        parts = dropwhile(lambda entry: entry.key != "deal", opening)
        texts = [part.value for part in takewhile(lambda entry: entry.key in ("deal", ""), parts)]
    except InputError:
        return None
    names = tuple(found[1].strip() for text in texts[:4] if (found := _LABEL.match(text)))
    return check_names(names[:3], len(names[:3])) if len(set(names)) == len(names) >= 2 else None


def _entries(lines: Sequence[tuple[int, str]], names: Sequence[str]) -> Iterator[Entry]:
    """Yield the entries. Cards on a line of their own go on from `deal` or are played; only the former have no key."""
    last = None
    for line, text in lines:
        with at(line):
            entry = read_entry(line, text, names)
            if not entry.key and last != "deal":
                if last in (None, "hand", "tricks", *_MATCH_KEYS) or re.match(r"[^\W\d]{3,} ?:", entry.value):
                    raise InputError(no_keyword(text))
                entry = entry._replace(key="play")
        last = entry.key or last
        yield entry


def _hands(entries: Iterable[Entry], settings: list[Entry]) -> Iterator[list[Entry]]:
    """Yield each hand's entries, and put those that are about the whole match in `settings`."""
    hand: list[Entry] = []
    keys: set[str] = set()
    count = 0
    for entry in entries:
        if entry.key in _MATCH_KEYS:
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
    rules = _rules(found, [entry for entry in settings if entry.key == "options"], hand)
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


def _rules(found: dict[str, Entry], options: Sequence[Entry], hand: Sequence[Entry]) -> Rules:
    rules = Rules()
    if "game" in found:
        with at(found["game"].line):
            rules = Rules(plain(found["game"].value))
    elif "deal" in found:
        rules = read_deal(deal_lines(hand), None).rules
    chosen: dict[str, str] = {}
    for entry in options:
        with at(entry.line):
            chosen |= split_options([plain(entry.value)])
            rules = Rules(rules.game, **chosen)
    return rules
