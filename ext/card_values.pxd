# The guarantees after each card that may be played next.

from bits cimport Cards, first, first_bit
from guarantee cimport Search
from moves cimport legal_cards, run_from
from position cimport Trick, with_card
from root cimport Range, Root, anything, guess_tricks, narrow


ctypedef struct CardValues:
    Range now
    int size         # One entry for each run of equals:
    Cards card[16]   # the position's bit that is played for it,
    Cards real[16]   # all its real cards,
    Range after[16]  # and the guarantees once it is played.


cdef inline void list_runs(CardValues* values, const Root* root) noexcept nogil:
    cdef Cards legal = legal_cards(&root.position, &root.trick, root.turn), run
    values.now, values.size = anything(root), 0
    while legal:
        run = run_from(legal, first(legal))
        values.card[values.size], values.real[values.size], values.after[values.size] = first(legal), 0, values.now
        legal ^= run
        while run:
            values.real[values.size] |= root.real[first_bit(run)]
            run &= run - 1
        values.size += 1


cdef inline void value_runs(Search* search, Root* root, int seat, CardValues* values) noexcept nogil:
    """Fill in one seat. No card raises its own player's guarantee, and none lowers another seat's."""
    cdef Trick trick = root.trick
    cdef int turn = root.turn, i
    narrow(search, root, seat, guess_tricks(root, seat), &values.now)
    cdef int guess = values.now.lower[seat]
    for i in range(values.size):
        root.trick, root.turn = with_card(&root.position, &trick, turn, values.card[i]), turn + 1
        if seat == (root.leader + turn) % 3:
            values.after[i].upper[seat] = values.now.upper[seat]
        else:
            values.after[i].lower[seat] = values.now.lower[seat]
        narrow(search, root, seat, guess, &values.after[i])
        guess = values.after[i].lower[seat]
    root.trick, root.turn = trick, turn
