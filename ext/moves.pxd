# Which cards may be played, and which of them need searching.

from bits cimport Cards, before_first
from position cimport VARIANT, Position, Trick, takers


cdef inline Cards legal_cards(const Position* position, const Trick* trick, int turn) noexcept nogil:
    cdef Cards following = position.hand[turn] & trick.led
    if turn and position.trumps & VARIANT and not following:
        following = position.hand[turn] & position.trumps
    return following if following else position.hand[turn]


cdef inline Cards distinct(Cards legal) noexcept nogil:
    """The lowest card of each run of equals. Cards in the open trick keep their bits, so they part runs."""
    return legal & ~(legal >> 1)


cdef inline Cards winning_bits(const Position* position, const Trick* trick, int turn) noexcept nogil:
    """The bits that would take the trick so far or, for a lead, beat every card of the suit."""
    return before_first(position.hand[1] | position.hand[2]) if turn == 0 else takers(position, trick)


cdef inline Cards candidates(const Position* position, const Trick* trick, int turn) noexcept nogil:
    """One card of each run of equals: the top of a winning run, else the bottom, so that few ranks matter."""
    cdef Cards legal = legal_cards(position, trick, turn), winning = winning_bits(position, trick, turn)
    return legal & ~(legal << 1) & winning | distinct(legal) & ~winning


cdef inline Cards run_from(Cards legal, Cards card) noexcept nogil:
    """The card and its equals below it."""
    return legal & ~(legal + card)
