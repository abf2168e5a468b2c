"""Counting and numbering the ways to share cards out over places, when each place may hold only some of them."""

from collections.abc import Iterator, Sequence
from math import factorial, prod
from typing import NamedTuple

Counts = tuple[int, ...]


class _Group(NamedTuple):
    """Cards that may lie in the same places, and so can stand in for each other."""

    places: tuple[bool, ...]
    cards: list[int]


class _Split(NamedTuple):
    """How many of a group's cards go to each place."""

    counts: Counts
    ways: int  #: To choose those cards: a multinomial coefficient.
    room_left: Counts
    ways_after: int  #: To place the later groups.


class Placings:
    """Every way to put `sizes[p]` of the cards in each place p, using only cards of the word `allowed[p]`.

    Each has one number below `total`, so a uniform number is a uniform placing. Dealing card by card is not.
    """

    def __init__(self, cards: int, allowed: Sequence[int], sizes: Sequence[int]) -> None:
        groups: dict[tuple[bool, ...], list[int]] = {}
        for card in each_bit(cards):
            groups.setdefault(tuple(bool(word & card) for word in allowed), []).append(card)
        self._groups = [_Group(*entry) for entry in groups.items()]
        self._sizes = tuple(sizes)
        self._splits: dict[tuple[int, Counts], list[_Split]] = {}
        self.total = self._count(0, self._sizes) if min(sizes) >= 0 else 0

    def _count(self, first: int, room: Counts) -> int:
        """Return the ways in which the groups from number `first` on can exactly fill `room`."""
        if first == len(self._groups):
            return 0 if any(room) else 1
        if (first, room) not in self._splits:
            places, cards = self._groups[first]
            splits = self._splits[first, room] = []
            for counts in partitions(len(cards), [free * may for free, may in zip(room, places, strict=True)]):
                ways = factorial(len(cards)) // prod(map(factorial, counts))
                left = tuple(free - count for free, count in zip(room, counts, strict=True))
                splits.append(_Split(counts, ways, left, self._count(first + 1, left)))
        return sum(split.ways * split.ways_after for split in self._splits[first, room])

    def numbered(self, number: int) -> list[int]:
        """Return the word of each place in the placing with this number."""
        words, room = [0] * len(self._sizes), self._sizes
        for place, group in enumerate(self._groups):
            for split in self._splits[place, room]:
                if number < split.ways * split.ways_after:
                    break
                number -= split.ways * split.ways_after
            number, way = divmod(number, split.ways)
            _deal(group.cards, split, way, words)
            room = split.room_left
        return words

    def table(self) -> list[tuple[int, list[int], int, int, int]]:
        """Return the splits as ext/playouts/placings.pxd takes them. The last place is its fourth."""
        rows: list[tuple[int, list[int], int, int, int]] = []
        starts: dict[tuple[int, Counts], int] = {}
        possible = {key: [split for split in splits if split.ways_after] for key, splits in self._splits.items()}
        size = 0
        for key, splits in possible.items():
            starts[key], size = size, size + len(splits)
        for (first, _), splits in possible.items():
            # Counts too large for a word lose their lowest bits, which tilts no chance by as much as 2**-50.
            shift = max(sum(split.ways * split.ways_after for split in splits).bit_length() - 62, 0)
            ways = [split.ways * split.ways_after >> shift for split in splits]
            cards, whole = sum(self._groups[first].cards), sum(ways)
            for split, own in zip(splits, ways, strict=True):
                counts = [*[*split.counts[:-1], 0][:3], split.counts[-1]]
                rows.append((cards, counts, own, whole, starts.get((first + 1, split.room_left), 0)))
        return rows or [(0, [0, 0, 0, 0], 1, 1, 0)]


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
