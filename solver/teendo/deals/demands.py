"""Conditions on a deal that are joined by "or" or "not", or are about its result. Drawn deals are tested for them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain, product
from math import prod
from typing import Any

from teendo.deals.deal import Deal
from teendo.deals.placings import Fact

Way = tuple[Fact, ...]
MOST_WAYS = 100  #: Each is counted by itself, which takes some milliseconds.


@dataclass(frozen=True)
class Demand:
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
