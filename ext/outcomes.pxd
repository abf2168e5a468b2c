# How the tricks left may be shared by three seats, and how much each seat likes it.
#
# A seat wants tricks, and then that its rival gets few: that is, that the third seat, its friend, gets many.
# So its score is 32 * own tricks + friend's tricks, and no two outcomes score alike for any seat.
#
#     Scores:   unused | third hand's | second hand's | leader's
#
# An outcome is its three scores. A window is the three least scores that an outcome needs to lie inside it.

from libc.stdint cimport uint64_t

from bits cimport GUARDS, LANE, Counts, less_each, most_each, total, where_at_least

ctypedef Counts Scores

cdef extern from *:
    const uint64_t TURNS "UINT64_C(0x0000000100010001)"  # n * TURNS is n for each turn.

cdef enum:
    TRICK = 32  # What a trick adds to its winner's score.


cdef inline Counts only(Counts counts, int turn) noexcept nogil:
    return counts & LANE << 16 * turn


cdef inline int at(Counts counts, int turn) noexcept nogil:
    return counts >> 16 * turn & LANE


cdef inline Counts counted_from(Counts counts, int turn) noexcept nogil:
    """The same three numbers, with this turn's (0 to 3) in the first lane."""
    return (counts >> 16 * turn | counts << 48 - 16 * turn) & LANE * TURNS


cdef inline Counts tricks_in(Scores scores) noexcept nogil:
    return scores >> 5 & 31 * TURNS


cdef inline Counts friends_tricks_in(Scores scores) noexcept nogil:
    return scores & 31 * TURNS


cdef inline bint is_inside(Scores outcome, Scores window) noexcept nogil:
    return ((outcome | GUARDS) - window) & GUARDS == GUARDS


# `backward` has all of a turn's lane set if its friend is the turn before it, and none if it is the next.

cdef inline Scores scores_of(Counts tricks, Counts backward) noexcept nogil:
    return TRICK * tricks + (counted_from(tricks, 2) & backward | counted_from(tricks, 1) & ~backward)


cdef inline Scores less(Scores window, Scores gained) noexcept nogil:
    """The window for the later tricks, once one trick has brought `gained`."""
    cdef Counts own = tricks_in(window), won = tricks_in(gained), favour = friends_tricks_in(gained)
    cdef Counts asked = less_each(friends_tricks_in(window), favour)
    return (less_each(own, won) * TRICK + asked) & where_at_least(own, won)


cdef inline Scores in_nibbles(Scores window) noexcept nogil:
    """The same window for up to 15 tricks, with no friend asked for more: that takes an extra trick instead."""
    cdef Counts too_many = window >> 4 & TURNS
    return (window | 31 * too_many) + too_many


cdef inline bint is_empty(Scores window, Counts backward, int tricks) noexcept nogil:
    """Whether no way to share the tricks lies inside the window.

    A turn reaches its score with one trick extra, or else with enough for its friend: eight ways in all.
    """
    cdef Counts own = tricks_in(window), asked = friends_tricks_in(window), extra = 0, favours, least
    cdef Counts asking = where_at_least(asked, TURNS) & TURNS
    if total(own) > tricks or total(own + asking) <= tricks:
        return total(own) > tricks
    while extra != asking:
        favours = asked & ~(31 * extra)
        least = most_each(counted_from(favours & backward, 1), counted_from(favours & ~backward, 2))
        if total(most_each(own + extra, least)) <= tricks:
            return False
        extra = extra - asking & asking  # The next subset.
    return True
