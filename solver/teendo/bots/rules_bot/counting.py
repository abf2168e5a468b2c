"""Counting tricks: high cards and their guards, long cards, and ruffs."""

from functools import cache, lru_cache
from math import comb

from teendo.core.cards import Hand
from teendo.core.tricks import Ranking

GUARDED = 0.7  #: The chance that a guarded card wins, for each higher card that must come out first.
BARE = 0.3  #: The same without enough guards.
RUFF = 0.6  #: The chance that a spare trump takes a round of a suit in which the hand is short.
DRAWN = 0.25  #: The chance that trumps are drawn in time, for each trump more than an opponent's share,
DRAWN_LEVEL = 0.15  #: and with just that share.


def likely_tricks(hand: Hand, out: Hand, order: Ranking, opponents: int) -> float:
    """Return about how many tricks a hand takes, when the opponents share the cards that are `out`."""
    trumps = order.suits.get(order.trump, Hand())
    held, against = len(hand & trumps), len(out & trumps)
    drawn = min(max(DRAWN_LEVEL + DRAWN * (held - against / opponents), 0.05), 0.85) if against else 1.0
    trump_tricks = side_tricks = short = 0.0
    for suit, cards in order.suits.items():
        mine, theirs = hand & cards, out & cards
        if suit == order.trump:
            trump_tricks = _suit_tricks(_cards_above(mine, theirs, order), len(theirs), opponents, 1.0)
        else:
            side_tricks += _suit_tricks(_cards_above(mine, theirs, order), len(theirs), opponents, drawn)
            short += max(len(theirs) / opponents - len(mine), 0)
    spare = held - trump_tricks
    ruffs = RUFF * spare * short / (spare + short) if short else 0.0
    return trump_tricks + side_tricks + ruffs


@lru_cache(maxsize=1 << 12)
def _cards_above(mine: Hand, theirs: Hand, order: Ranking) -> tuple[int, ...]:
    """Return, for each of my cards from the top, how many of theirs are higher."""
    ranks = [order.rank_of(card) for card in theirs]
    return tuple(sorted(sum(rank > order.rank_of(card) for rank in ranks) for card in mine))


@lru_cache(maxsize=1 << 14)
def _suit_tricks(above: tuple[int, ...], against: int, opponents: int, drawn: float) -> float:
    tricks = 0.0
    for place, higher in enumerate(above):
        turn = place + higher  # The round in which this card is the highest left.
        guarded = turn < len(above)
        # A guard that is the card's equal, like the queen beside a king, forces the higher card out for certain.
        high = GUARDED ** min(higher, above[turn] - higher) if guarded else BARE**higher
        long = 1 - _someone_follows(against, opponents, place)
        follow = _all_follow(against, opponents, turn)
        tricks += max(high * (follow + (1 - follow) * drawn), long * drawn)
    return tricks


@cache
def _all_follow(cards: int, opponents: int, turn: int) -> float:
    """Return the chance that every opponent still has the suit in round `turn`, counted from 0."""
    return sum(chance for chance, lengths in _splits(cards, opponents) if min(lengths) > turn)


@cache
def _someone_follows(cards: int, opponents: int, turn: int) -> float:
    return sum(chance for chance, lengths in _splits(cards, opponents) if max(lengths) > turn)


def _splits(cards: int, opponents: int) -> list[tuple[float, tuple[int, ...]]]:
    if opponents == 1:
        return [(1.0, (cards,))]
    return [(comb(cards, left) / 2**cards, (left, cards - left)) for left in range(cards + 1)]
