"""Steps a second in 3-2-5, on one thread: `VectorEnv` against the referee, and against OpenSpiel's Oh Hell.

All three play at random, and the choices are made beforehand, so only the stepping is timed. It is CPU time.
"""

import random
import time

import numpy as np
import pytest

import teendo

TABLES, STEPS, ROUNDS = 4096, 200, 7  # Short runs by turns, as a shared machine's speed drifts.


def vector_env():
    """Each step also writes an observation and a mask."""
    tables, rng, script = teendo.VectorEnv("3-2-5", tables=TABLES, seed=1), np.random.default_rng(1), []
    seen = tables.reset()
    for _ in range(STEPS):
        script.append((rng.random(seen.mask.shape, np.float32) + 2 * seen.mask).argmax(axis=1))
        seen = tables.step(script[-1])

    def run():
        seen = tables.reset(seed=1)
        for actions in script:
            seen = tables.step(actions)
        return len(script) * len(seen.seat)

    return run


def referee():
    """Each step also makes the seat's view, and lists what is legal."""
    rng, starts, scripts = random.Random(1), [teendo.GameState.start(seed=seed) for seed in range(12)], []
    for state in starts:
        scripts.append([])
        while state.phase != teendo.Phase.OVER:
            scripts[-1].append(rng.randrange(len(state.legal)))
            state = state.apply(state.legal[scripts[-1][-1]])

    def run():
        for state, script in zip(starts, scripts, strict=True):
            for choice in script:
                state = state.apply(state.view().legal[choice])
        return sum(map(len, scripts))

    return run


def oh_hell():
    """Each step lists what is legal, but makes no observation. As at the tables, only players' choices count."""
    game = pytest.importorskip("pyspiel").load_game("oh_hell", {"players": 3, "num_tricks_fixed": 10})
    rng, scripts = random.Random(1), [[] for _ in range(1500)]
    choices = 0
    for script in scripts:
        state = game.new_initial_state()
        while not state.is_terminal():
            choices += not state.is_chance_node()
            script.append(rng.randrange(len(state.legal_actions())))
            state.apply_action(state.legal_actions()[script[-1]])

    def run():
        for script in scripts:
            state = game.new_initial_state()
            for choice in script:
                state.apply_action(state.legal_actions()[choice])
        return choices

    return run


def rate_of(run):
    start = time.process_time()
    return run() / (time.process_time() - start)


@pytest.mark.parametrize("other", [referee, oh_hell])
def test_steps_a_second(report, other):
    runs = vector_env(), other()
    ours, theirs = np.max([[rate_of(run) for run in runs] for _ in range(ROUNDS)], axis=0)
    report(f"VectorEnv against {other.__name__}", f"{ours / theirs:.3g}×: {ours:,.0f} and {theirs:,.0f} steps a second")
    assert ours > theirs
