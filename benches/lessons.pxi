# Choices with what each card would cost, and the fitting of ext/units.pxd to them. Included by two_hand_samples.pyx.

from libc.math cimport expf, logf, sqrtf
from libc.stdint cimport int64_t, uint16_t

import numpy as np

cdef enum:
    UNITS = 16
    SCALE = 16   # Steps of a stored weight in one unit of log-odds.
    REACH = 5    # Log-odds. Units are held within this, so that they fit their bytes.
    HEADING = 4


cdef class Lessons:
    """A choice's words are a heading (how many cards, shared rows, rows a card, and walkers), the shared rows, and
    for each card 256 times its cost over the least, and its rows.
    """

    cdef uint16_t[::1] words
    cdef int64_t[::1] starts
    cdef int64_t size
    cdef readonly int count

    def __init__(self, int choices):
        self.words, self.starts = np.zeros(200 * <int64_t>choices, np.uint16), np.zeros(choices, np.int64)

    cpdef bint is_full(self):
        return self.count == self.starts.shape[0]

    cdef void add_choice(self, int cards, const size_t* rows, int shared, int own, int walkers):
        cdef size_t[HEADING] heading = [cards, shared, own, walkers]
        self.starts[self.count] = self.size
        self.count += 1
        self.write(heading, HEADING)
        self.write(rows, shared)

    cdef void add_card(self, bint succeeds, int cost, int least, const size_t* rows, int own):
        """`least` is the cost of the cheapest card that succeeds. After a failure, one of those is still to come."""
        cdef size_t ratio = <size_t>(256 * min((cost + 2.0) / (least + 2) + (0 if succeeds else 1.3), 255))
        self.write(&ratio, 1)
        self.write(rows, own)

    cdef void write(self, const size_t* numbers, int count):
        cdef int i
        for i in range(count):
            self.words[self.size + i] = numbers[i]
        self.size += count

    def fit(self, int rows, int epochs=3, float rate=0.6, float decay=0.01):
        """Return the weights as stored. Rows that no choice uses stay 0."""
        cdef float[:, ::1] weights = np.zeros((rows, UNITS), np.float32)
        cdef float[::1] squares = np.zeros(rows, np.float32)
        cdef int64_t start, step = 0, steps = epochs * <int64_t>self.count
        cdef int64_t[::1] order
        cdef double loss
        random = np.random.default_rng(0)
        for start in self.starts[:1000]:  # Units that start alike would stay so.
            for row in self.words[start + HEADING : start + HEADING + self.words[start + 1]]:
                np.asarray(weights)[row] = random.normal(0, 0.07, UNITS)
        for _ in range(epochs):
            order, loss = random.permutation(self.starts[: self.count]), 0
            for start in range(self.count):
                loss += learn(&self.words[order[start]], &weights[0, 0], &squares[0], rate - rate * step / steps, decay)
                step += 1
            print(f"{self.count:,} choices, mean log cost ratio {loss / self.count:.4f}")
        rounded = np.round(np.asarray(weights) * SCALE).astype(np.int64).reshape(-1, 8)
        return (rounded << 8 * np.arange(8)).sum(axis=1).astype("<i8").tobytes()


cdef inline void add_up(float* units, const float* weights, const uint16_t* rows, int count) noexcept:
    cdef int i, unit
    for i in range(count):
        for unit in range(UNITS):
            units[unit] += weights[UNITS * rows[i] + unit]


cdef inline void nudge(
    float* weights, float* squares, const uint16_t* rows, int count, const float* slope, float rate, float decay
) noexcept:
    """One step of AdaGrad, which keeps a sum of squared slopes for each row."""
    cdef float square = 0, step
    cdef int i, unit
    for unit in range(UNITS):
        square += slope[unit] * slope[unit]
    for i in range(count):
        squares[rows[i]] += square
        step = rate / sqrtf(30 + squares[rows[i]])
        for unit in range(UNITS):
            weights[UNITS * rows[i] + unit] += step * (slope[unit] - decay * weights[UNITS * rows[i] + unit])


cdef float learn(const uint16_t* words, float* weights, float* squares, float rate, float decay) noexcept:
    """Raise the log of the expected merit of a card drawn by softmax. Return the favourite's log cost ratio."""
    cdef int cards = words[0], shared = words[1], own = words[2], best = 0, i, unit
    cdef const uint16_t* listed = words + HEADING + shared
    cdef float[16][UNITS] units
    cdef float[UNITS] common, slope
    cdef float[16] odds, merit
    cdef float all_odds = 0, expected = 0, push, value
    for unit in range(UNITS):
        common[unit] = 0
    add_up(common, weights, words + HEADING, shared)
    for i in range(cards):
        units[i], push = common, 0
        add_up(units[i], weights, listed + i * (own + 1) + 1, own)
        for unit in range(UNITS // 2):
            push += max(units[i][unit], <float>0) - max(units[i][unit + UNITS // 2], <float>0)
        odds[i], merit[i] = expf(push), (<float>256 / listed[i * (own + 1)]) ** 2
        all_odds += odds[i]
        expected += odds[i] * merit[i]
        best = i if odds[i] > odds[best] else best
    for unit in range(UNITS):
        common[unit] = 0
    for i in range(cards):
        push = sqrtf(sqrtf(words[3])) * odds[i] * (merit[i] / expected - 1 / all_odds)
        for unit in range(UNITS):
            value = units[i][unit]
            slope[unit] = (push if unit < UNITS // 2 else -push) * (value > 0)
            slope[unit] -= <float>0.02 * (value - min(max(value, <float>-REACH), <float>REACH))
            common[unit] += slope[unit]
        nudge(weights, squares, listed + i * (own + 1) + 1, own, slope, rate, decay)
    nudge(weights, squares, words + HEADING, shared, common, rate, decay)
    return logf(listed[best * (own + 1)] / <float>256)
