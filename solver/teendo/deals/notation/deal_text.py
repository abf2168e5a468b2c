"""Where one hand ends and the next begins in a deal's tidied text, and whose it is."""

import re
from typing import NamedTuple

from teendo.core.errors import InputError
from teendo.core.marks import UNKNOWN
from teendo.deals.notation import markup, surroundings
from teendo.deals.notation.card_text import dotted_hands, has_words, is_dotted, read_hand, spaced_suits
from teendo.deals.notation.columns import read_columns
from teendo.deals.notation.labels import LONGEST_LABEL, tidy_label, with_colons
from teendo.deals.notation.spelling import SUIT_WORDS

MOST_GROUPS = 4  # Three hands and a kitty.

_SUIT = "|".join(SUIT_WORDS)
_CARD = r"(?:(?:10|[2-9TJQKAX?])[SHDC♠♥♦♣]|[SHDC♠♥♦♣](?:10|[2-9TJQKA]))"
# "Spades: Q 9" heads a suit, while "C: T.Q87.AKQJ98." and "C: QS 9S" name a player.
_SUIT_HEADING = re.compile(
    rf"(?<!\w)({_SUIT}) ?:(?=(?:[-\dAKQJTX?, \t]|void|none)*(?:$|[\n/|;]|(?<!\w)\w+(?: \d)? ?:))", re.IGNORECASE
)
_HOLDS_CARDS = re.compile(  # Dots, symbols, or more words after a card or a suit: too much to be a name.
    rf"\.\S*\.\S*\.|[♠♥♦♣]|\bof\b|\b{_CARD}\b.*\w|\b(?:{_SUIT}) +(?:-|[\dAKQJTX?]+\b).*\w", re.IGNORECASE
)
_LAST_NAME = re.compile(r"(?:(?<!\S)\d[.)] )?[^\s,/|;]+(?: \d)?(?: \([^()]*\))? ?$")
_PILE = re.compile(r"pile:? (\S+) on (\S+)", re.IGNORECASE)
_COMPASS_FIRST = re.compile(r"^\s*[NESW]:(?=-?[\s\dAKQJTX?]*\.|- )(?!.*\w:)", re.IGNORECASE | re.DOTALL)  # As in PBN.

# What may part hands, the likeliest first. The others then part suits or cards, or only wrap a long line.
_PARTINGS = [re.compile(parting) for parting in (r"[/|;\n]|\],? ?\[", r"\n[ \t]*\n", r"[/|]", r"\n", r";")]
_WEAK_PARTINGS = [re.compile(parting) for parting in (r"\t", r",", r"\s")]  # Only if there is no other.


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
    lines = surroundings.unmarked(_PILE.sub(lambda pile: f"{pile[1]}({pile[2]})".ljust(len(pile[0])), text))
    if table := read_columns(lines):
        surroundings.check_not_data(table.below if "(seat" in "".join(table.labels) else table.above + table.below)
        labels = [*map(tidy_label, table.labels)] or [""] * len(table.hands)
        return Written(list(map(Group, labels, table.hands)), table.above)
    lines, titles = surroundings.without_titles(lines)
    surroundings.check_not_data([line for line in lines if not markup.holds_cards(line) and line[-1:] != ":"])
    groups = _groups(with_colons(_COMPASS_FIRST.sub("", "\n".join(lines))))
    names = markup.names_in(titles[-1]) if titles and markup.delimiter_of(titles[-1]) else []
    if len(names) > 1 and len(groups) - len(names) in (0, 1) and not any(label for label, _ in groups[: len(names)]):
        groups[: len(names)] = map(Group, names, (text for _, text in groups))
    return Written(groups, titles)


def _groups(text: str) -> list[Group]:
    groups = _parted(text)
    words = text.split()
    if (
        len(groups) != 3
        and len(words) in (12, 16)
        and all(re.fullmatch(r"[\dAKQJTX?]+|-", word, re.I) for word in words)
    ):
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
    return [section for section in (*sections, Group(label, last)) if has_words(section.text)]


def _split(sections: list[Group], parting: re.Pattern[str] | None) -> list[Group]:
    groups = []
    for label, text in sections:
        pieces = filter(has_words, parting.split(text) if parting else [text])
        hands = [hand for piece in pieces for hand in (dotted_hands(piece) if is_dotted(piece) else [piece])]
        groups += [Group("" if place else label, hand) for place, hand in enumerate(hands)]
    return groups
