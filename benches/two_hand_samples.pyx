# cython: boundscheck=False, wraparound=False, cdivision=True
"""Training data for fit_two_hand_order.py: choices that the search meets, with what each card would cost it."""

from libc.math cimport INFINITY, sqrt
from libc.stdint cimport uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from bits cimport Cards, first_bit, has_fast_pext
from limits cimport Limits
from piles cimport Pair, after_both
from root cimport Root
from table cimport Pattern, Table, start_directory
from two_hand cimport TAKES, Duel, Turn, begin, first_takes, go_on
from two_hand_order cimport (
    LEAD_FACTS, LED_FACTS, PAIR_ROWS, REPLY_FACTS, TRICK_FACTS, Outlook,
    best_scored, describe_card, describe_led, describe_trick, look_out,
)
from two_hand_root cimport guess_first_tricks, narrow_pair, read_pair
from units cimport Units

include "lessons.pxi"

ROW_COUNT = PAIR_ROWS

cdef enum:
    ENDLESS = 1 << 30  # Nodes.


cdef class Sampler:
    """Walks at random down the proofs of an ending's result. A card draws walkers by the work beneath it."""

    cdef Duel duel
    cdef Table table
    cdef Limits limits
    cdef bytes weights
    cdef Lessons lessons
    cdef object random

    def __init__(self, bytes weights, Lessons lessons, random):
        self.weights, self.lessons, self.random = weights, lessons, random
        self.table.capacity = 1 << 22
        self.table.cells = <Pattern*>malloc(self.table.capacity * sizeof(Pattern))
        self.limits.deadline = -INFINITY  # So the first poll stops a search.

    def __dealloc__(self):
        free(self.table.cells)

    def sample(self, layout, piles, endings):
        """Play a deal roughly down to each of these numbers of tricks, and learn from what is left."""
        cdef Root root
        cdef Pair start, pair
        cdef Cards led
        cdef int lower, upper
        memset(&self.duel, 0, sizeof(Duel))
        self.duel.table, self.duel.limits, self.duel.setting.pext = &self.table, &self.limits, has_fast_pext()
        self.duel.weights = <const Units*><const char*>self.weights
        read_pair(&self.duel, &start, &root, layout, piles)
        for tricks in endings:
            pair = start
            while pair.tricks > tricks:
                led = self.likely_card(&pair, 0)
                pair = after_both(&self.duel.setting, &pair, led, self.likely_card(&pair, led))
            lower, upper = 0, pair.tricks
            self.start_cold(ENDLESS)
            narrow_pair(&self.duel, &pair, 0, 0, guess_first_tricks(&self.duel, &pair), &lower, &upper)
            walkers = 1 + <int>sqrt(self.limits.nodes / 10)
            for need in (lower, lower + 1):
                self.walk_trick(&pair, need, walkers)

    cdef int line_up(self, const Pair* pair, Cards led, int need, Cards* cards):
        """Fill `cards` in the search's order, and return their number."""
        cdef Outlook view
        cdef Turn turn
        cdef int count = 0
        look_out(&view, &self.duel.setting, pair, self.duel.weights, need)
        begin(&turn, &self.duel, pair, &view, led)
        while turn.untried:
            cards[count] = best_scored(turn.scores, turn.untried) if count else turn.card
            turn.untried ^= cards[count]
            count += 1
        return count

    cdef Cards likely_card(self, const Pair* pair, Cards led):
        cdef Cards[16] cards
        cdef int count = self.line_up(pair, led, guess_first_tricks(&self.duel, pair), cards)
        return cards[min(<int>self.random.expovariate(0.9), count - 1)]

    cdef void start_cold(self, uint64_t most_nodes):
        self.table.used = self.table.buckets = 0
        start_directory(&self.table, 8)
        self.limits.nodes, self.limits.next_poll, self.limits.stopped = 0, most_nodes, False

    cdef void walk_trick(self, const Pair* pair, int need, int walkers):
        if 1 <= need <= pair.tricks:
            self.start_cold(0)
            first_takes(&self.duel, pair, need)
            if self.limits.stopped:  # Or sure tricks have settled it.
                self.walk(pair, 0, need, walkers)

    cdef void walk(self, const Pair* pair, Cards led, int need, int walkers):
        """Price the cards, and send the walkers after those that the search would try."""
        cdef Cards[16] cards
        cdef int[16] cost, succeeds
        cdef int count = self.line_up(pair, led, need, cards), searched = 0, least = ENDLESS // 8, i
        cdef bint is_first_seat = pair.leader == (led != 0)
        for i in range(count):
            self.start_cold(4 * least + 8)  # How much dearer a card is than this does not matter.
            succeeds[i] = go_on(&self.duel, pair, led or cards[i], cards[i] if led else 0, need) & TAKES != 0
            succeeds[i], cost[i] = succeeds[i] == is_first_seat and not self.limits.stopped, self.limits.nodes + 1
            if succeeds[i]:
                searched, least = searched or i + 1, min(least, cost[i])
        cdef Outlook view
        cdef size_t[TRICK_FACTS + LED_FACTS] rows
        cdef int own = REPLY_FACTS if led else LEAD_FACTS
        if searched and count > 1 and not self.lessons.is_full():
            describe_trick(&view, &self.duel.setting, pair, need, rows)
            if led:
                describe_led(&self.duel.setting, pair, &view, first_bit(led), &rows[TRICK_FACTS])
            self.lessons.add_choice(count, rows, TRICK_FACTS + (LED_FACTS if led else 0), own, walkers)
            for i in range(count):
                describe_card(&self.duel.setting, pair, &view, led, first_bit(cards[i]), rows)
                self.lessons.add_card(succeeds[i], cost[i], least, rows, own)
        costs = [cost[i] for i in range(searched or count)]
        drawn = self.random.choices(range(len(costs)), costs, k=walkers) if len(costs) > 1 else [0] * walkers
        cdef Pair after
        for i in set(drawn):
            if led:
                after = after_both(&self.duel.setting, pair, led, cards[i])
                self.walk_trick(&after, need - (after.leader == 0), drawn.count(i))
            else:
                self.walk(pair, cards[i], need, drawn.count(i))
