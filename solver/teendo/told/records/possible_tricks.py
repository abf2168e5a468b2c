"""Whether any legal play, however bad, could end a hand with the tricks that somebody remembers."""

from collections.abc import Iterator, Sequence

from teendo.core.cards import Hand
from teendo.core.tricks import lowest_first
from teendo.deals.position import Position

SHORT_ENDING = 5  # Tricks. With more left, the search would seldom end, so it is given up almost at once.
CARDS_TRIED_IN_AN_ENDING, CARDS_TRIED_OTHERWISE = 4_000, 60


def no_play_gives(position: Position, tricks: Sequence[int]) -> bool:
    """Return True only if that is proved. A search that grows too long gives the benefit of the doubt."""
    is_ending = position.deal.tricks - sum(position.won) <= SHORT_ENDING
    tries = CARDS_TRIED_IN_AN_ENDING if is_ending else CARDS_TRIED_OTHERWISE
    dead_ends = set[tuple[Hand, int, tuple[int, ...]]]()

    def may_give(now: Position) -> bool:
        nonlocal tries
        wanted = tuple(total - won for total, won in zip(tricks, now.won, strict=True))
        state = (Hand(now.played), now.to_play, wanted)
        if not now.trick and (state in dead_ends or any(map(int.__lt__, wanted, _unavoidable(now)))):
            return False
        for card in lowest_first(now.legal, now.ranking):
            tries -= 1
            if tries < 0 or may_give(now.play(card)):
                return True
        if not now.trick:
            dead_ends.add(state)
        return not now.legal

    return not may_give(position)


def _unavoidable(position: Position) -> Iterator[int]:
    """Yield the tricks that each seat cannot help winning: each higher trump can beat only one of its trumps."""
    order, played = position.ranking, Hand(position.played)
    held = [position.deal.cards_of(seat) - played for seat in range(position.rules.seats)]
    trumps = [card for cards in held for card in cards if order.suit_of(card) == position.trump]
    trumps.sort(key=order.rank_of, reverse=True)
    for own in held:
        wins = higher = 0
        for card in trumps:
            if card not in own:
                higher += 1
            elif higher:
                higher -= 1
            else:
                wins += 1
        yield wins
