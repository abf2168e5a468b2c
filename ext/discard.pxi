# The door to discard.pxd, included by _search.pyx.

from discard cimport Discards, count_discards, list_candidates, next_discard, try_discard


cdef int read_discards(Discards* discards, tuple hands, int trump, int leader, Cards kitty, Cards allowed) except -1:
    cdef Layout* layout = &discards.layout
    layout.hand[0], layout.hand[1], layout.hand[2] = hands
    layout.trump, layout.leader, layout.turn = trump, read_seat(leader), 0
    layout.promoted[0] = layout.promoted[1] = 0
    discards.held, discards.size = layout.hand[discards.seat] | kitty, total(count_each(kitty))
    if not is_sound(layout):
        raise ValueError("not a position")
    if kitty & (layout.hand[0] | layout.hand[1] | layout.hand[2] | ~(0x1FFF * EACH)) or not 1 <= discards.size <= 4:
        raise ValueError("not a kitty")
    if allowed & ~discards.held:
        raise ValueError("not the seat's cards")
    list_candidates(discards, allowed)
    return 0


def choose_discard(
    Searcher searcher not None, tuple hands, int trump, bint must_trump, int leader, int seat, Cards kitty,
    Cards allowed, signed char to_beat=-1, progress=None,
):
    """Return (guarantee, cards) for the seat that gets `kitty` and throws as many of the `allowed` cards.

    If no discard guarantees more than `to_beat`, that is returned with no cards. In misère, both count tricks lost.
    """
    cdef Discards discards
    cdef Search* search = &searcher.search
    cdef double pause = INFINITY if progress is None else 0.05, until
    cdef int by_round[2]
    cdef bint more = True
    discards.seat, discards.best, discards.guarantee = read_seat(seat), 0, to_beat
    discards.layout.must_trump = must_trump
    read_discards(&discards, hands, trump, leader, kitty, allowed)
    searcher.turn_to(discards.layout.hand[0], discards.layout.hand[1])
    count_discards(&discards, by_round)
    # The first round's few discards take longer than all the second's, so each is many steps of progress.
    cdef int steps = 1 + 2 * by_round[1] // max(by_round[0], 1), done = 0, count = steps * by_round[0] + by_round[1]
    while more and not search.limits.stopped:
        if progress is not None:
            progress(done, count)
        with nogil:
            until = seconds() + pause
            while more and not search.limits.stopped and seconds() < until:
                more = next_discard(&discards)
                if more:
                    try_discard(search, &discards)
                    done += 1 if discards.round else steps
        searcher.catch_signal()
    if progress is not None and not more:
        progress(count, count)
    return discards.guarantee, discards.best
