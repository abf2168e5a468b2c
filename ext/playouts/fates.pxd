# What becomes of one seat's cards when a hand is played out. The reasons for a choice are made from this.

from libc.stdint cimport uint64_t

from before_play cimport apply
from bits cimport Cards
from network cimport Network, Options, best_option
from policy cimport weigh_options
from state cimport OVER, PLAY, State, beats


ctypedef struct Fates:
    Cards won        # The seat's cards that took a trick,
    Cards ruffs      # and those of them that ruffed.
    Cards ruffed     # Its cards of a side suit that were winning until a trump was played.
    Cards taker      # The card that took the first trick to end,
    uint64_t winner  # and its seat.


cdef inline void watch_move(State* state, uint64_t move, int seat, Fates* fates) noexcept nogil:
    cdef Cards best = state.best
    cdef int winner = state.winner
    if state.phase == PLAY and state.turn:
        if beats(move, best, state.trumps):
            if winner == seat and move & state.trumps and not best & state.trumps:
                fates.ruffed |= best
            best, winner = move, state.to_act
        if state.turn + 1 == state.game.seats:
            if winner == seat:
                fates.won |= best
                fates.ruffs |= best & ~state.led
            if not fates.taker:
                fates.taker, fates.winner = best, winner
    apply(state, move)


cdef inline void watch_to_the_end(const Network* net, State* state, int seat, Fates* fates) noexcept nogil:
    cdef Options options
    while state.phase != OVER:
        weigh_options(net, state, &options)
        watch_move(state, options.moves[best_option(&options)], seat, fates)
