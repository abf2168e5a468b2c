# What threads share when they work on one question: a table, and marks on what each is searching.
#
# Every thread runs the whole search. They divide the work because each finds the others' results in the table,
# and puts off a card that another is already searching. Nobody ever waits, and no answer depends on the timing.

from libc.stdint cimport uint32_t, uint64_t

from limits cimport read_shared, write_shared
from table cimport SCATTER, Table

cdef extern from "cpu.h" nogil:
    bint try_lock "cpu_try_lock" (uint32_t* lock)  # Write 0 to unlock.

cdef enum:
    PARTS_EACH = 8   # Parts of the table that each thread brings, so that two seldom want the same one.
    SHARED_FROM = 4  # Tricks. Shorter endings are quicker to solve again than to fetch from another core.
    CLAIMS_FROM = 7  # Tricks. With fewer, a card is too little work to divide.
    CLAIM_BITS = 12


ctypedef struct Part:  # The shared table is many small ones, each with a lock.
    Table table        # First, so that a pointer to it is also one to the part.
    uint32_t lock
    char padding[76]   # Keeps each lock out of its neighbours' cache lines.


ctypedef struct Shared:
    Part** parts
    uint64_t part_count
    uint32_t claims[1 << CLAIM_BITS]  # A clash between two claims costs only time.


cdef inline Table* lock_part(Shared* shared, uint64_t key) noexcept nogil:
    """The key's part of the table, or NULL if another thread is using it."""
    cdef Part* part = shared.parts[(key * SCATTER >> 40) * shared.part_count >> 24]
    return &part.table if try_lock(&part.lock) else NULL


cdef inline void unlock_part(Table* table) noexcept nogil:
    write_shared(&(<Part*>table).lock, 0)


cdef inline uint64_t mixed(uint64_t name, uint64_t more) noexcept nogil:
    return (name ^ name >> 32 ^ more) * SCATTER


cdef inline uint32_t* claim(Shared* shared, uint64_t name) noexcept nogil:
    """Mark some work as taken and return the mark, to be set to 0 afterwards; or NULL if it was taken already."""
    cdef uint32_t* mark = &shared.claims[name >> 64 - CLAIM_BITS]
    cdef uint32_t tag = <uint32_t>(name >> 20) | 1
    if read_shared(mark) == tag:
        return NULL
    write_shared(mark, tag)
    return mark
