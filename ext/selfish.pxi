# The door to the selfish search. Included by _search.pyx.

from outcomes cimport Scores, at, counted_from, only, tricks_in
from position cimport Trick, with_card
from selfish cimport Ending, Finding, go_on as outcome_from


cdef tuple by_seat(const Root* root, Scores outcome):
    cdef Scores tricks = counted_from(tricks_in(outcome), 3 - root.leader)
    return at(tricks, 0), at(tricks, 1), at(tricks, 2)


def selfish_values(Searcher searcher not None, tuple layout, rivals, bint each_card):
    """Return the tricks by seat, and if asked a list of (legal card, the same after it). Void if stopped."""
    cdef Root root
    cdef Ending ending
    cdef Finding found = Finding(outcome=0, ranks=0)
    cdef Trick trick
    cdef int seat
    read_root(&root, layout)
    searcher.is_selfish, ending.position = True, root.position
    ending.backward = ending.sure = ending.sure_ranks = 0
    for seat in range(3):
        if rivals[seat] == (seat + 1) % 3:
            ending.backward |= only(~<Scores>0, (seat + 3 - root.leader) % 3)
    cdef Cards legal = legal_cards(&root.position, &root.trick, root.turn), cards = legal if each_card else 0
    if legal:
        with nogil:
            found = outcome_from(&searcher.search, &ending, &root.trick, root.turn)
    now, after = by_seat(&root, found.outcome), []
    while cards and not searcher.search.limits.stopped:
        trick = with_card(&root.position, &root.trick, root.turn, first(cards))
        with nogil:
            found = outcome_from(&searcher.search, &ending, &trick, root.turn + 1)
        after.append((root.real[first_bit(cards)], by_seat(&root, found.outcome)))
        cards &= cards - 1
    searcher.catch_signal()
    return now, after
