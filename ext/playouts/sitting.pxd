# One table of an environment: hand after hand under the fast referee, with a note of what the seats saw happen.

from libc.stdint cimport int8_t, uint64_t
from libc.string cimport memset

from actions cimport CARDS, CONTRACTS, move_of, number_of, suits_in
from before_play cimport above_lowest, apply, deal_afresh
from bits cimport Cards, prefetch
from luck cimport below, mixed, pick, size_of
from network cimport Network, Options, best_option
from observation cimport (
    CALLED, DEFERRED, DISCARDED, GAVE, MOST_EVENTS, OWED, PULLED, REPLIED, RETURNED, SHOWED, TOOK, WENT_CAUGHT,
    Event, Knowledge, Observation,
)
from policy cimport weigh_options
from state cimport (
    CAUGHT, DISCARD, GIVE, MISERE, NO_TRUMP, NOBODY, OVER, OWE, PASS, PLAY, PULL, REDEAL, RETURN, TRUMP, YES,
    Debt, Game, State, play_card, show, swap_sevens,
)

cdef enum:
    MOST_UP = 16        # Tricks up or down that are carried to the next hand. It bounds the events and the moves.
    LONGEST_HAND = 112  # In moves: 48 cards, three moves for each trick owed, and the calls.


ctypedef struct Owing:
    int count
    Debt debts[2]


ctypedef struct Sitting:
    State state
    Cards played[3]  # From here on, cards are as they are printed.
    Cards trick, sand
    Cards put_away   # Of a discard that is being chosen.
    int event_count, move_count
    int8_t when[CARDS]
    Event events[MOST_EVENTS]
    # With these, the referee can play the hand again. A pull and a deferral name their cards.
    uint64_t moves[LONGEST_HAND]
    State dealt
    int up[3]        # By seat of the hand before.


cdef inline void fetch_run(const void* start, int size) noexcept nogil:
    cdef int at
    for at in range(0, size, 64):
        prefetch(<const char*>start + at)


cdef inline void fetch(const Sitting* table, const Observation* out) noexcept nogil:
    """Start loading what most steps touch: all up to the first few events, the next move's place, and the output."""
    fetch_run(table, <const char*>&table.events[8] - <const char*>table)
    fetch_run(out, sizeof(Observation))
    prefetch(&table.moves[table.move_count])


cdef inline void begin_notes(Sitting* table) noexcept nogil:
    table.dealt = table.state
    table.played[0] = table.played[1] = table.played[2] = table.trick = table.put_away = 0
    table.sand = table.state.kitty if table.state.game.kitty_face_up else 0
    table.event_count = table.move_count = 0
    memset(table.when, 0, CARDS)


cdef inline void deal_hand(Sitting* table, const Owing* owing) noexcept nogil:
    table.state.debt_count, table.state.debts[0], table.state.debts[1] = owing.count, owing.debts[0], owing.debts[1]
    if table.state.game.contracts > NO_TRUMP:  # The hand may come at any point of a match.
        table.state.spent = pick(&table.state.luck, (1 << CONTRACTS) - 1, below(&table.state.luck, CONTRACTS))
    deal_afresh(&table.state)
    begin_notes(table)


cdef inline Event* note(Sitting* table, int verb, int seat, int other, Cards cards) noexcept nogil:
    cdef Event* event = &table.events[table.event_count]
    table.event_count += 1
    event[0] = Event(cards, verb, seat, other, size_of(cards), -1, False)
    return event


cdef inline void note_kitty(Sitting* table, int seat, Cards kitty) noexcept nogil:
    """The seat took it, and shows each giver the cards that would have been its reply."""
    cdef Cards replied, shown
    cdef int other, at
    note(table, TOOK, seat, NOBODY, kitty).in_the_open = table.state.game.kitty_face_up
    for other in range(0 if table.state.game.kitty_face_up else 3):
        replied = 0
        for at in range(table.event_count):
            if table.events[at].verb == REPLIED and table.events[at].seat == seat and table.events[at].other == other:
                replied |= table.events[at].cards
        shown = kitty & above_lowest(replied)
        if shown:
            note(table, SHOWED, seat, other, shown)
            show(&table.state, other, seat, shown)


cdef inline uint64_t note_events(Sitting* table, const State* before, uint64_t move) noexcept nogil:
    """Read off what a move before the first lead has done. Return it with the cards that chance picked."""
    cdef const State* state = &table.state
    cdef int other, seat = before.to_act, phase = before.phase, debtor = before.debts[0].debtor
    cdef Cards replied
    if phase == GIVE:
        if move:
            note(table, GAVE, seat, debtor, move)
        for other in range(3):
            replied = (before.hand[other] | (move if other == debtor else 0)) & ~state.hand[other]
            if replied and other != seat:
                note(table, REPLIED, other, seat, replied)
    elif phase == TRUMP:
        if move == YES:
            move |= state.turned
            note(table, DEFERRED, seat, NOBODY, state.turned).in_the_open = True
        if state.phase != TRUMP:
            note(table, CALLED, seat, NOBODY, 0).contract = state.trump
    elif phase == DISCARD:
        note(table, DISCARDED, seat, NOBODY, move)
    elif phase == RETURN:
        note(table, RETURNED, seat, debtor, move)
    elif phase == PULL and move != PASS:
        move |= state.drawn
        note(table, PULLED, seat, debtor, state.drawn)
    elif phase == OWE and move != PASS:
        note(table, OWED, seat, before.debts[0].creditor, 0)
    elif phase == CAUGHT and move != PASS:
        note(table, WENT_CAUGHT, seat, NOBODY, 0).contract = state.trump
    if before.kitty and not state.kitty:
        note_kitty(table, seat if phase == DISCARD else state.to_act, before.kitty)
    return move


cdef inline void make_move(Sitting* table, uint64_t move) noexcept nogil:
    """Carry out a legal move, whose cards are as they are printed."""
    cdef State* state = &table.state
    cdef State before
    if state.phase == PLAY:
        table.played[state.to_act] |= move
        table.when[number_of(move)] = state.game.tricks - state.left + 1
        play_card(state, swap_sevens(state.game, state.trump, move))
        table.trick = table.trick | move if state.turn else 0
    elif state.phase == REDEAL and move != PASS:
        apply(state, move)
        begin_notes(table)
        return
    else:
        before = state[0]
        apply(state, move)
        move = note_events(table, &before, move)
    table.moves[table.move_count] = move
    table.move_count += 1


cdef inline void act(Sitting* table, int action) noexcept nogil:
    """Carry out a legal action. A discard is made once all its cards are chosen."""
    cdef uint64_t move = move_of(action)
    if table.state.phase == DISCARD:
        table.put_away |= move
        if size_of(table.put_away) < table.state.game.kitty_size:
            return
        move, table.put_away = table.put_away, 0
    make_move(table, move)


cdef inline Cards as_printed(const State* state, Cards cards) noexcept nogil:
    return swap_sevens(state.game, state.trump, cards) if state.phase >= PLAY else cards


cdef inline void let_quick_play(const Network* net, Sitting* table, int seats) noexcept nogil:
    """Play on while it is the turn of one of the `seats`, which has a bit for each."""
    cdef Options options
    while seats >> table.state.to_act & 1 and table.state.phase != OVER:
        weigh_options(net, &table.state, &options)
        make_move(table, as_printed(&table.state, options.moves[best_option(&options)]))


cdef inline Cards first_packet(const Sitting* table, int seat) noexcept nogil:
    """The cards that a seat holds at the call. Only the caller's bear on the hand, so the referee deals no others."""
    cdef const State* dealt = &table.dealt
    cdef uint64_t luck = mixed(dealt.luck + seat)
    return dealt.first_cards if seat == dealt.game.caller else pick(&luck, dealt.hand[seat], dealt.game.call_cards)


cdef inline int trick_leader(const State* state) noexcept nogil:
    return state.to_act - state.turn + (state.game.seats if state.to_act < state.turn else 0)


cdef inline void look(const Sitting* table, int viewer, Knowledge* known) noexcept nogil:
    cdef const State* state = &table.state
    cdef const Game* game = state.game
    cdef bint called = state.phase != TRUMP and (state.phase != GIVE or game.calls_first)
    cdef int seat
    known.seats, known.seat, known.phase, known.to_act = game.seats, viewer, state.phase, state.to_act
    known.leader = trick_leader(state) if state.phase == PLAY else NOBODY
    known.caught, known.contract = state.caught, state.trump if called else -1
    known.contracts_left = (1 << CONTRACTS) - 1 & ~state.spent if game.contracts > NO_TRUMP else 0
    known.trick, known.sand = table.trick, table.sand if state.phase > TRUMP else 0
    known.put_away = table.put_away if viewer == state.to_act else 0
    known.face_up = known.covering = 0
    for seat in range(3):
        known.held[seat], known.played[seat] = 0, table.played[seat]
        known.voids[seat], known.won[seat] = suits_in(state.voids[seat]), state.won[seat]
        if state.caught == NOBODY:
            known.needs[seat] = game.quotas[2 - seat if state.trump == MISERE else seat] + state.owed[seat]
        else:
            known.needs[seat] = game.tricks if seat == state.caught else 0
    if game.piles:
        for seat in range(2):
            known.held[seat] = as_printed(state, state.hand[seat] & state.face_up)
        known.face_up, known.covering = known.held[0] | known.held[1], as_printed(state, state.covering)
    if called or game.call_cards == game.tricks:
        known.held[viewer] = as_printed(state, state.hand[viewer])
    else:
        known.held[viewer] = first_packet(table, viewer) | state.turned & state.hand[viewer]
    known.debt_count, known.debts[0], known.debts[1] = state.debt_count, state.debts[0], state.debts[1]
    known.event_count = table.event_count
