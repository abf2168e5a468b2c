# The selfish search: each of three seats plays for its own best score (max^n). Scores are in outcomes.pxd.
#
# Every function here returns the exact outcome, or OUTSIDE if it has proved that the outcome is not inside
# the window. With a window of 0 it is always exact. Like guarantee.pxd, it is a partition search.

from libc.stdint cimport uint64_t

from bits cimport ONE, Cards, Counts, most_each, several
from guarantee cimport Search
from limits cimport must_stop
from moves cimport distinct, legal_cards
from order cimport Queue, line_up, most_promising
from outcomes cimport (
    TRICK, TURNS, Scores, at, counted_from, friends_tricks_in, in_nibbles, is_empty, is_inside, less, only,
    scores_of, tricks_in,
)
from position cimport Position, Trick, after_trick, empty_trick, with_card
from ranks cimport Ranks, ranks_before_trick, ranks_for_equals, ranks_in_trick, settled_by
from selfish_bounds cimport is_out_of_reach, sure_in_trumps
from side_suits cimport Swaps, sort_side_suits, unsorted
from table cimport OWNERS, Bucket, Pattern, Table, add, covers, find, key_of, pattern_of, promote, ranks_of

cdef extern from *:
    const uint64_t SELFISH_KEY "(UINT64_C(2) << 60)"
    const uint64_t OUTSIDE "(UINT64_C(1) << 48)"

cdef enum:
    # Shorter endings are met so often, with so many windows, that solving them once and for all is quicker.
    WINDOWS_FROM = 6
    SPLIT_FROM = 5


ctypedef struct Ending:  # A position at the start of a trick.
    Position position
    Counts backward     # The rivals, as in outcomes.pxd.
    Scores sure         # A window that the outcome is inside whatever is played, or 0,
    Ranks sure_ranks    # and the ranks that make it so.


ctypedef struct Finding:
    Scores outcome
    Ranks ranks


ctypedef struct Choice:  # One turn's progress through its cards.
    Cards legal
    Cards untried
    Cards doubtful
    Cards card
    Finding best
    Scores better  # The window of the outcomes that this turn prefers to the best so far,
    Scores asked   # and the one that the current card is searched with.
    Queue queue    # Empty if there is only one card.


cdef inline Finding outcome_of(Search* search, Ending* ending, Scores window) noexcept nogil:
    """Answer at the start of a trick. Void if the limits stopped it."""
    cdef Position* position = &ending.position
    cdef Finding found = Finding(outcome=OUTSIDE, ranks=0)
    cdef uint64_t friends = (ending.backward & 1) + (ending.backward >> 15 & 2) + (ending.backward >> 30 & 4)
    cdef uint64_t key = SELFISH_KEY | key_of(position, SPLIT_FROM) | friends << 28
    if recall_outcome(&search.table, key, position, window, &found) or must_stop(&search.limits):
        return found
    if window and is_out_of_reach(position, ending.backward, window, &found.ranks):
        return found
    if position.tricks < WINDOWS_FROM:
        window = 0
    ending.sure_ranks = 0
    ending.sure = sure_in_trumps(position, &ending.sure_ranks)
    found = lead(search, ending, window)
    if not search.limits.stopped:
        remember_outcome(&search.table, key, position, window, found)
    return found


# One function a turn, so that each is compiled for its own place in the trick.

cdef inline Finding lead(Search* search, Ending* ending, Scores window) noexcept nogil:
    cdef Choice choice
    cdef Trick before = empty_trick(&ending.position), trick
    begin(&choice, search, &ending.position, &before, 0, window)
    while True:
        trick = with_card(&ending.position, &before, 0, choice.card)
        if is_over(&choice, search, ending, 0, window, play_second(search, ending, &trick, choice.asked)):
            return choice.best


cdef inline Finding play_second(Search* search, Ending* ending, const Trick* before, Scores window) noexcept nogil:
    cdef Choice choice
    cdef Trick trick
    begin(&choice, search, &ending.position, before, 1, window)
    while True:
        trick = with_card(&ending.position, before, 1, choice.card)
        if is_over(&choice, search, ending, 1, window, play_third(search, ending, &trick, choice.asked)):
            return choice.best


cdef inline Finding play_third(Search* search, Ending* ending, const Trick* before, Scores window) noexcept nogil:
    cdef Choice choice
    cdef Trick trick
    begin(&choice, search, &ending.position, before, 2, window)
    while True:
        trick = with_card(&ending.position, before, 2, choice.card)
        if is_over(&choice, search, ending, 2, window, gather(search, ending, &trick, choice.asked)):
            return choice.best


cdef inline Finding go_on(Search* search, Ending* ending, const Trick* trick, int turn) noexcept nogil:
    """The exact outcome from any point in a trick: `turn` cards of it have been played."""
    if turn == 0:
        return lead(search, ending, 0)
    if turn == 1:
        return play_second(search, ending, trick, 0)
    return play_third(search, ending, trick, 0) if turn == 2 else gather(search, ending, trick, 0)


cdef inline void begin(
    Choice* choice, Search* search, Position* position, const Trick* trick, int turn, Scores window
) noexcept nogil:
    """Pick the first card. It is solved exactly, unless it is the only one."""
    choice.legal = legal_cards(position, trick, turn)
    choice.card = choice.untried = distinct(choice.legal)
    choice.best, choice.asked = Finding(outcome=OUTSIDE, ranks=0), window
    choice.doubtful = choice.better = choice.queue.size = 0
    if several(choice.untried):
        position.lone, choice.asked = turn, 0
        choice.card = line_up(
            &choice.queue, search.weights, position, trick, turn, (position.tricks + 2) // 3, choice.untried
        )


cdef inline bint is_over(
    Choice* choice, Search* search, const Ending* ending, int turn, Scores window, Finding found
) noexcept nogil:
    """Take in the current card's result. Unless the turn's best is now known, move to the next card.

    While the best so far lies outside the window, the other cards are asked only for something better and inside
    it. One that fails this is doubtful: it may be better, but outside. That matters as soon as a card does land
    inside, so the doubtful ones are then asked again, without the window.
    """
    cdef Cards settled = choice.untried & settled_by(choice.card, found.ranks)
    search.limits.nodes += 1
    choice.untried ^= settled
    choice.best.ranks |= found.ranks | ranks_for_equals(choice.legal, choice.card, found.ranks)
    if not choice.queue.size:
        choice.best.outcome = found.outcome
        return True
    if found.outcome == OUTSIDE:
        choice.doubtful |= settled if choice.asked != choice.better else 0
    elif only(found.outcome, turn) >= choice.better:
        choice.best.outcome, choice.better = found.outcome, only(found.outcome, turn) + (ONE << 16 * turn)
        if is_inside(found.outcome, window):
            choice.untried |= choice.doubtful if window != only(window, turn) else 0
            choice.doubtful, choice.asked = 0, choice.better
        else:
            choice.asked = most_each(window, choice.better)
        if (choice.untried or choice.doubtful) and is_empty(
            most_each(choice.asked, ending.sure), ending.backward, ending.position.tricks
        ):
            choice.best.ranks = found.ranks | ending.sure_ranks  # The other cards no longer matter.
            choice.best.outcome = found.outcome if is_inside(found.outcome, window) else OUTSIDE
            return True
    if not choice.untried:
        choice.best.outcome = OUTSIDE if choice.doubtful else choice.best.outcome
        return True
    choice.card = most_promising(&choice.queue, choice.untried) if several(choice.untried) else choice.untried
    return False


cdef inline Finding gather(Search* search, const Ending* ending, const Trick* trick, Scores window) noexcept nogil:
    """Give a whole trick to its winner, and go on unless that leaves nothing inside the window."""
    cdef Scores gained = scores_of(ONE << 16 * trick.winner, ending.backward)
    if ending.position.tricks == 1:
        return Finding(outcome=gained, ranks=ranks_in_trick(trick))
    cdef Ending after
    after.backward = counted_from(ending.backward, trick.winner)
    window = counted_from(less(window, gained), trick.winner)
    if is_empty(window, after.backward, ending.position.tricks - 1):
        return Finding(outcome=OUTSIDE, ranks=ranks_in_trick(trick))
    after.position = after_trick(&ending.position, trick, trick.winner, search.pext)
    cdef Swaps swaps = sort_side_suits(&after.position)
    cdef Finding found = outcome_of(search, &after, window)
    if found.outcome != OUTSIDE:
        found.outcome = counted_from(found.outcome, 3 - trick.winner) + gained
    found.ranks = ranks_before_trick(trick, unsorted(&swaps, found.ranks)) | ranks_in_trick(trick)
    return found


# A pattern's top nibbles hold three scores, of at most 15 tricks: the own tricks in `odd`, the friends' in
# `even`. They are the outcome if the last nibble of `odd` is set, and else a window that it lies outside.

cdef inline bint recall_outcome(
    Table* table, uint64_t key, const Position* position, Scores window, Finding* found
) noexcept nogil:
    cdef Bucket* bucket = find(table, key)
    cdef Pattern* patterns = table.cells + bucket.start
    cdef Pattern here = pattern_of(position, OWNERS), known
    cdef Scores scores
    cdef int i
    for i in range(bucket.size - 1, -1, -1):
        known = patterns[i]
        if covers(known, here):
            scores = TRICK * (known.odd >> 12 & 15 * TURNS) + (known.even >> 12 & 15 * TURNS)
            if known.odd >> 60 or is_inside(window, scores):
                found[0] = Finding(outcome=scores if known.odd >> 60 else OUTSIDE, ranks=ranks_of(known))
                promote(table, bucket, i)
                return True
    return False


cdef inline void remember_outcome(
    Table* table, uint64_t key, const Position* position, Scores window, Finding found
) noexcept nogil:
    cdef Pattern pattern = pattern_of(position, found.ranks)
    cdef Scores scores = in_nibbles(window) if found.outcome == OUTSIDE else found.outcome
    pattern.odd |= tricks_in(scores) << 12 | <uint64_t>(found.outcome != OUTSIDE) << 60
    pattern.even |= friends_tricks_in(scores) << 12
    add(table, key, pattern)
