"""Compare the trump chart with `advise_trump` on random hands: python benches/check_chart.py DIR

The two share only the solver and the rules: the adviser draws its own deals around each hand.
"""

import random
import sys

import numpy as np

import teendo

HANDS, SAMPLES = 100, 300


def main(folder):
    chart = teendo.trump_chart(folder)
    gaps, errors, losses = [], [], []
    for row in random.Random(1).sample(range(len(chart)), HANDS):
        hand = teendo.Hand.from_bits(chart.hands[row])
        advice = teendo.advise_trump(hand, game=chart.rules, method="open", seed=row, samples=SAMPLES)
        choices = [advice[call] for call in chart.calls]
        gaps.append(chart.tricks[row] - [choice.tricks for choice in choices])
        errors.append(np.hypot(chart.errors[row], [np.ptp(choice.interval) / (2 * 1.96) for choice in choices]))
        losses.append(chart.tricks[row].max() - chart[hand]["defer" if advice.defer else advice.best])

    gaps, errors = np.array(gaps), np.array(errors)
    print(f"{HANDS} hands, {SAMPLES:,} samples each, against a chart from {chart.deals:,} deals")
    for call, gap in zip(chart.calls, gaps.T, strict=True):
        print(f"{call:>6}: mean gap {gap.mean():+.3f} ± {gap.std(ddof=1) / HANDS**0.5:.3f} tricks")
    print(f"root mean square gap: {np.sqrt(np.mean(gaps**2)):.3f} tricks")
    print(f"within their joint 95% interval: {np.mean(np.abs(gaps) < 1.96 * errors):.0%} of {gaps.size} figures")
    print(f"same call: {losses.count(0)} hands; the others differ by at most {max(losses):.3f} tricks")


if __name__ == "__main__":
    main(*sys.argv[1:])
