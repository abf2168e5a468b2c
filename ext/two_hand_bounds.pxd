# Tricks that one of two hands is sure of without any search, and the ranks that make them sure.

from bits cimport (
    LANE, Cards, Counts, before_first, count_each, first, least_each, total, where_at_least,
)
from piles cimport Pair, Setting, free_of, trumps_of
from ranks cimport Ranks, down_to


cdef inline bint trumps_bring(const Setting* setting, const Pair* pair, int seat, int want, Ranks* ranks) noexcept nogil:
    """Whether a seat's trumps win `want` tricks. Covered or not, each is played, and only a higher one beats it."""
    cdef int length = trumps_of(setting, pair, seat), ahead = 0
    cdef Cards left = pair.live & setting.trumps, own = left & setting.owned[seat], card
    if length < want:
        return False
    if length - trumps_of(setting, pair, 1 - seat) >= want or want <= 0:
        return True
    while left & own:
        card = first(left)
        ahead += 1 if card & own else -1
        if ahead == want:
            ranks[0] |= 2 * card - 1
            return True
        left ^= card
    return False


cdef inline Ranks ranks_of_best(Cards cards, int count) noexcept nogil:
    """The ranks as far as the best `count` of one suit's cards."""
    cdef Cards card = 0
    while count > 0 and cards:
        card = first(cards)
        cards ^= card
        count -= 1
    return down_to(card) if card else 0


cdef inline bint leader_cashes(const Setting* setting, const Pair* pair, int want, Ranks* ranks) noexcept nogil:
    """Whether the leader has `want` tricks from its trumps and the side-suit winners that it can lead now."""
    cdef Cards own = pair.live & setting.owned[pair.leader], enemy = pair.live ^ own
    cdef Cards winners = own & ~pair.covered & before_first(enemy)
    cdef Counts following = free_of(pair.lengths, 1 - pair.leader), rounds = count_each(winners)
    # Where the enemy has no covered card and must drop the rest, small cards win too.
    cdef Cards drawn = where_at_least(rounds, following) & where_at_least(0, enemy & pair.covered)
    cdef bint may_ruff = enemy & setting.trumps != 0, draws = may_ruff and drawn & setting.trumps != 0
    cdef Ranks found = 0
    cdef int start, cashed, side
    rounds = (rounds & ~drawn | free_of(pair.lengths, pair.leader) & drawn) & ~setting.trumps
    if may_ruff and not draws:
        rounds = least_each(rounds, following)
    side = min(total(rounds), want)
    if draws:
        cashed = trumps_of(setting, pair, pair.leader)
        if side + cashed < want:
            return False
        side = want - cashed
        found = ranks_of_best(winners & setting.trumps, following & 15)
    elif not trumps_bring(setting, pair, pair.leader, want - side, &found):
        return False
    for start in range(0, 64, 16):
        cashed = min(side, <int>(rounds >> start & 15))
        if cashed > 0 and enemy & LANE << start:
            found |= ranks_of_best(
                winners & LANE << start, min(cashed, <int>(following >> start & 15)) if drawn >> start & 1 else cashed
            )
        side -= max(cashed, 0)
    ranks[0] |= found
    return True
