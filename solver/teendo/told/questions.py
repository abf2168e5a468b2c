"""From a line of JSON, a request or a row of CSV to a question's fields, which are not yet checked."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from teendo.core.errors import InputError
from teendo.deals.notation.parsing import parse_marks
from teendo.told.reading import Telling

Fields = dict[str, Any]
#: The keys that a deal may have beside it. Any other that holds cards is a player's name.
COLUMNS = {"id", "game", "options", "deal", "trump", "leader", "played", "discard", "players", "up", "spent", "events"}
COLUMNS |= {"seat", "cards", "selfish", "rivals", "spread", "line_of_play", "time_limit"}
#: The keys that tell a hand, under the names that `tell` has for them.
_TELLING = {key: key for key in ("deal", "hand", "steps", "trump", *Telling.__optional_keys__ - {"number"})}
_TELLING |= {"record": "deal", "hand_number": "number"}
MAX_ID_LENGTH = 1_000

#: Comments above an object, or a code fence around it.
_AROUND_JSON = re.compile(r"(?:[ \t]*+(?:(?:```|#|//)[^\n]*+)?\n)++[ \t]*+(\{.*\})\s*+(?:```\s*+)?", re.DOTALL)


def read_question(text: str) -> Fields:
    """Return the keys of a question: those of a JSON object, or `deal` for any other text."""
    if fenced := _AROUND_JSON.fullmatch(text):
        text = fenced[1]
    # On its own, the line `"deal": "..."` would pass for a labelled deal, and be answered without its other keys.
    if re.match(r'(?s)\s*(?:"\w+"\s*:|\{\s*$|\[\s*(?:$|\{.*"(?:deal|hands|ask)"))', text):
        raise InputError("this is part of a longer piece of JSON: write one whole object a line, with no list")
    if not re.match(r'\s*\{\s*(?:["\'“”„‘}]|\w+\s*:|$)', text):
        return {"deal": text}
    from teendo.deals.notation.json_shapes import read_json  # Slow to import.

    return fields_from_pairs(_with_deal(read_json(text)).items())


def keywords_in(source: object) -> Fields | None:
    """Return the keywords of `tell` in a question, as text or decoded. None if it is only a deal."""
    if isinstance(source, Mapping):
        pairs = [(key, value) for key, value in source.items() if isinstance(key, str)]
        fields = fields_from_pairs(_with_deal(dict(pairs)).items()) if len(pairs) == len(source) else {}
    else:
        fields = read_question(str(source))
    keywords = {_TELLING[key]: value for key, value in fields.items() if key in _TELLING}
    if "record" in fields and "hand" in keywords:
        keywords["number"] = keywords.pop("hand")
    is_only_a_deal = keywords.keys() <= {"deal"} and (isinstance(source, Mapping) or keywords.get("deal") == source)
    return None if is_only_a_deal or not keywords.keys() & {"deal", "hand", "steps", "played"} else keywords


def _with_deal(found: Fields) -> Fields:
    """Gather under "deal" the hands of an object that has no such key: {"Asha": [...], "Bala": [...], "trump": "S"}."""
    if {"deal", "hands", "ask", "record", "view", "steps", "hand"} & {key.strip().lower() for key in found}:
        return found
    others = {key: value for key, value in found.items() if key.strip().lower() not in COLUMNS}
    hands = {key: value for key, value in others.items() if _is_hand(value)}
    if len(hands) > 1:
        hands |= {key: value for key, value in others.items() if isinstance(value, list) and key not in hands}
        rest = {key: value for key, value in found.items() if key not in hands}
        return {"deal": {key: value for key, value in found.items() if key in hands}, **rest}
    players = found.get("players")
    if isinstance(players, dict) or (isinstance(players, list) and any(isinstance(one, dict) for one in players)):
        return {("deal" if key == "players" else key): value for key, value in found.items()}
    return found


def _is_hand(value: Any) -> bool:
    try:
        return bool(parse_marks(value))
    except InputError:
        return False


def fields_from_pairs(pairs: Iterable[tuple[str, object]]) -> Fields:
    """Return the fields under a JSON object's keys or a row's columns."""
    fields: dict[str, object] = {}
    for name, value in pairs:
        key = name.strip().lower()
        if key in fields and fields[key] != value:
            raise InputError(f"two keys or columns are named {key[:60]!r}, and they disagree")
        fields[key] = value
    _check_id(fields.get("id"))
    if str(fields.get("players")) in ("2", "3"):  # How many there are.
        del fields["players"]
    if fields.get("deal") is None and "hands" in fields:
        fields["deal"] = fields.pop("hands")
    if fields.get("deal") and (beside := [key for key in ("kitty", "piles") if fields.get(key)]):
        fields["deal"] = {key: fields.pop(key) for key in ("deal", *beside)}
    said = {key: value for key, value in fields.items() if value is not None}
    # Empty text says something only as cards: none were dealt, or none played.
    return {key: value for key, value in said.items() if value != "" or key in ("deal", "played")}


def _check_id(value: object) -> None:
    """Refuse an id that could not be written back as JSON."""
    try:
        text = value if isinstance(value, str) else json.dumps(value, allow_nan=False, ensure_ascii=False)
    except (ValueError, RecursionError):
        raise InputError("id must be plain JSON") from None
    if len(text) > MAX_ID_LENGTH:
        raise InputError(f"an id may have at most {MAX_ID_LENGTH:,} characters, and this has {len(text):,}")
