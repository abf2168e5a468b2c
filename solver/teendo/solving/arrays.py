"""Deals and positions as rows of 64-bit words, in the layout of core/cards.py. Importing this loads numpy."""

import numpy as np
from numpy.typing import NDArray

from teendo.core.cards import FULL_PACK, SUIT_NUMBER, Hand, Suit
from teendo.core.errors import InputError, at, quoted
from teendo.core.rules import GAMES, Rules
from teendo.core.tricks import ranking
from teendo.deals.deal import Deal
from teendo.deals.notation.parsing import parse_deal, parse_trump
from teendo.deals.position import Position
from teendo.solving.engine import first_bad_row

Words = NDArray[np.uint64]

_ROWS_AT_ONCE = 1 << 14  # Keeps the checks' temporary arrays small.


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
        rows[:, 3:5] = _as_words(_as_array(trick, "trick"), "trick", "positions", 2, len(held))
    rows[:, 5] = _column(_trump_numbers(trump), "trump", len(held), len(Suit) - 1)
    rows[:, 6] = _column(_as_array(0 if leader is None else leader, "leader"), "leader", len(held), 2)
    rows[:, :3] = held
    for turn in range(2):  # The search wants the hands as they were when the trick began.
        rows[np.arange(len(rows)), (rows[:, 6].astype(np.intp) + turn) % 3] |= rows[:, 3 + turn]
    rules = _game_for(rows[:, :3]) if game is None else Rules(game)
    _check_no_piles(rules, "Positions")
    still_held = np.flatnonzero(np.bitwise_or.reduce(held, axis=1) & (rows[:, 3] | rows[:, 4]))[:1].tolist()
    unsound = first_bad_row(rows, ranking(rules, Suit.SPADES), rules.pack)
    for row in sorted(still_held + ([] if unsound is None else [unsound])):
        with at(f"row {row}"):
            _check_position(held[row].tolist(), rows[row].tolist(), rules)
    return rows, rules


def _check_position(held: list[int], row: list[int], rules: Rules) -> None:
    """Raise an error that names what is wrong with a row."""
    first, second, trump, leader = row[3:]
    if second and not first:
        raise InputError("the trick has a second card, but no first")
    played = [word for word in (first, second) if word]
    for word in played:
        if word & ~FULL_PACK or word.bit_count() != 1:
            raise InputError(f"the trick's word {word:#x} is not one card")
        for seat in range(3):
            if held[seat] & word:
                (card,) = Hand.from_bits(word)
                raise InputError(f"{card.symbol} is in the trick, but seat {seat} still holds it")
    cards = [card for word in played for card in Hand.from_bits(word)]
    try:
        deal = _read_hands(row[:3], rules)
    except InputError as error:
        raise InputError(f"with the trick's cards back in their hands, {error}") if cards else error from None
    Position.start(deal, list(SUIT_NUMBER)[trump], leader=leader, played=cards)


def _as_array(value: object, name: str) -> NDArray[np.generic]:
    try:
        return np.asanyarray(value)
    except ValueError:
        raise InputError(f"{name} must be an array, but its rows differ in length") from None


def _as_words(array: NDArray[np.generic], name: str, what: str, width: int, rows: int | None = None) -> Words:
    if array.dtype.kind not in "ui" or array.dtype.itemsize != 8:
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
    spellings, places = np.unique(given.astype(str), return_inverse=True)
    numbers = np.zeros(len(spellings), np.intp)
    for place, spelling in enumerate(spellings.tolist()):
        with at(f"row {np.argmax(places == place)}" if given.ndim else ""):
            numbers[place] = SUIT_NUMBER[parse_trump(spelling)]
    return numbers[places.ravel()].reshape(given.shape)


def _column(numbers: NDArray[np.generic], name: str, rows: int, most: int) -> Words:
    """Check one number for all rows, or one a row."""
    if numbers.shape not in ((), (rows,)) or isinstance(numbers, np.ma.MaskedArray):
        raise InputError(
            f"{name} must be one value, or one for each of the {rows:,} rows, not of shape {numbers.shape}"
        )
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


def _deal_in(words: Words, row: int, game: str | Rules | None) -> Deal:
    with at(f"row {row}"):
        return _read_hands(words[row].tolist(), game)


def _read_hands(words: list[int], game: str | Rules | None) -> Deal:
    for seat, word in enumerate(words):
        if word & ~FULL_PACK:
            raise InputError(f"seat {seat}'s word {word:#x} has bits that stand for no card")
    return parse_deal(" ".join(str(Hand.from_bits(word)) for word in words), game)
