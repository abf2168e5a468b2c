"""From a method to its advice: how many deals to value, and what they add up to."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import hypot, inf
from typing import TypeVar

from teendo.advice.choices import Choice, Estimates
from teendo.advice.reasons.hint import why_best
from teendo.advice.weighing.methods import Method
from teendo.advice.weighing.notes import WorkDone, notes_for
from teendo.advice.weighing.plans import Plan, tricks_left
from teendo.advice.weighing.race import Race
from teendo.core.cards import Hand
from teendo.core.tricks import lowest_first
from teendo.game.actions import Action
from teendo.game.standing import tricks_to_win
from teendo.game.view import View
from teendo.solving.limits import Limits

AdviceKind = TypeVar("AdviceKind", bound=Estimates)

COMPARING_PART = 0.7  #: Of a time limit, the most that may go to comparing.
FEWEST_FRESH = 12
WIDEST_ANSWER = 0.75  #: Tricks. If time runs out with the best choice less sure than this, there is no answer yet.


@dataclass
class Adviser:
    view: View
    method: Method
    samples: int
    seed: int
    limits: Limits
    named: Sequence[Plan] = ()  #: Plans to value on every deal, however hopeless.

    def advise(self, kind: type[AdviceKind]) -> AdviceKind:
        """Compare the plans on half of the deals, then measure the winner afresh on the other half."""
        race = self._compare((self.samples + 1) // 2, COMPARING_PART)
        if self.method.every:
            return self._answer(kind, race, None)
        fresh = race.afresh([race.leader()])
        fresh.progress, fresh.out_of_time = lambda done, _: self._report(race.deals + done), self.limits.reached
        fresh.run(self.samples - race.deals)
        return self._answer(kind, race, fresh)

    def choose(self, trust: float = 0) -> Plan:
        """Return the best plan, spending every deal on the comparison. The policy's guesses count as `trust` deals."""
        race = self._compare(self.samples, 1, trust)
        self.limits.let_interrupt_through()
        return race.leader()

    def _report(self, done: int, _: int = 0) -> None:
        self.limits.report(done, self.samples)

    def _compare(self, deals: int, part_of_time: float, trust: float = 0) -> Race:
        method = self.method
        race = method.race(self.limits, self.limits.progress if method.every else self._report)
        if not method.every:
            race.head_starts = {plan: trust * leaning for plan, leaning in method.leanings.items()}
            until = time.monotonic() + part_of_time * self.limits.time_left()
            named = [method.standing_for(plan) for plan in self.named]
            race.run(deals, until=until, rounds=method.rounds, keep=[*named, *method.sure_plans])
        if self._takes_the_sure_line(race):
            race.running = [plan for plan in race.running if plan in method.sure_plans]
        return race

    def _takes_the_sure_line(self, race: Race) -> bool:
        """Return whether it wins the match, or nothing did better in any deal. Samples can miss a rare ruff."""
        seat, sure = self.view.seat, self.method.sure_tricks
        if not self.method.sure_plans:
            return False
        most = max(max(outcomes[f"tricks {seat}"]) for outcomes in race.outcomes.values())
        return sure >= min(most, tricks_to_win(self.view.rules)[seat])

    def _answer(self, kind: type[AdviceKind], race: Race, fresh: Race | None) -> AdviceKind:
        self.limits.let_interrupt_through()
        races, leader = [race, fresh] if fresh else [race], race.leader()
        exhaustive = not fresh and not race.out_of_time
        # A handful of fresh deals would say less than the flattered figure does.
        enough = max(race.deals / 4, min(self.samples // 2, FEWEST_FRESH), 2)
        measure = fresh if fresh and fresh.deals >= enough else race
        plans = dict.fromkeys([leader, *self.method.plans])
        best, *others = (self._choice(plan, leader, race, measure, exhaustive) for plan in plans)
        ranked = [best, *sorted(others, key=lambda choice: round(choice.points, 9), reverse=True)]
        effort = WorkDone(
            samples=sum(each.deals for each in races),
            planned=self.samples,
            timed_out=any(each.out_of_time for each in races),
            abandoned=sum(each.abandoned for each in races),
            unfinished=sum(map(_unfinished, races)),
        )
        cut_short = effort.timed_out or effort.unfinished
        ready = not cut_short or self._margin(leader, leader, race, measure, exhaustive) <= WIDEST_ANSWER
        return kind(
            view=self.view,
            method=self.method.name,
            choices=tuple(each for choice in ranked for each in self._with_equals(choice)),
            samples=effort.samples,
            seed=self.seed,
            exhaustive=exhaustive,
            timed_out=effort.timed_out,
            unfinished=effort.unfinished,
            ready=ready,
            notes=tuple(notes_for(self.view, self.method, effort, ready, self.limits)),
            why=partial(why_best, self.method, ranked) if ready else "",
        )

    def _margin(self, plan: Plan, leader: Plan, race: Race, measure: Race, exhaustive: bool) -> float:
        own = f"tricks {self.view.seat}"
        if exhaustive:
            width = 0.0
        elif measure is race:
            width = race.figure(own, plan).margin
        else:
            differs = race.outcomes[plan][own] != race.outcomes[leader][own][: len(race.outcomes[plan][own])]
            width = hypot(measure.figure(own, leader).margin, race.figure(own, plan, leader).margin if differs else 0)
        return width + _doubt(plan, leader, race, measure)

    def _choice(self, plan: Plan, leader: Plan, race: Race, measure: Race, exhaustive: bool) -> Choice:
        """Return the leader's measured figures, moved by the plan's gap to it on the deals that they shared."""
        view, seat, seats = self.view, self.view.seat, range(self.view.rules.seats)
        left, sure = tricks_left(view), self.method.sure_tricks if plan in self.method.sure_plans else view.won[seat]

        def figure(name: str, least: float = 0, most: float = 1) -> float:
            return _within(measure.figure(name, leader).mean + race.figure(name, plan, leader).mean, least, most)

        tricks = tuple(
            figure(f"tricks {at}", sure if at == seat else view.won[at], view.won[at] + left) for at in seats
        )
        mean, width = figure(f"tricks {seat}", -inf, inf), self._margin(plan, leader, race, measure, exhaustive)
        low, high = (_within(end, sure, view.won[seat] + left) for end in (mean - width, mean + width))
        gap = race.figure("merit", plan, leader)
        gap_width = _doubt(plan, leader, race, measure) + (0 if exhaustive else gap.margin)
        can_win = tricks_to_win(view.rules)[seat] <= view.won[seat] + left
        return Choice(
            action=plan[0],
            then=plan[1:],
            equals=self.method.equals(plan),
            tricks=tricks[seat],
            interval=(low, high),
            points=figure("points", -inf, measure.figure("points", leader).mean),
            makes_quota=figure(f"made {seat}"),
            wins_match=figure("wins") if can_win else 0.0,
            tricks_by_seat=tricks,
            makes_quota_by_seat=tuple(figure(f"made {at}") for at in seats),
            safe=self._fact("safe", plan, race),
            within_reach=self._fact("within_reach", plan, race),
            close=gap.mean + gap_width > -1e-9,
            samples=len(race.outcomes[plan]["merit"]),
        )

    def _fact(self, name: str, plan: Plan, race: Race) -> float | Callable[[], float]:
        facts = self.method.facts
        return race.figure(name, plan).mean if facts is None else lambda: facts().figure(name, plan).mean

    def _with_equals(self, choice: Choice) -> Iterator[Choice]:
        """Yield the choice, and one for each equal card that it stood for."""
        yield choice
        for card in lowest_first(choice.equals, self.view.ranking):
            if (action := Action("play", Hand([card])),) not in self.method.plans:
                yield Choice(**{**vars(choice), "action": action})


def _within(value: float, least: float, most: float) -> float:
    """Also drop the dust that weights leave, so that a sure figure is a whole number."""
    return float(round(min(max(value, least), most), 12))


def _doubt(plan: Plan, leader: Plan, race: Race, measure: Race) -> float:
    """Return the most by which searches that were cut short can have moved a plan's mean."""
    if "doubt" not in race.outcomes[plan]:
        return 0.0
    return max(race.figure("doubt", plan).mean, measure.figure("doubt", leader).mean)


def _unfinished(race: Race) -> int:
    return len({at for own in race.outcomes.values() for at, doubt in enumerate(own.get("doubt", ())) if doubt})
