"""How good the advice is, found by playing. Every figure in docs/advice.md comes from here.

    python benches/strength.py duplicate 3-2-5 --deals 400    the solver bot against rules bots
    python benches/strength.py scoring --deals 200            other ways to score a sampled deal, against the share
    python benches/strength.py calls --deals 200              a call's predicted tricks, against those then taken
    python benches/strength.py coverage --deals 100           how often the 95% interval holds the true figure
    python benches/strength.py defaults --deals 5             the cost and precision of the default samples

All use one thread and fixed numbers of samples, so only their times depend on the machine.
Under `timeout`, `duplicate` and `calls` finish the deal in hand and report on those played.
"""

import argparse
import signal
import time
from statistics import fmean, quantiles

import teendo
from teendo.advice.advise import usual_budget
from teendo.advice.weighing.adviser import tricks_left
from teendo.advice.weighing.judging import Judge
from teendo.advice.weighing.race import margin
from teendo.bots.solver_bot import follow_advice
from teendo.bots.turns import play_hand
from teendo.solving.engine import search_selfishly

RULES_BOT, SOLVER_BOT = teendo.BOTS["rules"], teendo.BOTS["solver"]
ENOUGH = teendo.Stop()
SELFISH_FROM = 6  # Tricks left.


class ByGuarantee(Judge):
    def outcome(self, proof, quota, caught):
        outcome = super().outcome(proof, quota, caught)
        guaranteed = self.view.won[self.view.seat] + proof.tricks[self.view.seat]
        return outcome._replace(merit=guaranteed + 1e-6 * outcome.tricks, points=guaranteed - quota)


class SelfishLate(Judge):
    """Each deal has its own rivals, drawn by lot, since nobody knows how the others break ties."""

    def outcomes(self, sample, plans):
        outcomes = super().outcomes(sample, plans)
        if tricks_left(self.view) > SELFISH_FROM:
            return outcomes
        lot = hash(sample)
        rivals = tuple((seat + 1 + (lot >> seat & 1)) % 3 for seat in range(3))
        with self.solver.limits.searcher(self.view.rules) as searcher:
            after = dict(search_selfishly(searcher, self.ending(sample), rivals, True)[1])
        return [
            outcome._replace(merit=after[plan[0].cards.bits][self.view.seat] + 1e-6 * outcome.merit)
            for plan, outcome in zip(plans, outcomes, strict=True)
        ]


class TimedSolver:
    """The solver bot with a judge of choice, and the CPU time of each of its decisions."""

    def __init__(self, judging=Judge):
        self.judging, self.seconds = judging, []

    def __call__(self, view, rng):
        start = time.process_time()
        action = follow_advice(view, rng, self.judging)
        self.seconds.append(time.process_time() - start)
        return action

    def __str__(self):
        mean, worst = fmean(self.seconds), max(self.seconds)
        slow = quantiles(self.seconds, n=100, method="inclusive")[-1]
        return f"{mean * 1e3:.1f} ms a decision, 99% within {slow * 1e3:.0f}, at worst {worst * 1e3:.0f}"


def figure(values):
    return f"{fmean(values):+.2f} ± {margin(values):.2f}"


def duplicate(game, deals, seed):
    bot = TimedSolver()
    result = teendo.play_duplicate(game, [bot, RULES_BOT], deals=deals, seed=seed, stop=ENOUGH)
    low, high = result.interval[0]
    print(f"{game}, {result.hands_played} hands: {result.up[0]:+.2f} a hand ({low:+.2f} to {high:+.2f}); {bot}")


def scoring(game, deals, seed):
    """The judges play the same deals, two at a time, so that their difference has an interval of its own."""
    seeds, results = range(seed * deals, seed * deals + deals // 2), {}
    for name, judging in {"share": Judge, "guaranteed": ByGuarantee, "selfish late": SelfishLate}.items():
        bot = TimedSolver(judging)
        results[name] = [teendo.play_duplicate(game, [bot, RULES_BOT], deals=2, seed=each).up[0] for each in seeds]
        gaps = [own - share for own, share in zip(results[name], results["share"], strict=True)]
        print(f"{name}, {3 * deals} hands: {figure(results[name])}; against share {figure(gaps)}; {bot}", flush=True)


def calls(game, deals, seed):
    tables = {
        "three rules": [RULES_BOT] * 3,
        "solver calls": [SOLVER_BOT, RULES_BOT, RULES_BOT],
        "three solver": [SOLVER_BOT] * 3,
    }
    rows = []
    for number in range(deals):
        state = teendo.GameState.start(game, seed=seed * deals + number, dealer=2)
        advice = teendo.advise_trump(state.view().hand, game=game, samples=100, seed=number, threads=1)
        called = state.apply(f"trump {advice.best}")
        taken = [play_hand(called, bots).standing.hands[-1].tricks[0] for bots in tables.values()]
        rows.append((advice[advice.best].tricks, *taken))
        if ENOUGH.is_set() and len(rows) >= 3:
            break
    rows.sort()
    third = len(rows) // 3
    parts = {"weakest": rows[:third], "middle": rows[third:-third], "strongest": rows[-third:], "all": rows}
    for name, part in parts.items():
        predicted, *taken = zip(*part, strict=True)
        columns = (f"{table} {fmean(it):.2f} ± {margin(it):.2f}" for table, it in zip(tables, taken, strict=True))
        print(f"{name}, {len(part)} calls: predicted {fmean(predicted):.2f}; {'; '.join(columns)}")


def coverage(game, deals, seed):
    cards, held = "AS 9S KH QH AD", []
    truth = teendo.advise_trump(cards, game=game, samples=20_000, seed=seed, threads=1)
    errors = []
    for run in range(deals):
        advice = teendo.advise_trump(cards, game=game, samples=100, seed=seed + 1 + run, threads=1)
        held += [
            low <= truth[choice.action].tricks <= high for choice in advice.choices for low, high in [choice.interval]
        ]
        errors.append(advice.choices[0].tricks - truth[advice.choices[0].action].tricks)
    print(
        f"{cards}: {fmean(held):.1%} of {len(held)} intervals hold; the winner's figure is off by {fmean(errors):+.3f}"
    )


def defaults(game, deals, seed):
    """Ask for the first decision of each kind in the second hand of a match, so that there are debts."""
    for number in range(deals):
        first = play_hand(teendo.GameState.start(game, seed=seed + number), [RULES_BOT] * teendo.Rules(game).seats)
        state = first if first.standing.winners else play_hand(first, [RULES_BOT] * first.rules.seats)
        views = {before.phase: before.view() for before, _ in reversed(list(state.history())) if before.legal[1:]}
        for phase, view in views.items():
            usual, start = usual_budget(view), time.process_time()
            advice = teendo.advise(view, samples=usual.samples, seed=number, threads=1)
            low, high = advice.choices[0].interval
            print(
                f"{game} {phase}, {len(advice.choices)} choices: ±{(high - low) / 2:.2f} on {advice.samples} deals "
                f"in {time.process_time() - start:.2f} s of CPU time; the usual limit is {usual.seconds:g} s",
                flush=True,
            )


if __name__ == "__main__":
    experiments = {run.__name__: run for run in (duplicate, scoring, calls, coverage, defaults)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("experiment", choices=experiments)
    parser.add_argument("game", nargs="?", default="3-2-5", choices=teendo.GAMES)
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.experiment in ("duplicate", "calls"):
        signal.signal(signal.SIGTERM, lambda *_: ENOUGH.set())
    experiments[arguments.experiment](arguments.game, arguments.deals, arguments.seed)
