"""A record's lines, read leniently into entries: `[player] keyword value [to|from player]`."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from teendo.core.errors import InputError, at, quoted
from teendo.core.players import find_player
from teendo.core.rules import Rules
from teendo.deals.notation import markup, spelling

#: Version 2 adds the pass of a pull, must_trump and polish-3-5-8. A record takes the lowest version that holds it.
VERSION = 2
#: By game: the options that a record of version 1 has unless it says otherwise, where those are not the usual ones.
OPTIONS_IN_1: dict[str, dict[str, object]] = {"7-8": {"turn_at_once": False}}

_SETTINGS = {
    "version": ("teendo record", "teendo"),
    "game": (),
    "options": ("option",),
    "players": ("names",),
    "seed": (),
    "score": ("scores",),
    "up": (),
    "spent": (),
    "dealer": (),
    "leader": ("lead",),
    "hand": (),
    "deal": ("hands", "cards"),
    "first": ("first five",),
    "settled": (),
    "tricks": (),
    "total": ("totals", "final score", "final scores"),
}
_ACTIONS = {
    "trump": ("trumps", "trump suit", "contract", "calls", "called", "call"),
    "defer": ("defers", "deferred"),
    "redeal": ("redeals",),
    "owe": ("owes", "owed"),
    "pull": ("pulls", "pulled"),
    "return": ("returns", "returned"),
    "give": ("gives", "gave"),
    "reply": ("replies", "replied"),
    "show": ("shows", "showed"),
    "caught": ("full caught", "goes full caught", "went full caught"),
    "take": ("takes", "took"),
    "discard": ("discards", "discarded"),
    "pass": ("passes", "passed"),
    "play": ("plays", "played"),
}
MATCH_KEYS = ("version", "game", "options", "players", "seed", "score", "up", "spent")
ACTION_KEYS = tuple(_ACTIONS)
_KEYS = {word: key for key, others in (_SETTINGS | _ACTIONS).items() for word in (key, *others)}
_AFTER_KEYWORD = r"(?![^\W\d]|['’]s? ) ?(?:[:=]|[-–—]+>? |→|(?:is|are|was|were) )? ?"
KEYWORD = re.compile(rf"({'|'.join(sorted(_KEYS, key=len, reverse=True))}){_AFTER_KEYWORD}(.*)", re.I | re.A)
_OTHER_WORDINGS = {
    re.compile(r"trick ?\d\d? ?(?:[:.)]|[-–—] ) ?(.*)", re.I): r"played: \1",
    re.compile(r"(\S+) (?:(?:is|are|was|were|as) )?trumps?\.?", re.I): r"trump: \1",
}
_BY_SEAT = re.compile(r"(?:seat )?([0-9]) ?:? ?(.*)", re.I)
_LEADS = re.compile(r"([^.:]{1,40}) (?:leads|led)(?: first)?\.?", re.I)
_TYPED = str.maketrans("：，", ":,", "\u200b\u200e\u200f\u2060\ufeff\x1a")  # None of these can be part of a name.
_NUMBER = re.compile(r"[+-]?\d{1,19}")
_NAME_AND_NUMBER = re.compile(r"(.+)[ :=]([^ :=]+)")


class Entry(NamedTuple):
    line: int
    key: str  #: Empty if the line has no keyword, and so goes on from the one before.
    value: str
    player: str | None = None  #: Who acts, if the line says: a name, or a seat's number.
    other: str | None = None  #: The player given to, pulled from or owed.
    written: markup.Line = markup.Line("")  #: A deal's line, with its spaces and its sender.


def tidy(line: str) -> str:
    """Drop the comment and odd spaces, which phones and chat programs add."""
    text = " ".join(line.partition("#")[0].translate(_TYPED).split())
    spelling.check_length(text, "the line")
    return unicodedata.normalize("NFC", text)


def plain(value: str) -> str:
    """Also undo long dashes, quotes and a closing full stop. Not for a name, which may have them."""
    return spelling.tidy(value, "the line").strip(" .")


def read_entry(number: int, text: str, names: Sequence[str] = ()) -> Entry:
    """Read a tidy line. A name counts as one only before an action or a label's colon, so any name is safe."""
    player, value = None, text
    for name in sorted(names, key=len, reverse=True):
        named = re.match(rf"{re.escape(name)}(?:( ?: ?| [-–—] )| )(.*)", text, re.I)
        if named and (_is_action(named[2]) or (named[1] and not KEYWORD.match(text))):
            player, value = name, named[2]
            break
    if player is None and (named := _BY_SEAT.match(text)) and _is_action(named[2]):
        player, value = named[1], named[2]
    if not KEYWORD.match(value) and (named := _LEADS.fullmatch(text)):
        return Entry(number, "leader", named[1])
    for wording, plain_form in _OTHER_WORDINGS.items():
        if (found := wording.fullmatch(value)) and not KEYWORD.match(value) and _is_cards_or_suit(found[1]):
            value = found.expand(plain_form)
    found = KEYWORD.match(value)
    key, value = (_KEYS[found[1].lower()], found[2]) if found else ("", value)
    other = None
    is_between_two = key in ("give", "pull", "return", "owe", "reply", "show")
    if is_between_two and (named := re.search(r"\b(?:to|from) (?:seat (?=\d$))?(.*)", value, re.I)):
        other, value = named[1], value[: named.start()].strip()
    return Entry(number, key, value, player, other)


def _is_action(text: str) -> bool:
    found = KEYWORD.match(text)
    return found is not None and _KEYS[found[1].lower()] in _ACTIONS


def _is_cards_or_suit(text: str) -> bool:
    return plain(text).lower() in spelling.SUIT_WORDS or markup.holds_cards(text)


def names_action(text: str) -> bool:
    """Tell whether a line is an action after somebody's name, for when the names are not yet known."""
    return any(_is_action(text[word.end() :]) for word in re.finditer(r"[: ] ?", text[:60]))


def no_keyword(text: str) -> str:
    return f"{quoted(text)} starts with neither a player's name nor a keyword, such as players, deal, trump or played"


def numbers(text: str, names: Sequence[str]) -> tuple[tuple[int, ...], bool]:
    """Read `5 3 2` or `Asha 5, Bala 3, Chitra 2`. Return the numbers, and True if names put them by player."""
    whole = re.sub(r"(?<=\d)\.0+(?![\d.])", "", plain(text))  # Spreadsheets write 5 as 5.0.
    signs_part = r"(?<=\d)(?=[+-])" if re.search(r"\+|(?<!\d)-\d", whole) else r"(?<=\d)-| - "  # "+2-1-1", or "6-3-1".
    words = re.split(rf"{signs_part}|[\s,;/|]+", whole.strip(" ()[],;|"))
    pairs = [pair for part in text.split(",") if (pair := _NAME_AND_NUMBER.fullmatch(part.strip()))]
    all_named = len(pairs) == text.count(",") + 1 == len(names)  # Which comes first, as a name may be a number.
    if not all_named and all(_NUMBER.fullmatch(word) for word in words):
        return tuple(map(int, words)), False
    labels = (pair[1] if pair[1] in names else pair[1].rstrip(" :=-–—") for pair in pairs if all_named)
    by_player = {find_player(label, names): pair[2] for label, pair in zip(labels, pairs, strict=False)}
    if len(by_player) != len(names):
        raise InputError(f"expected one number for each of the {len(names)} players, not {quoted(text)}")
    return tuple(number(by_player[player], f"{name}'s figure") for player, name in enumerate(names)), True


def number(text: str, what: str) -> int:
    if not _NUMBER.fullmatch(digits := plain(text).strip(" :")):
        raise InputError(f"{what} must be a whole number, not {quoted(text)}")
    return int(digits)


# From a record's lines to its entries: titles and talk are left out, and a deal keeps its lines together.

LONGEST_RECORD = 20_000_000  # Characters.
MOST_LINES = 1_000_000

_OWN_FIRST_LINE = re.compile(r"teendo record \d+")
_NUMBER_SIGN = re.compile(r"\b(hand|deal|trick) ?#(?=\d+\W*(?::|$))", re.IGNORECASE)
_BETWEEN_HANDS = ("hand", "tricks", "total")
_OPENS_TITLES = ("game", "deal", "hand", "first", "score", "play", "version")  # As in "Game night".


class RecordLine(NamedTuple):
    number: int
    text: str  #: Without its marks and its comment, and with single spaces.
    written: str  #: With its marks, which may be part of a player's name.
    unmarked: markup.Line  #: With its spaces, which part hands that stand side by side.


def check_size(characters: int, lines: int) -> None:
    if characters > LONGEST_RECORD:
        raise InputError(f"a record may have at most {LONGEST_RECORD:,} characters")
    if lines > MOST_LINES:
        raise InputError(f"a record may have at most {MOST_LINES:,} lines")


def tidy_lines(lines: Iterable[str]) -> list[RecordLine]:
    """Return the lines. Of several blank ones, only the first is kept."""
    kept: list[RecordLine] = []
    size, sender = 0, None
    parted = (part for line in lines for part in line.splitlines() or [""])  # Phones end lines in U+2028 too.
    for count, line in enumerate(parted, start=1):
        size += len(line) + 1
        check_size(size, count)
        with at(count):
            if line.lstrip().startswith("#") and markup.unmark(line[:1_000]).number is not None:
                markup.warn(f"line {count} starts with #, so it is taken for a comment")
            line = _NUMBER_SIGN.sub(r"\1 ", line).partition("#")[0]
            written = tidy(line)
            is_own = kept and _OWN_FIRST_LINE.fullmatch(kept[0].written) and KEYWORD.match(written)
            unmarked = markup.Line(line) if is_own or not written else markup.unmark(line)
            sender = sender if unmarked.sender is None else unmarked.sender
            text = "" if markup.is_layout(unmarked.text) or markup.is_comment(unmarked.text) else tidy(unmarked.text)
        if text or (kept and kept[-1].text):
            kept.append(RecordLine(count, text, written, unmarked._replace(sender=sender)))
    if not kept:
        raise InputError("the record is empty")
    return kept


def entries_of(lines: Sequence[RecordLine], names: Sequence[str]) -> Iterator[Entry]:
    """Yield the entries. Cards with no keyword open a deal, go on with one, or are played.

    Prose that is left out has the key "title", or "talk" if the user should hear of it.
    """
    last, dealt, has_roles = None, False, any(line.text.lower().startswith("second") for line in lines)
    prose: list[RecordLine] = []  # Titles, unless hands follow: then they may be names.
    for line in lines:
        if not line.text:
            yield from [Entry(line.number, "", "")] if last == "deal" else []
            continue
        with at(line.number):
            entry = _entry(line, names, last, opening=not dealt, has_roles=has_roles)
            in_play = (dealt or last == "play") and last not in (*_BETWEEN_HANDS, *MATCH_KEYS)
            if entry.key or last == "deal":
                pass
            elif in_play and line.unmarked.sender is not None and _is_prose(line):
                yield Entry(line.number, "talk", line.text)
                continue
            elif in_play and not re.match(r"[^\W\d]{3,} ?:", entry.value):
                entry = entry._replace(key="play")
            elif not in_play and _is_prose(line):
                prose.append(line)
                continue
            elif dealt or in_play or not markup.holds_cards(line.text):
                raise InputError(no_keyword(line.text))
            else:
                yield Entry((prose or [line])[0].number, "deal", "")
                yield from (Entry(above.number, "", above.text, written=above.unmarked) for above in prose)
                last, dealt, prose = "deal", True, []
        yield from _titles(prose, at_top=last in (None, "version"))
        last, prose = entry.key or last, []
        dealt = last == "deal" or (dealt and last not in _BETWEEN_HANDS)
        yield entry
    if last is None:
        raise InputError(f"line {prose[0].number}: {no_keyword(prose[0].text)}")
    yield from _titles(prose, at_top=False)


def _entry(line: RecordLine, names: Sequence[str], last: str | None, opening: bool, has_roles: bool) -> Entry:
    named = line.written != line.text and any(line.written.startswith(f"{name}:") for name in names)
    entry = read_entry(line.number, line.written if named else line.text, names)
    if entry.key == "deal":
        spaced = line.unmarked.text.partition(":")[2]
        value = spaced if tidy(spaced) == entry.value else entry.value
        entry = entry._replace(written=line.unmarked._replace(text=value))
    if entry.key == "hand" and (more := re.fullmatch(r"(\d+)\W+(\D.*)", entry.value)) and markup.is_title(more[2]):
        return entry._replace(value=more[1]) if not markup.count_numbers(more[2]) else entry
    # "Dealer: AS KS" and the like label a hand.
    labels = ("dealer", "leader", "hand", *["first"] * (opening and has_roles))
    may_label = entry.key in labels and entry.value not in names
    is_role = may_label and markup.holds_cards(entry.value.partition(":")[2] or entry.value)
    if not entry.key or is_role or (opening and _is_title(entry, line.text)):
        return Entry(line.number, "", line.text if entry.key else entry.value, entry.player, written=line.unmarked)
    if entry.key in ("caught", "owe", "give") and entry.player is None and line.unmarked.sender:
        with suppress(InputError):
            return entry._replace(player=names[find_player(line.unmarked.sender, names)])
    return entry


def _is_title(entry: Entry, text: str) -> bool:
    """Tell "Game night" from a line with a keyword."""
    if entry.key not in _OPENS_TITLES or ":" in text or entry.player is not None or not markup.is_title(text):
        return False
    with suppress(InputError):
        Rules(plain(entry.value))
        return False
    return markup.has_title_word(entry.value) or bool(entry.key == "game" and re.fullmatch(r"\d\d?", entry.value))


def _is_prose(line: RecordLine) -> bool:
    return (markup.is_title(line.text) and not markup.count_numbers(line.text)) or "(seat 0)" in line.text


def _titles(prose: Sequence[RecordLine], at_top: bool) -> Iterator[Entry]:
    """Further down, prose may be a keyword with a slip in it, unless it is plainly a title."""
    for line in prose:
        is_list = markup.delimiter_of(line.text) and len(markup.names_in(line.text)) == 3
        if markup.has_title_word(line.text) or (at_top and not is_list):
            yield Entry(line.number, "title", line.text)
        elif line.unmarked.sender is not None:
            yield Entry(line.number, "talk", line.text)
        else:
            raise InputError(f"line {line.number}: {no_keyword(line.text)}")


def end_deals(entries: Iterable[Entry]) -> Iterator[Entry]:
    """End each deal at its last cards. Prose after them may be a keyword with a slip, so only a chat's is let by."""
    for has_key, run in groupby(entries, lambda entry: bool(entry.key)):
        parts = list(run)
        end = len(parts)
        while not has_key and end and not _is_part_of_deal(parts[end - 1]):
            end -= 1
        yield from parts[:end]
        for extra in (part for part in parts[end:] if part.value):
            if extra.written.sender is None or not (markup.is_title(extra.value) or not extra.value.strip("?")):
                raise InputError(f"line {extra.line}: {no_keyword(extra.written.text.strip())}")
            yield extra._replace(key="talk")


def _is_part_of_deal(part: Entry) -> bool:
    is_talk = not part.value.strip("?") and part.written.sender is not None and part.player is None
    return (markup.holds_cards(part.value) and not is_talk) or part.value[-1:] in ("]", "}")
