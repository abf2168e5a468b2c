# What threads share when they work on one question: news of their results, and marks on what each is searching.
#
# Every thread runs the whole search, with a table of its own. They divide the work because each copies the others'
# news into that table, and puts off a card that another is already searching. Nobody ever waits, and no answer
# depends on the timing.

from libc.stdint cimport uint64_t

from limits cimport read_shared, write_shared
from table cimport SCATTER, Pattern, Table, add, expect

cdef enum:
    NEWS_KEPT = 4096
    NODES_BETWEEN_LOOKS = 256
    CLAIM_BITS = 12


ctypedef struct News:  # One thread's latest results, in a ring that only it writes.
    uint64_t count
    uint64_t items[NEWS_KEPT][3]  # A key, and the two words of a pattern.


ctypedef struct Member:  # One thread's part in a team.
    int team_size        # 0 outside a team.
    int place            # Only the answer of place 0 counts.
    int news_from        # Tricks. Shorter endings are quicker to solve again than to pass round.
    int claims_from      # Tricks. With fewer, a card is too little work to divide.
    News* news           # By place,
    uint64_t* heard      # and how many items of each this thread has read.
    uint64_t next_look   # In nodes.
    uint64_t* claims     # A clash between two claims costs only time.


cdef inline void tell(Member* member, uint64_t key, Pattern pattern) noexcept nogil:
    cdef News* news = &member.news[member.place]
    cdef uint64_t* item = news.items[news.count % NEWS_KEPT]
    write_shared(&item[0], key)
    write_shared(&item[1], pattern.odd)
    write_shared(&item[2], pattern.even)
    write_shared(&news.count, news.count + 1)


cdef inline void catch_up(Member* member, Table* table, uint64_t nodes) noexcept nogil:
    cdef int other
    member.next_look = nodes + NODES_BETWEEN_LOOKS
    for other in range(member.team_size):
        if other != member.place:
            member.heard[other] = hear(&member.news[other], member.heard[other], table)


cdef inline uint64_t hear(const News* news, uint64_t heard, Table* table) noexcept nogil:
    """Add to the table the items that follow the first `heard`, and return how many there have been."""
    cdef uint64_t count = read_shared(&news.count), number, key
    cdef uint64_t oldest = heard if count - heard < NEWS_KEPT else count - NEWS_KEPT
    cdef const uint64_t* item
    cdef Pattern pattern
    for number in range(oldest, count):
        expect(table, read_shared(&news.items[number % NEWS_KEPT][0]))
    for number in range(oldest, count):
        item = news.items[number % NEWS_KEPT]
        key, pattern = read_shared(&item[0]), Pattern(odd=read_shared(&item[1]), even=read_shared(&item[2]))
        if read_shared(&news.count) < number + NEWS_KEPT:  # Or the ring came round while the item was being read.
            add(table, key, pattern)
    return count


cdef inline uint64_t mixed(uint64_t name, uint64_t more) noexcept nogil:
    return (name ^ name >> 32 ^ more) * SCATTER


cdef inline uint64_t* claim(Member* member, uint64_t name) noexcept nogil:
    """Mark some work as taken and return the mark, which 0 removes; or NULL if it was taken already."""
    cdef uint64_t* mark = &member.claims[name >> 64 - CLAIM_BITS]
    if read_shared(mark) == name:
        return NULL
    write_shared(mark, name)
    return mark


cdef inline bint leaves_to_another(Member* member, uint64_t name) noexcept nogil:
    """Claim some work for good, and return whether this thread is a helper that came second."""
    return member.team_size and claim(member, name) == NULL and member.place != 0
