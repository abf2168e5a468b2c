# Choosing by the policy, and playing a hand out with it in every seat.

from libc.stdint cimport uint64_t

from before_play cimport apply
from card_facts cimport can_claim, list_cards
from hand_facts cimport list_choices
from network cimport STYLES, Network, Options, best_option, score
from state cimport OVER, PLAY, State, play_card

cdef enum:
    SEATINGS = STYLES * STYLES


cdef inline void seat_styles(State* state, uint64_t luck) noexcept nogil:
    """Pick one of the seatings. Over all of them, any two seats have each pair of styles once."""
    cdef int seating = luck % <uint64_t>SEATINGS
    state.style[0], state.style[1] = seating % STYLES, seating // STYLES
    state.style[2] = (state.style[0] + state.style[1]) % STYLES


cdef inline void weigh_options(const Network* net, const State* state, Options* options) noexcept nogil:
    """List what the seat to act might do, with the policy's scores."""
    if state.phase == PLAY:
        list_cards(net, state, options)
        score(net, state.style[state.to_act], options)
    else:
        list_choices(net, state, options)
        score(net, 0, options)


cdef inline void play_out(const Network* net, State* state) noexcept nogil:
    cdef Options options
    while state.phase < PLAY:
        weigh_options(net, state, &options)
        apply(state, options.moves[best_option(&options)])
    while state.phase == PLAY:
        list_cards(net, state, &options)
        if options.count == 1 and can_claim(state):
            state.won[state.to_act] += state.left
            state.phase = OVER
        else:
            score(net, state.style[state.to_act], &options)
            play_card(state, options.moves[best_option(&options)])
