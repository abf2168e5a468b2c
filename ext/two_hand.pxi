# The door to the two-hand search. Included by _search.pyx.

from libc.string cimport memset

cimport piles
cimport two_hand


cdef int read_pair(two_hand.Duel* duel, piles.Pair* pair, Root* root, tuple numbers, stacks) except -1:
    """Set up from a Layout's numbers, with two hands that include their piles, and the (top, under) of each pile."""
    cdef Layout layout
    cdef Cards top, under
    cdef int seat, bit, number
    (layout.hand[0], layout.hand[1]), layout.trump, pair.leader, _, (layout.promoted[0], layout.promoted[1]) = numbers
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
    pair.covering = pair.covered = pair.shape = 0
    for seat in range(2):
        pair.shape |= count_each(duel.setting.owned[seat]) << 4 * seat
        for bit in range(64):
            if duel.setting.owned[seat] >> bit & 1:
                duel.setting.step[bit] = piles.one_loose(<Cards>1 << bit, seat)
    for number, (real_top, real_under) in enumerate(stacks):
        held = pair.live & ~(pair.covering | pair.covered)
        top = find_card(root, held, real_top)
        under = find_card(root, (held ^ top) & duel.setting.owned[top & duel.setting.owned[1] != 0], real_under)
        piles.stack(&duel.setting, pair, number, top, under)
    return 0


cdef Cards find_card(const Root* root, Cards among, Cards real) except 0:
    while among:
        if root.real[first_bit(among)] == real:
            return first(among)
        among &= among - 1
    raise ValueError("not a card that can be there")


cdef void narrow_pair(
    two_hand.Duel* duel, const piles.Pair* pair, Cards led, Cards card, int guess, int* lower, int* upper
) noexcept nogil:
    """Step until the bounds on seat 0's tricks meet or the limits stop it; after `card`, unless that is 0."""
    cdef two_hand.Verdict verdict
    cdef int need
    while lower[0] < upper[0]:
        need = min(max(guess, lower[0] + 1), upper[0])
        verdict = two_hand.try_card(duel, pair, led, need, card) if card else two_hand.try_cards(duel, pair, led, need)
        if duel.limits.stopped:
            return
        if verdict & two_hand.TAKES:
            lower[0] = need
        else:
            upper[0] = need - 1


def two_hand_values(Searcher searcher not None, tuple layout, stacks, bint each_card):
    """Return (lower, upper) by seat, and if asked a list of (legal card, tricks by seat after it)."""
    cdef two_hand.Duel duel
    cdef piles.Pair pair
    cdef Root root
    memset(&duel, 0, sizeof(duel))
    duel.table, duel.limits, duel.pext = &searcher.search.table, &searcher.search.limits, searcher.search.pext
    read_pair(&duel, &pair, &root, layout, stacks)
    cdef Cards led = 0
    if layout[3]:
        (real_led,) = layout[3]
        led = find_card(&root, piles.playable(&duel.setting, &pair, pair.leader, 0), real_led)
    cdef int seat = pair.leader ^ (led != 0), lower = 0, upper = pair.tricks, least, most
    cdef int trumps = total(count_each(duel.setting.owned[0] & duel.setting.trumps))
    cdef int guess = (pair.tricks + 1 + 2 * trumps - total(count_each(pair.live & duel.setting.trumps))) // 2
    cdef Cards cards = piles.playable(&duel.setting, &pair, seat, led) if each_card else 0
    searcher.clear()
    with nogil:
        narrow_pair(&duel, &pair, led, 0, guess, &lower, &upper)
    after = []
    while cards and not duel.limits.stopped:
        least, most = lower if seat else 0, pair.tricks if seat else upper
        with nogil:
            narrow_pair(&duel, &pair, led, first(cards), lower, &least, &most)
        after.append((root.real[first_bit(cards)], (least, pair.tricks - least)))
        cards &= cards - 1
    searcher.catch_signal()
    return ((lower, pair.tricks - upper), (upper, pair.tricks - lower)), after
