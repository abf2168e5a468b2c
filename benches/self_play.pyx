"""The trainer behind train_policy.py. It plays with the rounded weights, and keeps the exact ones to learn with."""

from libc.math cimport log, lrintf, sqrtf
from libc.stdint cimport int16_t, uint64_t
from libc.stdlib cimport calloc, free

from before_play cimport apply, clear, deal_afresh
from hand_facts cimport ROWS
from luck cimport below, fraction
from network cimport (
    MOST_OPTIONS, OUTPUT_SCALE, ROW_SCALE, WIDTH, Network, Options, fill_tables, has_avx2, likelihoods,
)
from policy cimport play_out, weigh_options
from state cimport OVER, PLAY, Game, State, tricks_up

cdef enum:
    OUTPUT = ROWS  # The output's weights are learned as one more row.
    MOST_OPENINGS = 1024
    HANDS_A_STEP = 48


ctypedef struct Row:
    float weight[WIDTH]
    float slope[WIDTH]
    float momentum[WIDTH]
    float square[WIDTH]
    float unheard  # How much of `square` is still its starting value of 0.
    bint used, touched


cdef class Trainer:
    """Policy gradient over all the options: each is played out on the same deal, and the better ones gain."""

    cdef Network net
    cdef Row* rows
    cdef Game games[MOST_OPENINGS]
    cdef State openings[MOST_OPENINGS]
    cdef int opening_count
    cdef uint64_t luck

    def __cinit__(self, openings, uint64_t seed):
        """`openings` are the (game, debts) that a hand may start from, each as likely as the next."""
        cdef int unit
        self.rows = <Row*>calloc(ROWS + 1, sizeof(Row))
        self.net.rows = <int16_t*>calloc(ROWS * WIDTH, sizeof(int16_t))
        if self.rows == NULL or self.net.rows == NULL:
            raise MemoryError
        self.luck, self.net.avx2, self.opening_count = seed, has_avx2(), min(len(openings), MOST_OPENINGS)
        fill_tables(&self.net)
        for at, (game, debts) in enumerate(openings[:MOST_OPENINGS]):
            self.games[at] = game
            clear(&self.openings[at], &self.games[at])
            self.openings[at].debt_count = len(debts)
            for place, debt in enumerate(debts):
                self.openings[at].debts[place] = debt
        self.touch(OUTPUT)
        for unit in range(WIDTH):
            self.rows[OUTPUT].weight[unit] = 0.25 if unit % 2 else -0.25
        self.step(0)

    def __dealloc__(self):
        free(self.rows)
        free(self.net.rows)

    def train(self, int hands, float rate, double entropy, double cards):
        """Learn from every choice before play, and from the part `cards` of those in it."""
        cdef int hand
        with nogil:
            for hand in range(1, hands + 1):
                self.play_hand(entropy, cards)
                if hand % HANDS_A_STEP == 0:
                    self.step(rate)

    def weights(self):
        """Return the output's weights, and the rows' one after another."""
        return self.net.output, [self.net.rows[at] for at in range(ROWS * WIDTH)]

    cdef void play_hand(self, double entropy, double cards) noexcept nogil:
        cdef State state = self.openings[below(&self.luck, self.opening_count)]
        cdef Options options
        cdef double chances[MOST_OPTIONS]
        cdef double lot
        cdef int option
        state.luck = below(&self.luck, 1ULL << 62)
        deal_afresh(&state)
        while state.phase != OVER:
            weigh_options(&self.net, &state, &options)
            likelihoods(&options, 1, chances)
            if options.count > 1 and (state.phase != PLAY or fraction(&self.luck) < cards):
                self.learn(&state, &options, chances, entropy)
            lot, option = fraction(&self.luck) - chances[0], 0
            while lot > 0 and option + 1 < options.count:
                option += 1
                lot -= chances[option]
            apply(&state, options.moves[option])

    cdef void learn(self, const State* state, const Options* options, const double* chances,
                    double entropy) noexcept nogil:
        cdef double worth[MOST_OPTIONS]
        cdef double mean = 0
        cdef float shared[WIDTH]
        cdef State trial
        cdef int option, row, unit
        for option in range(options.count):
            worth[option] = 0
            if chances[option] > 2e-4:  # A rarer option has next to no slope, whatever it is worth.
                trial = state[0]
                apply(&trial, options.moves[option])
                play_out(&self.net, &trial)
                worth[option] = tricks_up(&trial, state.to_act)
                worth[option] -= entropy * log(chances[option])
                mean += chances[option] * worth[option]
        for unit in range(WIDTH):
            shared[unit] = 0
        for option in range(options.count):
            if chances[option] > 2e-4:
                self.push(options, option, chances[option] * (worth[option] - mean), shared)
        for row in range(options.shared_count):
            self.add_slope(options.shared[row], shared)

    cdef void push(self, const Options* options, int option, float amount, float* shared) noexcept nogil:
        """Add the slope of one option's score, `amount` times."""
        cdef int hidden[WIDTH]
        cdef float slope[WIDTH]
        cdef float outputs[WIDTH]
        cdef const int16_t* weights
        cdef int row, unit
        for unit in range(WIDTH):
            hidden[unit] = 0
        for row in range(-options.shared_count, options.own_count):
            weights = self.net.rows + WIDTH * (options.shared[-row - 1] if row < 0 else options.own[option][row])
            for unit in range(WIDTH):
                hidden[unit] += weights[unit]
        for unit in range(WIDTH):
            outputs[unit] = amount * max(hidden[unit], 0) / ROW_SCALE
            slope[unit] = amount * self.rows[OUTPUT].weight[unit] * (hidden[unit] >= 0)
            shared[unit] += slope[unit]
        self.add_slope(OUTPUT, outputs)
        for row in range(options.own_count):
            self.add_slope(options.own[option][row], slope)

    cdef void add_slope(self, int number, const float* slope) noexcept nogil:
        cdef Row* row = self.touch(number)
        cdef int unit
        for unit in range(WIDTH):
            row.slope[unit] += slope[unit]

    cdef Row* touch(self, int number) noexcept nogil:
        """A row gets its random start when first used, so that those never used stay zero and take no room."""
        cdef Row* row = &self.rows[number]
        cdef int unit
        if not row.used:
            row.used, row.unheard = True, 1
            for unit in range(WIDTH):
                row.weight[unit] = 0.2 * fraction(&self.luck) - 0.1
        row.touched = True
        return row

    cdef void step(self, float rate) noexcept nogil:
        """One step of Adam for the rows that were touched, with a little decay."""
        cdef Row* row
        cdef int number, unit
        cdef float heard, limit = 127.0 / ROW_SCALE, decay = 1 - 0.01 * rate
        for number in range(ROWS + 1):
            row = &self.rows[number]
            if not row.touched:
                continue
            row.touched, row.unheard = False, row.unheard * 0.998
            heard = 1 / (1 - row.unheard)
            for unit in range(WIDTH):
                row.momentum[unit] += <float>0.2 * (row.slope[unit] - row.momentum[unit])
                row.square[unit] += <float>0.002 * (row.slope[unit] * row.slope[unit] - row.square[unit])
                row.weight[unit] += rate * row.momentum[unit] / (sqrtf(heard * row.square[unit]) + <float>0.002)
                row.weight[unit] = min(max(decay * row.weight[unit], -limit), limit)
                row.slope[unit] = 0
            if number == OUTPUT:
                for unit in range(WIDTH):
                    self.net.output[unit] = lrintf(row.weight[unit] * OUTPUT_SCALE)
            else:
                for unit in range(WIDTH):
                    self.net.rows[number * WIDTH + unit] = lrintf(row.weight[unit] * ROW_SCALE)
