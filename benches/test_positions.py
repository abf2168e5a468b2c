"""Every card's guarantees in mid-hand, one position at a time and in bulk."""

import time

import numpy as np
import pytest

import teendo
from against_commit import mid_hand
from teendo.solving import engine

COUNT = 3000


@pytest.fixture(scope="module")
def ways():
    positions = [mid_hand(2026, number) for number in range(COUNT)]
    hands = np.array([[hand.bits for hand in position.hands] for position in positions], np.uint64)
    arrays = {
        "trump": np.arange(COUNT) % 4,
        "leader": np.array([position.leaders[-1] for position in positions]),
        "trick": np.array([[*(card.bit for card in position.trick), 0, 0][:2] for position in positions], np.uint64),
    }
    return {
        "card_values on a deal and its play": lambda: [
            teendo.card_values(position.deal, position.trump, played=position.played) for position in positions
        ],
        "card_values on a Position": lambda: [teendo.card_values(position) for position in positions],
        "solve_positions on Positions": lambda: teendo.solve_positions(positions, each_card=True, threads=1),
        "solve_positions on arrays": lambda: teendo.solve_positions(hands, **arrays, each_card=True, threads=1),
        "the same on two threads": lambda: teendo.solve_positions(hands, **arrays, each_card=True, threads=2),
        "the same without each_card, one thread": lambda: teendo.solve_positions(hands, **arrays, threads=1),
    }


def test_positions_a_second(report, ways):
    seconds, rounds = dict.fromkeys(ways, 0.0), 3
    for _ in range(rounds):
        for name, run in ways.items():
            engine.forget()
            start = time.perf_counter()
            run()
            seconds[name] += time.perf_counter() - start
    loop = next(iter(seconds.values()))
    for name, spent in seconds.items():
        report(f"mid-hand, {name}", f"{rounds * COUNT / spent:,.0f} a second, {loop / spent:.1f}x")
