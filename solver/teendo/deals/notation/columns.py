"""Hands that stand side by side: as teendo prints them, or a column each in a spreadsheet."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from teendo.core.errors import InputError
from teendo.core.words import pattern
from teendo.deals.notation import markup
from teendo.deals.notation.card_text import is_card_word
from teendo.deals.notation.spelling import SUIT_WORDS

_SUIT = "|".join(sorted(SUIT_WORDS, key=len, reverse=True))
_FIRST_SUIT = pattern(rf"[\s|│]*({_SUIT})", re.IGNORECASE)
_RANKS = pattern(r"(?:[-\s|│,;:\dAKQJTX?]|void|none)*", re.IGNORECASE)
_ONE_CARD = pattern(rf"(?:{_SUIT}) *(?:10|[02-9AKQJTX?])", re.IGNORECASE)
_BARS = str.maketrans("|│,;:", "     ")
_OWN_HEADING = pattern(r"\(seat\b")
_ADDED_NOTE = pattern(r"(?:trumps?|played|leader|discard) ?(?:[:=]|- )", re.IGNORECASE)
_AMBIGUOUS = (
    "each hand could be a row here, or a column: write one hand after another with / between them, "
    "or put the players' names above the columns, parted by tabs or bars"
)


class Columns(NamedTuple):
    labels: list[str]  #: Empty if there is no heading.
    hands: list[str]
    above: list[str]  #: The lines before the table.
    below: list[str]


def read_columns(lines: Sequence[str]) -> Columns | None:
    """Return the table in these lines, or None if the hands do not stand side by side."""
    with_cards = (place for place, line in enumerate(lines) if markup.holds_cards(line) and not _is_heading(line))
    first = next(with_cards, None)
    own = next((place for place, line in enumerate(lines) if _OWN_HEADING.search(line)), None)
    if own is not None:  # The sentences above teendo's own table may name cards.
        first = next((place for place in range(own, len(lines)) if _suit_starts(lines[place])), first)
    if first is None:
        return None
    above = list(lines[:first])
    while above and markup.is_layout(above[-1]):
        above.pop()
    is_own = own is not None and own < first
    rows = list(takewhile(str.strip, lines[first:])) if is_own else [line for line in lines[first:] if line.strip()]
    if is_own and _suit_starts(rows[0]):
        return _own_table(above, rows, list(lines[first + len(rows) :]))
    below, rows = [row for row in rows if not _is_row(row)], list(filter(_is_row, rows))
    names = markup.names_in(above[-1]) if above else []
    hands = _by_suit(rows, bool(names)) or (_under_names(above[-1], names, rows) if 2 <= len(names) <= 4 else None)
    if not hands:
        return None
    named = len(names) == len(hands)
    return Columns(names if named else [], hands, above[:-1] if named else above, below)


def _is_row(line: str) -> bool:
    return markup.holds_cards(line) or bool(_FIRST_SUIT.fullmatch(line.split("-")[0].strip()))


def _is_heading(line: str) -> bool:
    """Names like Raja and Rani are cards too, but do not stand in cells of their own beside other names."""
    words = " ".join(markup.names_in(line)).split()
    return len(words) > 1 and all(word.isalpha() and word.istitle() and len(word) > 2 for word in words)


def _suit_starts(row: str) -> list[int]:
    """Return where each cell begins in a row of one suit, such as "♠ Q 9   ♠ A K   ♠ -". Any other row has none."""
    if not (suit := _FIRST_SUIT.match(row)):
        return []
    marks = list(re.finditer(rf"(?<![^\s|│,;]){re.escape(suit[1])}", row, re.IGNORECASE))
    ends = [*(mark.start() for mark in marks[1:]), len(row)]
    only_ranks = all(_RANKS.fullmatch(row, mark.end(), end) for mark, end in zip(marks, ends, strict=False))
    return [mark.start() for mark in marks] if len(marks) > 1 and only_ranks else []


def _cut(row: str, starts: Sequence[int]) -> list[str]:
    return [row[start:end].translate(_BARS).strip() for start, end in pairwise([0, *starts[1:], len(row)])]


def _down(rows: Sequence[Sequence[str]]) -> list[str]:
    """Return each column as one text. Piles come first, so that they do not seem to go on with the last suit."""
    if len({len(row) for row in rows}) > 1:
        raise InputError("each row of hands that stand side by side needs a cell for every hand, with - for a void")
    return [" ".join(sorted(column, key=lambda cell: "(" not in cell)) for column in zip(*rows, strict=True)]


def _own_table(above: list[str], rows: list[str], below: list[str]) -> Columns:
    """A narrow terminal folds headings and suits, so lines that name no suit are cut where the first row is."""
    starts = _suit_starts(rows[0])
    heading = list(takewhile(str.strip, reversed(above)))[::-1]
    labels = re.split(r"(?<=\d\))[\s|│]+", heading[-1].strip(" |│"))
    if len(labels) != len(starts) or not all("(seat" in label[1:] for label in labels[:3]):
        folded = zip(*(_cut(line, starts) for line in heading), strict=True)
        labels = [" ".join(filter(None, parts)) for parts in folded]
    else:
        heading = heading[-1:]
    cells = [_cut(row, _suit_starts(row) or starts) for row in rows]
    if any("(seat 0)" in line for line in below):
        raise InputError("this has more than one deal: give one")
    if any(line.startswith("Trick 1, led by") for line in below):
        markup.warn("only the hands are read from this table, not the tricks under it")
    return Columns(labels, _down(cells), above[: -len(heading)], list(filter(_ADDED_NOTE.match, below)))


def _by_suit(rows: Sequence[str], has_names: bool) -> list[str] | None:
    """Return the hands if each row is one suit, named in every cell."""
    piles = [row for row in rows if "(" in row]
    rows = [row for row in rows if "(" not in row]
    suits = [SUIT_WORDS.get(found[1].lower()) for row in rows if (found := _FIRST_SUIT.match(row))]
    cells = [_cut(row, starts) for row in rows if (starts := _suit_starts(row))]
    if len(rows) < 2 or len(cells) != len(rows) or len(set(suits)) != len(rows):
        return None
    spaced = all(" " in cell for row in cells for cell in row)
    only_cards = all(_ONE_CARD.fullmatch(cell) for row in cells for cell in row)
    if only_cards and not has_names and len(rows) < 4:
        aligned = all(markup.delimiter_of(row) in ("  ", "\t", "|", "│") for row in rows)
        if not spaced and not aligned:
            return None  # Card by card, each with its suit first.
        if not (spaced and aligned):
            raise InputError(_AMBIGUOUS)
    cells += [re.findall(r"[^\s|│]+\([^()]*\)", row) for row in piles]
    return _down(cells)


def _under_names(heading: str, names: Sequence[str], rows: Sequence[str]) -> list[str] | None:
    """Return the hands if each row has a cell under each name, perhaps after a suit that holds for the row."""
    delimiter, table = markup.delimiter_of(heading), []
    for row in rows:
        row = row.strip(" |│") if delimiter in ("|", "│") else row
        cells = markup.cells_of(row, delimiter) if delimiter else row.split()
        if len(cells) > len(names) and (suit := SUIT_WORDS.get(cells[0].lower())):
            cells = [f"{suit.symbol} {cell or '-'}" for cell in cells[1:]]
        elif heading.startswith(str(delimiter)) and not cells[0]:
            del cells[0]
        has_name = ":" in row or not all(is_card_word(word) for cell in cells[:1] for word in cell.split()[:1])
        if has_name or len(cells) < min(len(names), 3) or any(cells[len(names) :]):
            return None
        table.append((cells + [""] * len(names))[: len(names)])
    if not delimiter and len(rows) == len(names):
        raise InputError(_AMBIGUOUS)
    return _down(table)
