# The door to the two-hand search. Included by _search.pyx.

from libc.string cimport memset

from piles cimport Pair, playable
from two_hand cimport Duel
from two_hand_order cimport PAIR_ROWS
from two_hand_root cimport find_card, guess_first_tricks, narrow_pair, read_pair
from units cimport Units


def two_hand_values(Searcher searcher not None, bytes weights not None, tuple layout, stacks, bint each_card):
    """Return (lower, upper) by seat, and if asked a list of (legal card, tricks by seat after it)."""
    cdef Duel duel
    cdef Pair pair
    cdef Root root
    memset(&duel, 0, sizeof(duel))
    duel.table, duel.limits = &searcher.search.table, &searcher.search.limits
    duel.setting.pext = searcher.search.pext
    if len(weights) != PAIR_ROWS * sizeof(Units):
        raise ValueError("the move-order weights do not fit this build")
    duel.weights = <const Units*><const char*>weights
    read_pair(&duel, &pair, &root, layout, stacks)
    cdef Cards led = 0
    if layout[3]:
        (real_led,) = layout[3]
        led = find_card(&root, playable(&duel.setting, &pair, pair.leader, 0), real_led)
    cdef int seat = pair.leader ^ (led != 0), lower = 0, upper = pair.tricks, least, most
    cdef Cards cards = playable(&duel.setting, &pair, seat, led) if each_card else 0
    searcher.clear()
    with nogil:
        narrow_pair(&duel, &pair, led, 0, guess_first_tricks(&duel, &pair), &lower, &upper)
    after = []
    while cards and not duel.limits.stopped:
        least, most = lower if seat else 0, pair.tricks if seat else upper
        with nogil:
            narrow_pair(&duel, &pair, led, first(cards), lower, &least, &most)
        after.append((root.real[first_bit(cards)], (least, pair.tricks - least)))
        cards &= cards - 1
    searcher.catch_signal()
    return ((lower, pair.tricks - upper), (upper, pair.tricks - lower)), after
