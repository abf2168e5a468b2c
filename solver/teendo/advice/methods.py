"""The two methods of advice: which plans, on which deals, valued by what."""

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from math import inf

from teendo.advice.evaluators import MATCH_STAKE, ExactFacts, OpenCards, Playouts
from teendo.advice.plans import Plan, cards_of, plans_by_policy, price_of
from teendo.advice.policy import FastHand, fast_hand
from teendo.advice.race import Evaluator, Outcomes, Race, add_outcomes
from teendo.advice.sampler import Deals, Reader, Sampler
from teendo.core.cards import Hand
from teendo.core.effort import budget
from teendo.core.errors import InputError, quoted
from teendo.core.tricks import lowest_first
from teendo.deals.dealing import chance
from teendo.deals.placings import Fact
from teendo.game.actions import Action, Phase
from teendo.game.view import View
from teendo.solving.limits import Limits, Progress
from teendo.told.sides import HalfSeenView

MOST_LISTED = 600  #: With playouts, the most deals that are listed and not drawn.
ENDING = 3  #: Tricks. From here on, listed deals are solved exactly.
_DRAWS = 1_000
LONGEST_FACTS = 1.5  #: Seconds for `safe` and `within_reach`.


@dataclass
class Method:
    name: str
    view: View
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
    ways: Sequence["Method"] = ()  #: If some cards are unnamed, one for each way in which they fall.

    @cached_property
    def runs(self) -> list[int]:
        """In play, each set of cards that do the same job, as a word."""
        runs = self.hand.equal_cards() if self.view.phase == Phase.PLAY else []
        for way in self.ways:
            runs = [run & other for run in runs for other in way.runs if run & other]
        return runs

    def equals(self, plan: Plan) -> Hand:
        return Hand.from_bits(sum(run for run in self.runs if run & plan[0].cards.bits))

    def standing_for(self, plan: Plan) -> Plan:
        """Return the plan that is valued for this one: itself, or that of an equal card."""
        return plan if plan in self.plans else next(own for own in self.plans if own[0].cards <= self.equals(plan))

    def race(self, limits: Limits, progress: Progress | None = None) -> Race:
        """Return the race of the plans: over, if the deals are few enough to list, and otherwise not yet begun."""
        if not (every := self.every):
            has_prices = self.view.phase == Phase.TRUMP and self.view.rules.each_contract_once
            prices = {plan: price_of(self.view, plan) for plan in self.plans if has_prices}
            return Race(self.evaluator, self.plans, self.draw, limits, progress, prices=prices)
        race = Race(self.evaluator, self.plans, lambda _, numbers: every[numbers], limits, progress)
        race.run(len(every.weights))
        return race


def method_for(
    name: str, view: View, named: Sequence[Plan], samples: int, seed: int, limits: Limits, where: Sequence[Fact] = ()
) -> Method:
    """Where the view has unnamed cards, each deal is drawn with its own way for them to fall."""
    if not isinstance(name, str) or name not in ("playouts", "open"):
        raise InputError(f"method must be playouts or open, not {quoted(name)}")
    if not isinstance(view, HalfSeenView):
        return _method(name, view, named, samples, seed, limits, where)
    ways, refusals = [], []
    for way in view.ways:
        try:
            Sampler(way, where).draw(tries=_DRAWS)  # What came before the first lead may rule it out.
            ways.append(_method(name, way, named, samples if len(view.ways) == 1 else 0, seed, limits, where))
        except InputError as refusal:
            refusals.append(refusal)
    if not ways:
        raise refusals[0]
    mixed = _Mixed([way.evaluator for way in ways], [way.draw for way in ways])
    method = replace(ways[0], view=view, ways=ways)
    if view.phase == Phase.PLAY:
        runs = (Hand.from_bits(run) - view.unsure for run in method.runs)
        method.plans = [(Action("play", Hand(lowest_first(run, view.ranking)[:1])),) for run in runs if run]
    else:
        method.plans = [plan for plan in method.plans if not cards_of(plan) & view.unsure]
    if len(view.ways) > 1 or view.forgotten:  # Then nothing is proved.
        method.evaluator, method.draw, method.every, method.sure_plans = mixed, mixed.draw, None, ()
    method.facts = method.facts and cache(partial(_exact_facts, method, samples, limits))
    return method


class _DealsByWay(Deals):
    def __init__(self, parts: Sequence[tuple[int, Deals]]) -> None:
        self.parts, self.weights = parts, array("d", (weight for _, part in parts for weight in part.weights))


class _Mixed:
    """An evaluator and a draw for several ways at once, which take the deals in turn."""

    def __init__(self, evaluators: Sequence[Evaluator], draws: Sequence[Callable[[str, range], Deals]]) -> None:
        self._evaluators, self._draws, first = evaluators, draws, evaluators[0]
        self.job, self.shortest_round, self.parallel = first.job, first.shortest_round, first.parallel

    def draw(self, stream: str, numbers: range) -> Deals:
        count = len(self._draws)
        own = (range(-((way - numbers.start) // count), -((way - numbers.stop) // count)) for way in range(count))
        return _DealsByWay([(way, self._draws[way](f"{stream} {way}", part)) for way, part in enumerate(own) if part])

    def outcomes(self, deals: Deals, plans: Sequence[Plan]) -> list[Outcomes]:
        assert isinstance(deals, _DealsByWay)
        joined: list[Outcomes] = [{} for _ in plans]
        for way, part in deals.parts:
            for own, more in zip(joined, self._evaluators[way].outcomes(part, plans), strict=True):
                add_outcomes(own, more | {"way": array("b", [way]) * len(part.weights)})
        return joined


def _method(
    name: str, view: View, named: Sequence[Plan], samples: int, seed: int, limits: Limits, where: Sequence[Fact]
) -> Method:
    """The open method draws deals evenly and solves them. Playouts draw by what was done, and solve only endings."""
    sampler, hand, in_play = Sampler(view, where), fast_hand(view), view.phase == Phase.PLAY
    leanings = plans_by_policy(view, hand)
    plans = list(leanings) if in_play else list(dict.fromkeys([*leanings, *named]))
    few = in_play and sampler.candidates <= (samples if name == "open" else min(samples, MOST_LISTED))
    listed = sampler.every() if few else []
    if limits.time_limit < inf:  # Whichever are valued in time must be a fair sample.
        listed.sort(key=lambda deal: chance(seed, deal))
    if name == "open":
        every = Deals(view.rules, array("d", [1]) * len(listed), samples=listed) if few else None
        # One search values every card, and a short call is cheap, so there nothing is gained by dropping plans.
        rounds = 1 if in_play or (view.phase == Phase.TRUMP and view.rules.tricks <= 10) else 8
        evaluator = OpenCards(view, hand, limits)
        return Method(name, view, hand, plans, evaluator, partial(sampler.evenly, seed), every, rounds, leanings)
    reader, rounds = Reader(view, sampler, hand, seed), 1 if view.phase == Phase.TRUMP else 4
    every = reader.weighted(listed) if few else None
    method = Method(name, view, hand, plans, Playouts(hand), reader.draw, every, rounds, leanings)
    if in_play:
        tricks, cards = hand.sure_line()
        method.sure_tricks = view.won[view.seat] + tricks
        method.sure_plans = [plan for plan in plans if plan[0].cards.bits & cards]
    # With a card still face down, a listed deal has an order that a playout would shuffle.
    if every and (view.tricks_left <= ENDING or view.rules.piles):
        method.evaluator = OpenCards(view, hand, limits, MATCH_STAKE)
    else:
        method.facts = cache(partial(_exact_facts, method, samples, limits))
    return method


def _exact_facts(method: Method, samples: int, asked: Limits) -> Race:
    """This is done only when a figure is read, so it has a clock of its own."""
    limits = Limits(min(asked.time_limit, LONGEST_FACTS), asked.stop, asked.threads, asked.table_mb)
    ways = method.ways or [method]
    searches = budget(method.view.rules, method.view.tricks_left).exact_searches
    deals = min(max(searches // len(method.plans), 4), samples)
    evaluators = [ExactFacts(way.view, way.hand, limits) for way in ways]
    if method.every and len(method.every.weights) <= deals:
        race = replace(method, evaluator=evaluators[0]).race(limits)
    else:
        mixed = _Mixed(evaluators, [way.draw for way in ways])
        race = Race(mixed, method.plans, mixed.draw, limits, stream="facts")
        race.run(deals)
    limits.let_interrupt_through()
    return race
