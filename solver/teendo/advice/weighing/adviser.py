"""From a view to its advice: how many deals to solve, and what they add up to."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import hypot, inf
from typing import TypeVar

from teendo.advice.choices import Choice, Estimates
from teendo.advice.sampling.sampler import Sampler
from teendo.advice.weighing.judging import Judge
from teendo.advice.weighing.open_hand import OpenHand
from teendo.advice.weighing.plans import SHORTLISTED, Plan, plans_for
from teendo.advice.weighing.race import Race, margin, mean
from teendo.deals.dealing import chance
from teendo.game.actions import Phase
from teendo.game.view import View
from teendo.solving.limits import Limits, Progress, SearchStopped

Kind = TypeVar("Kind", bound=Estimates)

LONGEST_DEAL = 30.0  #: The most seconds that one deal may take.
DEAL_PART = 0.2  #: Of a time limit, the most that one deal may take,
COMPARING_PART = 0.7  #: and the most that may go to comparing.
FEWEST_FRESH = 12
_THREADS_FROM = 8  # Tricks left. A shorter search takes less time than passing the GIL.


def tricks_left(view: View) -> int:
    return view.rules.tricks - len(view.played) // view.rules.seats


@dataclass
class Adviser:
    view: View
    samples: int
    seed: int
    limits: Limits
    named: Sequence[Plan] = ()
    progress: Progress | None = None
    judging: type[Judge] = Judge
    among: Sequence[Plan] = ()  #: The plans to compare, if not the usual ones.

    def __post_init__(self) -> None:
        patience = min(DEAL_PART * self.limits.time_limit, LONGEST_DEAL)
        self._judge = self.judging(self.view, OpenHand(self.view.rules, self.limits), patience)
        self._sampler = Sampler(self.view)
        self._plans = list(dict.fromkeys([*(self.among or plans_for(self.view)), *self.named]))
        self._parallel = tricks_left(self.view) >= _THREADS_FROM

    def advise(self, kind: type[Kind]) -> Kind:
        """Compare the plans on half of the deals, then measure the winner on the other half.

        The winner owes its place partly to luck, which fresh deals do not repeat.
        """
        if self.view.phase == Phase.PLAY and self._sampler.candidates <= self.samples:
            race = self._every_deal()
            return self._answer(kind, race, None, exhaustive=not race.out_of_time)
        race = self._compare((self.samples + 1) // 2, COMPARING_PART)
        fresh = Race(self._judge, [race.leader()], lambda at: self._sampler.draw(self.seed, "fresh", at))
        fresh.parallel, fresh.progress = self._parallel, lambda done, _: self._report(race.deals + done)
        fresh.out_of_time = self.limits.reached
        fresh.run(self.samples - race.deals)
        return self._answer(kind, race, fresh, exhaustive=False)

    def choose(self) -> Plan:
        """Return the best plan, spending every deal on the comparison."""
        if self.view.phase == Phase.PLAY and self._sampler.candidates <= self.samples:
            race = self._every_deal()
        else:
            race = self._compare(self.samples, 1)
        self._let_interrupt_through()
        return race.leader()

    def _report(self, done: int, _: int = 0) -> None:
        if self.progress:
            self.progress(done, self.samples)

    def _every_deal(self) -> Race:
        deals = self._sampler.every()
        if self.limits.time_limit < inf:  # Whichever are solved in time must be a fair sample.
            deals.sort(key=lambda deal: chance(self.seed, deal))
        race = Race(self._judge, self._plans, deals.__getitem__, self._parallel, self.progress)
        race.run(len(deals))
        return race

    def _compare(self, deals: int, part_of_time: float) -> Race:
        race = Race(
            self._judge, self._plans, lambda at: self._sampler.draw(self.seed, at), self._parallel, self._report
        )
        # One search values every card, and a short call is cheap, so there nothing is gained by dropping plans.
        cheap = self.view.phase == Phase.PLAY or (self.view.phase == Phase.TRUMP and self.view.rules.tricks <= 10)
        until = time.monotonic() + part_of_time * self.limits.time_limit
        race.run(deals, until=until, keep=None if cheap else self.named)
        return race

    def _let_interrupt_through(self) -> None:
        with suppress(SearchStopped):
            self.limits.check()

    def _answer(self, kind: type[Kind], race: Race, fresh: Race | None, *, exhaustive: bool) -> Kind:
        self._let_interrupt_through()
        races, leader = [race, fresh] if fresh else [race], race.leader()
        # A handful of fresh deals would say less than the flattered figure does.
        measure = (
            fresh if fresh and fresh.deals >= max(race.deals / 4, min(self.samples // 2, FEWEST_FRESH), 2) else race
        )
        plans = dict.fromkeys([leader, *self._plans])
        choices = [self._choice(plan, leader, race, measure, exhaustive) for plan in plans]
        choices[1:] = sorted(choices[1:], key=lambda choice: round(choice.points, 9), reverse=True)
        unfinished = sum(
            len({at for outcomes in each.outcomes.values() for at, outcome in enumerate(outcomes) if outcome.doubt})
            for each in races
        )
        samples, timed_out = sum(each.deals for each in races), any(each.out_of_time for each in races)
        notes = self._notes(samples, timed_out, sum(each.abandoned for each in races), unfinished)
        return kind(
            rules=self.view.rules,
            seat=self.view.seat,
            phase=self.view.phase,
            choices=tuple(choices),
            samples=samples,
            seed=self.seed,
            exhaustive=exhaustive,
            timed_out=timed_out,
            unfinished=unfinished,
            notes=notes,
        )

    def _choice(self, plan: Plan, leader: Plan, race: Race, measure: Race, exhaustive: bool) -> Choice:
        """Return the leader's measured figures, moved by the plan's gap to it on the deals that they shared."""
        own, measured = race.outcomes[plan], measure.outcomes[leader]
        trick_gaps, point_gaps = race.gaps(plan, leader, "tricks"), race.gaps(plan, leader)
        tricks = mean([outcome.tricks for outcome in measured]) + mean(trick_gaps)
        points = mean([outcome.points for outcome in measured]) + min(mean(point_gaps), 0)
        if measure is race:
            width = margin([outcome.tricks for outcome in own])
        else:
            width = hypot(
                margin([outcome.tricks for outcome in measured]), margin(trick_gaps) if any(trick_gaps) else 0
            )
        doubt = max(mean([outcome.doubt for outcome in outcomes]) for outcomes in (own, measured))
        width, gap_width = (doubt, doubt) if exhaustive else (width + doubt, margin(point_gaps) + doubt)
        fewest = self.view.won[self.view.seat]

        def possible(count: float) -> float:
            return float(min(max(count, fewest), fewest + tricks_left(self.view)))

        return Choice(
            action=plan[0],
            then=plan[1:],
            tricks=possible(tricks),
            interval=(possible(tricks - width), possible(tricks + width)),
            points=points,
            safe=mean([outcome.safe for outcome in own]),
            within_reach=mean([outcome.within_reach for outcome in own]),
            close=mean(point_gaps) + gap_width > -1e-9,
            samples=len(own),
        )

    def _notes(self, samples: int, timed_out: bool, abandoned: int, unfinished: int) -> tuple[str, ...]:
        view, notes = self.view, []
        if view.phase in SHORTLISTED:
            notes.append("Only a shortlist was compared, made from the lowest cards of each suit, and any you named.")
        if _decisions_follow(view):
            notes.append("The pulls, gifts, calls and discards still to come were made by rule of thumb.")
        if timed_out:
            why = "It was stopped" if self.limits.stop.is_set() else "Time ran out"
            notes.append(f"{why} after {samples:,} of {self.samples:,} deals, so another run may differ.")
        if abandoned:
            notes.append(f"Left out: {abandoned} being solved just then, likelier to be hard deals than easy ones.")
        if unfinished:
            notes.append(
                f"In {unfinished:,} of the deals a search was cut short (each has {self._judge.patience:.2g} s). "
                "What it had proved was used, and the intervals are wider by what it had not."
            )
        return tuple(notes)


def _decisions_follow(view: View) -> bool:
    """Return whether anything is left to decide between this choice and the first lead."""
    if view.phase in (Phase.PLAY, Phase.SAND, Phase.DISCARD):
        return False
    pulls = sum(debt.tricks for debt in view.debts) - (view.phase == Phase.RETURN)
    return bool(view.rules.kitty_size or pulls or view.phase == Phase.REDEAL)
