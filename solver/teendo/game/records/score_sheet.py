"""Hands of which only the tricks are known: in a record, or on a score sheet."""

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from contextlib import suppress
from itertools import islice

from teendo.core.errors import InputError, quoted
from teendo.core.rules import Rules
from teendo.game.records.entries import Entry, at, number, numbers, read_entry, tidy
from teendo.game.standing import Debt, Standing

LONGEST_ROW = 1_000
_SHEET_ERROR = re.compile(r"\s*#\w")  # Such as #N/A, which must not pass for a comment.


def keep_score(
    hands: Iterable[str | Sequence[int]],
    *,
    game: str | Rules = "3-2-5",
    players: Sequence[str] | None = None,
    dealer: int | str | None = None,
    by_seat: bool = False,
) -> Standing:
    """Return the standing after these hands: the rows of a score sheet, whose columns are the players.

    A row is numbers or text. Text may add what else happened: "0 10 0; Bala caught", "4 4 2; Bala owes 1 to Asha".
    With `by_seat`, each row starts with that hand's first leader instead of the first player.
    """
    standing = Standing.start(game, players=players, dealer=dealer)
    if isinstance(hands, str):
        hands = hands.splitlines()
    if not isinstance(hands, Iterable):
        raise InputError(f"hands must be a list of each hand's tricks, not {quoted(hands)}")
    for row in hands:
        with at(f"hand {standing.number}"):
            if (text := _text_of(row)).strip(",; "):
                standing = _after_row(standing, text, by_seat)
    return standing


def _text_of(row: object) -> str:
    text = row
    if isinstance(row, Iterable) and not isinstance(row, str | Set | Mapping):  # Those two have no columns.
        with suppress(TypeError, ValueError, RecursionError):
            text = " ".join(map(str, islice(row, LONGEST_ROW)))
    if not isinstance(text, str) or len(text) > LONGEST_ROW or _SHEET_ERROR.match(text):
        raise InputError(f"{quoted(row)} is not one hand's tricks")
    return tidy(text)


def _after_row(standing: Standing, row: str, by_seat: bool) -> Standing:
    counts, *notes = re.split(r"; ?(?=[^\d ;])", row)
    tricks, named = numbers(counts, standing.players)
    if (named or not by_seat) and len(tricks) == standing.rules.seats:
        tricks = standing.by_seat(tricks)
    caught, owed = caught_and_owed([read_entry(0, note.strip(), standing.players) for note in notes], standing)
    return standing.after(tricks, caught=caught, owed=owed)


def caught_and_owed(entries: Iterable[Entry], standing: Standing) -> tuple[int | None, list[Debt]]:
    """Return who went full caught and the tricks owed, by seat."""
    caught, owed = None, []
    for entry in entries:
        if entry.player is None or entry.key not in ("caught", "owe"):
            raise InputError(
                f"a hand without cards takes only 'NAME caught' and 'NAME owes N to NAME' beside its tricks, "
                f"not {quoted(f'{entry.key} {entry.value}'.strip())}; the players are {', '.join(standing.players)}"
            )
        seat = standing.seating.index(entry.player)
        if entry.key == "owe":
            owed.append(Debt(seat, _creditor(entry, seat, standing), tricks_owed(entry)))
        elif caught is None:
            caught = seat
        else:
            raise InputError("only one player can go full caught")
    return caught, owed


def tricks_owed(entry: Entry) -> int:
    count = number(re.sub(r"(?i)^(a )|tricks?$", "", entry.value) or "1", "the tricks owed")
    if count < 1:
        raise InputError(f"the tricks owed must be at least 1, not {count}")
    return count


def _creditor(entry: Entry, debtor: int, standing: Standing) -> int:
    if entry.other is not None:
        return standing.seating.index(entry.other)
    creditors = [debt.creditor for debt in standing.debts if debt.debtor == debtor]
    if len(creditors) != 1:
        name = standing.by_seat(standing.players)[debtor]
        raise InputError(f"say to whom {name} owes, as in 'owes 1 to NAME'" if creditors else f"{name} was not down")
    return creditors[0]
