# A hand from the deal to the last trick, with what each seat has seen of it, and the rules of the cards.
# This and before_play.pxd are a fast copy of the referee, and the tests hold them to it.
#
# A move is one word: its cards; `call_move`, for a call; YES (defer, redeal, owe, take); or PASS.
# From the first lead on, high sevens are *promoted* to bits 13 and 14 of the trump's lane.

from libc.stdint cimport uint64_t

from bits cimport EACH, LANE, ONE, Cards, at_or_below, before_first, first, first_bit, highest, lane_of

cdef extern from *:
    const uint64_t YES "(UINT64_C(1) << 63)"
    const uint64_t PASS "UINT64_C(0)"

cdef enum:
    GIVE, TRUMP, REDEAL, OWE, PULL, RETURN, CAUGHT, SAND, DISCARD, PLAY, OVER

cdef enum:
    NO_TRUMP = 4
    MISERE = 5
    NOBODY = -1
    MOST_PILES = 10


ctypedef struct Game:
    Cards pack
    Cards sevens[2]  # The high sevens, the lower first, or 0.
    int seats, tricks, caller, call_cards, kitty_size, piles, keep_in_suit
    int quotas[3]
    int winning[3]   # By seat, the tricks that win the match at once, or more than there are.
    bint kitty_first, kitty_face_up, deferring, pulling, exchange, full_caught, full_caught_leads
    bint owing_tricks, no_trump_no_deal, must_give, turn_at_once, must_trump, may_leave_kitty, calls_first
    int contracts    # How many there are: the suits, and perhaps NO_TRUMP and MISERE.
    float later[20]  # What a caller gains from the contracts left: see `worth_later`.


ctypedef struct Debt:
    int debtor, creditor, tricks


ctypedef struct State:
    const Game* game
    uint64_t luck
    int phase, to_act, trump, caught
    Cards hand[3]      # In the play of 7-8, with the face-up cards.
    int style[3]       # In which each seat plays its cards.
    int spent          # A bit for each contract that the caller may not name again.
    int owed[3]        # Tricks promised, less those promised to the seat.

    Cards first_cards  # The caller's, at the call.
    Cards turned       # By deferring.
    Cards kitty        # While it lies on the table.
    Cards drawn        # In the pull under way.
    Cards given[3]     # To each seat, and not yet answered.
    Debt debts[2]
    int debt_count

    Cards live[3]      # By seat: the cards not yet played, less those that it knows to be out of play.
    Cards may[3][2]    # What each seat believes that the next and the one before may hold, from the cards it saw move.
    Cards voids[3]     # The lanes that each seat has shown out of.

    Cards trumps, led  # Lanes.
    Cards best         # The card that is winning the trick, and `winner` its seat.
    int turn, winner, left
    int won[3]

    Cards face_up, covering
    Cards hidden       # Seat 0's face-down cards.
    Cards top[MOST_PILES]
    Cards under[MOST_PILES]


cdef inline int after(const State* state, int seat) noexcept nogil:
    return 0 if seat + 1 == state.game.seats else seat + 1


cdef inline Cards trump_lane(int trump) noexcept nogil:
    return 0 if trump >= NO_TRUMP else LANE << 16 * trump


cdef inline uint64_t call_move(int contract) noexcept nogil:
    """A suit's lowest bit. No trump and misère take the second bits of the first two lanes."""
    return ONE << 16 * (contract & 3) + (contract >> 2)


cdef inline int contract_of(uint64_t move) noexcept nogil:
    return first_bit(move) >> 4 | (first_bit(move) & 1) << 2


cdef inline Cards swap_sevens(const Game* game, int trump, Cards cards) noexcept nogil:
    """Promote the high sevens among the cards, or put promoted ones back."""
    cdef Cards both
    cdef int height
    if game.sevens[0] and trump < NO_TRUMP:
        for height in range(2):
            both = game.sevens[height] | ONE << 16 * trump + 13 + height
            if cards & both:
                cards ^= both
    return cards


cdef inline Cards lowest(Cards cards) noexcept nogil:
    """The bottom card of each lane."""
    return cards & before_first(cards) + EACH


cdef inline Cards above(Cards card) noexcept nogil:
    return lane_of(card) & 0 - 2 * card


cdef inline bint beats(Cards card, Cards best, Cards trumps) noexcept nogil:
    return card & above(best) != 0 or (card & trumps != 0 and not best & trumps)


cdef inline void show(State* state, int viewer, int holder, Cards cards) noexcept nogil:
    cdef int place = holder != after(state, viewer)
    if viewer != holder:
        state.may[viewer][place] |= cards
        state.may[viewer][1 - place] &= ~cards


cdef inline void begin_play(State* state) noexcept nogil:
    cdef const Game* game = state.game
    cdef int seat, pile, trump = state.trump
    for pile in range(game.seats * game.piles):
        state.hand[pile // game.piles] |= state.top[pile]
        state.top[pile] = swap_sevens(game, trump, state.top[pile])
        state.under[pile] = swap_sevens(game, trump, state.under[pile])
        state.covering |= state.top[pile]
        state.hidden |= state.under[pile] if pile < game.piles else 0
    state.face_up = state.covering
    for seat in range(3):
        state.hand[seat] = swap_sevens(game, trump, state.hand[seat])
        state.live[seat] = swap_sevens(game, trump, state.live[seat] & ~(state.kitty if game.kitty_face_up else 0))
        state.may[seat][0] = swap_sevens(game, trump, state.may[seat][0])
        state.may[seat][1] = swap_sevens(game, trump, state.may[seat][1])
    state.phase, state.trumps, state.left = PLAY, trump_lane(trump), game.tricks
    state.to_act = state.caught if state.caught != NOBODY and game.full_caught_leads else 0


cdef inline Cards legal_cards(const State* state) noexcept nogil:
    cdef Cards hand = state.hand[state.to_act]
    return hand & state.led or (hand & state.trumps if state.game.must_trump and state.turn else 0) or hand


cdef inline void uncover(State* state) noexcept nogil:
    """Turn the card under each top that has been played."""
    cdef Cards bare = state.covering & ~state.live[0]
    cdef int pile
    if bare:
        state.covering ^= bare
        for pile in range(MOST_PILES):
            if state.top[pile] & bare:
                state.hand[not state.under[pile] & state.hidden] |= state.under[pile]
                state.face_up |= state.under[pile]


cdef inline void play_card(State* state, Cards card) noexcept nogil:
    cdef int other, seat = state.to_act
    state.hand[seat] &= ~card
    for other in range(3):
        state.live[other] &= ~card
    if not state.turn:
        state.led, state.best, state.winner = lane_of(card), card, seat
    else:
        if not card & state.led:
            state.voids[seat] |= state.led | (state.trumps if state.game.must_trump and not card & state.trumps else 0)
        if beats(card, state.best, state.trumps):
            state.best, state.winner = card, seat
    state.turn += 1
    state.to_act = after(state, seat)
    if state.turn == state.game.seats:
        state.won[state.winner] += 1
        state.left -= 1
        state.to_act, state.turn, state.led, state.best = state.winner, 0, 0, 0
        state.phase = PLAY if state.left else OVER
    if state.covering and (not state.turn or state.game.turn_at_once):
        uncover(state)


cdef inline int tricks_up(const State* state, int seat) noexcept nogil:
    """What a finished hand pays the seat."""
    cdef const Game* game = state.game
    if state.trump == MISERE:
        return game.quotas[2 - seat] - state.won[seat]
    if state.caught == NOBODY:
        return state.won[seat] - game.quotas[seat] - state.owed[seat]
    cdef int stake = game.tricks - game.quotas[seat] if seat == state.caught else -game.quotas[seat]
    return stake if state.won[state.caught] == game.tricks else -stake


cdef inline Cards one_of(Cards cards) noexcept nogil:
    """The top card of the first suit."""
    return first(highest(cards))
