# Tricks that a side is sure of without any search. The ways in are `lone_is_sure` and `pair_is_sure`.
#
# Each test asks for `want` >= 1 tricks and, if it succeeds, sets `ranks` to the ranks that it relied on.

from libc.stdint cimport uint64_t

from bits cimport (
    EACH, LANE, ONE, Cards, Counts,
    count_each, first, first_bit, least_each, less_each, most_each, total, where_at_least,
)
from position cimport VARIANT, Position, lengths_of, unlikely
from ranks cimport Ranks

cdef extern from *:
    const uint64_t BYTES "UINT64_C(0x0101010101010101)"
    const uint64_t SPREAD "UINT64_C(0x0002040810204081)"  # Multiplying moves bit i of seven to byte i.


ctypedef struct Winners:  # For each suit, about the hand that holds its best card.
    Counts rounds         # How often it can lead the suit and win, ruffs apart.
    Counts opposed        # How many rounds another hand can follow to.


cdef inline uint64_t suits_topped(const Position* position, int turn) noexcept nogil:
    return (position.hand[turn] & EACH) * LANE


cdef inline int trumps_of(const Position* position, int turn) noexcept nogil:
    return (position.lengths & position.trumps) >> 4 * turn & 15


cdef inline Winners find_winners(const Position* position) noexcept nogil:
    cdef Cards top_runs = 0
    cdef Counts own = 0, following = 0, everyone = 0
    cdef int turn
    for turn in range(3):
        top_runs |= position.hand[turn] & ~(position.hand[turn] + EACH)
        own |= lengths_of(position, turn) & suits_topped(position, turn)
        following |= lengths_of(position, (turn + 1) % 3) & suits_topped(position, turn)
        everyone += lengths_of(position, turn)
    cdef Counts tops = count_each(top_runs), opposed = most_each(following, everyone - own - following)
    return Winners(rounds=tops ^ (tops ^ own) & where_at_least(tops, opposed), opposed=opposed)


cdef inline Ranks ranks_to_cash(const Winners* winners, Counts rounds, int want) noexcept nogil:
    """The ranks behind `want` tricks out of `rounds`. Small cards win unopposed, whatever their rank."""
    cdef Ranks ranks = 0
    cdef int start, taken
    want = max(want, 0)
    for start in range(0, 64, 16):
        taken = min(want, <int>(rounds >> start & 15))
        want -= taken
        ranks |= (ONE << min(taken, <int>(winners.opposed >> start & 15))) - 1 << start
    return ranks


cdef inline bint wins_in_trumps(const Position* position, int turn, int want, Ranks* ranks) noexcept nogil:
    """Whether one hand's trumps bring its side `want` tricks, however the play goes.

    Every trump is played at some time, and each higher enemy trump can beat only one. So among all
    trumps, or the top few, what this hand holds beyond its enemies' number wins.
    """
    cdef bint alone = turn == position.lone
    cdef int length = trumps_of(position, turn)
    if length < want:
        return False
    cdef int everyone = trumps_of(position, 0) + trumps_of(position, 1) + trumps_of(position, 2)
    if length - (everyone - length if alone else trumps_of(position, position.lone)) >= want:
        ranks[0] = 0
        return True
    cdef Cards own = position.hand[turn], enemy = ~own if alone else position.hand[position.lone]
    cdef uint64_t steps = ((own & 127) * SPREAD & BYTES) - ((enemy & 127) * SPREAD & BYTES)
    cdef uint64_t enough = (steps + 128 - want) * BYTES & 128 * BYTES  # Byte i sums the top i + 1 trumps.
    if enough:
        ranks[0] = (2 << (first_bit(enough) >> 3)) - 1
    return enough != 0


cdef inline bint lone_cashes(const Position* position, const Winners* winners, int want, Ranks* ranks) noexcept nogil:
    """The lone seat leads: it draws trumps with its top ones, then takes side winners that nobody ruffs."""
    cdef Counts rounds = winners.rounds & suits_topped(position, 0), side = rounds & ~position.trumps, safe = side
    cdef int drawn = rounds & position.trumps, own = trumps_of(position, 0), turn, enemy = 0, left
    for turn in range(1, 3):
        left = max(trumps_of(position, turn) - drawn, 0)
        enemy += left
        safe = least_each(safe, lengths_of(position, turn) if left else side)
    cdef int sure = max(drawn, own - enemy)
    ranks[0] = 0
    if sure + total(safe) < want:
        if own - drawn >= enemy and sure + total(side) >= want:
            safe = side  # A ruffed winner is paid for by the trump that it costs them, which lets it back in.
        elif wins_in_trumps(position, 0, want - total(safe), ranks):
            sure = want - total(safe)
        else:
            return False
    ranks[0] |= ranks_to_cash(winners, safe | drawn, max(want - sure, 0) + drawn)
    return True


cdef inline bint pair_cashes(const Position* position, const Winners* winners, int want, Ranks* ranks) noexcept nogil:
    """One of the pair leads: it draws trumps, takes its side winners, then crosses to its partner's."""
    cdef int lone = position.lone, partner = 3 - lone
    cdef Counts rounds = winners.rounds & suits_topped(position, 0)
    cdef int drawn = rounds & position.trumps, enemy = max(trumps_of(position, lone) - drawn, 0)
    cdef Counts unruffed = lengths_of(position, lone) if enemy else 15 * EACH
    cdef Counts side = least_each(winners.rounds, unruffed) & ~position.trumps
    if unlikely(position.trumps & VARIANT):  # A hand that cannot follow its partner's winner must ruff it.
        if trumps_of(position, 0) > drawn:
            side = least_each(side, lengths_of(position, 0))
        if trumps_of(position, partner) > drawn:
            side = least_each(side, lengths_of(position, partner))
    cdef Counts across = side & suits_topped(position, partner)
    cdef Counts entries = where_at_least(least_each(across, lengths_of(position, 0)), EACH) & EACH
    side &= suits_topped(position, 0)
    cdef int sure = max(drawn, trumps_of(position, 0) - enemy)
    # A hand left with only trumps would have to ruff its partner's winner.
    cdef int room = position.tricks - max(trumps_of(position, 0), trumps_of(position, partner))
    cdef int cashed = min(total(side | (across if entries else 0)), room)
    ranks[0] = 0
    if sure + cashed >= want:
        cashed = max(want - sure, 0)
    elif not (
        wins_in_trumps(position, 0, want - cashed, ranks) or wins_in_trumps(position, partner, want - cashed, ranks)
    ):
        return False
    if cashed > total(side):
        ranks[0] |= first(entries)
        side |= across
    ranks[0] |= ranks_to_cash(winners, side | drawn, cashed + drawn)
    return True


cdef inline bint lone_gets_in(const Position* position, const Winners* winners, int want, Ranks* ranks) noexcept nogil:
    """One of the pair leads, but cannot keep the lone seat from its winners for ever."""
    cdef int lone = position.lone, partner = 3 - lone
    cdef Counts side = winners.rounds & suits_topped(position, lone) & ~position.trumps
    cdef int spare = trumps_of(position, lone) - trumps_of(position, 0) - trumps_of(position, partner)
    if spare > 0:  # It can always ruff its way in, and each of their trumps costs it one trick at most.
        if spare + total(side) < want:
            return False
        ranks[0] = ranks_to_cash(winners, side, want - spare)
        return True
    return total(side) >= want and lone_outwaits(position, winners, side, want, ranks)


cdef inline Counts unruffed_rounds(Counts own, Counts partner, Counts rounds, Cards trumps) noexcept nogil:
    """How long a hand must follow each suit, once it has discarded on its partner's leads among `rounds`."""
    if not own & trumps:
        return 15 * EACH
    return less_each(own, EACH * total(less_each(least_each(partner, rounds), own)))


cdef inline bint lone_outwaits(
    const Position* position, const Winners* winners, Counts side, int want, Ranks* ranks
) noexcept nogil:
    """The lone seat keeps its side winners until the pair have nothing else left to lead."""
    cdef Cards trumps = position.trumps
    cdef Counts one = lengths_of(position, 0), other = lengths_of(position, 3 - position.lone)
    cdef Counts longest = most_each(one, other)
    cdef Counts unruffed = least_each(unruffed_rounds(one, other, 0, trumps), unruffed_rounds(other, one, 0, trumps))
    cdef uint64_t stopped = where_at_least(least_each(least_each(side, longest), unruffed), EACH)
    cdef Counts rounds = longest & ~stopped | EACH & stopped
    if position.tricks - total(longest & ~stopped) < max(total(stopped & EACH), want):
        return False  # It would be squeezed out of a stopper or a winner.
    side = least_each(side, unruffed_rounds(one, other, rounds, trumps))
    side = least_each(side, unruffed_rounds(other, one, rounds, trumps))
    if stopped & ~where_at_least(side, EACH) or total(side) < want:
        return False
    ranks[0] = stopped & EACH | ranks_to_cash(winners, side, want)
    return True


cdef inline bint lone_sits_over(const Position* position, int want, Ranks* ranks) noexcept nogil:
    """The lone seat has the top `want` - 1 trumps, and one more that only the hand before it can beat.

    Until it wins a trick it plays after that hand, so it throws a small trump under each higher one; or takes the
    last with a top trump. If it wins with any other card, that trick does as well. On lead, it needs a card to exit.
    """
    cdef Cards own = position.hand[position.lone] & position.trumps, tops = (ONE << want - 1) - 1
    cdef Cards better = first(own & ~tops) - 1, behind = position.hand[(position.lone + 1) % 3]
    cdef int length = trumps_of(position, position.lone)
    if ~own & tops | behind & better | (2 * better + 1) >> length + (want > 1):
        return False
    ranks[0] = 2 * better + 1
    return position.lone != 0 or length < position.tricks


cdef inline bint pair_controls(
    const Position* position, const Winners* winners, int turn, int want, Ranks* ranks
) noexcept nogil:
    """One of the pair will be on lead with as many trumps as the lone seat, which can then only ruff at a cost.

    It draws trumps and takes all its side winners. It must lead now, or the lone seat must.
    """
    cdef int enemy = trumps_of(position, position.lone), spare = trumps_of(position, turn) - enemy
    cdef Counts rounds = winners.rounds & suits_topped(position, turn)
    rounds = rounds & ~position.trumps | min(<int>(rounds & position.trumps), enemy)
    if spare < (turn != 0) or spare + total(rounds) < want or unlikely(position.trumps & VARIANT):
        return False
    ranks[0] = ranks_to_cash(winners, rounds, want - spare)
    return True


cdef inline bint lone_is_sure(const Position* position, const Winners* winners, int want, Ranks* ranks) noexcept nogil:
    if position.lone == 0:
        return lone_cashes(position, winners, want, ranks) or lone_sits_over(position, want, ranks)
    return (
        wins_in_trumps(position, position.lone, want, ranks)
        or lone_gets_in(position, winners, want, ranks)
        or lone_sits_over(position, want, ranks)
    )


cdef inline bint pair_is_sure(const Position* position, const Winners* winners, int want, Ranks* ranks) noexcept nogil:
    if position.lone:
        return pair_cashes(position, winners, want, ranks) or pair_controls(position, winners, 0, want, ranks)
    cdef int longer = 1 + (trumps_of(position, 2) > trumps_of(position, 1))
    return (
        wins_in_trumps(position, 1, want, ranks)
        or wins_in_trumps(position, 2, want, ranks)
        or pair_controls(position, winners, longer, want, ranks)
    )
