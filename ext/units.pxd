# A tiny network that scores a card: each fact picks a row of sixteen weights, and the rows add up to sixteen units.
#
# A unit is a byte, and 128 stands for 0. A row is two words, each the sum of eight signed weights times powers of
# 256, so one addition adds eight, and only the final sums need fit their bytes. One that does not costs only time.

from libc.stdint cimport uint64_t

from bits cimport EACH

cdef extern from *:
    const uint64_t ZEROS "UINT64_C(0x8080808080808080)"


ctypedef struct Units:
    uint64_t good
    uint64_t bad


cdef inline Units no_units() noexcept nogil:
    return Units(good=ZEROS, bad=ZEROS)


cdef inline Units with_rows(Units units, const Units* weights, const size_t* rows, int count) noexcept nogil:
    cdef int i
    for i in range(count):
        units.good += weights[rows[i]].good
        units.bad += weights[rows[i]].bad
    return units


cdef inline uint64_t above_zero(uint64_t word) noexcept nogil:
    return word & (word & ZEROS) - ((word & ZEROS) >> 7)


cdef inline int score_of(Units units) noexcept nogil:
    """The good units that are above 0, less the bad ones; and a constant, which keeps that positive."""
    cdef uint64_t bytes = ZEROS + above_zero(units.good) - above_zero(units.bad)
    return ((bytes & 0xFF * EACH) + (bytes >> 8 & 0xFF * EACH)) * EACH >> 48
