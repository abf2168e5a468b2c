"""What each seat must win in a hand, as the events before the first lead have left it."""

from collections.abc import Sequence

from teendo.core.rules import Rules
from teendo.game.actions import Event, Verb
from teendo.game.standing import Debt


def caught_seat(events: Sequence[Event]) -> int | None:
    return next((event.seat for event in events if event.verb == Verb.CAUGHT), None)


def tricks_owed(events: Sequence[Event]) -> tuple[Debt, ...]:
    """Return one entry for each trick promised."""
    return tuple(Debt(e.seat, e.other, 1) for e in events if e.verb == Verb.OWE and e.other is not None)


def tricks_needed(rules: Rules, events: Sequence[Event]) -> tuple[int | None, ...]:
    """Return the quotas, moved by the tricks owed. After a full caught only that seat has an aim: every trick."""
    if (caught := caught_seat(events)) is not None:
        return tuple(rules.tricks if seat == caught else None for seat in range(rules.seats))
    needs = list(rules.quotas)
    for debtor, creditor, tricks in tricks_owed(events):
        needs[debtor] += tricks
        needs[creditor] -= tricks
    return tuple(needs)
