# The search's picture of three hands at the start of a trick, and the trick being played from it.
#
# Real ranks are forgotten. In each lane bit 0 is the best card still in play, bit 1 the next, and so on
# without gaps; trumps take the first lane. With hearts trump:
#
#                  hearts    spades          second lane   first lane
#     leader       A 9       Q                    ...010      ...1001
#     second       K         A 8        ->        ...101      ...0010
#     third        T         -                    ...000      ...0100
#
# So a smaller bit is a better card, cards that touch are equals, and endings that play alike look alike.

from bits cimport EACH, LANE, ONE, Cards, Counts, first, lane_of, lane_start, move_bits

cdef enum:
    # Set in `trumps` beside the first lane, a player who cannot follow must trump. Set alone, it is misère.
    VARIANT = 0x8000


ctypedef struct Position:
    Cards hand[3]   # By turn: the leader first.
    Counts lengths  # In each lane, a nibble a turn: 0x0 third second leader.
    Cards trumps    # The first lane, or nothing at no trump; and perhaps VARIANT.
    int tricks      # Left to play, this one included.
    int lone        # The turn of the seat that the search is about.


ctypedef struct Trick:
    Cards played
    Cards led       # The lane of the first card.
    Cards best      # The card that is winning,
    int winner      # and the turn that played it.
    Counts lengths  # Position.lengths without the played cards.
    Cards closed    # The bits that will be in use once the gaps are closed.


cdef inline Counts lengths_of(const Position* position, int turn) noexcept nogil:
    return position.lengths >> 4 * turn & 15 * EACH


cdef inline bint is_misere(const Position* position) noexcept nogil:
    return position.trumps == VARIANT


cdef inline bint scores(const Position* position, int winner) noexcept nogil:
    """Whether a trick that this turn wins counts for the lone seat."""
    return (winner == position.lone) != is_misere(position)


cdef inline Cards in_play(const Position* position) noexcept nogil:
    return position.hand[0] | position.hand[1] | position.hand[2]


cdef inline Trick empty_trick(const Position* position) noexcept nogil:
    return Trick(played=0, led=0, best=0, winner=0, lengths=position.lengths, closed=in_play(position))


cdef inline Cards takers(const Position* position, const Trick* trick) noexcept nogil:
    """The bits that beat the best card of a trick that has begun."""
    return (trick.best - 1) & (lane_of(trick.best) | position.trumps)


cdef inline Cards beaten_by_rank(const Trick* trick) noexcept nogil:
    """The trick's other cards of the winning suit."""
    return trick.played & lane_of(trick.best) ^ trick.best


cdef inline Trick with_card(const Position* position, const Trick* trick, int turn, Cards card) noexcept nogil:
    cdef Trick after = trick[0]
    cdef int start = lane_start(card)
    cdef Cards taken = card if turn == 0 else card & takers(position, trick)
    if turn == 0:
        after.led = LANE << start
    after.played |= card
    after.best = taken | trick.best & -<Cards>(taken == 0)  # No branch: the CPU could not predict it.
    after.winner = max(trick.winner, turn * (taken != 0))
    after.lengths -= ONE << start + 4 * turn
    after.closed &= after.closed >> 1 | ~(LANE << start)
    return after


cdef inline Position after_trick(const Position* position, const Trick* trick, int winner, bint pext) noexcept nogil:
    """The position once a whole trick is gathered: gaps closed, and its winner first."""
    cdef Position after
    cdef Cards hand[5]
    cdef Cards gone = trick.played, card, worse
    cdef int turn, _played, shift = 4 * winner
    cdef Counts wrapped = ((ONE << shift) - 1) * EACH
    if pext:
        for turn in range(3):
            hand[turn] = move_bits(position.hand[turn], in_play(position) ^ gone, trick.closed)
    else:
        for turn in range(3):
            hand[turn] = position.hand[turn] & ~gone
        for _played in range(3):
            card = first(gone)
            worse = lane_of(card) & (0 - card)
            for turn in range(3):
                hand[turn] -= (hand[turn] & worse) >> 1
            gone ^= card
            gone -= (gone & worse) >> 1
    hand[3], hand[4] = hand[0], hand[1]
    for turn in range(3):
        after.hand[turn] = hand[winner + turn]
    after.lengths = (trick.lengths & ~wrapped) >> shift | (trick.lengths & wrapped) << 12 - shift
    after.trumps = position.trumps
    after.tricks = position.tricks - 1
    after.lone = position.lone - winner + (3 if position.lone < winner else 0)
    return after
