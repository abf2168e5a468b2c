"""The cards in one stretch of tidied text, such as a hand or the cards played."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from teendo.core.cards import SUITS, Card, Suit
from teendo.core.errors import InputError, quoted
from teendo.core.marks import Mark, WrittenHand
from teendo.core.words import pattern
from teendo.deals.notation.spelling import RANK_WORDS, SUIT_WORDS

_GAPS = r"\s,;/|+&'\[\]{}•·│"
WORD = pattern(rf"[^{_GAPS}]+")
_PIECE = pattern(r"10|(?:[^\W\d_]|[\u0900-\u0963])+|.")  # Devanagari's vowel signs are not letters to `\w`.
_NAMED_SUIT = pattern("|".join(SUIT_WORDS), re.IGNORECASE)
DOTTED_HAND = pattern(r"(?<![\w.?♠♥♦♣-])[-\dAKQJTX?]*(?:\.[-\dAKQJTX?]*){3}(?![\w.?♠♥♦♣-])", re.IGNORECASE)
_RANK, _SUIT = r"[\dAKQJTX?]", "[SHDC♠♥♦♣]"
_CARDS = pattern(rf"(?:{_RANK}+{_SUIT}-?)+|(?:{_SUIT}(?:{_RANK}+|-))+|[-\dAKQJTX?SHDC]*[♠♥♦♣][-\w♠♥♦♣]*", re.IGNORECASE)
_HOLDING = pattern(rf"{_RANK}+|-+|void|none", re.IGNORECASE)
_ONE_CARD = pattern("(10|[02-9TJQKAX?])[SHDC][.]?", re.IGNORECASE)
_ENGLISH = ("a", "ad", "ah", "as", "at", "ha", "da", "s", "d", "t")
_HINDI_OF = pattern(rf"\s(?:ka|ki|का|की)(?=\s+(?:{'|'.join(word for word in RANK_WORDS if len(word) > 2)}))", re.I)
_SMALL_IN_WORDS = pattern(rf"\b(?:a )?(?:small|low) (?=(?:{'|'.join(SUIT_WORDS)})(?!\w| ?:))", re.IGNORECASE)
_RANKS = r"(?:10|[2-9AKQJT])"
_LOST_SUITS = pattern(  # As a spreadsheet saves "A♠ K♥" or "♠AK ♥Q" in an old encoding.
    rf"(?:{_RANKS}++\?[ ,]*+){{2,}}+|(?:\?(?: ?{_RANKS})++[ ,]*+|\? ?-[ ,]*+){{2,}}+", re.IGNORECASE
)
_FILLERS = ("of", "and", "the", "_", ".")
_VOIDS = ("-", "void", "none")
_VOID = "-"
_MEANINGS: dict[str, str] = {**RANK_WORDS, **SUIT_WORDS, **dict.fromkeys(_VOIDS, _VOID)}


class _Sign(NamedTuple):
    """A rank, a suit or a void, and the word that it is part of."""

    value: str
    word: str
    place: int  #: Of the word in the text.
    spelling: str

    @property
    def is_suit(self) -> bool:
        return isinstance(self.value, Suit)


def is_dotted(text: str) -> bool:
    """Tell whether dots, and not names, give the suits."""
    has_dots = "." in text and not re.fullmatch(r"[?x\s,]*\.\s*", text)
    return DOTTED_HAND.search(text) is not None or (has_dots and _NAMED_SUIT.search(text) is None)


def small_as_x(text: str) -> str:
    return _SMALL_IN_WORDS.sub("x of ", text)


def dotted_hands(text: str) -> list[str]:
    """Return each of the dotted hands in the text. A lone hand may have spaces in it."""
    words = WORD.findall(text)
    whole_hand_among_them = any(word.count(".") == 3 for word in words)
    return ["".join(words)] if text.count(".") == 3 and not whole_hand_among_them else words


def is_card_word(word: str) -> bool:
    """Tell whether a word could be part of a hand. Names such as Taj and Sat are told by their small letters."""
    word = word if word.count(".") > 1 else word.strip(".") or _VOID
    if word.lower() in _MEANINGS or word.count(".") > 1:
        return True
    is_name = len(word) > 2 and word.isalpha() and word.istitle()
    return not is_name and bool(_CARDS.fullmatch(word[:200].split("(")[0]) or _HOLDING.fullmatch(word))


def card_word_runs(words: Sequence[str]) -> bool:
    """Tell whether some of these words are cards: two card words in a row, or a card at the end."""
    kept = [word for word in words if word.lower() not in ("of", "ka", "ki", "का", "की")]
    sure = [is_card_word(word) and word not in _ENGLISH and word != _VOID for word in kept]
    pairs = (pair for pair, both in zip(pairwise(kept), pairwise(sure), strict=True) if all(both))
    return any(not "".join(pair).isdigit() for pair in pairs) or bool(kept and sure[-1] and _CARDS.fullmatch(kept[-1]))


def spaced_suits(text: str) -> str | None:
    """Return the dotted form of a hand whose four suits have only spaces or marks between them: "Q9 AKT - AKT9"."""
    text = text.strip(" \n[]'")
    for holdings in (text.strip(",;/|• \n").split(), *(text.split(mark) for mark in ",;/|\t\n-")):
        holdings = ["".join(holding.strip(",;/|").split()) for holding in holdings]
        if len(holdings) == len(SUITS) and any(holdings) and all(_HOLDING.fullmatch(one or _VOID) for one in holdings):
            return ".".join("" if holding.lower() in _VOIDS else holding for holding in holdings)
    return None


def mark_of(rank: str, suit: str) -> Mark:
    """`rank` may be x or ?, and then `suit` may be empty."""
    return Mark(None, Suit(suit) if suit else None, rank == "x") if rank in "x?" else Mark(Card(rank + suit))


def read_marks(text: str) -> list[Mark]:
    """Return the cards in the order written, repeats included."""
    if _LOST_SUITS.fullmatch(text.strip()):
        advice = "save the file as CSV UTF-8, or write S, H, D and C"
        raise InputError(f"each suit symbol seems to have become a ?: {advice}")
    if (dotted := spaced_suits(text)) and not re.fullmatch(r"(?:10|[\w?])(?:\.(?:10|[\w?])){3}", dotted):
        text = dotted  # But "A K Q J" is more likely four cards that have lost their suits.
    if is_dotted(text):
        return [mark for hand in dotted_hands(text) for mark in _dotted(hand)]
    signs = list(_signs(text))
    named = [sign for sign in signs if sign.value != _VOID]
    marks = []
    for word in (list(word) for _, word in groupby(named, lambda sign: sign.place)):
        if all(sign.value in "x?" for sign in word):
            marks += [mark_of(sign.value, "") for sign in word]
        elif len(word) == 2 and word[0].is_suit != word[1].is_suit:
            marks.append(mark_of(*(sign.value for sign in sorted(word, key=lambda sign: sign.is_suit))))
        else:
            return _by_suit(signs, suit_first=named[0].is_suit)
    return marks


def read_hand(text: str, label: str = "") -> WrittenHand:
    """Return a seat's cards and its piles, each written as a card with the one beneath it in brackets."""
    held, piles = [], []
    *closed, rest = re.sub(r"^\s*\?+\s*$", "?", text).split(")")
    for part in closed:
        before, bracket, inside = part.partition("(")
        cards, under = read_marks(before), read_marks(inside.strip() or "?")
        if not bracket or not cards or len(under) != 1:
            raise InputError(f"cannot read {quoted(part.strip()[-20:] + ')')}: a pile is written like KS(9D)")
        held += cards[:-1]
        piles.append((cards[-1], under[0]))
    return WrittenHand(label, (*held, *read_marks(rest)), tuple(piles))


def _dotted(hand: str) -> Iterator[Mark]:
    holdings = hand.split(".")
    if len(holdings) != len(SUITS):
        count = "no dots" if len(holdings) == 1 else f"{len(holdings)} suits"
        raise InputError(
            f"the hand {quoted(hand)} has {count}: it needs all 4 suits, spades.hearts.diamonds.clubs, "
            "with nothing between the dots for a suit that it lacks"
        )
    for suit, holding in zip(SUITS, holdings, strict=True):
        for rank in re.findall("10|.", holding.strip(_VOID)):
            if rank.lower() not in RANK_WORDS:
                raise _unreadable(rank, hand, "the ranks are A K Q J 10 (or T) 9 8 7 6 5 4 3 2")
            yield mark_of(RANK_WORDS[rank.lower()], suit)


def _signs(text: str) -> Iterator[_Sign]:
    for place, word in enumerate(WORD.findall(_HINDI_OF.sub(" ", small_as_x(text)))):
        for piece in (piece for piece in _PIECE.findall(word.lower()) if piece not in _FILLERS):
            for part in [piece] if piece in _MEANINGS else piece:
                if (value := _MEANINGS.get(part)) is None:
                    raise _unreadable(part, word, "write cards like AS, 10♥ or queen of clubs")
                yield _Sign(value, word, place, part)


def _unreadable(part: str, word: str, advice: str) -> InputError:
    if part == "*" and re.fullmatch(r"[-.\dAKQJTSHDC♠♥♦♣X*?]+", word, re.IGNORECASE):
        advice = "write x for a small card, and ? for an unknown one"
    elif part.upper() in "BDRV" and re.fullmatch(r"[-.\dAKQJTSHDCBRV♠♥♦♣]+", word, re.IGNORECASE):
        advice = "the ranks are A K Q J 10 (or T) 9 8 7 6 5 4 3 2, as in English"
    elif part in "()":
        advice = "brackets are for a pile in a deal of 7-8, written like KS(9D)"
    return InputError(f"cannot read {f'the {quoted(part)} in ' if '.' in word else ''}{quoted(word)}: {advice}")


def _by_suit(signs: list[_Sign], suit_first: bool) -> list[Mark]:
    """Read runs of ranks, each with its suit before it ("♠ Q 9") or after it ("Q9♠")."""
    _check_suits_alike(signs, suit_first)
    alone = set() if suit_first else _marks_alone(signs)
    runs: list[tuple[_Sign, list[_Sign]]] = []
    for sign in signs if suit_first else reversed(signs):
        if sign.is_suit:
            runs.append((sign, []))
        elif sign.place in alone:
            runs.append((sign._replace(value=""), [sign]))
        elif runs:
            runs[-1][1].append(sign)
        elif sign.value != _VOID:
            raise _no_suit(sign)
    no_suit_twice = len({suit.value for suit, _ in runs}) == len(runs)
    all_four = no_suit_twice and len(runs) == len(SUITS)
    suit_by_suit = all_four or (no_suit_twice and suit_first)
    cards = []
    for suit, run in runs:
        if not run and not all_four:
            raise InputError(f"{quoted(suit.word)} names {Suit(suit.value).word} but no rank")
        ranks = [sign for sign in run if sign.value != _VOID]
        # In "QS 9 AH" the nine has lost its suit: it must not quietly become a heart.
        strays = ranks and ranks[0].place == suit.place != ranks[-1].place
        if strays and not suit_by_suit:
            raise _no_suit(ranks[-1])
        cards += [mark_of(rank.value, suit.value) for rank in ranks]
    return cards if suit_first else cards[::-1]


def _marks_alone(signs: list[_Sign]) -> set[int]:
    """Return the places of the words that are an x or a ? of no suit, as in "ace of hearts, ?, x of clubs"."""
    words = [list(word) for _, word in groupby(signs, lambda sign: sign.place)]
    return {
        word[0].place
        for before, word, after in zip([[], *words], words, [*words[1:], []], strict=False)
        if [sign.value for sign in word] in (["x"], ["?"])
        and (not before or before[-1].is_suit or before[-1].value in "x?")
        and not (len(after) == 1 and after[0].is_suit)
    }


def _check_suits_alike(signs: list[_Sign], suit_first: bool) -> None:
    """Among suit symbols, the D of "♠ K D 9" is more likely a queen than diamonds."""
    # After its rank, a letter that ends a card's own word, or all the cards, can only be a suit.
    doubtful = signs if suit_first else [sign for sign in signs[:-1] if not _ONE_CARD.fullmatch(sign.word)]
    letters = {sign.spelling.upper() for sign in doubtful if sign.is_suit and sign.spelling in "shdc"}
    if letters and any(sign.is_suit and sign.spelling not in "shdc" for sign in signs):
        letter = "D" if "D" in letters else min(letters)
        raise InputError(
            f"the {letter!r} could be {Suit(letter).word} or a rank, since the other suits here are not letters: "
            "write suits in one way, and the ranks as A K Q J 10"
        )


def _no_suit(rank: _Sign) -> InputError:
    return InputError(f"{quoted(rank.word)} has a rank with no suit: write cards like AS, 10♥ or queen of clubs")
