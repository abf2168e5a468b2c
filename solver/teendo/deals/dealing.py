"""Seeded shuffles. Stored records and data sets rely on them, so what a seed deals must never change."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from teendo.core.cards import Card, Hand
from teendo.core.checks import whole_number
from teendo.core.rules import Rules
from teendo.core.system import fresh_seed
from teendo.deals.deal import Deal, Pile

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


def random_deal(game: str | Rules = "3-2-5", seed: int | None = None, number: int = 0) -> Deal:
    """Return a whole deal, with its kitty or piles. It depends only on the game's name, `seed` and `number`."""
    rules = game if isinstance(game, Rules) else Rules(game)
    seed = fresh_seed(seed)
    return lay_out(rules, shuffled(rules.pack, rules.game, seed, whole_number(number, "number")))


def dealt_words(rules: Rules, seed: int, numbers: Iterable[int]) -> Iterator[int]:
    """Yield the seats' cards in each `random_deal` as words, seat after seat. It saves making the `Deal`s."""
    pack = [card.bit for card in rules.pack]
    runs = [slice(seat * rules.tricks, (seat + 1) * rules.tricks) for seat in range(rules.seats)]
    for number in numbers:
        order = shuffled(pack, rules.game, seed, number)
        for run in runs:
            yield sum(order[run])
