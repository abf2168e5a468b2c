"""The questions that a seat can ask without seeing the other hands.

Both take `samples`, the deals to value, and `seed`; together they fix the answer on any number of `threads`.
`time_limit` and `stop` end the work early with the answer so far. With neither `samples` nor `time_limit`, both
are set to suit the decision. `progress(done, total)` counts deals.

By the usual `method`, "playouts", deals are weighted by what the others did, and played out by a learned policy that
sees one hand at a time. By "open", they are drawn evenly and solved as if everyone could see every card.
"""

from collections.abc import Iterable, Sequence
from typing import Unpack

from teendo.advice.choices import Advice, TrumpAdvice
from teendo.advice.weighing.adviser import Adviser
from teendo.advice.weighing.methods import method_for
from teendo.advice.weighing.plans import Plan, named_plans, tricks_left
from teendo.core.budgets import Effort, budget
from teendo.core.checks import whole_number
from teendo.core.errors import InputError
from teendo.core.system import fresh_seed
from teendo.deals.conditions import read_where
from teendo.deals.facts import Fact
from teendo.game.actions import Action, Phase
from teendo.game.view import View
from teendo.solving.given import (
    Asking,
    Told,
    split_keywords,
)
from teendo.solving.limits import Limits
from teendo.told.reading import tell
from teendo.told.sides import call_in

MOST_SAMPLES = 1_000_000
PLAYOUTS = Effort(12_000, 5)
FORCED_SAMPLES = {"playouts": 600, "open": 12}  #: With no choice to make, the figures need only be rough.


def usual_budget(view: View, method: str) -> Effort:
    if method == "playouts":
        return PLAYOUTS
    usual = budget(view.rules).advice_in_play if view.phase == Phase.PLAY else budget(view.rules).advice_before_play
    late_in_a_long_hand = view.rules.tricks > 15 and tricks_left(view) <= 12
    return usual._replace(samples=5 * usual.samples) if late_in_a_long_hand else usual


def advise(
    view: Told,
    trump: str | None = None,
    *,
    consider: str | Action | Iterable[str | Action] = (),
    where: str | Sequence[str] | None = None,
    method: str = "playouts",
    samples: int | None = None,
    seed: int | None = None,
    **asking: Unpack[Asking],
) -> Advice:
    """Rank the choices of the seat to act, from what it knows alone. `view` is a `View`, or any told hand.

    Discards and gifts are shortlisted. `consider` names more to be valued, such as "2C 3C 4C 5C".
    `where` supposes more about the cards that the seats hold now, as in "1: 4+ S, no AH".
    """
    said, limits = split_keywords(asking)
    if said or trump or not isinstance(view, View):
        view = tell(view, trump, **said).view(limits.by_default(PLAYOUTS.seconds))
    if view.phase in (Phase.DEAL, Phase.OVER):
        raise InputError("no hand is being played, so there is nothing to advise on: name an earlier moment with at")
    if view.seat != view.to_act:
        raise InputError(f"seat {view.seat} has nothing to decide: it is seat {view.to_act}'s turn")
    facts, predicates = read_where(where, view.rules, view.players, view.trump)
    if predicates:
        raise InputError("advise takes where as text only: a function works in random_deal and simulate")
    advice = _adviser(view, named_plans(view, consider), method, samples, seed, limits, facts).advise(Advice)
    notes = [f"Supposing that {'; '.join(fact.text for fact in facts)}."] if facts else []
    return Advice(**{**vars(advice), "notes": (*notes, *advice.notes)})  # `replace` would work out `why`.


def advise_trump(
    cards: Told,
    *,
    method: str = "playouts",
    samples: int | None = None,
    seed: int | None = None,
    **asking: Unpack[Asking],
) -> TrumpAdvice:
    """Rank the calls on the caller's cards, or in any told hand. With no `game`, five mean 3-2-5 and sixteen 3-5-8."""
    said, limits = split_keywords(asking)
    told = tell(hand=cards, **said) if isinstance(cards, Iterable) else tell(cards, **said)
    return _adviser(call_in(told, limits.heed), [], method, samples, seed, limits).advise(TrumpAdvice)


def _adviser(
    view: View,
    named: Sequence[Plan],
    method: str,
    samples: int | None,
    seed: int | None,
    limits: Limits,
    where: Sequence[Fact] = (),
) -> Adviser:
    usual, seed = usual_budget(view, method), fresh_seed(seed)
    limits = limits.by_default(usual.seconds) if samples is None else limits
    count = usual.samples if samples is None else whole_number(samples, "samples", 1, MOST_SAMPLES)
    chosen = method_for(method, view, named, count, seed, limits, where)
    if samples is None and len(chosen.plans) == 1:
        count = FORCED_SAMPLES[method]
    return Adviser(view, chosen, count, seed, limits, named)
