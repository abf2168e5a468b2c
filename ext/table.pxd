# The transposition table: results kept as patterns, under exact keys, in one block of fixed size.
#
# A key holds all twelve suit lengths, so nothing rests on a hash being unique. It leads through a
# directory to a flat bucket of patterns. A pattern gives each card that mattered two bits, one in each word:
#
#     odd, even:   1 0 the leader    0 1 second hand    1 1 third hand    0 0 anyone
#
# Twelve bits a lane are enough, as the lengths tell who holds a thirteenth card. That leaves the top
# nibble of each lane, in keys and patterns alike, for the search that uses the table.
#
# Directories and buckets double by taking fresh cells from the block. When it runs out the table starts
# again empty, which costs time and nothing else. Patterns hold for any deal, trump and seat.

from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from bits cimport EACH, prefetch
from position cimport Position
from ranks cimport Ranks

cdef extern from *:
    const uint64_t OWNERS "UINT64_C(0x0FFF0FFF0FFF0FFF)"
    const uint64_t SCATTER "UINT64_C(0x9E3779B97F4A7C15)"

cdef enum:
    FIRST_DIRECTORY_BITS = 12  # Enough for a ten-trick deal. A very small table starts with 6.
    LARGEST_BUCKET = 1024
    SMALLEST_TABLE = 16384  # Bytes.


ctypedef struct Pattern:
    uint64_t odd
    uint64_t even


ctypedef struct Bucket:  # As large as a Pattern: the block is counted in such cells.
    uint64_t key         # 0 in a free slot.
    uint32_t start
    uint16_t size
    uint16_t room


ctypedef struct Table:
    Pattern* cells
    size_t capacity
    size_t used
    Bucket* directory
    int directory_bits
    size_t buckets


cdef inline Pattern pattern_of(const Position* position, Ranks ranks) noexcept nogil:
    return Pattern(
        odd=(position.hand[0] | position.hand[2]) & ranks & OWNERS,
        even=(position.hand[1] | position.hand[2]) & ranks & OWNERS,
    )


cdef inline uint64_t key_of(const Position* position, int split_from) noexcept nogil:
    """The lengths, and bits 14 and 15 of `trumps`. Bits 12, 13, 28 to 31 and 60 to 63 are left free.

    With many tricks to play, one set of lengths has hundreds of patterns, and nearly all of them name each suit's
    top card. So from `split_from` tricks, bits 44 to 47 spread them over buckets by who holds those cards.
    """
    cdef Pattern tops = pattern_of(position, EACH if position.tricks >= split_from else 0)
    return position.lengths | position.trumps & 0xC000 | (tops.odd + 2 * tops.even) * SCATTER >> 60 << 44


cdef inline Ranks ranks_of(Pattern pattern) noexcept nogil:
    return (pattern.odd | pattern.even) & OWNERS


cdef inline bint covers(Pattern general, Pattern special) noexcept nogil:
    return ((general.odd ^ special.odd) | (general.even ^ special.even)) & ranks_of(general) == 0


cdef inline void start_directory(Table* table, int bits) noexcept nogil:
    table.directory = <Bucket*>(table.cells + table.used)
    table.directory_bits = bits
    table.used += <size_t>1 << bits
    memset(table.directory, 0, sizeof(Bucket) << bits)


cdef inline void clear(Table* table) noexcept nogil:
    table.used = table.buckets = 0
    start_directory(table, FIRST_DIRECTORY_BITS if table.capacity >> FIRST_DIRECTORY_BITS >= 8 else 6)


cdef inline size_t home_slot(const Table* table, uint64_t key) noexcept nogil:
    return (key ^ key >> 29) * SCATTER >> 64 - table.directory_bits


cdef inline void expect(const Table* table, uint64_t key) noexcept nogil:
    prefetch(table.directory + home_slot(table, key))


cdef inline Bucket* find(const Table* table, uint64_t key) noexcept nogil:
    """The key's bucket, or the free slot where it would go, whose size is 0."""
    cdef size_t slot = home_slot(table, key)
    while table.directory[slot].key != key and table.directory[slot].key != 0:
        slot = slot + 1 & (<size_t>1 << table.directory_bits) - 1
    return table.directory + slot


cdef inline Pattern promote(Table* table, const Bucket* bucket, int place) noexcept nogil:
    """Return a pattern that has been of use, and move it last, where lookups begin."""
    cdef Pattern* patterns = table.cells + bucket.start
    patterns[place], patterns[bucket.size - 1] = patterns[bucket.size - 1], patterns[place]
    return patterns[bucket.size - 1]


cdef inline void grow_directory(Table* table) noexcept nogil:
    cdef Bucket* old = table.directory
    cdef size_t slots = <size_t>1 << table.directory_bits, slot
    if table.used + 2 * slots > table.capacity:
        clear(table)
        return
    start_directory(table, table.directory_bits + 1)
    for slot in range(slots):
        if old[slot].key:
            find(table, old[slot].key)[0] = old[slot]


cdef inline void add(Table* table, uint64_t key, Pattern pattern) noexcept nogil:
    """Put a pattern last in its bucket. Pointers into the table do not survive this."""
    cdef Bucket* bucket = find(table, key)
    cdef size_t room = max(2 * bucket.room, 2)
    if bucket.size == LARGEST_BUCKET:  # Keep the half that was used or added last.
        bucket.size //= 2
        memcpy(table.cells + bucket.start, table.cells + bucket.start + bucket.size, bucket.size * sizeof(Pattern))
    elif bucket.size == bucket.room:
        if table.used + room > table.capacity:
            clear(table)
            return
        table.buckets += bucket.key == 0
        if bucket.size:
            memcpy(table.cells + table.used, table.cells + bucket.start, bucket.size * sizeof(Pattern))
        bucket.key, bucket.start, bucket.room = key, <uint32_t>table.used, <uint16_t>room
        table.used += room
    table.cells[bucket.start + bucket.size] = pattern
    bucket.size += 1
    if 2 * table.buckets > <size_t>1 << table.directory_bits:
        grow_directory(table)
