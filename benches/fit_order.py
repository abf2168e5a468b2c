"""Fit the move-order weights of ext/order.pxd, and write them into the package.

    python benches/fit_order.py [--rounds 3] [--choices 1000000] [--fresh] [--misere]

Each round samples choices under the current weights and refits them, to make the cheapest card that
succeeds come first. The deals' seeds are used nowhere else, so benches and tests measure unseen deals.
"""

import argparse
import itertools
import random

import numpy as np

import teendo
from compiling import ROOT, compiled

WEIGHTS = ROOT / "solver/teendo/solving/move_order.bin"
FIRST_SEED = 7_000_000
SCALE = 24  # Steps of a stored weight in one unit of log-odds.
KEPT = 0.6  # Of each weight, from one round to the next. Rare features would otherwise pile up noise.
SIZES = [11, 12, 12, 13, 13, 14, 15, 16]  # Tricks left in the 52-card positions.
DEAREST = 12_000  # Nodes beyond which a choice is walked through but not priced.


def positions(seed, longest_hand):
    """Yield (hands, trump, leader): ten-trick deals under every trump, and sixteen-trick ones."""
    rng = random.Random(seed)
    for number in itertools.count():
        hands = [hand.bits for hand in teendo.random_deal("532" if number % 4 == 0 else "3-2-5", seed, number).hands]
        for trump in range(4):
            yield hands, trump, 0
        deal = teendo.random_deal("3-5-8", seed, number)
        longest = max(teendo.SUITS, key=lambda suit: len(deal.hands[2].of_suit(suit)))
        position = teendo.Position.start(deal, longest if rng.random() < 0.7 else rng.choice([*teendo.SUITS, "NT"]))
        for _ in range(3 * (16 - min(rng.choice(SIZES), longest_hand))):
            position = position.play(rng.choice(list(position.legal)))
        yield [hand.bits for hand in position.hands], list(teendo.Suit).index(position.trump), position.to_play


def misere_positions(seed, longest_hand):
    """Yield endings of hands that were played at random. Longer ones cost too much to price."""
    rng = random.Random(seed)
    for number in itertools.count():
        position = teendo.Position.start(teendo.random_deal("polish-3-5-8", seed, number), "misere")
        for _ in range(3 * (16 - min(rng.choice(SIZES) - 5, longest_hand))):
            position = position.play(rng.choice(list(position.legal)))
        yield [hand.bits for hand in position.hands], list(teendo.Suit).index(position.trump), position.to_play


def sample(module, weights, choices, positions, seed):
    rows = np.full((5 * choices, 3 + module.FEATURE_COUNT), -1, np.intc)
    sampler = module.Sampler(weights, rows, seed, DEAREST)
    for position in positions:
        sampler.sample(*position)
        if sampler.choices >= choices or sampler.size > len(rows) - 16:
            return rows[: sampler.size]


def fit(rows, weights, steps=25, decay=20.0):
    """Maximise the log of the expected merit of a card drawn by softmax. Merit falls steeply with cost.

    `decay` holds each weight toward its starting value, so a round adds to what the earlier ones learnt.
    """
    starts = np.flatnonzero(np.diff(rows[:, 0], prepend=-1))
    choice = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(rows)))
    succeeds, cost, features = rows[:, 1] > 0, rows[:, 2] + 2.0, rows[:, 3:].T.astype(np.intp, order="C")
    least = np.minimum.reduceat(np.where(succeeds, cost, np.inf), starts)[choice]
    ratio = np.where(succeeds, cost, cost + 1.3 * least) / least
    merit = ratio**-2.0
    before, mean, square = weights, np.zeros_like(weights), np.zeros_like(weights)
    for step in range(1, steps + 1):  # Adam.
        odds = np.exp(sum(weights[column] for column in features))
        chance = odds / np.add.reduceat(odds, starts)[choice]
        expected = np.add.reduceat(chance * merit, starts)[choice]
        slope = chance * (1 - merit / expected)
        gradient = sum(np.bincount(column, slope, len(weights)) for column in features) + decay * (weights - before)
        mean += 0.3 * (gradient - mean)
        square += 0.02 * (gradient**2 - square)
        weights = weights - 0.3 * (1.05 - step / steps) * mean / (np.sqrt(square / (1 - 0.98**step)) + 1e-6)
    print(f"{len(starts):,} choices, mean log cost ratio {(chance * np.log(ratio)).sum() / len(starts):.4f}")
    return weights


def stored(weights):
    return np.clip(np.round(weights * SCALE), -127, 127).astype(np.int8).tobytes()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--choices", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=0, help="another one gives other deals, to train further")
    parser.add_argument("--fresh", action="store_true", help="start from nothing, as after a change of features")
    parser.add_argument("--misere", action="store_true", help="fit the weights for misère, and leave the others")
    arguments = parser.parse_args()
    module = compiled("order_samples")
    weights = np.resize(np.fromfile(WEIGHTS, np.int8), module.WEIGHT_COUNT) / SCALE
    own = slice(module.FIRST_FOR_MISERE, None) if arguments.misere else slice(module.FIRST_FOR_MISERE)
    weights[own] *= not arguments.fresh
    for left in reversed(range(arguments.rounds)):
        seed, longest_hand = FIRST_SEED + 100 * arguments.seed + left, 16 - 4 * left  # Unordered, sixteen take minutes.
        deals = (misere_positions if arguments.misere else positions)(seed, longest_hand)
        rows = sample(module, stored(weights), arguments.choices // 4**left, deals, seed)
        weights[own] *= KEPT
        columns = (rows >= 0).sum(axis=1)
        for count in np.unique(columns):
            weights = fit(rows[columns == count, :count], weights)
        WEIGHTS.write_bytes(stored(weights))


if __name__ == "__main__":
    main()
