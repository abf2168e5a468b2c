# Which card to try first. The order changes the time taken, never the answer.
#
# A card's score is the sum of a few fitted weights. Each is looked up by the card's situation (whose turn,
# where the lone seat sits, what kind of card) and a handful of facts about its suit. Leads matter most, so
# they get more weights. benches/fit_order.py fits them: run it with --fresh after any change here.

from libc.stdint cimport int8_t

from bits cimport EACH, Cards, Counts, before_first, first, first_bit, lane_of, least_each
from position cimport Position, Trick, lengths_of, takers

cdef enum:
    LEAD_FEATURES = 5
    FOLLOW_FEATURES = 2
    # Where each feature's weights start. There are 12 situations for a lead and 48 for other cards.
    LEAD_BY_SHAPE = 0
    LEAD_BY_LENGTHS = LEAD_BY_SHAPE + 12 * 8 * 27 * 64
    LEAD_BY_CARD = LEAD_BY_LENGTHS + 12 * 4 * 512
    LEAD_BY_TRUMPS = LEAD_BY_CARD + 12 * 4 * 256
    LEAD_BY_TARGET = LEAD_BY_TRUMPS + 12 * 4 * 125 * 4
    FOLLOW_BY_CARD = LEAD_BY_TARGET + 12 * 9 * 27 * 16
    FOLLOW_BY_LENGTHS = FOLLOW_BY_CARD + 48 * 4 * 8 * 64
    WEIGHTS = FOLLOW_BY_LENGTHS + 48 * 4 * 512


ctypedef struct Queue:
    int entry[16]  # score * 64 + the card's bit
    int size


cdef inline Counts capped_lengths(const Position* position, int most) noexcept nogil:
    """In each lane, the three lengths up to `most`, as one number."""
    cdef Counts number = 0
    cdef int turn
    for turn in range(3):
        number = number * (most + 1) + least_each(lengths_of(position, turn), most * EACH)
    return number


cdef inline Counts all_lengths(const Position* position) noexcept nogil:
    """The same below 512, and cheaper: a length of eight or more is rare enough to wrap round."""
    cdef Counts lengths = position.lengths
    return lengths & 0o7 * EACH | lengths >> 1 & 0o70 * EACH | lengths >> 2 & 0o700 * EACH


cdef inline Counts top_owners(const Position* position, int cards) noexcept nogil:
    """In each lane, who holds the top few cards, as one number below 4 ** cards."""
    cdef Cards top = ((1 << cards) - 1) * EACH
    return (position.hand[0] | position.hand[2]) & top | ((position.hand[1] | position.hand[2]) & top) << cards


cdef inline int at(Counts counts, int start) noexcept nogil:
    return counts >> start & 0xFFFF


cdef inline Cards cards_below(Cards suit, Cards card) noexcept nogil:
    """A holding's cards that are lower than this card and its equals."""
    return suit & suit + card & 0 - card


cdef inline bint can_ruff(const Position* position, int turn, Cards led) noexcept nogil:
    return (position.hand[turn] & led == 0) & (position.hand[turn] & position.trumps != 0)


cdef inline void describe_lead(const Position* position, int need, Cards card, int* feature) noexcept nogil:
    cdef int start = first_bit(card) & 48, spare = position.tricks - need, turn, with_trumps = 0, trumps = 0
    cdef Cards suit = lane_of(card), own = position.hand[0] & suit
    cdef Cards masters = before_first(position.hand[1] | position.hand[2])
    cdef bint lowest = cards_below(own, card) == 0
    for turn in range(3):
        with_trumps += (position.hand[turn] & position.trumps != 0) << turn
        trumps = 5 * trumps + min(<int>((position.lengths & position.trumps) >> 4 * turn & 15), 4)
    cdef int situation = 4 * position.lone + 2 * (card & position.trumps != 0) + (card & masters != 0)
    cdef int role = 2 * (card & ~(own + first(own)) != 0) + lowest  # In the top run; the lowest.
    cdef int ruffs = 2 * can_ruff(position, 2, suit) + can_ruff(position, 1, suit)
    cdef int top_trump = at(top_owners(position, 1) & position.trumps, 0)
    cdef int roughly = 2 * (need > 2) + (spare > 1), target = 3 * min(need - 1, 2) + min(spare, 2)
    cdef Counts short = capped_lengths(position, 2)
    feature[0] = LEAD_BY_SHAPE + (situation * 8 + with_trumps) * 1728 + at(short * 64 + top_owners(position, 3), start)
    feature[1] = LEAD_BY_LENGTHS + (situation * 4 + roughly) * 512 + at(all_lengths(position), start)
    feature[2] = LEAD_BY_CARD + (situation * 4 + role) * 256 + at(top_owners(position, 4), start)
    feature[3] = LEAD_BY_TRUMPS + situation * 2000 + 16 * trumps + 4 * top_trump + ruffs
    feature[4] = LEAD_BY_TARGET + (situation * 9 + target) * 432 + at(short * 16 + top_owners(position, 2), start)


cdef inline void describe_follow(
    const Position* position, const Trick* trick, int turn, Cards card, int* feature
) noexcept nogil:
    cdef int start = first_bit(card) & 48, outlook
    cdef Cards below = cards_below(position.hand[turn] & lane_of(card), card), taking = takers(position, trick)
    if turn == 1:
        outlook = 2 * can_ruff(position, 2, trick.led) + (position.hand[2] & trick.led & taking != 0)
    else:
        outlook = 2 * (trick.best & trick.led == 0) + trick.winner
    cdef int situation = (
        24 * (turn - 1) + 8 * position.lone + 4 * (position.hand[turn] & trick.led == 0)
        + 2 * (card & position.trumps != 0) + (card & taking != 0)
    )
    # Beats all of the next hand; no cheaper card takes the trick; the lowest.
    cdef Cards unbeaten = before_first(position.hand[(turn + 1) % 3] & ~trick.played)
    cdef int role = 4 * (card & unbeaten != 0) + 2 * (below & taking == 0) + (below == 0)
    cdef Counts shapes = all_lengths(position) * 4 + top_owners(position, 1)
    feature[0] = FOLLOW_BY_CARD + ((situation * 4 + outlook) * 8 + role) * 64 + at(top_owners(position, 3), start)
    feature[1] = FOLLOW_BY_LENGTHS + situation * 2048 + at(shapes, start)


cdef inline int describe(
    const Position* position, const Trick* trick, int turn, int need, Cards card, int* feature
) noexcept nogil:
    """Fill `feature` with the places of the card's weights, and return their number."""
    if turn == 0:
        describe_lead(position, need, card, feature)
        return LEAD_FEATURES
    describe_follow(position, trick, turn, card, feature)
    return FOLLOW_FEATURES


cdef inline Cards line_up(
    Queue* queue, const int8_t* weights, const Position* position, const Trick* trick, int turn, int need, Cards cards
) noexcept nogil:
    """Score the cards into `queue`, and return the most promising."""
    cdef int feature[LEAD_FEATURES]
    cdef int score, i, size = 0, best = 0
    cdef Position here = position[0]  # Copies, so that the compiler sees what the loop leaves unchanged.
    cdef Trick so_far = trick[0]
    while cards:
        score = 128 * LEAD_FEATURES
        for i in range(describe(&here, &so_far, turn, need, first(cards), feature)):
            score += weights[feature[i]]
        queue.entry[size] = 64 * score + first_bit(cards)
        best = max(best, queue.entry[size])
        size += 1
        cards &= cards - 1
    queue.size = size
    return <Cards>1 << (best & 63)


cdef inline Cards most_promising(const Queue* queue, Cards among) noexcept nogil:
    cdef int best = 0, i
    for i in range(queue.size):
        best = max(best, queue.entry[i] * <int>(among >> (queue.entry[i] & 63) & 1))
    return <Cards>1 << (best & 63)
