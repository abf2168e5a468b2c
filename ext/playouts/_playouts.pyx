"""The playouts' door to Python: integers in and out, checked here, and the GIL released behind it."""

cimport cython
from libc.stdint cimport int8_t, int16_t, int64_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from actions cimport ACTIONS, CARDS, CONTRACTS, legal_actions
from before_play cimport apply, clear, lay_piles, open_phase, reply, show_all
from bits cimport EACH, Cards, at_or_below, count_each, first, highest, lane_of, where_at_least
from card_facts cimport CARD_ROWS, distinct_cards
from fates cimport Fates, watch_move, watch_to_the_end
from hand_facts cimport ROWS
from history cimport Attempt, Deal, History, Step, can_end_in
from luck cimport fraction, mixed, next_word, pick, size_of
from network cimport (
    MOST_OPTIONS, NARROW, SCORE_SCALE, STYLES, WIDTH,
    Network, Options, Style, best_option, fill_tables, has_avx2, likelihoods,
)
from observation cimport (
    GAVE, MOST_EVENTS, REPLIED, RETURNED, Event, Knowledge, Observation, Spreader, fill_spreader, observe, spread,
)
from placings cimport Split, place_cards
from policy cimport SEATINGS, play_out, seat_styles, weigh_options
from reading cimport BY_CHANCE, SOFTNESS, Reading, read_before_play, read_cards
from sitting cimport (
    MOST_UP, Owing, Sitting,
    act, as_printed, begin_notes, deal_hand, fetch, first_packet, let_quick_play, look, trick_leader,
)
from state cimport (
    DISCARD, GIVE, MISERE, MOST_PILES, NOBODY, OVER, OWE, PLAY, RETURN, SAND, TRUMP,
    Game, State, above, after, beats, begin_play, legal_cards, play_card, show, swap_sevens,
    tricks_up, trump_lane,
)
from sure cimport Proof, sure_after, takes_the_rest

HAS_AVX2 = has_avx2()
SCORE_UNIT = SCORE_SCALE
SEATING_COUNT = SEATINGS


@cython.final
cdef class Policy:
    cdef Network net
    cdef Policy no_trump, misere  # These take over in their contracts.

    def __cinit__(self, bytes weights not None, bint avx2, Policy no_trump=None, Policy misere=None):
        cdef const unsigned char* byte = weights
        cdef int number
        if len(weights) != (2 + ROWS) * WIDTH + (STYLES - 1) * (2 + CARD_ROWS) * NARROW:
            raise ValueError("the policy's weights do not fit this build")
        self.net.avx2 = avx2 and has_avx2()
        if no_trump is not None and misere is not None:
            self.no_trump, self.misere = no_trump, misere
            self.net.without_trumps[0], self.net.without_trumps[1] = &no_trump.net, &misere.net
        fill_tables(&self.net)
        byte = read_style(&self.net.styles[0], byte, WIDTH, ROWS)
        for number in range(1, STYLES):
            byte = read_style(&self.net.styles[number], byte, NARROW, CARD_ROWS)

    def __dealloc__(self):
        for number in range(STYLES):
            free(self.net.styles[number].rows)


cdef const unsigned char* read_style(Style* style, const unsigned char* byte, int width, int rows) except NULL:
    """Return where the next style begins."""
    cdef int at
    style.width, style.rows = width, <int16_t*>allocate(rows * width, sizeof(int16_t))
    for at in range(width):
        style.output[at] = <int16_t>(byte[2 * at] | byte[2 * at + 1] << 8)
    for at in range(rows * width):
        style.rows[at] = <int8_t>byte[2 * width + at]
    return byte + (2 + rows) * width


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
include "claim.pxi"
include "moments.pxi"
include "tables.pxi"
