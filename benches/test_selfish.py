"""The selfish result, one trump, one thread."""

import math
import random
import time
from statistics import mean, median

import pytest

import teendo
from teendo.solving import engine
from teendo.solving.selfish import DEFAULT_TIME_LIMIT


def seconds_for(deal, trump):
    """Return the time of one solve, which is infinite if the default limit ends it."""
    start = time.perf_counter()
    try:
        teendo.solve_selfish(deal, trump, threads=1)
    except teendo.SearchStopped:
        return math.inf
    return time.perf_counter() - start


def ending(tricks, number):
    """Return hands of this size from the 52-card pack, and the dealer's longest suit."""
    rules = teendo.Rules("3-5-8")
    cards = random.Random(f"{tricks} {number}").sample(list(rules.pack), 3 * tricks)
    deal = teendo.Deal(rules, tuple(teendo.Hand(cards[seat::3]) for seat in range(3)))
    return deal, max(teendo.SUITS, key=lambda suit: len(deal.hands[2].of_suit(suit)))


def test_ten_tricks(benchmark, report):
    questions = [(teendo.random_deal("3-2-5", 2026, number), teendo.SUITS[number % 4]) for number in range(300)]
    engine.forget()
    times = benchmark.pedantic(lambda: [seconds_for(*question) for question in questions])
    for name, figure in ("mean", mean), ("median", median), ("worst", max):
        report(f"selfish, 3-2-5, one trump, {name} of {len(times)} deals", figure(times))


@pytest.mark.parametrize("tricks", range(11, 17))
def test_reach_with_52_cards(benchmark, report, tricks):
    engine.forget()
    times = benchmark.pedantic(lambda: [seconds_for(*ending(tricks, number)) for number in range(10)])
    solved = sum(map(math.isfinite, times))
    middle = f"{median(times):.2f} s" if math.isfinite(median(times)) else "beyond it"
    report(f"selfish, {tricks} tricks, within {DEFAULT_TIME_LIMIT:g} s", f"{solved} of {len(times)}; median {middle}")
