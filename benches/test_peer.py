"""Beside the fastest public solver that we know, github.com/macroxue/bridge-solver. Needs g++ and a checkout:

    TEENDO_BRIDGE_SOLVER=/path/to/bridge-solver pytest benches/test_peer.py

Like DDS it plays four hands, so it gets the phantom partner of yardstick.py.
"""

import os
import subprocess
import time
from pathlib import Path

import pytest

import teendo
from teendo.solving import engine
from yardstick import board_for

CHECKOUT = os.environ.get("TEENDO_BRIDGE_SOLVER")
pytestmark = pytest.mark.skipif(not CHECKOUT, reason="set TEENDO_BRIDGE_SOLVER to a checkout of bridge-solver")


def line_for(deal, trump, seat):
    """Return a board as peer_driver.cc reads it, with the lone seat as South."""
    board = board_for(deal, trump, 0, seat)

    def holding(ranks):
        return "".join(name for rank, name in zip(range(14, 1, -1), "AKQJT98765432", strict=True) if ranks >> rank & 1)

    hands = (" ".join(holding(ranks) or "-" for ranks in hand) for hand in board.remainCards)
    return ",".join([trump, "SWNE"[board.first], *hands])


def ask_peer(program, deals):
    """Return the deals' tables as one flat list, and the seconds that they took."""
    lines = (line_for(deal, trump, seat) for deal in deals for trump in teendo.SUITS for seat in range(3))
    done = subprocess.run([program], input="\n".join(lines), text=True, capture_output=True, check=True)
    *tricks, seconds = done.stdout.split()
    return list(map(int, tricks)), float(seconds)


@pytest.fixture
def peer(tmp_path):
    """Build it at its best: for this CPU, and with profile feedback from other deals of the same kind."""
    assert Path(CHECKOUT, "solver.cc").is_file(), f"{CHECKOUT} has no solver.cc: is it a checkout of bridge-solver?"
    program, source = tmp_path / "peer", Path(__file__).with_name("peer_driver.cc")
    command = ["g++", "-std=c++17", "-O3", "-march=native", "-I", Path(CHECKOUT).resolve(), source, "-o", program]
    subprocess.run([*command, "-fprofile-generate"], cwd=tmp_path, check=True)
    ask_peer(program, [teendo.random_deal("3-2-5", 1, number) for number in range(50)])
    subprocess.run([*command, "-fprofile-use"], cwd=tmp_path, check=True)
    return program


def test_tables_beside_the_peer(report, peer):
    ours = theirs = 0.0
    rounds, size = 10, 100
    for first in range(0, rounds * size, size):  # By turns, so that a change in the machine's speed falls on both.
        deals = [teendo.random_deal("3-2-5", 2026, first + number) for number in range(size)]
        tricks, seconds = ask_peer(peer, deals)
        engine.forget()
        start = time.perf_counter()
        tables = teendo.solve_batch(deals, threads=1)
        ours, theirs = ours + time.perf_counter() - start, theirs + seconds
        assert tables.ravel().tolist() == tricks
    report("3-2-5 table, bridge-solver with a phantom hand", theirs / (rounds * size))
    report("3-2-5 table, teendo against bridge-solver", f"{theirs / ours:.1f}x")
