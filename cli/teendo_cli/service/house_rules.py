"""A game's house rules as a list to choose from."""

import re

import teendo
from teendo_cli.service.keys import Json

_LISTED_VALUES = re.compile(r": ((?:\w+, )*\w+ or \w+)$")  # How a meaning ends if the option has only a few values.


def house_rules_json(rules: teendo.Rules) -> list[Json]:
    """Return each option with its value and usual value as they are typed, and its `choices` if it has few."""
    usual = teendo.describe_options(rules.game)
    return [
        {"name": name, "meaning": meaning, "value": value, "usual": usual[name][0], "choices": _choices(value, meaning)}
        for name, (value, meaning) in teendo.describe_options(rules).items()
    ]


def _choices(value: str, meaning: str) -> list[str]:
    if listed := _LISTED_VALUES.search(meaning):
        return re.split(", | or ", listed[1])
    return ["yes", "no"] if value in ("yes", "no") else []
