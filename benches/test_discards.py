"""The best discard for one trump, on one thread and from an empty table."""

import statistics
import time

import pytest

import teendo
from known import rows
from teendo.solving import engine

DEALS = 40


def cold(deal, trump, game=None):
    """Return the best discard and the seconds that it took, on the same clock as D."""
    engine.forget()
    start = time.perf_counter()
    best = teendo.best_discard(deal, trump, game=game, threads=1)
    return best, time.perf_counter() - start


def longest_suit(deal):
    return max(teendo.SUITS, key=lambda suit: len(deal.hands[deal.rules.caller].of_suit(suit)))


def report_spread(report, name, seconds):
    for figure, pick in (("median", statistics.median), ("mean", statistics.mean), ("worst", max)):
        report(f"{name}, {figure}", pick(seconds))


def test_known_sixteen_trick_discards(benchmark, report):
    known = [row for row in rows("discards") if row["game"] != "532"]
    found = benchmark.pedantic(lambda: [cold(row["deal"], row["trump"], row["game"]) for row in known])
    assert [best.guarantee for best, _ in found] == [row["guarantee"] for row in known]
    report_spread(report, f"best discard, {len(known)} known 16-trick deals", [seconds for _, seconds in found])


@pytest.mark.parametrize("game", ["532", "3-5-8", "9-5-2"])
def test_random_deals_with_the_longest_suit_as_trump(benchmark, report, game):
    deals = [teendo.random_deal(game, 2026, number) for number in range(DEALS)]
    found = benchmark.pedantic(lambda: [cold(deal, longest_suit(deal)) for deal in deals])
    report_spread(report, f"best discard, {DEALS} random {game} deals", [seconds for _, seconds in found])


def test_a_batch_of_532_tables_with_discards(benchmark, report):
    deals = [teendo.random_deal("532", 2026, number) for number in range(500)]
    engine.forget()
    start = time.perf_counter()
    benchmark.pedantic(lambda: teendo.solve_batch(deals, threads=1))
    report("532 table with four best discards, in a batch", (time.perf_counter() - start) / len(deals))
