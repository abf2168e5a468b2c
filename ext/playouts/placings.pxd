# Drawing one of the placings that deals/placings.py has counted, each as likely as the next.

from libc.stdint cimport uint64_t

from bits cimport Cards, first
from luck cimport below


ctypedef struct Split:
    Cards cards      # A group of cards that may lie in the same places,
    int counts[4]    # and how many of them go to each.
    uint64_t ways    # The placings that split the group so,
    uint64_t whole   # out of so many for all its splits, which follow one another.
    int following    # The first split of the next group, or 0 after the last.


cdef inline void place_cards(const Split* splits, uint64_t* luck, Cards* places) noexcept nogil:
    cdef const Split* split = splits
    cdef Cards cards[52]
    cdef Cards rest
    cdef uint64_t number
    cdef int place, count, other
    while True:
        number = below(luck, split.whole)
        while number >= split.ways:
            number -= split.ways
            split += 1
        rest, count = split.cards, 0
        while rest:
            cards[count] = first(rest)
            rest ^= cards[count]
            count += 1
        for place in range(4):
            for _ in range(split.counts[place]):
                other = below(luck, count)
                places[place] |= cards[other]
                count -= 1
                cards[other] = cards[count]
        if not split.following:
            return
        split = splits + split.following
