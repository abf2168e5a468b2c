"""Every question by its name: the `ask` of a batch line, the route after /api/, and a message to the site's worker.

The JSON Schema of them all is made from the same keys that read them.
"""

import importlib
from dataclasses import fields
from typing import NamedTuple

import teendo
from teendo_cli.service.answers import Json, error_json
from teendo_cli.service.hands import HandQuestion, ViewKeys
from teendo_cli.service.keys import Fields, Key, Keys, Question

#: Each one's class, by module. They are loaded when asked, so that a plain deal need not wait for the rest.
_CLASSES = {
    "solving": {"solve": "Solve", "discard": "Discard", "position": "Layout"},
    "advice": {"trump": "Trump", "advise": "Advise", "simulate": "Simulate", "claim": "Claiming", "bot": "BotMove"},
    "review": {"review": "Review", "why": "Why"},
    "matches": {"referee": "Referee", "rules": "Rulebook", "record": "Record", "view": "MyCards", "tell": "Tell"},
    "table": {"table": "Table", "lessons": "Lessons"},
    "dealing": {"deal": "Dealing", "puzzle": "Puzzling"},
}
ASKS = {name: (module, question) for module, own in _CLASSES.items() for name, question in own.items()}
_ABOUT = (
    "One line of teendo batch. The body of a route is the same without ask. "
    "A key that is null counts as left out, and an unknown key is passed over."
)


class Reply(NamedTuple):
    status: int  #: As in HTTP.
    body: Json


def find_ask(name: object) -> type[Question]:
    if not isinstance(name, str) or name.lower() not in ASKS:
        raise teendo.InputError(f"ask must be one of {', '.join(ASKS)}, not {str(name)[:40]!r}")
    module, question = ASKS[name.lower()]
    found: type[Question] = getattr(importlib.import_module(f"teendo_cli.service.{module}"), question)
    return found


def reply_to(name: object, given: Fields, limits: teendo.Limits, *, for_page: bool = False) -> Reply:
    """Return the answer, or the error in its place. Whatever one question raises, the next can be answered."""
    try:
        with limits.heeded():
            body = find_ask(name).read(given).reply(limits)
    except Exception as error:
        is_refusal = isinstance(error, teendo.TeendoError)
        status = 503 if isinstance(error, teendo.SearchStopped | MemoryError) else 400 if is_refusal else 500
        return Reply(status, error_json(error, for_page=for_page))
    return Reply(503 if "error" in body else 200, body)  # Time ran out after part of the answer was found.


def schema_json() -> Json:
    about = "With no ask, a deal is solved."
    lines: list[Json] = [{"description": about, "properties": {"ask": {"type": "null"}}, "$ref": "#/$defs/solve"}]
    lines += [{"required": ["ask"], "properties": {"ask": {"const": name}}, "$ref": f"#/$defs/{name}"} for name in ASKS]
    hand, questions = _object(HandQuestion), {name: _question(find_ask(name)) for name in ASKS}
    hand["properties"]["hands"] = hand["properties"]["deal"] | {"description": "Another name for deal."}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A question for teendo",
        "description": _ABOUT,
        "properties": {"id": {"description": "Anything. A batch repeats it in the answer."}},
        "anyOf": lines,
        "$defs": questions | {"told_hand": hand, "seat_view": _object(ViewKeys)},
    }


def _question(question: type[Question]) -> Json:
    found = {"description": (question.__doc__ or "").partition("\n")[0], **_object(question)}
    if not issubclass(question, HandQuestion):
        return found
    own = {name: found["properties"][name] for name, key in question.KEYS.items() if key != HandQuestion.KEYS.get(name)}
    if needed := [*question.ONE_OF, *["hands"] * ("deal" in question.ONE_OF)]:
        found["anyOf"] = [{"required": [name]} for name in needed]
    return found | {"$ref": "#/$defs/told_hand", "properties": own}


def _object(keys: type[Keys]) -> Json:
    defaults = {field.name: field.default for field in fields(keys)}  # type: ignore[arg-type]
    return {
        "type": "object",
        "properties": {name: _property(key, defaults[name]) for name, key in keys.KEYS.items()},
        "required": [name for name, key in keys.KEYS.items() if key.required],
    }


def _property(key: Key, default: object) -> Json:
    kind = key.kind
    found: Json = {"description": key.meaning, "type": [*kind.json_types, *([] if key.required else ["null"])]}
    if kind.parts is ViewKeys:
        found["anyOf"] = [{"$ref": "#/$defs/seat_view"}, {"type": "null"}]
    elif kind.parts:
        found["items"] = _object(kind.parts)
    return found | ({"default": default} if isinstance(default, int | str) else {})
