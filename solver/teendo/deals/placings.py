"""Counting and numbering the ways to share cards out over places, when each place may hold only some of them.

The cards are placed a group at a time. What is still open between two groups is one number, the *room*:

    byte  0 .. p - 1                 p ..
          each place's free slots    how many more cards each bound allows

The top bit of each byte is a guard, so one subtraction takes a split from them all and shows whether it fits.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate
from math import factorial, prod
from typing import NamedTuple

from teendo.core.cards import SUITS, Hand
from teendo.core.rules import Rules

Counts = tuple[int, ...]
_GUARD, _COUNT = 0x80, 0x7F


class Bound(NamedTuple):
    """A place holds from `least` to `most` of these cards: a suit's length, say, or one card or none."""

    place: int
    cards: int
    least: int
    most: int


class _Split(NamedTuple):
    """How many of a group's cards go to each place."""

    counts: Counts
    ways: int  #: To choose those cards: a multinomial coefficient.


class _Group(NamedTuple):
    """Cards that may lie in the same places and count toward the same bounds, and so can stand in for each other."""

    cards: list[int]
    splits: dict[int, _Split]  #: By the room that each takes.
    closing: int  #: The bytes of the bounds that have no later cards,
    slack: int  #: and the most that may then be left in each.


class Placings:
    """Every way to put `sizes[p]` of the cards in each place p, using only cards of the word `allowed[p]`.

    Each has one number below `total`, so a uniform number is a uniform placing. Dealing card by card is not.
    Only placings within the `bounds` are counted, so a rare one costs no more than a common one.
    """

    def __init__(self, cards: int, allowed: Sequence[int], sizes: Sequence[int], bounds: Iterable[Bound] = ()) -> None:
        allowed, self._bounds = narrowed(cards, allowed, bounds)
        self._sizes = tuple(sizes)
        room = [*sizes, *(bound.most for bound in self._bounds)]
        self._counts: dict[tuple[int, int], int] = {}
        self._listed: dict[tuple[int, int], list[tuple[_Split, int, int]]] = {}
        self.total = 0
        if min(room) >= 0 and all(bound.least <= bound.most for bound in self._bounds):
            self._guards = _packed([_GUARD] * len(room))
            self._start, self._groups = _packed(room) | self._guards, list(self._grouped(cards, allowed))
            self.total = self._count(0, self._start)

    def _grouped(self, cards: int, allowed: Sequence[int]) -> Iterator[_Group]:
        words, bounds, seats = [*allowed, *(bound.cards for bound in self._bounds)], self._bounds, len(allowed)
        alike: dict[tuple[bool, ...], list[int]] = {}
        for card in each_bit(cards):
            alike.setdefault(tuple(bool(word & card) for word in words), []).append(card)
        # A suit's groups come together, and those that no bound counts come last, so that few bounds are open at once.
        for marks, group in sorted(alike.items(), key=lambda entry: not any(entry[0][seats:])):
            cards &= ~sum(group)
            most = [size * may for size, may in zip(self._sizes, marks, strict=False)]
            counted = list(zip(bounds, marks[seats:], strict=True))
            for bound, counts_here in counted:
                most[bound.place] = min(most[bound.place], bound.most) if counts_here else most[bound.place]
            splits = {}
            for counts in partitions(len(group), most):
                room = _packed([*counts, *(counts[bound.place] * here for bound, here in counted)])
                splits[room] = _Split(counts, factorial(len(group)) // prod(map(factorial, counts)))
            closing = [0] * seats + [_COUNT * (here and not bound.cards & cards) for bound, here in counted]
            slack = [0] * seats + [bound.most - bound.least for bound in bounds]
            yield _Group(group, splits, _packed(closing), _packed(slack) | self._guards)

    def _fitting(self, first: int, room: int) -> Iterator[tuple[_Split, int]]:
        """Yield each split of group number `first` that fits, with the room that it leaves."""
        _, splits, closing, slack = self._groups[first]
        guards, takes_the_rest = self._guards, first + 1 == len(self._groups) and not closing
        for taken in splits.keys() & {room ^ guards} if takes_the_rest else splits:
            left = room - taken
            if left & guards == guards and slack - (left & closing) & guards == guards:
                yield splits[taken], left & ~closing

    def _count(self, first: int, room: int) -> int:
        """Return the ways in which the groups from number `first` on can exactly fill `room`."""
        if first == len(self._groups):
            return int(room == self._guards)
        if (count := self._counts.get((first, room))) is None:
            count = sum(split.ways * self._count(first + 1, left) for split, left in self._fitting(first, room))
            self._counts[first, room] = count
        return count

    def _choices(self, first: int, room: int) -> list[tuple[_Split, int, int]]:
        """Return the splits that lead to a placing, each with the room that it leaves and its count of placings."""
        if (first, room) not in self._listed:
            found = ((split, left, self._count(first + 1, left)) for split, left in self._fitting(first, room))
            self._listed[first, room] = [(split, left, split.ways * after) for split, left, after in found if after]
        return self._listed[first, room]

    def numbered(self, number: int) -> list[int]:
        """Return the word of each place in the placing with this number."""
        words, room = [0] * len(self._sizes), self._start
        for first, group in enumerate(self._groups):
            for split, left, placings in self._choices(first, room):  # noqa: B007
                if number < placings:
                    break
                number -= placings
            number, way = divmod(number, split.ways)
            _deal(group.cards, split, way, words)
            room = left
        return words

    def table(self) -> list[tuple[int, list[int], int, int, int]]:
        """Return the splits as ext/playouts/placings.pxd takes them. The last place is its fourth."""
        rows: list[tuple[int, list[int], int, int, int]] = []
        keys = [key for key, count in reversed(self._counts.items()) if count]  # The first group was counted last.
        starts = dict(zip(keys, accumulate((len(self._choices(*key)) for key in keys), initial=0), strict=False))
        for first, room in keys:
            # Counts too large for a word lose their lowest bits, which tilts no chance by as much as 2**-50.
            shift, choices = max(self._counts[first, room].bit_length() - 62, 0), self._choices(first, room)
            cards, whole = sum(self._groups[first].cards), sum(placings >> shift for _, _, placings in choices)
            for split, left, placings in choices:
                counts = [*[*split.counts[:-1], 0][:3], split.counts[-1]]
                rows.append((cards, counts, placings >> shift, whole, starts.get((first + 1, left), 0)))
        return rows or [(0, [0, 0, 0, 0], 1, 1, 0)]


def narrowed(cards: int, allowed: Sequence[int], bounds: Iterable[Bound]) -> tuple[list[int], list[Bound]]:
    """Return the cards that each place may hold, and the bounds that say more than "all of these" or "none"."""
    words = list(allowed)
    spans: dict[tuple[int, int], tuple[int, int]] = {}
    for place, word, least, most in bounds:
        low, high = spans.get((place, word & cards), (0, (word & cards).bit_count()))
        spans[place, word & cards] = max(low, least), min(high, most)
    left = []
    for (place, word), (least, most) in spans.items():
        if least == most == 0:
            words[place] &= ~word
        elif least == most == word.bit_count():
            words = [own if at == place else own & ~word for at, own in enumerate(words)]
        elif (least, most) != (0, word.bit_count()):
            left.append(Bound(place, word, least, most))
    return words, left


def _packed(counts: Iterable[int]) -> int:
    return int.from_bytes(bytes(counts), "little")


def _deal(cards: list[int], split: _Split, way: int, words: list[int]) -> None:
    """Add the cards to `words` in the way with this number."""
    counts, ways, left = list(split.counts), split.ways, len(cards)
    for card in cards:
        place = 0
        while way >= (ways_here := ways * counts[place] // left):
            way -= ways_here
            place += 1
        words[place] |= card
        counts[place] -= 1
        ways, left = ways_here, left - 1


def partitions(total: int, most: Sequence[int]) -> Iterator[Counts]:
    """Yield the tuples that add up to `total` and nowhere exceed `most`."""
    if not most:
        yield ()
        return
    for count in range(max(total - sum(most[1:]), 0), min(total, most[0]) + 1):
        for rest in partitions(total - count, most[1:]):
            yield count, *rest


def each_bit(word: int) -> Iterator[int]:
    """Yield the cards of a word, each suit from its lowest."""
    while word:
        yield word & -word
        word &= word - 1


# What is known of who holds what, and which of it clashes.

_MOST_SHOWN = 5


class Fact(NamedTuple):
    bound: Bound
    text: str  #: As a clause: "seat 2 has 6 or more spades".


def holding(place: int, cards: int, text: str) -> Fact:
    return Fact(Bound(place, cards, cards.bit_count(), cards.bit_count()), text)


def lacking(place: int, cards: int, text: str) -> Fact:
    return Fact(Bound(place, cards, 0, 0), text)


def placings_of(rules: Rules, facts: Sequence[Fact], tricks: int | None = None) -> Placings:
    """Return the deals that fit, with `tricks` cards a seat. The place after the seats has the rest of the pack."""
    sizes = [rules.tricks if tricks is None else tricks] * rules.seats
    sizes.append(len(rules.pack) - sum(sizes))
    return Placings(rules.pack.bits, [rules.pack.bits] * len(sizes), sizes, (fact.bound for fact in facts))


def clashing(facts: Sequence[Fact], possible: Callable[[Sequence[Fact]], object]) -> list[Fact]:
    """Return some of the impossible `facts` that are impossible by themselves, and of which none can be spared."""
    named_cards_first = sorted(facts, key=lambda fact: fact.bound.cards.bit_count() > 1 or not fact.bound.least)
    clash = min((_earliest_clash(each, possible) for each in (facts, named_cards_first)), key=len)
    return sorted(clash, key=facts.index)


def _earliest_clash(facts: Sequence[Fact], possible: Callable[[Sequence[Fact]], object]) -> list[Fact]:
    needed: list[Fact] = []
    while facts and possible(needed):
        last = bisect_left(range(len(facts) - 1), True, key=lambda at: not possible([*needed, *facts[: at + 1]]))
        needed, facts = [facts[last], *needed], facts[:last]
    return needed


def clash_text(clash: Sequence[Fact], cards: int, whose: str = "the pack has") -> str:
    """Return the end of a sentence that names the clash. `cards` are those that there were to share out."""
    texts = list(dict.fromkeys(fact.text for fact in clash))
    if len(texts) > _MOST_SHOWN:
        texts[_MOST_SHOWN - 2 : -1] = [f"{len(texts) - _MOST_SHOWN + 1} more such things"]
    suits = [suit for suit in SUITS if any(Hand.from_bits(fact.bound.cards).of_suit(suit) for fact in clash)]
    counts_cards = any(fact.bound.cards.bit_count() > 1 and fact.bound.most for fact in clash)
    note, several_places = "", len({fact.bound.place for fact in clash}) > 1
    about_lengths = counts_cards or not any(fact.bound.least for fact in clash)
    if len(suits) == 1 and (several_places or len(clash) == 1) and about_lengths:
        note = f" ({whose} {len(Hand.from_bits(cards).of_suit(suits[0]))} {suits[0].word})"
    elif len(suits) > 1 and not several_places:
        note = " (that hand would have the wrong number of cards)"
    opening = ("this cannot be true", "these cannot both be true", "these cannot all be true")[min(len(texts), 3) - 1]
    return f"{opening}: {'; '.join(texts)}{note}"
