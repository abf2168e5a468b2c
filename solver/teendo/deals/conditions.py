"""`where`: conditions on suit lengths and cards, such as "2: 6+ S, AH; 0: 0-1 C". docs/what-ifs.md has the forms."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TypeVar

from teendo.core.cards import Suit
from teendo.core.errors import InputError, quoted
from teendo.core.rules import Rules
from teendo.core.tricks import ranking
from teendo.core.words import number
from teendo.deals.deal import Deal
from teendo.deals.notation.parsing import parse_cards
from teendo.deals.notation.spelling import SUIT_WORDS, tidy
from teendo.deals.placings import Bound, Fact, holding, lacking

Drawn = TypeVar("Drawn")
Predicate = Callable[[Deal], object]
Where = str | Predicate | Sequence[str | Predicate] | None

MOST_CONDITIONS = 100
MOST_REFUSALS = 100_000  #: By a predicate, in a row.
_LONGEST_SUIT = 15  # With the high sevens.
_EXAMPLE = "as in '2: 6+ S, AH; 0: 0-1 C'"
_N = r"(\d{1,3})"
_NUMBER_WORD = re.compile(rf"\b(?:{'|'.join(map(number, range(1, 11)))})\b(?! of\b)")
#: Each way to write a length, with the least and the most that its numbers mean.
_LENGTHS: dict[str, Callable[..., tuple[int, int]]] = {
    rf"{_N} ?(?:\+|or more)|(?:at least|>=|≥) ?{_N}": lambda count: (count, _LONGEST_SUIT),
    rf"{_N} ?(?:-|or fewer|or less)|(?:at most|up to|<=|≤) ?{_N}": lambda count: (0, count),
    rf"(?:more than|over|>) ?{_N}": lambda count: (count + 1, _LONGEST_SUIT),
    rf"(?:fewer than|less than|under|<) ?{_N}": lambda count: (0, count - 1),
    rf"{_N} ?(?:-|to|\.\.) ?{_N}": lambda least, most: (least, most),
    rf"(?:exactly|==?) ?{_N}|{_N}": lambda count: (count, count),
    r"no|void(?: in| of)?": lambda: (0, 0),
    r"(?:a )?singleton": lambda: (1, 1),
    r"(?:a )?doubleton": lambda: (2, 2),
}
_SUIT = "|".join(sorted([*SUIT_WORDS, "trumps", "trump"], key=len, reverse=True))
_COUNT = re.sub(r"\((?!\?)", "(?:", "|".join(_LENGTHS))
_A_LENGTH = re.compile(  # "7 S" is a length, and "7S" a card.
    rf"(?<![\w♠♥♦♣])(?P<suit>{_SUIT}) ?(?P<count>(?:[<>=]=?|[≤≥]) ?\d+|void|\d+ ?(?:\+|- ?\d*))(?!\w)"
    rf"|(?<!\d)(?!(?:[2-9]|10)[shdc♠♥♦♣](?![^\W\d]))(?:(?<![^\W\d])|(?=\d))(?P<before>{_COUNT}) ?"
    rf"(?<![^\W\d])(?P<after>{_SUIT})(?![^\W\d])"
)
_SUIT_THEN_NUMBER = re.compile(rf"(?<![^ ])(?:{_SUIT}) \d+(?: |$)")
_SEAT_AND_TERMS = re.compile(r"([^:]*):(.*)|([\w ]+?) (?:has|holds) (.*)", re.IGNORECASE)
_LACKS = re.compile(r"(?:not? |without |!)(?:the )?(.*)")


class Conditions(NamedTuple):
    facts: tuple[Fact, ...] = ()
    predicates: tuple[Predicate, ...] = ()

    def passed_by(self, deal: Deal) -> bool:
        return all(predicate(deal) for predicate in self.predicates)

    def first_passing(self, draws: Iterable[Drawn], deal_of: Callable[[Drawn], Deal]) -> Drawn:
        for drawn in islice(draws, MOST_REFUSALS):
            if self.passed_by(deal_of(drawn)):
                return drawn
        raise InputError(
            f"the function in where refused {MOST_REFUSALS:,} deals in a row: "
            "give what you can of it as text, which costs nothing however rare"
        )


def read_where(where: Where, rules: Rules, players: Sequence[str] = (), trump: Suit | None = None) -> Conditions:
    """Return the conditions in text, a function of a `Deal`, or a list of those. `players` are by seat."""
    parts = () if where is None else where if isinstance(where, list | tuple) else [where]
    if len(parts) > MOST_CONDITIONS or not all(isinstance(part, str) or callable(part) for part in parts):
        raise InputError(f"where takes text, {_EXAMPLE}, a function of a Deal, or a list of them, not {quoted(where)}")
    text = tidy(";".join(part for part in parts if isinstance(part, str)), "where")
    facts = tuple(dict.fromkeys(_facts(text, rules, players, trump)))
    if len(facts) > MOST_CONDITIONS:
        raise InputError(f"where may have at most {MOST_CONDITIONS} conditions")
    return Conditions(facts, tuple(part for part in parts if callable(part)))


def _facts(text: str, rules: Rules, players: Sequence[str], trump: Suit | None) -> Iterator[Fact]:
    for clause in re.split(r"[;\n]", text):
        place = None
        for part in re.split(r",|&| and ", clause, flags=re.IGNORECASE):
            term = " ".join(part.split()).strip(" '").removesuffix(".")
            try:
                if named := _SEAT_AND_TERMS.fullmatch(term):
                    place, term = _place(named[1] or named[3] or "", rules, players), named[2] or named[4] or ""
                    if not term.strip():
                        raise InputError(f"say what that seat has, {_EXAMPLE}")
                if term and place is None:
                    raise InputError(f"start with a seat and a colon, {_EXAMPLE}")
                if term and place is not None:
                    yield from _term(term.strip().lower(), place, rules, trump)
            except InputError as error:
                raise InputError(f"where {quoted(part.strip())}: {error}") from None


def _place(text: str, rules: Rules, players: Sequence[str]) -> int:
    """Return the seat of a name, a number or a role, or the place after the seats for the kitty."""
    word = text.strip().casefold()
    roles = {"caller": rules.caller, "dealer": rules.dealer, "leader": 0, "first": 0, "second": 1}
    roles |= {"kitty": rules.seats, "sand": rules.seats} if rules.kitty_size else {}
    names = {tidy(name, "a name").casefold(): seat for seat, name in enumerate(players)}
    if digits := re.fullmatch(r"(?:seat ?)?([0-9]{1,9})", word):
        return rules.check_seat(int(digits[1]), "that")
    if (place := names.get(word, roles.get(word.removeprefix("the ")))) is None:
        known = ", ".join([*map(str, range(rules.seats)), *players, "caller", "dealer", "leader"])
        raise InputError(f"{quoted(text.strip())} is not a seat: use one of {known}")
    return place


def _term(term: str, place: int, rules: Rules, trump: Suit | None) -> Iterator[Fact]:
    """Yield the lengths in a term, and the cards between them."""
    who = f"seat {place}" if place < rules.seats else f"the {rules.kitty_name}"
    term, start = _NUMBER_WORD.sub(lambda word: str([*map(number, range(11))].index(word[0])), term), 0
    for found in _A_LENGTH.finditer(term):
        yield from _cards(term[start : found.start()], place, who, rules)
        suit, start = SUIT_WORDS.get(found["suit"] or found["after"], trump), found.end()
        least, most = _ends(found["count"] or found["before"])
        if suit is None or suit == Suit.NO_TRUMP:
            raise InputError("no suit is trump here, so name the suit")
        cards = ranking(rules, trump or Suit.NO_TRUMP).suits[suit]
        yield Fact(Bound(place, cards.bits, least, most), f"{who} has {_span(least, most)} {suit.word}")
    yield from _cards(term[start:], place, who, rules)


def _cards(term: str, place: int, who: str, rules: Rules) -> Iterator[Fact]:
    if not (term := re.sub(r"^ *(?:with|including|but)\b", "", term).strip()):
        return
    if _SUIT_THEN_NUMBER.search(term) and not re.search(r"(?<![^ ])(?:[akqjt]+|ace|king|queen|jack)(?![^ ])", term):
        raise InputError("that could be a length or a card: write '6 S' for six spades, or '6S' for the card")
    lacks = _LACKS.fullmatch(term)
    try:
        cards = parse_cards(lacks[1] if lacks else term)
    except InputError:
        cards = ()
    if not cards or "+" in term:
        raise InputError("write a length such as '6+ S', '0-1 C' or '3 H', or cards such as 'AH' or 'no KS'")
    for card in cards:
        if card not in rules.pack:
            hint = f". For a length, leave a space: '{card[0]} {card[1]}'" if card.rank < 10 else ""
            raise InputError(f"{card.symbol} is not in the {rules} pack{hint}")
        text = f"{who} {'lacks' if lacks else 'has'} {card.symbol}"
        yield (lacking if lacks else holding)(place, card.bit, text)


def _ends(count: str) -> tuple[int, int]:
    for form, ends in _LENGTHS.items():
        if numbers := re.fullmatch(form, count.strip()):
            least, most = ends(*(int(digits) for digits in numbers.groups() if digits))
            if not most < least <= _LONGEST_SUIT:
                return least, most
    raise InputError("no length fits that: put the smaller number first")


def _span(least: int, most: int) -> str:
    if least == most:
        return str(least or "no")
    return f"{least} or more" if most == _LONGEST_SUIT else f"{least} to {most}" if least else f"at most {most}"
