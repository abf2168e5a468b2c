# The best discard: every different way to throw `size` cards, each asked only whether it beats the best so far.
#
# The cards that may go are numbered as a person would throw them: side cards from the lowest, then trumps.
# A choice is a set of those numbers, and choices come in the order of their value as words, so the one whose
# dearest card is cheapest comes first. The first round takes only discards from the bottom of each suit,
# which nearly always hold the best; the second proves that throwing a higher card does no better.
# In misère all this is upside down: the highest cards go first.
# The first discard to reach the best count is kept, so the table's contents cannot change the answer.

from libc.stdint cimport uint64_t

from bits cimport LANE, ONE, Cards, first, first_bit
from guarantee cimport Search
from root cimport MISERE, Layout, Root, seat_can_take, set_up
from team cimport leaves_to_another, mixed

cdef enum:
    MOST_CANDIDATES = 20


ctypedef struct Candidate:
    Cards card
    Cards lower   # The candidates below it in its suit,
    Cards equals  # and those of them that no other seat's card parts from it.


ctypedef struct Discards:
    Layout layout  # Before the discard.
    Cards held     # The seat's hand and the kitty.
    int seat
    int size
    Candidate candidates[MOST_CANDIDATES]
    int count
    uint64_t choice
    int round
    Cards cards    # The discard that `next_discard` came to.
    Cards best     # The best so far, or none,
    int guarantee  # and the count to beat.


cdef inline void add_candidate(Discards* discards, Cards card, Cards allowed) noexcept nogil:
    cdef const Cards* hand = discards.layout.hand
    cdef Cards others = (hand[0] | hand[1] | hand[2]) & ~discards.held
    cdef bint misere = discards.layout.trump == MISERE
    cdef Cards lower = LANE << (first_bit(card) & 48) & (0 - 2 * card if misere else card - 1), below = card, run = 0
    while below & ~others:
        below = (below << 1 if misere else below >> 1) & lower
        run |= below
    discards.candidates[discards.count] = Candidate(card=card, lower=allowed & lower, equals=allowed & run)
    discards.count += 1


cdef inline void list_candidates(Discards* discards, Cards allowed) noexcept nogil:
    cdef int trumps, step, rank, lane
    discards.count = 0
    for trumps in range(2):
        for step in range(13):
            rank = 12 - step if discards.layout.trump == MISERE else step
            for lane in range(4):
                if (lane == discards.layout.trump) == trumps and allowed >> 16 * lane + rank & 1:
                    add_candidate(discards, ONE << 16 * lane + rank, allowed)


cdef inline void rewind_discards(Discards* discards, int round) noexcept nogil:
    discards.round, discards.choice = round, (ONE << discards.size) - 1


cdef inline uint64_t next_choice(uint64_t choice) noexcept nogil:
    """The next larger word with as many bits set."""
    cdef uint64_t carried = choice + first(choice)
    return carried | (carried ^ choice) >> first_bit(choice) + 2


cdef inline bint next_discard(Discards* discards) noexcept nogil:
    """Move `cards` on to the next discard that is not the equal of an earlier one, if there is one."""
    cdef Cards cards, lower, equals
    cdef uint64_t left
    cdef const Candidate* candidate
    while discards.round < 2:
        left, cards, lower, equals = discards.choice, 0, 0, 0
        if left >> discards.count:
            rewind_discards(discards, discards.round + 1)
            continue
        discards.choice = next_choice(left)
        while left:
            candidate = &discards.candidates[first_bit(left)]
            cards, lower, equals = cards | candidate.card, lower | candidate.lower, equals | candidate.equals
            left &= left - 1
        if not equals & ~cards and (lower & ~cards != 0) == discards.round:
            discards.cards = cards
            return True
    return False


cdef inline void count_discards(Discards* discards, int* by_round) noexcept nogil:
    """Count what `next_discard` will give in each round, and go back to the start."""
    by_round[0] = by_round[1] = 0
    rewind_discards(discards, 0)
    while next_discard(discards):
        by_round[discards.round] += 1
    rewind_discards(discards, 0)


cdef inline void try_discard(Search* search, Discards* discards) noexcept nogil:
    """Keep `cards` if it beats the best so far. The table answers at once if an earlier failure covers it."""
    cdef Layout layout = discards.layout
    cdef Root root
    if discards.best and leaves_to_another(&search.member, mixed(mixed(0, discards.cards), layout.trump)):
        return
    layout.hand[discards.seat] = discards.held & ~discards.cards
    set_up(&root, &layout)
    while seat_can_take(search, &root, discards.seat, discards.guarantee + 1) and not search.limits.stopped:
        discards.best, discards.guarantee = discards.cards, discards.guarantee + 1
