# What each card is worth with all the hands face up. One style of the policy learns from this.

from libc.stdint cimport int8_t
from libc.string cimport memset

from bits cimport Cards
from card_values cimport CardValues, list_runs, value_runs
from guarantee cimport Search
from network cimport Options
from root cimport Layout, Root, set_up
from state cimport State
from table cimport Pattern, clear

cdef enum:
    CELLS = 1 << 20


cdef inline void start_search(Search* search, const int8_t* order, void* cells) noexcept nogil:
    memset(search, 0, sizeof(Search))
    search.weights, search.limits.next_poll = order, 1ULL << 63
    search.table.cells, search.table.capacity = <Pattern*>cells, CELLS
    clear(&search.table)


cdef inline void find_shares(Search* search, const State* state, const Cards* trick, const Options* options,
                             double* shares) noexcept nogil:
    """Each option's share of the tricks left, less a third of them. For three hands, with no high sevens."""
    cdef Layout layout
    cdef Root root
    cdef CardValues values
    cdef int seat, turn, option, run
    cdef const int* sure
    layout.leader, layout.turn, layout.trump = (state.to_act + 3 - state.turn) % 3, state.turn, state.trump
    layout.promoted[0] = layout.promoted[1] = 0
    layout.must_trump = state.game.must_trump
    for seat in range(3):
        layout.hand[seat] = state.hand[seat]
    for turn in range(state.turn):
        layout.trick[turn] = trick[turn]
        layout.hand[(layout.leader + turn) % 3] |= trick[turn]
    set_up(&root, &layout)
    list_runs(&values, &root)
    for seat in range(3):
        value_runs(search, &root, seat, &values)
    for option in range(options.count):
        for run in range(values.size):
            if values.real[run] & options.moves[option]:
                sure = values.after[run].lower
                shares[option] = sure[state.to_act] - (sure[0] + sure[1] + sure[2]) / 3.0
