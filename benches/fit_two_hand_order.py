"""Fit the move-order weights of ext/two_hand_order.pxd as fit_order.py does, and write them into the package.

python benches/fit_two_hand_order.py [--rounds 3] [--choices 300000] [--fresh]
"""

import argparse
import itertools
import random

import numpy as np

import teendo
from compiling import compiled
from fit_order import FIRST_SEED, SCALE, fit, stored
from teendo.solving.engine import TWO_HAND_WEIGHTS, Ending


def sample(module, weights, choices, seed):
    rows = np.zeros((6 * choices, 3 + module.FEATURE_COUNT), np.int32)
    sampler = module.Sampler(weights, rows, random.Random(seed))
    for number in itertools.count():
        position = teendo.Position.start(teendo.random_deal("7-8", seed, number), teendo.SUITS[number % 4])
        ending = Ending.of(position)
        sampler.sample(ending.layout, list(ending.piles))
        if sampler.choices >= choices or sampler.size > len(rows) - 16:
            return rows[: sampler.size]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--choices", type=int, default=300_000)
    parser.add_argument("--fresh", action="store_true", help="start from nothing, as after a change of features")
    arguments = parser.parse_args()
    module = compiled("two_hand_samples")
    weights = np.zeros(module.WEIGHT_COUNT) if arguments.fresh else np.fromfile(TWO_HAND_WEIGHTS, np.int8) / SCALE
    for left in reversed(range(arguments.rounds)):
        weights = fit(sample(module, stored(weights), arguments.choices // 6**left, FIRST_SEED + left), weights)
        TWO_HAND_WEIGHTS.write_bytes(stored(weights))


if __name__ == "__main__":
    main()
