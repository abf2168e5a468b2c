"""Comparing plans on the same deals, whatever it is that values them.

Deal i depends only on the seed and i, and plans are dropped only at fixed counts of deals. So the threads change
how soon the answer comes and nothing else.
"""

import time
from array import array
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf, sqrt
from typing import Any, NamedTuple, Protocol

from teendo.advice.plans import Plan
from teendo.advice.policy import moments
from teendo.advice.sampler import Deals
from teendo.solving.limits import Limits, Progress

#: A plan's figures for the whole hand, each with one value a deal. Every evaluator gives:
#:   merit      what plans are compared by: the points, and what winning or losing the match is worth
#:   rank       the same, with a trace of anything that should settle a tie
#:   points     up or down
#:   wins       the match
#:   tricks N   of seat N
#:   made N     its quota
#: and, where some cards are unnamed:
#:   way        the number of the way in which they fell
Outcomes = dict[str, "array[Any]"]

LONGEST_ROUND = 1024  # Jobs.
HOPELESS = 1.5  #: A plan is dropped when it trails the leader by this many 95% margins.

# Weighted means, and how far they can be trusted.


class Estimate(NamedTuple):
    mean: float
    margin: float  #: Half the width of the 95% interval.


def estimate(values: "array[Any]", weights: "array[float]", less: "array[Any] | None" = None) -> Estimate:
    """Return the mean of the values, or of their gaps to `less`. Uneven weights count as fewer deals."""
    weight, total, squares, spread = moments(values, less or values[:0], weights)
    count = weight * weight / squares
    if count < 1.5:
        return Estimate(total / weight, inf)
    # One more deal that is off by a trick, so that a few deals that happen to agree do not look certain.
    variance = (spread * (count / weight) * (count / weight) + 1) / (count - 1)
    student = 1.96 + 2.4 / (count - 1) + 8.4 / ((count - 1) * (count - 1) * (count - 1))  # Within 3% of Student's t.
    return Estimate(total / weight, student * sqrt(variance / count))


def plain_estimate(values: Sequence[float]) -> Estimate:
    return estimate(array("d", values), array("d", [1]) * len(values))


def add_outcomes(outcomes: Outcomes, more: Outcomes) -> None:
    for figure, values in more.items():
        outcomes.setdefault(figure, values[:0]).extend(values)


class Evaluator(Protocol):
    job: int  #: The deals that one thread takes at a time.
    shortest_round: int
    parallel: bool

    def outcomes(self, deals: Deals, plans: Sequence[Plan]) -> list[Outcomes]: ...


@dataclass
class Race:
    """One plan's outcomes are those of the first so many deals, so any two plans can be compared deal by deal."""

    evaluator: Evaluator
    plans: Sequence[Plan]
    draw: Callable[[str, range], Deals]  #: From a named stream.
    limits: Limits
    progress: Progress | None = None
    stream: str = ""
    #: Added to a plan's total over all the deals, so that it counts for less the more there are.
    head_starts: Mapping[Plan, float] = field(default_factory=dict)
    prices: Mapping[Plan, float] = field(default_factory=dict)  #: Taken off a plan's points in every deal.

    def __post_init__(self) -> None:
        self.outcomes: dict[Plan, Outcomes] = {plan: {} for plan in self.plans}
        self.weights = array("d")
        self.running = list(self.plans)
        self.abandoned = 0  #: Deals that were being solved when the time ran out.
        self.out_of_time = False

    @property
    def deals(self) -> int:
        return len(self.weights)

    def run(self, deals: int, *, until: float = inf, rounds: int = 1, keep: Collection[Plan] = ()) -> None:
        """Value this many deals, beginning none after the time `until`.

        Between `rounds`, hopeless plans other than those to `keep` are dropped. Then it ends when one is left.
        """
        step = min(max(self.evaluator.shortest_round, deals // rounds), LONGEST_ROUND * self.evaluator.job)
        while self.deals < deals and not self.out_of_time:
            self._round(range(self.deals, min(self.deals + step, deals)), deals, until)
            if rounds > 1 and not self.out_of_time:
                leader = self.leader()
                self.running = [plan for plan in self.running if plan in keep or not self._hopeless(plan, leader)]
                if len(self.running) == 1:
                    return

    def afresh(self, plans: Sequence[Plan]) -> "Race":
        """Return a race on other deals. A winner owes its place partly to luck, which they do not repeat."""
        return Race(self.evaluator, plans, self.draw, self.limits, stream="fresh", prices=self.prices)

    def _round(self, numbers: range, deals: int, until: float) -> None:
        size = self.evaluator.job

        def value(job: range) -> tuple[Deals, list[Outcomes], bool] | None:
            if job.start and time.monotonic() >= until:
                return None
            drawn = self.draw(self.stream, job)
            outcomes = self.evaluator.outcomes(drawn, self.running)
            return drawn, outcomes, self.limits.reached and any(any(own.get("doubt", ())) for own in outcomes)

        def report(done: int, _: int) -> None:
            if self.progress:
                self.progress(min(numbers.start + done * size, numbers.stop), deals)

        jobs = [numbers[start : start + size] for start in range(0, len(numbers), size)]
        begun = [job for job in self.limits.map(value, jobs, report, parallel=self.evaluator.parallel) if job]
        # What the clock cut off may have hardly begun, so it counts only when there is nothing else.
        counted = [job for job in begun if not job[2]] or ([] if self.deals else begun)
        for drawn, outcomes, _ in counted:
            self.weights += drawn.weights
            for plan, more in zip(self.running, outcomes, strict=True):
                for name in more.keys() & {"points", "merit", "rank"} if plan in self.prices else ():
                    more[name] = array("d", [each - self.prices[plan] for each in more[name]])
                add_outcomes(self.outcomes[plan], more)
        self.abandoned += (len(begun) - len(counted)) * size
        self.out_of_time = len(counted) < len(jobs)

    def figure(self, name: str, plan: Plan, less: Plan | None = None) -> Estimate:
        """Return a plan's mean, or how far it is ahead of the plan `less` on the deals that both had."""
        return estimate(self.outcomes[plan][name], self.weights, self.outcomes[less][name] if less else None)

    def leader(self) -> Plan:
        """Return the best of the plans still running; between equals, the first."""

        def total(plan: Plan) -> float:
            return round(self.figure("rank", plan).mean * self.deals + self.head_starts.get(plan, 0), 9)

        return max(self.running, key=total)

    def _hopeless(self, plan: Plan, leader: Plan) -> bool:
        gap = self.figure("merit", plan, leader)
        return gap.mean + HOPELESS * gap.margin < 0
