"""Players, games and counts in plain text. Unlike display.py, this loads without rich."""

from collections.abc import Sequence

import teendo
from teendo.core.options import format_options
from teendo_cli.service.questions import roles
from teendo_cli.text.terminal import safe


def player_names(rules: teendo.Rules, players: Sequence[str] | None = None) -> tuple[str, ...]:
    """Return a printable name for each seat: those given, or else the seats' roles."""
    return tuple(map(safe, players or roles(rules)))


def game_title(rules: teendo.Rules) -> str:
    """Return "3-2-5 (Teen Do Paanch)", with any options that are not the usual ones."""
    return ", ".join(filter(None, [f"{rules.game} ({rules.title})", format_options(rules.options)]))


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def percent(chance: float) -> str:
    """Never round a doubt away."""
    return ">99%" if 0.99 < chance < 1 else "<1%" if 0 < chance < 0.01 else f"{chance:.0%}"
