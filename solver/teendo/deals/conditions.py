"""`where`: conditions on a deal, such as "2: 6+ S, AH; 0: 4-3-2-1 or sure of 6". docs/notation.md has the forms."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, permutations, product
from math import prod
from typing import Any, NamedTuple, TypeVar

from teendo.core.cards import SUITS, Suit
from teendo.core.errors import InputError, at, quoted
from teendo.core.rules import Rules
from teendo.core.tricks import ranking
from teendo.core.words import number, pattern
from teendo.deals.deal import Deal
from teendo.deals.notation.parsing import parse_cards
from teendo.deals.notation.spelling import SUIT_WORDS, tidy
from teendo.deals.placings import Bound, Fact, holding, lacking

Drawn = TypeVar("Drawn")
Predicate = Callable[[Deal], object]
Where = str | Predicate | Sequence[str | Predicate] | None

Way = tuple[Fact, ...]
MOST_WAYS = 100  #: Each is counted by itself, which takes some milliseconds.
MOST_CONDITIONS = 100
MOST_OPTIONS = 20
MOST_REFUSALS = 100_000  #: By a predicate, in a row.
_LONGEST_SUIT = 15  # With the high sevens.
_EXAMPLE = "as in '2: 6+ S, AH; 0: 0-1 C'"
_N = r"(\d{1,3})"
_NUMBER_WORD = pattern(rf"\b(?:{'|'.join(map(number, range(1, 11)))})\b(?! of\b)")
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
_ANY_SUIT = "any suit"
_SUIT = "|".join(sorted([*SUIT_WORDS, "trumps", "trump", _ANY_SUIT], key=len, reverse=True))
_COUNT = re.sub(r"\((?!\?)", "(?:", "|".join(_LENGTHS))
_A_LENGTH = pattern(  # "7 S" is a length, and "7S" a card.
    rf"(?<![\w♠♥♦♣])(?P<suit>{_SUIT}) ?(?P<count>(?:[<>=]=?|[≤≥]) ?\d+|void|\d+ ?(?:\+|- ?\d*))(?!\w)"
    rf"|(?<!\d)(?!(?:[2-9]|10)[shdc♠♥♦♣](?![^\W\d]))(?:(?<![^\W\d])|(?=\d))(?P<before>{_COUNT}) ?"
    rf"(?<![^\W\d])(?P<after>{_SUIT})(?![^\W\d])"
)
_SUIT_THEN_NUMBER = pattern(rf"(?<![^ ])(?:{_SUIT}) \d+(?: |$)")
_SEAT_AND_TERMS = pattern(r"([^:]*):(.*)|([\w ]+?) (?:has|holds|is) (.*)", re.IGNORECASE)
_LACKS = pattern(r"(?:not? |without |!)(?:the )?(.*)")
_OR = pattern(r" or (?!more\b|fewer\b|less\b)", re.IGNORECASE)
_STANDS_ALONE = pattern(r"^not? |void|ton |sure|short|depends|[-+<=>]|\d ")  # Not a bare suit, or cards.
_SOME_SUIT = pattern(r"(?:\b(?:in|of) )?\b(?:any|some) suit\b")
_SHAPE = pattern(r"(?:a |shape )?(\d\d?)([-=])(\d\d?)\2(\d\d?)\2(\d\d?)(?: shape)?")
_RESULT = pattern(rf"(not )?(?:(sure|short|depends)|sure of (?P<count>{_COUNT})(?: tricks?)?)")
_OUTLOOKS = {"sure": "sure of the quota", "short": "short of the quota", "depends": "dependent on the others"}
_SEVERAL = {"anybody": "somebody", "anyone": "somebody", "someone": "somebody", "everyone": "everybody"}
_SEVERAL |= {"no one": "nobody"} | {word: word for word in ("somebody", "everybody", "nobody")}


@dataclass(frozen=True)
class Demand:
    """One condition. Drawn deals are tested for those that are joined by "or" or "not", or are about the result."""

    text: str
    #: Takes the words of each seat and of the rest of the pack; and the deal or, if it `needs_result`, its `Result`.
    holds: Callable[[Sequence[int], Any], bool]
    #: If there are few enough to list: it holds when all the facts of some way do.
    ways: tuple[Way, ...] | None = None
    needs_result: bool = False

    def __call__(self, deal: Deal) -> bool:
        held = [deal.cards_of(seat).bits for seat in range(deal.rules.seats)]
        return self.holds([*held, deal.rules.pack.bits - sum(held)], deal)


def fits(words: Sequence[int], way: Way) -> bool:
    return all(least <= (words[place] & cards).bit_count() <= most for (place, cards, least, most), _ in way)


def one_of(text: str, ways: Sequence[Way]) -> Demand:
    return Demand(text, lambda words, _: any(fits(words, way) for way in ways), tuple(ways))


def either(options: Sequence[Sequence[Demand]]) -> Demand:
    """Return the demand that all the parts of some option hold."""

    def holds(words: Sequence[int], result: Any) -> bool:
        return any(all(part.holds(words, result) for part in option) for option in options)

    listed, ways = [[part.ways for part in option if part.ways is not None] for option in options], None
    if list(map(len, listed)) == list(map(len, options)) and sum(prod(map(len, each)) for each in listed) <= MOST_WAYS:
        ways = tuple(tuple(chain(*parts)) for each in listed for parts in product(*each))
    text = " or ".join(" and ".join(part.text for part in option) for option in options)
    return Demand(text, holds, ways, any(part.needs_result for part in chain(*options)))


def denied(text: str, demand: Demand) -> Demand:
    return Demand(text, lambda words, result: not demand.holds(words, result), None, demand.needs_result)


class Conditions(NamedTuple):
    facts: tuple[Fact, ...] = ()  #: The deals that fit these can be counted,
    predicates: tuple[Predicate, ...] = ()  #: and are then tested for these: the user's functions, and `Demand`s.

    def passed_by(self, deal: Deal) -> bool:
        return all(predicate(deal) for predicate in self.predicates)

    def first_passing(self, draws: Iterable[Drawn], deal_of: Callable[[Drawn], Deal]) -> Drawn:
        refusals = [0] * len(self.predicates)
        for drawn in islice(draws, MOST_REFUSALS):
            deal = deal_of(drawn)
            if (failed := next((n for n, test in enumerate(self.predicates) if not test(deal)), None)) is None:
                return drawn
            refusals[failed] += 1
        if not any(isinstance(test, Demand) for test in self.predicates):
            raise InputError(
                f"the function in where refused {MOST_REFUSALS:,} deals in a row: "
                "give what you can of it as text, which costs nothing however rare"
            )
        texts = (test.text if isinstance(test, Demand) else "the function" for test in self.predicates)
        causes = ", and ".join(f"{count:,} on '{text}'" for text, count in zip(texts, refusals, strict=True) if count)
        raise InputError(  # If 1 in n / 3 fitted, n tries would find one 95 times in 100.
            f"where is too rare, or impossible: none of {sum(refusals):,} deals fitted, so probably fewer than "
            f"1 in {sum(refusals) // 3:,} do. Of those tried, there failed {causes}"
        )


class _Setting(NamedTuple):
    rules: Rules
    players: Sequence[str]
    trump: Suit | None
    tricks: int
    solving: bool


def read_where(
    where: Where, rules: Rules, players: Sequence[str] = (), trump: Suit | None = None, *, solving: int = 0
) -> Conditions:
    """Return the conditions in text, a function of a `Deal`, or a list of those. `players` are by seat.

    Conditions on the result are refused unless the caller is `solving` deals, of so many tricks.
    """
    parts = () if where is None else where if isinstance(where, list | tuple) else [where]
    if len(parts) > MOST_CONDITIONS or not all(isinstance(part, str) or callable(part) for part in parts):
        raise InputError(f"where takes text, {_EXAMPLE}, a function of a Deal, or a list of them, not {quoted(where)}")
    text = tidy(";".join(part for part in parts if isinstance(part, str)), "where")
    facts, tested = dict[Fact, None](), dict[str, Demand]()
    for demand in _demands(text, _Setting(rules, players, trump, solving or rules.tricks, bool(solving))):
        if demand.ways and len(demand.ways) == 1:
            facts |= dict.fromkeys(demand.ways[0])
        else:  # A fact about no cards bounds nothing, and puts the words among those of the other conditions.
            tested[demand.text], facts[lacking(0, 0, demand.text)] = demand, None
        if len(facts) > MOST_CONDITIONS:
            raise InputError(f"where may have at most {MOST_CONDITIONS} conditions")
    return Conditions(tuple(facts), (*tested.values(), *(part for part in parts if callable(part))))


def _demands(text: str, setting: _Setting) -> Iterator[Demand]:
    for clause in re.split(r"[;\n]", text):
        who: int | str | None = None
        for part in re.split(r",|&| and ", clause, flags=re.IGNORECASE):
            with at(f"where {quoted(part.strip())}"):
                said = _options(" ".join(part.split()).strip(" '").removesuffix("."), who, setting)
                options = [_of_seats(seats, terms, setting) for seats, terms in said]
            who = said[-1][0] if said else who
            yield from options[0] if len(options) == 1 else [either(options)] if options else ()


def _options(part: str, who: int | str | None, setting: _Setting) -> list[tuple[int | str, list[str]]]:
    """Return each seat that is named between the "or"s, or else carried on, with the terms of which one must hold."""
    names = [name.casefold() for name in setting.players]
    options: list[tuple[int | str, list[str]]] = []
    terms = [part] if any(_OR.search(name) and part.casefold().startswith(name) for name in names) else _OR.split(part)
    if len(terms) > MOST_OPTIONS:
        raise InputError(f"it may have at most {MOST_OPTIONS} parts with 'or' between them")
    for term in filter(None, terms):
        if named := _SEAT_AND_TERMS.fullmatch(term):
            word, term = (named[1] or named[3] or "").strip().casefold(), named[2] or named[4] or ""
            several = None if word in names else _SEVERAL.get(word)
            who = several or _place(named[1] or named[3] or "", setting.rules, setting.players)
            if not term.strip():
                raise InputError(f"say what that seat has, {_EXAMPLE}")
        if who is None:
            raise InputError(f"start with a seat and a colon, {_EXAMPLE}")
        if who == setting.rules.seats and setting.tricks < setting.rules.tricks:
            raise InputError(f"an ending has no {setting.rules.kitty_name}")
        if named or not options:
            options.append((who, []))
        elif _LACKS.fullmatch(options[-1][1][-1]) and not _STANDS_ALONE.search(term.lower()):
            raise InputError("that could mean neither: write 'no AS, no KS' for that, or else put the 'no' last")
        options[-1][1].append(term.strip().lower())
    return options


def _of_seats(who: int | str, terms: list[str], setting: _Setting) -> list[Demand]:
    """Return what must all hold for one of the terms to be true of a place, or of somebody, everybody or nobody."""

    def of(place: int, name: str) -> list[Demand]:
        options = [list(_term(term, place, name, setting)) for term in terms]
        return options[0] if len(options) == 1 else [either(options)]

    if isinstance(who, int):
        return of(who, f"seat {who}" if who < setting.rules.seats else f"the {setting.rules.kitty_name}")
    by_seat = [of(seat, f"seat {seat}") for seat in range(setting.rules.seats)]
    if who == "everybody":
        return [demand for own in by_seat for demand in own]
    somebody = replace(either(by_seat), text=" ".join([who, *either([of(0, "")]).text.split()]))
    return [denied(somebody.text, somebody) if who == "nobody" else somebody]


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


def _term(term: str, place: int, who: str, setting: _Setting) -> Iterator[Demand]:
    """Yield a shape, a result, or else the lengths in a term and the cards between them."""
    term = _NUMBER_WORD.sub(lambda word: str([*map(number, range(11))].index(word[0])), _SOME_SUIT.sub(_ANY_SUIT, term))
    if shape := _SHAPE.fullmatch(term):
        yield _shape(tuple(map(int, shape.group(1, 3, 4, 5))), shape[2] == "=", place, who, setting)
        return
    if result := _RESULT.fullmatch(term):
        yield _result(result, place, who, setting)
        return
    start = 0
    for found in _A_LENGTH.finditer(term):
        yield from _cards(term[start : found.start()], place, who, setting.rules)
        word, start = found["suit"] or found["after"], found.end()
        least, most = _ends(found["count"] or found["before"])
        suits = SUITS if word == _ANY_SUIT else [SUIT_WORDS.get(word, setting.trump)]
        ways = [(_length(suit, least, most, place, who, setting),) for suit in suits]
        yield one_of(f"{who} has a suit with {_span(least, most)} cards" if ways[1:] else ways[0][0].text, ways)
    yield from _cards(term[start:], place, who, setting.rules)


def _length(suit: Suit | None, least: int, most: int, place: int, who: str, setting: _Setting) -> Fact:
    if suit is None or suit not in SUITS:
        raise InputError("no suit is trump here, so name the suit")
    cards = ranking(setting.rules, setting.trump or Suit.NO_TRUMP).suits[suit]
    return Fact(Bound(place, cards.bits, least, most), f"{who} has {_span(least, most)} {suit.word}")


def _shape(lengths: tuple[int, ...], in_order: bool, place: int, who: str, setting: _Setting) -> Demand:
    size = setting.tricks if place < setting.rules.seats else setting.rules.kitty_size
    if not in_order and sum(lengths) != size:  # In order, it may be about what is left of a hand.
        raise InputError(f"that shape has {sum(lengths)} cards, and {who} is dealt {size}")
    orders = [lengths] if in_order else sorted(set(permutations(lengths)))
    ways = [tuple(_length(s, n, n, place, who, setting) for s, n in zip(SUITS, each, strict=True)) for each in orders]
    return one_of(f"{who} has the shape {('=' if in_order else '-').join(map(str, lengths))}", ways)


def _result(said: re.Match[str], seat: int, who: str, setting: _Setting) -> Demand:
    if not setting.solving:
        raise InputError("a condition on the result works only in teendo deal and random_deal")
    if seat == setting.rules.seats:
        raise InputError(f"{who} takes no tricks")
    if count := said["count"]:
        if setting.trump == Suit.MISERE:
            raise InputError("nobody wants to be sure of tricks in misère: write 'sure', 'short' or 'depends'")
        least, most = _ends(f"{count}+" if count.isdecimal() else count)
        if least > setting.tricks:
            raise InputError(f"there are only {setting.tricks} tricks")
        tricks = range(least, setting.tricks + 1 if most == _LONGEST_SUIT else most + 1)
        text = f"sure of {'exactly ' * (least == most > 0)}{_span(least, most)} tricks"
        demand = Demand(text, lambda _, result: result.guaranteed[seat] in tricks, needs_result=True)
    elif setting.tricks < setting.rules.tricks:
        raise InputError("an ending has no quotas: give the tricks, as in 'sure of 3'")
    else:
        demand = Demand(_OUTLOOKS[said[2]], lambda _, result: result.outlook[seat] == said[2], None, True)
    return denied(f"{who} is not {demand.text}", demand) if said[1] else replace(demand, text=f"{who} is {demand.text}")


def _cards(term: str, place: int, who: str, rules: Rules) -> Iterator[Demand]:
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
        raise InputError(
            "write a length such as '6+ S', '0-1 C' or '3 H', or cards such as 'AH' or 'no KS'. "
            "A shape such as '4-3-2-1', or a result such as 'sure of 5', stands between commas"
        )
    for card in cards:
        if card not in rules.pack:
            hint = f". For a length, leave a space: '{card[0]} {card[1]}'" if card.rank < 10 else ""
            raise InputError(f"{card.symbol} is not in the {rules} pack{hint}")
        text = f"{who} {'lacks' if lacks else 'has'} {card.symbol}"
        yield one_of(text, [((lacking if lacks else holding)(place, card.bit, text),)])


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
