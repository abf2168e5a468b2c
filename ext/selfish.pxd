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
    cdef Trick trick = empty_trick(position)
    found = best_card(search, ending, &trick, 0, window)
    if not search.limits.stopped:
        remember_outcome(&search.table, key, position, window, found)
    return found


cdef inline Finding best_card(
    Search* search, Ending* ending, const Trick* trick, int turn, Scores window
) noexcept nogil:
    """Find the outcome that one turn likes best.

    The first card is solved exactly. While the best so far lies outside the window, the others are asked only
    for something better and inside it. One that fails this is doubtful: it may be better, but outside. That
    matters as soon as a card does land inside, so the doubtful ones are then asked again, without the window.
    """
    cdef Position* position = &ending.position
    cdef Cards legal = legal_cards(position, trick, turn), untried = distinct(legal), doubtful = 0, settled
    cdef Finding found
    if not several(untried):
        found = after_card(search, ending, trick, turn, window, untried)
        found.ranks |= ranks_for_equals(legal, untried, found.ranks)
        return found
    cdef Scores best = OUTSIDE, better = 0, asked = 0
    cdef Ranks ranks = 0
    cdef Queue queue
    position.lone = turn
    cdef Cards card = line_up(&queue, search.weights, position, trick, turn, (position.tricks + 2) // 3, untried)
    while True:
        found = after_card(search, ending, trick, turn, asked, card)
        settled = untried & settled_by(card, found.ranks)
        untried ^= settled
        ranks |= found.ranks | ranks_for_equals(legal, card, found.ranks)
        if found.outcome == OUTSIDE:
            doubtful |= settled if asked != better else 0
        elif only(found.outcome, turn) >= better:
            best, better = found.outcome, only(found.outcome, turn) + (ONE << 16 * turn)
            if is_inside(best, window):
                untried |= doubtful if window != only(window, turn) else 0
                doubtful, asked = 0, better
            else:
                asked = most_each(window, better)
            if (untried or doubtful) and is_empty(most_each(asked, ending.sure), ending.backward, position.tricks):
                ranks = found.ranks | ending.sure_ranks  # The other cards no longer matter.
                return Finding(outcome=best if is_inside(best, window) else OUTSIDE, ranks=ranks)
        if not untried:
            return Finding(outcome=OUTSIDE if doubtful else best, ranks=ranks)
        card = most_promising(&queue, untried) if several(untried) else untried


cdef inline Finding after_card(
    Search* search, Ending* ending, const Trick* before, int turn, Scores window, Cards card
) noexcept nogil:
    cdef Trick trick = with_card(&ending.position, before, turn, card)
    search.limits.nodes += 1
    if turn < 2:
        return best_card(search, ending, &trick, turn + 1, window)
    cdef Scores gained = scores_of(ONE << 16 * trick.winner, ending.backward)
    if ending.position.tricks == 1:
        return Finding(outcome=gained, ranks=ranks_in_trick(&trick))
    cdef Ending after
    after.backward = counted_from(ending.backward, trick.winner)
    window = counted_from(less(window, gained), trick.winner)
    if is_empty(window, after.backward, ending.position.tricks - 1):
        return Finding(outcome=OUTSIDE, ranks=ranks_in_trick(&trick))
    after.position = after_trick(&ending.position, &trick, search.pext)
    cdef Swaps swaps = sort_side_suits(&after.position)
    cdef Finding found = outcome_of(search, &after, window)
    if found.outcome != OUTSIDE:
        found.outcome = counted_from(found.outcome, 3 - trick.winner) + gained
    found.ranks = ranks_before_trick(&trick, unsorted(&swaps, found.ranks))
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
