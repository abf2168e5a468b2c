"""A data set as numpy arrays."""

import os
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from teendo.core.cards import SUITS, Card
from teendo.core.errors import InputError, as_path, quoted
from teendo.core.rules import OfAGame, Rules
from teendo.data.run import need_data_extra
from teendo.deals.deal import Deal
from teendo.deals.dealing import random_deal
from teendo.learning.observations import ACTIONS, NUMBER
from teendo.solving.bulk import NOT_LEGAL, tables_and_discards
from teendo.solving.limits import Limits

if TYPE_CHECKING:
    from teendo.data.shards import Shard

_ARRAYS = ("numbers", "hands", "kitty", "piles", "guaranteed", "_discards")


@dataclass(frozen=True, eq=False, repr=False)
class Dataset(OfAGame):
    """Solved deals, one a row of each array. Cards are words, as in `Hand.bits`.

    A slice, a mask or a list of rows picks out a smaller set: `data[:1000]`.
    """

    rules: Rules
    seed: int
    numbers: NDArray[np.int64]  #: Each row is `random_deal(rules, seed, number)`.
    hands: NDArray[np.uint64]  #: By row and seat, as dealt. In 7-8, without the piles.
    kitty: NDArray[np.uint64]  #: The kitty or sand as dealt, or 0.
    piles: NDArray[np.uint64]  #: By row, seat, pile, and top or under. Only 7-8 has any piles.
    guaranteed: NDArray[np.int8]  #: By row, trump (S, H, D, C) and seat, as from `solve_batch`.
    missing: int = 0  #: How many deals its run had yet to write.
    _discards: NDArray[np.uint64] | None = None

    @cached_property
    def discards(self) -> NDArray[np.uint64]:
        """By row and trump: the caller's discard behind `guaranteed`, or 0. For format 1 they are solved when read."""
        if self._discards is None and self.rules.kitty_size:
            return tables_and_discards(self.deals(), self.rules, Limits())[1]
        return np.zeros((len(self), len(SUITS)), np.uint64) if self._discards is None else self._discards

    def deals(self) -> list[Deal]:
        """Return each row as a `Deal`."""
        return [random_deal(self.rules, self.seed, number) for number in self.numbers]

    @property
    def cards(self) -> tuple[Card, ...]:
        """The game's pack, in the order of `one_hot`'s last axis: spades to clubs, highest first."""
        return tuple(self.rules.pack)

    @property
    def share(self) -> NDArray[np.float64]:
        """`Result.share`, in the shape of `guaranteed`."""
        spare = self.rules.tricks - self.guaranteed.sum(axis=-1, keepdims=True)
        share: NDArray[np.float64] = (self.rules.seats * self.guaranteed + spare) / self.rules.seats
        return share

    def one_hot(self, words: ArrayLike | None = None) -> NDArray[np.uint8]:
        """Return the hands, or other words such as `kitty`, with one more axis: a 0 or 1 for each of `cards`."""
        array = np.asarray(self.hands if words is None else words)
        if array.dtype.kind not in "ui":
            raise InputError(f"one_hot takes words, such as the hands, kitty or piles, not {quoted(words)}")
        bits = np.unpackbits(array.astype("<u8", order="C")[..., None].view(np.uint8), axis=-1, bitorder="little")
        return bits.take([card.bit.bit_length() - 1 for card in self.cards], axis=-1)

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, rows: Any) -> "Dataset":
        """A single row, too, comes as a set, so that the arrays keep their axes."""
        rows = [rows] if getattr(rows, "ndim", 0) == 0 and hasattr(rows, "__index__") else rows
        return replace(self, **{name: array[rows] for name in _ARRAYS if (array := getattr(self, name)) is not None})

    def __repr__(self) -> str:
        return f"<Dataset of {self.game}, seed {self.seed}, {len(self):,} deals>"


@dataclass(frozen=True, eq=False, repr=False)
class LabelledPositions(OfAGame):
    """Positions from bots' play, one a row of each array. Observations, actions and values are a `VectorEnv`'s."""

    rules: Rules
    seed: int
    bots: tuple[str, ...]  #: By seat.
    numbers: NDArray[np.int64]  #: Of each row's deal.
    seat: NDArray[np.int8]  #: To play.
    history: NDArray[np.object_]  #: The hand so far, as a record with every card.
    hands: NDArray[np.uint64]  #: By row and seat, the cards not yet played. In 7-8, with the piles.
    observation: NDArray[np.int8]
    action: NDArray[np.int8]  #: The card that was played.
    values: NDArray[np.int8]  #: By row, action and seat.
    missing: int = 0  #: How many deals its run had yet to write.

    @property
    def mask(self) -> NDArray[np.bool_]:
        return self.values[:, :, 0] > NOT_LEGAL

    def __len__(self) -> int:
        return len(self.numbers)

    def __repr__(self) -> str:
        return f"<LabelledPositions of {self.game}, seed {self.seed}, {len(self):,} positions>"


def load_dataset(path: str | os.PathLike[str], *, partial: bool = False) -> Dataset:
    """Return the deals in a data set's folder, or in one of its shards, in order.

    A folder whose run has not finished is refused unless `partial` is true.
    """
    return _load(*_shards(path, partial, of_positions=False))


def load_positions(path: str | os.PathLike[str], *, partial: bool = False) -> LabelledPositions:
    """As `load_dataset`, for a set that was written with `bots`."""
    shards, missing = _shards(path, partial, of_positions=True)
    from teendo.data.positions import after_columns, by_seat
    from teendo.data.shards import read_shard, stacked

    run, tables = shards[0].run, list(map(read_shard, shards))
    rules, names = run.rules, ("number", "seat", "history", "observation", "card")
    numbers, seat, history, seen, cards = (np.concatenate([table[name] for table in tables]) for name in names)
    hands, after = stacked(tables, by_seat("hand", rules)).view("<u8"), stacked(tables, after_columns(rules))
    values = np.full((len(numbers), len(ACTIONS), rules.seats), NOT_LEGAL, np.int8)
    values[:, [NUMBER[card] for card in rules.pack]] = after.reshape(len(numbers), -1, rules.seats)
    observation = np.frombuffer(bytearray().join(seen), np.int8).reshape(len(numbers), -1)
    action = np.array([NUMBER[card] for card in cards], np.int8)
    rows = numbers, seat, history, hands, observation, action, values
    return LabelledPositions(rules, run.seed, run.bots, *rows, missing)


def _shards(path: str | os.PathLike[str], partial: bool, *, of_positions: bool) -> "tuple[list[Shard], int]":
    """Return the shards, and how many deals they lack."""
    need_data_extra()
    from teendo.data.shards import open_shard, shards_in

    path = as_path(path, "path")
    if not (path.is_dir() or path.is_file()):
        raise InputError(f"there is no data set at {path}")
    shards = shards_in(path) if path.is_dir() else [open_shard(path)]
    if not shards:
        raise InputError(f"{path} holds no shards: teendo dataset writes them")
    if bool(shards[0].run.bots) != of_positions:
        kind = "deals, not positions: load_dataset" if of_positions else "positions, not deals: load_positions"
        raise InputError(f"{path} holds {kind} reads them")
    held = sum(len(shard.numbers) for shard in shards)
    planned = shards[-1].run.deals if path.is_dir() else held
    if held < planned and not partial:
        advice = "run the command that wrote it again, or pass partial=True"
        raise InputError(f"{path} holds only {held:,} of its {planned:,} deals: {advice}")
    return shards, planned - held


def _load(shards: "list[Shard]", missing: int) -> Dataset:
    from teendo.data.shards import card_columns, read_shard, stacked, table_columns

    run = shards[0].run
    rules, seed, cards, tricks = run.rules, run.seed, card_columns(run), table_columns(run.rules)
    parts = (
        (stacked(one, cards).view("<u8"), stacked(one, tricks)) for one in ([read_shard(shard)] for shard in shards)
    )
    words, tables = map(np.concatenate, zip(*parts, strict=True))
    sizes = [rules.seats, bool(rules.kitty_size), 2 * rules.seats * rules.piles]
    hands, kitty, piles, discards = np.split(words, np.cumsum(sizes), axis=1)
    return Dataset(
        rules,
        seed,
        numbers=np.concatenate([np.arange(shard.numbers.start, shard.numbers.stop) for shard in shards]),
        hands=np.ascontiguousarray(hands),
        kitty=kitty.sum(axis=1),
        piles=piles.reshape(len(words), rules.seats, rules.piles, 2),
        guaranteed=tables.reshape(len(words), -1, rules.seats),
        missing=missing,
        _discards=discards if discards.size else None,
    )
