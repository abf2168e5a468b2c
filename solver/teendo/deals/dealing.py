"""Seeded shuffles. Stored records and data sets rely on them, so what a seed deals must never change."""

import hashlib
import random
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count
from typing import TYPE_CHECKING, TypeVar

from teendo.core.cards import Card, Hand
from teendo.core.errors import InputError, whole_number
from teendo.core.rules import Rules
from teendo.deals.deal import Deal, Pile
from teendo.deals.placings import Fact, Placings, clash_text, clashing, placings_of

if TYPE_CHECKING:
    from teendo.deals.conditions import Where

Item = TypeVar("Item")


def chance(*key: object) -> int:
    """Return a 512-bit number fixed by `key`. A hash, unlike `random` or numpy, is the same in every version."""
    return int.from_bytes(hashlib.blake2b(" ".join(map(str, key)).encode()).digest(), "little")


def shuffled(cards: Iterable[Item], *key: object) -> list[Item]:
    """Return the cards in the order that `key` picks. 52! is below 2**226, so the bias is nil."""
    order, number = list(cards), chance(*key)
    for last in range(len(order) - 1, 0, -1):
        number, other = divmod(number, last + 1)
        order[last], order[other] = order[other], order[last]
    return order


def lay_out(rules: Rules, order: Sequence[Card]) -> Deal:
    """Return the deal in which each seat has its run of `order`, hand before piles, and the kitty the rest."""
    runs = [order[seat * rules.tricks : (seat + 1) * rules.tricks] for seat in range(rules.seats)]
    held = rules.tricks - 2 * rules.piles
    piles = tuple(tuple(map(Pile, run[held::2], run[held + 1 :: 2])) for run in runs) if rules.piles else ()
    return Deal(rules, tuple(Hand(run[:held]) for run in runs), Hand(order[rules.seats * rules.tricks :]), piles)


def random_deal(
    game: str | Rules = "3-2-5", seed: int | None = None, number: int = 0, *, where: "Where" = None
) -> Deal:
    """Return a whole deal, with its kitty or piles. It depends only on the game's name, `seed`, `number` and `where`.

    `where` sets conditions, as in "2: 6+ S, AH; 0: 0-1 C". It may also be a function of the deal, or a list of both.
    Every deal that meets them is equally likely.
    """
    rules = game if isinstance(game, Rules) else Rules(game)
    key = rules.game, fresh_seed(seed), whole_number(number, "number")
    if where is not None:
        from teendo.deals.conditions import read_where  # Every start would pay for its patterns.

        if any(conditions := read_where(where, rules)):
            placings = _placings(rules, conditions.facts)
            deals = (_drawn(rules, placings, *key, attempt) for attempt in count())
            return conditions.first_passing(deals, lambda deal: deal)
    return lay_out(rules, shuffled(rules.pack, *key))


@lru_cache(maxsize=8)
def _placings(rules: Rules, facts: tuple[Fact, ...]) -> Placings:
    placings = placings_of(rules, facts)
    if not placings.total:
        clash = clashing(facts, lambda some: placings_of(rules, some).total)
        raise InputError(f"no deal fits, as {clash_text(clash, rules.pack.bits)}")
    return placings


def _drawn(rules: Rules, placings: Placings, *key: object) -> Deal:
    places = [list(Hand.from_bits(word)) for word in placings.numbered(chance("where", *key) % placings.total)]
    if rules.piles:
        places = [shuffled(cards, "piles", place, *key) for place, cards in enumerate(places)]
    return lay_out(rules, [card for cards in places for card in cards])


def dealt_words(rules: Rules, seed: int, numbers: Iterable[int]) -> Iterator[int]:
    """Yield the seats' cards in each `random_deal` as words, seat after seat. It saves making the `Deal`s."""
    pack = [card.bit for card in rules.pack]
    runs = [slice(seat * rules.tricks, (seat + 1) * rules.tricks) for seat in range(rules.seats)]
    for number in numbers:
        order = shuffled(pack, rules.game, seed, number)
        for run in runs:
            yield sum(order[run])


def fresh_seed(seed: object = None) -> int:
    """Return a new seed that is short enough to type, or else check the one that a user gave."""
    return random.SystemRandom().randrange(10**9) if seed is None else whole_number(seed, "seed")
