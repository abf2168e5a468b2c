"""What a user waits for around the search, each as a ratio within one run."""

import os
import subprocess
import sys
import time

import numpy as np
import pytest

import teendo
from against_commit import mid_hand, ten_tricks
from teendo.solving import engine

COUNT = 2000


def best_seconds(ways, rounds):
    """Let the ways take turns, so that a change in the machine's speed falls on all."""
    best = [float("inf")] * len(ways)
    for _ in range(rounds):
        for place, way in enumerate(ways):
            engine.forget()
            start = time.perf_counter()
            way()
            best[place] = min(best[place], time.perf_counter() - start)
    return best


def compared(slow, quick, unit, per_second):
    return f"{slow / quick:.2f}x ({slow * per_second:.0f} {unit} against {quick * per_second:.0f})"


@pytest.mark.parametrize("words", [("solve", ten_tricks(2026, 0)[0]), ("trump", "AS KS 7S AH 9C")])
def test_a_command_beside_importing_click(figures, tmp_path, words):
    # An installed package has its bytecode; an editable one gets it in the first round.
    env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(tmp_path)}

    def running(code, *words):
        return lambda: subprocess.run([sys.executable, "-c", code, *words], check=True, capture_output=True, env=env)

    ways = running("from teendo_cli.__main__ import start; start()", *words), running("import click")
    figures.append((f"teendo {words[0]}, over importing click", compared(*best_seconds(ways, 15), "ms", 1e3)))


def in_bulk(positions, **more):
    hands = np.array([[hand.bits for hand in position.hands] for position in positions], np.uint64)
    trick = np.array([[*(card.bit for card in position.trick), 0, 0][:2] for position in positions], np.uint64)
    trump, leader = np.array([[teendo.SUITS.index(each.trump), each.leaders[-1]] for each in positions]).T
    return lambda: teendo.solve_positions(hands, trump=trump, leader=leader, trick=trick, threads=1, **more)


def test_solve_in_a_loop(figures):
    rows = [ten_tricks(2026, number) for number in range(COUNT)]
    ways = lambda: [teendo.solve(*row) for row in rows], in_bulk([teendo.Position.start(*row) for row in rows])
    figures.append(("solve(text, trump), over solve_positions", compared(*best_seconds(ways, 5), "µs", 1e6 / COUNT)))


def test_card_values_in_a_loop(figures):
    positions = [mid_hand(2026, number) for number in range(COUNT)]
    ways = (
        lambda: [teendo.card_values(each) for each in positions],
        lambda: [teendo.card_values(each.deal, each.trump, played=each.played) for each in positions],
        in_bulk(positions, each_card=True),
    )
    *loops, bulk = best_seconds(ways, 5)
    for given, loop in zip(("a Position", "a deal and its play"), loops, strict=True):
        figures.append((f"card_values on {given}, over solve_positions", compared(loop, bulk, "µs", 1e6 / COUNT)))
