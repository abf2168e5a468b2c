# The top of the two-hand search: from real cards to a Pair, and from yes/no answers to counts.

from bits cimport EACH, Cards, count_each, first, first_bit, several, total
from piles cimport Pair, one_card, stack
from root cimport Layout, Root, set_up
from two_hand cimport TAKES, Duel, Verdict, go_on


cdef inline int read_pair(Duel* duel, Pair* pair, Root* root, tuple numbers, stacks) except -1:
    """Set up from a Layout's numbers, with two hands that include their piles, and the (top, under) of each pile."""
    cdef Layout layout
    cdef Cards top, under
    cdef int seat, bit, number
    (layout.hand[0], layout.hand[1]), layout.trump, pair.leader, _, house = numbers
    layout.promoted[0], layout.promoted[1], layout.must_trump = house[0], house[1], False
    layout.hand[2] = layout.leader = layout.turn = 0
    cdef Cards held = layout.hand[0] | layout.hand[1]
    pair.tricks = total(count_each(layout.hand[0]))
    if (
        held & ~(0x1FF8 * EACH)  # Ten cards a suit and two promoted ones fill a pattern's lane.
        or not total(count_each(held)) == 2 * total(count_each(layout.hand[1])) == 2 * pair.tricks <= 30
        or several(layout.promoted[0]) or several(layout.promoted[1])
        or not (0 <= layout.trump <= 4 and 0 <= pair.leader <= 1)
    ):
        raise ValueError("not a position")
    set_up(root, &layout)
    duel.setting.owned[0], duel.setting.owned[1] = root.position.hand[0], root.position.hand[1]
    duel.setting.trumps = root.position.trumps
    pair.live = pair.closed = root.position.hand[0] | root.position.hand[1]
    pair.covering = pair.covered = pair.lengths = 0
    for seat in range(2):
        pair.lengths |= count_each(duel.setting.owned[seat]) << 4 * seat
        for bit in range(64):
            if duel.setting.owned[seat] >> bit & 1:
                duel.setting.shape_step[bit] = duel.setting.length_step[bit] = one_card(<Cards>1 << bit, seat)
    pair.shape = pair.lengths
    for number, (real_top, real_under) in enumerate(stacks):
        held = pair.live & ~(pair.covering | pair.covered)
        top = find_card(root, held, real_top)
        under = find_card(root, (held ^ top) & duel.setting.owned[top & duel.setting.owned[1] != 0], real_under)
        stack(&duel.setting, pair, number, top, under)
    return 0


cdef inline Cards find_card(const Root* root, Cards among, Cards real) except 0:
    while among:
        if root.real[first_bit(among)] == real:
            return first(among)
        among &= among - 1
    raise ValueError("not a card that can be there")


cdef inline void narrow_pair(
    Duel* duel, const Pair* pair, Cards led, Cards card, int guess, int* lower, int* upper
) noexcept nogil:
    """Step until the bounds on seat 0's tricks meet or the limits stop it; after `card`, unless that is 0."""
    cdef Verdict verdict
    cdef int need
    while lower[0] < upper[0]:
        need = min(max(guess, lower[0] + 1), upper[0])
        verdict = go_on(duel, pair, led or card, card if led else 0, need)
        if duel.limits.stopped:
            return
        if verdict & TAKES:
            lower[0] = need
        else:
            upper[0] = need - 1


cdef inline int guess_first_tricks(const Duel* duel, const Pair* pair) noexcept nogil:
    cdef Cards trumps = pair.live & duel.setting.trumps
    cdef int ahead = 2 * total(count_each(trumps & duel.setting.owned[0])) - total(count_each(trumps))
    return (pair.tricks + 1 + ahead) // 2
