# The door to the selfish search. Included by _search.pyx.

cimport outcomes
cimport selfish


cdef tuple by_seat(const Root* root, outcomes.Scores outcome):
    cdef outcomes.Scores tricks = outcomes.counted_from(outcomes.tricks_in(outcome), 3 - root.leader)
    return outcomes.at(tricks, 0), outcomes.at(tricks, 1), outcomes.at(tricks, 2)


def selfish_values(Searcher searcher not None, tuple layout, rivals, bint each_card):
    """Return the tricks by seat, and if asked a list of (legal card, the same after it). Void if stopped."""
    cdef Root root
    cdef outcomes.Scores backward = 0
    cdef selfish.Finding found = selfish.Finding(outcome=0, ranks=0)
    cdef int seat
    read_root(&root, layout)
    for seat in range(3):
        if rivals[seat] == (seat + 1) % 3:
            backward |= outcomes.only(~<outcomes.Scores>0, (seat + 3 - root.leader) % 3)
    cdef Cards legal = legal_cards(&root.position, &root.trick, root.turn), cards = legal if each_card else 0
    if legal:
        with nogil:
            found = selfish.best_card(&searcher.search, &root.position, &root.trick, root.turn, backward, 0)
    now, after = by_seat(&root, found.outcome), []
    while cards and not searcher.search.limits.stopped:
        with nogil:
            found = selfish.after_card(
                &searcher.search, &root.position, &root.trick, root.turn, backward, 0, first(cards)
            )
        after.append((root.real[first_bit(cards)], by_seat(&root, found.outcome)))
        cards &= cards - 1
    searcher.catch_signal()
    return now, after
