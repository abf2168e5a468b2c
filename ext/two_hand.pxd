# The yes/no search for two hands with piles: can seat 0 take `need` more tricks?
#
# It is a partition search like guarantee.pxd. In a pattern the piled cards stand as a third hand; which of
# them is which follows from the key, but only within one deal, so every deal starts with an empty table.

from libc.stdint cimport uint64_t

from bits cimport Cards, at_or_below, first, lane_of, several
from limits cimport Limits, must_stop
from piles cimport Pair, Setting, after_both, lower_equals, playable, run_from, shifted
from ranks cimport Ranks, down_to
from table cimport Bucket, Pattern, Table, add, covers, expect, find, ranks_of
from two_hand_bounds cimport Winners, find_winners, is_sure
from two_hand_order cimport Outlook, best_scored, look_out, score_cards
from units cimport Units

# The ranks that mattered, with TAKES set if seat 0 succeeds.
ctypedef Ranks Verdict

cdef extern from *:
    const uint64_t TAKES "(UINT64_C(1) << 63)"
    const uint64_t TWO_HAND_KEY "(UINT64_C(1) << 60)"

cdef enum:
    EITHER_WINNER_BELOW = 10  # Tricks. With more, the second search costs more than it saves.


ctypedef struct Duel:
    Table* table
    Limits* limits
    Setting setting
    const Units* weights


ctypedef struct Turn:  # One seat's progress through its cards.
    Cards loose
    Cards enemy
    Cards untried
    Cards card
    Verdict wanted
    Verdict verdict  # Until a card succeeds, what the failures rest on.
    int scores[64]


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
        odd=shifted(&duel.setting, pair.live & duel.setting.owned[0] | piled, pair.live, pair.closed),
        even=shifted(&duel.setting, pair.live & duel.setting.owned[1] | piled, pair.live, pair.closed),
    )
    if look_up(duel, key, pair, here, need, &verdict) or must_stop(duel.limits):
        return verdict
    verdict = try_leads(duel, pair, need)
    if not duel.limits.stopped:
        note(duel, key, pair, here, need, verdict)
    return verdict


cdef inline Verdict try_leads(Duel* duel, const Pair* pair, int need) noexcept nogil:
    cdef Outlook view
    cdef Turn turn
    look_out(&view, &duel.setting, pair, duel.weights, need)
    begin(&turn, duel, pair, &view, 0)
    while not is_over(&turn, duel, try_replies(duel, pair, &view, turn.card, need)):
        pass
    return turn.verdict


cdef inline Verdict try_replies(Duel* duel, const Pair* pair, const Outlook* view, Cards led, int need) noexcept nogil:
    cdef Turn turn
    begin(&turn, duel, pair, view, led)
    while not is_over(&turn, duel, gather(duel, pair, led, turn.card, need)):
        pass
    return turn.verdict


cdef inline void begin(Turn* turn, const Duel* duel, const Pair* pair, const Outlook* view, Cards led) noexcept nogil:
    cdef int seat = pair.leader ^ (led != 0)
    cdef Cards legal = playable(&duel.setting, pair, seat, led)
    turn.wanted, turn.verdict = 0 if seat else TAKES, 0
    turn.loose, turn.enemy = legal & ~pair.covering, pair.live & ~duel.setting.owned[seat]
    turn.card = turn.untried = legal & ~lower_equals(turn.loose, turn.enemy)
    if several(turn.untried):
        turn.card = score_cards(&duel.setting, pair, view, duel.weights, led, turn.untried, turn.scores)


cdef inline bint is_over(Turn* turn, Duel* duel, Verdict verdict) noexcept nogil:
    """Take in the current card's result. Unless it succeeded or was the last, move to the next card."""
    duel.limits.nodes += 1
    if verdict & TAKES == turn.wanted:
        turn.verdict = verdict
        return True
    turn.verdict |= verdict
    turn.untried ^= turn.card
    if turn.card & turn.loose & verdict:  # It spoke for its equals, so their ranks matter too.
        turn.verdict |= at_or_below(run_from(turn.card, turn.loose, turn.enemy))
    elif turn.card & turn.loose:  # Its rank did not matter, so the suit's other small loose cards fail as well.
        turn.untried &= ~(turn.loose & lane_of(turn.card) & ~verdict)
    turn.card = best_scored(turn.scores, turn.untried) if several(turn.untried) else turn.untried
    return not turn.card


cdef inline Verdict go_on(Duel* duel, const Pair* pair, Cards led, Cards reply, int need) noexcept nogil:
    """Answer from any point in a trick. A card that has not been played yet is 0."""
    cdef Outlook view
    if not led:
        return try_leads(duel, pair, need)
    if reply:
        return gather(duel, pair, led, reply, need)
    look_out(&view, &duel.setting, pair, duel.weights, need)
    return try_replies(duel, pair, &view, led, need)


cdef inline Verdict gather(Duel* duel, const Pair* pair, Cards led, Cards card, int need) noexcept nogil:
    """Give a whole trick to its winner, and go on."""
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
            verdict[0] = at_or_below(shifted(&duel.setting, ranks_of(known), pair.closed, pair.live))
            verdict[0] |= TAKES if known.odd >> 60 else 0
            return True
    return False


cdef inline void note(
    Duel* duel, uint64_t key, const Pair* pair, Pattern here, int need, Verdict verdict
) noexcept nogil:
    cdef Ranks ranks = shifted(&duel.setting, verdict, pair.live, pair.closed)
    cdef Pattern pattern = Pattern(odd=here.odd & ranks, even=here.even & ranks)
    if verdict & TAKES:
        pattern.odd |= <uint64_t>need << 60
    else:
        pattern.even |= <uint64_t>(pair.tricks - need + 1) << 60
    add(duel.table, key, pattern)
