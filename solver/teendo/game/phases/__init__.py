"""The stages of a hand, one module each. Every module has the functions of a `Stage`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from teendo.core.cards import Suit
from teendo.core.rules import Rules
from teendo.game.actions import Action, Phase
from teendo.game.phases import calling, exchange, full_caught, kitty, play, pulling, redeal
from teendo.game.standing import Debt
from teendo.game.table import Dealt, HandState
from teendo.game.view import View


class Stage(Protocol):
    def questions(self, rules: Rules) -> dict[Phase, bool]:
        """Return the stage's phases, and whether this game has each."""

    def begin(self, table: HandState) -> HandState:
        """Open the stage, in a game that has it. Return the table as it is if this hand does without."""

    def legal(self, view: View) -> tuple[Action, ...]:
        """Return what the seat to act may do: worked out from its view, so it can give nothing away."""

    def apply(self, table: HandState, action: Action) -> HandState:
        """Carry out a legal action, and call `done()` after the stage's last."""


STAGES: Sequence[Stage] = (exchange, calling, redeal, pulling, full_caught, kitty, play)
STAGE_OF = {phase: stage for stage in STAGES for phase in stage.questions(Rules())}


def _stages_of(rules: Rules) -> Sequence[Stage]:
    return (calling, exchange, *STAGES[2:]) if rules.calls_first else STAGES


def phases_of(rules: Rules) -> list[Phase]:
    return [phase for stage in _stages_of(rules) for phase, asked in stage.questions(rules).items() if asked]


def open_hand(dealt: Dealt, debts: tuple[Debt, ...], spent: tuple[Suit, ...] = ()) -> HandState:
    """Return the table at a hand's first question. Of settled hands' debts, only the tricks owed are left to ask."""
    still_open = not dealt.settled or dealt.deal.rules.owing_tricks
    dealt = replace(dealt, pulled_untold=dealt.settled and bool(debts))
    return _open_stage(HandState(dealt, dealt.deal.hands, debts if still_open else (), spent), 0)


def _open_stage(table: HandState, first: int) -> HandState:
    """Open the first stage from number `first` on that has a question."""
    for stage in _stages_of(table.rules)[first:]:
        if any(stage.questions(table.rules).values()) and (table := stage.begin(table)).phase:
            break
    return table


def carry_out(table: HandState, action: Action) -> HandState:
    """Return the table after a legal action. It has no phase when the hand is over or thrown in."""
    assert table.phase is not None
    stage = STAGE_OF[table.phase]
    table = stage.apply(table, action)
    if table.phase or action.verb == "redeal":
        return table
    return _open_stage(table, _stages_of(table.rules).index(stage) + 1)
