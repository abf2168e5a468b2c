"""Where one hand ends and the next begins in a deal's tidied text, and whose it is."""

import re
from typing import NamedTuple

from teendo.core.errors import InputError, quoted
from teendo.core.rules import Rules
from teendo.deals.notation.card_text import dotted_hands, has_words, is_dotted, read_hand
from teendo.deals.notation.spelling import SUIT_WORDS

MOST_GROUPS = 4  # Three hands and a kitty.
_LONGEST_LABEL = 60

_COMMENT = re.compile(r"^[ \t]*#.*", re.MULTILINE)
_SUIT = "|".join(SUIT_WORDS)
_CARD = r"(?:(?:10|[2-9TJQKA])[SHDC♠♥♦♣]|[SHDC♠♥♦♣](?:10|[2-9TJQKA]))"
# "Spades: Q 9" heads a suit, while "C: T.Q87.AKQJ98." and "C: QS 9S" name a player.
_SUIT_HEADING = re.compile(
    rf"(?<!\w)({_SUIT}) ?:(?=(?:[-\dAKQJT, \t]|void|none)*(?:$|[\n/|;]|(?<!\w)\w+(?: \d)? ?:))", re.IGNORECASE
)
_HOLDS_CARDS = re.compile(  # Dots, symbols, or more words after a card or a suit: too much to be a name.
    rf"\.\S*\.\S*\.|[♠♥♦♣]|\bof\b|\b{_CARD}\b.*\w|\b(?:{_SUIT}) +(?:-|[\dAKQJT]+\b).*\w", re.IGNORECASE
)
_LAST_NAME = re.compile(r"[^\s,/|;]+(?: \d)?(?: \([^()]*\))? ?$")

# What may part hands, the likeliest first. The others then part suits or cards, or only wrap a long line.
_PARTINGS = [re.compile(parting) for parting in (r"[/|;\n]|\],? ?\[", r"\n[ \t]*\n", r"[/|]", r"\n", r";")]
_WEAK_PARTINGS = [re.compile(parting) for parting in (r"\t", r",", r"\s")]  # Only if there is no other.


class Group(NamedTuple):
    """The text of one hand, or of the kitty."""

    label: str
    text: str


def split_groups(text: str) -> list[Group]:
    """Return the hands, then any kitty. If no parting gives a possible number of them, the likeliest one stands."""
    text = _COMMENT.sub("", text)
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


def players_of(groups: list[Group], rules: Rules) -> tuple[str, ...]:
    """Return the labels that can serve as players' names. Refuse those that show the hands to be out of order."""
    kitty = {rules.seats}
    places = {"caller": {0, rules.caller}, "second": {1}, "dealer": {rules.dealer}, "kitty": kitty, "sand": kitty}
    numbers = []
    for place, (label, _) in enumerate(groups):
        role = re.search(rf"(?:^|\()({'|'.join(places)})\b", label.lower())
        numbers += re.findall(r"\b(?:seat|hand) ?(\d)\b", label.lower())
        if (role and place not in places[role[1]]) or numbers != sorted(numbers):
            raise InputError(
                f"the hand labelled {quoted(label)} is out of place: hands go in seat order, "
                "from the first leader to the dealer, and then any kitty"
            )
    names = tuple(label.partition("(")[0].strip() for label, _ in groups[: rules.seats])
    seat_numbers = any(re.fullmatch(r"(?:seat|hand)? ?\d", name.lower()) for name in names)
    return names if all(names) and len(set(names)) == len(names) and not seat_numbers else ()


def _has_several_cards(group: Group) -> bool:
    """Tell a hand from a card, since "AS, KS, QS" is one hand and not three."""
    try:
        cards, piles = read_hand(group.text)
    except InputError:
        return len(group.text) > len("queen of diamonds")  # A hand with a slip, which will be reported.
    return len(cards) > 1 or bool(piles)


def _sections(text: str) -> list[Group]:
    """Cut the text at each "Name:"."""
    *parts, last = text.split(":")
    sections, label = [], ""
    for part in parts:
        line = re.split(r"[/|;\n]", part)[-1]
        follows_label = bool(label) and line == part
        if follows_label or len(line) > _LONGEST_LABEL or _HOLDS_CARDS.search(line):
            name = _LAST_NAME.search(line[-_LONGEST_LABEL:])
            line = name[0] if name else ""
        sections.append(Group(label, part.removesuffix(line)))
        label = line.strip(" \t,*-'")
    return [section for section in (*sections, Group(label, last)) if has_words(section.text)]


def _split(sections: list[Group], parting: re.Pattern[str] | None) -> list[Group]:
    groups = []
    for label, text in sections:
        pieces = filter(has_words, parting.split(text) if parting else [text])
        hands = [hand for piece in pieces for hand in (dotted_hands(piece) if is_dotted(piece) else [piece])]
        groups += [Group("" if place else label, hand) for place, hand in enumerate(hands)]
    return groups
