# Random numbers that are the same on every machine: SplitMix64, whose whole state is one word.

from libc.stdint cimport uint64_t

from bits cimport Cards, count_each, first, total


cdef inline uint64_t mixed(uint64_t word) noexcept nogil:
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9ULL
    word = (word ^ word >> 27) * 0x94D049BB133111EBULL
    return word ^ word >> 31


cdef inline uint64_t next_word(uint64_t* luck) noexcept nogil:
    luck[0] += 0x9E3779B97F4A7C15ULL
    return mixed(luck[0])


cdef inline uint64_t below(uint64_t* luck, uint64_t limit) noexcept nogil:
    """Exactly uniform: a word from the last, partial run of `limit` numbers is drawn again."""
    cdef uint64_t word = next_word(luck)
    while word - word % limit > 0 - limit:
        word = next_word(luck)
    return word % limit


cdef inline double fraction(uint64_t* luck) noexcept nogil:
    return <double>(next_word(luck) >> 11) / 9007199254740992.0


cdef inline int size_of(Cards cards) noexcept nogil:
    return total(count_each(cards))


cdef inline Cards pick(uint64_t* luck, Cards cards, int count) noexcept nogil:
    """So many of the cards at random, or all of them if there are no more."""
    cdef Cards picked = 0, rest
    cdef int left = size_of(cards)
    for _ in range(min(count, left)):
        rest = cards ^ picked
        for _ in range(<int>below(luck, left)):
            rest &= rest - 1
        picked |= first(rest)
        left -= 1
    return picked
