# The yes/no search: can the lone seat take `need` more tricks against the other two in league?

from libc.stdint cimport int8_t, uint64_t

from bits cimport GUARDS, ONE, Cards, several
from bounds cimport leader_is_sure, others_are_sure
from limits cimport Limits, must_stop
from moves cimport distinct, legal_cards
from order cimport Queue, line_up, most_promising
from position cimport Position, Trick, after_trick, empty_trick, with_card
from ranks cimport Ranks, ranks_before_trick, ranks_for_equals, ranks_in_trick, settled_by
from table cimport OWNERS, Bucket, Pattern, Table, add, covers, expect, find, pattern_of, ranks_of

# The ranks that mattered, with YES set if the lone seat succeeds.
ctypedef Ranks Proof

cdef extern from *:
    const uint64_t YES "(UINT64_C(1) << 63)"


ctypedef struct Search:
    Table table
    Limits limits
    const int8_t* weights
    bint pext


cdef inline Proof can_take(Search* search, const Position* position, int need) noexcept nogil:
    """Answer at the start of a trick, for 1 <= need <= tricks. Void if the limits stopped it."""
    cdef Proof proof = 0
    cdef int to_stop = position.tricks - need + 1  # What the other two need.
    cdef bint lone_leads = position.lone == 0
    cdef uint64_t key = position.lengths | <uint64_t>position.lone << 12 | (position.trumps & 1) << 14
    expect(&search.table, key)
    if others_are_sure(position, to_stop if lone_leads else need, &proof):
        return proof if lone_leads else proof | YES
    if leader_is_sure(position, need if lone_leads else to_stop, &proof):
        return proof | YES if lone_leads else proof
    if recall(&search.table, key, position, need, &proof) or must_stop(&search.limits):
        return proof
    cdef Trick trick = empty_trick(position)
    proof = choose(search, position, &trick, 0, need)
    if not search.limits.stopped:
        remember(&search.table, key, position, need, proof)
    return proof


cdef inline Proof choose(Search* search, const Position* position, const Trick* trick, int turn, int need) noexcept nogil:
    """Try one turn's cards until one gives its side what it wants."""
    cdef Proof wanted = YES if turn == position.lone else 0, failures = 0, proof
    cdef Cards legal = legal_cards(position, trick, turn), untried = distinct(legal), card
    cdef Queue queue
    queue.size = 0
    if several(untried):
        line_up(&queue, search.weights, position, trick, turn, need, untried)
    while untried:
        card = most_promising(&queue, untried) if several(untried) else untried
        proof = play(search, position, trick, turn, need, card)
        if proof & YES == wanted:
            return proof
        failures |= proof | ranks_for_equals(legal, card, proof)
        untried &= ~settled_by(card, proof)
    return failures


cdef inline Proof play(
    Search* search, const Position* position, const Trick* before, int turn, int need, Cards card
) noexcept nogil:
    cdef Trick trick = with_card(position, before, turn, card)
    search.limits.nodes += 1
    if turn < 2:
        return choose(search, position, &trick, turn + 1, need)
    return gather(search, position, &trick, need)


cdef inline Proof gather(Search* search, const Position* position, const Trick* trick, int need) noexcept nogil:
    """Give a whole trick to its winner, and go on unless that decides the matter."""
    need -= trick.winner == position.lone
    if need == 0 or need == position.tricks:
        return ranks_in_trick(trick) | (YES if need == 0 else 0)
    cdef Position after = after_trick(position, trick, search.pext)
    return ranks_before_trick(trick, can_take(search, &after, need))


# A pattern's top nibbles hold tricks that are sure: the lone seat's in `odd`, the other two's in `even`.

cdef inline bint recall(Table* table, uint64_t key, const Position* position, int need, Proof* proof) noexcept nogil:
    cdef Bucket* bucket = find(table, key)
    cdef Pattern* patterns = table.cells + bucket.start
    cdef Pattern here = pattern_of(position, OWNERS), known
    cdef uint64_t to_stop = position.tricks - need + 1
    cdef int i
    for i in range(bucket.size - 1, -1, -1):
        known = patterns[i]
        if covers(known, here) and (known.odd >> 60 >= <uint64_t>need or known.even >> 60 >= to_stop):
            proof[0] = ranks_of(known) | (YES if known.odd >> 60 else 0)
            patterns[i] = patterns[bucket.size - 1]
            patterns[bucket.size - 1] = known
            return True
    return False


cdef inline void remember(Table* table, uint64_t key, const Position* position, int need, Proof proof) noexcept nogil:
    cdef Pattern pattern = pattern_of(position, proof)
    if proof & YES:
        pattern.odd |= <uint64_t>min(need, 15) << 60
    else:
        pattern.even |= <uint64_t>min(position.tricks - need + 1, 15) << 60
    add(table, key, pattern)
