# Choosing by the policy, and playing a hand out with it in every seat.

from before_play cimport apply
from card_facts cimport can_claim, list_cards
from hand_facts cimport list_choices
from network cimport Network, Options, best_option, score
from state cimport OVER, PLAY, State, play_card


cdef inline void weigh_options(const Network* net, const State* state, Options* options) noexcept nogil:
    """List what the seat to act might do, with the policy's scores."""
    if state.phase == PLAY:
        list_cards(net, state, options)
    else:
        list_choices(net, state, options)
    score(net, options)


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
            score(net, &options)
            play_card(state, options.moves[best_option(&options)])
