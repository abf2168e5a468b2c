from collections.abc import Iterable
from typing import TypeAlias, final

import numpy as np
from numpy.typing import NDArray

# Hands by seat, trump lane, leader, the open trick's cards, and the house rules: two promoted cards and must_trump.
Layout: TypeAlias = tuple[tuple[int, ...], int, int, tuple[int, ...], tuple[int, ...]]
BySeat: TypeAlias = tuple[int, ...]

FAST_PEXT: bool
WEIGHT_COUNT: int

def choose_discard(
    searcher: Searcher,
    hands: tuple[int, ...],
    trump: int,
    must_trump: bool,
    leader: int,
    seat: int,
    kitty: int,
    allowed: int,
    to_beat: int = -1,
    progress: object = None,
) -> tuple[int, int]: ...

@final
class Flag:
    def set(self) -> None: ...
    def is_set(self) -> bool: ...

@final
class Searcher:
    team: Team | None
    table_bytes: int
    signal: BaseException | None
    nodes: int
    stopped: bool
    def __init__(self, table_bytes: int, weights: bytes, pext: bool = True) -> None: ...
    def clear(self) -> None: ...
    def watch(self, time_left: float, one: Flag, other: Flag, signals: bool) -> None: ...
    def can_take(self, layout: Layout, seat: int, need: int) -> bool: ...
    def guarantees(self, layout: Layout, seats: Iterable[int] = ...) -> tuple[BySeat, BySeat]: ...
    def card_values(
        self, layout: Layout, seats: Iterable[int] = ...
    ) -> tuple[tuple[BySeat, BySeat], list[tuple[int, BySeat]]]: ...
    def perft(self, layout: Layout, depth: int) -> int: ...

@final
class Team:
    def __init__(self, members: tuple[Searcher, ...]) -> None: ...
    def disband(self) -> None: ...

def first_bad_row(rows: NDArray[np.uint64], house: tuple[int, ...], pack: int) -> int | None: ...
def fill_positions(
    searcher: Searcher,
    rows: NDArray[np.uint64],
    house: tuple[int, ...],
    now: NDArray[np.int8],
    after: NDArray[np.int8] | None = None,
) -> None: ...
def two_hand_values(
    searcher: Searcher, weights: bytes, layout: Layout, stacks: Iterable[tuple[int, int]], each_card: bool
) -> tuple[tuple[BySeat, BySeat], list[tuple[int, BySeat]]]: ...
def selfish_values(
    searcher: Searcher, layout: Layout, rivals: BySeat, each_card: bool
) -> tuple[BySeat, list[tuple[int, BySeat]]]: ...
