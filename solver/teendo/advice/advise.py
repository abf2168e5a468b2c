"""The questions that a seat can ask without seeing the other hands.

Both take `samples`, the deals to value, and `seed`; together they fix the answer on any number of `threads`.
`time_limit` and `stop` end the work early with the answer so far. With neither `samples` nor `time_limit`, both
are set to suit the decision. `progress(done, total)` counts deals.

By the usual `method`, "playouts", deals are weighted by what the others did, and played out by a learned policy that
sees one hand at a time. By "open", they are drawn evenly and solved as if everyone could see every card.
"""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import hypot, inf
from typing import TypeVar, Unpack

from teendo.advice.choices import Advice, Choice, Estimates, TrumpAdvice
from teendo.advice.evaluators import OpenCards
from teendo.advice.methods import Method, method_for
from teendo.advice.plans import SHORTLISTED, Plan, cards_of, instinct, named_plans, price_of
from teendo.advice.race import Race
from teendo.advice.reasons.choosing import unit, why_best
from teendo.core.cards import SUITS
from teendo.core.effort import Effort, budget
from teendo.core.errors import InputError, whole_number
from teendo.core.tricks import lowest_first
from teendo.deals.conditions import read_where
from teendo.deals.dealing import fresh_seed
from teendo.deals.placings import Fact
from teendo.game.actions import Action, Phase, with_card
from teendo.game.standing import tricks_to_win
from teendo.game.view import View
from teendo.solving.asking import Asking, Told, given_view, split_keywords
from teendo.solving.limits import Limits
from teendo.told.reading import tell
from teendo.told.sides import HalfSeenView, call_in

AdviceKind = TypeVar("AdviceKind", bound=Estimates)

COMPARING_PART = 0.7  #: Of a time limit, the most that may go to comparing.
FEWEST_FRESH = 12
#: Tricks. Smaller gaps may be the quirks of the policy: between cards, and between suits of one length as trump.
LEVEL, LEVEL_SUITS = 0.03, 0.08
WIDEST_ANSWER = 0.75  #: Tricks. If time runs out with the best choice less sure than this, there is no answer yet.
MOST_SAMPLES = 1_000_000
PLAYOUTS = Effort(12_000, 5)
FORCED_SAMPLES = {"playouts": 600, "open": 12}  #: With no choice to make, the figures need only be rough.


@dataclass
class Adviser:
    view: View
    method: Method
    samples: int
    seed: int
    limits: Limits
    named: Sequence[Plan] = ()  #: Plans to value on every deal, however hopeless.
    where: Sequence[Fact] = ()

    def advise(self, kind: type[AdviceKind]) -> AdviceKind:
        """Compare the plans on half of the deals, then measure the winner afresh on the other half."""
        race = self._compare((self.samples + 1) // 2, COMPARING_PART)
        if self.method.every:
            return self._answer(kind, race, None)
        fresh = race.afresh([self._pick(race)])
        fresh.progress, fresh.out_of_time = lambda done, _: self._report(race.deals + done), self.limits.reached
        fresh.run(self.samples - race.deals)
        return self._answer(kind, race, fresh)

    def choose(self, trust: float = 0) -> Plan:
        """Return the best plan, spending every deal on the comparison. The policy's guesses count as `trust` deals."""
        race = self._compare(self.samples, 1, trust)
        self.limits.let_interrupt_through()
        return race.leader()

    def _pick(self, race: Race) -> Plan:
        """Return the leader, or what a good player would choose among the plans that cannot be told from it."""
        view, leader = self.view, race.leader()

        def is_level(plan: Plan) -> bool:
            gap, is_call = race.figure("merit", plan, leader), plan[0].suit in SUITS and leader[0].suit in SUITS
            if is_call and instinct(view, plan)[0] == instinct(view, leader)[0]:
                return gap.mean > -LEVEL_SUITS
            alike = len(cards_of(plan)) == len(cards_of(leader)) > 0
            return alike and gap.mean > -LEVEL and gap.mean + (0 if self.method.every else gap.margin) > -1e-9

        return max([leader, *filter(is_level, race.running)], key=partial(instinct, view))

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
        races, leader = [race, fresh] if fresh else [race], self._pick(race)
        # A handful of fresh deals would say less than the flattered figure does.
        enough = max(race.deals / 4, min(self.samples // 2, FEWEST_FRESH), 2)
        measure = fresh if fresh and fresh.deals >= enough else race
        plans = dict.fromkeys([leader, *self.method.plans])
        best, *others = (self._choice(plan, leader, race, measure) for plan in plans)
        ranked = [best, *sorted(others, key=lambda choice: round(choice.points, 9), reverse=True)]
        timed_out, unfinished = any(each.out_of_time for each in races), sum(map(_unfinished, races))
        ready = not (timed_out or unfinished) or self._margin(leader, leader, race, measure) <= WIDEST_ANSWER
        return kind(
            view=self.view,
            method=self.method.name,
            choices=tuple(each for choice in ranked for each in self._with_equals(choice)),
            samples=sum(each.deals for each in races),
            seed=self.seed,
            exhaustive=self._is_exhaustive(race),
            timed_out=timed_out,
            unfinished=unfinished,
            ready=ready,
            notes=tuple(self._notes(races, ready)),
            why=partial(why_best, self.method, ranked) if ready else "",
        )

    def _notes(self, races: Sequence[Race], ready: bool) -> Iterator[str]:
        view, method = self.view, self.method
        if self.where:
            yield f"Supposing that {'; '.join(fact.text for fact in self.where)}."
        if not ready:
            yield "No answer yet: too little was done for the figures to mean anything."
        if isinstance(view, HalfSeenView) and view.note:
            yield view.note
        if method.name == "open":
            yield "Each deal was solved as if everyone could see every card, which flatters a strong hand."
            pulls = sum(debt.tricks for debt in view.debts) - (view.phase == Phase.RETURN)
            is_last = view.phase in (Phase.PLAY, Phase.SAND, Phase.DISCARD)
            if not is_last and (view.rules.kitty_size or pulls or view.phase == Phase.REDEAL):
                yield "The pulls, gifts, calls and discards still to come were made by teendo's own player."
        if view.phase in SHORTLISTED:
            end = "lowest" if view.ranking.trump.sign > 0 else "highest"
            yield f"Only a shortlist was compared, made from the {end} cards of each suit, and any you named."
        if any(race.out_of_time for race in races):
            why, done = "It was stopped" if self.limits.stop.is_set() else "Time ran out", sum(r.deals for r in races)
            yield f"{why} after {done:,} of {self.samples:,} deals, so another run may differ."
        if abandoned := sum(race.abandoned for race in races):
            yield f"Left out: {abandoned} being solved just then, likelier to be hard deals than easy ones."
        evaluator, cut = (method.ways or [method])[0].evaluator, sum(map(_unfinished, races))
        if cut and isinstance(evaluator, OpenCards):
            used = "What it had proved was used, and the intervals are wider by what it had not."
            yield f"In {cut:,} of the deals a search was cut short (each has {evaluator.patience:.2g} s). {used}"

    def _is_exhaustive(self, race: Race) -> bool:
        return bool(self.method.every) and not race.out_of_time

    def _margin(self, plan: Plan, leader: Plan, race: Race, measure: Race) -> float:
        own = f"tricks {self.view.seat}"
        if self._is_exhaustive(race):
            width = 0.0
        elif measure is race:
            width = race.figure(own, plan).margin
        else:
            differs = race.outcomes[plan][own] != race.outcomes[leader][own][: len(race.outcomes[plan][own])]
            width = hypot(measure.figure(own, leader).margin, race.figure(own, plan, leader).margin if differs else 0)
        return width + _doubt(plan, leader, race, measure)

    def _choice(self, plan: Plan, leader: Plan, race: Race, measure: Race) -> Choice:
        """Return the leader's measured figures, moved by the plan's gap to it on the deals that they shared."""
        view, seat, seats = self.view, self.view.seat, range(self.view.rules.seats)
        left, sure = view.tricks_left, self.method.sure_tricks if plan in self.method.sure_plans else view.won[seat]

        def figure(name: str, least: float = 0, most: float = 1) -> float:
            return _within(measure.figure(name, leader).mean + race.figure(name, plan, leader).mean, least, most)

        can_win, needs = tricks_to_win(view.rules)[seat] <= view.won[seat] + left, view.needs[seat]
        mean, points = figure(f"tricks {seat}", -inf, inf), figure("points", -inf, inf)
        # No choice is shown above the best, unless that gives up tricks for the match. Nor is a sure line below itself.
        excess = 0 if can_win else max(race.figure("points", plan, leader).mean, 0)
        in_tricks, sign = unit(view) == "tricks" or view.phase == Phase.OWE, view.ranking.trump.sign
        own = _within(mean - sign * excess * in_tricks, sure, view.won[seat] + left)
        points = _within(points + sign * (own - mean) if in_tricks else points - excess, -inf, inf)
        if (contract := plan[0].suit) and view.rules.each_contract_once:  # A trick more is not always a point more.
            gain = contract.sign * (points + price_of(view, plan))
            own = _within(view.rules.quotas_in(contract)[seat] + gain, 0, left)
        more = [0 if at == seat else figure(f"tricks {at}", view.won[at], inf) - view.won[at] + 1e-15 for at in seats]
        rest = (view.won[seat] + left - own) / sum(more)
        tricks = tuple(own if at == seat else _within(view.won[at] + rest * more[at], 0, inf) for at in seats)
        is_made = in_tricks and view.phase == Phase.PLAY and needs is not None and sure >= needs and sign > 0
        made = tuple(1.0 if at == seat and is_made else figure(f"made {at}") for at in seats)
        width = self._margin(plan, leader, race, measure)
        low, high = (_within(end, sure, view.won[seat] + left) for end in (own - width, own + width))
        gap = race.figure("merit", plan, leader)
        gap_width = _doubt(plan, leader, race, measure) + (0 if self._is_exhaustive(race) else gap.margin)
        return Choice(
            action=plan[0],
            then=plan[1:],
            equals=self.method.equals(plan),
            tricks=tricks[seat],
            interval=(low, high),
            points=points,
            price=price_of(view, plan),
            makes_quota=made[seat],
            wins_match=figure("wins") if can_win else 0.0,
            tricks_by_seat=tricks,
            makes_quota_by_seat=made,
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
            if (action := with_card("play", card),) not in self.method.plans:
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


def usual_budget(view: View, method: str) -> Effort:
    if method == "playouts":
        return PLAYOUTS
    usual = budget(view.rules).advice_in_play if view.phase == Phase.PLAY else budget(view.rules).advice_before_play
    late_in_a_long_hand = view.rules.tricks > 15 and view.tricks_left <= 12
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
    view, limits = given_view(view, trump, asking, PLAYOUTS.seconds)
    if view.phase in (Phase.DEAL, Phase.OVER):
        raise InputError("no hand is being played, so there is nothing to advise on: name an earlier moment with at")
    if view.seat != view.to_act:
        raise InputError(f"seat {view.seat} has nothing to decide: it is seat {view.to_act}'s turn")
    facts, predicates = read_where(where, view.rules, view.players, view.trump)
    if predicates:
        raise InputError(
            "advise takes only plain lengths and cards in where: 'or', 'any suit', shapes in any order, 'somebody', "
            "'nobody' and functions work in deal and simulate"
        )
    return _adviser(view, named_plans(view, consider), method, samples, seed, limits, *facts).advise(Advice)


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
    with limits.heeded():
        view = call_in(tell(hand=cards, **said) if isinstance(cards, Iterable) else tell(cards, **said))
    return _adviser(view, [], method, samples, seed, limits).advise(TrumpAdvice)


def _adviser(
    view: View, named: list[Plan], method: str, samples: int | None, seed: int | None, limits: Limits, *where: Fact
) -> Adviser:
    usual, seed = usual_budget(view, method), fresh_seed(seed)
    limits = limits.by_default(usual.seconds) if samples is None else limits
    count = usual.samples if samples is None else whole_number(samples, "samples", 1, MOST_SAMPLES)
    chosen = method_for(method, view, named, count, seed, limits, where)
    if samples is None and len(chosen.plans) == 1:
        count = FORCED_SAMPLES[method]
    return Adviser(view, chosen, count, seed, limits, named, where)
