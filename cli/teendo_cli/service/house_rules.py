"""A game's house rules as a list to choose from."""

import teendo
from teendo_cli.service.keys import Json


def house_rules_json(rules: teendo.Rules) -> list[Json]:
    """Return each option with its value and usual value as they are typed, and its `choices` if it has few."""
    usual = teendo.describe_options(rules.game)
    return [
        {"name": name, "meaning": meaning, "value": value, "usual": usual[name][0], "choices": rules.choices(name)}
        for name, (value, meaning) in teendo.describe_options(rules).items()
    ]
