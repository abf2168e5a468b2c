# Tricks that a side is sure of without any search, and the ranks that make them sure.

from bits cimport (
    EACH, LANE, Cards, Counts, before_first, count_each, first, least_each, total, where_at_least,
)
from position cimport Position, lengths_of
from ranks cimport Ranks, down_to


cdef inline bint sure_in_trumps(
    const Position* position, int turn, int want, Ranks* ranks
) noexcept nogil:
    """Whether one hand's trumps bring its side `want` tricks however the play goes.

    Every trump is played at some time, and only a higher enemy trump can beat it. So among the top
    few trumps, whatever this hand holds beyond its enemies' number wins.
    """
    cdef Cards own = position.hand[turn] & position.trumps, card
    cdef Counts lengths = position.lengths & position.trumps
    cdef int length = lengths >> 4 * turn & 15, lead = 0
    if length < want:
        return False
    cdef Cards enemy = position.hand[position.lone]
    cdef int against = lengths >> 4 * position.lone & 15
    if turn == position.lone:
        enemy = ~own
        against = (lengths * 0x111 >> 8 & 15) - length
    if length - against >= want:
        return True
    card = 1
    while card <= own:
        lead += (own & card != 0) - (enemy & card != 0)
        if lead == want:
            ranks[0] |= 2 * card - 1
            return True
        card <<= 1
    return False


cdef inline Counts rounds_past(const Position* position, int turn) noexcept nogil:
    """For each suit, how often the leader can lead it and beat this hand: without end if its cards drop."""
    cdef Counts higher = count_each(position.hand[0] & before_first(position.hand[turn]))
    return higher | where_at_least(higher, lengths_of(position, turn)) & 15 * EACH


cdef inline Ranks ranks_to_cash(const Position* position, int start, int rounds) noexcept nogil:
    """The ranks that matter when the leader cashes a suit: none once the others have run out."""
    cdef Cards winners = position.hand[0] & LANE << start
    cdef int second = position.lengths >> start + 4 & 15, third = position.lengths >> start + 8 & 15
    rounds = min(rounds, max(second, third))
    if rounds == 0:
        return 0
    while rounds > 1:
        winners &= winners - 1
        rounds -= 1
    return down_to(first(winners))


cdef inline bint cashes(const Position* position, int want, bint draw, Counts winners, Ranks* ranks) noexcept nogil:
    cdef Counts trumps = position.lengths & position.trumps
    cdef int drawn = winners & position.trumps if draw else 0
    cdef int second = max(<int>(trumps >> 4 & 15) - drawn, 0), third = max(<int>(trumps >> 8 & 15) - drawn, 0)
    cdef int lone = position.lone, partner = 3 - lone, side, start, rounds
    cdef Ranks found = 0
    winners &= ~position.trumps
    if second and lone != 2:
        winners = least_each(winners, lengths_of(position, 1))
    if third and lone != 1:
        winners = least_each(winners, lengths_of(position, 2))
    side = total(winners)
    if lone and (third if lone == 1 else second):
        side = min(side, position.tricks - <int>(trumps >> 4 * partner & 15))
    cdef int enemy = (second if lone != 2 else 0) + (third if lone != 1 else 0)
    cdef int sure = max(drawn, <int>(trumps & 15) - enemy)
    if side + sure >= want:
        side = want - sure
    elif sure_in_trumps(position, 0, want - side, &found):
        pass
    elif lone and not draw and sure_in_trumps(position, partner, want - side, &found):
        pass
    else:
        return False
    if drawn:
        found |= ranks_to_cash(position, 0, drawn)
    for start in range(0, 64, 16):
        rounds = min(side, <int>(winners >> start & 15))
        if rounds > 0:
            found |= ranks_to_cash(position, start, rounds)
            side -= rounds
    ranks[0] |= found
    return True


cdef inline bint leader_is_sure(const Position* position, int want, Ranks* ranks) noexcept nogil:
    """Whether the leader's side has `want` tricks from top cards and trumps."""
    cdef Counts winners = least_each(
        lengths_of(position, 0), least_each(rounds_past(position, 1), rounds_past(position, 2))
    )
    if cashes(position, want, False, winners, ranks):
        return True
    return winners & position.trumps != 0 and cashes(position, want, True, winners, ranks)


cdef inline bint others_are_sure(const Position* position, int want, Ranks* ranks) noexcept nogil:
    """Whether the side that is not on lead has `want` tricks in trumps."""
    if position.lone:
        return sure_in_trumps(position, position.lone, want, ranks)
    return sure_in_trumps(position, 1, want, ranks) or sure_in_trumps(position, 2, want, ranks)
