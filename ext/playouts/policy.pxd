# Choosing by the policy, and playing a hand out with it in every seat.

from libc.stdint cimport uint64_t

from before_play cimport apply
from card_facts cimport can_claim, list_cards
from hand_facts cimport list_choices
from luck cimport size_of
from network cimport SCORE_SCALE, STYLES, Network, Options, best_option, for_contract, score
from state cimport GIVE, NO_TRUMP, OVER, PLAY, TRUMP, Game, State, contract_of, play_card, trump_lane

cdef enum:
    SEATINGS = STYLES * STYLES
    CALL_UNITS = 2  # Of score, to a trick.


cdef inline void seat_styles(State* state, uint64_t luck) noexcept nogil:
    """Pick one of the seatings. Over all of them, any two seats have each pair of styles once."""
    cdef int seating = luck % <uint64_t>SEATINGS
    state.style[0], state.style[1] = seating % STYLES, seating // STYLES
    state.style[2] = (state.style[0] + state.style[1]) % STYLES


cdef inline float worth_later(const Game* game, int spent) noexcept nogil:
    return game.later[4 * (4 - size_of(spent & 15)) + (~spent >> 4 & 3)]


cdef inline void score_calls(const Network* net, const Game* game, int spent, Options* options) noexcept nogil:
    """Where each contract is named once, the network has learned what it gains now, and the match adds its price."""
    cdef int option
    cdef float later
    score(net, 0, options)
    for option in range(options.count if game.contracts > NO_TRUMP else 0):
        later = worth_later(game, spent | 1 << contract_of(options.moves[option]))
        options.scores[option] = 8 * (options.scores[option] + <int>(later * (<int>CALL_UNITS * <int>SCORE_SCALE)))


cdef inline void weigh_options(const Network* net, const State* state, Options* options) noexcept nogil:
    """List what the seat to act might do, with the policy's scores."""
    cdef int option
    net = for_contract(net, state.trump)
    if state.phase == PLAY:
        list_cards(net, state, options)
        score(net, state.style[state.to_act], options)
        return
    list_choices(net, state, options)
    if state.phase == TRUMP:
        score_calls(net, state.game, state.spent, options)
        return
    score(net, 0, options)
    for option in range(options.count if state.phase == GIVE else 0):  # It learned to give before any trump is known.
        if options.moves[option] & trump_lane(state.trump):
            options.scores[option] += 10 * <int>SCORE_SCALE


cdef inline void play_out(const Network* net, State* state) noexcept nogil:
    cdef Options options
    while state.phase < PLAY:
        weigh_options(net, state, &options)
        apply(state, options.moves[best_option(&options)])
    net = for_contract(net, state.trump)
    while state.phase == PLAY:
        list_cards(net, state, &options)
        if options.count == 1 and can_claim(state):
            state.won[state.to_act] += state.left
            state.phase = OVER
        else:
            score(net, state.style[state.to_act], &options)
            play_card(state, options.moves[best_option(&options)])
