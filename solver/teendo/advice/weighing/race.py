"""Comparing plans on the same sampled deals.

Deal i depends only on the seed and i, and plans are dropped only at fixed counts of deals. So the threads change
how soon the answer comes and nothing else.
"""

import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from math import inf, sqrt

from teendo.advice.sampling.sampler import Sample
from teendo.advice.weighing.judging import Judge, Outcome
from teendo.advice.weighing.plans import Plan
from teendo.solving.limits import Progress

SHORTEST_ROUND = 12
LONGEST_ROUND = 1024
HOPELESS = 1.5  #: A plan is dropped when it trails the leader by this many 95% margins.


def mean(values: Sequence[float]) -> float:
    return sum(values) / len(values)


def margin(values: Sequence[float]) -> float:
    """Return half the width of the mean's 95% interval."""
    count, centre = len(values), mean(values)
    if count < 2:
        return inf
    # One more deal that is off by a trick, so that a few deals that happen to agree do not look certain.
    variance = (sum((value - centre) ** 2 for value in values) + 1) / (count - 1)
    student = 1.96 + 2.4 / (count - 1) + 8.4 / (count - 1) ** 3  # Within 3% of Student's t.
    return student * sqrt(variance / count)


@dataclass
class Race:
    """One plan's outcomes are those of the first so many deals, so any two plans can be compared deal by deal."""

    judge: Judge
    plans: Sequence[Plan]
    deal: Callable[[int], Sample]
    parallel: bool = False
    progress: Progress | None = None

    def __post_init__(self) -> None:
        self.outcomes: dict[Plan, list[Outcome]] = {plan: [] for plan in self.plans}
        self.running = list(self.plans)
        self.deals = 0
        self.abandoned = 0  #: Deals that were being solved when the time ran out.
        self.out_of_time = False

    def run(self, deals: int, *, until: float = inf, keep: Collection[Plan] | None = None) -> None:
        """Solve this many deals, beginning none after the time `until`.

        With `keep`, hopeless plans other than those are dropped, and the race ends when one plan is left.
        """
        while self.deals < deals and not self.out_of_time:
            step = deals if keep is None else max(SHORTEST_ROUND, deals // 8)
            self._round(range(self.deals, min(self.deals + min(step, LONGEST_ROUND), deals)), deals, until)
            if keep is not None and not self.out_of_time:
                leader = self.leader()
                self.running = [plan for plan in self.running if plan in keep or not self._hopeless(plan, leader)]
                if len(self.running) == 1:
                    return

    def _round(self, numbers: range, deals: int, until: float) -> None:
        limits = self.judge.solver.limits

        def solve(number: int) -> tuple[list[Outcome], bool] | None:
            if number and time.monotonic() >= until:
                return None
            outcomes = self.judge.outcomes(self.deal(number), self.running)
            return outcomes, limits.reached and any(outcome.doubt for outcome in outcomes)

        def report(done: int, _: int) -> None:
            if self.progress:
                self.progress(numbers.start + done, deals)

        begun = [row for row in limits.map(solve, numbers, report, parallel=self.parallel) if row]
        # What the clock cut off may have hardly begun, so it counts only when there is nothing else.
        rows = [outcomes for outcomes, cut_off in begun if not cut_off]
        if not rows and not self.deals:
            rows = [outcomes for outcomes, _ in begun]
        for outcomes in rows:
            for plan, outcome in zip(self.running, outcomes, strict=True):
                self.outcomes[plan].append(outcome)
        self.deals += len(rows)
        self.abandoned += len(begun) - len(rows)
        self.out_of_time = len(rows) < len(numbers)

    def leader(self) -> Plan:
        """Return the best of the plans still running; between equals, the first."""
        return max(self.running, key=lambda plan: round(sum(outcome.merit for outcome in self.outcomes[plan]), 9))

    def gaps(self, plan: Plan, leader: Plan, field: str = "points") -> list[float]:
        """Return, deal by deal, how far `plan` is ahead of `leader`."""
        pairs = zip(self.outcomes[plan], self.outcomes[leader], strict=False)
        return [getattr(own, field) - getattr(best, field) for own, best in pairs]

    def _hopeless(self, plan: Plan, leader: Plan) -> bool:
        gaps = self.gaps(plan, leader)
        return mean(gaps) + HOPELESS * margin(gaps) < 0
