"""Rules of thumb, on words. Each looks at one hand only, so it never uses a card that its player could not see.

They draw up the shortlists where there are too many choices to solve, and stand in for the decisions that are
still to come before the first lead.
"""

from functools import lru_cache

from teendo.core.cards import CARD_OF_BIT, SUIT_MASK, SUITS, Suit
from teendo.core.rules import Rules
from teendo.core.tricks import ranking
from teendo.deals.placings import each_bit, partitions

# By the length of a suit in the pack: how often a side suit's first, second... round is not ruffed,
_ROUND_STANDS = {True: (0.95, 0.85, 0.6, 0.35, 0.25), False: (0.85, 0.5, 0.25, 0.2)}
# and the tricks gained by ruffing, for a void, a singleton...
_SHORTNESS = {True: (1.1, 0.7, 0.35, 0.1), False: (0.6, 0.25)}
_PER_MISSING_CARD = 0.65
_UNGUARDED = 0.3


@lru_cache(maxsize=1 << 14)
def _winners(held: int, suit: int) -> float:
    """Return about how many tricks the high cards of one suit take."""
    stands, tricks, missing = _ROUND_STANDS[suit.bit_count() > 9], 0.0, 0
    for turn, card in enumerate(sorted(each_bit(suit), reverse=True)):
        if card & held:
            guarded = 1 if turn < held.bit_count() else _UNGUARDED
            tricks += stands[min(turn, len(stands) - 1)] * _PER_MISSING_CARD**missing * guarded
        else:
            missing += 1
    return tricks


def strength(hand: int, rules: Rules, trump: Suit) -> float:
    """Return a rough count of the hand's tricks with this trump."""
    total = 0.0
    for suit, cards in ranking(rules, trump).suits.items():
        whole, held = cards.bits & rules.pack.bits, cards.bits & hand
        total += _winners(held, whole)
        if suit == trump:
            total += 0.9 * held.bit_count()
        elif held.bit_count() < len(shortness := _SHORTNESS[whole.bit_count() > 9]):
            total += shortness[held.bit_count()]
    return total


def trumps(hand: int, rules: Rules, allowed: tuple[Suit, ...] = SUITS) -> list[Suit]:
    """Return the suits, the likeliest trump first: length, then high cards."""

    def merit(suit: Suit) -> tuple[int, int]:
        ranks = [CARD_OF_BIT[card].rank for card in each_bit(hand & SUIT_MASK[suit])]
        return sum(5 + max(rank - 10, 0) for rank in ranks), sum(ranks)

    return sorted(allowed, key=merit, reverse=True)


def lowest_cards(hand: int, count: int) -> list[int]:
    """Return every way to take `count` cards from the bottoms of the suits."""
    lanes = [list(each_bit(hand & SUIT_MASK[suit])) for suit in SUITS]
    splits = partitions(count, [len(lane) for lane in lanes])
    return [sum(sum(lane[:taken]) for lane, taken in zip(lanes, split, strict=True)) for split in splits]


@lru_cache(maxsize=1 << 8)
def discards(hand: int, rules: Rules, trump: Suit) -> list[int]:
    """Return the discards that take the lowest cards of their suits, the likeliest first."""
    choices = lowest_cards(hand, rules.kitty_size)
    return sorted(choices, key=lambda cards: strength(hand & ~cards, rules, trump), reverse=True)


def gifts(hand: int, given: int, count: int, rules: Rules) -> list[int]:
    """Return the ways to give `count` more low cards in the exchange, the likeliest to fetch winners first."""
    trump = trumps(hand | given, rules)[0]

    def hoped_for(cards: int) -> float:
        after = hand & ~cards
        for suit in SUITS:
            missing = sorted(each_bit(SUIT_MASK[suit] & ~hand & ~given), reverse=True)
            after |= sum(missing[: ((cards | given) & SUIT_MASK[suit]).bit_count()])
        return strength(after, rules, trump)

    return sorted(lowest_cards(hand, count), key=hoped_for, reverse=True)
