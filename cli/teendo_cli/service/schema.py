"""The JSON Schema of every question, made from the same keys that read them."""

from collections.abc import Iterable
from dataclasses import fields

from teendo_cli.service.asks import ASKS, Ask
from teendo_cli.service.keys import Json, Key, Question
from teendo_cli.service.solve import SolveQuestion
from teendo_cli.service.views import ViewFields

DIALECT = "https://json-schema.org/draft/2020-12/schema"
_ABOUT = (
    "One line of teendo batch. The body of a route is the same without ask. "
    "A key that is null counts as left out, and an unknown key is passed over."
)


def schema_json() -> Json:
    plain = {"description": "With no ask, a deal is solved.", "not": {"required": ["ask"]}, **_object([SolveQuestion])}
    asked = [{"required": ["ask"], "$ref": f"#/$defs/{name}"} for name in ASKS]
    return {
        "$schema": DIALECT,
        "title": "A question for teendo",
        "description": _ABOUT,
        "anyOf": [plain, *asked],
        "$defs": {name: _question(name, ask) for name, ask in ASKS.items()} | {"seat_view": _object([ViewFields])},
    }


def _question(name: str, ask: Ask) -> Json:
    common = {"ask": {"const": name}, "id": _property(SolveQuestion.KEYS["id"])}
    return {"description": ask.meaning, "type": "object", "properties": common, "anyOf": list(map(_object, ask.forms))}


def _object(parts: Iterable[type[Question]]) -> Json:
    keys = {field.name: (part.KEYS[field.name], field.default) for part in parts for field in fields(part)}  # type: ignore[arg-type]
    return {
        "type": "object",
        "properties": {name: _property(*declared) for name, declared in keys.items()},
        "required": [name for name, (key, _) in keys.items() if key.required],
    }


def _property(key: Key, default: object = None) -> Json:
    kind = key.kind
    found: Json = {
        "description": key.meaning,
        "type": [kind.json_type, *kind.also, *([] if key.required else ["null"])],
    }
    if kind.parts is ViewFields:
        found["$ref"] = "#/$defs/seat_view"
    elif kind.parts:
        found["items"] = _object([kind.parts])
    return found | ({"default": default} if isinstance(default, int | str) and default != "" else {})
