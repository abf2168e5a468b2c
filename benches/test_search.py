"""The three-hand search beside DDS: pytest benches/test_search.py

Every figure comes from the public functions, on seeds that the move order was not fitted to.
"""

import os
import signal
import statistics
import subprocess
import sys
import threading
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import teendo
from against_commit import listed
from teendo.solving import engine

SEED = 2026
DEALS = [teendo.random_deal("3-2-5", SEED, number) for number in range(1000)]  # The deals that D is measured on.
WORDS = np.array([[hand.bits for hand in deal.hands] for deal in DEALS], np.uint64)


def sixteen_tricks(number):
    deal = replace(teendo.random_deal("3-5-8", SEED, number), kitty=teendo.Hand())
    return deal, max(teendo.SUITS, key=lambda suit: len(deal.hands[2].of_suit(suit)))


def seconds(call, *arguments, **options):
    start = time.perf_counter()
    call(*arguments, **options)
    return time.perf_counter() - start


def mean_seconds(benchmark, run, count, rounds=3):
    benchmark.pedantic(run, setup=engine.forget, rounds=rounds)
    return benchmark.stats["median"] / count


def time_each(benchmark, questions):
    times = []
    engine.forget()
    benchmark.pedantic(lambda: times.extend(seconds(teendo.solve, *question, threads=1) for question in questions))
    return times


@pytest.mark.parametrize("path", ["pext", "portable"])
def test_table_in_a_batch(benchmark, report, monkeypatch, path):
    if path == "pext" and not engine.PEXT:
        pytest.skip("this CPU has no fast pext")
    monkeypatch.setattr(engine, "PEXT", path == "pext")
    mean = mean_seconds(benchmark, lambda: teendo.solve_batch(WORDS, threads=1), len(WORDS))
    engine.forget()
    report(f"3-2-5 table in a batch, {path}", mean)


def test_table_on_a_cold_solver(benchmark, report):
    def run():
        for deal in DEALS:
            engine.forget()
            teendo.trump_table(deal, threads=1)

    report("3-2-5 table on a cold solver", mean_seconds(benchmark, run, len(DEALS)))


def test_card_values(benchmark, report):
    def run():
        for number, deal in enumerate(DEALS):
            teendo.card_values(deal, teendo.SUITS[number % 4], threads=1)

    report("card_values for the opening lead", mean_seconds(benchmark, run, len(DEALS)))


def test_sixteen_tricks(benchmark, report):
    times = time_each(benchmark, [sixteen_tricks(number) for number in range(500)])
    for name, figure in (("median", statistics.median), ("mean", statistics.mean), ("worst", max)):
        report(f"16 tricks, 500 deals: {name}", figure(times))


def test_misere(benchmark, report):
    deals = (replace(teendo.random_deal("polish-3-5-8", SEED, number), kitty=teendo.Hand()) for number in range(100))
    times = time_each(benchmark, [(deal, "misere") for deal in deals])
    for name, figure in (("median", statistics.median), ("worst", max)):
        report(f"16 tricks of misère, 100 deals: {name}", figure(times))


def test_must_trump(benchmark, report):
    plain, rules = [sixteen_tricks(number) for number in range(300)], teendo.Rules("3-5-8", must_trump=True)
    pairs = ((question, (replace(question[0], rules=rules), question[1])) for question in plain)
    times = time_each(benchmark, [question for pair in pairs for question in pair])
    report("16 tricks with must_trump, over the same without", f"{sum(times[1::2]) / sum(times[::2]):.2f}×")


@pytest.mark.parametrize("kind", ["hard", "regular"])
def test_slow_deals(benchmark, report, kind):
    times = time_each(benchmark, listed(f"{kind}_deals.txt"))
    report(f"16 tricks, the {len(times)} {kind} deals: mean", statistics.mean(times))
    report(f"16 tricks, the {len(times)} {kind} deals: worst", max(times))


@pytest.mark.parametrize("work", ["solve_batch", "solve", "card_values", "best_discard", "trump_table"])
def test_two_threads(benchmark, report, work):
    def run(threads):
        engine.forget()
        if work == "solve_batch":
            teendo.solve_batch(np.tile(WORDS, (4, 1)), threads=threads)
        elif work == "best_discard":
            for number in range(20):
                teendo.best_discard(teendo.random_deal("3-5-8", SEED, number), "S", threads=threads)
        else:
            for deal, trump in map(sixteen_tricks, range(60 if work == "solve" else 20)):
                getattr(teendo, work)(deal, *([] if work == "trump_table" else [trump]), threads=threads)

    ratios = []
    benchmark.pedantic(lambda: ratios.append(seconds(run, 1) / seconds(run, 2)), rounds=3)
    report(f"two threads against one, {work}", f"{statistics.median(ratios):.2f}x")


@pytest.mark.parametrize("threads", [1, 2])
def test_stopping(report, threads):
    deal, late = listed("regular_deals.txt")[1][0], []
    for _ in range(10):
        engine.forget()
        start = time.perf_counter()
        with pytest.raises(teendo.SearchStopped):
            teendo.trump_table(deal, time_limit=0.1, threads=threads)
        late.append(time.perf_counter() - start - 0.1)
    report(f"worst overrun of a time limit, {threads} thread(s)", f"{max(late) * 1e3:.1f} ms")


@pytest.mark.skipif(sys.platform == "win32", reason="sends itself a signal")
@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c(report, threads):
    deal, late, sent = listed("regular_deals.txt")[1][0], [], []

    def press():
        sent.append(time.perf_counter())
        os.kill(os.getpid(), signal.SIGINT)

    for number in range(10):
        engine.forget()
        threading.Timer(0.05 + 0.007 * number, press).start()
        with pytest.raises(KeyboardInterrupt):
            teendo.trump_table(deal, threads=threads)
        late.append(time.perf_counter() - sent[-1])
    report(f"slowest answer to Ctrl-C, {threads} thread(s)", f"{max(late) * 1e3:.1f} ms")


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's peak memory")
@pytest.mark.parametrize(
    ("name", "work"),
    [
        ("10,000 3-2-5 tables", "teendo.solve_batch(deals(10_000))"),
        ("100,000 3-2-5 tables", "teendo.solve_batch(deals(100_000))"),
        ("the hard deals' tables", "[teendo.trump_table(line[:-2]) for line in hard[:6]]"),
    ],
)
def test_peak_memory(report, name, work):
    program = f"""
import numpy, teendo
def deals(count):
    hands = (hand.bits for n in range(count) for hand in teendo.random_deal("3-2-5", 1, n).hands)
    return numpy.fromiter(hands, "u8").reshape(-1, 3)
hard = [line.strip() for line in open({str(Path(__file__).with_name("hard_deals.txt"))!r}) if line[0] != "#"]
{work}
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""
    kilobytes = subprocess.run([sys.executable, "-c", program], check=True, capture_output=True).stdout
    report(f"peak memory, {name}", f"{int(kilobytes) / 1024:.0f} MB")
