# Which card to try first. The order changes the time taken, never the answer.
#
# A card's score is the sum of a few fitted weights, each looked up by one feature of the card. Every
# situation (whose turn, where the lone seat sits, what kind of card) has its own row of weights.
# benches/fit_order.py fits them; run it after any change here.

from libc.stdint cimport int8_t

from bits cimport LANE, Cards, Counts, before_first, first, first_bit, lane_start
from position cimport Position, Trick, takers

cdef enum:
    # Where each feature's weights start in a row.
    BY_LENGTHS = 0
    BY_TOP_CARDS = BY_LENGTHS + 216
    BY_ROLE = BY_TOP_CARDS + 256
    BY_TRUMPS = BY_ROLE + 256
    BY_TARGET = BY_TRUMPS + 256
    ROW = BY_TARGET + 64
    FEATURES = 5
    WEIGHTS = 3 * 3 * 8 * ROW


ctypedef struct Queue:
    int entry[16]  # score * 64 + the card's bit
    int size


cdef inline int capped(Counts lengths, int most) noexcept nogil:
    """One suit's three lengths, each up to `most`, as a number."""
    cdef int leader = lengths & 15, second = lengths >> 4 & 15, third = lengths >> 8 & 15
    return (min(leader, most) * (most + 1) + min(second, most)) * (most + 1) + min(third, most)


cdef inline void describe(
    const Position* position, const Trick* trick, int turn, int need, Cards card, int* feature
) noexcept nogil:
    """Fill `feature` with the places of the card's weights."""
    cdef int start = lane_start(card)
    cdef Cards suit = LANE << start, led = suit if turn == 0 else trick.led
    cdef Cards own = position.hand[turn] & suit
    cdef Cards after = position.hand[(turn + 1) % 3] & ~trick.played
    cdef Cards before = position.hand[(turn + 2) % 3] & ~trick.played
    cdef Cards odd = (position.hand[0] | position.hand[2]) & ~trick.played
    cdef Cards even = (position.hand[1] | position.hand[2]) & ~trick.played
    cdef Cards taking = before_first(after | before) if turn == 0 else takers(position, trick)
    cdef bint trump = card & position.trumps != 0
    cdef bint third_ruffs = (position.hand[2] & led == 0) & (position.hand[2] & position.trumps != 0)
    cdef int outlook
    if turn == 0:
        outlook = 2 * third_ruffs + ((after & led == 0) & (after & position.trumps != 0))
    elif turn == 1:
        outlook = 2 * third_ruffs + (after & led & taking != 0)
    else:
        outlook = 2 * (trick.best & led == 0) + trick.winner
    cdef int row = ROW * (
        (3 * turn + position.lone) * 8 + 4 * trump + 2 * (suit != led) + (card & taking != 0)
    )
    cdef bint lowest = own < 2 * card
    cdef int role = (
        lowest
        + 2 * (own & ~(own + first(own)) & card != 0)    # In the hand's top run.
        + 4 * (own & taking < 2 * card)                  # No cheaper card takes the trick.
        + 8 * (card & before_first(after) != 0)          # Beats all of the next hand,
        + 16 * (card & before_first(before) != 0)        # and of the one before.
        + 32 * (own & card >> 1 != 0)                    # Has an equal.
    )
    cdef Counts trumps = trick.lengths & position.trumps
    feature[0] = row + BY_LENGTHS + capped(trick.lengths >> start, 5)
    feature[1] = row + BY_TOP_CARDS + (odd >> start & 15) + 16 * (even >> start & 15)
    feature[2] = row + BY_ROLE + 4 * role + outlook
    feature[3] = row + BY_TRUMPS + 4 * capped(trumps, 3) + (odd & 1) + 2 * (even & 1)
    feature[4] = row + BY_TARGET + 4 * (4 * min(need - 1, 3) + min(position.tricks - need, 3)) + outlook


cdef inline void line_up(
    Queue* queue, const int8_t* weights, const Position* position, const Trick* trick, int turn, int need, Cards cards
) noexcept nogil:
    cdef int feature[FEATURES]
    cdef int score, i
    while cards:
        describe(position, trick, turn, need, first(cards), feature)
        score = 128 * FEATURES
        for i in range(FEATURES):
            score += weights[feature[i]]
        queue.entry[queue.size] = 64 * score + first_bit(cards)
        queue.size += 1
        cards &= cards - 1


cdef inline Cards most_promising(const Queue* queue, Cards among) noexcept nogil:
    cdef int best = 0, i
    for i in range(queue.size):
        best = max(best, queue.entry[i] * <int>(among >> (queue.entry[i] & 63) & 1))
    return <Cards>1 << (best & 63)
