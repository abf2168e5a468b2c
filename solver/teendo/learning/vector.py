"""Thousands of tables, stepped at once by the compiled referee."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise, product
from typing import Any, NamedTuple, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from teendo._playouts import OBSERVATION_SIZE, Tables
from teendo.advice.policy import AVX2, YES, action_of, game_of, kind_of, policy
from teendo.bots.matches import Bot
from teendo.core.cards import CARD_OF_BIT, Hand, Suit
from teendo.core.errors import IllegalActionError, InputError, of_type, quoted, whole_number
from teendo.core.rules import OfAGame, Rules
from teendo.core.threads import Pool
from teendo.deals.deal import Deal, Pile
from teendo.deals.dealing import chance, fresh_seed
from teendo.game.actions import Action
from teendo.game.standing import Standing
from teendo.game.state import GameState
from teendo.game.table import Dealt
from teendo.game.view import View
from teendo.learning.observations import ACTIONS, CARDS, FIELDS, allowed, as_bot
from teendo.solving.bulk import NOT_LEGAL, solve_positions
from teendo.solving.limits import LimitKeywords, Limits

MOST_TABLES = 1 << 20
_WORTH_A_THREAD = 1024  # Tables. Fewer are stepped before a thread has started.


class Seen(NamedTuple):
    """A row of each array is a table. Where `done`, the `reward` is of the old hand and the rest is of the new."""

    seat: NDArray[np.int8]  #: To act.
    observation: NDArray[np.int8]  #: That seat's, laid out as in `VectorEnv.FIELDS`.
    mask: NDArray[np.bool_]  #: By action: whether it is legal.
    reward: NDArray[np.float32]  #: By seat: the tricks up or down when a hand ends, and otherwise 0.
    done: NDArray[np.bool_]


class VectorEnv(OfAGame):
    """Tables that play hand after hand. The `quick` bot plays the seats named, and the caller all the others.

    With `debts`, each hand begins with the pulls or exchanges that the one before has left.
    What happens at a table depends only on `seed`, the table's number and its actions.
    """

    ACTIONS = ACTIONS  #: Each action's name, by its number.
    FIELDS = FIELDS  #: Each field's slice of an observation, by its name.

    def __init__(
        self,
        game: str | Rules = "3-2-5",
        tables: int = 1024,
        *,
        seed: int | None = None,
        quick: Iterable[int] = (),
        debts: bool = True,
        threads: int = 1,
    ) -> None:
        self.rules = rules = Rules(game)
        self.tables = whole_number(tables, "tables", 1, MOST_TABLES)
        if isinstance(quick, str) or not isinstance(quick, Iterable):
            raise InputError(f"quick must be a list of seats, such as [1, 2], not {quoted(quick)}")
        self.quick = tuple(sorted({rules.check_seat(seat, "each of quick") for seat in quick}))
        if len(self.quick) == rules.seats:
            raise InputError("quick cannot play every seat: leave one to the agent")
        of_type(debts, bool, "debts must be True or False")
        parts = max(min(Limits(threads=threads).threads, self.tables // _WORTH_A_THREAD), 1)
        self._parts = list(pairwise(self.tables * part // parts for part in range(parts + 1)))
        self._busy, seats = threading.Lock(), sum(1 << seat for seat in self.quick)
        owing = _debts_by_result(rules) if debts else {}
        self._tables = Tables(policy(kind_of(rules), AVX2), game_of(rules), self.tables, seats, owing)
        self._start(fresh_seed(seed))

    def _start(self, seed: int) -> None:
        self.seed, self._dealt = seed, False
        self._tables.seed(chance("tables", seed) % 2**64)

    def reset(self, seed: int | None = None) -> Seen:
        """Deal a new hand at every table. With a `seed`, begin as a new `VectorEnv` with that seed would."""
        with self._alone(needs_cards=False):
            if seed is not None:
                self._start(fresh_seed(seed))
            return self._advance(None)

    def step(self, actions: ArrayLike) -> Seen:
        """Take one action at each table. If any is not legal, none is taken."""
        return self._step(actions, deal_again=True)

    def _step(self, actions: ArrayLike, *, deal_again: bool) -> Seen:
        with self._alone():
            wanted = f"actions must be whole numbers in the shape ({self.tables},)"
            try:
                given = np.asarray(actions)
            except (ValueError, TypeError):
                raise InputError(f"{wanted}, not {quoted(actions)}") from None
            if given.dtype.kind not in "iu" or given.shape != (self.tables,):
                raise InputError(f"{wanted}, not {given.dtype} in the shape {given.shape}")
            numbers = given.astype(np.int64)
            if (table := self._tables.first_illegal(numbers)) is not None:
                legal = allowed(self._tables.legal_at(table))
                raise IllegalActionError(f"table {table} cannot take action {given[table]}: {legal}")
            return self._advance(numbers, deal_again)

    def _advance(self, actions: NDArray[np.int64] | None, deal_again: bool = True) -> Seen:
        seat, done = np.empty(self.tables, np.int8), np.empty(self.tables, np.int8)
        observation, mask = (np.empty((self.tables, size), np.int8) for size in (OBSERVATION_SIZE, len(ACTIONS)))
        reward = np.empty((self.tables, self.rules.seats), np.float32)
        arrays, (own, *others) = (seat, observation, mask, reward, done), self._parts
        with Pool(len(others)) as pool:
            running = [pool.submit(self._tables.step, part, actions, deal_again, *arrays) for part in others]
            self._tables.step(own, actions, deal_again, *arrays)
        for future in running:
            future.result()
        self._dealt = True
        return Seen(seat, observation, mask.view(np.bool_), reward, done.view(np.bool_))

    def values(self, **keywords: Unpack[LimitKeywords]) -> NDArray[np.int8]:
        """Return, by table, action and seat, the tricks that the seat can guarantee in the hand after that card.

        They are exact, and found with every card face up. Any action that plays no legal card to a trick has -1.
        """
        values = np.full((self.tables, len(ACTIONS), self.rules.seats), NOT_LEGAL, np.int8)
        with self._alone():
            self._tables.positions(rows := np.zeros((self.tables, 10), np.uint64))
            rows = rows[playing := np.flatnonzero(rows[:, :3].any(axis=1))]
            if self.rules.piles:  # An array of hands cannot hold them.
                positions = [position for table in playing.tolist() if (position := self._state(table).position)]
                _, after = solve_positions(positions, each_card=True, **keywords)
            else:
                about: Any = {"trick": rows[:, 3:5], "trump": rows[:, 5], "leader": rows[:, 6], "game": self.rules}
                _, after = solve_positions(rows[:, :3], each_card=True, **about, **keywords)
                after += rows[:, None, None, 7:].astype(np.int8) * (after != NOT_LEGAL)
        values[playing, : len(CARDS)] = after.reshape(len(playing), len(CARDS), self.rules.seats)
        return values

    def state(self, table: int) -> GameState:
        """Return a table's hand under the referee, with every card. It has no part of an unfinished discard."""
        with self._alone():
            return self._state(whole_number(table, "table", 0, self.tables - 1))

    def _state(self, table: int) -> GameState:
        rules, told = self.rules, self._tables.history(table)
        hands, first = (tuple(map(Hand.from_bits, told[name])) for name in ("hands", "first"))
        piles = tuple(Pile(CARD_OF_BIT[top], CARD_OF_BIT[under]) for top, under in told["piles"])
        by_seat = (piles[: rules.piles], piles[rules.piles :]) if piles else ()
        spent = [contract for number, contract in enumerate(Suit) if told["spent"] >> number & 1]
        state = GameState(_standing_after(rules, told["up"], spent), self.seed)
        state = state._begin(Dealt(Deal(rules, hands, Hand.from_bits(told["kitty"]), by_seat), first, key=state._key()))
        for move in told["moves"]:
            blind = move > YES  # A pull or a deferral, with the cards that chance picked.
            action = action_of(state.phase, YES if blind else move)
            state = state.apply(Action(action.verb, Hand.from_bits(move ^ YES)) if blind else action)
        return state

    @staticmethod
    def bot(agent: Callable[[Seen], ArrayLike]) -> Bot:
        """Return a bot that plays as `agent` does in `step(agent(seen))`. It is shown one table at a time."""

        def ask(view: View, observation: NDArray[np.int8], mask: NDArray[np.bool_]) -> ArrayLike:
            seat, reward = np.array([view.seat], np.int8), np.zeros((1, view.rules.seats), np.float32)
            return agent(Seen(seat, observation[None], mask[None], reward, np.zeros(1, np.bool_)))

        return as_bot(agent, ask)

    @contextmanager
    def _alone(self, *, needs_cards: bool = True) -> Iterator[None]:
        if not self._busy.acquire(blocking=False):
            raise InputError("these tables are in use: give each thread its own, or pass threads= to one VectorEnv")
        try:
            if needs_cards and not self._dealt:
                raise InputError("no cards have been dealt: call reset() first")
            yield
        finally:
            self._busy.release()

    def __repr__(self) -> str:
        return f"<VectorEnv of {self.game}, seed {self.seed}, {self.tables:,} tables>"


def _standing_after(rules: Rules, up: Iterable[int], spent: Sequence[Suit] = ()) -> Standing:
    """Return the standing after a hand that left its seats so many tricks up. The deal has passed on."""
    moved = Standing.start(rules).after(rules.quotas, contract=Suit.SPADES).by_seat(list(up))
    return Standing.start(rules, up=moved, number=1 + any(moved), spent=[spent, (), ()][: rules.seats])


@lru_cache(maxsize=16)
def _debts_by_result(rules: Rules) -> dict[tuple[int, ...], list[dict[str, int]]]:
    """Ask the referee once for all that a hand can leave. Debts of more tricks than a hand has are let off."""
    span = range(-rules.tricks, rules.tricks + 1) if rules.pulling or rules.exchange else ()
    results = (up for up in product(span, repeat=rules.seats) if not sum(up))
    return {up: [debt._asdict() for debt in _standing_after(rules, up).debts] for up in results}
