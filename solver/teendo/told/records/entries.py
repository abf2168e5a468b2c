"""A record's lines, read leniently into entries: `[player] keyword value [to|from player]`."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from teendo.core.errors import InputError, quoted
from teendo.core.players import find_player
from teendo.deals.notation import markup, spelling

VERSION = 1

_SETTINGS = {
    "version": ("teendo record", "teendo"),
    "game": (),
    "options": ("option",),
    "players": ("names",),
    "seed": (),
    "score": ("scores",),
    "up": (),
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
    "trump": ("trumps", "trump suit", "calls", "called", "call"),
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
MATCH_KEYS = ("version", "game", "options", "players", "seed", "score", "up")
ACTION_KEYS = tuple(_ACTIONS)
_KEYS = {word: key for key, others in (_SETTINGS | _ACTIONS).items() for word in (key, *others)}
_AFTER_KEYWORD = r"(?![^\W\d]|['’]s? ) ?(?:[:=]|[-–—]+>? |→|(?:is|are|was|were) )? ?"
_KEYWORD = re.compile(rf"({'|'.join(sorted(_KEYS, key=len, reverse=True))}){_AFTER_KEYWORD}(.*)", re.I | re.A)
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
        if named and (_is_action(named[2]) or (named[1] and not _KEYWORD.match(text))):
            player, value = name, named[2]
            break
    if player is None and (named := _BY_SEAT.match(text)) and _is_action(named[2]):
        player, value = named[1], named[2]
    if not _KEYWORD.match(value) and (named := _LEADS.fullmatch(text)):
        return Entry(number, "leader", named[1])
    for wording, plain_form in _OTHER_WORDINGS.items():
        if (found := wording.fullmatch(value)) and not _KEYWORD.match(value) and _is_cards_or_suit(found[1]):
            value = found.expand(plain_form)
    found = _KEYWORD.match(value)
    key, value = (_KEYS[found[1].lower()], found[2]) if found else ("", value)
    other = None
    if key in ("give", "pull", "return", "owe", "reply", "show") and (
        named := re.search(r"\b(?:to|from) (?:seat (?=\d$))?(.*)", value, re.I)
    ):
        other, value = named[1], value[: named.start()].strip()
    return Entry(number, key, value, player, other)


def _is_action(text: str) -> bool:
    found = _KEYWORD.match(text)
    return found is not None and _KEYS[found[1].lower()] in _ACTIONS


def _is_cards_or_suit(text: str) -> bool:
    return plain(text).lower() in spelling.SUIT_WORDS or markup.holds_cards(text)


def starts_with_keyword(text: str) -> bool:
    return _KEYWORD.match(text) is not None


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
    by_player = {_player(pair[1], names): pair[2] for pair in pairs} if all_named else {}
    if len(by_player) != len(names):
        raise InputError(f"expected one number for each of the {len(names)} players, not {quoted(text)}")
    return tuple(number(by_player[player], f"{name}'s figure") for player, name in enumerate(names)), True


def _player(text: str, names: Sequence[str]) -> int:
    return find_player(text if text in names else text.rstrip(" :=-–—"), names)


def number(text: str, what: str) -> int:
    if not _NUMBER.fullmatch(digits := plain(text).strip(" :")):
        raise InputError(f"{what} must be a whole number, not {quoted(text)}")
    return int(digits)
