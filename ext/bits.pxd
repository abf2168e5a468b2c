# A 64-bit word as four 16-bit lanes, one a suit, and arithmetic on all four at once.

from libc.stdint cimport uint64_t

ctypedef uint64_t Cards   # One bit a card.
ctypedef uint64_t Counts  # One small number a lane.

cdef extern from "cpu.h" nogil:
    int first_bit "cpu_first_bit" (uint64_t word)  # `word` must not be 0.
    uint64_t move_bits "cpu_move_bits" (uint64_t word, uint64_t source, uint64_t target)  # pext, then pdep.
    bint has_fast_pext "cpu_has_fast_pext" ()
    void prefetch "cpu_prefetch" (const void* address)

    # Spelled as C names because a .pxd cannot hold variables, and `1 << n` is a 32-bit shift.
    const uint64_t ONE "UINT64_C(1)"
    const uint64_t LANE "UINT64_C(0x7FFF)"  # The first lane, without its guard bit.
    const uint64_t EACH "UINT64_C(0x0001000100010001)"  # n * EACH is n in every lane.
    const uint64_t GUARDS "UINT64_C(0x8000800080008000)"  # Never cards: they stop borrows between lanes.


cdef inline Cards first(Cards cards) noexcept nogil:
    return cards & (0 - cards)


cdef inline bint several(Cards cards) noexcept nogil:
    return cards & (cards - 1) != 0


cdef inline int lane_start(Cards card) noexcept nogil:
    return first_bit(card) & 48


cdef inline Cards lane_of(Cards card) noexcept nogil:
    return LANE << lane_start(card)


cdef inline size_t in_lane(Counts counts, int bit) noexcept nogil:
    return counts >> (bit & 48) & 0xFFFF


cdef inline Cards before_first(Cards cards) noexcept nogil:
    """In each lane, the bits below its first card: all of them if it has none."""
    return ((cards | GUARDS) - EACH) & ~(cards | GUARDS)


cdef inline Cards at_or_below(Cards cards) noexcept nogil:
    """In each lane, the bits up to its greatest."""
    cards |= cards >> 1 & 0x7FFF * EACH
    cards |= cards >> 2 & 0x3FFF * EACH
    cards |= cards >> 4 & 0x0FFF * EACH
    return cards | cards >> 8 & 0x00FF * EACH


cdef inline Cards highest(Cards cards) noexcept nogil:
    """The greatest bit of each lane."""
    cards = at_or_below(cards)
    return cards & ~(cards >> 1 & ~GUARDS)


cdef inline Counts count_each(Cards cards) noexcept nogil:
    cards -= cards >> 1 & 0x5555 * EACH
    cards = (cards & 0x3333 * EACH) + (cards >> 2 & 0x3333 * EACH)
    cards = cards + (cards >> 4) & 0x0F0F * EACH
    return cards + (cards >> 8) & 0x1F * EACH


cdef inline int total(Counts counts) noexcept nogil:
    return <int>(counts * EACH >> 48)


cdef inline uint64_t where_at_least(Counts these, Counts those) noexcept nogil:
    """A mask of the lanes in which `these` is at least `those`."""
    cdef uint64_t guards = ((these | GUARDS) - those) & GUARDS
    return guards - (guards >> 15)


cdef inline Counts least_each(Counts these, Counts those) noexcept nogil:
    return these ^ (these ^ those) & where_at_least(these, those)


cdef inline Counts most_each(Counts these, Counts those) noexcept nogil:
    return those ^ (these ^ those) & where_at_least(these, those)


cdef inline Counts less_each(Counts these, Counts those) noexcept nogil:
    """The difference in each lane, or 0 where it would be negative."""
    return (these | GUARDS) - those & where_at_least(these, those)
