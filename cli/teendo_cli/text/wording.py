"""Players, games and counts in plain text. Unlike display.py, this loads without rich."""

import teendo
from teendo_cli.text.terminal import safe


def player_names(told: teendo.ToldHand) -> tuple[str, ...]:
    """Return a printable name for each seat: those given, or else the seats' roles."""
    return tuple(map(safe, told.players or told.rules.roles))


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def percent(chance: float) -> str:
    """Never round a doubt away."""
    return ">99%" if 0.99 < chance < 1 else "<1%" if 0 < chance < 0.01 else f"{chance:.0%}"
