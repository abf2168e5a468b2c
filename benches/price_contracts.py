"""Work out what the contracts that a Polish 3-5-8 caller has left are worth, for WORTH_LATER in advice/policy.py.

    python benches/price_contracts.py [--hands 1500] [--deals 200]

Each six-card hand is played out under every contract. A set of contracts is then worth the mean, over the hands, of the
best choice's gain now plus the worth of what that choice leaves. Fresh hands and deals then measure what this gains.
"""

import argparse
from functools import cache
from itertools import combinations

import numpy as np

import teendo
from teendo import SUITS, Suit
from teendo.advice.evaluators import Playouts
from teendo.advice.methods import method_for

CONTRACTS = list(Suit)


def gains(seeds, deals):
    """Return each hand's mean tricks up under each contract, twice, on different deals."""
    found = []
    for seed in seeds:
        view = teendo.GameState.start("polish-3-5-8", seed=seed).view()
        method = method_for("playouts", view, (), deals, seed, teendo.Limits(threads=1))
        plans = [(teendo.Action("trump", suit=contract),) for contract in CONTRACTS]
        halves = (Playouts(method.hand).outcomes(method.draw(stream, range(deals)), plans) for stream in "ab")
        found.append([[np.mean(each["points"]) for each in half] for half in halves])
    return np.array(found)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--hands", type=int, default=1500)
    parser.add_argument("--deals", type=int, default=200)
    arguments = parser.parse_args()
    hands, fresh = np.split(gains(range(8_000_000, 8_000_000 + 2 * arguments.hands), arguments.deals // 2), 2)

    @cache
    def worth(suits, others):
        """The choice is made on one half of a hand's deals and paid on the other, so that luck is not counted."""
        found = []
        for left in ((*some, *others) for some in combinations(range(len(SUITS)), suits)) if suits or others else ():
            later = np.array([worth_of(set(left) - {contract}) for contract in left])
            seen, paid = hands[:, 0, left] + later, hands[:, 1, left] + later
            found.append(paid[np.arange(len(paid)), seen.argmax(axis=1)].mean())
        return float(np.mean(found or 0))

    def worth_of(left):
        return worth(sum(contract < len(SUITS) for contract in left), tuple(sorted(left - set(range(len(SUITS))))))

    print([round(worth(suits, others), 2) for suits in range(5) for others in ((), (4,), (5,), (4, 5))])

    def match(six, looks_ahead):
        left, total = set(range(len(CONTRACTS))), 0
        for seen, paid in six:
            call = max(left, key=lambda contract: seen[contract] + looks_ahead * worth_of(left - {contract}))
            left, total = left - {call}, total + paid[call]
        return total

    sixes = fresh[: len(fresh) // 6 * 6].reshape(-1, 6, 2, len(CONTRACTS))
    gaps = [match(six, True) - match(six, False) for six in sixes]
    margin = 1.96 * np.std(gaps, ddof=1) / len(gaps) ** 0.5
    print(f"Looking ahead gains {np.mean(gaps):+.2f} ± {margin:.2f} in {len(gaps)} matches of six calls")


if __name__ == "__main__":
    main()
