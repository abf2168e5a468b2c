"""Writing a data set should run within 10% of `solve_batch`, in memory that does not grow with the deals."""

import os
import subprocess
import sys
import time

import pytest

import teendo
from teendo.solving import engine

DEALS, ROUNDS = 8192, 5  # Short runs by turns, as a shared machine's speed drifts.


def seconds_of(call):
    engine.forget()  # Or the second call would find the first one's answers in the table.
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


@pytest.mark.parametrize("threads", [1, None], ids=["one thread", "all threads"])
def test_throughput(benchmark, report, tmp_path, threads):
    hands = teendo.load_dataset(teendo.write_dataset(tmp_path / "first", deals=DEALS)).hands
    batch, dataset = [], []

    def one_of_each():
        out = tmp_path / str(len(dataset))
        batch.append(seconds_of(lambda: teendo.solve_batch(hands, threads=threads)))
        dataset.append(seconds_of(lambda: teendo.write_dataset(out, deals=DEALS, threads=threads)))

    benchmark.pedantic(one_of_each, rounds=ROUNDS)
    ratio = min(batch) / min(dataset)
    name = f"3-2-5 data set, {'one thread' if threads else 'all threads'}"
    report(name, f"{DEALS / min(dataset):,.0f} deals a second, {ratio:.1%} of solve_batch's rate")
    assert ratio > 0.9


def peak_megabytes(out, deals):
    command = [sys.executable, "-m", "teendo_cli", "dataset", "--deals", str(deals), "--seed", "1", "--out", str(out)]
    with subprocess.Popen(command) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


@pytest.mark.skipif(not os.environ.get("TEENDO_LONG_BENCHES"), reason="solves 1,100,000 deals: set TEENDO_LONG_BENCHES")
def test_memory_is_flat(report, tmp_path):
    small, large = (peak_megabytes(tmp_path / str(deals), deals) for deals in (100_000, 1_000_000))
    report("3-2-5 data set: peak memory for 100,000 and 1,000,000 deals", f"{small:.0f} and {large:.0f} MB")
    assert large < 1.1 * small
