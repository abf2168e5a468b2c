# The choices before the first lead, each described by the hand that it leaves its seat with.

from libc.stdint cimport uint64_t

from before_play cimport returnable, top_suits
from bits cimport EACH, LANE, ONE, Cards, first, highest, lane_of, lane_start
from card_facts cimport CARD_ROWS
from luck cimport size_of
from network cimport MOST_OPTIONS, Network, Options, count_in, whose, whose_lowest
from state cimport (
    CAUGHT, DISCARD, GIVE, MISERE, NO_TRUMP, OWE, PASS, REDEAL, RETURN, TRUMP, YES,
    Game, State, above, after, call_move, lowest, swap_sevens, trump_lane,
)
from sure cimport sure_winners

cdef enum:
    CALLING, GIVING, RETURNING, DISCARDING_BLIND, DISCARDING, ANSWERING, QUESTIONS

cdef enum:  # As in card_facts.pxd.
    HOLDINGS = CARD_ROWS
    CALL = HOLDINGS + QUESTIONS * 3 * 9 * 32
    GIFT = CALL + 2 * 3 * 2 * 2
    RETURNED = GIFT + 3 * 3 * 14
    DISCARDED = RETURNED + 3 * 2 * 2 * 9
    ANSWER = DISCARDED + 2 * 2 * 5
    ROWS = ANSWER + 2 * 3 * 2


cdef inline void add(const Network* net, Options* options, uint64_t move, int question, int detail,
                     Cards hand, Cards live, int trump, Cards marked) noexcept nogil:
    """Add an option. Each suit of `hand` is a trump, or else is or is not one of the lanes `marked`."""
    cdef int* row = options.own[options.count]
    cdef int suit, role
    for suit in range(4):
        role = 1 if suit == trump else 2 if marked >> 16 * suit & LANE else 0
        row[suit] = HOLDINGS + ((question * 3 + role) * 9 + min(count_in(net, hand >> 16 * suit), 8)) * 32
        if trump == MISERE:
            row[suit] += whose_lowest(net, hand >> 16 * suit, (live | hand) >> 16 * suit)
        else:
            row[suit] += whose(net, hand >> 16 * suit, (live | hand) >> 16 * suit)
    row[4] = detail
    options.moves[options.count] = move
    options.count += 1


cdef inline void start_list(Options* options) noexcept nogil:
    options.count, options.shared_count, options.own_count = 0, 0, 5


cdef inline void list_calls(const Network* net, const Game* game, Cards hand, Cards turned, int spent,
                            Options* options) noexcept nogil:
    cdef uint64_t allowed = top_suits(turned) if turned else EACH
    cdef int suit, seen = 1 if turned else 2 * (size_of(hand) > 5)
    cdef int detail = CALL + ((game.kitty_first * 3 + seen) * 2 + (game.sevens[0] != 0)) * 2
    start_list(options)
    for suit in range(4):
        if allowed >> 16 * suit & 1 and not spent >> suit & 1:
            add(net, options, ONE << 16 * suit, CALLING, detail,
                swap_sevens(game, suit, hand), swap_sevens(game, suit, game.pack), suit, 0)
    for suit in range(NO_TRUMP, game.contracts):  # These borrow rows that their network has no other use for.
        if not spent >> suit & 1:
            add(net, options, call_move(suit), GIVING if suit == MISERE else RETURNING, GIFT + suit, hand, game.pack,
                suit, 0)
    if game.deferring and not turned:
        add(net, options, YES, CALLING, detail + 1, hand, game.pack, NO_TRUMP, ~PASS)


cdef inline void list_gifts(const Network* net, const State* state, Options* options) noexcept nogil:
    """The lowest card of each suit. The suit given in counts as the trump."""
    cdef Cards card, hand = state.hand[state.to_act], cards = lowest(hand), pack = state.game.pack
    cdef Cards given = state.given[0] | state.given[1] | state.given[2]
    cdef int caller = state.game.caller, again, height
    cdef int pair = 1 if state.to_act == caller else 2 if state.debts[0].debtor == caller else 0
    while cards:
        card = first(cards)
        cards ^= card
        again, height = min(size_of(given & lane_of(card)), 2), size_of(pack & above(card))
        add(net, options, card, GIVING, GIFT + (pair * 3 + again) * 14 + height,
            hand ^ card, pack, lane_start(card) >> 4, given)
    if not (state.game.must_give and hand):
        add(net, options, PASS, GIVING, GIFT + pair * 3 * 14 + 13, hand, pack, NO_TRUMP, given)


cdef inline void list_returns(const Network* net, const State* state, Options* options) noexcept nogil:
    """The lowest card of each suit that may go."""
    cdef const Game* game = state.game
    cdef int seat = state.to_act, trump = state.trump, ahead = state.debts[0].debtor == after(state, seat), height
    cdef Cards hand = swap_sevens(game, trump, state.hand[seat]), pack = swap_sevens(game, trump, game.pack)
    cdef Cards card, cards = lowest(swap_sevens(game, trump, returnable(state)))
    while cards:
        card = first(cards)
        cards ^= card
        height = min(size_of(pack & above(card)), 8)
        add(net, options, swap_sevens(game, trump, card), RETURNING,
            RETURNED + ((seat * 2 + ahead) * 2 + (card & trump_lane(trump) != 0)) * 9 + height,
            hand ^ card, pack, trump, card)


cdef inline void add_discards(const Network* net, const Game* game, int trump, Cards hand, Cards chosen, int count,
                              int from_suit, Options* options) noexcept nogil:
    """Every way to add `count` cards from the bottoms of the suits, or in misère the tops, to those `chosen`."""
    cdef int suit, trumps
    cdef Cards left
    if count:
        for suit in range(from_suit, 4):
            left = hand & ~chosen & LANE << 16 * suit
            if left:
                add_discards(net, game, trump, hand, chosen | (highest(left) if trump == MISERE else first(left)),
                             count - 1, suit, options)
    elif options.count < MOST_OPTIONS:
        trumps = min(size_of(chosen & trump_lane(trump)), 4)
        add(net, options, chosen, DISCARDING if game.kitty_first else DISCARDING_BLIND,
            DISCARDED + (game.kitty_first * 2 + game.may_leave_kitty) * 5 + trumps,
            hand ^ chosen, game.pack ^ chosen, trump, chosen)


cdef inline void list_discards(const Network* net, const Game* game, int trump, Cards hand,
                               Options* options) noexcept nogil:
    start_list(options)
    add_discards(net, game, trump, hand, 0, game.kitty_size, 0, options)


cdef inline void list_answers(const Network* net, const State* state, Options* options) noexcept nogil:
    """To "do you want a new deal?" or "will you owe a trick?"."""
    cdef Cards hand = swap_sevens(state.game, state.trump, state.hand[state.to_act])
    cdef Cards pack = swap_sevens(state.game, state.trump, state.game.pack)
    cdef int detail = ANSWER + ((state.phase == OWE) * 3 + state.to_act) * 2
    add(net, options, PASS, ANSWERING, detail, hand, pack, state.trump, 0)
    if state.phase == OWE or not hand & trump_lane(state.trump):
        add(net, options, YES, ANSWERING, detail + 1, hand, pack, state.trump, 0)


cdef inline uint64_t sure_full_caught(const State* state) noexcept nogil:
    """A trump with which the hand and the sand are sure of every trick, or PASS. It is too rare to be learned."""
    cdef Cards cards = state.hand[state.to_act] | state.kitty
    cdef int suit
    for suit in range(4 if state.game.full_caught_leads else 0):
        if sure_winners(cards, state.game.pack & ~cards, trump_lane(suit)) >= state.game.tricks:
            return ONE << 16 * suit
    return PASS


cdef inline void list_choices(const Network* net, const State* state, Options* options) noexcept nogil:
    cdef const Game* game = state.game
    cdef Cards hand = state.hand[state.to_act]
    start_list(options)
    if state.phase == TRUMP:
        list_calls(net, game, hand if game.call_cards == game.tricks else state.first_cards | state.turned,
                   state.turned, state.spent, options)
    elif state.phase == GIVE:
        list_gifts(net, state, options)
    elif state.phase == RETURN:
        list_returns(net, state, options)
    elif state.phase == DISCARD:
        list_discards(net, game, state.trump, hand, options)
    elif state.phase == REDEAL or state.phase == OWE:
        list_answers(net, state, options)
    if not options.count:  # A pull is blind, and the sand is always worth taking, as it can go straight back.
        options.count, options.moves[0] = 1, sure_full_caught(state) if state.phase == CAUGHT else YES
