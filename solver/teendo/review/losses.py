"""What one choice lost, on what its player knew.

Most choices are sound, and a few hundred deals show it. Only a suspect gets more: first to find the best plan, and
then fresh ones to measure the gap to it. The best of many plans is partly the luckiest, which fresh deals undo.
"""

from collections import defaultdict
from typing import NamedTuple

from teendo.advice.advise import MOST_SAMPLES
from teendo.advice.weighing.estimates import Estimate
from teendo.advice.weighing.methods import Method
from teendo.advice.weighing.plans import Plan
from teendo.advice.weighing.race import Race
from teendo.core.checks import whole_number
from teendo.core.system import fresh_seed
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
    measured: bool  #: On every deal, or on deals that had no part in finding `best`; and it shows in every way.

    @property
    def is_mistake(self) -> bool:
        return self.measured and self.points.mean >= MISTAKE and self.points.mean - self.points.margin > SLIGHT

    @property
    def is_sound(self) -> bool:
        return self.points.mean < SLIGHT and self.points.mean + self.points.margin < MISTAKE + SLIGHT


def read_effort(samples: int | None, seed: int) -> tuple[int, int]:
    return SAMPLES if samples is None else whole_number(samples, "samples", 1, MOST_SAMPLES), fresh_seed(seed)


def weigh(made: Made, method: Method, samples: int, limits: Limits) -> Loss:
    chosen = method.standing_for(made.plan)
    if len(method.plans) == 1:
        return Loss(made.plan, Estimate(0.0, 0.0), 0, measured=True)
    race = method.race(limits)
    if method.every:
        return _loss(made, chosen, race.leader(), race, exact=not race.out_of_time)

    race.run(max(int(SCREEN * samples), 1), rounds=4, keep=[chosen])
    rivals = [plan for plan in race.running if plan != chosen]
    if race.out_of_time or all(sum(race.figure("points", plan, chosen)) < MISTAKE for plan in rivals):
        return _loss(made, chosen, race.leader(), race)
    if len(rivals) > 1:
        race.run(int(SEARCH * samples), rounds=8, keep=[chosen])
    best = race.leader()
    if best == chosen or race.out_of_time or race.deals >= samples:
        return _loss(made, chosen, best, race)

    fresh = race.afresh([best, chosen])
    while True:
        fresh.run(min(fresh.deals + max(int(MEASURE * samples), 1), samples - race.deals))
        gap = fresh.figure("points", best, chosen)
        if abs(gap.mean - MISTAKE) > gap.margin or fresh.out_of_time or race.deals + fresh.deals >= samples:
            return _loss(made, chosen, best, fresh, after=race)


def _loss(made: Made, chosen: Plan, best: Plan, race: Race, *, after: Race | None = None, exact: bool = False) -> Loss:
    """`after` is the race that found `best`, if `race` did not."""
    gap, deals = race.figure("points", best, chosen), race.deals + (after.deals if after else 0)
    margin, measured = 0 if exact else gap.margin, exact or after is not None
    if best == chosen and not exact:
        margin = max((race.figure("points", plan, chosen).margin for plan in race.running), default=margin)
    # Where a hand can win the match, tricks that are given up for that are no loss.
    if gap.mean <= 0 or race.figure("merit", best, chosen).mean <= 0:
        return Loss(made.plan, Estimate(0.0, margin), deals, measured)
    return Loss(best, Estimate(gap.mean, margin), deals, measured and _loses_in_every_way(race, best, chosen))


def _loses_in_every_way(race: Race, best: Plan, chosen: Plan) -> bool:
    """Its player knew the unnamed cards, so a choice that is right for one way of them may have been right."""
    gaps: defaultdict[int, float] = defaultdict(float)
    better, worse = (race.outcomes[plan] for plan in (best, chosen))
    for way, more, fewer, weight in zip(
        better.get("way", ()), better["points"], worse["points"], race.weights, strict=False
    ):
        gaps[way] += weight * (more - fewer - SLIGHT)
    return all(gap > 0 for gap in gaps.values())
