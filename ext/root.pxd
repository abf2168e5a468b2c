# The top of a search: from real cards to a Position, and from yes/no answers to counts.

from bits cimport EACH, LANE, ONE, Cards, Counts, count_each, first, first_bit, total
from guarantee cimport YES, Search, go_on
from position cimport VARIANT, Position, Trick, empty_trick, is_misere, with_card
from side_suits cimport has_twin_suits

cdef enum:
    NO_TRUMP = 4
    MISERE = 5


ctypedef struct Layout:  # Real cards: 16 bits a suit, a higher bit a higher card.
    Cards hand[3]        # By seat, as at the start of the open trick.
    Cards trick[3]       # Its cards so far,
    int turn             # and how many they are.
    int leader
    int trump            # A lane, NO_TRUMP or MISERE.
    bint must_trump
    Cards promoted[2]    # Cards that leave their suits to become the top trumps, the best first; or 0.


ctypedef struct Root:
    Position position
    Trick trick
    int turn
    int leader
    Cards real[64]  # The real card behind each bit of the position.


ctypedef struct Range:  # What is proved so far of each guarantee, from the open trick on. In misère, in tricks lost.
    int lower[3]
    int upper[3]


cdef inline void deal_card(Root* root, const Layout* layout, Cards card, int bit) noexcept nogil:
    cdef int turn
    root.real[bit] = card
    for turn in range(3):
        root.position.hand[turn] |= <Cards>(layout.hand[(layout.leader + turn) % 3] & card != 0) << bit


cdef inline Cards bit_of(const Root* root, int turn, Cards real) noexcept nogil:
    """The position's bit for a real card, which this turn's hand must hold."""
    cdef Cards left = root.position.hand[turn]
    while root.real[first_bit(left)] != real:
        left &= left - 1
    return first(left)


cdef inline void set_up(Root* root, const Layout* layout) noexcept nogil:
    cdef Position* position = &root.position
    cdef Cards held = layout.hand[0] | layout.hand[1] | layout.hand[2], card
    cdef int lane, bit, rank, turn, i
    position.hand[0] = position.hand[1] = position.hand[2] = position.lengths = 0
    for lane in range(4):
        bit = 16 * lane
        for i in range(2):
            if lane == 0 and layout.trump < NO_TRUMP and held & layout.promoted[i]:
                deal_card(root, layout, layout.promoted[i], bit)
                held ^= layout.promoted[i]
                bit += 1
        for rank in range(12, -1, -1):
            card = held & ONE << 16 * ((layout.trump + lane) % 4) + rank
            deal_card(root, layout, card, bit)
            bit += card != 0
    for turn in range(3):
        position.lengths |= count_each(position.hand[turn]) << 4 * turn
    if layout.trump < NO_TRUMP:
        position.trumps = LANE | VARIANT * layout.must_trump
    else:
        position.trumps = VARIANT * (layout.trump == MISERE)
    position.tricks = total(count_each(position.hand[0]))
    position.lone = 0
    root.turn, root.leader = layout.turn, layout.leader
    root.trick = empty_trick(position)
    for turn in range(layout.turn):
        root.trick = with_card(position, &root.trick, turn, bit_of(root, turn, layout.trick[turn]))


cdef inline bint seat_can_take(Search* search, Root* root, int seat, int need) noexcept nogil:
    if need <= 0 or need > root.position.tricks:
        return need <= 0
    root.position.lone = (seat + 3 - root.leader) % 3
    search.sorts_suits = root.position.tricks > 12 and has_twin_suits(&root.position)
    return go_on(search, &root.position, &root.trick, root.turn, need) & YES != 0


cdef inline int guess_tricks(const Root* root, int seat) noexcept nogil:
    """From trumps, aces and kings. A perfect guess would save only a twentieth of the nodes."""
    cdef Cards hand = root.position.hand[(seat + 3 - root.leader) % 3]
    if is_misere(&root.position):
        return root.position.tricks // 2
    cdef Counts points = 2 * count_each(hand & root.position.trumps) + count_each(hand & 3 * EACH) + (hand & EACH)
    return total(points) // 3 + 1


cdef inline int as_tricks(const Root* root, int score) noexcept nogil:
    """From what the search counts to tricks won, or back."""
    return root.position.tricks - score if is_misere(&root.position) else score


cdef inline Range anything(const Root* root) noexcept nogil:
    cdef Range proved
    cdef int seat
    for seat in range(3):
        proved.lower[seat], proved.upper[seat] = 0, root.position.tricks
    return proved


cdef inline void narrow(Search* search, Root* root, int seat, int guess, Range* proved) noexcept nogil:
    """Step from a guess until the seat's bounds meet or the limits stop the search."""
    cdef bint succeeds
    cdef int need, left = root.position.tricks << is_misere(&root.position)  # Two seats lose each trick.
    left -= proved.lower[(seat + 1) % 3] + proved.lower[(seat + 2) % 3]
    proved.upper[seat] = min(proved.upper[seat], left)
    while proved.lower[seat] < proved.upper[seat]:
        need = min(max(guess, proved.lower[seat] + 1), proved.upper[seat])
        succeeds = seat_can_take(search, root, seat, need)
        if search.limits.stopped:
            return
        if succeeds:
            proved.lower[seat] = need
        else:
            proved.upper[seat] = need - 1


cdef inline Range guarantees(Search* search, Root* root) noexcept nogil:
    cdef Range proved = anything(root)
    cdef int seat
    for seat in range(3):
        narrow(search, root, seat, guess_tricks(root, seat), &proved)
    return proved
