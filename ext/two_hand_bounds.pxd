# Tricks that one of two hands is sure of without any search, and the ranks that make them sure.
#
# The way in is `is_sure`. Each test asks for `want` >= 1 tricks and, only if it succeeds, adds to `ranks`.

from bits cimport (
    EACH, LANE, Cards, Counts, at_or_below, before_first, count_each, first, first_bit, least_each, total,
    where_at_least,
)
from piles cimport Pair, Setting, covered_of, free_of, trumps_of
from ranks cimport Ranks, down_to


ctypedef struct Winners:  # For each suit, about the seat that holds its best card.
    Cards high            # Its cards that beat all of the enemy's,
    Cards cards           # and those of them that are free.
    Cards drawn           # The lanes in which the enemy must drop all its cards under those, so small ones win too.
    Counts rounds         # How often it can lead the suit and win, ruffs apart.
    Counts opposed        # How many of those rounds are won by rank.
    Counts followed       # How many the enemy must follow to.
    Cards topped[2]       # By seat, the lanes that this is about.


cdef inline Winners find_winners(const Setting* setting, const Pair* pair) noexcept nogil:
    cdef Winners found
    cdef Cards one = pair.live & setting.owned[0], other = pair.live ^ one
    found.high = one & before_first(other) | other & before_first(one)
    found.cards = found.high & ~pair.covered
    found.topped[0] = where_at_least(found.high & one, EACH)
    found.topped[1] = ~found.topped[0]
    cdef Counts own = pair.lengths & found.topped[0] | pair.lengths >> 4 & found.topped[1]
    cdef Counts enemy = pair.lengths & found.topped[1] | pair.lengths >> 4 & found.topped[0]
    cdef Counts tops = count_each(found.cards), following = free_of(enemy, 0)
    found.drawn = where_at_least(tops, enemy & 0xF0F * EACH)  # One covered card counts as 256.
    found.rounds = tops ^ (tops ^ free_of(own, 0)) & found.drawn
    found.opposed = tops ^ (tops ^ following) & found.drawn
    found.followed = least_each(tops, following)
    return found


cdef inline bint trumps_bring(Cards own, Cards enemy, int surplus, int want, Ranks* ranks) noexcept nogil:
    """Whether some trumps, `surplus` more than the enemy's, win `want` tricks however the play goes.

    Covered or not, each is played at some time, and only a higher one can beat it.
    """
    cdef Cards left = own | enemy, card
    cdef int ahead = 0
    if want <= max(surplus, 0):
        return True
    while left & own:
        card = first(left)
        ahead += 1 if card & own else -1
        if ahead == want:
            ranks[0] |= 2 * card - 1
            return True
        left ^= card
    return False


cdef inline Ranks ranks_to_cash(const Winners* winners, Counts rounds, int want) noexcept nogil:
    """The ranks behind `want` tricks out of `rounds`."""
    cdef Ranks ranks = 0
    cdef Cards left
    cdef int start, cashed, by_rank
    for start in range(0, 64, 16):
        cashed = min(want, <int>(rounds >> start & 15))
        want -= cashed
        left, by_rank = winners.cards & LANE << start, min(cashed, <int>(winners.opposed >> start & 15))
        while by_rank > 1:
            left &= left - 1
            by_rank -= 1
        ranks |= down_to(first(left)) if by_rank > 0 else 0
    return ranks


cdef inline bint digs_out(
    const Setting* setting, const Pair* pair, const Winners* winners, int seat, int exits, int want, Ranks* ranks
) noexcept nogil:
    """Whether a seat that controls the trumps can free `want` covered side winners, losing the lead `exits` times."""
    cdef Cards own = pair.live & setting.owned[seat], buried = winners.high & own & pair.covered & ~setting.trumps
    cdef Cards covers = own & pair.covering if buried else 0, found = 0, under
    cdef bint loses
    while covers:
        under, loses = setting.under[first_bit(covers)] & buried, not first(covers) & winners.cards & ~setting.trumps
        if under and exits >= loses:
            exits -= loses
            found |= under
            want -= 1
            if want == 0:
                ranks[0] |= at_or_below(found & where_at_least(pair.live ^ own, EACH))
                return True
        covers &= covers - 1
    return False


cdef inline bint outwaits(
    const Setting* setting, const Pair* pair, const Winners* winners, int seat, Counts rounds, int want, Ranks* ranks
) noexcept nogil:
    """Whether a seat can keep `want` side winners, and one in each suit of `rounds`, until such a suit is led.

    It has a card to throw on each of the other leads, but not those that lie under the cards that it keeps.
    """
    cdef Cards suits = where_at_least(rounds, EACH)
    cdef Counts enemy = free_of(pair.lengths, 1 - seat) + covered_of(pair.lengths, 1 - seat) & suits
    cdef Counts stoppers = where_at_least(enemy, EACH) & EACH
    cdef Cards kept = setting.owned[seat] & (winners.cards | winners.drawn) & suits
    if total(enemy) - total(count_each(kept & pair.covering)) < max(want, total(stoppers)):
        return False
    ranks[0] |= (2 * before_first(winners.cards) + EACH) & stoppers * LANE
    return True


cdef inline bint cashes_safely(
    const Setting* setting, const Pair* pair, const Winners* winners, int seat, Counts safe, int want, Ranks* ranks
) noexcept nogil:
    """Whether a seat has `want` tricks from its sure trumps and `safe` side winners, which cannot be ruffed.

    If it is not on lead it must first get in: by a free trump that is sure to win, as it ruffs rather than discard;
    or by waiting.
    """
    cdef Cards own = pair.live & setting.owned[seat] & setting.trumps, enemy = pair.live & setting.trumps ^ own
    cdef int trumps = trumps_of(setting, pair, seat), against = trumps_of(setting, pair, 1 - seat)
    cdef int free = free_of(pair.lengths, seat) & setting.trumps, side = min(total(safe), want)
    cdef Ranks found = 0
    if trumps >= want and trumps_bring(own, enemy, trumps - against, want, ranks):
        return True
    if not trumps_bring(own, enemy, trumps - against, want - side, &found) or not (
        seat == pair.leader
        or trumps_bring(own & ~pair.covered, enemy, free - against, 1, &found)
        or outwaits(setting, pair, winners, seat, safe, side, &found)
    ):
        return False
    ranks[0] |= found | ranks_to_cash(winners, safe, side)
    return True


cdef inline bint is_sure(
    const Setting* setting, const Pair* pair, const Winners* winners, int seat, bint leads, int want, Ranks* ranks
) noexcept nogil:
    """Whether a seat has `want` tricks from its trumps and the winners of its side suits.

    A seat *controls* the trumps if, once on lead, it has as many free ones as the enemy has in all. It draws what it
    can. After that, a ruffed winner costs the enemy a trump, which makes one more of its own good to get in with.
    Without control, only the winners that the enemy must follow to count.
    """
    cdef int trumps = trumps_of(setting, pair, seat), against = trumps_of(setting, pair, 1 - seat)
    cdef int exits = <int>(free_of(pair.lengths, seat) & setting.trumps) + leads - against - 1
    cdef bint controls = exits >= 0  # It can lose the lead that often, and still do so.
    cdef Counts rounds = winners.rounds & winners.topped[seat] & ~setting.trumps
    cdef Counts followed = winners.followed & winners.topped[seat]
    cdef Counts safe = followed & ~setting.trumps if against else rounds
    cdef Counts cashed = rounds | followed & setting.trumps if controls else followed
    cdef int left = want - max(trumps - against, 0), short = left - total(cashed)
    if (leads or controls) if short <= 0 else controls and digs_out(setting, pair, winners, seat, exits, short, ranks):
        ranks[0] |= ranks_to_cash(winners, cashed, left)
        return True
    return trumps + total(safe) >= want and cashes_safely(setting, pair, winners, seat, safe, want, ranks)
