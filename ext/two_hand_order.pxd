# Which card the two-hand search tries first. The order changes the time taken, never the answer.
#
# The network of units.pxd scores a card from facts about the trick, which are added up once, and about the card.
# benches/fit_two_hand_order.py fits the weights: run it with --fresh after any change here.

from libc.stdint cimport uint64_t

from bits cimport EACH, LANE, ONE, Cards, Counts, before_first, first_bit, in_lane, lane_of, least_each
from piles cimport Pair, Setting, covered_of, free_of, shifted
from units cimport Units, no_units, score_of, with_rows

cdef enum:
    # Where each fact's rows start. For a card they come three times: for a lead, for following, and for not.
    BY_OWNERS = 0
    BY_TOP = BY_OWNERS + 256 * 8
    BY_LENGTHS = BY_TOP + 512 * 4
    BY_PILES = BY_LENGTHS + 450 * 4
    BY_UNDER = BY_PILES + 128 * 4
    BY_UNDER_LENGTHS = BY_UNDER + 256 * 8
    CARD_ROWS = BY_UNDER_LENGTHS + 450 * 2 + 1
    BY_FREED = 3 * CARD_ROWS
    BY_LED = BY_FREED + 256 * 8
    BY_LED_UNDER = BY_LED + 256 * 8
    BY_SUITS = BY_LED_UNDER + 256 * 8
    BY_TARGET = BY_SUITS + 256 + 512 + 450 + 128
    PAIR_ROWS = BY_TARGET + 256
    # How many rows are added.
    TRICK_FACTS = 17
    LED_FACTS = 2
    REPLY_FACTS = 6
    LEAD_FACTS = 7


ctypedef struct Outlook:  # The start of a trick, as the leader sees it. Each suit's numbers also tell if it is trumps.
    Counts owners   # Below 256: which of the top six cards are the leader's, under a 1 that marks their number.
    Counts top      # Below 512: which of the top four are the leader's, and which are free.
    Counts lengths  # Below 450: how many free and covered cards each seat has.
    Counts piles    # Below 128: what the suit's cards cover.
    Cards replies   # The other seat's free cards.
    Cards winning   # The leads that none of those can beat.
    Units units


cdef inline Counts any_each(Cards cards) noexcept nogil:
    return cards + LANE * EACH >> 15 & EACH


cdef inline size_t place_of(const Pair* pair, int bit) noexcept nogil:
    """How many cards of its suit are better. One product spreads them over nibbles, and the other adds those up."""
    cdef uint64_t better = (pair.live & (ONE << bit) - 1) >> (bit & 48)
    return (better * 0x200040008001ULL & 0x1111 * EACH >> 4) * (0x1111 * EACH) >> 60


cdef inline Counts suit_lengths(Counts lengths, int seat) noexcept nogil:
    return 3 * least_each(free_of(lengths, seat), 4 * EACH) + least_each(covered_of(lengths, seat), 2 * EACH)


cdef inline void describe_trick(
    Outlook* view, const Setting* setting, const Pair* pair, int need, size_t* rows
) noexcept nogil:
    """Fill all of `view` but its units, and TRICK_FACTS rows."""
    cdef Cards own = pair.live & setting.owned[pair.leader], enemy = pair.live ^ own, trump = setting.trumps & 1
    cdef Cards owners = shifted(setting, own, pair.live, pair.closed)
    cdef Cards free = shifted(setting, ~pair.covered, pair.live, pair.closed)
    cdef int lane
    view.replies = enemy & ~pair.covered
    view.winning = before_first(view.replies)
    view.winning &= any_each(view.replies) * LANE | -<Cards>(not view.replies & setting.trumps)
    view.owners = 128 * trump + (pair.closed & 63 * EACH) + EACH + (owners & 63 * EACH)
    view.top = 256 * trump + 16 * (free & 15 * EACH) + (owners & 15 * EACH)
    view.lengths = 225 * trump + 15 * suit_lengths(pair.lengths, pair.leader)
    view.lengths += suit_lengths(pair.lengths, 1 - pair.leader)
    view.piles = (
        64 * trump
        + 32 * any_each(own & setting.over_trumps)
        + 16 * any_each(own & setting.over_tops)
        + 8 * any_each(enemy & setting.over_trumps)
        + 4 * any_each(enemy & setting.over_tops)
        + 2 * any_each(enemy & pair.covering)
        + any_each(view.replies & ~pair.covering)
    )
    for lane in range(4):
        rows[4 * lane] = BY_SUITS + in_lane(view.owners, 16 * lane)
        rows[4 * lane + 1] = BY_SUITS + 256 + in_lane(view.top, 16 * lane)
        rows[4 * lane + 2] = BY_SUITS + 256 + 512 + in_lane(view.lengths, 16 * lane)
        rows[4 * lane + 3] = BY_SUITS + 256 + 512 + 450 + in_lane(view.piles, 16 * lane)
    rows[16] = BY_TARGET + 16 * pair.tricks + (pair.tricks + 1 - need if pair.leader else need)


cdef inline size_t standing(const Pair* pair, const Outlook* view, int bit) noexcept nogil:
    return 8 * in_lane(view.owners, bit) + min(place_of(pair, bit), 7U)


cdef inline int bit_or_last(Cards cards) noexcept nogil:
    """For facts that are then multiplied by 0 if there is no card. The CPU could not predict a branch."""
    return first_bit(cards | ONE << 63)


cdef inline void describe_led(
    const Setting* setting, const Pair* pair, const Outlook* view, int bit, size_t* rows
) noexcept nogil:
    rows[0] = BY_LED + standing(pair, view, bit)
    rows[1] = BY_LED_UNDER + (pair.covering >> bit & 1) * standing(pair, view, bit_or_last(setting.under[bit]))


cdef inline int describe_card(
    const Setting* setting, const Pair* pair, const Outlook* view, Cards led, int bit, size_t* rows
) noexcept nogil:
    """Fill `rows` for a lead, or a reply to `led`, and return their number."""
    cdef Cards suit = LANE << (bit & 48), winning = (led - 1) & (lane_of(led) | setting.trumps) if led else view.winning
    cdef size_t start = CARD_ROWS * ((led != 0) + (led & ~suit != 0)), covers = pair.covering >> bit & 1
    cdef size_t kind = 2 * (winning >> bit & 1) + covers
    cdef int under = bit_or_last(setting.under[bit])
    rows[0] = start + BY_OWNERS + standing(pair, view, bit)
    rows[1] = start + BY_TOP + 4 * in_lane(view.top, bit) + min(place_of(pair, bit), 3U)
    rows[2] = start + BY_LENGTHS + 4 * in_lane(view.lengths, bit) + kind
    rows[3] = start + BY_PILES + 4 * in_lane(view.piles, bit) + kind
    rows[4] = start + BY_UNDER + covers * standing(pair, view, under)
    rows[5] = start + BY_UNDER_LENGTHS + covers * (1 + 2 * in_lane(view.lengths, under) + (suit >> under & 1))
    if led:
        return REPLY_FACTS
    # What the likely replies may uncover, and whether they must.
    cdef Cards better = view.replies & suit & (ONE << bit) - 1, likely = better if better else view.replies & suit
    under = bit_or_last(setting.under[bit_or_last(likely & pair.covering)])
    rows[6] = BY_FREED + (likely & pair.covering != 0) * (
        8 * in_lane(view.owners, under) + 4 * (not likely & ~pair.covering) + min(place_of(pair, under), 3U)
    )
    return LEAD_FACTS


cdef inline void look_out(
    Outlook* view, const Setting* setting, const Pair* pair, const Units* weights, int need
) noexcept nogil:
    cdef size_t rows[TRICK_FACTS]
    describe_trick(view, setting, pair, need, rows)
    view.units = with_rows(no_units(), weights, rows, TRICK_FACTS)


cdef inline Cards score_cards(
    const Setting* setting, const Pair* pair, const Outlook* view, const Units* weights, Cards led, Cards cards,
    int* scores,
) noexcept nogil:
    """Fill `scores`, by a card's bit, and return the most promising card."""
    cdef size_t rows[LEAD_FACTS]
    cdef Units units = view.units
    cdef int best = 0, bit, count
    if led:
        describe_led(setting, pair, view, first_bit(led), rows)
        units = with_rows(units, weights, rows, LED_FACTS)
    while cards:
        bit = first_bit(cards)
        count = describe_card(setting, pair, view, led, bit, rows)
        scores[bit] = 64 * score_of(with_rows(units, weights, rows, count)) + bit
        best = max(best, scores[bit])
        cards &= cards - 1
    return ONE << (best & 63)


cdef inline Cards best_scored(const int* scores, Cards cards) noexcept nogil:
    cdef int best = 0
    while cards:
        best = max(best, scores[first_bit(cards)])
        cards &= cards - 1
    return ONE << (best & 63)
