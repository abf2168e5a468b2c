"""From a line of JSON, a request or a row of CSV to a question's fields."""

import json
import re
from collections.abc import Iterable

import teendo
from teendo_cli.service.keys import Fields
from teendo_cli.service.questions import read_options

MAX_ID_LENGTH = 1_000

_NOT_PLAIN = dict.fromkeys("“”„‘", 'use " in place of curly quotes') | {"\xa0": "use a plain space, not a no-break one"}


def given(fields: Fields) -> Fields:
    """Return the fields that say something. Empty text does only as cards: none were dealt, or none played."""
    return {
        key: value for key, value in fields.items() if value is not None and (value != "" or key in ("deal", "played"))
    }


def overlaid(under: Fields, over: Fields) -> Fields:
    """Return both sets of fields, with `over` winning, option by option too."""
    return {**under, **over, "options": read_options(under.get("options", {})) | read_options(over.get("options", {}))}


def fields_from_text(text: str) -> Fields:
    """Return the fields of a JSON object, or of a deal on its own."""
    # On its own, the line `"deal": "..."` would pass for a labelled deal, and be answered without its other keys.
    if re.match(r'\s*(?:"\w+"\s*:|\[\s*(?:\{|$))', text):
        raise teendo.InputError("this is part of a longer piece of JSON: write one whole object a line, with no list")
    if not re.match(r'\s*\{\s*(?:["\'“”„‘}]|\w+\s*:|$)', text):
        return {"deal": text}
    try:
        found = json.loads(text)
    except json.JSONDecodeError as error:
        fault = _NOT_PLAIN.get(text[error.pos : error.pos + 1], error.msg)
        raise teendo.InputError(f"this is not valid JSON: {fault} (column {error.colno})") from None
    except (ValueError, RecursionError):
        raise teendo.InputError("this JSON is nested too deeply, or holds too long a number") from None
    return fields_from_pairs(found.items())


def fields_from_pairs(pairs: Iterable[tuple[str, object]]) -> Fields:
    """Return the fields under a JSON object's keys or a row's columns."""
    fields: dict[str, object] = {}
    for name, value in pairs:
        key = name.strip().lower()
        if key in fields and fields[key] != value:
            raise teendo.InputError(f"two keys or columns are named {key[:60]!r}, and they disagree")
        fields[key] = value
    _check_id(fields.get("id"))
    return given(fields)


def _check_id(value: object) -> None:
    """Refuse an id that could not be written back as JSON."""
    try:
        if len(json.dumps(value, allow_nan=False, ensure_ascii=False)) <= MAX_ID_LENGTH:
            return
    except (ValueError, RecursionError):
        pass
    raise teendo.InputError(f"id must be plain JSON of at most {MAX_ID_LENGTH:,} characters")
