"""The questions that a seat can ask without seeing the other hands.

Both take `samples`, the deals to solve, and `seed`; together they fix the answer on any number of `threads`.
`time_limit` and `stop` end the work early with the answer so far. With neither `samples` nor `time_limit`, both
are set to suit the decision. `progress(done, total)` counts deals.
"""

from collections.abc import Iterable

from teendo.advice.choices import Advice, TrumpAdvice
from teendo.advice.knowledge.typed_view import read_hand
from teendo.advice.weighing.adviser import Adviser, tricks_left
from teendo.advice.weighing.plans import Plan, named_plans
from teendo.core.budgets import Effort, budget
from teendo.core.checks import check_progress, whole_number
from teendo.core.errors import InputError, quoted
from teendo.core.rules import Rules
from teendo.core.system import fresh_seed
from teendo.game.actions import Action, Phase
from teendo.game.view import View
from teendo.solving.limits import Limits, Progress, Stop

MOST_SAMPLES = 1_000_000


def usual_budget(view: View) -> Effort:
    usual = budget(view.rules).advice_in_play if view.phase == Phase.PLAY else budget(view.rules).advice_before_play
    late_in_a_long_hand = view.rules.tricks > 15 and tricks_left(view) <= 12
    return usual._replace(samples=5 * usual.samples) if late_in_a_long_hand else usual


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
    limits = Limits(_time_limit(view, samples, time_limit), stop, threads, table_mb)
    return _adviser(view, named, samples, seed, progress, limits).advise(Advice)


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
    limits = Limits(_time_limit(view, samples, time_limit), stop, threads, table_mb)
    return _adviser(view, [], samples, seed, progress, limits).advise(TrumpAdvice)


def _adviser(
    view: View, named: list[Plan], samples: int | None, seed: int | None, progress: Progress | None, limits: Limits
) -> Adviser:
    check_progress(progress)
    samples = usual_budget(view).samples if samples is None else whole_number(samples, "samples", 1, MOST_SAMPLES)
    return Adviser(view, samples, fresh_seed(seed), limits, named, progress)


def _time_limit(view: View, samples: int | None, time_limit: float | None) -> float | None:
    return usual_budget(view).seconds if samples is None and time_limit is None else time_limit
