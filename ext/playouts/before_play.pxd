# The steps from the deal to the first lead, in the order of the referee's phases.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from bits cimport EACH, LANE, Cards, before_first, count_each, first, first_bit, highest, lane_of, where_at_least
from luck cimport pick
from state cimport (
    CAUGHT, DISCARD, GIVE, NO_TRUMP, NOBODY, OWE, PASS, PLAY, PULL, REDEAL, RETURN, SAND, TRUMP, YES,
    Game, State, after, begin_play, contract_of, play_card, show, swap_sevens,
)

cdef enum:
    SECOND_PACKET = 3


cdef inline void clear(State* state, const Game* game) noexcept nogil:
    """A hand with no cards yet, in which nobody has seen anything."""
    cdef int seat
    memset(state, 0, sizeof(State))
    state.game, state.trump, state.caught = game, NO_TRUMP, NOBODY
    for seat in range(3):
        state.live[seat] = state.may[seat][0] = state.may[seat][1] = game.pack


cdef inline void lay_piles(State* state, Cards cards) noexcept nogil:
    cdef int pile
    for pile in range(state.game.seats * state.game.piles):
        state.top[pile] = pick(&state.luck, cards, 1)
        state.under[pile] = pick(&state.luck, cards ^ state.top[pile], 1)
        cards ^= state.top[pile] | state.under[pile]


cdef inline void deal_afresh(State* state) noexcept nogil:
    """Shuffle and deal. The debts, the spent contracts and the styles stand."""
    cdef State old = state[0]
    cdef const Game* game = old.game
    cdef Cards rest = game.pack
    cdef int seat
    clear(state, game)
    state.luck, state.debt_count, state.debts[0], state.debts[1] = old.luck, old.debt_count, old.debts[0], old.debts[1]
    state.spent = old.spent
    for seat in range(game.seats):
        state.style[seat] = old.style[seat]
        state.hand[seat] = pick(&state.luck, rest, game.tricks - 2 * game.piles)
        rest ^= state.hand[seat]
    state.first_cards = pick(&state.luck, state.hand[game.caller], game.call_cards)
    state.kitty = 0 if game.piles else rest
    lay_piles(state, rest)
    open_phase(state, GIVE)


cdef inline void ask(State* state, int seat, int phase) noexcept nogil:
    state.to_act, state.phase = seat, phase


cdef inline void open_phase(State* state, int earliest) noexcept nogil:
    """Ask the first question that this hand has, from the phase `earliest` on."""
    cdef const Game* game = state.game
    cdef bint called = game.calls_first and state.trump != NO_TRUMP  # Only a suit brings the exchange.
    if earliest <= GIVE and game.exchange and state.debt_count and called == game.calls_first:
        ask(state, state.debts[0].creditor, GIVE)
    elif earliest <= TRUMP and not called:
        ask(state, game.caller, TRUMP)
    elif earliest <= REDEAL and game.no_trump_no_deal:
        ask(state, 0, REDEAL)
    elif earliest <= OWE and game.owing_tricks and state.debt_count:
        ask(state, state.debts[0].debtor, OWE)
    elif earliest <= PULL and game.pulling and state.debt_count:
        ask(state, state.debts[0].creditor, PULL)
    elif earliest <= CAUGHT and game.full_caught:
        ask(state, game.caller + 1, CAUGHT)
    elif earliest <= SAND and game.kitty_size:
        ask(state, game.caller if state.caught == NOBODY else state.caught, SAND if game.may_leave_kitty else DISCARD)
        if game.kitty_first and not game.may_leave_kitty:
            take_kitty(state)
    else:
        begin_play(state)


cdef inline void hand_over(State* state, int source, int target, Cards cards) noexcept nogil:
    state.hand[source] &= ~cards
    state.hand[target] |= cards
    show(state, source, target, cards)


cdef inline void show_all(State* state, int holder, Cards cards) noexcept nogil:
    cdef int viewer
    for viewer in range(state.game.seats):
        show(state, viewer, holder, cards)


cdef inline Cards above_lowest(Cards cards) noexcept nogil:
    """Every card that beats one of these in its suit."""
    return LANE * EACH & ~(before_first(cards) << 1 | EACH) & where_at_least(count_each(cards), EACH)


cdef inline void reply(State* state, int debtor, int giver, Cards cards) noexcept nogil:
    hand_over(state, debtor, giver, cards)
    state.may[giver][debtor != after(state, giver)] &= ~above_lowest(cards)


cdef inline void settle(State* state, int tricks) noexcept nogil:
    state.debts[0].tricks -= tricks
    if not state.debts[0].tricks:
        state.debts[0] = state.debts[1]
        state.debt_count -= 1


cdef inline void give(State* state, Cards card) noexcept nogil:
    cdef int giver = state.to_act, debtor = state.debts[0].debtor
    cdef Cards tops
    hand_over(state, giver, debtor, card)
    state.given[debtor] |= card
    settle(state, 1 if card else state.debts[0].tricks)
    if state.debt_count and state.debts[0].creditor == giver:
        return
    for debtor in range(3):
        tops = 0
        while state.given[debtor]:
            tops |= highest(state.hand[debtor] & ~tops & lane_of(state.given[debtor]))
            state.given[debtor] ^= first(state.given[debtor])
        reply(state, debtor, giver, tops)
    open_phase(state, GIVE)


cdef inline uint64_t top_suits(Cards turned) noexcept nogil:
    """The calls that the turned cards allow: the suits of the highest."""
    cdef int rank = 12
    while rank and not turned >> rank & EACH:
        rank -= 1
    return turned >> rank & EACH


cdef inline void call(State* state, uint64_t move) noexcept nogil:
    """A deferral may name the cards that it turns up."""
    cdef Cards hand = state.hand[state.to_act]
    if move & YES:
        state.turned = move ^ YES or pick(&state.luck, hand & ~state.first_cards or hand, SECOND_PACKET)
        show_all(state, state.to_act, state.turned)
        move = top_suits(state.turned)
    if move == first(move):
        state.trump = contract_of(move)
        if state.trump >= NO_TRUMP:
            state.debt_count = 0
        open_phase(state, GIVE if state.game.calls_first and state.debt_count else REDEAL)


cdef inline Cards returnable(const State* state) noexcept nogil:
    cdef Cards hand = swap_sevens(state.game, state.trump, state.hand[state.to_act])
    hand &= where_at_least(count_each(hand), (state.game.keep_in_suit + 1) * EACH)
    return swap_sevens(state.game, state.trump, hand) & ~state.drawn


cdef inline void take_kitty(State* state) noexcept nogil:
    state.hand[state.to_act] |= state.kitty
    if state.game.kitty_face_up:
        show_all(state, state.to_act, state.kitty)
    state.kitty = 0


cdef inline void ask_next_seat(State* state) noexcept nogil:
    if state.to_act + 1 < state.game.seats:
        state.to_act += 1
    else:
        open_phase(state, state.phase + 1)


cdef inline void apply(State* state, uint64_t move) noexcept nogil:
    """Carry out a legal move. A pull may name its card."""
    cdef int seat = state.to_act, debtor = state.debts[0].debtor, creditor = state.debts[0].creditor
    if state.phase == PLAY:
        play_card(state, move)
    elif state.phase == GIVE:
        give(state, move)
    elif state.phase == TRUMP:
        call(state, move)
    elif state.phase == PULL and move == PASS:
        settle(state, 1)
        open_phase(state, OWE)
    elif state.phase == PULL:
        state.drawn = move & ~YES or pick(&state.luck, state.hand[debtor], 1)
        hand_over(state, debtor, creditor, state.drawn)
        state.phase = RETURN
    elif state.phase == RETURN:
        hand_over(state, creditor, debtor, move)
        settle(state, 1)
        open_phase(state, OWE)
    elif state.phase == DISCARD:
        state.hand[seat] &= ~move
        state.live[seat] &= ~move
        take_kitty(state)
        begin_play(state)
    elif move == PASS:
        if state.phase == OWE:
            ask(state, creditor, PULL)
        elif state.phase == SAND:
            begin_play(state)
        else:
            ask_next_seat(state)
    elif state.phase == REDEAL:
        deal_afresh(state)
    elif state.phase == OWE:
        state.owed[debtor] += 1
        state.owed[creditor] -= 1
        settle(state, 1)
        open_phase(state, OWE)
    elif state.phase == CAUGHT:
        state.trump, state.caught = first_bit(move) >> 4, seat
        open_phase(state, SAND)
    else:
        take_kitty(state)
        state.phase = DISCARD
