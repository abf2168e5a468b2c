"""From the state of a match to its record."""

import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from itertools import takewhile
from pathlib import Path

from teendo.core.errors import InputError, as_path, of_type
from teendo.core.files import claimed, write_text
from teendo.core.rules import format_options
from teendo.game.actions import PASS, Action, Phase
from teendo.game.phases import carry_out, open_hand
from teendo.game.standing import HandResult, Standing
from teendo.game.state import GameState, PastHand
from teendo.game.table import HandState
from teendo.told.records.entries import LONGEST_RECORD, OPTIONS_IN_1, VERSION


def format_record(state: GameState) -> str:
    """Return the record of a match so far. `parse_record` gives back an equal state."""
    of_type(state, GameState, "a record is made from a GameState")
    hands = state._hands()
    results = {result.number: result for result in state.standing.hands}
    lines = list(_heading(hands[0].before if hands else state.standing, state.seed))
    if not hands and state.standing.number > 1:
        lines += ["", f"hand {state.standing.number}"]
    for hand in hands:
        before, table = hand.before, hand.table
        lines += ["", f"hand {before.number}"]
        lines += _cards(table, before) if table else _notes(results[before.number], before)
        thrown_in = table and Action("redeal") in table.actions
        if before.number in results and not thrown_in:
            lines.append(f"tricks: {_named(before.names, results[before.number].tricks)}")
    is_new = state.rules.must_trump or state.rules.each_contract_once or any(map(_waives_a_pull, hands))
    return "\n".join([f"teendo record {VERSION if is_new else 1}", *lines, ""])


def write_record(state: GameState, file: str | os.PathLike[str]) -> None:
    """Save the record. Whatever goes wrong, the file holds either all of it or what it held before."""
    write_text(as_path(file, "a record file"), format_record(state))


def _heading(start: Standing, seed: int | None) -> Iterator[str]:
    rules = start.rules
    yield f"game: {rules.game}"
    assumed = OPTIONS_IN_1.get(rules.game, {})
    values = {**rules.options, **{name: getattr(rules, name) for name in assumed}}
    if options := {name: value for name, value in values.items() if (name, value) not in assumed.items()}:
        yield f"options: {format_options(options)}"
    yield f"players: {', '.join(start.players)}"
    if seed is not None:
        yield f"seed: {seed}"
    if any(points != rules.starting_points for points in start.score):
        yield f"score: {_named(start.players, start.score)}"
    if any(start.up):
        yield f"up: {_named(start.players, start.up)}"
    if any(start.spent):
        yield f"spent: {' / '.join(' '.join(own) or '-' for own in start.spent)}"
    yield f"dealer: {start.players[start.seating[-1]]}"


def _named(names: Iterable[str], values: Iterable[int]) -> str:
    return ", ".join(f"{name} {value}" for name, value in zip(names, values, strict=True))


def _notes(result: HandResult, before: Standing) -> Iterator[str]:
    names = before.names
    if result.contract:
        yield f"{names[before.rules.caller]}: trump {result.contract}"
    if result.caught is not None:
        yield f"{names[result.caught]}: caught"
    for debtor, creditor, tricks in result.owed:
        yield f"{names[debtor]}: owe {tricks} to {names[creditor]}"


def _cards(table: HandState, before: Standing) -> Iterator[str]:
    dealt, rules, names = table.dealt, table.rules, before.names
    yield f"deal: {dealt.deal}"
    if dealt.first[rules.caller] != dealt.deal.hands[rules.caller]:
        yield f"first: {' '.join(dealt.first[rules.caller])}"
    if dealt.settled:
        yield "settled"
    for then, action in _before_play(table, before):
        way = {"give": "to", "owe": "to", "pull": "from"}.get(action.verb)
        yield f"{names[then.to_act]}: {action}" + (f" {way} {names[then.opposite]}" if way else "")
    played = table.position.played if table.position else ()
    for start in range(0, len(played), rules.seats):
        yield f"{'' if start else 'played:':8}{' '.join(played[start : start + rules.seats])}"


def _before_play(table: HandState, before: Standing) -> Iterator[tuple[HandState, Action]]:
    then = open_hand(table.dealt, before.debts)
    for action in takewhile(lambda action: action.verb != "play", table.actions):
        yield then, action
        then = carry_out(then, action)


def _waives_a_pull(hand: PastHand) -> bool:
    steps = _before_play(hand.table, hand.before) if hand.table and PASS in hand.table.actions else ()
    return any((then.phase, action) == (Phase.PULL, PASS) for then, action in steps)


class MatchFile(ExitStack):
    """The file that a match is kept in. Until it is closed, no other teendo can write there.

    It must be new, unless it is to be replaced by `force`, or `holds` the text that the match was read from.
    """

    def __init__(self, file: str | os.PathLike[str], *, force: bool = False, holds: str | None = None) -> None:
        super().__init__()
        if not (path := as_path(file, "a record file")).parent.is_dir():
            raise InputError(f"cannot write {path}: there is no folder {path.parent}")
        self.path, self._holds, self._writing = path, holds, holds
        self.enter_context(claimed(path))
        if holds is None and os.path.lexists(path) and not (force and (path.is_file() or not path.exists())):
            self.close()
            advice = "it is not an ordinary file" if force else "choose another name, or add --force to replace it"
            raise InputError(f"{path} already exists: {advice}")

    def write(self, text: str) -> None:
        """Replace the file, unless something that takes no lock, such as an editor, has changed it."""
        found = _text_in(self.path)
        if None not in (found, self._holds) and found not in (self._holds, self._writing):
            raise InputError(f"{self.path} was changed by another program, so it is left as it is")
        text = text.encode(errors="replace").decode()
        if text != found:
            self._writing = text  # Ctrl-C may come between the write and the next line.
            write_text(self.path, text, is_claimed=True)
        self._holds = text


def _text_in(file: Path) -> str | None:
    with suppress(OSError):
        if file.is_file():
            with open(file, encoding="utf-8", errors="replace") as stream:
                return stream.read(LONGEST_RECORD + 1)
    return None
