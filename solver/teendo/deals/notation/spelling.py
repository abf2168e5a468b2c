"""The signs and words that people use for suits and ranks. Only whole words count, never a first letter."""

import unicodedata

from teendo.core.cards import RANKS, SUITS, Suit
from teendo.core.errors import InputError

MAX_TEXT_LENGTH = 10_000  # A whole pack written out in words takes about 1,000 characters.

_SUIT_SPELLINGS = {
    Suit.SPADES: "s ♠ spade spades pik hukum hukam hukm हुकुम हुकम हुक्म",
    Suit.HEARTS: "h ♥ heart hearts kier paan pan पान",
    Suit.DIAMONDS: "d ♦ diamond diamonds karo eent eenth eet ईंट ईट",
    Suit.CLUBS: "c ♣ club clubs trefl chidi chiri chidiya chiriya चिड़ी चिडी चिड़िया",
}
_RANK_SPELLINGS = {
    "A": "ace ikka ekka इक्का",
    "K": "king badshah baadshah raja बादशाह राजा",
    "Q": "queen begum begam rani बेगम रानी",
    "J": "jack knave gulam ghulam gulaam गुलाम ग़ुलाम",
    "T": "10 0 ten dahla dehla दहला",
    "9": "nine nahla nehla नहला",
    "8": "eight attha atthi अट्ठा अट्ठी",
    "7": "seven satta satti सत्ता सत्ती",
    "6": "six chhakka chhakki छक्का छक्की",
    "5": "five panja panji पंजा पंजी",
    "4": "four chauka chauki चौका चौकी",
    "3": "three tikki tiggi तिक्की तिग्गी",
    "2": "two deuce dukki duggi दुक्की दुग्गी",
}


def _words(spellings: str) -> list[str]:
    return unicodedata.normalize("NFKC", spellings).split()


#: Lower-case spellings, as `tidy` leaves them.
SUIT_WORDS = {word: suit for suit, spellings in _SUIT_SPELLINGS.items() for word in _words(spellings)}
RANK_WORDS = {word: rank for rank in RANKS for word in (rank.lower(), *_words(_RANK_SPELLINGS[rank]))}
RANK_WORDS |= {"x": "x", "?": "?"}  # A small card, and any card.
CONTRACT_WORDS = {  # Without their spaces and hyphens.
    **dict.fromkeys(("nt", "notrump", "notrumps", "none", "ba", "bezatu"), Suit.NO_TRUMP),
    **dict.fromkeys(("misere", "misère", "mizerka", "bl", "bezlew", "↓", "↓misère"), Suit.MISERE),
}

_LOOK_ALIKES = {
    "♠": "♤",
    "♥": "♡❤",
    "♦": "♢◆◇",
    "♣": "♧",
    "x": "×",
    "-": "‐‑‒–—―−",
    "\n": "\r\v\f\x85\u2028\u2029",
    " ": '"“”„«»`',
    "'": "‘’",
    "": "\ufeff\ufe0e\ufe0f\u00ad\u200b\u200c\u200d\u200e\u200f\u202a\u202c\u2060\u2066\u2068\u2069",  # Invisible.
}
_PLAIN = {ord(sign): plain for plain, signs in _LOOK_ALIKES.items() for sign in signs}
_PLAIN |= {ord("०") + digit: str(digit) for digit in range(10)}
_PLAIN |= {  # Unicode's card faces. Each suit has a knight between its jack and queen.
    ord("🂡") + 16 * row + column: f" {rank}{suit} "
    for row, suit in enumerate(SUITS)
    for column, rank in enumerate("A23456789TJ?QK")
    if rank != "?"
}


def check_length(text: str, what: str) -> None:
    """Refuse long text before it is normalised, which takes quadratic time on a run of accents."""
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(f"{what} is too long: {len(text):,} characters, and the limit is {MAX_TEXT_LENGTH:,}")


def tidy(text: str, what: str) -> str:
    """Undo what keyboards, phones and word processors do to text: wide letters, emoji, long dashes, "…"."""
    check_length(text, what)
    return unicodedata.normalize("NFKC", text).replace("\r\n", "\n").translate(_PLAIN).strip()
