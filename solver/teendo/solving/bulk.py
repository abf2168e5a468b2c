"""Many positions at once, as arrays."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Literal, TypeAlias, Unpack, overload

from teendo.core.cards import RANKS, SUIT_BITS, SUITS, Suit
from teendo.core.errors import InputError, quoted
from teendo.core.rules import Rules
from teendo.core.tricks import ranking
from teendo.deals.kitty import check_discardable
from teendo.deals.position import Position
from teendo.solving import engine
from teendo.solving.discards import awaits_discard, discard_alone
from teendo.solving.engine import Ending
from teendo.solving.jobs import Job, run_jobs, slices
from teendo.solving.limits import LimitKeywords, Limits

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Tricks: TypeAlias = "NDArray[np.int8]"
Positions: TypeAlias = "Iterable[Position] | NDArray[np.uint64]"

NOT_LEGAL = -1


@overload
def solve_positions(
    positions: Positions,
    *,
    trump: "str | ArrayLike | None" = None,
    leader: "ArrayLike | None" = None,
    trick: "ArrayLike | None" = None,
    game: str | Rules | None = None,
    each_card: Literal[False] = False,
    **keywords: Unpack[LimitKeywords],
) -> Tricks: ...
@overload
def solve_positions(
    positions: Positions,
    *,
    trump: "str | ArrayLike | None" = None,
    leader: "ArrayLike | None" = None,
    trick: "ArrayLike | None" = None,
    game: str | Rules | None = None,
    each_card: Literal[True],
    **keywords: Unpack[LimitKeywords],
) -> tuple[Tricks, Tricks]: ...
def solve_positions(
    positions: Positions,
    *,
    trump: "str | ArrayLike | None" = None,
    leader: "ArrayLike | None" = None,
    trick: "ArrayLike | None" = None,
    game: str | Rules | None = None,
    each_card: bool = False,
    **keywords: Unpack[LimitKeywords],
) -> "Tricks | tuple[Tricks, Tricks]":
    """Return what `solve` does for each position: the guaranteed tricks as int8, indexed by position and seat.

    With `each_card`, also return those after each card, indexed by position, suit (S, H, D, C), rank (0 for a two,
    12 for an ace) and seat. A card that is not legal has -1.

    `positions` holds `Position`s, or is a uint64 array of shape (positions, 3) with the cards that each seat still
    holds, as `Hand.bits`. Tricks are then counted from the open one, and these describe the rest:

    - `trump`: one for all rows, or one a row, as text or as numbers from 0 to 4 for S, H, D, C and NT.
    - `leader`: the seat that leads or has led the open trick, for all rows or one a row. By default 0.
    - `trick`: the open trick's cards in the order played, as words of shape (positions, 2), with 0 for none.
    - `game`: by default the one with the smallest pack that has all the cards.
    """
    import numpy as np

    from teendo.solving.arrays import read_positions

    limits = Limits(**keywords)
    if not isinstance(each_card, bool | np.bool_):
        raise InputError(f"each_card must be True or False, not {quoted(each_card)}")
    if isinstance(positions, np.ndarray) and positions.dtype.kind != "O" and positions.shape != (0,):
        rows, rules = read_positions(positions, trump, leader, trick, game)
        answers = _Answers(len(rows), rules.seats, each_card, limits)
        run_jobs(list(answers.row_jobs(rows, np.arange(len(rows)), rules)), len(rows), limits)
    else:
        for name, value in {"trump": trump, "leader": leader, "trick": trick, "game": game}.items():
            if value is not None:
                raise InputError(f"{name} goes with an array of hands: each Position has its own")
        answers = _solve_listed(_read_listed(positions), each_card, limits)
    return answers.now if answers.after is None else (answers.now, answers.after)


def _read_listed(positions: object) -> list[Position]:
    if isinstance(positions, str | bytes | memoryview) or not isinstance(positions, Iterable):
        raise InputError(f"positions must be a list of Positions or an array, not {quoted(positions)}")
    listed = list(positions)
    for row, position in enumerate(listed):
        try:
            if not isinstance(position, Position):
                raise InputError(f"{quoted(position)} is not a Position: make one with Position.start(deal, trump)")
            if len(position.hands) != len(listed[0].hands):
                games = f"{position.rules.game} and row 0's {listed[0].rules.game}"
                raise InputError(f"{games} differ in seats, so they need a call each")
            if awaits_discard(position):
                check_discardable(position.deal, position.rules.caller)
        except InputError as error:
            raise InputError(f"row {row}: {error}") from None
    return listed


def _solve_listed(positions: list[Position], each_card: bool, limits: Limits) -> "_Answers":
    """Send three plain hands the fast way, game by game, and the rest one at a time."""
    import numpy as np

    answers = _Answers(len(positions), len(positions[0].hands) if positions else 3, each_card, limits)
    jobs: list[Job] = []
    plain: defaultdict[Rules, list[int]] = defaultdict(list)
    for place, position in enumerate(positions):
        if awaits_discard(position) or len(position.hands) != 3:
            jobs.append(partial(answers.solve_one, position, place))
        else:
            plain[position.rules].append(place)
    for rules, places in plain.items():
        rows = np.array([Ending.of(positions[place]).row for place in places], np.uint64)
        jobs += answers.row_jobs(rows, np.array(places), rules)
    run_jobs(jobs, len(positions), limits)
    answers.add(np.array([position.won for position in positions], np.int8).reshape(answers.now.shape))
    return answers


class _Answers:
    """The arrays being filled, and the jobs that fill them. Each job has rows of its own."""

    def __init__(self, count: int, seats: int, each_card: bool, limits: Limits) -> None:
        import numpy as np

        self.now = np.zeros((count, seats), np.int8)
        self.after = np.full((count, len(SUITS), len(RANKS), seats), NOT_LEGAL, np.int8) if each_card else None
        self.limits = limits

    def row_jobs(self, rows: "NDArray[np.uint64]", places: "NDArray[np.intp]", rules: Rules) -> Iterator[Job]:
        import numpy as np

        def search(part: slice) -> int:
            here = places[part]
            now, after = self.now[here], None if self.after is None else self.after[here]
            with self.limits.searcher(rules) as searcher:
                engine.fill_positions(searcher, rows[part], ranking(rules, Suit.SPADES), now, after)
            self.now[here] = now
            if self.after is not None and after is not None:
                self.after[here] = after
            return len(here)

        longest = np.bitwise_count(rows[:, 0]).max(initial=0)
        return (partial(search, part) for part in slices(len(rows), 4 if longest > 12 else 256, self.limits))

    def solve_one(self, position: Position, place: int) -> int:
        with self.limits.searcher(position.rules) as searcher:
            ending = Ending.of(discard_alone(searcher, position))
            (self.now[place], _), after = engine.search(searcher, ending, each_card=self.after is not None)
        for cards, tricks in after:
            for bit in range(cards.bit_length()):
                if cards >> bit & 1 and self.after is not None:
                    self.after[(place, *divmod(bit, SUIT_BITS))] = tricks
        return 1

    def add(self, won: Tricks) -> None:
        self.now += won
        if self.after is not None:
            self.after += won[:, None, None, :] * (self.after != NOT_LEGAL)
