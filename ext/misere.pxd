# What misère has of its own: results that need no search, and the facts by which its cards are ordered.
#
# The lone seat scores for each trick that it does not win. A greater bit is a lower card, so a lane's greatest bit is
# its lowest card, and of two holdings the one with the lowest card is the greater number.

from libc.stdint cimport uint64_t

from bits cimport (
    EACH, LANE, Cards, Counts, at_or_below, count_each, first_bit, highest, least_each, less_each, most_each, total,
    where_at_least,
)
from position cimport Position, Trick, lengths_of, takers
from ranks cimport Ranks

cdef enum:
    MISERE_FEATURES = 6
    # Where each feature's weights start. There are 18 situations: the turn, the lone seat's, and whether it discards.
    BY_PLACE = 0
    BY_LENGTHS = BY_PLACE + 18 * 2304
    BY_TRICK = BY_LENGTHS + 18 * 2048
    BY_BOTTOM = BY_TRICK + 18 * 2592
    BY_DANGER = BY_BOTTOM + 18 * 1280
    BY_KIND = BY_DANGER + 18 * 1280
    MISERE_WEIGHTS = BY_KIND + 18 * 256


cdef inline uint64_t held(Cards cards) noexcept nogil:
    """A mask of the lanes that have a card."""
    return where_at_least(cards, EACH)


cdef inline bint stays_under(Cards low, Cards high, Counts rounds) noexcept nogil:
    """Whether each of the lowest few of `low` is under the card of `high` that is as far from the bottom.

    Its hand can then duck every lead from `high`, with its highest card that will do.
    """
    cdef uint64_t lanes = held(low) & held(high) & held(rounds)
    while lanes:
        if where_at_least(high, low) & lanes:
            return False
        low, high, rounds = low ^ highest(low), high ^ highest(high), rounds - (lanes & EACH)
        lanes &= held(low) & held(high) & held(rounds)
    return True


cdef inline bint lone_ducks_each(const Position* position, int want, Ranks* ranks) noexcept nogil:
    """One of the pair leads, and no suit can make the lone seat win within `want` rounds. Discards only help it."""
    cdef Cards own = position.hand[position.lone], pair = position.hand[0] | position.hand[3 - position.lone]
    ranks[0] = at_or_below(pair) & held(own)
    cdef Counts longest = most_each(lengths_of(position, 0), lengths_of(position, 3 - position.lone))
    return stays_under(own, pair, least_each(longest, want * EACH))


cdef inline bint lone_ducks_under(const Position* position, int turn, int want, Ranks* ranks) noexcept nogil:
    """Whether the lone seat's cards below all of one other hand's are sure to lose `want` tricks.

    It plays one whenever their suit is led, and leads one whenever it has had to win. That hand can escape only by
    discarding on its partner's leads, at most once for each of those tricks.
    """
    cdef Cards reach = at_or_below(position.hand[turn])
    cdef Counts length = lengths_of(position, turn), partner = lengths_of(position, 3 - position.lone - turn)
    cdef Counts low = least_each(count_each(position.hand[position.lone] & ~reach), length)
    cdef int spare = total(low) - want
    if spare < 0:
        return False
    cdef int most = want - (position.lone == 0)
    cdef int discards = min(total(less_each(least_each(partner, lengths_of(position, position.lone)), length)), most)
    if position.tricks < 2 * want + discards:  # The lone seat may run out of other cards, and discard a low one too.
        discards = min(total(less_each(partner, length)), most)
    ranks[0] = reach & held(low)
    return discards <= spare or not held(low) & ~where_at_least(length - low, (discards - spare) * EACH)


cdef inline bint lone_is_stuck(const Position* position, int want, Ranks* ranks) noexcept nogil:
    """The lone seat leads, and both others can duck its next `want` cards, whichever they are."""
    cdef Cards own = position.hand[0]
    ranks[0] = at_or_below(own) & held(position.hand[1] | position.hand[2])
    return stays_under(position.hand[1], own, want * EACH) and stays_under(position.hand[2], own, want * EACH)


cdef inline bint lone_ducks(const Position* position, int want, Ranks* ranks) noexcept nogil:
    return (
        lone_ducks_under(position, (position.lone + 1) % 3, want, ranks)
        or lone_ducks_under(position, (position.lone + 2) % 3, want, ranks)
        or position.lone != 0 and lone_ducks_each(position, want, ranks)
    )


ctypedef struct MisereFacts:  # What a turn's cards have in common.
    Cards hand[3]   # From this turn's on, without the cards of the open trick.
    Cards winning   # The bits that take the trick so far.
    Cards best
    Counts danger   # The first round of each suit, up to 3, that the lone seat can be made to win; or 0.
    Counts exits    # How many of the lone seat's three lowest cards one of the pair would have to beat.
    Counts lengths
    int situation, target, outlook


cdef inline void find_misere_facts(
    MisereFacts* facts, const Position* position, const Trick* trick, int turn, int need
) noexcept nogil:
    cdef int step, lone = position.lone
    for step in range(3):
        facts.hand[step] = position.hand[(turn + step) % 3] & ~trick.played
    cdef Cards own = position.hand[lone] & ~trick.played, one = position.hand[(lone + 1) % 3] & ~trick.played
    cdef Cards other = position.hand[(lone + 2) % 3] & ~trick.played
    facts.danger = facts.exits = 0
    for step in range(1, 4):
        facts.exits += (held(one) & where_at_least(own, one) | held(other) & where_at_least(own, other)) & EACH
        facts.danger |= step * (
            held(own) & ~held(facts.danger) & held(one | other) & EACH
            & (where_at_least(one, own) | ~held(one)) & (where_at_least(other, own) | ~held(other))
        )
        own, one, other = own ^ highest(own), one ^ highest(one), other ^ highest(other)
    facts.winning, facts.best = takers(position, trick) if turn else ~<Cards>0, trick.best
    facts.lengths = least_each(lengths_of(position, 0), 7 * EACH)
    for step in range(1, 3):
        facts.lengths = 8 * facts.lengths + least_each(lengths_of(position, step), 7 * EACH)
    facts.situation = 6 * turn + 2 * lone + (turn != 0) * (position.hand[turn] & trick.led == 0)
    facts.target = 9 * (trick.winner == 1) + 3 * min((position.tricks - need + 1) // 2, 2) + min(need // 2, 2)
    facts.outlook = 4 * min(total(facts.exits), 4) + min(total(held(facts.danger) & EACH), 3)


cdef inline Counts count_by_hand(const MisereFacts* facts, Cards cards, int start) noexcept nogil:
    """A lane for each hand: how many it holds of these cards, which are of the suit at `start`."""
    cdef Cards packed = 0
    cdef int step
    for step in range(3):
        packed |= (facts.hand[step] & cards) >> start << 16 * step
    return count_each(packed)


cdef inline int describe_in_misere(const MisereFacts* facts, Cards card, Cards cards, size_t* feature) noexcept nogil:
    """Fill `feature` with the places of the card's weights, and return their number. `cards` has one of each run."""
    cdef int bit = first_bit(card), start = bit & 48, step, place = 0, answers = 0, bottom = 0, count
    cdef Cards suit = LANE << start, lower = suit & 0 - 2 * card, hand
    cdef bint wins = card & facts.winning != 0
    cdef Cards top = card if wins else facts.best, under_top = LANE << (first_bit(top) & 48) & 0 - 2 * top
    cdef Cards alike = cards & suit & (facts.winning if wins else ~facts.winning)
    cdef int ends = 2 * (cards & lower == 0) + (cards & suit & card - 1 == 0), edge = 2 * wins
    edge += alike & (lower if wins else card - 1) == 0  # The cheapest winner, or the dearest loser.
    cdef Counts below = count_by_hand(facts, lower, start), lengths = count_by_hand(facts, suit, start)
    cdef Counts above = least_each(lengths - below, 3 * EACH), few = least_each(below, 3 * EACH)
    place = 3 * min(<int>few & 3, 2) + (<int>above & 3) - 1
    for step in range(1, 3):
        hand = facts.hand[step]
        place = 16 * place + 4 * (few >> 16 * step & 3) + (above >> 16 * step & 3)
        answers = 3 * answers + (hand & under_top != 0) + (hand & LANE << (first_bit(top) & 48) != 0)
    # Who holds the suit's four lowest cards, in the manner of a pattern.
    cdef Cards every = (facts.hand[0] | facts.hand[1] | facts.hand[2]) & suit
    count = first_bit(highest(every)) + 1
    for step in range(1, 3):
        bottom = 16 * bottom + <int>(((facts.hand[0] | facts.hand[step]) & suit) >> start << 4 >> count - start & 15)
    feature[0] = BY_PLACE + facts.situation * 2304 + place
    feature[1] = BY_LENGTHS + (facts.situation * 512 + (facts.lengths >> start & 511)) * 4 + ends
    feature[2] = BY_TRICK + (((facts.situation * 18 + facts.target) * 9 + answers) * 4 + edge) * 4 + ends
    feature[3] = BY_BOTTOM + (facts.situation * 256 + bottom) * 5 + min(count - 1 - bit, 4)
    feature[4] = BY_DANGER + ((facts.situation * 20 + facts.outlook) * 4 + (facts.danger >> start & 3)) * 16
    feature[4] += 4 * (facts.exits >> start & 3) + ends
    feature[5] = BY_KIND + ((facts.situation * 4 + edge) * 4 + ends) * 16 + min(total(below), 15)
    return MISERE_FEATURES
