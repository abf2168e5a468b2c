# Tricks that one of two hands is sure of without any search, and the ranks that make them sure.

from bits cimport LANE, Cards, Counts, before_first, count_each, first, least_each, total, where_at_least
from piles cimport Pair, Setting, free_of, trumps_of
from ranks cimport Ranks, down_to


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


cdef inline Ranks ranks_of_winners(Cards winners, Counts rounds, Counts contested, int want) noexcept nogil:
    """The ranks that matter in cashing `want` tricks from suits that give `rounds`, `contested` of them by rank."""
    cdef Ranks ranks = 0
    cdef Cards left
    cdef int start, cashed, by_rank
    for start in range(0, 64, 16):
        cashed = min(want, <int>(rounds >> start & 15))
        want -= cashed
        left, by_rank = winners & LANE << start, min(cashed, <int>(contested >> start & 15))
        while by_rank > 1:
            left &= left - 1
            by_rank -= 1
        ranks |= down_to(first(left)) if by_rank else 0
    return ranks


cdef inline bint is_sure(const Setting* setting, const Pair* pair, int seat, int want, Ranks* ranks) noexcept nogil:
    """Whether a seat has `want` tricks from its trumps and the free winners of its side suits.

    The seat that is not on lead may count those winners too if a free trump of its own is sure to win: it ruffs
    rather than discard until it gets in, and the leader cannot shorten a suit except by leading it.
    """
    cdef Cards own = pair.live & setting.owned[seat], enemy = pair.live ^ own
    cdef Cards winners = own & ~pair.covered & before_first(enemy)
    cdef Counts free = free_of(pair.lengths, seat), following = free_of(pair.lengths, 1 - seat)
    cdef Counts tops = count_each(winners)
    # Where the enemy has no covered card and must drop the rest, small cards win too.
    cdef Cards drawn = where_at_least(tops, following) & where_at_least(0, enemy & pair.covered)
    cdef Counts rounds = (tops & ~drawn | free & drawn) & ~setting.trumps
    cdef int trumps = trumps_of(setting, pair, seat), against = trumps_of(setting, pair, 1 - seat)
    cdef bint leads = seat == pair.leader, draws = leads and drawn & setting.trumps != 0
    cdef Ranks found = 0
    if against and not draws:
        rounds = least_each(rounds, following)
    cdef int side = total(rounds)
    if trumps + side < want:
        return False
    own, enemy = own & setting.trumps, enemy & setting.trumps
    if draws or want <= trumps - against:
        side = want - trumps
        found = ranks_of_winners(winners, setting.trumps, following, against) if draws else 0
    elif trumps >= want and trumps_bring(own, enemy, trumps - against, want, &found):
        side = 0
    elif not trumps_bring(own, enemy, trumps - against, want - side, &found):
        return False
    elif not (leads or trumps_bring(own & ~pair.covered, enemy, <int>(free & setting.trumps) - against, 1, &found)):
        return False
    if side > 0:
        found |= ranks_of_winners(winners, rounds, tops & ~drawn | following & drawn, min(side, want))
    ranks[0] |= found
    return True
