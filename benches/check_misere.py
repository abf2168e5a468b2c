"""Hold misère and must_trump to a plain search: python benches/check_misere.py [--endings 100000] [--seed 0]

Each gets that many endings, of three to six tricks from two to four suits. One table serves them all.
"""

import argparse
import random

import teendo
from compiling import compiled
from teendo import SUITS, Hand, Suit

RULES = teendo.Rules("polish-3-5-8", must_trump=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--endings", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    plain, luck, wrong = compiled("plain_search"), random.Random(arguments.seed), 0
    for in_misere in (True, False):
        for _ in range(arguments.endings):
            suits, tricks = luck.sample(SUITS, luck.randint(2, 4)), luck.choices([3, 4, 5, 6], [10, 40, 45, 5])[0]
            cards = luck.sample([card for card in RULES.pack if card.suit in suits], 3 * tricks)
            deal = teendo.Deal(RULES, tuple(Hand(cards[seat::3]) for seat in range(3)))
            trump, leader = Suit.MISERE if in_misere else luck.choice(suits), luck.randrange(3)
            numbers = [[card.bit.bit_length() - 1 for card in hand] for hand in deal.hands]
            expected = plain.guarantees(numbers, list(Suit).index(trump), True, trump.sign, leader)
            if (found := teendo.solve(deal, trump, leader=leader, threads=1).guaranteed) != expected:
                wrong += 1
                print(f"{deal}, {trump}, leader {leader}: {found}, not {expected}")
    print(f"{wrong} of {2 * arguments.endings:,} endings differ")
    raise SystemExit(wrong > 0)


if __name__ == "__main__":
    main()
