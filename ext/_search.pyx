"""The searches' door to Python: integers in and out, checked here, and the GIL released behind it."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int8_t, uint64_t
from libc.stdlib cimport calloc, free, malloc

from bits cimport EACH, Cards, count_each, first, first_bit, has_fast_pext, several, total
from card_values cimport CardValues, list_runs, value_runs
from guarantee cimport Search
from limits cimport read_shared, seconds, write_shared
from order cimport WEIGHTS
from perft cimport count_plays
from position cimport is_misere
from root cimport (
    MISERE, Layout, Range, Root, anything, as_tricks, guarantees, guess_tricks, narrow, seat_can_take, set_up,
)
from table cimport SMALLEST_TABLE, Pattern, clear
from team cimport CLAIM_BITS, Member, News

cdef extern from "cpu.h":
    void prefer_huge_pages "cpu_prefer_huge_pages" (void* block, size_t size)

cdef enum:
    CELLS_IN_CACHE = 16384

FAST_PEXT = has_fast_pext()
WEIGHT_COUNT = WEIGHTS


@cython.final
cdef class Flag:
    """Set by any thread, read by searches without the GIL."""

    cdef uint64_t raised

    def set(self):
        write_shared(&self.raised, 1)

    def is_set(self):
        return read_shared(&self.raised) != 0


cdef bint is_sound(const Layout* layout) noexcept nogil:
    """Whether the search's tables and shifts are safe: equal hands of real cards, no card twice, a trick of theirs."""
    cdef Cards held = 0
    cdef int seat, turn, size = total(count_each(layout.hand[0] & 0x1FFF * EACH))
    for seat in range(3):
        if layout.hand[seat] & (held | ~(0x1FFF * EACH)) or total(count_each(layout.hand[seat])) != size:
            return False
        held |= layout.hand[seat]
    cdef Cards promoted = layout.promoted[0] | layout.promoted[1]
    if several(layout.promoted[0]) or several(layout.promoted[1]) or promoted and held & 0x3 * EACH:
        return False  # A lane has room for thirteen cards.
    if not (0 <= layout.trump <= MISERE and 0 <= layout.leader <= 2 and layout.turn <= 2):
        return False
    for turn in range(layout.turn):
        if several(layout.trick[turn]) or not layout.trick[turn] & layout.hand[(layout.leader + turn) % 3]:
            return False
    return size <= 16


cdef int read_root(Root* root, tuple numbers) except -1:
    """Set up from (hands, trump, leader, open trick, (promoted..., must_trump)), which are as in Layout."""
    cdef Layout layout
    cdef int turn
    hands, layout.trump, layout.leader, trick, house = numbers
    layout.hand[0], layout.hand[1], layout.hand[2] = hands
    layout.promoted[0], layout.promoted[1], layout.must_trump = house
    layout.turn = len(trick)
    for turn in range(min(layout.turn, 2)):
        layout.trick[turn] = trick[turn]
    if not is_sound(&layout):
        raise ValueError("not a position")
    set_up(root, &layout)
    return 0


cdef int read_seat(int seat) except -1:
    if not 0 <= seat <= 2:
        raise ValueError("not a seat")
    return seat


cdef tuple by_seat_in_tricks(const Root* root, const int* score):
    return as_tricks(root, score[0]), as_tricks(root, score[1]), as_tricks(root, score[2])


cdef tuple bounds(const Root* root, const Range* proved):
    sure, hoped = by_seat_in_tricks(root, proved.lower), by_seat_in_tricks(root, proved.upper)
    return (hoped, sure) if is_misere(&root.position) else (sure, hoped)


@cython.final
cdef class Searcher:
    """A table and the searches that use it, for one thread at a time.

    Trick counts start at the open trick. After any call, `stopped` tells whether the limits cut it short.
    """

    cdef Search search
    cdef bytes weights
    cdef tuple flags
    cdef Cards deal[2]  # The first two hands that the table was last used for. The third may discard.
    cdef bint is_selfish  # Whether the table has served the selfish search, which gains from what other deals left.
    cdef readonly object team
    cdef readonly size_t table_bytes
    cdef readonly object signal  # What a signal handler raised during the search, or None.

    def __cinit__(self, size_t table_bytes, bytes weights not None, bint pext=True):
        if len(weights) != WEIGHTS:
            raise ValueError("the move-order weights do not fit this build")
        self.table_bytes, self.weights = table_bytes, weights
        self.search.weights = <const int8_t*><const char*>weights
        self.search.pext = pext and has_fast_pext()
        cdef size_t capacity = min(max(table_bytes, <size_t>SMALLEST_TABLE) // sizeof(Pattern), 0xFFFFFFFFU)
        self.search.table.capacity, self.search.table.cells = capacity, <Pattern*>malloc(capacity * sizeof(Pattern))
        if self.search.table.cells == NULL:
            raise MemoryError
        prefer_huge_pages(self.search.table.cells, capacity * sizeof(Pattern))
        self.clear()
        self.watch(INFINITY, Flag(), Flag(), False)

    def __dealloc__(self):
        free(self.search.table.cells)

    @property
    def nodes(self):
        return self.search.limits.nodes

    @property
    def stopped(self):
        return self.search.limits.stopped

    def clear(self):
        self.is_selfish = False
        clear(&self.search.table)

    def watch(self, double time_left, Flag one not None, Flag other not None, bint signals):
        """Set the limits for the calls that follow. Only the main thread can watch for signals."""
        cdef double now = seconds()
        self.flags, self.signal = (one, other), None
        self.search.limits.flags[0], self.search.limits.flags[1] = &one.raised, &other.raised
        self.search.limits.deadline = now + time_left
        self.search.limits.next_signal_check = now + 0.02 if signals else INFINITY
        self.search.limits.next_poll = 0
        self.search.limits.stopped = False

    cdef void catch_signal(self):
        try:
            if self.search.limits.stopped:
                raise_pending_error()
        except BaseException as error:
            self.signal = error

    cdef void turn_to(self, Cards first_hand, Cards second_hand) noexcept nogil:
        """Empty a large table if the deal is new: its cache misses cost more than it saves."""
        cdef bint is_new = first_hand & ~self.deal[0] | second_hand & ~self.deal[1] != 0
        if is_new and self.search.table.used > CELLS_IN_CACHE:
            clear(&self.search.table)
        self.deal[0], self.deal[1] = first_hand, second_hand

    cdef int read(self, Root* root, tuple layout) except -1:
        read_root(root, layout)
        if root.position.tricks > 10 or not self.is_selfish:
            self.turn_to(layout[0][0], layout[0][1])
        return 0

    def can_take(self, tuple layout, int seat, int need):
        """In misère, whether the seat can keep to `need` tricks."""
        cdef Root root
        cdef bint succeeds
        self.read(&root, layout)
        read_seat(seat)
        with nogil:
            succeeds = seat_can_take(&self.search, &root, seat, as_tricks(&root, need))
        self.catch_signal()
        return succeeds

    def guarantees(self, tuple layout, seats=(0, 1, 2)):
        """Return (lower, upper) by seat. They meet for each of `seats`."""
        cdef Root root
        cdef int seat
        self.read(&root, layout)
        cdef Range proved = anything(&root)
        for number in seats:
            seat = read_seat(number)
            with nogil:
                narrow(&self.search, &root, seat, guess_tricks(&root, seat), &proved)
            self.catch_signal()
        return bounds(&root, &proved)

    def card_values(self, tuple layout, seats=(0, 1, 2)):
        """Return (lower, upper) now, and a list of (equal cards, what is sure after one of them)."""
        cdef Root root
        cdef CardValues values
        cdef int seat
        self.read(&root, layout)
        list_runs(&values, &root)
        for number in seats:
            seat = read_seat(number)
            with nogil:
                value_runs(&self.search, &root, seat, &values)
            self.catch_signal()
        after = [(values.real[i], by_seat_in_tricks(&root, values.after[i].lower)) for i in range(values.size)]
        return bounds(&root, &values.now), after

    def perft(self, tuple layout, unsigned char depth):
        """Return the number of legal ways to play `depth` more cards."""
        cdef Root root
        read_root(&root, layout)
        return count_plays(&root.position, &root.trick, root.turn, depth, self.search.pext)


cdef void raise_pending_error() except *:
    """Do nothing; `except *` makes the caller raise any error that is pending."""


include "team.pxi"
include "bulk.pxi"
include "discard.pxi"
include "two_hand.pxi"
include "selfish.pxi"
