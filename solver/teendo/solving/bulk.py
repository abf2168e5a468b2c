"""Many deals or positions at once, as arrays. Importing this loads numpy."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, Literal, Unpack, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from teendo.core.cards import RANKS, SUIT_BITS, SUITS, Suit
from teendo.core.errors import InputError, at, quoted
from teendo.core.rules import Rules
from teendo.core.tricks import ranking
from teendo.deals.deal import Deal
from teendo.deals.kitty import check_discardable
from teendo.deals.notation.parsing import parse_deal
from teendo.deals.position import Position
from teendo.solving import engine
from teendo.solving.arrays import Words, read_positions, read_words, rows_of_deals
from teendo.solving.discards import awaits_discard, discard_alone
from teendo.solving.engine import Ending
from teendo.solving.limits import Item, LimitKeywords, Limits

Tricks = NDArray[np.int8]
Positions = Iterable[Position] | Words

NOT_LEGAL = -1


class RowKeywords(LimitKeywords, total=False):
    trump: str | ArrayLike | None
    leader: ArrayLike | None
    trick: ArrayLike | None
    game: str | Rules | None


def solve_batch(
    deals: Iterable[str | Deal] | Words, *, game: str | Rules | None = None, **keywords: Unpack[LimitKeywords]
) -> Tricks:
    """Return the guaranteed tricks as int8, indexed by deal, trump (S, H, D, C) and seat. Seat 0 leads.

    `deals` holds text or `Deal`s, or is a uint64 array of shape (deals, 3) whose words are `Hand.bits`.
    Games may be mixed if they have as many seats. A deal with its kitty gets the best discard for each trump.
    """
    limits, trumps = Limits(**keywords), len(SUITS)
    if isinstance(deals, np.ndarray) and (deals.dtype.kind not in "UOT" or deals.ndim != 1) and deals.shape != (0,):
        words, rules = read_words(deals, game)
        answers = _Answers(trumps * len(words), rules.seats, False, limits)
        answers.plan_deals(words, np.arange(len(words)), rules)
    else:
        given = None if game is None else Rules(game)
        parsed = _listed(deals, "deals", lambda text: (deal := parse_deal(text, given), deal))
        answers = _Answers(trumps * len(parsed), (parsed[0].rules if parsed else given or Rules()).seats, False, limits)
        plain: defaultdict[Rules, list[int]] = defaultdict(list)
        for row, deal in enumerate(parsed):
            if deal.kitty or len(deal.hands) != 3:
                for place, trump in enumerate(SUITS, trumps * row):
                    answers.jobs.append(partial(answers.solve_one, Position.start(deal, trump), place))
            else:
                plain[deal.rules].append(row)
        for rules, rows in plain.items():
            words = np.array([[hand.bits for hand in parsed[row].hands] for row in rows], np.uint64)
            answers.plan_deals(words, np.array(rows), rules)
    answers.run(trumps)
    return answers.now.reshape(-1, trumps, answers.now.shape[1])


@overload
def solve_positions(
    positions: Positions, *, each_card: Literal[False] = False, **keywords: Unpack[RowKeywords]
) -> Tricks: ...
@overload
def solve_positions(
    positions: Positions, *, each_card: Literal[True], **keywords: Unpack[RowKeywords]
) -> tuple[Tricks, Tricks]: ...
def solve_positions(
    positions: Positions, *, each_card: bool = False, **keywords: Unpack[RowKeywords]
) -> Tricks | tuple[Tricks, Tricks]:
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
    others: dict[str, Any] = dict(keywords)
    about = {name: others.pop(name, None) for name in ("trump", "leader", "trick", "game")}
    limits = Limits(**others)
    if not isinstance(each_card, bool | np.bool_):
        raise InputError(f"each_card must be True or False, not {quoted(each_card)}")
    if isinstance(positions, np.ndarray) and positions.dtype.kind != "O" and positions.shape != (0,):
        rows, rules = read_positions(positions, **about)
        answers = _Answers(len(rows), rules.seats, each_card, limits)
        answers.plan_rows(rows, np.arange(len(rows)), rules)
        answers.run()
    else:
        for name in (name for name, value in about.items() if value is not None):
            raise InputError(f"{name} goes with an array of hands: each Position has its own")
        answers = _solve_listed(_listed(positions, "Positions", _with_deal), each_card, limits)
    return answers.now if answers.after is None else (answers.now, answers.after)


def _with_deal(position: object) -> tuple[Position, Deal]:
    if not isinstance(position, Position):
        raise InputError(f"{quoted(position)} is not a Position: make one with Position.start(deal, trump)")
    awaits_discard(position)
    return position, position.deal


def _listed(items: object, what: str, read: Callable[[Any], tuple[Item, Deal]]) -> list[Item]:
    if isinstance(items, str | bytes | memoryview) or not isinstance(items, Iterable):
        raise InputError(f"{what.lower()} must be a list of {what} or an array, not {quoted(items)}")
    listed, first = [], None
    for row, given in enumerate(items):
        with at(f"row {row}"):
            item, deal = read(given)
            if len(deal.hands) != len((first := first or deal).hands):
                raise InputError(f"{deal.game} and row 0's {first.game} differ in seats, so they need a call each")
            if deal.kitty:
                check_discardable(deal, deal.rules.caller)
        listed.append(item)
    return listed


def _solve_listed(positions: list[Position], each_card: bool, limits: Limits) -> "_Answers":
    """Send three plain hands the fast way, game by game, and the rest one at a time."""
    answers = _Answers(len(positions), len(positions[0].hands) if positions else 3, each_card, limits)
    plain: defaultdict[Rules, list[int]] = defaultdict(list)
    for place, position in enumerate(positions):
        if position.deal.kitty or len(position.hands) != 3:
            answers.jobs.append(partial(answers.solve_one, position, place))
        else:
            plain[position.rules].append(place)
    for rules, places in plain.items():
        rows = np.array([Ending.of(positions[place]).row for place in places], np.uint64)
        answers.plan_rows(rows, np.array(places), rules)
    answers.run()
    won = np.array([position.won for position in positions], np.int8).reshape(answers.now.shape)
    answers.now += won
    if answers.after is not None:
        answers.after += won[:, None, None, :] * (answers.after != NOT_LEGAL)
    return answers


class _Answers:
    """The arrays being filled, and the jobs that fill them. Each job has rows of its own, and returns how many."""

    def __init__(self, count: int, seats: int, each_card: bool, limits: Limits) -> None:
        self.now = np.zeros((count, seats), np.int8)
        self.after = np.full((count, len(SUITS), len(RANKS), seats), NOT_LEGAL, np.int8) if each_card else None
        self.limits, self.jobs = limits, list[Callable[[], int]]()

    def plan_rows(self, rows: Words, places: NDArray[np.intp], rules: Rules) -> None:
        most = 4 if np.bitwise_count(rows[:, 0]).max(initial=0) > 12 else 256
        self.jobs += (partial(self._solve, rows[part], places[part], rules) for part in self._parts(len(rows), most))

    def plan_deals(self, deals: Words, places: NDArray[np.intp], rules: Rules) -> None:
        def solve(part: slice) -> int:
            by_trump = len(SUITS) * places[part, None] + np.arange(len(SUITS))
            return self._solve(rows_of_deals(deals[part], len(SUITS)), by_trump.ravel(), rules)

        self.jobs += (partial(solve, part) for part in self._parts(len(deals), 1 if rules.tricks > 10 else 64))

    def _parts(self, rows: int, most: int) -> Iterator[slice]:
        """Cut rows into runs of up to `most`: long, to hide the GIL's cost, but many, so that threads end together."""
        step = min(max(rows // (16 * self.limits.threads), 1), most)
        return (slice(start, start + step) for start in range(0, rows, step))

    def _solve(self, rows: Words, places: NDArray[np.intp], rules: Rules) -> int:
        now, after = self.now[places], None if self.after is None else self.after[places]
        with self.limits.searcher(rules) as searcher:
            engine.fill_positions(searcher, rows, ranking(rules, Suit.SPADES), now, after)
        self.now[places] = now
        if self.after is not None and after is not None:
            self.after[places] = after
        return len(places)

    def solve_one(self, position: Position, place: int) -> int:
        with self.limits.searcher(position.rules) as searcher:
            ending = Ending.of(discard_alone(searcher, position))
            (self.now[place], _), after = engine.search(searcher, ending, each_card=self.after is not None)
        for cards, tricks in after:
            for bit in range(cards.bit_length()):
                if cards >> bit & 1 and self.after is not None:
                    self.after[(place, *divmod(bit, SUIT_BITS))] = tricks
        return 1

    def run(self, answers_a_row: int = 1) -> None:
        fresh: deque[int] = deque()  # The workers add to it, and the caller's thread counts it off.
        done = 0

        def report(*_: int) -> None:
            nonlocal done
            while fresh:
                done += fresh.popleft()
            self.limits.report(done // answers_a_row, len(self.now) // answers_a_row)

        self.limits.map(lambda job: fresh.append(job()), self.jobs, report)
        self.limits.check()
