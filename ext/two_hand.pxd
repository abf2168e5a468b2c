# The yes/no search for two hands with piles: can seat 0 take `need` more tricks?
#
# It is a partition search like guarantee.pxd. In a pattern the piled cards stand as a third hand; which of
# them is which follows from the key, but only within one deal, so every deal starts with an empty table.

from libc.stdint cimport int8_t, uint64_t

from bits cimport Cards, first, first_bit, lane_of, move_bits, several
from limits cimport Limits, must_stop
from piles cimport Pair, Setting, after_both, beats, down_to_last, lower_equals, playable, run_from
from ranks cimport Ranks, down_to
from table cimport Bucket, Pattern, Table, add, covers, expect, find, ranks_of
from two_hand_bounds cimport Winners, find_winners, is_sure
from two_hand_order cimport best_scored, score_cards

# The ranks that mattered, with TAKES set if seat 0 succeeds.
ctypedef Ranks Verdict

cdef extern from *:
    const uint64_t TAKES "(UINT64_C(1) << 63)"
    const uint64_t TWO_HAND_KEY "(UINT64_C(1) << 60)"

cdef enum:
    EITHER_WINNER_BELOW = 8  # Tricks. With more, the second search costs more than it saves.


ctypedef struct Duel:
    Table* table
    Limits* limits
    bint pext
    Setting setting
    const int8_t* weights


cdef inline Verdict first_takes(Duel* duel, const Pair* pair, int need) noexcept nogil:
    """Answer at the start of a trick, for 1 <= need <= tricks. Void if the limits stopped it."""
    cdef Verdict verdict = 0
    cdef uint64_t key = TWO_HAND_KEY | pair.shape | <uint64_t>pair.leader << 12
    expect(duel.table, key)
    cdef Winners winners = find_winners(&duel.setting, pair)
    cdef int leader = pair.leader, want = pair.tricks + 1 - need if leader else need
    if is_sure(&duel.setting, pair, &winners, leader, True, want, &verdict):
        return verdict | (0 if leader else TAKES)
    if is_sure(&duel.setting, pair, &winners, 1 - leader, False, pair.tricks + 1 - want, &verdict):
        return verdict | (TAKES if leader else 0)
    cdef Cards piled = pair.covering | pair.covered
    cdef Pattern here = Pattern(
        odd=shifted(duel, pair.live & duel.setting.owned[0] | piled, pair.live, pair.closed),
        even=shifted(duel, pair.live & duel.setting.owned[1] | piled, pair.live, pair.closed),
    )
    if look_up(duel, key, pair, here, need, &verdict) or must_stop(duel.limits):
        return verdict
    verdict = try_cards(duel, pair, 0, need)
    if not duel.limits.stopped:
        note(duel, key, pair, here, need, verdict)
    return verdict


cdef inline Verdict try_cards(Duel* duel, const Pair* pair, Cards led, int need) noexcept nogil:
    """Try the leads, or the replies to `led`, until one gives its seat what it wants."""
    cdef int seat = pair.leader ^ (led != 0)
    cdef Verdict wanted = 0 if seat else TAKES, failures = 0, verdict
    cdef Cards legal = playable(&duel.setting, pair, seat, led), loose = legal & ~pair.covering
    cdef Cards enemy = pair.live & ~duel.setting.owned[seat]
    cdef Cards untried = legal & ~lower_equals(loose, enemy), card
    cdef int scores[64]
    if several(untried):
        score_cards(&duel.setting, pair, duel.weights, led, need, untried, scores)
    while untried:
        card = best_scored(scores, untried) if several(untried) else untried
        verdict = try_card(duel, pair, led, need, card)
        if verdict & TAKES == wanted:
            return verdict
        failures |= verdict
        untried ^= card
        if card & loose & verdict:  # It spoke for its equals, so their ranks matter too.
            failures |= down_to_last(run_from(card, loose, enemy))
        elif card & loose:  # Its rank did not matter, so the suit's other small loose cards fail as well.
            untried &= ~(loose & lane_of(card) & ~verdict)
    return failures


cdef inline Verdict try_card(Duel* duel, const Pair* pair, Cards led, int need, Cards card) noexcept nogil:
    duel.limits.nodes += 1
    if not led:
        return try_cards(duel, pair, card, need)
    cdef Pair after = after_both(&duel.setting, pair, led, card)
    cdef Ranks deciding = down_to(first(led | card)) if card & lane_of(led) else 0
    cdef Verdict verdict = won_by_leader(duel, &after, need), other
    # A seat that fails although it won this trick would usually fail without it. Then the winner's rank is no matter.
    if deciding & ~verdict and (verdict & TAKES != 0) == after.leader and after.tricks < EITHER_WINNER_BELOW:
        after.leader ^= 1
        other = won_by_leader(duel, &after, need)
        if not (other ^ verdict) & TAKES and deciding & ~other:
            return verdict | other
    return verdict | deciding


cdef inline Verdict won_by_leader(Duel* duel, const Pair* after, int need) noexcept nogil:
    """Answer as if the next leader had won the last trick, which `need` still counts."""
    need -= after.leader == 0
    if need == 0 or need > after.tricks:
        return TAKES if need == 0 else 0
    return first_takes(duel, after, need)


cdef inline Cards shifted(const Duel* duel, Cards cards, Cards source, Cards target) noexcept nogil:
    """Move each card from the nth bit of `source` to the nth bit of `target`."""
    if duel.pext:
        return move_bits(cards, source, target)
    cdef Cards moved = 0
    while source:
        moved |= first(target) if cards & first(source) else 0
        source &= source - 1
        target &= target - 1
    return moved


# A pattern's top nibbles hold tricks that are sure: seat 0's in `odd`, seat 1's in `even`.

cdef inline bint look_up(
    Duel* duel, uint64_t key, const Pair* pair, Pattern here, int need, Verdict* verdict
) noexcept nogil:
    cdef Bucket* bucket = find(duel.table, key)
    cdef Pattern* patterns = duel.table.cells + bucket.start
    cdef uint64_t to_stop = pair.tricks - need + 1
    cdef Pattern known
    cdef int i
    for i in range(bucket.size - 1, -1, -1):
        known = patterns[i]
        if covers(known, here) and (known.odd >> 60 >= <uint64_t>need or known.even >> 60 >= to_stop):
            verdict[0] = down_to_last(shifted(duel, ranks_of(known), pair.closed, pair.live))
            verdict[0] |= TAKES if known.odd >> 60 else 0
            return True
    return False


cdef inline void note(
    Duel* duel, uint64_t key, const Pair* pair, Pattern here, int need, Verdict verdict
) noexcept nogil:
    cdef Ranks ranks = shifted(duel, verdict, pair.live, pair.closed)
    cdef Pattern pattern = Pattern(odd=here.odd & ranks, even=here.even & ranks)
    if verdict & TAKES:
        pattern.odd |= <uint64_t>need << 60
    else:
        pattern.even |= <uint64_t>(pair.tricks - need + 1) << 60
    add(duel.table, key, pattern)
