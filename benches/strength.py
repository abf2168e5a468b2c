"""How good the advice is, found by playing. Duplicate play is `teendo match --duplicate`.

    python benches/strength.py calibration 3-5-8 --deals 900 --bots expert    tricks predicted and then taken
    python benches/strength.py coverage 3-2-5 --deals 40                      how often a 95% interval holds its figure
    python benches/strength.py bot-time 7-8 --deals 20 --bots expert          a bot's CPU time for a decision
    python benches/strength.py waiting 9-5-2 --deals 20                       the default advice's time and precision

Hands come with the pulls and exchanges that a hand between `quick` bots left. Only the times depend on the machine.
"""

import argparse
import random
import time
from collections import defaultdict
from statistics import fmean, median, quantiles

import teendo
from teendo import Phase
from teendo.advice.race import plain_estimate
from teendo.bots.matches import play_hand

PREDICTION_SAMPLES = 200
TRUTH_SAMPLES = 120_000


def dealt(game, seed, number):
    rules = teendo.Rules(game)
    first = teendo.GameState(teendo.Standing.start(rules), seed * 10**6 + number)
    before = play_hand(first, [teendo.BOTS["quick"]] * rules.seats).standing
    return teendo.GameState(teendo.Standing.start(rules, up=before.by_seat(before.up), number=2), first.seed)


def turns(game, seed, number, bot="quick"):
    """Return the state after a whole hand, and each view in it that had a choice, with the action taken."""
    end = play_hand(dealt(game, seed, number), [teendo.BOTS[bot]] * teendo.Rules(game).seats)
    views = ((state.view(), action) for state, action in end.history())
    return end, [(view, action) for view, action in views if len(view.legal) > 1]


def calibration(game, deals, seed, bots):
    """Predict for the call that was made, and for each other player at their first card."""
    rows = defaultdict(list)
    for number in range(deals):
        end, choices = turns(game, seed, number, bots)
        hand, asked = end.standing.hands[-1], set()
        for view, action in choices if hand.caught is None else ():
            role = "calls" if view.seat == view.rules.caller else "defenders"
            if view.seat not in asked and view.phase == (Phase.TRUMP if role == "calls" else Phase.PLAY):
                asked.add(view.seat)
                made = teendo.Action("defer") if action.verb == "defer" else action  # Without the cards that it turned.
                choice = teendo.advise(view, consider=made, samples=PREDICTION_SAMPLES, seed=number, threads=1)[made]
                rows[role].append((choice.tricks, hand.tricks[view.seat], choice.makes_quota, hand.up[view.seat] >= 0))
    for role, found in rows.items():
        found.sort()
        for part, name in enumerate(["weakest", "middle", "strongest"]):
            predicted, taken, chance, made = zip(
                *found[part * len(found) // 3 : (part + 1) * len(found) // 3], strict=True
            )
            gap = plain_estimate([real - guess for guess, real in zip(predicted, taken, strict=True)])
            print(
                f"{game} among {bots}, {name} {len(taken)} {role}: predicted {fmean(predicted):.2f}, "
                f"taken {gap.mean:+.2f} ± {gap.margin:.2f}; quota {fmean(chance):.0%}, made {fmean(made):.0%}"
            )


def coverage(game, deals, seed, bots):
    """Hold the default advice at one random moment of each hand against advice on ten times the deals."""
    held, errors = [], []
    for number in range(deals):
        views = [view for view, _ in turns(game, seed, number, bots)[1] if len(view.played) < 1.5 * view.rules.tricks]
        view = random.Random(number).choice(views)
        advice = teendo.advise(view, samples=TRUTH_SAMPLES // 10, seed=2 * number)
        if advice.exhaustive:
            continue
        named = [" ".join(c.cards) if c.then else c.action for c in advice.choices]
        truth = teendo.advise(view, consider=named, samples=TRUTH_SAMPLES, seed=2 * number + 1)
        for choice, name in {
            c.equals or str(c): (c, name) for c, name in zip(advice.choices, named, strict=True)
        }.values():
            held.append(choice.interval[0] <= truth[name].tricks <= choice.interval[1])
        errors.append(advice.choices[0].tricks - truth[named[0]].tricks)
    print(f"{game}: {sum(held)} of {len(held)} intervals hold; the best choice is off by {fmean(errors):+.3f}")


def bot_time(game, deals, seed, bots):
    seconds = []
    for number in range(deals):
        for view, _ in turns(game, seed, number)[1]:
            start = time.process_time()
            teendo.BOTS[bots](view, random.Random(number))
            seconds.append(time.process_time() - start)
    slow = quantiles(seconds, n=100, method="inclusive")[-1]
    print(
        f"{game}, {len(seconds)} decisions of {bots}: mean {fmean(seconds) * 1e3:.2f} ms, 99% within {slow * 1e3:.1f}"
    )


def waiting(game, deals, seed, bots):
    """Ask for the first decision of each kind, on all cores."""
    rows = defaultdict(list)
    for number in range(deals):
        for phase, view in {view.phase: view for view, _ in reversed(turns(game, seed, number, bots)[1])}.items():
            start = time.perf_counter()
            advice = teendo.advise(view, seed=number)
            answered = time.perf_counter()
            assert advice.choices[0].safe <= advice.choices[0].within_reach
            widths = [(choice.interval[1] - choice.interval[0]) / 2 for choice in advice.choices]
            rows[phase].append((answered - start, time.perf_counter() - start, widths[0], max(widths)))
    for phase, found in rows.items():
        figures = (f"{median(column):.2f} (worst {max(column):.2f})" for column in zip(*found, strict=True))
        print("{} {}, {} times: {} s; with `safe` {} s; best ±{}; widest ±{}".format(game, phase, len(found), *figures))


if __name__ == "__main__":
    experiments = {run.__name__.replace("_", "-"): run for run in (calibration, coverage, bot_time, waiting)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("experiment", choices=experiments)
    parser.add_argument("game", nargs="?", default="3-2-5", choices=teendo.GAMES)
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--bots", default="quick", choices=teendo.BOTS, help="who plays every seat")
    arguments = parser.parse_args()
    experiments[arguments.experiment](arguments.game, arguments.deals, arguments.seed, arguments.bots)
