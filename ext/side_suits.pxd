# Side suits put in order of their lengths, so that endings which differ only in the suits' names look alike.

from libc.stdint cimport uint64_t

from bits cimport LANE
from position cimport Position


ctypedef struct Swaps:
    uint64_t lane[3]  # For each step, the lane that changed places with the next, or 0.


cdef inline uint64_t swapped(uint64_t word, uint64_t lane) noexcept nogil:
    cdef uint64_t differ = (word ^ word >> 16) & lane
    return word ^ differ ^ differ << 16


cdef inline Swaps sort_side_suits(Position* position) noexcept nogil:
    cdef Swaps swaps
    cdef uint64_t lane
    cdef int step, turn
    for step in range(3):
        lane = LANE << (32 if step == 1 else 16)
        lane *= position.lengths & lane > position.lengths >> 16 & lane
        position.lengths = swapped(position.lengths, lane)
        for turn in range(3):
            position.hand[turn] = swapped(position.hand[turn], lane)
        swaps.lane[step] = lane
    return swaps


cdef inline uint64_t unsorted(const Swaps* swaps, uint64_t word) noexcept nogil:
    return swapped(swapped(swapped(word, swaps.lane[2]), swaps.lane[1]), swaps.lane[0])


cdef inline bint has_twin_suits(const Position* position) noexcept nogil:
    """Whether two side suits have the same lengths in every hand, so that many endings mirror each other."""
    cdef uint64_t side = position.lengths >> 16
    cdef uint64_t differences = side ^ (side >> 16 | (side & LANE) << 32)
    return not (differences & LANE and differences >> 16 & LANE and differences >> 32)
