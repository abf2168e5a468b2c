"""The questions that a seat can ask without seeing the other hands.

Both take `samples`, the deals to value, and `seed`; together they fix the answer on any number of `threads`.
`time_limit` and `stop` end the work early with the answer so far. With neither `samples` nor `time_limit`, both
are set to suit the decision. `progress(done, total)` counts deals.

By the usual `method`, "playouts", deals are weighted by what the others did, and played out by a learned policy that
sees one hand at a time. By "open", they are drawn evenly and solved as if everyone could see every card.
"""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple, Unpack

from teendo.advice.choices import Advice, TrumpAdvice
from teendo.advice.knowledge.typed_view import read_hand
from teendo.advice.knowledge.unnamed import HalfSeenView
from teendo.advice.weighing.adviser import Adviser
from teendo.advice.weighing.averaging import averaged
from teendo.advice.weighing.methods import open_method, playout_method
from teendo.advice.weighing.plans import Plan, named_plans, tricks_left
from teendo.core.budgets import Effort, budget
from teendo.core.checks import seconds, whole_number
from teendo.core.errors import InputError, quoted
from teendo.core.rules import Rules
from teendo.core.system import fresh_seed
from teendo.deals.conditions import read_where
from teendo.deals.facts import Fact
from teendo.game.actions import Action, Phase
from teendo.game.view import View
from teendo.solving.limits import LimitKeywords, Limits, Progress

MOST_SAMPLES = 1_000_000
METHODS = {"playouts": playout_method, "open": open_method}
PLAYOUTS = Effort(12_000, 5)
FORCED_SAMPLES = {"playouts": 600, "open": 12}  #: With no choice to make, the figures need only be rough.


class Part(NamedTuple):
    """One of the views that share a call's deals and time."""

    number: int
    of: int

    def report(self, progress: Progress, done: int, total: int) -> None:
        progress(self.number * total + done, self.of * total)


WHOLE = Part(0, 1)


def usual_budget(view: View, method: str) -> Effort:
    if method == "playouts":
        return PLAYOUTS
    usual = budget(view.rules).advice_in_play if view.phase == Phase.PLAY else budget(view.rules).advice_before_play
    late_in_a_long_hand = view.rules.tricks > 15 and tricks_left(view) <= 12
    return usual._replace(samples=5 * usual.samples) if late_in_a_long_hand else usual


def advise(
    view: View,
    *,
    consider: str | Action | Iterable[str | Action] = (),
    where: str | Sequence[str] | None = None,
    method: str = "playouts",
    samples: int | None = None,
    seed: int | None = None,
    **keywords: Unpack[LimitKeywords],
) -> Advice:
    """Rank the choices of the seat to act, from what it knows alone.

    Discards and gifts are shortlisted. `consider` names more to be valued, such as "2C 3C 4C 5C".
    `where` supposes more about the cards that the seats hold now, as in "1: 4+ S, no AH".
    """
    if not isinstance(view, View):
        raise InputError(f"advise takes a View, from GameState.view() or make_view(), not {quoted(view)}")
    if view.phase in (Phase.DEAL, Phase.OVER):
        raise InputError("no hand is being played, so there is nothing to advise on")
    if view.seat != view.to_act:
        raise InputError(f"seat {view.seat} has nothing to decide: it is seat {view.to_act}'s turn")
    limits, progress = dict(keywords), keywords.get("progress")
    named, facts = named_plans(view, consider), _supposed(where, view)
    ways, seed = view.ways if isinstance(view, HalfSeenView) else (view,), fresh_seed(seed)
    parts = [
        _adviser(way, named, method, samples, seed, progress, limits, facts, Part(at, len(ways))).advise(Advice)
        for at, way in enumerate(ways)
    ]
    advice = averaged(parts)
    notes = [f"Supposing that {'; '.join(fact.text for fact in facts)}."] if facts else []
    notes += [view.note] if isinstance(view, HalfSeenView) else []
    return Advice(**{**vars(advice), "notes": (*notes, *advice.notes)})  # `replace` would work out `why`.


def _supposed(where: str | Sequence[str] | None, view: View) -> tuple[Fact, ...]:
    facts, predicates = read_where(where, view.rules, view.players, view.trump)
    if predicates:
        raise InputError("advise takes where as text only: a function works in random_deal and simulate")
    return facts


def advise_trump(
    cards: str | Iterable[str],
    *,
    game: str | Rules | None = None,
    method: str = "playouts",
    samples: int | None = None,
    seed: int | None = None,
    **keywords: Unpack[LimitKeywords],
) -> TrumpAdvice:
    """Rank the calls on the caller's cards. With no `game`, five cards mean 3-2-5 and sixteen 3-5-8."""
    hand, rules = read_hand(cards, game)
    if len(hand) != rules.call_cards:
        raise InputError(f"in {rules} trump is called on {rules.call_cards} cards, but here are {len(hand)}")
    view = View(rules=rules, seat=rules.caller, phase=Phase.TRUMP, to_act=rules.caller, hand=hand)
    limits, progress = dict(keywords), keywords.get("progress")
    return _adviser(view, [], method, samples, seed, progress, limits).advise(TrumpAdvice)


def _adviser(
    view: View,
    named: Sequence[Plan],
    method: str,
    samples: int | None,
    seed: int | None,
    progress: Progress | None,
    asked: dict[str, Any],
    where: Sequence[Fact] = (),
    part: Part = WHOLE,
) -> Adviser:
    if not isinstance(method, str) or method not in METHODS:
        raise InputError(f"method must be {' or '.join(METHODS)}, not {quoted(method)}")
    usual, seed = usual_budget(view, method), fresh_seed(seed)
    if samples is None and asked.get("time_limit") is None and "within" not in asked:
        asked = asked | {"time_limit": usual.seconds}
    if part.of > 1 and asked.get("time_limit") is not None:
        asked = asked | {"time_limit": seconds(asked["time_limit"]) / part.of}
    limits = Limits(**asked)
    count = usual.samples if samples is None else whole_number(samples, "samples", 1, MOST_SAMPLES)
    count = -(-count // part.of)
    chosen = METHODS[method](view, named, count, seed, limits, where)
    if samples is None and len(chosen.plans) == 1:
        count = FORCED_SAMPLES[method]
    return Adviser(view, chosen, count, seed, limits, named, progress and partial(part.report, progress))
