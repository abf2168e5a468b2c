"""Hands of which only the tricks are known: in a record, or on a score sheet."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Any, NamedTuple

from teendo.core.cards import Suit
from teendo.core.errors import InputError, at, of_type, quoted
from teendo.core.players import check_names, find_player
from teendo.core.rules import Rules, quota_mark
from teendo.deals.notation import markup
from teendo.deals.notation.any_form import places_by_name
from teendo.deals.notation.parsing import parse_trump
from teendo.game.standing import Debt, Standing
from teendo.told.events import tricks_owed
from teendo.told.records.entries import KEYWORD, Entry, numbers, plain, read_entry, tidy
from teendo.told.records.sheet_rows import LIKE_A_GAME, Row, Sheet, is_note, read_sheet

# The numbers in a row of a score sheet.

_MARK = re.compile(r" ?\((=|[+-]\d{1,9})\)")  # As in "6 (+1)".
_CELL = re.compile(rf"([-=]|[+-]?\d{{1,9}}(?:[.,]\d{{1,20}})?(?:[eE][+-]?\d\d?)?)(?:{_MARK.pattern})?(?:[,;] ?(.+))?")
_SUM = re.compile(r"(?<=\d) ?= ?(?=\d+$)")  # As in "6 3 1 = 10".
_LEVEL = re.compile(r"(?<![^\s,;|/])=(?![^\s,;|/])")
_SIGNED = re.compile(r"\+\d|(?<!\d)-\d")
LONGEST_ROW = 1_000  # Characters.
MOST_ROWS = 100_000
_NAMED_COUNT = re.compile(r" ?(\D{1,40}?)[ :=-]{0,3}[ :=][+-]?\d+\.?")


class Counts(NamedTuple):
    numbers: tuple[int, ...]  #: In the order of the players, if there is one for each.
    named: bool = False  #: Each had its player's name.
    marks: Sequence[str | None] = ()
    notes: Sequence[str] = ()


def bare_text(row: Row) -> str:
    """Return a row's counts as one text, without marks against the quotas."""
    return _MARK.sub("", plain(row.counts if isinstance(row.counts, str) else " ".join(row.counts)))


def with_commas(text: str) -> str:
    """Return "Asha 6, Bala 3" for "Asha 6 Bala 3"."""
    return text if "," in text else re.sub(r"(?<=\d)[ ;/|]{1,3}(?=[^\W\d])", ", ", text)


def has_ups_and_downs(row: Row) -> bool:
    return bool(_SIGNED.search(text := _SUM.sub(" ", bare_text(row))) or _LEVEL.search(text))


@dataclass
class CountsReader:
    columns: list[int]  #: Each player's.
    numbered: bool = False  #: Whether a row has begun with the hand's bare number, so that the later ones must.

    def read(self, row: Row, standing: Standing) -> Counts:
        if isinstance(row.counts, str):
            return self._in_text(row, row.counts, standing)
        cells = [_cell(row.counts[column], name) for column, name in zip(self.columns, standing.players, strict=True)]
        counts, marks, notes = zip(*cells, strict=True)
        return Counts(counts, False, marks, [note for own in notes for note in own])

    def _in_text(self, row: Row, text: str, standing: Standing) -> Counts:
        """The hand's own number may stand before the counts, and their sum after them."""
        if "#" in text:
            raise InputError(f"{quoted(text)} is not one hand's tricks")
        if not re.search(r"[^\W\d]", text):  # A name may hold any of these signs.
            text = _LEVEL.sub("0", _SUM.sub(" ", bare_text(row)))
        counts, named = numbers(with_commas(_MARK.sub("", text)), standing.players)
        if named:
            return Counts(counts, named)
        seats = standing.rules.seats
        if row.number is None and not row.is_total and counts[0] == standing.number:
            if len(counts) > seats and (self.numbered or sum(counts[1 : seats + 1]) in (standing.rules.tricks, 0)):
                counts, self.numbered = counts[1:], True
            elif self.numbered:
                raise InputError(f"{quoted(text)} lacks a number: the rows above start with the hand's own")
        if len(counts) == seats + 1 and counts[-1] == sum(counts[:-1]):
            counts = counts[:-1]
        return Counts(tuple(counts[column] for column in self.columns) if len(counts) == seats else counts)


def _cell(text: str, name: str) -> tuple[int, str | None, list[str]]:
    """Read a player's cell, such as "6", "+1" or "3 (-1), owed 1". Return its number, its mark and its notes."""
    found = _CELL.fullmatch(plain(text))
    value = float(found[1].replace(",", ".")) if found and found[1] not in ("-", "=") else 0.0
    if not found or not value.is_integer():
        raise InputError(f"{name}'s tricks must be a whole number, not {quoted(text)}")
    notes = [note.strip() for note in re.split("[,;]", found[3] or "")]
    return int(value), found[2], [f"{name} {note}" if KEYWORD.match(note) else note for note in notes]


def keep_score(
    hands: Iterable[str | Sequence[int]],
    *,
    game: str | Rules | None = "3-2-5",
    players: Sequence[str] | None = None,
    dealer: int | str | None = None,
    by_seat: bool = False,
) -> Standing:
    """Return the standing after these hands: the rows of a score sheet, whose columns are the players.

    A row is numbers or text. Text may add what else happened: "0 10 0; Bala caught", "4 4 2; Bala owes 1 to Asha".
    Titles, a line of names, numbering and totals may stand among the rows, and ups and downs in place of tricks.
    With `by_seat`, each row starts with that hand's first leader instead of the first player.
    A `game` of None is the one in the sheet's title, or else 3-2-5.
    """
    texts = _texts(hands)
    titles = (text for text in texts[:1] if not LIKE_A_GAME.match(text))
    named = markup.rules_in_heading("".join(texts[:1])) or markup.game_in_titles(titles)
    rules = Rules(named or "3-2-5" if game is None else game)
    given = () if players is None else check_names(players, rules.seats)
    sheet = read_sheet(texts, rules.seats, given)
    names, columns = _players(sheet, given, rules)
    dealer = dealer if dealer is not None else next((row.dealer for row in sheet.rows[:1] if row.dealer), None)
    standing = Standing.start(rules, players=names, dealer=dealer)
    markup.check_titles(sheet.titles, rules)
    _check_numbering(sheet.rows)
    reader, has_ups = CountsReader(columns), any(map(has_ups_and_downs, sheet.rows))
    for row in sheet.rows:
        with at(f"{f'line {row.line}, ' if row.line != standing.number else ''}hand {standing.number}"):
            counts = reader.read(row, standing)
            if row.is_total or (row is sheet.rows[-1] and _is_bare_total(sheet.rows, counts.numbers, standing)):
                check_total(row.line, counts.numbers, standing)
            else:
                standing = _after_row(standing, row, counts, by_seat, has_ups)
    return standing


def _texts(hands: Iterable[str | Sequence[int]]) -> list[str]:
    if isinstance(hands, str):
        hands = hands.splitlines()
    of_type(hands, Iterable, "hands must be a list of each hand's tricks")
    texts = []
    for line, row in enumerate(hands, start=1):
        if line > MOST_ROWS:
            raise InputError(f"a score sheet may have at most {MOST_ROWS:,} lines")
        text: object = row
        if isinstance(row, Iterable) and not isinstance(row, str | Set | Mapping):  # Those two have no columns.
            with suppress(TypeError, ValueError, RecursionError):
                text = " ".join(map(str, islice(row, LONGEST_ROW)))
        if not isinstance(text, str) or len(text) > LONGEST_ROW:
            limit = f": the limit is {LONGEST_ROW:,} characters" if isinstance(text, str) else ""
            raise InputError(f"line {line}: {quoted(row)} is not one hand's tricks{limit}")
        texts.append(text.replace("\n", " ").replace("\r", " "))
    return texts


def _players(sheet: Sheet, given: Sequence[str], rules: Rules) -> tuple[Sequence[str] | None, list[int]]:
    """Return the players in playing order, and the column of each."""
    in_order = list(range(rules.seats))
    if not sheet.names:
        first = bare_text(sheet.rows[0]) if sheet.rows and not given else ""
        named = [found[1] for part in with_commas(first).split(",") if (found := _NAMED_COUNT.fullmatch(part))]
        return (named if len(named) == rules.seats else given or None), in_order
    if not given or all(re.fullmatch(r"(?i)(?:player|seat|p) ?\w", name) and name not in given for name in sheet.names):
        return given or sheet.names, in_order
    try:
        return given, places_by_name(sheet.names, given, strict=True)
    except InputError:
        written = quoted(", ".join(sheet.names), 200)
        raise InputError(f"the sheet's columns are {written}, but the players are {', '.join(given)}") from None


def _check_numbering(rows: Sequence[Row]) -> None:
    """A round's number may stand before each of its hands."""
    numbered = [(row.line, row.number) for row in rows if row.number is not None and not row.is_total]
    for (_, before), (line, hand) in pairwise(numbered):
        if hand - before not in (0, 1):
            markup.warn(f"line {line}: hand {hand} follows hand {before}. The hands are scored in the order written")
            return


def _after_row(standing: Standing, row: Row, counts: Counts, by_seat: bool, has_ups: bool) -> Standing:
    """Where the sheet `has_ups` and downs in any row, a row that adds up to zero is such."""
    rules, tricks = standing.rules, counts.numbers
    if row.dealer and find_player(row.dealer, standing.players, "dealer") != standing.seating[-1]:
        raise InputError(f"it is {standing.players[standing.seating[-1]]}'s turn to deal")
    if (counts.named or not by_seat) and len(tricks) == rules.seats:
        tricks = standing.by_seat(tricks)
    notes = list(_notes(row.line, (*row.notes, *counts.notes), standing))
    noted = in_notes(notes, standing)
    if has_ups and sum(tricks) == 0 and len(tricks) == rules.seats:
        if noted["owed"] or noted["caught"] is not None:
            raise InputError("a hand with a full caught or tricks owed needs the tricks won, not the ups and downs")
        sign = noted["contract"].sign if noted["contract"] else 1
        tricks = tuple(quota + sign * up for quota, up in zip(rules.quotas_in(noted["contract"]), tricks, strict=True))
    elif min(tricks) < 0 and "+" in bare_text(row):
        raise InputError(f"the ups and downs must be one for each player and add up to 0, not {sum(tricks)}")
    after = standing.after(tricks, **noted)
    ups = after.hands[-1].up if by_seat else standing.by_player(after.hands[-1].up)
    for name, mark, up in zip(standing.players, counts.marks, ups, strict=False):
        if mark and mark != quota_mark(up, 0):
            raise InputError(f"{name} is marked ({mark}), but comes out at ({quota_mark(up, 0)}): say who dealt first")
    return after


def _notes(line: int, notes: Iterable[str], standing: Standing) -> Iterator[Entry]:
    """Yield the notes that count. Warn of another if it may be a slip for one, or may hold a further hand."""
    rules = standing.rules
    for note in notes:
        names_player = any(name.casefold() in note.casefold() for name in standing.players)
        if rules.each_contract_once and (contract := _contract_in(note)):
            yield Entry(line, "trump", contract)
        elif is_note(note):
            yield read_entry(0, tidy(note), standing.players)
        elif (names_player and (rules.full_caught or rules.owing_tricks)) or markup.count_numbers(note) >= rules.seats:
            markup.warn(f"line {line}: the note {quoted(note)} does not count toward the score")


def _contract_in(note: str) -> Suit | None:
    words = note.replace(":", " ").split()
    for start in range(min(len(words), 9)):
        with suppress(InputError):
            return parse_trump(" ".join(words[start:]))
    return None


def _is_bare_total(rows: Sequence[Row], counts: tuple[int, ...], standing: Standing) -> bool:
    """Tell whether the last row holds the totals with no label: it is no hand, or it alone has no number."""
    if len(standing.hands) < 2 or counts not in _totals(standing):
        return False
    return sum(counts) not in (0, standing.rules.tricks) or (rows[-1].number is None and rows[0].number is not None)


def _totals(standing: Standing) -> list[tuple[int, ...]]:
    """Return what a row of totals may hold: the score, or the sums of the tricks or of the ups and downs."""
    players = range(len(standing.players))
    tricks = tuple(sum(hand.tricks[hand.seating.index(player)] for hand in standing.hands) for player in players)
    ups = tuple(sum(hand.up[hand.seating.index(player)] for hand in standing.hands) for player in players)
    return [standing.score, tricks, ups]


def check_total(line: int, counts: tuple[int, ...], standing: Standing) -> None:
    if counts != standing.score and counts not in _totals(standing):
        written, score = (", ".join(map(str, figures[:9])) for figures in (counts, standing.score))
        markup.warn(f"line {line}: the totals are written as {written}, but the hands give {score}")


def in_notes(entries: Iterable[Entry], standing: Standing) -> dict[str, Any]:
    """Return who went full caught, the tricks owed and the contract, as the keywords of `Standing.after`."""
    caught, owed, contract = None, [], None
    for entry in entries:
        if entry.key == "trump" and standing.rules.each_contract_once and not contract:
            contract = parse_trump(plain(entry.value))
            continue
        if entry.player is None or entry.key not in ("caught", "owe"):
            raise InputError(
                f"a hand without cards takes only 'NAME caught' and 'NAME owes N to NAME' beside its tricks, "
                f"not {quoted(f'{entry.key} {entry.value}'.strip())}; the players are {', '.join(standing.players)}"
            )
        seat = standing.seat_of(entry.player)
        if entry.key == "owe":
            owed.append(Debt(seat, _creditor(entry, seat, standing), tricks_owed(entry)))
        elif caught is None:
            caught = seat
        else:
            raise InputError("only one player can go full caught")
    return {"caught": caught, "owed": owed, "contract": contract}


def _creditor(entry: Entry, debtor: int, standing: Standing) -> int:
    if entry.other is not None:
        return standing.seat_of(entry.other)
    creditors = [debt.creditor for debt in standing.debts if debt.debtor == debtor]
    if len(creditors) != 1:
        name = standing.names[debtor]
        raise InputError(f"say to whom {name} owes, as in 'owes 1 to NAME'" if creditors else f"{name} was not down")
    return creditors[0]
