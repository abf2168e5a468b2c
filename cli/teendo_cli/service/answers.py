"""The library's values as JSON."""

import math
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

import teendo

Json = dict[str, Any]


def plain(value: Any, digits: int = 4) -> Any:
    """Return any value of the library as JSON has it."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return round(value, digits) if math.isfinite(value) else None
    if isinstance(value, teendo.Hand):
        return list(value)
    if isinstance(value, Mapping):
        return {key: plain(part, digits) for key, part in value.items()}
    if isinstance(value, tuple | list):
        return plain(value._asdict(), digits) if hasattr(value, "_asdict") else [plain(one, digits) for one in value]
    if is_dataclass(value) and not isinstance(value, teendo.Action):
        return {field.name: plain(getattr(value, field.name), digits) for field in fields(value)}
    return str(value)


def pick(source: object, names: str, digits: int = 4) -> Json:
    """Return these attributes as JSON, under their own names."""
    return {name: plain(getattr(source, name), digits) for name in names.split()}


def rules_json(rules: teendo.Rules) -> Json:
    """Return the keys that every answer starts with."""
    return {"game": rules.game, "options": dict(rules.options)}


def deal_json(deal: teendo.Deal) -> Json:
    return rules_json(deal.rules) | {"deal": str(deal)}


def range_json(result: teendo.Result) -> Json:
    """Return the two ends of each seat's tricks. Only a game with misère needs `at_least`."""
    return pick(result, "guaranteed at_most" + " at_least" * result.rules.each_contract_once)


def error_json(error: Exception, *, for_page: bool = False) -> Json:
    """Return the message, with the bounds that a stopped search had proved. For a page, it names no flags."""
    if isinstance(error, MemoryError):
        return {"error": "the computer that runs teendo is out of memory"}
    if not isinstance(error, teendo.TeendoError):
        return {"error": f"teendo has a fault, and could not answer this: {type(error).__name__}: {str(error)[:200]}"}
    bounds = pick(error, "lower upper") if isinstance(error, teendo.SearchStopped) else {}
    return {"error": error.args[0] if for_page else str(error), **bounds}
