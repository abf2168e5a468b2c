"""Fit the move-order weights of ext/two_hand_order.pxd, and write them into the package.

    python benches/fit_two_hand_order.py [--choices 11000000] [--fresh]

It samples choices under the current weights, and fits new ones to make the cheapest card that succeeds come first.
"""

import argparse
import itertools
import random

import teendo
from compiling import compiled
from fit_order import FIRST_SEED
from teendo.solving.engine import TWO_HAND_WEIGHTS, Ending

ENDINGS = {9: 1, 10: 1, 11: 0.6, 12: 0.25, 13: 0.08}  # Tricks, and the chance of each. Long ones are slow to price.


def sample(module, weights, choices):
    lessons, seed = module.Lessons(choices), FIRST_SEED + choices
    rng = random.Random(seed)
    sampler = module.Sampler(weights, lessons, rng)
    endings = ENDINGS if any(weights) else {9: 1}
    for number in itertools.count():
        ending = Ending.of(teendo.Position.start(teendo.random_deal("7-8", seed, number), teendo.SUITS[number % 4]))
        sampler.sample(ending.layout, ending.piles, [tricks for tricks in endings if rng.random() < endings[tricks]])
        if lessons.is_full():
            return lessons


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--choices", type=int, default=11_000_000)
    parser.add_argument("--fresh", action="store_true", help="start from nothing, as after a change of facts")
    arguments = parser.parse_args()
    module = compiled("two_hand_samples")
    weights = bytes(16 * module.ROW_COUNT) if arguments.fresh else TWO_HAND_WEIGHTS.read_bytes()
    for choices in [100_000, 1_000_000] * arguments.fresh + [arguments.choices]:
        weights = sample(module, weights, choices).fit(module.ROW_COUNT)
    TWO_HAND_WEIGHTS.write_bytes(weights)


if __name__ == "__main__":
    main()
