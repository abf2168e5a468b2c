# Which card the two-hand search tries first. The order changes the time taken, never the answer.
#
# As in order.pxd, a card's score is the sum of a few fitted weights, each looked up by one feature in the row
# for its kind of card. benches/fit_two_hand_order.py fits them; run it after any change here.

from libc.stdint cimport int8_t

from bits cimport EACH, Cards, Counts, first, first_bit, lane_of, lane_start, least_each, several
from piles cimport Pair, Setting, beats, covered_of, free_of

cdef enum:
    # Where each feature's weights start in a row.
    BY_SUIT = 0
    BY_STANDING = BY_SUIT + 144 * 3
    BY_UNCOVERED = BY_STANDING + 324
    BY_TRUMP_SUIT = BY_UNCOVERED + 49 * 4
    BY_NEED = BY_TRUMP_SUIT + 144 * 4
    PAIR_ROW = BY_NEED + 128
    PAIR_FEATURES = 5
    PAIR_WEIGHTS = 16 * PAIR_ROW


ctypedef struct Outlook:  # What the features of all of one turn's cards have in common.
    Cards own     # Free cards.
    Cards enemy   # Free cards, counting the one that its lead uncovers.
    Cards hidden  # The enemy's covered cards.
    Counts suits  # For each suit, how many free and covered cards each seat has, as a number below 144.
    int trumps    # The same for trumps, doubled, and whether the best is its own.
    int ruffs     # The enemy's free trumps, up to three.
    int target    # The tricks that it needs and can spare.


cdef inline int up_to_two(Cards cards) noexcept nogil:
    return (cards != 0) + several(cards)


cdef inline Counts suit_lengths(Counts lengths, int seat) noexcept nogil:
    return 3 * least_each(free_of(lengths, seat), 3 * EACH) + least_each(covered_of(lengths, seat), 2 * EACH)


cdef inline Outlook outlook_of(const Setting* setting, const Pair* pair, Cards led, int need) noexcept nogil:
    cdef int seat = pair.leader ^ (led != 0), want = pair.tricks + 1 - need if seat else need
    cdef Cards own = pair.live & setting.owned[seat], enemy = pair.live ^ own ^ led
    cdef Cards covered = pair.covered ^ (setting.under[first_bit(led)] if led else 0)
    cdef Counts lengths = pair.lengths - (setting.length_step[first_bit(led)] if led else 0)
    cdef Counts suits = 12 * suit_lengths(lengths, seat) + suit_lengths(lengths, 1 - seat)
    return Outlook(
        own=own & ~covered,
        enemy=enemy & ~covered,
        hidden=enemy & covered,
        suits=suits,
        trumps=2 * (suits & setting.trumps) + (first(own | enemy) & own & setting.trumps != 0),
        ruffs=min(<int>(free_of(lengths, 1 - seat) & setting.trumps), 3),
        target=4 * min(want - 1, 3) + min(pair.tricks - want, 3),
    )


cdef inline void describe_card(
    const Setting* setting, const Pair* pair, const Outlook* view, Cards led, Cards card, int* feature
) noexcept nogil:
    """Fill `feature` with the places of the card's weights."""
    cdef Cards suit = lane_of(card), above = suit & (card - 1), below = suit ^ above ^ card
    cdef Cards under = setting.under[first_bit(card)], replies = view.enemy & suit
    cdef bint trump = card & setting.trumps != 0, covers = under != 0, off_suit, wins
    if led:
        off_suit, wins = led & suit == 0, beats(setting, card, led)
    else:
        off_suit, wins = replies == 0, view.enemy & (above if replies else setting.trumps) == 0
    cdef int row = PAIR_ROW * (8 * (led != 0) + 4 * trump + 2 * off_suit + wins)
    cdef int standing = (
        108 * up_to_two(view.enemy & above)
        + 36 * up_to_two(view.hidden & above)
        + 12 * up_to_two((view.enemy | view.hidden) & below)
        + 4 * up_to_two(view.own & above)
        + 2 * (view.own & below != 0)
        + covers
    )
    cdef int uncovered = 48
    if covers:
        uncovered = (
            16 * up_to_two((view.enemy | view.hidden) & lane_of(under) & (under - 1))
            + 8 * (under & setting.trumps != 0)
            + 4 * (under & suit != 0)
            + 2 * (view.own & ~card & lane_of(under) != 0)
            + (view.enemy & lane_of(under) != 0)
        )
    cdef int forced = (replies & pair.covering != 0) + (replies & ~pair.covering == 0)  # To uncover a card.
    cdef Cards cheap = (replies & ~below if replies & ~below else replies) & pair.covering
    cdef Cards freed = setting.under[first_bit(cheap)] if cheap else 0
    feature[0] = row + BY_SUIT + 3 * (view.suits >> lane_start(card) & 255) + forced
    feature[1] = row + BY_STANDING + standing
    feature[2] = row + BY_UNCOVERED + 4 * uncovered + view.ruffs
    feature[3] = row + BY_TRUMP_SUIT + 2 * view.trumps + covers
    feature[4] = row + BY_NEED + 8 * view.target + 4 * covers + (freed != 0) + (freed & setting.trumps != 0)


cdef inline void score_cards(
    const Setting* setting, const Pair* pair, const int8_t* weights, Cards led, int need, Cards cards, int* scores
) noexcept nogil:
    """Fill `scores`, by a card's bit."""
    cdef Outlook view = outlook_of(setting, pair, led, need)
    cdef int feature[PAIR_FEATURES]
    cdef int score, i
    while cards:
        describe_card(setting, pair, &view, led, first(cards), feature)
        score = 128 * PAIR_FEATURES
        for i in range(PAIR_FEATURES):
            score += weights[feature[i]]
        scores[first_bit(cards)] = score
        cards &= cards - 1


cdef inline Cards best_scored(const int* scores, Cards cards) noexcept nogil:
    cdef int best = 0
    while cards:
        best = max(best, 64 * scores[first_bit(cards)] + first_bit(cards))
        cards &= cards - 1
    return <Cards>1 << (best & 63)
