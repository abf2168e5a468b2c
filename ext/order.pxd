# Which card to try first. The order changes the time taken, never the answer.
#
# A card's score is the sum of a few fitted weights. Each is looked up by the card's situation (whose turn,
# where the lone seat sits, what kind of card) and a handful of facts about its suit. Leads matter most, so
# they get more weights. benches/fit_order.py fits them: run it with --fresh after any change here.

from libc.stdint cimport int8_t

from bits cimport EACH, LANE, Cards, Counts, before_first, first, first_bit
from misere cimport MISERE_FEATURES, MISERE_WEIGHTS, MisereFacts, describe_in_misere, find_misere_facts
from position cimport Position, Trick, is_misere, takers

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
    MISERE_START = FOLLOW_BY_LENGTHS + 48 * 4 * 512
    WEIGHTS = MISERE_START + MISERE_WEIGHTS


ctypedef struct Facts:  # What a turn's cards have in common, worked out once for all four suits.
    int start[LEAD_FEATURES]       # A weight's place is the sum of this,
    Counts by_suit[LEAD_FEATURES]  # the lane of the card's suit in this, and a part for the card itself.
    Cards winning                  # The bits that take the trick so far or, for a lead, beat all of the suit.
    Cards special                  # For a lead, the hand's top run in each suit; else what beats all of the next hand.


ctypedef struct Queue:
    int entry[16]  # score * 64 + the card's bit
    int size


cdef inline Counts all_lengths(const Position* position) noexcept nogil:
    """In each lane, the three lengths as one number below 512. Eight or more is rare enough to wrap round."""
    cdef Counts lengths = position.lengths
    return lengths & 0o7 * EACH | lengths >> 1 & 0o70 * EACH | lengths >> 2 & 0o700 * EACH


cdef inline Counts top_owners(const Position* position, int cards) noexcept nogil:
    """In each lane, who holds the top few cards, as one number below 4 ** cards."""
    cdef Cards top = ((1 << cards) - 1) * EACH
    return (position.hand[0] | position.hand[2]) & top | ((position.hand[1] | position.hand[2]) & top) << cards


cdef inline void facts_for_lead(Facts* facts, const Position* position, int need) noexcept nogil:
    cdef Counts lengths = position.lengths, trump = position.trumps & 1
    # A nibble for each hand and suit: whether it holds at least two cards, and at least one.
    cdef Counts two = (lengths >> 1 | lengths >> 2 | lengths >> 3) & 0x111 * EACH, one = two | lengths & 0x111 * EACH
    cdef Counts short = 9 * (one + two & 3 * EACH) + 3 * (one + two >> 4 & 3 * EACH) + (one + two >> 8 & 3 * EACH)
    cdef Counts with_trumps = one & position.trumps, can_ruff = with_trumps * EACH & ~one
    cdef int situation = 4 * position.lone, spare = position.tricks - need, trumps = 0, turn
    for turn in range(3):
        trumps = 5 * trumps + min(<int>((lengths & position.trumps) >> 4 * turn & 15), 4)
    facts.start[0] = LEAD_BY_SHAPE + (situation * 8 + ((with_trumps | with_trumps >> 3 | with_trumps >> 6) & 7)) * 1728
    facts.by_suit[0] = 2 * 8 * 1728 * trump + 64 * short + top_owners(position, 3)
    facts.start[1] = LEAD_BY_LENGTHS + (situation * 4 + 2 * (need > 2) + (spare > 1)) * 512
    facts.by_suit[1] = 2 * 2048 * trump + all_lengths(position)
    facts.start[2] = LEAD_BY_CARD + situation * 1024
    facts.by_suit[2] = 2 * 1024 * trump + top_owners(position, 4)
    facts.start[3] = LEAD_BY_TRUMPS + situation * 2000 + 16 * trumps + 4 * (top_owners(position, 1) & position.trumps)
    facts.by_suit[3] = 2 * 2000 * trump + (can_ruff >> 4 & EACH) + (can_ruff >> 7 & 2 * EACH)
    facts.start[4] = LEAD_BY_TARGET + (situation * 9 + 3 * min(need - 1, 2) + min(spare, 2)) * 432
    facts.by_suit[4] = 2 * 9 * 432 * trump + 16 * short + top_owners(position, 2)
    facts.winning = before_first(position.hand[1] | position.hand[2])
    facts.special = ~(position.hand[0] + before_first(position.hand[0]) + EACH)


cdef inline void facts_for_follow(Facts* facts, const Position* position, const Trick* trick, int turn) noexcept nogil:
    cdef Counts trump = position.trumps & 1
    cdef Cards following = position.hand[2] & trick.led
    cdef int situation = 24 * (turn - 1) + 8 * position.lone + 4 * (position.hand[turn] & trick.led == 0), outlook
    facts.winning = takers(position, trick)
    facts.special = before_first(position.hand[(turn + 1) % 3] & ~trick.played)
    if turn == 1:  # Whether the third hand can ruff, or beat the lead.
        outlook = 2 * ((following == 0) & (position.hand[2] & position.trumps != 0)) + (following & facts.winning != 0)
    else:  # Whether the trick has been ruffed, and who is winning it.
        outlook = 2 * (trick.best & trick.led == 0) + trick.winner
    facts.start[0] = FOLLOW_BY_CARD + (situation * 4 + outlook) * 512
    facts.by_suit[0] = 2 * 2048 * trump + top_owners(position, 3)
    facts.start[1] = FOLLOW_BY_LENGTHS + situation * 2048
    facts.by_suit[1] = 2 * 2048 * trump + 4 * all_lengths(position) + top_owners(position, 1)


cdef inline int describe(const Facts* facts, int turn, Cards cards, size_t* feature) noexcept nogil:
    """Fill `feature` with the places of the first card's weights, and return their number.

    `cards` has one card of each run, so any others of its suit are the lower runs.
    """
    cdef int bit = first_bit(cards), count = FOLLOW_FEATURES if turn else LEAD_FEATURES, i
    cdef Cards lower = cards & cards - 1 & LANE << (bit & 48)
    cdef size_t wins = facts.winning >> bit & 1, special = facts.special >> bit & 1
    for i in range(count):
        feature[i] = facts.start[i] + (facts.by_suit[i] >> (bit & 48) & 0xFFFF)
    if turn == 0:
        feature[0] += 8 * 1728 * wins
        feature[1] += 2048 * wins
        feature[2] += 1024 * wins + 512 * special + 256 * (lower == 0)
        feature[3] += 2000 * wins
        feature[4] += 9 * 432 * wins
    else:
        feature[0] += 2048 * wins + 256 * special + 128 * (lower & facts.winning == 0) + 64 * (lower == 0)
        feature[1] += 2048 * wins
    return count


cdef inline Cards line_up(
    Queue* queue, const int8_t* weights, const Position* position, const Trick* trick, int turn, int need, Cards cards
) noexcept nogil:
    """Score the cards, which are one of each run, into `queue`, and return the most promising."""
    if is_misere(position):
        return line_up_in_misere(queue, weights + <int>MISERE_START, position, trick, turn, need, cards)
    if turn and cards & trick.led and not cards & takers(position, trick):
        return lowest_first(queue, cards)  # No card can win, and then the weights do no better than this.
    cdef Facts facts
    if turn == 0:
        facts_for_lead(&facts, position, need)
    else:
        facts_for_follow(&facts, position, trick, turn)
    cdef size_t feature[LEAD_FEATURES]
    cdef int score, i, size = 0, best = 0
    while cards:
        score = 128 * LEAD_FEATURES
        for i in range(describe(&facts, turn, cards, feature)):
            score += weights[feature[i]]
        queue.entry[size] = 64 * score + first_bit(cards)
        best = max(best, queue.entry[size])
        size += 1
        cards &= cards - 1
    queue.size = size
    return <Cards>1 << (best & 63)


cdef inline Cards line_up_in_misere(
    Queue* queue, const int8_t* weights, const Position* position, const Trick* trick, int turn, int need, Cards cards
) noexcept nogil:
    cdef MisereFacts facts
    cdef size_t feature[MISERE_FEATURES]
    cdef Cards left = cards
    cdef int score, i
    find_misere_facts(&facts, position, trick, turn, need)
    queue.size = 0
    while left:
        score = 128 * MISERE_FEATURES
        for i in range(describe_in_misere(&facts, first(left), cards, feature)):
            score += weights[feature[i]]
        queue.entry[queue.size] = 64 * score + first_bit(left)
        queue.size += 1
        left &= left - 1
    return most_promising(queue, cards)


cdef inline Cards lowest_first(Queue* queue, Cards cards) noexcept nogil:
    cdef int size = 0
    while cards:
        queue.entry[size] = first_bit(cards)
        size += 1
        cards &= cards - 1
    queue.size = size
    return <Cards>1 << queue.entry[size - 1]


cdef inline Cards most_promising(const Queue* queue, Cards among) noexcept nogil:
    cdef int best = 0, i
    for i in range(queue.size):
        best = max(best, queue.entry[i] * <int>(among >> (queue.entry[i] & 63) & 1))
    return <Cards>1 << (best & 63)
