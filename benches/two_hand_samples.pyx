# cython: boundscheck=False, wraparound=False, cdivision=True
"""Training data for fit_two_hand_order.py: choices that the search meets, with what each card would cost it."""

from libc.math cimport INFINITY
from libc.stdint cimport int8_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from bits cimport Cards, has_fast_pext
from limits cimport Limits
from piles cimport Pair, after_both, lower_equals, playable
from root cimport Root
from table cimport Pattern, Table, clear
from two_hand cimport TAKES, Duel, first_takes, try_card
from two_hand_order cimport PAIR_FEATURES, PAIR_WEIGHTS, Outlook, best_scored, describe_card, outlook_of, score_cards
from two_hand_root cimport guess_first_tricks, narrow_pair, read_pair

FEATURE_COUNT, WEIGHT_COUNT = PAIR_FEATURES, PAIR_WEIGHTS

cdef enum:
    WALKS = 400  # Down each proof.
    DEAREST = 11  # Tricks beyond which a choice is walked through but not priced.


cdef class Sampler:
    """Walks at random down the proofs of a deal's result. Its rows are those of order_samples.pyx."""

    cdef Duel duel
    cdef Table table
    cdef Limits limits
    cdef uint64_t never
    cdef bytes weights
    cdef int[:, ::1] rows
    cdef object random
    cdef readonly int size, choices

    def __init__(self, bytes weights, int[:, ::1] rows, random):
        self.weights, self.rows, self.random = weights, rows, random
        self.table.capacity = 1 << 22
        self.table.cells = <Pattern*>malloc(self.table.capacity * sizeof(Pattern))
        self.limits.deadline = self.limits.next_signal_check = INFINITY
        self.limits.flags[0] = self.limits.flags[1] = &self.never

    def __dealloc__(self):
        free(self.table.cells)

    def sample(self, layout, piles):
        cdef Root root
        cdef Pair pair
        memset(&self.duel, 0, sizeof(Duel))
        self.duel.table, self.duel.limits, self.duel.pext = &self.table, &self.limits, has_fast_pext()
        self.duel.weights = <const int8_t*><const char*>self.weights
        read_pair(&self.duel, &pair, &root, layout, piles)
        cdef int lower = 0, upper = pair.tricks
        clear(&self.table)
        narrow_pair(&self.duel, &pair, 0, 0, guess_first_tricks(&self.duel, &pair), &lower, &upper)
        for need in (lower, lower + 1):
            self.walk_trick(&pair, need, WALKS)

    cdef uint64_t start_cold(self):
        clear(&self.table)
        return self.limits.nodes

    cdef void walk_trick(self, const Pair* pair, int need, int walkers):
        if 1 <= need <= pair.tricks:
            before = self.start_cold()
            first_takes(&self.duel, pair, need)
            if self.limits.nodes > before:
                self.walk(pair, 0, need, walkers)

    cdef void walk(self, const Pair* pair, Cards led, int need, int walkers):
        """Price the cards, and send the walkers after those that the search would try, by their cost."""
        cdef int seat = pair.leader ^ (led != 0), count = 0, searched = 0, i
        cdef Cards cards = playable(&self.duel.setting, pair, seat, led)
        cdef Cards[16] tried
        cdef int[16] cost, succeeds
        cdef int[64] scores
        cards &= ~lower_equals(cards & ~pair.covering, pair.live & ~self.duel.setting.owned[seat])
        score_cards(&self.duel.setting, pair, self.duel.weights, led, need, cards, scores)
        while cards and not (searched and pair.tricks > DEAREST):
            tried[count] = best_scored(scores, cards)
            cards ^= tried[count]
            before = self.start_cold()
            succeeds[count] = (try_card(&self.duel, pair, led, need, tried[count]) & TAKES == 0) == seat
            cost[count] = self.limits.nodes - before
            count += 1
            if succeeds[count - 1] and not searched:
                searched = count
        cdef Outlook view = outlook_of(&self.duel.setting, pair, led, need)
        if searched and count > 1 and not cards and self.size + count <= self.rows.shape[0]:
            for i in range(count):
                self.rows[self.size, 0], self.rows[self.size, 1] = self.choices, succeeds[i]
                self.rows[self.size, 2] = cost[i]
                describe_card(&self.duel.setting, pair, &view, led, tried[i], &self.rows[self.size, 3])
                self.size += 1
            self.choices += 1
        places = range(searched or count)
        drawn = self.random.choices(places, [cost[i] for i in places], k=walkers)
        cdef Pair after
        for i in set(drawn):
            if led:
                after = after_both(&self.duel.setting, pair, led, tried[i])
                self.walk_trick(&after, need - (after.leader == 0), drawn.count(i))
            else:
                self.walk(pair, tried[i], need, drawn.count(i))
