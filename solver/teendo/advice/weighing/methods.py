"""The two methods of advice: which plans, on which deals, valued by what."""

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from math import inf

from teendo.advice.policy.engine import FastHand
from teendo.advice.policy.state import fast_hand
from teendo.advice.sampling.reading import Reader
from teendo.advice.sampling.sampler import Deals, Sample, Sampler
from teendo.advice.weighing.exact_facts import ExactFacts
from teendo.advice.weighing.open_hand import OpenHand
from teendo.advice.weighing.plans import Plan, tricks_left
from teendo.advice.weighing.playouts import MATCH_STAKE, Playouts
from teendo.advice.weighing.race import Evaluator, Race
from teendo.advice.weighing.rehearsal import Rehearser
from teendo.advice.weighing.shortlists import plans_by_policy
from teendo.core.budgets import budget
from teendo.deals.dealing import chance
from teendo.deals.facts import Fact
from teendo.game.actions import Phase
from teendo.game.view import View
from teendo.solving.limits import Limits

MOST_LISTED = 600  #: With playouts, the most deals that are listed and not drawn.
ENDING = 3  #: Tricks. From here on, listed deals are solved exactly.
LONGEST_FACTS = 1.5  #: Seconds for `safe` and `within_reach`.


@dataclass
class Method:
    name: str
    hand: FastHand
    plans: list[Plan]  #: In the order that settles a dead heat.
    evaluator: Evaluator
    draw: Callable[[str, range], Deals]  #: From a named stream.
    every: Deals | None  #: All the deals that fit, if they are few.
    rounds: int  #: Of the comparison. Hopeless plans are dropped between them.
    leanings: dict[Plan, float] = field(default_factory=dict)  #: The policy's guess at each gap to the best plan.
    sure_tricks: int = 0  #: In the whole hand, however the cards lie,
    sure_plans: Sequence[Plan] = ()  #: after any of these.
    #: The race that has `safe` and `within_reach`, if the evaluator does not give them.
    facts: Callable[[], Race] | None = None


def open_method(
    view: View, named: Sequence[Plan], samples: int, seed: int, limits: Limits, where: Sequence[Fact] = ()
) -> Method:
    """Draw deals evenly, and solve each with its cards open."""
    sampler, hand, every = Sampler(view, where), fast_hand(view), None
    if view.phase == Phase.PLAY and sampler.candidates <= samples:
        listed = _in_fair_order(sampler, seed, limits)
        every = Deals(view.rules, array("d", [1]) * len(listed), samples=listed)
    # One search values every card, and a short call is cheap, so there nothing is gained by dropping plans.
    cheap = view.phase == Phase.PLAY or (view.phase == Phase.TRUMP and view.rules.tricks <= 10)
    leanings = plans_by_policy(view, hand)
    plans = list(leanings) if view.phase == Phase.PLAY else list(dict.fromkeys([*leanings, *named]))
    evaluator = OpenHand(view, Rehearser(view, hand), limits)
    return Method("open", hand, plans, evaluator, partial(sampler.evenly, seed), every, 1 if cheap else 8, leanings)


def playout_method(
    view: View, named: Sequence[Plan], samples: int, seed: int, limits: Limits, where: Sequence[Fact] = ()
) -> Method:
    """Draw deals by what the others did, and play each out. An ending is solved instead."""
    sampler, hand = Sampler(view, where), fast_hand(view)
    reader, leanings = Reader(view, sampler, hand, seed), plans_by_policy(view, hand)
    plans = list(leanings) if view.phase == Phase.PLAY else list(dict.fromkeys([*leanings, *named]))
    method = Method("playouts", hand, plans, Playouts(hand), reader.draw, None, 1 if view.phase == Phase.TRUMP else 4)
    method.leanings = leanings
    if view.phase == Phase.PLAY:
        tricks, cards = hand.sure_line()
        method.sure_tricks = view.won[view.seat] + tricks
        method.sure_plans = [plan for plan in plans if plan[0].cards.bits & cards]
        if sampler.candidates <= min(samples, MOST_LISTED):
            method.every = reader.weighted(_in_fair_order(sampler, seed, limits))
    # With a card still face down, a listed deal has an order that a playout would shuffle.
    if method.every and (tricks_left(view) <= ENDING or view.rules.piles):
        method.evaluator = OpenHand(view, Rehearser(view, hand), limits, MATCH_STAKE)
    else:
        method.facts = cache(partial(_exact_facts, view, method, samples, limits))
    return method


def _in_fair_order(sampler: Sampler, seed: int, limits: Limits) -> list[Sample]:
    deals = sampler.every()
    if limits.time_limit < inf:  # Whichever are valued in time must be a fair sample.
        deals.sort(key=lambda deal: chance(seed, deal))
    return deals


def _exact_facts(view: View, method: Method, samples: int, asked: Limits) -> Race:
    """This is done only when a figure is read, so it has a clock of its own."""
    limits = Limits(min(asked.time_limit, LONGEST_FACTS), asked.stop, asked.threads, asked.table_mb)
    searches = budget(view.rules, tricks_left(view)).exact_searches
    deals = min(max(searches // len(method.plans), 4), samples)
    draw: Callable[[range], Deals] = partial(method.draw, "facts")
    if method.every and len(method.every.weights) <= deals:
        deals, draw = len(method.every.weights), method.every.__getitem__
    evaluator = ExactFacts(view, Rehearser(view, method.hand), Playouts(method.hand), limits)
    race = Race(evaluator, method.plans, draw, limits)
    race.run(deals)
    limits.let_interrupt_through()
    return race
