"""7-8, one trump, one thread, through the public call."""

import time
from statistics import mean

import teendo

DEALS = [teendo.random_deal("7-8", 2026, number) for number in range(400)]


def test_one_trump(benchmark, report):
    def solve_all():
        times = []
        for number, deal in enumerate(DEALS):
            start = time.perf_counter()
            teendo.solve(deal, teendo.SUITS[number % 4], threads=1)
            times.append(time.perf_counter() - start)
        return times

    times = benchmark.pedantic(solve_all)
    report(f"7-8, one trump, mean of {len(times)} deals", mean(times))
    report("7-8, one trump, worst", max(times))
