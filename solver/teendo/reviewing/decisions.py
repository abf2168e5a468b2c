"""One choice as it is judged on what its player knew, and that in plain words."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import inf
from typing import NamedTuple

from teendo.advice.advise import MOST_SAMPLES
from teendo.advice.methods import MOST_LISTED, Method, method_for
from teendo.advice.plans import TAKE, Plan, cards_of, gift_plan
from teendo.advice.race import Estimate, Race
from teendo.advice.reasons.choosing import Rival, find_reason
from teendo.advice.reasons.play import SURE_LINE
from teendo.core.cards import NO_CARDS, Hand
from teendo.core.errors import whole_number
from teendo.deals.dealing import fresh_seed
from teendo.game.actions import PASS, Action, Phase, in_words
from teendo.game.view import View
from teendo.reviewing.costs import Verdict
from teendo.solving.limits import Limits
from teendo.told.sides import HalfSeenView

SURE = "sure_line"  #: The kind of reason for giving up a sure line.


@dataclass(frozen=True)
class Decision:
    """A card, a call or any other choice. The gifts to one player are one, and so are the sand and its discard."""

    view: View = field(repr=False)  #: What the player knew.
    action: Action
    best: Action  #: `action` itself, if nothing was found to be better.
    loss: float  #: The tricks that it gave up beside `best`, on average. Points, where full caught or owing is in it.
    margin: float  #: How far `loss` may be off, with 95% confidence.
    samples: int  #: The deals that were tried.
    mistake: bool  #: It lost too much for chance to explain.
    sound: bool  #: It lost next to nothing. A choice that is neither was a small slip, or too close to tell.
    # The rest is empty unless it is a mistake, or was asked about with `why`.
    why: str = ""  #: A sentence for the player.
    kind: str = ""  #: Of that reason; "gain" if it says only what `best` gains.
    habit: str = ""  #: Such as "not drawing trumps".
    facts: Mapping[str, object] = field(default_factory=dict, compare=False)  #: Those in `why`, by name.
    #: What it cost with all the cards in view, if they are known and it cost anything.
    verdict: Verdict | None = field(default=None, compare=False)
    #: In a half-remembered hand, the cards of `view` that only stand in for those that nobody named.
    _unnamed: Hand = field(default=NO_CARDS, repr=False)
    sure: int = 0  #: The tricks that its player could see were sure with another card, if this one may give them up.

    @property
    def seat(self) -> int:
        return self.view.seat

    @property
    def unlucky(self) -> bool:
        """Whether it was sound, but cost a sure trick as the cards lay. To risk what was sure is never luck."""
        return self.sound and self.verdict is not None and self.verdict.after >= self.sure

    @property
    def trick(self) -> int | None:
        """From 1. None before the first lead."""
        return len(self.view.leaders) if self.action.verb == "play" else None

    def spell(self, action: Action) -> str:
        """Return `action` or `best` as it is typed. A small card that was not remembered is an x, as in "xS"."""
        return " ".join(f"x{word[1]}" if word in self._unnamed else word for word in str(action).split())

    def say(self, action: Action) -> str:
        """Return `action` or `best` as the subject of a sentence: "K♠", "calling hearts"."""
        return masked(in_words(self.view.phase, (action,)), self._unnamed)


def masked(text: str, unnamed: Hand) -> str:
    for card in unnamed:
        text = text.replace(card.symbol, f"x{card.suit.symbol}")
    return text


# The choices of a hand, each with the view from which it was made.

Taken = tuple[View, Action]


class Made(NamedTuple):
    """A choice: one step, or several that are decided together."""

    view: View
    plan: Plan
    verdict: Verdict | None = None  #: If it cost anything as the cards lay.


def choices_made(steps: Iterable[Taken]) -> list[Made]:
    """Join the gifts to one player, and the sand to its discard. Leave out forced steps, and blind pulls."""
    made: list[Made] = []
    for view, action in steps:
        plan: Plan = (action.blind,)
        last = made[-1] if made and made[-1].view.seat == view.seat else None
        if last and last.plan == (TAKE,) and view.phase == Phase.DISCARD:
            made[-1] = Made(last.view, (PASS,) if action.cards == view.sand else (TAKE, action))
        elif view.phase == Phase.GIVE:
            if last and last.view.phase == Phase.GIVE and last.view.debts[0].debtor == view.debts[0].debtor:
                view, plan = last.view, (*made.pop().plan, action)
            made.append(Made(view, gift_plan(view, cards_of(plan))))
        else:
            made.append(Made(view, plan))
    # Listing the discards is slow, and there are always many.
    open_choices = (it for it in made if it.view.phase == Phase.DISCARD or len(it.view.legal) > 1)
    return [it for it in open_choices if it.plan not in ((TAKE,), (Action("pull"),))]


# What one choice lost, on what its player knew.
#
# Most choices are sound, and a few hundred deals show it. Only a suspect gets more: first to find the best plan, and
# then fresh ones to measure the gap to it. The best of many plans is partly the luckiest, which fresh deals undo.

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
    deals = zip(better.get("way", ()), better["points"], worse["points"], race.weights, strict=False)
    for way, more, fewer, weight in deals:
        gaps[way] += weight * (more - fewer - SLIGHT)
    return all(gap > 0 for gap in gaps.values())


# From the choices of a hand to a decision on each.


def judge_choices(choices: Sequence[Made], samples: int, seed: int, limits: Limits) -> list[Decision]:
    """Return a decision for each. Those that the limits left no time for have no samples, and an endless margin."""
    judged = limits.map(lambda made: decide(made, samples, seed, limits), choices, limits.progress)
    limits.let_interrupt_through()
    for view, plan, verdict in choices[len(judged) :]:
        judged.append(Decision(view, _as_one(plan), _as_one(plan), 0, inf, 0, False, False, verdict=verdict))
    return judged


def decide(made: Made, samples: int, seed: int, limits: Limits, *, explained: bool = False) -> Decision:
    """If it is to be `explained`, a small slip gets its reason too."""
    view = made.view
    method = method_for("playouts", view, [made.plan], min(samples, MOST_LISTED), seed, limits)
    method.evaluator.parallel = False  # The threads take a choice each.
    loss = weigh(made, method, samples, limits)
    unnamed, unsure = (view.unnamed, view.unsure) if isinstance(view, HalfSeenView) else (NO_CARDS, NO_CARDS)
    sure = 0 if not method.sure_plans or method.standing_for(made.plan) in method.sure_plans else method.sure_tricks
    decision = Decision(view, _as_one(made.plan), _as_one(loss.best), *loss.points, loss.samples, False, False)
    decision = replace(decision, verdict=made.verdict, _unnamed=unnamed, sure=sure)
    if loss.is_mistake or (explained and loss.points.mean >= SLIGHT / 2):
        kind, text, habit, facts = find_reason(method, loss.best, [Rival(made.plan, loss.points.mean)])
    elif sure and _risks_it_for_nothing(made, method, samples, limits):
        decision = replace(decision, best=method.sure_plans[0][0])
        text = f"{decision.best.subject} makes sure of {sure} tricks however the cards lie, and this cannot gain more."
        kind, habit, facts = SURE, SURE_LINE.habit, {"tricks": sure}
    else:  # A better card may have been among those that the player does not remember.
        return replace(decision, sound=loss.is_sound and not unsure)
    is_mistake = loss.is_mistake or kind == SURE
    decision = replace(decision, mistake=is_mistake, sound=loss.is_sound and not is_mistake)
    return replace(decision, why=masked(text, unnamed), kind=kind, habit=habit, facts=facts)


def _risks_it_for_nothing(made: Made, method: Method, samples: int, limits: Limits) -> bool:
    """Tell whether a card falls short of the sure line in some deal, and beats it in none."""
    chosen, own = method.standing_for(made.plan), f"tricks {made.view.seat}"
    race = replace(method, plans=[chosen]).race(limits)
    for deals in () if method.every else (int(SCREEN * samples) + 1, samples):
        if not race.deals or max(race.outcomes[chosen][own]) <= method.sure_tricks:
            race.run(deals)
    tricks = race.outcomes[chosen][own]
    if not method.every and race.deals < SCREEN * SAMPLES:
        return False
    return min([*tricks, made.verdict.after if made.verdict else inf]) < method.sure_tricks >= max(tricks)


def _as_one(plan: Plan) -> Action:
    if plan[0].verb == "give":
        return Action("give", cards_of(plan))
    return plan[-1] if plan[0] == TAKE else plan[0]
