"""Where one hand ends and the next begins in a deal's tidied text, and whose it is."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from teendo.core.errors import InputError, quoted
from teendo.core.marks import UNKNOWN
from teendo.core.rules import Rules
from teendo.core.words import pattern
from teendo.deals.notation import card_text, markup
from teendo.deals.notation.card_text import DOTTED_HAND, dotted_hands, is_card_word, is_dotted, read_hand, spaced_suits
from teendo.deals.notation.spelling import RANK_WORDS, SUIT_WORDS

# The names before hands: finding those that have no colon, and checking those that name a seat.

LONGEST_LABEL = 60

_PIECES = pattern(r"([/|;\n]|,(?= ?[^\W\d][^,:]{0,40}(?: - |=)))")
_TIGHT_DASH = pattern(r"(?<!\S)([^\W\d]{3,40})-(?=[\dAKQJTX?.]{0,14}[.SHDC♠♥♦♣](?![a-z]))")
_FURTHER_NAME = pattern(r"(?<=[ ,])([^\W\d][^\s.]*(?: \d)?) (?:[-=] )?(?=\S*\.\S*\.\S*\.)")  # Between a line's hands.
_SEPARATED = pattern(r"\s*(.{1,60}?)(?: -+>? |- |->|\s?=>?|\s?→|\t|,)(.*)")
_HOLDS = pattern(r"(?:'s)? (?:hand|cards|has|had|holds|held|got)$", re.IGNORECASE)
_KITTY = pattern(r"(?:^|\()(?:the )?(?:kitty|sand)\b", re.IGNORECASE)


def with_colons(text: str) -> str:
    """Return the text with a colon after each name: in "Asha - AS", "Asha AS", or "Asha" on a line of its own.

    A slip must not pass for a name, so the text is left alone unless two hands or more turn out to have one.
    """
    spaced = _TIGHT_DASH.sub(lambda found: found[0] if is_card_word(found[1]) else f"{found[1]} - ", text)
    pieces = _PIECES.split(spaced)
    found = {place: named for place in range(0, len(pieces), 2) if (named := _name_first(pieces, place))}
    sure = [name for name, _ in found.values() if not all(map(is_card_word, name.split()))]
    before_dots = all(DOTTED_HAND.search(rest) for _, rest in found.values())
    is_kitty = [name for name in sure if names_kitty(name)]
    count = text.count(":") + sum(1 + rest.count(":") for _, rest in found.values())
    if not is_kitty and (count < 2 or not (sure or before_dots)):
        return text
    for place, (name, rest) in found.items():
        pieces[place] = f"\n{name}: {rest}"
    return "".join(pieces)


def _name_first(pieces: Sequence[str], place: int) -> tuple[str, str] | None:
    piece = pieces[place]
    if ":" in piece or not piece.strip() or spaced_suits(piece):
        return None
    if (hands := list(DOTTED_HAND.finditer(piece))) and (name := piece[: hands[0].start()].strip(" \t-=>→,?")):
        rest = _FURTHER_NAME.sub(r"\n\1: ", piece[hands[0].start() :])
        return (name, rest) if len(name) <= LONGEST_LABEL and not re.search(r"[♠♥♦♣]|\..*\.\w", name) else None
    following = next((later for later in pieces[place + 2 : place + 10 : 2] if later.strip()), "")
    is_word = piece.strip().lower() in RANK_WORDS and (len(piece.strip()) > 3 or DOTTED_HAND.search(following))
    if not markup.holds_cards(piece) or is_word or (len(piece.strip()) == 1 and DOTTED_HAND.search(following)):
        return (piece.strip(" \t-=>→,"), "") if markup.holds_cards(following) and re.search(r"\w", piece) else None
    if (found := _SEPARATED.fullmatch(piece)) and _may_be_name(found[1]) and markup.holds_cards(found[2]):
        return found[1], found[2]
    words = piece.split()
    count = next((place for place, word in enumerate(words) if is_card_word(word.strip(",()[]"))), 0)
    return (" ".join(words[:count]), " ".join(words[count:])) if 0 < count <= 4 else None


def _may_be_name(text: str) -> bool:
    return not markup.holds_cards(text) or (text.strip().lower() in RANK_WORDS and not text.strip().isdigit())


def tidy_label(label: str) -> str:
    """Return a label without the marks around it, and without "has" or "'s hand" after it."""
    name = markup.unmark(re.sub(r"^[\s,'\]}]*(?:[\[{](?![^\[{]*[\]}])[\s']*)*", "", label)).text.strip(" \t,*-'")
    name = re.sub(r"^\d\d? (?=[^\W\d])|^\((.*)\)$", lambda found: found[1] or "", name)
    return name if re.match(r"(?i)(first|second|third|my) ", name) else _HOLDS.sub("", name)


def names_kitty(label: str) -> bool:
    return _KITTY.search(label) is not None


def players_of(labels: Sequence[str], rules: Rules) -> tuple[str, ...]:
    """Return the players' names, if each hand has its own. Refuse labels that show the hands to be out of order."""
    kitty = {rules.seats}
    places = {"caller": {0, rules.caller}, "second": {1}, "dealer": {rules.dealer}, "kitty": kitty, "sand": kitty}
    numbers = []
    for place, label in enumerate(labels):
        role = re.search(rf"(?:^|\()({'|'.join(places)})\b", label.lower())
        numbers += re.findall(r"(?:\b(?:seat|hand)[ _]?|^(?=\d$))(\d)\b", label.lower())
        if (role and place not in places[role[1]] and label != "Kitty") or numbers != sorted(numbers):
            raise InputError(
                f"the hand labelled {quoted(label)} is out of place: hands go in seat order, "
                "from the first leader to the dealer, and then any kitty"
            )
    names = tuple(map(name_in, labels[: rules.seats]))
    return names if all(names) and len(set(names)) == rules.seats else ()


def name_in(label: str) -> str:
    """Return the name in a label such as "Asha (dealer)", or "" if it only gives a seat's number."""
    name = label.partition("(")[0].strip()
    return "" if re.fullmatch(r"(?:seat|hand|deal|board)?[ _]?#?\d*", name.lower()) else name


MOST_GROUPS = 4  # Three hands and a kitty.

_SUIT = "|".join(sorted(SUIT_WORDS, key=len, reverse=True))
_CARD = r"(?:(?:10|[2-9TJQKAX?])[SHDC♠♥♦♣]|[SHDC♠♥♦♣](?:10|[2-9TJQKA]))"
# "Spades: Q 9" heads a suit, while "C: T.Q87.AKQJ98." and "C: QS 9S" name a player.
_SUIT_HEADING = pattern(
    rf"(?<!\w)({_SUIT}) ?:(?=(?:[-\dAKQJTX?, \t]|void|none)*(?:$|[\n/|;]|(?<!\w)\w+(?: \d)? ?:))", re.IGNORECASE
)
_HOLDS_CARDS = pattern(  # Dots, symbols, or more words after a card or a suit: too much to be a name.
    rf"\.\S*\.\S*\.|[♠♥♦♣]|\bof\b|\b{_CARD}\b.*\w|\b(?:{_SUIT}) +(?:-|[\dAKQJTX?]+\b).*\w", re.IGNORECASE
)
_LAST_NAME = pattern(r"(?:(?<!\S)\d[.)] )?[^\s,/|;]+(?: \d)?(?: \([^()]*\))? ?$")
_PILE = pattern(r"pile:? (\S+) on (\S+)", re.IGNORECASE)
_COMPASS_FIRST = pattern(r"^\s*[NESW]:(?=-?[\s\dAKQJTX?]*\.|- )(?!.*\w:)", re.IGNORECASE | re.DOTALL)  # As in PBN.

# What may part hands, the likeliest first. The others then part suits or cards, or only wrap a long line.
_PARTINGS = [pattern(parting) for parting in (r"[/|;\n]|\],? ?\[", r"\n[ \t]*\n", r"[/|]", r"\n", r";")]
_WEAK_PARTINGS = [pattern(parting) for parting in (r"\t", r",", r"\s")]  # Only if there is no other.


class Group(NamedTuple):
    """The text of one hand, or of the kitty."""

    label: str
    text: str


class Written(NamedTuple):
    groups: list[Group]  #: The hands, then any kitty.
    titles: list[str]


def split_groups(text: str) -> Written:
    """Return the hands of a deal, wherever they stand among its lines."""
    if not text.strip("?, \t"):
        return Written([Group("", "?")] * len(text.replace(",", " ").split()), [])
    lines = markup.unmarked(_PILE.sub(lambda pile: f"{pile[1]}({pile[2]})".ljust(len(pile[0])), text))
    if table := read_columns(lines):
        markup.check_not_data(table.below if "(seat" in "".join(table.labels) else table.above + table.below)
        labels = [*map(tidy_label, table.labels)] or [""] * len(table.hands)
        return Written(list(map(Group, labels, table.hands)), table.above)
    # A game's name counts wherever it stands, as in "9-5-2: ...". More such runs on a line are a hand's suits.
    heads = [head for line in lines if len(re.findall(r"\b\w+(?:-\w+)+", head := line.partition(":")[0])) == 1]
    lines, titles = markup.without_titles(lines)
    markup.check_not_data([line for line in lines if not markup.holds_cards(line) and line[-1:] != ":"])
    groups = _groups(with_colons(_COMPASS_FIRST.sub("", "\n".join(lines))))
    names = markup.names_in(titles[-1]) if titles and markup.delimiter_of(titles[-1]) else []
    if len(names) > 1 and len(groups) - len(names) in (0, 1) and not any(label for label, _ in groups[: len(names)]):
        groups[: len(names)] = map(Group, names, (text for _, text in groups))
    return Written(groups, titles + [head for head in heads if head not in titles and not markup.holds_cards(head)])


def _groups(text: str) -> list[Group]:
    groups, words = _parted(text), text.split()
    are_holdings = all(re.fullmatch(r"[\dAKQJTX?]+|-", word, re.I) for word in words)
    if len(groups) != 3 and len(words) in (12, 16) and are_holdings:
        groups = [Group("", " ".join(words[start : start + 4])) for start in range(0, len(words), 4)]
    dotted = [spaced_suits(hand) for _, hand in groups]
    return [Group(label, str(hand)) for (label, _), hand in zip(groups, dotted, strict=True)] if all(dotted) else groups


def _parted(text: str) -> list[Group]:
    """If no parting gives a possible number of hands, the likeliest one stands."""
    if len(_SUIT_HEADING.findall(text)) > 1:  # A lone one is the last of the players A, B and C.
        text = _SUIT_HEADING.sub(r"\1 ", text)
    sections = _sections(text)
    if len(sections) > 1 and all(section.label for section in sections):
        return _split(sections, None)
    likeliest = _split(sections, _PARTINGS[0])
    for parting in _PARTINGS if len(likeliest) > 1 else _WEAK_PARTINGS:
        groups = _split(sections, parting)
        if 2 <= len(groups) <= MOST_GROUPS and (len(likeliest) > 1 or all(map(_has_several_cards, groups))):
            return groups
    return likeliest


def _has_several_cards(group: Group) -> bool:
    """Tell a hand from a card, since "AS, KS, QS" is one hand and not three."""
    try:
        _, cards, piles = read_hand(group.text)
    except InputError:
        return len(group.text) > len("queen of diamonds")  # A hand with a slip, which will be reported.
    return len(cards) > 1 or bool(piles) or cards == (UNKNOWN,)


def _sections(text: str) -> list[Group]:
    """Cut the text at each "Name:"."""
    *parts, last = text.split(":")
    sections, label = [], ""
    for part in parts:
        line = re.split(r"[/|;\n]", part)[-1]
        follows_label = bool(label) and line == part
        if follows_label or len(line) > LONGEST_LABEL or _HOLDS_CARDS.search(line):
            name = _LAST_NAME.search(line[-LONGEST_LABEL:])
            line = name[0] if name else ""
        sections.append(Group(label, part.removesuffix(line)))
        label = tidy_label(line)
    return [section for section in (*sections, Group(label, last)) if card_text.WORD.search(section.text)]


def _split(sections: list[Group], parting: re.Pattern[str] | None) -> list[Group]:
    groups = []
    for label, text in sections:
        pieces = filter(card_text.WORD.search, parting.split(text) if parting else [text])
        hands = [hand for piece in pieces for hand in (dotted_hands(piece) if is_dotted(piece) else [piece])]
        groups += [Group("" if place else label, hand) for place, hand in enumerate(hands)]
    return groups


# Hands that stand side by side: as teendo prints them, or a column each in a spreadsheet.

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
