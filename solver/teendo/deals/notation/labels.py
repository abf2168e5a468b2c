"""The names before hands: finding those that have no colon, and checking those that name a seat."""

import re
from collections.abc import Sequence

from teendo.core.errors import InputError, quoted
from teendo.core.rules import Rules
from teendo.deals.notation import markup
from teendo.deals.notation.card_text import DOTTED_HAND, is_card_word, spaced_suits
from teendo.deals.notation.spelling import RANK_WORDS

LONGEST_LABEL = 60

_PIECES = re.compile(r"([/|;\n]|,(?= ?[^\W\d][^,:]{0,40}(?: - |=)))")
_TIGHT_DASH = re.compile(r"(?<!\S)([^\W\d]{3,40})-(?=[\dAKQJTX?.]{0,14}[.SHDC♠♥♦♣](?![a-z]))")
_SEPARATED = re.compile(r"\s*(.{1,60}?)(?: -+>? |- |->|\s?=>?|\s?→|\t|,)(.*)")
_HOLDS = re.compile(r"(?:'s)? (?:hand|cards|has|had|holds|held|got)$", re.IGNORECASE)
_KITTY = re.compile(r"(?:^|\()(?:the )?(?:kitty|sand)\b", re.IGNORECASE)


def with_colons(text: str) -> str:
    """Return the text with a colon after each name: in "Asha - AS", "Asha AS", or "Asha" on a line of its own.

    A slip must not pass for a name, so the text is left alone unless two hands or more turn out to have one.
    """
    pieces = _PIECES.split(
        _TIGHT_DASH.sub(lambda found: found[0] if is_card_word(found[1]) else f"{found[1]} - ", text)
    )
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
        # Further names may stand between the hands of one line.
        rest = re.sub(
            r"(?<=[ ,])([^\W\d][^\s.]*(?: \d)?) (?:[-=] )?(?=\S*\.\S*\.\S*\.)", r"\n\1: ", piece[hands[0].start() :]
        )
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
