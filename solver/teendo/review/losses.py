"""What one choice lost, on what its player knew.

Most choices are sound, and a few hundred deals show it. Only a suspect gets more: first to find the best plan, and
then fresh ones to measure the gap to it. The best of many plans is partly the luckiest, which fresh deals undo.
"""

from functools import partial
from typing import NamedTuple

from teendo.advice.advise import MOST_SAMPLES
from teendo.advice.weighing.estimates import Estimate
from teendo.advice.weighing.methods import MOST_LISTED, Method, playout_method
from teendo.advice.weighing.plans import Plan
from teendo.advice.weighing.race import Race
from teendo.core.checks import whole_number
from teendo.core.system import fresh_seed
from teendo.game.actions import Phase
from teendo.review.steps import Made
from teendo.solving.limits import Limits

MISTAKE = 0.2  #: The least loss that is called one, in points,
SLIGHT = 0.1  #: and what it must surely exceed. A smaller loss is not held against a player.
SAMPLES = 8_000  #: The most deals for one choice.
#: As parts of those: the first look, the most for finding the best plan, and each round of measuring.
SCREEN, SEARCH, MEASURE = 1 / 16, 1 / 4, 1 / 4


class Loss(NamedTuple):
    best: Plan
    points: Estimate  #: Never below zero.
    samples: int
    measured: bool  #: On every deal, or on deals that had no part in finding `best`.

    @property
    def is_mistake(self) -> bool:
        return self.measured and self.points.mean >= MISTAKE and self.points.mean - self.points.margin > SLIGHT

    @property
    def is_sound(self) -> bool:
        return self.points.mean < SLIGHT and self.points.mean + self.points.margin < MISTAKE + SLIGHT


def read_effort(samples: int | None, seed: int) -> tuple[int, int]:
    return SAMPLES if samples is None else whole_number(samples, "samples", 1, MOST_SAMPLES), fresh_seed(seed)


def method_for(made: Made, samples: int, seed: int, limits: Limits) -> Method:
    method = playout_method(made.view, [made.plan], min(samples, MOST_LISTED), seed, limits)
    method.evaluator.parallel = False  # The threads take a choice each.
    return method


def weigh(made: Made, method: Method, samples: int, limits: Limits) -> Loss:
    chosen = _standing_for(made, method)
    if len(method.plans) == 1:
        return Loss(made.plan, Estimate(0.0, 0.0), 0, measured=True)
    if method.every:
        race = Race(method.evaluator, method.plans, method.every.__getitem__, limits)
        race.run(len(method.every.weights))
        return _loss(made, chosen, race.leader(), race, exact=not race.out_of_time)

    race = Race(method.evaluator, method.plans, partial(method.draw, ""), limits)
    race.run(max(int(SCREEN * samples), 1), rounds=4, keep=[chosen])
    rivals = [plan for plan in race.running if plan != chosen]
    if race.out_of_time or all(sum(race.figure("points", plan, chosen)) < MISTAKE for plan in rivals):
        return _loss(made, chosen, race.leader(), race)
    if len(rivals) > 1:
        race.run(int(SEARCH * samples), rounds=8, keep=[chosen])
    best = race.leader()
    if best == chosen or race.out_of_time or race.deals >= samples:
        return _loss(made, chosen, best, race)

    fresh = Race(method.evaluator, [best, chosen], partial(method.draw, "fresh"), limits)
    while True:
        fresh.run(min(fresh.deals + max(int(MEASURE * samples), 1), samples - race.deals))
        gap = fresh.figure("points", best, chosen)
        if abs(gap.mean - MISTAKE) > gap.margin or fresh.out_of_time or race.deals + fresh.deals >= samples:
            return _loss(made, chosen, best, fresh, after=race)


def _standing_for(made: Made, method: Method) -> Plan:
    """Return the plan that is valued for the choice: itself, or that of an equal card."""
    if made.view.phase != Phase.PLAY:
        return made.plan
    equals = next(run for run in method.hand.equal_cards() if run & made.plan[0].cards.bits)
    return next(plan for plan in method.plans if plan[0].cards.bits & equals)


def _loss(made: Made, chosen: Plan, best: Plan, race: Race, *, after: Race | None = None, exact: bool = False) -> Loss:
    """`after` is the race that found `best`, if `race` did not."""
    gap, deals = race.figure("points", best, chosen), race.deals + (after.deals if after else 0)
    margin, measured = 0 if exact else gap.margin, exact or after is not None
    if best == chosen and not exact:
        margin = max((race.figure("points", plan, chosen).margin for plan in race.running), default=margin)
    # Where a hand can win the match, tricks that are given up for that are no loss.
    if gap.mean <= 0 or race.figure("merit", best, chosen).mean <= 0:
        return Loss(made.plan, Estimate(0.0, margin), deals, measured)
    return Loss(best, Estimate(gap.mean, margin), deals, measured)
