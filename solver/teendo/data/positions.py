"""The rows of a set of labelled positions: one for each card that the bots play. docs/datasets.md has the columns."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

import numpy as np
import pyarrow as pa

from teendo._playouts import OBSERVATION_SIZE
from teendo.bots.duplicate import about_to_deal
from teendo.bots.matches import BOTS, bot_action
from teendo.core.cards import RANKS, SUITS, Card
from teendo.core.rules import Rules
from teendo.data.run import Run
from teendo.deals.dealing import chance, random_deal
from teendo.game.actions import Phase
from teendo.game.state import GameState
from teendo.learning.observations import CARDS, FIELDS, NUMBER, observation_of
from teendo.solving.bulk import solve_positions
from teendo.solving.limits import Limits
from teendo.told.records.writing import format_record


def by_seat(name: str, rules: Rules) -> list[str]:
    return [f"{name}_{seat}_{suit}" for seat, suit in product(range(rules.seats), SUITS)]


def after_columns(rules: Rules) -> list[str]:
    return [f"after_{card}_{seat}" for card, seat in product(rules.pack, range(rules.seats))]


def column_types(rules: Rules) -> dict[str, pa.DataType]:
    """Return the columns that follow game, seed and number."""
    cards = [*by_seat("hand", rules), *by_seat("known", rules), *by_seat("played", rules)]
    return {
        **dict.fromkeys(["place", "seat"], pa.int8()),
        **dict.fromkeys(["trump", "card", "history"], pa.string()),
        "observation": pa.binary(OBSERVATION_SIZE),
        **dict.fromkeys([*cards, *(f"aside_{suit}" for suit in SUITS)], pa.int16()),
        **dict.fromkeys(after_columns(rules), pa.int8()),
    }


def labelled(run: Run, numbers: Sequence[int], limits: Limits) -> list[Any]:
    """Play these deals, solve each position, and return the columns of `column_types`."""
    rules, play = run.rules, lambda number: list(_turns(run, number))
    hands = limits.map(play, numbers, lambda *_: limits.report(0, 0), parallel=False)
    limits.check()
    states, cards = zip(*(turn for turns in hands for turn in turns), strict=True)
    positions = [state.position for state in states]
    own = Limits(progress=lambda done, _: limits.report(done // run.rows_a_deal, len(numbers)), within=limits)
    _, after = solve_positions(positions, each_card=True, within=own)
    seats = np.array([state.to_act for state in states], np.int8)
    observations = np.array([observation_of(state.view()) for state in states])
    # An observation's seats start with its own, and the columns' with seat 0.
    rows, places = np.arange(len(states))[:, None], (np.arange(rules.seats) - seats[:, None]) % rules.seats
    known, played, aside = (
        observations[:, FIELDS[name]].reshape(len(states), -1, len(SUITS), len(RANKS)) @ (1 << np.arange(len(RANKS)))
        for name in ("hands", "played", "aside")
    )
    dealt = np.array([[at.deal.cards_of(seat).bits for seat in range(rules.seats)] for at in positions], "<u8")
    played = played[rows, places]
    suits = [dealt.view("<i2").reshape(played.shape) & ~played, known[rows, places], played, aside]
    after = after.reshape(len(states), len(CARDS), rules.seats)[:, [NUMBER[card] for card in rules.pack]]
    return [
        [len(position.played) for position in positions],
        seats,
        [str(position.trump) for position in positions],
        list(map(str, cards)),
        list(map(format_record, states)),
        list(map(bytes, observations)),
        *np.hstack([part.reshape(len(states), -1) for part in suits]).astype(np.int16).T,
        *after.reshape(len(states), -1).T,
    ]


def _turns(run: Run, number: int) -> Iterator[tuple[GameState, Card]]:
    """Yield each card of one hand, with the state before it. The hand begins with debts, as in duplicate play."""
    rules = run.rules
    state = about_to_deal(rules, chance("positions", run.seed, number) % 2**63, rules.pulling or rules.exchange)
    state = state.with_deal(random_deal(rules, run.seed, number))
    while not state.standing.hands:
        action = bot_action(state, BOTS[run.bots[state.to_act]])
        if state.phase == Phase.PLAY:
            yield state, action.card
        state = state.apply(action)
