"""Many deals or positions at once, as arrays. Importing this loads numpy."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import product
from numbers import Integral
from typing import Any, Literal, Unpack, cast, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from teendo.core.cards import CARD_OF_BIT, FULL_PACK, RANKS, SUIT_NUMBER, SUITS, Hand, Suit
from teendo.core.errors import InputError, at, of_type, quoted
from teendo.core.rules import GAMES, Rules
from teendo.core.tricks import ranking
from teendo.deals.deal import Deal
from teendo.deals.notation.parsing import parse_deal, parse_trump
from teendo.deals.position import Position, check_discardable
from teendo.solving import engine
from teendo.solving.discards import awaits_discard, discard_alone
from teendo.solving.engine import Ending, first_bad_row
from teendo.solving.limits import Item, LimitKeywords, Limits

# Deals and positions as rows of 64-bit words, in the layout of core/cards.py.

Words = NDArray[np.uint64]

_ROWS_AT_ONCE = 1 << 14  # Keeps the checks' temporary arrays small.
Tricks = NDArray[np.int8]
Deals = Any  #: See `solve_batch`.
Positions = Iterable[Position] | Words

NOT_LEGAL = -1


def read_words(array: NDArray[np.generic], game: str | Rules | None) -> tuple[Words, Rules]:
    """Return an array of deals in the form that the search takes, and their game. The first row decides it."""
    words = _as_words(array, "an array of deals", "deals", 3)
    rules = _deal_in(words, 0, game).rules if len(words) else Rules("3-2-5" if game is None else game)
    _check_no_piles(rules, "text or Deals")
    for start in range(0, len(words), _ROWS_AT_ONCE):
        rows = rows_of_deals(words[start : start + _ROWS_AT_ONCE], 1)
        if (unsound := first_bad_row(rows, ranking(rules, Suit.SPADES), rules.pack)) is not None:
            _deal_in(words, start + unsound, rules)  # Raises, and names the cause.
    return words, rules


def rows_of_deals(deals: Words, trumps: int) -> Words:
    """Return a row like `Ending.row` for each deal under each of the first so many trumps."""
    rows = np.zeros((len(deals), trumps, 7), np.uint64)
    rows[:, :, :3], rows[:, :, 5] = deals[:, None], np.arange(trumps)
    return rows.reshape(-1, 7)


def read_positions(
    hands: NDArray[np.generic], trump: object, leader: object, trick: object, game: str | Rules | None
) -> tuple[Words, Rules]:
    """Return the arguments of `solve_positions` as rows like `Ending.row`, and their game."""
    held = _as_words(hands, "an array of hands", "positions", 3)
    rows = np.zeros((len(held), 7), np.uint64)
    if trick is not None:
        rows[:, 3:5] = _as_words(trick, "trick", "positions", 2, len(held))
    rows[:, 5] = _column(_trump_numbers(trump), "trump", len(held), len(Suit) - 1)
    rows[:, 6] = _column(_as_array(0 if leader is None else leader, "leader"), "leader", len(held), 2)
    rows[:, :3] = held
    for turn in range(2):  # The search wants the hands as they were when the trick began.
        rows[np.arange(len(rows)), (rows[:, 6].astype(np.intp) + turn) % 3] |= rows[:, 3 + turn]
    in_misere = np.flatnonzero(rows[:, 5] == SUIT_NUMBER[Suit.MISERE])[:1].tolist()
    rules = Rules(game) if game is not None else Rules("polish-3-5-8") if in_misere else _game_for(rows[:, :3])
    _check_no_piles(rules, "Positions")
    still_held = np.flatnonzero(np.bitwise_or.reduce(held, axis=1) & (rows[:, 3] | rows[:, 4]))[:1].tolist()
    unsound = first_bad_row(rows, ranking(rules, Suit.SPADES), rules.pack)
    for row in sorted(still_held + in_misere + ([] if unsound is None else [unsound])):
        with at(f"row {row}"):
            _check_position(held[row].tolist(), rows[row].tolist(), rules)
    return rows, rules


def _check_position(held: list[int], row: list[int], rules: Rules) -> None:
    """Raise an error that names what is wrong with a row."""
    first, second, trump, leader = row[3:]
    if second and not first:
        raise InputError("the trick has a second card, but no first")
    for word in (word for word in (first, second) if word and word not in CARD_OF_BIT):
        raise InputError(f"the trick's word {word:#x} is not one card")
    cards = [CARD_OF_BIT[word] for word in (first, second) if word]
    for card, seat in product(cards, range(3)):
        if held[seat] & card.bit:
            raise InputError(f"{card.symbol} is in the trick, but seat {seat} still holds it")
    try:
        deal = _read_hands(row[:3], rules)
    except InputError as error:
        raise InputError(f"with the trick's cards back in their hands, {error}") if cards else error from None
    Position.start(deal, list(SUIT_NUMBER)[trump], leader=leader, played=cards)


def _as_table(rows: object) -> NDArray[np.generic] | None:
    """Return an array, a data frame or lists of numbers as an array. None if they are a list of deals or positions."""
    first = rows[0] if isinstance(rows, list | tuple) and rows else None
    has_numbers = isinstance(first, list | tuple | np.ndarray) and isinstance(next(iter(first), None), Integral)
    if not (has_numbers or hasattr(rows, "__array__")):
        return None
    table = _as_array(rows, "the hands")
    return None if table.ndim == 1 and (table.dtype.kind in "UOT" or not table.size) else table


def _as_array(value: object, name: str) -> NDArray[np.generic]:
    try:
        return np.asanyarray(value)
    except ValueError:
        raise InputError(f"{name} must be an array, but its rows differ in length") from None


def _as_words(given: object, name: str, what: str, width: int, rows: int | None = None) -> Words:
    if (array := _as_array(given, name)).dtype.kind not in "ui" or array.dtype.itemsize != 8:
        raise InputError(f"{name} must hold uint64 words, not {array.dtype}")
    if array.ndim != 2 or array.shape[1] != width or rows not in (None, len(array)):
        raise InputError(f"{name} must have the shape ({what if rows is None else rows}, {width}), not {array.shape}")
    if isinstance(array, np.ma.MaskedArray):
        raise InputError(f"{name} cannot be masked: pass only the rows to solve")
    return np.require(array, np.uint64, ["C", "A", "E"])


def _trump_numbers(trump: object) -> NDArray[np.generic]:
    if trump is None:
        raise InputError("an array of hands needs trump=: one for all rows, or one a row")
    given = _as_array(trump, "trump")
    if given.dtype.kind not in "UOT":
        return given
    spellings, places = np.unique(np.array(given.tolist(), str), return_inverse=True)
    numbers = np.zeros(len(spellings), np.intp)
    for place, spelling in enumerate(spellings.tolist()):
        with at(f"row {np.argmax(places == place)}" if given.ndim else ""):
            numbers[place] = SUIT_NUMBER[parse_trump(spelling)]
    return numbers[places.ravel()].reshape(given.shape)


def _column(numbers: NDArray[np.generic], name: str, rows: int, most: int) -> Words:
    """Check one number for all rows, or one a row."""
    if numbers.shape not in ((), (rows,)) or isinstance(numbers, np.ma.MaskedArray):
        wanted = f"one value, or one for each of the {rows:,} rows"
        raise InputError(f"{name} must be {wanted}, not of shape {numbers.shape}")
    if numbers.dtype.kind not in "ui" and numbers.size:
        raise InputError(f"{name} must be whole numbers from 0 to {most}, not {numbers.dtype}")
    column = numbers.astype(np.uint64)  # Makes a negative number huge.
    for row in np.flatnonzero(column > most)[:1]:
        where = f"row {row}: " if numbers.ndim else ""
        raise InputError(f"{where}{name} must be from 0 to {most}, not {quoted(numbers.ravel()[row].item())}")
    return column


def _game_for(hands: Words) -> Rules:
    """Return the game of three hands with the smallest pack that has all these cards."""
    cards = int(np.bitwise_or.reduce(hands, axis=None)) & FULL_PACK
    games = (rules for rules in map(Rules, GAMES) if rules.seats == 3 and not cards & ~rules.pack.bits)
    return min(games, key=lambda rules: len(rules.pack))


def _check_no_piles(rules: Rules, instead: str) -> None:
    if rules.seats != 3:
        raise InputError(f"{rules.game} deals have piles, which an array of hands cannot hold: pass {instead}")


def _read_hands(words: list[int], game: str | Rules | None) -> Deal:
    for seat, word in enumerate(words):
        if word & ~FULL_PACK:
            raise InputError(f"seat {seat}'s word {word:#x} has bits that stand for no card")
    return parse_deal(" ".join(str(Hand.from_bits(word)) for seat, word in enumerate(words) if word or seat < 3), game)


def _deal_in(words: Words, row: int, game: str | Rules | None) -> Deal:
    with at(f"row {row}"):
        return _read_hands(words[row].tolist(), game)


class RowKeywords(LimitKeywords, total=False):
    trump: str | ArrayLike | None
    leader: ArrayLike | None
    trick: ArrayLike | None
    game: str | Rules | None


def solve_batch(
    deals: Deals, *, kitty: ArrayLike | None = None, game: str | Rules | None = None, **keywords: Unpack[LimitKeywords]
) -> Tricks:
    """Return the guaranteed tricks as int8, indexed by deal, trump (S, H, D, C) and seat. Seat 0 leads.

    `deals` holds text or `Deal`s, is a `Dataset`, or is a uint64 array of shape (deals, 3) whose words are `Hand.bits`,
    with a word for each deal in `kitty` if they have one.
    Games may be mixed if they have as many seats. A deal with its kitty gets the best discard for each trump.
    """
    if hasattr(deals, "deals"):
        is_plain = deals.rules.seats == 3 and not deals.rules.kitty_size
        deals, game = deals.hands if is_plain else deals.deals(), deals.rules if game is None else game
    if kitty is not None:
        hands = _as_words(deals, "deals", "deals", 3)
        words = np.hstack([hands, _as_words(_as_array(kitty, "kitty").reshape(-1, 1), "kitty", "deals", 1, len(hands))])
        deals = [_deal_in(words, row, game) for row in range(len(words))] if words[:, 3].any() else deals
    return tables_and_discards(deals, game, Limits(**keywords))[0]


def tables_and_discards(deals: object, game: str | Rules | None, limits: Limits) -> tuple[Tricks, Words]:
    """Return what `solve_batch` does, and by deal and trump the caller's discard, or 0."""
    trumps = len(SUITS)
    if (table := _as_table(deals)) is not None:
        words, rules = read_words(table, game)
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
    return answers.now.reshape(-1, trumps, answers.now.shape[1]), answers.discards.reshape(-1, trumps)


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
    of_type(each_card, bool | np.bool_, "each_card must be True or False")
    if (hands := _as_table(positions)) is not None:
        rows, rules = read_positions(hands, **about)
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
        self.discards = np.zeros(count, np.uint64)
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
        runs = 16 * self.limits.threads if self.limits.threads > 1 or self.limits.progress else 1
        step = min(max(rows // runs, 1), most)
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
            if kitty := position.deal.kitty.bits:
                self.discards[place] = (sum(hand.bits for hand in position.hands) + kitty) & ~sum(ending.hands)
            (self.now[place], _), after = engine.search(searcher, ending, each_card=self.after is not None)
        for cards, tricks in after:
            for card in Hand.from_bits(cards):
                cast(Tricks, self.after)[place, SUIT_NUMBER[card.suit], card.rank - 2] = tricks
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
