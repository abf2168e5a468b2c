"""Search regular layouts for the slowest sixteen-trick deals, and print them for regular_deals.txt.

    python benches/find_regular_deals.py [--layouts 200] [--keep 6]

A regular layout is what an unshuffled pack gives: the cards go round in a short, repeating order of seats, so that
few of them touch. Work is counted in nodes, so the machine need not be idle.
"""

import argparse
import itertools
import random

import teendo
from teendo.solving import engine

ORDERS = [(0, 1, 2), (0, 1, 2, 0, 2, 1), (0, 1, 2, 2, 1, 0), (0, 1, 2, 1, 0, 2), (0, 1, 0, 2, 1, 2)]
SUIT_SIZES = [(12, 12, 12, 12), (13, 13, 13, 9), (13, 12, 12, 11), (13, 13, 11, 11), (13, 13, 12, 10)]


def layout(rng):
    """Return three hands, perhaps unequal. The order runs on from suit to suit, or starts again with other seats."""
    order, sizes, hands = rng.choice(ORDERS), rng.sample(rng.choice(SUIT_SIZES), 4), [[], [], []]
    starts_again, seats, turns = rng.random() < 0.6, rng.sample(range(3), 3), itertools.cycle(order)
    for suit, size in zip("SHDC", sizes, strict=True):
        if starts_again:
            seats, turns = rng.sample(range(3), 3), itertools.cycle(order)
        for rank in "AKQJT98765432"[:size]:
            hands[seats[next(turns)]].append(rank + suit)
    return tuple(map(teendo.Hand, hands))


def nodes(hands):
    searcher = engine.Searcher(192 << 20, engine.weights())
    engine.search(searcher, engine.Ending.of(teendo.Position.start(teendo.Deal(teendo.Rules("3-5-8"), hands), "S")))
    return searcher.nodes


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--layouts", type=int, default=200)
    parser.add_argument("--keep", type=int, default=6)
    arguments = parser.parse_args()
    rng, work = random.Random(1), {}
    while len(work) < arguments.layouts:
        hands = layout(rng)
        if all(len(hand) == 16 for hand in hands) and hands not in work:
            work[hands] = nodes(hands)
    for hands in sorted(work, key=work.get, reverse=True)[: arguments.keep]:
        print(f"# {work[hands]:,} nodes\n{' '.join(map(str, hands))} S")


if __name__ == "__main__":
    main()
