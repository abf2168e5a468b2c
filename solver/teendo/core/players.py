"""Players' names."""

import unicodedata
from collections.abc import Sequence

from teendo.core.errors import InputError, quoted, whole_number

LONGEST_NAME = 40
_USUAL_NAMES = ("A", "B", "C")
_JOINERS = "\u200c\u200d"  # Sinhala, Devanagari and emoji need these two invisible characters.


def check_names(players: Sequence[str] | None, count: int, *, for_record: bool = True) -> tuple[str, ...]:
    """Return `count` different names. Those `for_record` are also safe to print, and can stand in a record."""
    if players is None:
        return tuple(f"Player {letter}" for letter in _USUAL_NAMES[:count])
    if isinstance(players, str):
        players = players.split("," if "," in players else None)
    if not isinstance(players, list | tuple) or len(players) != count:
        raise InputError(f"players must be {count} names, parted by commas, not {quoted(players)}")
    names = tuple(_check_name(name, for_record) for name in players)
    if len({name.casefold() for name in names}) < count:
        raise InputError(f"two players have the same name: {', '.join(names)}")
    return names


def _check_name(name: object, for_record: bool) -> str:
    if not isinstance(name, str) or not 0 < len(name.strip()) <= LONGEST_NAME:
        raise InputError(f"a player's name must be text of 1 to {LONGEST_NAME} characters, not {quoted(name)}")
    tidy = unicodedata.normalize("NFC", " ".join(name.split()))
    for letter in tidy if for_record else ():
        if letter in ",:#，：" or not (letter.isprintable() or letter in _JOINERS):
            raise InputError(f"a player's name cannot contain {quoted(letter)}, as {quoted(name)} does")
    return tidy


def find_player(player: object, names: Sequence[str], role: str = "player") -> int:
    """Return the number of the player given by name, in any case, or by number."""
    if not isinstance(player, str):
        return whole_number(player, role, 0, len(names) - 1)
    wanted = unicodedata.normalize("NFC", " ".join(player.split())).casefold()
    for number, name in enumerate(names):
        if name.casefold() == wanted:
            return number
    raise InputError(f"the {role} {quoted(player)} is not one of the players: {', '.join(names)}")


def seat_named(who: object, names: Sequence[str], role: str = "player") -> int:
    """Do what `find_player` does for names by seat, where text may also be a seat's number."""
    is_number = isinstance(who, str) and who not in names and len(who) == 1 and who.isdecimal()
    return find_player(int(str(who)) if is_number else who, names, "seat" if is_number else role)
