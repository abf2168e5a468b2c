# Counts the ways to play on, so that move generation can be checked against the rules.

from libc.stdint cimport uint64_t

from bits cimport Cards, first
from moves cimport legal_cards
from position cimport Position, Trick, after_trick, empty_trick, with_card


cdef inline uint64_t count_plays(
    const Position* position, const Trick* trick, int turn, int depth, bint pext
) noexcept nogil:
    cdef Position after
    cdef Trick longer
    if depth == 0:
        return 1
    if turn == 3:
        after = after_trick(position, trick, trick.winner, pext)
        longer = empty_trick(&after)
        return count_plays(&after, &longer, 0, depth, pext)
    cdef Cards cards = legal_cards(position, trick, turn)
    cdef uint64_t count = 0
    while cards:
        longer = with_card(position, trick, turn, first(cards))
        count += count_plays(position, &longer, turn + 1, depth - 1, pext)
        cards &= cards - 1
    return count
