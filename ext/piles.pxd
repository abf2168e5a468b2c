# Two hands, some of whose cards lie in piles: a covered card is free once the trick of its cover is over.
#
# The lanes are those of position.pxd, but a card keeps its bit for the whole search, so that a pile can
# be named by its cards. Gaps are closed only for the table. A card in no pile is called loose.

from libc.stdint cimport uint64_t

from bits cimport EACH, LANE, ONE, Cards, Counts, first, first_bit, lane_of, lane_start, move_bits


ctypedef struct Setting:     # What stays the same throughout a search.
    Cards owned[2]           # By seat.
    Cards trumps
    Cards over_trumps        # The cards that cover a trump,
    Cards over_tops          # or one of a suit's best two.
    Cards under[64]          # By a card's bit: the card that it covers, or 0,
    Counts length_step[64]   # what playing it takes from Pair.lengths,
    uint64_t shape_step[64]  # and from Pair.shape.
    bint pext


ctypedef struct Pair:  # The two hands at the start of a trick.
    Cards live
    Cards covering
    Cards covered
    Cards closed    # The bits that `live` would take without gaps.
    Counts lengths  # In each lane, four nibbles: seat 1's and 0's covered cards, then their free ones.
    uint64_t shape  # In each lane, three: a bit for each of four piles, then seat 1's and 0's loose cards.
    int leader
    int tricks


cdef inline uint64_t one_card(Cards card, int seat) noexcept nogil:
    return ONE << lane_start(card) + 4 * seat


cdef inline Counts free_of(Counts lengths, int seat) noexcept nogil:
    return lengths >> 4 * seat & 15 * EACH


cdef inline Counts covered_of(Counts lengths, int seat) noexcept nogil:
    return lengths >> 8 + 4 * seat & 15 * EACH


cdef inline int trumps_of(const Setting* setting, const Pair* pair, int seat) noexcept nogil:
    return free_of(pair.lengths, seat) + covered_of(pair.lengths, seat) & setting.trumps


cdef inline void stack(Setting* setting, Pair* pair, int number, Cards top, Cards under) noexcept nogil:
    """Make two loose cards of one seat into the pile with this number, from 0 to 15."""
    cdef int seat = top & setting.owned[1] != 0
    cdef uint64_t standing = ONE << 16 * (number // 4) + 8 + number % 4
    cdef Counts covering = (one_card(under, seat) << 8) - one_card(under, seat)
    setting.under[first_bit(top)] = under
    setting.length_step[first_bit(top)] += covering
    setting.shape_step[first_bit(top)] = standing - one_card(under, seat)
    setting.over_trumps |= top if under & setting.trumps else 0
    setting.over_tops |= top if under & 3 * EACH else 0
    pair.lengths += covering
    pair.shape += standing - one_card(top, seat) - one_card(under, seat)
    pair.covering |= top
    pair.covered |= under


cdef inline Cards playable(const Setting* setting, const Pair* pair, int seat, Cards led) noexcept nogil:
    """A seat's legal cards after the card `led`, which is 0 if it leads."""
    cdef Cards free = pair.live & setting.owned[seat] & ~pair.covered
    return free & lane_of(led) if led and free & lane_of(led) else free


cdef inline bint beats(const Setting* setting, Cards reply, Cards led) noexcept nogil:
    return reply & (led - 1) & (lane_of(led) | setting.trumps) != 0


cdef inline Cards lower_equals(Cards loose, Cards enemy) noexcept nogil:
    """The loose cards that follow a better one with no enemy card between. A carry runs over each gap."""
    return (loose << 1) + (LANE * EACH & ~(loose | enemy)) & loose


cdef inline Cards run_from(Cards card, Cards loose, Cards enemy) noexcept nogil:
    """A loose card and its lower equals."""
    cdef Cards worse = lane_of(card) & (0 - card)
    return loose & worse & (first(enemy & worse) - 1)


cdef inline Cards shifted(const Setting* setting, Cards cards, Cards source, Cards target) noexcept nogil:
    """Move each card from the nth bit of `source` to the nth bit of `target`."""
    if setting.pext:
        return move_bits(cards, source, target)
    cdef Cards moved = 0
    while source:
        moved |= first(target) if cards & first(source) else 0
        source &= source - 1
        target &= target - 1
    return moved


cdef inline Pair after_both(const Setting* setting, const Pair* pair, Cards led, Cards reply) noexcept nogil:
    cdef Pair after
    after.live = pair.live ^ led ^ reply
    after.covering = pair.covering & after.live
    after.covered = pair.covered ^ setting.under[first_bit(led)] ^ setting.under[first_bit(reply)]
    after.closed = pair.closed & (pair.closed >> 1 | ~lane_of(led))
    after.closed &= after.closed >> 1 | ~lane_of(reply)
    after.lengths = pair.lengths - setting.length_step[first_bit(led)] - setting.length_step[first_bit(reply)]
    after.shape = pair.shape - setting.shape_step[first_bit(led)] - setting.shape_step[first_bit(reply)]
    after.leader = pair.leader ^ beats(setting, reply, led)
    after.tricks = pair.tricks - 1
    return after
