"""From a line of JSON, a request or a row of CSV to a question's fields."""

import json
import re
import sys
from collections.abc import Iterable
from typing import Any

import teendo
from teendo_cli.service.keys import Fields, Json
from teendo_cli.service.solve import SolveQuestion

MAX_ID_LENGTH = 1_000

#: Comments above an object, or a code fence around it.
_AROUND_JSON = re.compile(r"(?:[ \t]*+(?:(?:```|#|//)[^\n]*+)?\n)++[ \t]*+(\{.*\})\s*+(?:```\s*+)?", re.DOTALL)
_NOT_PLAIN = dict.fromkeys("“”„‘", 'use " in place of curly quotes') | {"\xa0": "use a plain space, not a no-break one"}


def given(fields: Fields) -> Fields:
    """Return the fields that say something. Empty text does only as cards: none were dealt, or none played."""
    return {
        key: value for key, value in fields.items() if value is not None and (value != "" or key in ("deal", "played"))
    }


def overlaid(under: Fields, over: Fields) -> Fields:
    """Return both sets of fields, with `over` winning, option by option too."""
    return {
        **under,
        **over,
        "options": teendo.Rules.read_options(under.get("options", {}))
        | teendo.Rules.read_options(over.get("options", {})),
    }


def fields_from_text(text: str) -> Fields:
    """Return the fields of a JSON object, or of a deal on its own."""
    if fenced := _AROUND_JSON.fullmatch(text):
        text = fenced[1]
    # On its own, the line `"deal": "..."` would pass for a labelled deal, and be answered without its other keys.
    if re.match(r'(?s)\s*(?:"\w+"\s*:|\{\s*$|\[\s*(?:$|\{.*"(?:deal|hands|ask)"))', text):
        raise teendo.InputError("this is part of a longer piece of JSON: write one whole object a line, with no list")
    if not re.match(r'\s*\{\s*(?:["\'“”„‘}]|\w+\s*:|$)', text):
        if "\n" not in text.strip() or text.lstrip().startswith(("[[", "[{", "%")) or '[Deal "' in text:
            return {"deal": text}
        from teendo_cli.service.deal_notes import read_notes  # Slow to import.

        return read_notes(text)
    try:
        found = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        fault = _NOT_PLAIN.get(text[error.pos : error.pos + 1], error.msg)
        if re.search(r",\s*[}\]]", text[: error.pos + 9][-40:]):
            fault = "take out the comma before the closing bracket"
        line = f"line {error.lineno}, " if error.lineno > 1 else ""
        raise teendo.InputError(f"this is not valid JSON: {fault} ({line}column {error.colno})") from None
    except RecursionError:
        raise teendo.InputError("this JSON is nested too deeply") from None
    except teendo.InputError:
        raise
    except ValueError:
        raise teendo.InputError(f"this JSON has a number of over {sys.get_int_max_str_digits():,} digits") from None
    return fields_from_pairs(_with_deal(found).items())


def _without_repeats(pairs: list[tuple[str, object]]) -> Json:
    found = dict(pairs)
    for key, value in pairs:
        if found[key] != value and value == value:
            raise teendo.InputError(f"two keys are named {key[:60]!r}, and they disagree")
    return found


def _with_deal(found: Json) -> Json:
    """Gather under "deal" the hands of an object that has no such key: {"Asha": [...], "Bala": [...], "trump": "S"}."""
    if {"deal", "hands", "ask"} & {key.strip().lower() for key in found}:
        return found
    others = {key: value for key, value in found.items() if key.strip().lower() not in SolveQuestion.KEYS}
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
        return bool(teendo.parse_cards(value))
    except teendo.InputError:
        return False


def fields_from_pairs(pairs: Iterable[tuple[str, object]]) -> Fields:
    """Return the fields under a JSON object's keys or a row's columns."""
    fields: dict[str, object] = {}
    for name, value in pairs:
        key = name.strip().lower()
        if key in fields and fields[key] != value:
            raise teendo.InputError(f"two keys or columns are named {key[:60]!r}, and they disagree")
        fields[key] = value
    _check_id(fields.get("id"))
    if fields.get("deal") is None and "hands" in fields:
        fields["deal"] = fields.pop("hands")
    if fields.get("deal") and (beside := [key for key in ("kitty", "sand", "piles") if fields.get(key)]):
        fields["deal"] = {key: fields.pop(key) for key in ("deal", *beside)}
    return given(fields)


def _check_id(value: object) -> None:
    """Refuse an id that could not be written back as JSON."""
    try:
        text = value if isinstance(value, str) else json.dumps(value, allow_nan=False, ensure_ascii=False)
    except (ValueError, RecursionError):
        raise teendo.InputError("id must be plain JSON") from None
    if len(text) > MAX_ID_LENGTH:
        raise teendo.InputError(f"an id may have at most {MAX_ID_LENGTH:,} characters, and this has {len(text):,}")
