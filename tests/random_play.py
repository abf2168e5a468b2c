"""Hands in which everyone chooses at random."""

import random

import teendo
from teendo import Phase


def random_states(rules, seed, hands=1):
    state, rng = teendo.GameState.start(rules, seed=seed), random.Random(seed)
    while state.phase != Phase.OVER and state.standing.number <= hands:
        if state.phase != Phase.DEAL:
            yield state
        state = state.apply(rng.choice(state.legal))


def after_cards(rules, seed, count):
    return next(state for state in random_states(rules, seed) if len(state.view().played) == count)
