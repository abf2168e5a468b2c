# Sure tricks as windows. A selfish seat never takes fewer than it is sure of, so the outcome lies inside them.

from bits cimport Counts, most_each
from bounds cimport Winners, find_winners, lone_is_sure, wins_in_trumps
from outcomes cimport TRICK, Scores, at, is_empty, tricks_in
from position cimport Position
from ranks cimport Ranks


cdef inline Scores sure_in_trumps(Position* position, Ranks* ranks) noexcept nogil:
    """What trumps bring however the play goes, which therefore holds all through the trick. Adds to `ranks`."""
    cdef Scores sure = 0
    cdef Ranks proof = 0
    cdef int turn, want
    for turn in range(3):
        position.lone, want = turn, 1
        while wins_in_trumps(position, turn, want, &proof):
            sure += <Scores>TRICK << 16 * turn
            ranks[0] |= proof
            want += 1
    return sure


cdef inline bint is_out_of_reach(Position* position, Counts backward, Scores window, Ranks* ranks) noexcept nogil:
    """Whether the seats' sure tricks, at the start of a trick, leave nothing inside the window."""
    cdef Winners winners = find_winners(position)
    cdef Ranks needed = 0, latest, proof
    cdef int turn, want
    for turn in range(3):
        position.lone, latest = turn, 0
        for want in range(at(tricks_in(window), turn) + 1, position.tricks + 1):
            proof = 0
            if not lone_is_sure(position, &winners, want, &proof):
                break
            window, latest = most_each(window, <Scores>(TRICK * want) << 16 * turn), proof
            if is_empty(window, backward, position.tricks):
                ranks[0] = needed | latest
                return True
        needed |= latest
    return False
