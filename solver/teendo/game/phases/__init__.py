"""The stages of a hand, one module each. Every module has the same three functions:

begin(table)           open the stage, or return the table as it is if this hand has no such stage
legal(view)            what the seat to act may do: worked out from its view, so it can give nothing away
apply(table, action)   carry out a legal action, and call `done()` after the stage's last
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from teendo.game.actions import Action, Phase
from teendo.game.hand_state import Dealt, HandState
from teendo.game.phases import calling, exchange, full_caught, kitty, play, pulling, redeal
from teendo.game.standing import Debt

if TYPE_CHECKING:
    from teendo.game.view import View


class Stage(NamedTuple):
    phases: tuple[Phase, ...]
    begin: Callable[[HandState], HandState]
    legal: Callable[["View"], tuple[Action, ...]]
    apply: Callable[[HandState, Action], HandState]


STAGES = (
    Stage((Phase.GIVE,), exchange.begin, exchange.legal, exchange.apply),
    Stage((Phase.TRUMP,), calling.begin, calling.legal, calling.apply),
    Stage((Phase.REDEAL,), redeal.begin, redeal.legal, redeal.apply),
    Stage((Phase.OWE, Phase.PULL, Phase.RETURN), pulling.begin, pulling.legal, pulling.apply),
    Stage((Phase.CAUGHT,), full_caught.begin, full_caught.legal, full_caught.apply),
    Stage((Phase.SAND, Phase.DISCARD), kitty.begin, kitty.legal, kitty.apply),
    Stage((Phase.PLAY,), play.begin, play.legal, play.apply),
)
STAGE_OF = {phase: number for number, stage in enumerate(STAGES) for phase in stage.phases}


def open_hand(dealt: Dealt, debts: tuple[Debt, ...]) -> HandState:
    """Return the table at a hand's first question. Of settled hands' debts, only the tricks owed are left to ask."""
    still_open = not dealt.settled or dealt.deal.rules.owing_tricks
    return _open_stage(HandState(dealt, dealt.deal.hands, debts if still_open else ()), 0)


def _open_stage(table: HandState, first: int) -> HandState:
    """Open the first stage, from number `first` on, that has a question for somebody."""
    for stage in STAGES[first:]:
        if table.phase != Phase.DEAL:
            break
        table = stage.begin(table)
    return table


def carry_out(table: HandState, action: Action) -> HandState:
    """Return the table after a legal action. It is in the phase DEAL when the hand is over or thrown in."""
    number = STAGE_OF[table.phase]
    table = STAGES[number].apply(table, action)
    return table if action.verb == "redeal" else _open_stage(table, number + 1)
