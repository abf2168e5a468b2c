"""Text with `x` and `?` in it, in every spelling that the ordinary readers know.

The text is read twice, each time with other ranks standing in for the marks. Where the two readings differ there was
a mark, and how they differ says which.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from teendo.core.cards import Card
from teendo.core.errors import InputError, quoted
from teendo.deals.notation.any_form import read_groups
from teendo.deals.notation.card_text import read_hand
from teendo.deals.notation.markup import holds_cards
from teendo.deals.notation.parsing import MAX_CARDS, parse_cards
from teendo.deals.notation.spelling import SUIT_WORDS, tidy
from teendo.deals.remembered.marks import Mark, may_have_marks

_WORD = re.compile(r"(?<![\w.?×-])(?<!\w')[-.\dAKQJTSHDC♠♥♦♣X×?]++(?!\w| ?:)", re.IGNORECASE)
_MARK = re.compile("[x×?]", re.IGNORECASE)
_SMALL_IN_WORDS = re.compile(rf"\b(?:a )?(?:small|low) (?=(?:{'|'.join(SUIT_WORDS)})(?!\w| ?:))", re.IGNORECASE)
_RANK, _SUIT = r"(?:10|[2-9TJQKAX×?])", "[SHDC♠♥♦♣]"
_CARD = re.compile(rf"{_RANK}{_SUIT}|{_SUIT}{_RANK}|[x×]|\?+|\d+\.", re.IGNORECASE)
_DOTTED = re.compile(r"\.[^\s.]*\.[^\s.]*\.")
_FULL_STOP = re.compile(r"(\s[^\s.]+)\.$")
_GAP = re.compile(r"[\s'\[\]{}()]+")


class WrittenHand(NamedTuple):
    label: str
    held: tuple[Mark, ...]
    piles: tuple[tuple[Mark, Mark], ...] = ()

    @property
    def marks(self) -> tuple[Mark, ...]:
        return (*self.held, *(mark for pile in self.piles for mark in pile))


def read_marks(cards: object) -> tuple[Mark, ...]:
    """Return the cards in the order written. It is `parse_cards` with unknowns."""
    if isinstance(cards, tuple) and all(isinstance(mark, Mark) for mark in cards):
        return cards
    text = _as_text(cards, ", ", "the list of cards") if may_have_marks(cards) else None
    if text is None or not has_marks(text):
        return tuple(map(Mark, parse_cards(cards)))  # type: ignore[arg-type]
    if re.search(r"(?<![^\s,])\?\?+(?![^\s,])", text):
        raise InputError("'??' could be one card or two: write one ? for each unknown card, with spaces between")
    with _in_the_writers_words(text):
        return _compared(*(parse_cards(_with_stand_ins(text, second, hands=False)) for second in (False, True)))


def read_hands(deal: object) -> list[WrittenHand]:
    """Return each hand of a deal, and any kitty."""
    text = _as_text(deal, " / ", "the deal")
    if text is None:
        raise InputError(f"a half-remembered deal must be text, not {quoted(deal)}")
    hands = []
    with _in_the_writers_words(text):
        readings = (read_groups(_with_stand_ins(text, second, hands=True)).groups for second in (False, True))
        for one, other in zip(*readings, strict=True):
            (held, piles), (other_held, other_piles) = read_hand(one.text), read_hand(other.text)
            pairs = (_compared(*both) for both in zip(piles, other_piles, strict=True))
            hands.append(
                WrittenHand(one.label, _compared(held, other_held), tuple((top, under) for top, under in pairs))
            )
    return hands


def has_marks(cards: object) -> bool:
    """Tell whether there is an `x` or a `?` among the cards, and not merely in a name."""
    text = _as_text(cards, " / ", "the text") if may_have_marks(cards) else None
    return text is not None and any(_MARK.search(word) for word in _WORD.findall(text))


def _as_text(value: object, between: str, what: str) -> str | None:
    if isinstance(value, list | tuple) and len(value) <= MAX_CARDS and all(isinstance(part, str) for part in value):
        value = between.join(value)
    if not isinstance(value, str):
        return None
    without_comments = re.sub(r"(?m)^[ \t]*#.*", "", tidy(value, what))
    return _SMALL_IN_WORDS.sub("x of ", _FULL_STOP.sub(r"\1", without_comments))


@contextmanager
def _in_the_writers_words(text: str) -> Iterator[None]:
    """A reader's own message would quote the stand-ins, which nobody wrote."""
    try:
        yield
    except ValueError:  # An InputError, or two readings of different lengths.
        raise InputError(
            f"cannot read {quoted(text, 60)}: write a hand like AKx.Q?.xx.J9x or a lone ?, and cards like KS xS ?H ?"
        ) from None


def _with_stand_ins(text: str, second: bool, *, hands: bool) -> str:
    """First every mark is a two. Then an x is a three and a ? a four, and one with no suit also changes suit."""
    only_marks = not text.strip("? ,\t")

    def rank(sign: str) -> str:
        return "2" if not second else "4" if sign == "?" else "3"

    def in_stretch(stretch: str, dotted: bool) -> str:
        card_by_card = all(_CARD.fullmatch(word) for word in _GAP.split(stretch) if word)

        def stand_in(found: re.Match[str]) -> str:
            word = found[0]
            if dotted and not word.strip("?"):
                return ".4.." if second else "2..."
            if not _MARK.sub("", word) and (card_by_card or not (hands or _has_a_suit(found))):
                return " ".join(rank(sign) + "SH"[second] for sign in word)
            return _MARK.sub(lambda sign: rank(sign[0]), word)

        return _WORD.sub(stand_in, stretch)

    def in_hand(found: re.Match[str]) -> str:
        part = found[0]
        if found.string[found.end() :].startswith(":") and not _DOTTED.search(part) and len(part.split()) == 1:
            return part  # A name.
        alone = len(re.findall(r"\?+", part)) == 1 and not holds_cards(_WORD.sub(_unless_unknown, part).strip(" -"))
        dotted = hands and bool(only_marks or alone or _DOTTED.search(part))
        return ",".join(in_stretch(stretch, dotted) for stretch in part.split(","))

    return re.sub(r"[^/|;\n:]+", in_hand, text)


def _unless_unknown(word: re.Match[str]) -> str:
    return _MARK.sub("2", word[0]) if word[0].strip("?") else ""


def _has_a_suit(mark: re.Match[str]) -> bool:
    """Tell "? of spades" and "♠ ?" from a ? that stands for a whole card."""
    before, after = mark.string[: mark.start()].lower().split(), mark.string[mark.end() :].lower().split()
    return bool(after and after[0] in ("of", *SUIT_WORDS)) or bool(before and before[0] in SUIT_WORDS)


def _compared(first: Sequence[Card], second: Sequence[Card]) -> tuple[Mark, ...]:
    return tuple(
        Mark(one) if one == other else Mark(None, one.suit if one.suit == other.suit else None, other.rank == 3)
        for one, other in zip(first, second, strict=True)
    )
