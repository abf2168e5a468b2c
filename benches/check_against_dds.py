"""Compare the solver with DDS on fresh positions, and exit with 1 on any disagreement.

    python benches/check_against_dds.py [--positions 100000] [--seed N]

A position is a deal, a trump and a leader, and all three guarantees are compared. Half are whole 3-2-5
and 532 deals, half are 52-card endings of 1 to 12 tricks; a fifth are at no trump.
"""

import argparse
import random
import sys
from collections import Counter

import teendo
from yardstick import ask_dds, board_for


def random_position(rng):
    game = rng.choice(["3-2-5", "3-2-5", "532", "3-5-8", "3-5-8", "3-5-8"])
    rules = teendo.Rules(game)
    size = rng.randint(1, 12) if game == "3-5-8" else 10
    cards = rng.sample(list(rules.pack), 3 * size)
    deal = teendo.Deal(rules, tuple(teendo.Hand(cards[seat::3]) for seat in range(3)))
    return deal, rng.choice([*teendo.SUITS, teendo.Suit.NO_TRUMP]), rng.randrange(3)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=random.randrange(10**9))
    arguments = parser.parse_args()
    rng, compared, wrong = random.Random(arguments.seed), Counter(), 0
    while compared.total() < arguments.positions:
        deal, trump, leader = random_position(rng)
        if board_for(deal, trump, leader, 0) is None:
            continue
        ours = teendo.solve(deal, trump, leader=leader, threads=1).guaranteed
        theirs = tuple(ask_dds(deal, trump, leader, seat)[0] for seat in range(3))
        compared[deal.game] += 1
        if ours != theirs:
            wrong += 1
            print(f"{deal!r}, trump {trump}, leader {leader}: teendo {ours}, DDS {theirs}")
    print(f"seed {arguments.seed}: {compared.total():,} positions {dict(compared)}, {wrong} disagreements")
    sys.exit(wrong > 0)


if __name__ == "__main__":
    main()
