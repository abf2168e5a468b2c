# The exact weights behind one style of the policy, and Adam's steps on them. The style plays with the rounded ones.

from libc.math cimport sqrtf
from libc.stdint cimport int16_t, uint64_t

from hand_facts cimport ROWS
from luck cimport fraction
from network cimport OUTPUT_SCALE, ROW_SCALE, WIDTH, Options, Style

cdef enum:
    OUTPUT = ROWS  # The output's weights are learned as one more row.


ctypedef struct Row:
    float weight[WIDTH]
    float slope[WIDTH]
    float momentum[WIDTH]
    float square[WIDTH]
    float unheard  # How much of `square` is still its starting value of 0.
    bint used, touched


ctypedef struct Learner:
    Style* style
    Row* rows
    int grain  # Rows are rounded to multiples of this. A coarser style takes less room.
    uint64_t luck


cdef inline Row* touch(Learner* learner, int number) noexcept nogil:
    """A row gets its random start when first used, so that those never used stay zero and take no room."""
    cdef Row* row = &learner.rows[number]
    cdef int unit
    if not row.used:
        row.used, row.unheard = True, 1
        for unit in range(learner.style.width):
            row.weight[unit] = 0.2 * fraction(&learner.luck) - 0.1
            if number == OUTPUT:
                row.weight[unit] = 0.25 if unit % 2 else -0.25
    row.touched = True
    return row


cdef inline void add_slope(Learner* learner, int number, const float* slope) noexcept nogil:
    cdef float* total = touch(learner, number).slope
    cdef int unit
    for unit in range(learner.style.width):
        total[unit] += slope[unit]


cdef inline void push(Learner* learner, const Options* options, const double* amounts) noexcept nogil:
    """Add the slope of each option's score, so many times."""
    cdef int16_t hidden[WIDTH]
    cdef float slope[WIDTH]
    cdef float shared[WIDTH]
    cdef float outputs[WIDTH]
    cdef const int16_t* weights
    cdef const float* output = learner.rows[OUTPUT].weight
    cdef float amount
    cdef int option, row, unit, number, width = learner.style.width
    for unit in range(width):
        shared[unit] = outputs[unit] = 0
    for option in range(options.count):
        amount = amounts[option]
        if not amount:
            continue
        for unit in range(width):
            hidden[unit] = 0
        for row in range(-options.shared_count, options.own_count):
            number = options.shared[-row - 1] if row < 0 else options.own[option][row]
            weights = learner.style.rows + width * number
            for unit in range(width):
                hidden[unit] += weights[unit]
        for unit in range(width):
            outputs[unit] += amount * max(hidden[unit], 0) / <float>ROW_SCALE
            slope[unit] = amount * output[unit] * (hidden[unit] >= 0)
            shared[unit] += slope[unit]
        for row in range(options.own_count):
            add_slope(learner, options.own[option][row], slope)
    add_slope(learner, OUTPUT, outputs)
    for row in range(options.shared_count):
        add_slope(learner, options.shared[row], shared)


cdef inline void step(Learner* learner, float rate) noexcept nogil:
    """One step of Adam for the rows that were touched, with a little decay."""
    cdef Row* row
    cdef int16_t* rounded
    cdef int number, unit, grain, width = learner.style.width
    cdef float heard, scale, limit = 2, decay = 1 - 0.01 * rate
    for number in range(ROWS + 1):
        row = &learner.rows[number]
        if not row.touched:
            continue
        row.touched, row.unheard = False, row.unheard * 0.998
        heard = 1 / (1 - row.unheard)
        rounded = &learner.style.output[0] if number == OUTPUT else learner.style.rows + number * width
        grain = 1 if number == OUTPUT else learner.grain
        scale = OUTPUT_SCALE if number == OUTPUT else ROW_SCALE // grain
        for unit in range(width):
            row.momentum[unit] += <float>0.2 * (row.slope[unit] - row.momentum[unit])
            row.square[unit] += <float>0.002 * (row.slope[unit] * row.slope[unit] - row.square[unit])
            row.weight[unit] += rate * row.momentum[unit] / (sqrtf(heard * row.square[unit]) + <float>0.002)
            row.weight[unit] = min(max(decay * row.weight[unit], -limit), limit)
            row.slope[unit] = 0
        for unit in range(width):  # A cast rounds toward zero, so the number is first made positive.
            rounded[unit] = (<int>(row.weight[unit] * scale + <float>1024.5) - 1024) * grain
