# The environments' one space of actions. A set of actions is one word, with a bit for each:
#
#     0 .. 51                            52 .. 55    56         57        58     59
#     a card: 13 * suit + rank - 2       S H D C     no trump   misère    yes    pass

from libc.stdint cimport uint64_t

from before_play cimport returnable, top_suits
from bits cimport ONE, Cards, first_bit
from state cimport (
    CAUGHT, DISCARD, GIVE, OVER, PASS, PLAY, REDEAL, RETURN, TRUMP, YES,
    State, call_move, legal_cards, swap_sevens, trump_lane,
)

cdef enum:
    CARDS = 52
    CONTRACTS = 6
    SAY_YES = CARDS + CONTRACTS
    SAY_PASS = SAY_YES + 1
    ACTIONS = SAY_PASS + 1
    FOUR_SUITS = 15  # As a set of contracts.


cdef inline uint64_t card_actions(Cards cards) noexcept nogil:
    return cards & 0x1FFF | (cards >> 16 & 0x1FFF) << 13 | (cards >> 32 & 0x1FFF) << 26 | (cards >> 48 & 0x1FFF) << 39


cdef inline int suits_in(Cards lanes) noexcept nogil:
    """A bit for each lane whose lowest bit is set."""
    return <int>(lanes & 1 | lanes >> 15 & 2 | lanes >> 30 & 4 | lanes >> 45 & 8)


cdef inline int legal_calls(const State* state) noexcept nogil:
    """A bit for each contract that the caller may name."""
    return suits_in(top_suits(state.turned)) if state.turned else (1 << state.game.contracts) - 1 & ~state.spent


cdef inline uint64_t legal_actions(const State* state, Cards put_away) noexcept nogil:
    """`put_away` is the part of a discard that has been chosen."""
    cdef Cards hand = state.hand[state.to_act]
    cdef uint64_t yes = ONE << SAY_YES, no = ONE << SAY_PASS
    if state.phase == PLAY:
        return card_actions(swap_sevens(state.game, state.trump, legal_cards(state)))
    if state.phase == TRUMP:
        return <uint64_t>legal_calls(state) << CARDS | (yes if state.game.deferring and not state.turned else 0)
    if state.phase == GIVE:
        return card_actions(hand) | (0 if state.game.must_give else no)
    if state.phase == RETURN:
        return card_actions(returnable(state))
    if state.phase == DISCARD:
        return card_actions(hand & ~put_away)
    if state.phase == CAUGHT:
        return <uint64_t>FOUR_SUITS << CARDS | no
    if state.phase == REDEAL and swap_sevens(state.game, state.trump, hand) & trump_lane(state.trump):
        return no
    return 0 if state.phase == OVER else yes | no


cdef inline uint64_t move_of(int action) noexcept nogil:
    """The move of state.pxd, with a card as it is printed."""
    if action < CARDS:
        return ONE << action + 3 * (action // 13)
    if action < SAY_YES:
        return call_move(action - CARDS)
    return YES if action == SAY_YES else PASS


cdef inline int number_of(Cards card) noexcept nogil:
    return first_bit(card) - 3 * (first_bit(card) >> 4)
