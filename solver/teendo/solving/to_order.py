"""Deals to order: drawn evenly from those that meet the conditions on their cards and their result."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, count, takewhile
from typing import Unpack

from teendo.core.cards import SUITS, Hand, Suit
from teendo.core.effort import budget
from teendo.core.errors import HEED, InputError
from teendo.core.rules import Rules
from teendo.deals.conditions import MOST_WAYS, Conditions, Demand, Predicate, Way, Where, fits, read_where
from teendo.deals.deal import Deal
from teendo.deals.dealing import chance, lay_out, shuffled
from teendo.deals.notation.parsing import parse_trump
from teendo.deals.placings import Placings, clash_text, clashing, placings_of
from teendo.solving.limits import LimitKeywords, Limits
from teendo.solving.results import Result
from teendo.solving.solve import solve, trump_table

PATIENCE = 16  #: The searches before giving up, in `deals_to_time`. A count, so that a seed repeats a refusal too.
MOST_COUNTED = 8  #: Demands. Any more are only tested.


def deal_to_order(
    rules: Rules, key: tuple[object, ...], where: Where, tricks: int, trump: str | None, **said: Unpack[LimitKeywords]
) -> Deal | None:
    """Return None if `where` sets no condition."""
    suit, limits = None if trump is None else parse_trump(trump), Limits(**said)
    facts, predicates = read_where(where, rules, (), suit, solving=tricks)
    if not (facts or predicates):
        return None
    demands = [predicate for predicate in predicates if isinstance(predicate, Demand)]
    choices = tuple((demand.text, demand.ways) for demand in demands if demand.ways)
    judge, most = _Judge(suit, limits), PATIENCE * budget(rules, tricks).deals_to_time
    of_result = [demand for demand in demands if demand.needs_result]
    of_cards = [predicate for predicate in predicates if predicate not in of_result]
    conditions = Conditions(facts, (*of_cards, *map(judge.test_of, of_result)))
    with limits.heeded("the search for a deal that fits {}"):
        deals = _draws(rules, tricks, _counted(rules, tricks, facts, choices[:MOST_COUNTED]), key)
        return conditions.first_passing(takewhile(lambda _: judge.searches < most, deals), lambda deal: deal)


@dataclass
class _Judge:
    """Solves each deal once, for all the demands on its result."""

    trump: Suit | None
    limits: Limits
    searches: int = 0
    last: tuple[Deal, list[Result]] | None = None

    def test_of(self, demand: Demand) -> Predicate:
        """Return the demand as one that needs only the deal."""
        return Demand(demand.text, lambda words, deal: all(demand.holds(words, one) for one in self.results(deal)))

    def results(self, deal: Deal) -> list[Result]:
        """Return the result under the trump, or with none under each suit that is best for the caller."""
        if not self.last or self.last[0] is not deal:
            every = [solve(deal, self.trump, within=self.limits)] if self.trump else None
            not_suits = [contract for contract in deal.rules.contracts if contract not in SUITS]
            every = every or list(trump_table(deal, spent=not_suits, within=self.limits).values())
            caller = deal.rules.caller
            most = max(result.guaranteed[caller] for result in every)
            self.last = deal, [result for result in every if result.guaranteed[caller] == most]
            self.searches += len(every)
        return self.last[1]


@lru_cache(maxsize=8)
def _counted(
    rules: Rules, tricks: int, facts: Way, choices: tuple[tuple[str, tuple[Way, ...]], ...]
) -> dict[Way, Placings]:
    """Return the deals of each way to meet the facts and the rarest `choices`. The others are left to be tested."""

    def placed(way: Way) -> Placings:
        HEED.get()()
        return placings_of(rules, way, tricks)

    def narrowed(ways: dict[Way, Placings], text: str, options: tuple[Way, ...]) -> dict[Way, Placings]:
        counted = {way + more: placed(way + more) for way in ways for more in options}
        if not (possible := {way: placings for way, placings in counted.items() if placings.total}):
            others = " together with the other conditions" if len(facts) > 1 else ""
            raise InputError(f"no deal fits, as this cannot be true{others}: {text}")
        return possible

    start = {facts: placings_of(rules, facts, tricks)}
    if not start[facts].total:
        clash = clashing(facts, lambda some: placings_of(rules, some, tricks).total)
        raise InputError(f"no deal fits, as {clash_text(clash, rules.pack.bits)}")
    alone = {choice: narrowed(start, *choice) for choice in choices}
    rarest_first = sorted(alone, key=lambda choice: sum(placings.total for placings in alone[choice].values()))
    ways = alone[rarest_first[0]] if choices else start
    for text, options in rarest_first[1:]:
        if len(ways) * len(options) <= MOST_WAYS:
            ways = narrowed(ways, text, options)
    return ways


def _draws(rules: Rules, tricks: int, ways: dict[Way, Placings], key: tuple[object, ...]) -> Iterator[Deal]:
    """A deal that fits several ways is kept only when drawn for the first, so that it is no likelier than another."""
    listed, starts = list(ways), list(accumulate((placings.total for placings in ways.values()), initial=0))
    for attempt in count():
        HEED.get()()
        number = chance("where", *key, attempt) % starts[-1]
        at = bisect(starts, number) - 1
        words = ways[listed[at]].numbered(number - starts[at])
        if not any(fits(words, way) for way in listed[:at]):
            places = [list(Hand.from_bits(word)) for word in words]
            if rules.piles:
                places = [shuffled(cards, "piles", place, *key, attempt) for place, cards in enumerate(places)]
            yield lay_out(rules, [card for cards in places for card in cards], tricks)
