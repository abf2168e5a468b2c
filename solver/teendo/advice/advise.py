"""The questions that a seat can ask without seeing the other hands.

Both take `samples`, the deals to solve, and `seed`; together they fix the answer on any number of `threads`.
`time_limit` and `stop` end the work early with the answer so far. With neither `samples` nor `time_limit`, both
are set to suit the decision. `progress(done, total)` counts deals.
"""

from collections.abc import Iterable
from typing import NamedTuple

from teendo.advice.choices import Advice, TrumpAdvice
from teendo.advice.knowledge.typed_view import read_hand
from teendo.advice.weighing.adviser import Adviser, tricks_left
from teendo.advice.weighing.plans import Plan, named_plans
from teendo.core.checks import check_progress, whole_number
from teendo.core.errors import InputError, quoted
from teendo.core.rules import Rules
from teendo.core.system import fresh_seed
from teendo.game.actions import Action, Phase
from teendo.game.view import View
from teendo.solving.limits import Limits, Progress, Stop

MOST_SAMPLES = 1_000_000


class Budget(NamedTuple):
    samples: int
    seconds: float


def usual_budget(view: View) -> Budget:
    """Return the deals to aim for, and the time after which a player would rather have the answer so far."""
    if view.rules.tricks <= 10:
        return Budget(600, 0.8) if view.phase == Phase.PLAY else Budget(2400, 1.6)
    if view.rules.piles:
        return Budget(200, 0.8) if view.phase == Phase.PLAY else Budget(400, 5)
    return Budget(600 if tricks_left(view) <= 12 else 120, 13)


def advise(
    view: View,
    *,
    consider: str | Action | Iterable[str | Action] = (),
    samples: int | None = None,
    seed: int | None = None,
    progress: Progress | None = None,
    time_limit: float | None = None,
    stop: Stop | None = None,
    threads: int | None = None,
    table_mb: int | None = None,
) -> Advice:
    """Rank the choices of the seat to act, from what it knows alone.

    Discards and gifts are shortlisted. `consider` names more to be valued, such as "2C 3C 4C 5C".
    """
    if not isinstance(view, View):
        raise InputError(f"advise takes a View, from GameState.view() or make_view(), not {quoted(view)}")
    if view.phase in (Phase.DEAL, Phase.OVER):
        raise InputError("no hand is being played, so there is nothing to advise on")
    if view.seat != view.to_act:
        raise InputError(f"seat {view.seat} has nothing to decide: it is seat {view.to_act}'s turn")
    named = named_plans(view, consider)
    return _adviser(view, named, samples, seed, progress, time_limit, stop, threads, table_mb).advise(Advice)


def advise_trump(
    cards: str | Iterable[str],
    *,
    game: str | Rules | None = None,
    samples: int | None = None,
    seed: int | None = None,
    progress: Progress | None = None,
    time_limit: float | None = None,
    stop: Stop | None = None,
    threads: int | None = None,
    table_mb: int | None = None,
) -> TrumpAdvice:
    """Rank the calls on the caller's cards. With no `game`, five cards mean 3-2-5 and sixteen 3-5-8."""
    hand, rules = read_hand(cards, game)
    if len(hand) != rules.call_cards:
        raise InputError(f"in {rules} trump is called on {rules.call_cards} cards, but here are {len(hand)}")
    view = View(rules=rules, seat=rules.caller, phase=Phase.TRUMP, to_act=rules.caller, hand=hand)
    return _adviser(view, [], samples, seed, progress, time_limit, stop, threads, table_mb).advise(TrumpAdvice)


def _adviser(
    view: View,
    named: list[Plan],
    samples: int | None,
    seed: int | None,
    progress: Progress | None,
    time_limit: float | None,
    stop: Stop | None,
    threads: int | None,
    table_mb: int | None,
) -> Adviser:
    check_progress(progress)
    usual = usual_budget(view)
    if samples is None and time_limit is None:
        time_limit = usual.seconds
    samples = usual.samples if samples is None else whole_number(samples, "samples", 1, MOST_SAMPLES)
    seed = fresh_seed(seed)
    return Adviser(view, samples, seed, Limits(time_limit, stop, threads, table_mb), named, progress)
