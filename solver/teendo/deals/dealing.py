"""Seeded shuffles. Stored records and data sets rely on them, so what a seed deals must never change."""

import hashlib
import random
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, TypeVar, Unpack

from teendo.core.cards import Card, Hand
from teendo.core.errors import whole_number
from teendo.core.rules import Rules
from teendo.deals.deal import Deal, Pile

if TYPE_CHECKING:
    from teendo.deals.conditions import Where
    from teendo.solving.limits import LimitKeywords

Item = TypeVar("Item")


def chance(*key: object) -> int:
    """Return a 512-bit number fixed by `key`. A hash, unlike `random` or numpy, is the same in every version."""
    return int.from_bytes(hashlib.blake2b(" ".join(map(str, key)).encode()).digest(), "little")


def shuffled(cards: Iterable[Item], *key: object) -> list[Item]:
    """Return the cards in the order that `key` picks. 52! is below 2**226, so the bias is nil."""
    return permuted(cards, chance(*key))


def permuted(cards: Iterable[Item], number: int) -> list[Item]:
    order = list(cards)
    for last in range(len(order) - 1, 0, -1):
        number, other = divmod(number, last + 1)
        order[last], order[other] = order[other], order[last]
    return order


def lay_out(rules: Rules, order: Sequence[Card], tricks: int | None = None) -> Deal:
    """Return the deal in which each seat has its run of `order`, hand before piles, and the kitty the rest.

    An ending of so many `tricks` has no kitty, and only the piles that a hand has no room for.
    """
    tricks = tricks or rules.tricks
    runs = [order[seat * tricks : (seat + 1) * tricks] for seat in range(rules.seats)]
    held = tricks - 2 * max(rules.piles - (rules.tricks - tricks) // 2, 0)
    piles = tuple(tuple(map(Pile, run[held::2], run[held + 1 :: 2])) for run in runs) if rules.piles else ()
    kitty = order[rules.seats * tricks :] if tricks == rules.tricks else ()
    return Deal(rules, tuple(Hand(run[:held]) for run in runs), Hand(kitty), piles)


def random_deal(
    game: str | Rules = "3-2-5",
    seed: int | None = None,
    number: int = 0,
    *,
    where: "Where" = None,
    trump: str | None = None,
    tricks: int | None = None,
    **keywords: "Unpack[LimitKeywords]",
) -> Deal:
    """Return a whole deal with its kitty or piles, or an ending of so many `tricks`. The same arguments repeat it.

    `where` sets conditions, as in "2: 6+ S, AH; 0: sure of exactly 5". It may also be a function of the deal, or a
    list of both. Every deal that meets them is equally likely. They are judged under `trump`; with none, a result
    must hold under each suit that is best for the caller. The limits bound the search for such a deal.
    """
    rules = game if isinstance(game, Rules) else Rules(game)
    key = rules.game, fresh_seed(seed), whole_number(number, "number")
    tricks = rules.tricks if tricks is None else whole_number(tricks, "tricks", 1, rules.tricks)
    if where is not None or trump is not None or keywords:
        from teendo.solving.to_order import deal_to_order  # Every start would pay for its patterns.

        if deal := deal_to_order(rules, key, where, tricks, trump, **keywords):
            return deal
    return lay_out(rules, shuffled(rules.pack, *key), tricks)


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
