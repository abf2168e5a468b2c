"""Rules for the call, tried in real play. The figures in docs/strategy.md come from here.

    python benches/calls.py 3-2-5 --hands 5000
    python benches/calls.py 3-5-8 --hands 2500

Every call on each random hand is played out on the same deals, twice over. Where the best call is chosen by its
figures, the first set of deals does the choosing and the second the valuing, so that it is not flattered.
"""

import argparse
import random
from collections import defaultdict
from functools import partial
from statistics import fmean
from typing import NamedTuple

import teendo
from teendo import SUITS, Hand
from teendo.advice.methods import method_for
from teendo.advice.race import Race, plain_estimate
from teendo.solving.limits import Limits

DEALS = 250  # In each set.


class Tried(NamedTuple):
    hand: Hand
    choosing: dict  #: By suit or "defer": the caller's tricks.
    figures: dict  #: By call and figure, from the second set.

    def tricks(self, call, seat):
        return self.figures[call][f"tricks {seat}"]


def try_calls(rules, hand, seed):
    view, limits = teendo.make_view(hand, game=rules), Limits(threads=1)
    method, sets = method_for("playouts", view, (), DEALS, seed, limits), []
    for stream in ("choosing", "valuing"):
        race = Race(method.evaluator, method.plans, partial(method.draw, stream), limits)
        race.run(DEALS)
        sets.append(
            {
                plan[0].suit or "defer": {name: race.figure(name, plan).mean for name in outcomes}
                for plan, outcomes in race.outcomes.items()
            }
        )
    return Tried(hand, {call: found[f"tricks {rules.caller}"] for call, found in sets[0].items()}, sets[1])


def ranks(hand, suit):
    return [card.rank for card in hand.of_suit(suit)]


def longest(hand, between=sum):
    """Return a longest suit. Of equals, the one whose ranks score most."""
    return max(SUITS, key=lambda suit: (len(ranks(hand, suit)), between(ranks(hand, suit) or [0])))


def shape(hand):
    return sorted((len(hand.of_suit(suit)) for suit in SUITS), reverse=True)


def naming(good_pair):
    """Return the rule that names three cards, or two whose ranks pass `good_pair`, and otherwise defers."""

    def rule(tried):
        suit = longest(tried.hand)
        return suit if len(ranks(tried.hand, suit)) > 2 or good_pair(*ranks(tried.hand, suit)) else "defer"

    return rule


def best(tried):
    return max(tried.choosing, key=tried.choosing.get)


ANY_GAME = {
    "the best call for each hand": best,
    "a longest suit, the higher total of ranks": lambda tried: longest(tried.hand),
    "a longest suit, the lower total of ranks": lambda tried: longest(tried.hand, lambda held: -sum(held)),
    "a longest suit, the higher total without the ace": lambda tried: longest(
        tried.hand, lambda held: sum(rank for rank in held if rank < 14) / max(len(held) - (14 in held), 1)
    ),
    "the suit with most honour points": lambda tried: max(
        SUITS,
        key=lambda suit: (sum(max(rank - 10, 0) for rank in ranks(tried.hand, suit)), len(ranks(tried.hand, suit))),
    ),
}
WITH_DEFERRING = {
    "always defer": lambda tried: "defer",
    "three cards, else defer": naming(lambda high, low: False),
    "three cards, or AK AQ AJ KQ KJ": naming(lambda high, low: high >= 13 and low >= 11),
    "three cards, or AK AQ KQ": naming(lambda high, low: low >= 12),
    **{
        f"three cards, or two that add up to {least}": naming(lambda high, low, least=least: high + low >= least)
        for least in range(21, 25)
    },
}


def report(rules, hands):
    caller = rules.caller
    print(f"{len(hands):,} hands. Tricks, and those lost beside the best call")
    for name, rule in (ANY_GAME | (WITH_DEFERRING if rules.deferring else {})).items():
        lost = plain_estimate([each.tricks(best(each), caller) - each.tricks(rule(each), caller) for each in hands])
        tricks = fmean(each.tricks(rule(each), caller) for each in hands)
        print(f"  {name}: {tricks:.3f}, {lost.mean:+.3f} ± {lost.margin:.3f}")
    print("By seat, after the best call: tricks, and how often the quota is made")
    for seat in range(rules.seats):
        found = [each.figures[best(each)] for each in hands]
        tricks, made = (fmean(each[f"{figure} {seat}"] for each in found) for figure in ("tricks", "made"))
        print(f"  {seat}: {tricks:.2f}, {made:.0%}")
    print("By the two longest suits: hands, tricks with the longest, its quota, and the gain from the other call")
    groups = defaultdict(list)
    for each in hands:
        groups["{}-{}".format(*shape(each.hand))].append(each)
        if rules.deferring and shape(each.hand)[0] == 2:
            groups["pair " + "".join(card[0] for card in each.hand.of_suit(longest(each.hand)))].append(each)
    for name, group in sorted(groups.items()):
        calls = [longest(each.hand) for each in group]
        others = ["defer" if rules.deferring else longest(e.hand - e.hand.of_suit(longest(e.hand))) for e in group]
        rows = list(zip(group, calls, others, strict=True))
        gain = plain_estimate([each.tricks(other, caller) - each.tricks(call, caller) for each, call, other in rows])
        found = [each.figures[call] for each, call, _ in rows]
        tricks, made = (fmean(each[f"{figure} {caller}"] for each in found) for figure in ("tricks", "made"))
        print(
            f"  {name}: {len(group) / len(hands):.1%}, {tricks:.2f}, {made:.0%}, {gain.mean:+.2f} ± {gain.margin:.2f}"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("game", choices=teendo.GAMES)
    parser.add_argument("--hands", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    game, rng = teendo.Rules(arguments.game), random.Random(arguments.seed)
    dealt = (Hand(rng.sample(list(game.pack), game.call_cards)) for _ in range(arguments.hands))
    report(game, [try_calls(game, hand, rng.getrandbits(63)) for hand in dealt])
