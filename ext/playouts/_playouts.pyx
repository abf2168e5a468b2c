"""The playouts' door to Python: integers in and out, checked here, and the GIL released behind it."""

cimport cython
from libc.stdint cimport int8_t, int16_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from before_play cimport apply, clear, lay_piles, open_phase, reply, show_all
from bits cimport Cards, first, lane_of
from card_facts cimport distinct_cards
from fates cimport Fates, watch_move, watch_to_the_end
from hand_facts cimport ROWS
from history cimport Attempt, Deal, History, Step, can_end_in
from luck cimport fraction, mixed, next_word, pick, size_of
from network cimport SCORE_SCALE, WIDTH, Network, Options, best_option, fill_tables, has_avx2
from placings cimport Split, place_cards
from policy cimport play_out, weigh_options
from reading cimport Reading, read_before_play, read_cards
from state cimport (
    GIVE, MOST_PILES, NO_TRUMP, NOBODY, OVER, OWE, PLAY, RETURN, SAND, TRUMP,
    Game, State, above, after, begin_play, legal_cards, play_card, show, swap_sevens, tricks_up,
)
from sure cimport Proof, sure_after

HAS_AVX2 = has_avx2()
SCORE_UNIT = SCORE_SCALE


@cython.final
cdef class Policy:
    cdef Network net

    def __cinit__(self, const unsigned char[::1] weights not None, bint avx2):
        cdef int at
        if len(weights) != 2 * WIDTH + ROWS * WIDTH:
            raise ValueError("the policy's weights do not fit this build")
        self.net.rows = <int16_t*>allocate(ROWS * WIDTH, sizeof(int16_t))
        self.net.avx2 = avx2 and has_avx2()
        fill_tables(&self.net)
        for at in range(WIDTH):
            self.net.output[at] = <int16_t>(weights[2 * at] | weights[2 * at + 1] << 8)
        for at in range(ROWS * WIDTH):
            self.net.rows[at] = <int8_t>weights[2 * WIDTH + at]

    def __dealloc__(self):
        free(self.net.rows)


cdef void* allocate(size_t count, size_t size) except NULL:
    cdef void* block = calloc(count + 1, size)
    if block == NULL:
        raise MemoryError
    return block


cdef int check(bint sound) except -1:
    if not sound:
        raise ValueError("not a hand of this game")
    return 0


include "fast_hand.pxi"
include "dealer.pxi"
include "moments.pxi"
