# Which cards may be played, and which of them need searching.

from bits cimport Cards
from position cimport Position, Trick


cdef inline Cards legal_cards(const Position* position, const Trick* trick, int turn) noexcept nogil:
    cdef Cards following = position.hand[turn] & trick.led
    return following if following else position.hand[turn]


cdef inline Cards distinct(Cards legal) noexcept nogil:
    """The lowest card of each run of equals. Cards in the open trick keep their bits, so they part runs."""
    return legal & ~(legal >> 1)
