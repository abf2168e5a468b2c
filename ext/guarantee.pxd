# The yes/no search: can the lone seat take `need` more tricks against the other two in league?
# In misère it is asked to lose that many.

from libc.stdint cimport int8_t, uint64_t

from bits cimport Cards, first_bit, lane_of, several
from bounds cimport Winners, find_winners, lone_is_sure, pair_is_sure
from limits cimport Limits, must_stop, write_shared
from misere cimport lone_ducks, lone_is_stuck
from moves cimport candidates, legal_cards
from order cimport Queue, line_up, most_promising
from position cimport Position, Trick, after_trick, beaten_by_rank, empty_trick, is_misere, scores, with_card
from ranks cimport Ranks, ranks_before_trick, ranks_for_equals, ranks_in_trick, settled_by
from side_suits cimport Swaps, sort_side_suits, unsorted
from table cimport OWNERS, Bucket, Pattern, Table, add, covers, expect, find, key_of, pattern_of, promote, ranks_of
from team cimport Member, catch_up, claim, mixed, tell

# The ranks that mattered, with YES set if the lone seat succeeds.
ctypedef Ranks Proof

cdef extern from *:
    const uint64_t YES "(UINT64_C(1) << 63)"

cdef enum:
    SPLIT_FROM = 8


ctypedef struct Search:
    Table table
    Member member
    Limits limits
    const int8_t* weights
    bint pext
    bint sorts_suits  # Only in the deals where that saves more than it costs.


ctypedef struct Choice:  # One turn's progress through its cards.
    Cards legal
    Cards untried
    Cards card
    Proof wanted
    Proof proof
    Cards failed       # The cards that have failed, less those that a later failure also speaks for,
    Proof failure[64]  # and the proof for each, by its bit.
    Queue queue
    uint64_t name      # What a team knows this choice by, or 0 if it is not worth dividing.
    uint64_t* mark     # This thread's claim to the current card, or NULL.


cdef inline Proof can_take(Search* search, const Position* position, int need) noexcept nogil:
    """Answer at the start of a trick, for 1 <= need <= tricks. Void if the limits stopped it."""
    cdef Proof proof = 0
    cdef uint64_t key = key_of(position, SPLIT_FROM) | position.lone << 12 | <uint64_t>(need - 1) << 28
    expect(&search.table, key)
    if is_settled(position, need, &proof) or recall(search, key, position, &proof):
        return proof
    if is_misere(position):
        if need < position.tricks and recall(search, key + (1 << 28), position, &proof) and proof & YES:
            return proof
        if need > 1 and recall(search, key - (1 << 28), position, &proof) and not proof & YES:
            return proof
    if must_stop(&search.limits):
        return 0
    proof = lead(search, position, need)
    if not search.limits.stopped:
        remember(search, key, position, proof)
    return proof


cdef inline bint is_settled(const Position* position, int need, Proof* proof) noexcept nogil:
    """Whether either side has what it wants in sure tricks."""
    if is_misere(position):
        if not lone_ducks(position, need, proof):
            return position.lone == 0 and lone_is_stuck(position, position.tricks - need + 1, proof)
        proof[0] |= YES
        return True
    cdef Winners winners = find_winners(position)
    if lone_is_sure(position, &winners, need, proof):
        proof[0] |= YES
        return True
    return pair_is_sure(position, &winners, position.tricks - need + 1, proof)


# One function a turn, so that each is compiled for its own place in the trick.

cdef inline Proof lead(Search* search, const Position* position, int need) noexcept nogil:
    cdef Choice choice
    cdef Trick before = empty_trick(position), trick
    begin(&choice, search, position, &before, 0, need)
    while True:
        trick = with_card(position, &before, 0, choice.card)
        if is_over(&choice, search, play_second(search, position, &trick, need)):
            return choice.proof


cdef inline Proof play_second(Search* search, const Position* position, const Trick* before, int need) noexcept nogil:
    cdef Choice choice
    cdef Trick trick
    begin(&choice, search, position, before, 1, need)
    while True:
        trick = with_card(position, before, 1, choice.card)
        if is_over(&choice, search, play_third(search, position, &trick, need)):
            return choice.proof


cdef inline Proof play_third(Search* search, const Position* position, const Trick* before, int need) noexcept nogil:
    cdef Choice choice
    cdef Trick trick
    begin(&choice, search, position, before, 2, need)
    while True:
        trick = with_card(position, before, 2, choice.card)
        if is_over(&choice, search, gather(search, position, &trick, need)):
            return choice.proof


cdef inline Proof go_on(
    Search* search, const Position* position, const Trick* trick, int turn, int need
) noexcept nogil:
    """Answer from any point in a trick: `turn` cards of it have been played."""
    if turn == 0:
        return can_take(search, position, need)
    if turn == 1:
        return play_second(search, position, trick, need)
    return play_third(search, position, trick, need) if turn == 2 else gather(search, position, trick, need)


cdef inline void begin(
    Choice* choice, Search* search, const Position* position, const Trick* trick, int turn, int need
) noexcept nogil:
    choice.wanted, choice.failed = YES if turn == position.lone else 0, 0
    choice.legal = legal_cards(position, trick, turn)
    choice.card = choice.untried = candidates(position, trick, turn)
    choice.queue.size, choice.name, choice.mark = 0, 0, NULL
    if search.member.team_size and position.tricks >= search.member.claims_from:
        choice.name = mixed(mixed(mixed(position.lone + 4 * need, position.hand[0]), position.hand[1]), trick.played)
    if several(choice.untried):
        choice.card = line_up(&choice.queue, search.weights, position, trick, turn, need, choice.untried)


cdef inline bint is_over(Choice* choice, Search* search, Proof proof) noexcept nogil:
    """Take in the current card's result. Unless it succeeded or was the last, move to the next card."""
    search.limits.nodes += 1
    if choice.mark:
        write_shared(choice.mark, 0)
    if proof & YES == choice.wanted:
        choice.proof = proof
        return True
    cdef Cards settled = settled_by(choice.card, proof)
    choice.failure[first_bit(choice.card)] = proof | ranks_for_equals(choice.legal, choice.card, proof)
    choice.failed = choice.failed & ~settled | choice.card
    choice.untried &= ~settled
    if not choice.untried:
        choice.proof = all_failures(choice)
        return True
    if choice.name:
        choice.card = claim_card(choice, &search.member)
    else:
        choice.card = most_promising(&choice.queue, choice.untried) if several(choice.untried) else choice.untried
    return False


cdef inline Cards claim_card(Choice* choice, Member* member) noexcept nogil:
    """The next card that no other thread is searching. If there is none, join one of them."""
    cdef Cards free = choice.untried, card
    while free:
        card = most_promising(&choice.queue, free)
        choice.mark = claim(member, mixed(choice.name, card))
        if choice.mark:
            return card
        free ^= card
    return most_promising(&choice.queue, choice.untried)


cdef inline Proof all_failures(const Choice* choice) noexcept nogil:
    cdef Proof proof = 0
    cdef Cards cards = choice.failed
    while cards:
        proof |= choice.failure[first_bit(cards)]
        cards &= cards - 1
    return proof


cdef inline Proof gather(Search* search, const Position* position, const Trick* trick, int need) noexcept nogil:
    """Give a whole trick to its winner, and go on.

    A side that fails although it won this trick would usually fail whichever card of the winning suit had been
    highest. Proving that as well keeps the winner's rank out of the proof, so that one card speaks for many. In
    misère it also pays whenever the lone seat has no card of that suit in the trick.
    """
    cdef Proof proof = won_by(search, position, trick, trick.winner, need), anyhow = proof, other
    cdef Ranks deciding = ranks_in_trick(trick)
    cdef int turn
    cdef bint may_not_matter = (proof & YES != 0) != scores(position, trick.winner)
    if is_misere(position) and not position.hand[position.lone] & trick.played & lane_of(trick.best):
        may_not_matter = True
    if not may_not_matter or not deciding & ~proof:
        return proof | deciding
    for turn in range(3):
        if position.hand[turn] & beaten_by_rank(trick):
            other = won_by(search, position, trick, turn, need)
            if (other ^ proof) & YES or not deciding & ~other:
                return proof | deciding
            anyhow |= other
    return anyhow


cdef inline Proof won_by(
    Search* search, const Position* position, const Trick* trick, int winner, int need
) noexcept nogil:
    """Answer as if this turn had won the trick, whatever its cards."""
    need -= scores(position, winner)
    if need == 0 or need == position.tricks:
        return YES if need == 0 else 0
    cdef Position after = after_trick(position, trick, winner, search.pext)
    if not search.sorts_suits:
        return ranks_before_trick(trick, can_take(search, &after, need))
    cdef Swaps swaps = sort_side_suits(&after)
    return ranks_before_trick(trick, unsorted(&swaps, can_take(search, &after, need)))


# The key says what was needed, and a pattern keeps the answer as YES in its `odd` word.

cdef inline bint recall(Search* search, uint64_t key, const Position* position, Proof* proof) noexcept nogil:
    if search.member.team_size and search.limits.nodes >= search.member.next_look:
        catch_up(&search.member, &search.table, search.limits.nodes)
    cdef Bucket* bucket = find(&search.table, key)
    cdef Pattern* patterns = search.table.cells + bucket.start
    cdef Pattern here = pattern_of(position, OWNERS), known
    cdef int i
    for i in range(bucket.size - 1, -1, -1):
        if covers(patterns[i], here):
            known = promote(&search.table, bucket, i)
            proof[0] = ranks_of(known) | known.odd & YES
            return True
    return False


cdef inline void remember(Search* search, uint64_t key, const Position* position, Proof proof) noexcept nogil:
    cdef Pattern pattern = pattern_of(position, proof)
    pattern.odd |= proof & YES
    add(&search.table, key, pattern)
    if search.member.team_size and position.tricks >= search.member.news_from:
        tell(&search.member, key, pattern)
