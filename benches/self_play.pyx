"""The trainer behind train_policy.py: it plays hands, and tells learning.pxd which choices did better."""

from libc.math cimport log
from libc.stdint cimport int8_t, int16_t, uint64_t
from libc.stdlib cimport calloc, free

from before_play cimport apply, clear, deal_afresh
from bits cimport Cards, first_bit
from card_facts cimport CARD_ROWS
from guarantee cimport Search
from hand_facts cimport ROWS, list_choices
from learning cimport OUTPUT, Learner, Row, push, step, touch
from luck cimport below, fraction
from network cimport (
    MOST_OPTIONS, NARROW, SCORE_SCALE, STYLES, WIDTH, Network, Options, best_option, fill_tables, has_avx2, likelihoods,
    score,
)
from open_worth cimport CELLS, find_shares, start_search
from policy cimport CALL_UNITS, play_out, weigh_options
from state cimport MISERE, OVER, PLAY, Game, State, call_move, play_card, tricks_up

cdef enum:
    MOST_OPENINGS = 1024
    HANDS_A_STEP = 48


ctypedef struct Taste:  # What a style wants from its cards, besides tricks. train_policy.py explains each.
    double later, thrift, spite
    int open_from


cdef inline int sign(const State* state) noexcept nogil:
    return -1 if state.trump == MISERE else 1


cdef class Trainer:
    """Policy gradient over all the options: each is played out on the same deal, and the better ones gain.

    The style that learns is style 0. With `others`, it is wide and they play beside it. Alone, it is narrow.
    """

    cdef Network net
    cdef Learner learner
    cdef Taste taste
    cdef Game games[MOST_OPENINGS]
    cdef State openings[MOST_OPENINGS]
    cdef int opening_count
    cdef uint64_t luck
    cdef list others
    cdef bint has_others
    cdef Search search
    cdef bytes order
    cdef void* cells
    cdef Cards trick[3]
    cdef int contract
    cdef Network judge  # Plays the other contracts out, for learning the call.
    cdef list beside

    def __cinit__(self, openings, uint64_t seed, dict taste, list others, bytes order, int contract=-1):
        """`openings` are the (game, debts) that a hand may start from. `order` is the exact search's weights.

        With a `contract`, every hand is played in it.
        """
        self.contract = contract
        self.luck, self.taste, self.others, self.has_others, self.order = seed, taste, others, bool(others), order
        self.net.avx2, self.opening_count = has_avx2(), min(len(openings), MOST_OPENINGS)
        self.net.styles[0].width = WIDTH if others else NARROW
        self.net.styles[0].rows = <int16_t*>calloc(ROWS * WIDTH, sizeof(int16_t))
        self.learner = Learner(&self.net.styles[0], <Row*>calloc(ROWS + 1, sizeof(Row)), 1 if others else 2, ~seed)
        self.cells = calloc(CELLS, 16)
        if self.learner.rows == NULL or self.net.styles[0].rows == NULL or self.cells == NULL:
            raise MemoryError
        for number in range(1, STYLES if others else 0):
            self.net.styles[number] = (<Trainer?>others[number - 1]).net.styles[0]
        fill_tables(&self.net)
        for at, (game, debts) in enumerate(openings[:MOST_OPENINGS]):
            self.games[at] = game
            clear(&self.openings[at], &self.games[at])
            self.openings[at].debt_count = len(debts)
            for place, debt in enumerate(debts):
                self.openings[at].debts[place] = debt
        touch(&self.learner, OUTPUT)
        step(&self.learner, 0)

    def __dealloc__(self):
        free(self.learner.rows)
        free(self.net.styles[0].rows)
        free(self.cells)

    def learn_calls(self, Trainer suits, Trainer misere):
        """Also learn what each contract gains. These two play the others."""
        self.beside, self.judge = [suits, misere], suits.net
        self.judge.without_trumps[0], self.judge.without_trumps[1] = &self.net, &misere.net

    def load(self, bytes weights):
        """Take the strongest style from a file's weights, to play by it in every seat and not to learn."""
        cdef const int8_t* rows = <const int8_t*><const char*>weights + 2 * WIDTH
        cdef int at
        for at in range(WIDTH):
            self.net.styles[0].output[at] = int.from_bytes(weights[2 * at:2 * at + 2], "little", signed=True)
        for at in range(ROWS * WIDTH):
            self.net.styles[0].rows[at] = rows[at]
        self.net.styles[0].width = WIDTH
        for at in range(1, STYLES):
            self.net.styles[at] = self.net.styles[0]

    def train(self, int hands, float rate, double entropy):
        cdef int hand
        cdef const int8_t* order = <const int8_t*><const char*>self.order
        with nogil:
            for hand in range(1, hands + 1):
                if self.taste.open_from:
                    start_search(&self.search, order, self.cells)
                self.play_hand(entropy)
                if hand % HANDS_A_STEP == 0:
                    step(&self.learner, rate)

    def weights(self):
        """Return the output's weights, and the rows' one after another. A narrow style keeps those for cards only."""
        cdef int width = self.net.styles[0].width, rows = ROWS if self.has_others else <int>CARD_ROWS
        return list(self.net.styles[0].output)[:width], [self.net.styles[0].rows[at] for at in range(rows * width)]

    cdef void play_hand(self, double entropy) noexcept nogil:
        cdef State state = self.openings[below(&self.luck, self.opening_count)]
        cdef Options options
        cdef double chances[MOST_OPTIONS]
        cdef double lot
        cdef int option, seat
        for seat in range(3 if self.has_others else 0):
            state.style[seat] = below(&self.luck, STYLES)
        state.style[below(&self.luck, state.game.seats)] = 0
        state.luck = below(&self.luck, 1ULL << 62)
        deal_afresh(&state)
        if self.judge.without_trumps[0]:
            self.learn_call(&state)
        if self.contract >= 0:
            apply(&state, call_move(self.contract))
        while state.phase != OVER:
            weigh_options(&self.net, &state, &options)
            option = best_option(&options)
            if options.count > 1 and not state.style[state.to_act]:
                likelihoods(&options, 1, chances)
                self.learn(&state, &options, chances, entropy)
                lot, option = fraction(&self.luck) - chances[0], 0
                while lot > 0 and option + 1 < options.count:
                    option += 1
                    lot -= chances[option]
            self.trick[state.turn] = options.moves[option]
            apply(&state, options.moves[option])

    cdef void learn_call(self, const State* state) noexcept nogil:
        """Fit each call's score to its tricks up, less their mean, by least squares."""
        cdef Options options
        cdef double off[MOST_OPTIONS]
        cdef double mean = 0
        cdef State trial
        cdef int option
        list_choices(&self.net, state, &options)
        score(&self.net, 0, &options)
        for option in range(options.count):
            trial = state[0]
            apply(&trial, options.moves[option])
            play_out(&self.judge, &trial)
            off[option] = tricks_up(&trial, state.to_act)
            off[option] -= options.scores[option] / (<double>CALL_UNITS * <int>SCORE_SCALE)
            mean += off[option] / options.count
        for option in range(options.count):
            off[option] = (off[option] - mean) / 20
        push(&self.learner, &options, off)

    cdef void learn(self, const State* state, const Options* options, const double* chances,
                    double entropy) noexcept nogil:
        cdef double worth[MOST_OPTIONS]
        cdef double mean = 0
        cdef int option
        cdef bint is_open = (state.phase == PLAY and state.left <= self.taste.open_from
                             and state.game.seats == 3 and not state.game.sevens[0] and state.trump != MISERE)
        if chances[best_option(options)] > 1 - 2e-4:
            return
        if is_open:
            find_shares(&self.search, state, self.trick, options, worth)
        for option in range(options.count):
            if chances[option] > 2e-4:  # A rarer option has next to no slope, whatever it is worth.
                if not is_open:
                    worth[option] = self.played_out(state, options.moves[option])
                if state.phase == PLAY:
                    worth[option] -= sign(state) * self.taste.thrift * (first_bit(options.moves[option]) & 15)
                worth[option] -= entropy * log(chances[option])
                mean += chances[option] * worth[option]
        for option in range(options.count):
            worth[option] = chances[option] * (worth[option] - mean) if chances[option] > 2e-4 else 0
        push(&self.learner, options, worth)

    cdef double played_out(self, const State* state, uint64_t move) noexcept nogil:
        cdef State trial = state[0]
        cdef Options options
        cdef int seat = state.to_act, caller = state.game.caller
        cdef double worth = 0, now = 1
        apply(&trial, move)
        if self.taste.later == 1 or state.phase != PLAY:
            play_out(&self.net, &trial)
            return tricks_up(&trial, seat) - (seat != caller) * self.taste.spite * sign(state) * trial.won[caller]
        while True:
            if not trial.turn:
                worth += sign(state) * now * (trial.winner == seat)
                now *= self.taste.later
            if trial.phase == OVER:
                return worth
            weigh_options(&self.net, &trial, &options)
            play_card(&trial, options.moves[best_option(&options)])
