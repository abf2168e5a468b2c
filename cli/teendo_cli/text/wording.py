"""Players, games and counts in plain text. Unlike display.py, this loads without rich."""

from collections.abc import Sequence

import teendo
from teendo_cli.text.terminal import safe


def player_names(rules: teendo.Rules, players: Sequence[str] = ()) -> tuple[str, ...]:
    """Return a printable name for each seat: those given, or else the seats' roles."""
    if not players:
        roles = {0: "First", 1: "Second", rules.caller: "Caller", rules.dealer: "Dealer"}
        return tuple(roles[seat] for seat in range(rules.seats))
    if len(players) != rules.seats:
        raise teendo.InputError(f"{rules.game} needs {rules.seats} players, parted by commas, not {len(players)}")
    return tuple(map(safe, players))


def game_title(rules: teendo.Rules) -> str:
    """Return "3-2-5 (Teen Do Paanch)", with any options that are not the usual ones."""
    options = (name if value is True else f"{name}={value}" for name, value in rules.options.items())
    return ", ".join([f"{rules.game} ({rules.title})", *options])


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
