"""One table as a PettingZoo AEC environment."""

# mypy: allow-subclassing-any, allow-untyped-calls

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils import EzPickle
from numpy.typing import NDArray
from pettingzoo import AECEnv

from teendo._playouts import OBSERVATION_SIZE
from teendo.bots.matches import Bot
from teendo.core.errors import InputError, quoted
from teendo.core.rules import Rules
from teendo.learning.observations import ACTIONS, FIELDS, as_bot
from teendo.learning.vector import Seen, VectorEnv
from teendo.told.records.writing import format_record

Observation = dict[str, NDArray[np.int8]]


class TableEnv(AECEnv, EzPickle):
    """The agents are the seats, `seat_0` and up, less those that `quick` plays."""

    metadata = {"name": "teendo_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(self, game: str | Rules, quick: Iterable[int], debts: bool, render_mode: str | None) -> None:
        if render_mode not in (None, "ansi", "human"):
            raise InputError(f"render_mode must be 'ansi', 'human' or None, not {quoted(render_mode)}")
        self.table, self.render_mode = VectorEnv(game, 1, quick=quick, debts=debts), render_mode
        EzPickle.__init__(self, game, self.table.quick, debts, render_mode)
        self._seats = {f"seat_{seat}": seat for seat in range(self.table.rules.seats) if seat not in self.table.quick}
        self.possible_agents, self.agents = list(self._seats), list[str]()
        self.action_spaces = {agent: spaces.Discrete(len(ACTIONS)) for agent in self._seats}
        self.observation_spaces = {agent: _observation_space() for agent in self._seats}

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """Deal the next hand. One that was finished leaves it debts, unless a `seed` begins afresh."""
        seen = self.table.reset(seed)
        self.agents = list(self._seats)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._show(seen)

    def step(self, action: int | None) -> None:
        if not self.agents:
            raise InputError("no hand is being played: call reset()")
        if not self.terminations[self.agent_selection]:
            self._show(self.table._step([action], deal_again=False))  # type: ignore[arg-type]
        elif action is None:
            self._was_dead_step(action)
        else:
            raise InputError(f"the hand is over, so the only action is None, not {quoted(action)}")

    def _show(self, seen: Seen) -> None:
        self._mask, done = seen.mask[0], bool(seen.done[0])
        self.agent_selection: str = self.agents[0] if done else f"seat_{seen.seat[0]}"
        self.rewards = {agent: float(seen.reward[0, seat]) for agent, seat in self._seats.items()}
        self.terminations = dict.fromkeys(self.agents, done)
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        if agent not in self._seats:
            raise InputError(f"the agents are {', '.join(self._seats)}, not {quoted(agent)}")
        with self.table._alone():
            self.table._tables.observe(0, self._seats[agent], observation := np.empty(OBSERVATION_SIZE, np.int8))
        return _observed(observation, self._mask & (agent == self.agent_selection))

    def render(self) -> str | None:
        """The hand so far as a record, with every card."""
        record = format_record(self.table.state(0))
        if self.render_mode != "human":
            return record
        print(record)
        return None

    def close(self) -> None:
        """There is nothing to release."""

    @staticmethod
    def bot(agent: Callable[[Observation], object]) -> Bot:
        """Return a bot that plays as `agent` does in `step(agent(observation))`."""
        return as_bot(agent, lambda _, observation, mask: agent(_observed(observation, mask)))


def _observed(observation: NDArray[np.int8], mask: NDArray[np.bool_]) -> Observation:
    return {"observation": observation, "action_mask": mask.astype(np.int8)}


def _observation_space() -> spaces.Dict:
    low, high = np.zeros(OBSERVATION_SIZE, np.int8), np.ones(OBSERVATION_SIZE, np.int8)
    high[FIELDS["won"].start :] = 16
    low[FIELDS["needs"]], high[FIELDS["needs"]] = -16, 32  # A quota, give or take the tricks owed.
    mask = spaces.Box(0, 1, (len(ACTIONS),), np.int8)
    return spaces.Dict({"observation": spaces.Box(low, high, dtype=np.int8), "action_mask": mask})
