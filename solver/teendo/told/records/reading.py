"""From a record to the state of its match."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import dropwhile
from typing import Any, BinaryIO

from teendo.core.errors import HEED, InputError, as_path, at, of_type, quoted, whole_number
from teendo.core.marks import all_named
from teendo.core.players import check_names, find_player
from teendo.core.rules import Rules, split_options
from teendo.deals.notation import any_form, deal_text, markup
from teendo.deals.notation.encodings import read_lines
from teendo.game.standing import MOST_HANDS, Standing
from teendo.game.state import GameState
from teendo.told.from_referee import about_to_be_dealt
from teendo.told.hand import ToldHand
from teendo.told.reading import amended, of_cards
from teendo.told.records.entries import (
    ACTION_KEYS,
    MATCH_KEYS,
    OPTIONS_IN_1,
    VERSION,
    Entry,
    RecordLine,
    check_size,
    end_deals,
    entries_of,
    names_action,
    number,
    numbers,
    plain,
    read_entry,
    tidy,
    tidy_lines,
)
from teendo.told.records.hands import check_opening, has_cards, is_named, read_deal, told_hand, with_hand, with_tricks
from teendo.told.records.score_sheet import check_total

Entries = Sequence[Entry]
Said = Mapping[str, Any]
EXAMPLES = 6
#: The keywords that make a text more than a deal.
_TELLING = ("version", "game", "options", "players", "up", "deal", "leader", "settled", "tricks", *ACTION_KEYS)
_AMENDING = {"trump", "played", "discard", "events", "settled", "leader", "sand", "first", "up"}
_BESIDE_A_TABLE = {"play": "played"} | {key: key for key in ("trump", "leader", "discard", "game", "options")}
_OWN_LEADER = re.compile(r"\. (?:An ending of \d+ tricks?\. )?(.{1,40}?) leads\.")
_OWN_TRUMP = re.compile(r"(?m)^(?:. )?(spades|hearts|diamonds|clubs|no trump) +(?:guaranteed|\d)")
_NEEDED_FIRST = re.compile(r"(teendo|version|players|names)\b", re.I)


def read_record(file: str | os.PathLike[str] | BinaryIO, *, seed: int | None = None) -> GameState:
    """Return the match in a record file, given by its path or as a binary stream. See `parse_record`."""
    if not isinstance(file, str | os.PathLike):
        if not hasattr(file, "read"):
            raise InputError(f"a record file must be a path or a binary stream, not {quoted(file)}")
        return _Record(tidy_lines(read_lines(file)), seed, {}).match()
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
    of_type(text, str, "a record must be text")
    check_size(len(text), text.count("\n"))
    return _Record(tidy_lines(text.splitlines()), seed, {}).match()


def told_in(text: str, said: Said, players: Sequence[str]) -> ToldHand | None:
    """Return the last hand of a record, or of a deal with lines such as "trump: clubs". None if it is only a deal."""
    check_size(len(text), text.count("\n"))
    if text.lstrip().startswith(("[[", "[{", "%")) or re.search(r'\[\s*+Deal\s*+["“]', text):
        return None
    if re.search(r"\(seat(?: 0\)| *\n)", text) and not re.search(r"(?im)^\W*deal ?:", text):
        return _under_own_table(text, said, players)
    entries = (read_entry(0, tidy(markup.unmark(line[:1_000]).text)) for line in text.splitlines())
    telling = (entry for entry in entries if entry.key in _TELLING)
    if all(entry.key == "leader" and markup.holds_cards(entry.value) for entry in telling):
        return None
    record = _Record(tidy_lines(text.splitlines()), None, said, players)
    return record.last_hand(is_amended=bool(said.keys() & _AMENDING))


def _under_own_table(text: str, said: Said, players: Sequence[str]) -> ToldHand:
    """The sentences around a table that teendo printed are no keywords, but lines added with a colon or a dash are."""
    lines, notes = text.splitlines(), dict[str, Any]()
    for place, line in enumerate(lines):
        is_added = re.match(r"\s*\w+( \w+)? ?(?:[:=]|[-–—] )", line)
        if is_added and (entry := read_entry(0, tidy(line))).key in _BESIDE_A_TABLE:
            notes[_BESIDE_A_TABLE[entry.key]], lines[place] = entry.value, ""
        elif trick := re.match(r"Trick \d+, led by [^:]*: ([^,]*)", line):
            notes["played"], lines[place] = f"{notes.get('played', '')} {trick[1]}", ""
    if "played" in notes and len(trumps := _OWN_TRUMP.findall(text)) == 1:
        notes.setdefault("trump", trumps[0])
    if leader := _OWN_LEADER.search(" ".join(text[: text.find("(seat")].rsplit("\n\n", 2)[-2:][0].split())):
        notes.setdefault("leader", leader[1])
    notes |= said
    told = of_cards("\n".join(lines), notes.get("game"), Rules.read_options(notes.get("options", {})), players, notes)
    return amended(told, {key: value for key, value in notes.items() if key not in said or key == "trump"})


@dataclass(frozen=True)
class RememberedRecord:
    """A match with cards that nobody remembers. `tell` and every question take it in place of the record."""

    score_is_sure: bool  #: False if the last hand's tricks may turn on an unnamed card.
    _told: ToldHand = field(repr=False)
    _record: "_Record" = field(repr=False)

    @cached_property
    def examples(self) -> tuple[GameState, ...]:
        """Some matches that fit the record. Every card that it does not name is invented."""
        return tuple(dict.fromkeys(self._record.replayed(key) for key in range(EXAMPLES)))


class HalfRememberedError(InputError):
    """A record is sound, but has cards that are not named, so it is no one `GameState`. See its `record`."""

    def __init__(self, message: str, record: RememberedRecord | None = None) -> None:
        super().__init__(message)
        self.record = record


class _Record:
    """What is `said` beside a record, its game and its options, and the `players`, replace its own."""

    def __init__(self, lines: Sequence[RecordLine], seed: int | None, said: Said, players: Sequence[str] = ()) -> None:
        # No other line can be read until the version and the names are known.
        nameless = [read_entry(line, text) for line, text, *_ in lines if _NEEDED_FIRST.match(text)]
        if nameless and not markup.has_title_word(nameless[0].value):
            _check_version(nameless[0])
        listed = next((entry for entry in nameless if entry.key == "players"), None)
        with at(listed.line if listed else lines[0][0]):
            names = _listed_names(listed.value) if listed else tuple(players) or _labels(lines)
        settings: list[Entry] = []
        self._hands = list(_hands(end_deals(entries_of(lines, names or check_names(None, 3))), settings))
        self._named, self._players = bool(names), tuple(players) if listed else ()
        first = self._hands[0] if self._hands else []
        self._start = _start([entry for entry in settings if entry.key != "talk"], first, names, seed, said)
        for prose in settings:
            if prose.key == "title":
                markup.check_titles([prose.value], self._start.rules)
            elif prose.key == "talk":
                markup.warn(f"line {prose.line}: {quoted(prose.value)} is taken for talk, and left out")

    def replayed(self, key: int, spare: Callable[[ToldHand], bool] = lambda told: False) -> GameState:
        """Return the match, with any unnamed cards as `key` picks them. A last hand to `spare` is only read."""
        state, self._told = self._start, dict[int, ToldHand]()
        self._invented = self._unsure = 0  # The lines of the first such hand, and of one whose tricks are not known.
        self._with_play: list[int] = []
        self._spared = False
        for entries in self._hands:
            if len(self._hands) > 1:
                HEED.get()()
            before, line, invented = state.standing, entries[0].line, False
            if entries[0].key == "total":
                with at(line):
                    check_total(line, numbers(entries[0].value, before.players)[0], before)
                continue
            if self._unsure and state.deal is None:
                raise InputError(f"line {self._unsure}: unnamed cards may have won tricks here, so add a 'tricks' line")
            is_scored = any(entry.key == "tricks" for entry in entries)
            if not has_cards(entries):
                check_opening(state, entries)
                state = with_tricks(state, before, entries, False)
                continue
            self._told[before.number] = told = told_hand(state, entries, self._named)
            self._spared = spare(told) and entries is self._hands[-1] and not is_scored
            if self._spared:
                self._with_play += [before.number] * bool(told._plays or len(self._told) == 1)
                break
            state, invented = with_hand(state, told, next((e.line for e in entries if e.key == "deal"), line), key)
            self._with_play += {before.number} & {*state.hands_with_play[-1:]} - {*self._with_play}
            self._invented = self._invented or line * invented
            self._unsure = line if invented and not all_named(told._played) and not is_scored else 0
            state = with_tricks(state, before, entries, invented)
            if state.standing.number > before.number:
                self._told[before.number] = replace(told, _result=state.standing)
        return state

    def match(self) -> GameState:
        state = self.replayed(0)
        if not self._invented:
            return state
        raise HalfRememberedError(
            f"line {self._invented}: this hand has cards that are not named. "
            "Such a record can be reviewed, scored or advised on, but for this every card is needed",
            RememberedRecord(not (self._unsure and state.deal is None), self._last(state), self),
        )

    def last_hand(self, is_amended: bool) -> ToldHand:
        def spare(told: ToldHand) -> bool:
            """The referee takes no ending, no other leader and no hand that waits for what is said beside it."""
            is_part = told.tricks < told.rules.tricks or not is_named(told)
            return is_amended or is_part or told._leads_out_of_turn or told.trump not in (None, *told.rules.contracts)

        told = self._last(self.replayed(0, spare))
        return replace(told, players=check_names(self._players, told.rules.seats)) if self._players else told

    def _last(self, state: GameState) -> ToldHand:
        told = self._told[max(self._told)] if self._told else about_to_be_dealt(state.standing)
        later = None if state.deal or self._spared else state
        return replace(told, hands_with_play=tuple(self._with_play), _match=dict(self._told).__getitem__, _later=later)


def _check_version(entry: Entry | None) -> int:
    if entry is None or entry.key != "version":
        return VERSION  # It was typed without the first line.
    with at(entry.line):
        version = number(re.sub(r"(?i)^(version|v) ?|\.0$", "", entry.value) or "1", "the record's version")
        if version > VERSION:
            raise InputError(f"this record is version {version}, but this teendo reads up to {VERSION}: upgrade teendo")
        return whole_number(version, "the record's version", 1, VERSION)


def _listed_names(text: str) -> tuple[str, ...]:
    if "," not in text:
        text = re.sub(r" (and|&) |[;/]", ",", text)
    elif text.count(",") == 2:
        text = re.sub(r", *(and|&) (?=[^,]*$)", ",", text)
    names = text.split(",") if "," in text else text.split()
    if len(names) not in (2, 3):
        raise InputError(f"players must be three names, or two in 7-8, parted by commas, not {quoted(text)}")
    return check_names(names, len(names))


def _labels(lines: Sequence[RecordLine]) -> tuple[str, ...] | None:
    """Return the names written before the hands of the first deal, for a record with no 'players' line."""
    parts: list[Entry] = []
    with suppress(InputError):
        for entry in dropwhile(lambda entry: entry.key != "deal", entries_of(lines, ())):
            if parts and (entry.key or names_action(entry.value)):
                break
            parts.append(entry)
    names = []
    with suppress(InputError):
        groups = any_form.read_groups("\n".join(part.written.as_text() for part in parts)).groups
        names = [deal_text.name_in(group.label) for group in groups[:3]]
    are_roles = any(name.lower() in ("caller", "second", "dealer") for name in names)
    are_names = all(names) and len(set(names)) == len(names) >= 2 and not are_roles
    return check_names(names, len(names)) if are_names else None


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
            if entry.key in ("score", "up", "spent") and (count or keys & {"deal", "tricks"}):
                raise InputError(f"line {entry.line}: '{entry.key}' is how the match stood before the first deal")
            settings.append(entry)
            continue
        is_dealt_out = "deal" in keys and keys & {"play", "redeal"}
        opens = entry.key == "hand" or (entry.key in ("deal", "dealer") and is_dealt_out)
        if "tricks" in keys or (opens and keys - {"dealer"}):
            yield hand
            hand, keys, count = [], set(), count + 1
            if count > 2 * MOST_HANDS:
                raise InputError(f"line {entry.line}: a record may have at most {2 * MOST_HANDS:,} deals")
        hand.append(entry)
        keys.add(entry.key)
    if hand:
        yield hand


def _start(settings: Entries, hand: Entries, names: Sequence[str] | None, seed: int | None, said: Said) -> GameState:
    """Return the match before its first recorded hand."""
    found: dict[str, Entry] = {}
    for entry in settings:
        if entry.key == "version":
            _check_version(entry)
        if entry.key not in ("options", "title") and found.setdefault(entry.key, entry) != entry:
            with at(entry.line):
                raise InputError(f"a record has one '{entry.key}' line, here line {found[entry.key].line}")
    found |= {entry.key: entry for entry in reversed(hand)}
    rules = _rules(found, settings, hand, names or (), said)
    known: dict[str, Any] = {"players": names}
    with at(found.get("players", found.get("deal", Entry(1, "", ""))).line):
        standing = Standing.start(rules, **known)
    for key in ("dealer", "score", "up", "spent", "hand"):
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
    if entry.key == "spent":
        return {"spent": [own.strip(" -") for own in entry.value.split("/")]}
    return {"dealer": entry.value}


def _rules(found: dict[str, Entry], settings: Entries, hand: Entries, names: Sequence[str], said: Said) -> Rules:
    rules = Rules(said.get("game", "3-2-5"))
    if "game" in found and "game" not in said:
        with at(found["game"].line):
            rules = Rules(plain(found["game"].value))
    elif "game" not in said:
        by_cards = read_deal(hand, None, _first_seating(found, names)).rules if has_cards(hand) else None
        titles = (entry.value for entry in settings if entry.key == "title")
        titled = markup.game_in_titles(titles, by_cards.game if by_cards else None)
        rules = by_cards if by_cards and by_cards.game == titled else Rules(titled or rules)
    in_1 = _check_version(found.get("version")) == 1 and not isinstance(said.get("game"), Rules)
    base, chosen = Rules(rules, **OPTIONS_IN_1.get(rules.game, {})) if in_1 else rules, dict[str, object]()
    for entry in (entry for entry in settings if entry.key == "options"):
        with at(entry.line):
            chosen |= split_options([plain(entry.value)])
            rules = Rules(base, **chosen)
    return Rules(base, **chosen | Rules.read_options(said.get("options", {})))


def _first_seating(found: dict[str, Entry], names: Sequence[str]) -> Sequence[str]:
    """Return the names by seat in the first hand, before the game is known."""
    if "dealer" not in found or not found["dealer"].value or not names:
        return names
    with at(found["dealer"].line):
        leader = find_player(found["dealer"].value, names, "dealer") + 1
    return [*names[leader:], *names[:leader]]
