# The ranks that mattered to a result (Ginsberg's partition search).
#
# A rank matters when its card wins a trick over another of its suit. A result holds in every position
# with the same suit lengths and the same owners from the top of each suit down to the lowest rank that
# mattered. `Ranks` has those bits set, so each of its lanes is a run that starts at bit 0.

from bits cimport Cards, first, lane_of
from moves cimport run_from
from position cimport Trick, beaten_by_rank

ctypedef Cards Ranks


cdef inline Ranks down_to(Cards card) noexcept nogil:
    return lane_of(card) & (2 * card - 1)


cdef inline Ranks ranks_in_trick(const Trick* trick) noexcept nogil:
    return down_to(trick.best) if beaten_by_rank(trick) else 0


cdef inline Ranks ranks_before_trick(const Trick* trick, Ranks later) noexcept nogil:
    """Carry ranks back over a whole trick: reopen its gaps. Guard bits pass through."""
    cdef Cards gone = trick.played, card
    cdef int _played
    for _played in range(3):
        card = first(gone)
        later |= later + (later & card)  # If the gap is inside a run, the carry makes the run one longer.
        gone ^= card
    return later


cdef inline Cards settled_by(Cards card, Ranks ranks) noexcept nogil:
    """The cards that play as `card` did: if its rank did not matter, all such cards of its suit."""
    return card if card & ranks else lane_of(card) & ~ranks


cdef inline Ranks ranks_for_equals(Cards legal, Cards card, Ranks ranks) noexcept nogil:
    """The extra ranks that let a failure of `card` speak for the cards that it stood for or settled.

    If its rank mattered, its equals must stay equals. If not, and the ranks end inside a run, playing that
    run's top card instead would leave the part that mattered one place lower.
    """
    if card & ranks:
        return run_from(legal, card)
    return (ranks & legal & lane_of(card)) << 1 & legal
