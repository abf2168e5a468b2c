# cython: boundscheck=False, wraparound=False, cdivision=True
"""Training data for fit_order.py: choices that the search meets, with what each card would cost it."""

from libc.math cimport sqrt
from libc.stdint cimport int8_t, uint64_t
from libc.stdlib cimport free, malloc

from bits cimport Cards
from guarantee cimport YES, Proof, Search, can_take, go_on
from misere cimport MISERE_FEATURES, MisereFacts, describe_in_misere, find_misere_facts
from moves cimport candidates
from order cimport (
    MISERE_START, WEIGHTS, Facts, Queue, describe, facts_for_follow, facts_for_lead, line_up, most_promising,
)
from position cimport Position, Trick, after_trick, empty_trick, is_misere, scores, with_card
from ranks cimport settled_by
from root cimport Layout, Range, Root, guarantees, set_up
from table cimport Pattern, clear

FEATURE_COUNT, WEIGHT_COUNT, FIRST_FOR_MISERE = MISERE_FEATURES, WEIGHTS, MISERE_START


cdef class Sampler:
    """Walks down proofs. A choice is met in proportion to the work beneath it, which is what it can save.

    Each row of `rows` is one card: its choice's number, whether it succeeds, its cost in nodes, its features.
    Cards that have fewer features leave the last columns as they were.
    """

    cdef Search search
    cdef bytes weights
    cdef uint64_t always
    cdef int[:, ::1] rows
    cdef uint64_t chance
    cdef int dearest
    cdef readonly int size, choices

    def __init__(self, bytes weights, int[:, ::1] rows, uint64_t seed, int dearest):
        self.weights, self.rows, self.chance, self.dearest = weights, rows, seed, dearest
        self.search.weights = <const int8_t*><const char*>weights
        self.search.table.capacity = 1 << 24
        self.search.table.cells = <Pattern*>malloc(self.search.table.capacity * sizeof(Pattern))
        self.search.limits.deadline = self.search.limits.next_signal_check = 1e300
        self.always = 1  # So the first poll stops a search, and `next_poll` is a budget of nodes.
        self.search.limits.flags[0] = self.search.limits.flags[1] = &self.always

    def __dealloc__(self):
        free(self.search.table.cells)

    def sample(self, hands, int trump, int leader):
        cdef Layout layout
        layout.hand = hands
        layout.trump, layout.leader = trump, leader
        layout.turn = layout.must_trump = layout.promoted[0] = layout.promoted[1] = 0
        cdef Root root
        set_up(&root, &layout)
        self.start_cold()
        cdef Range proved = guarantees(&self.search, &root)
        for seat in range(3):
            root.position.lone = (seat - leader + 3) % 3
            for need in (proved.lower[seat], proved.lower[seat] + 1):
                self.walk_trick(&root.position, need, 0)

    cdef double random(self):
        self.chance = self.chance * 6364136223846793005ULL + 1442695040888963407ULL
        return (self.chance >> 11) / 9007199254740992.0

    cdef uint64_t start_cold(self, uint64_t budget=1ULL << 60):
        self.search.limits.stopped, self.search.limits.next_poll = False, self.search.limits.nodes + budget
        clear(&self.search.table)
        return self.search.limits.nodes

    cdef void walk_trick(self, const Position* position, int need, int walkers):
        if not 1 <= need <= position.tricks:
            return
        cdef uint64_t before = self.start_cold()
        cdef Trick trick = empty_trick(position)
        can_take(&self.search, position, need)
        cdef uint64_t cost = self.search.limits.nodes - before
        if cost:
            self.walk(position, &trick, 0, need, walkers or 1 + <int>(sqrt(cost) / 6))

    cdef void walk(self, const Position* position, const Trick* trick, int turn, int need, int walkers):
        cdef Position after
        if turn == 3:
            after = after_trick(position, trick, trick.winner, False)
            self.walk_trick(&after, need - scores(position, trick.winner), walkers)
            return
        cdef Cards every = candidates(position, trick, turn), cards = every, untried = every, searched = 0, card
        cdef Cards[16] tried
        cdef int[16] cost, succeeds
        cdef int count = 0, spent = 0, wins = 0, cheapest = 1 << 28, i, column, share
        cdef uint64_t before
        cdef Proof proof
        cdef Queue queue
        cdef Trick longer
        cdef Facts facts
        cdef MisereFacts in_misere
        if is_misere(position):
            find_misere_facts(&in_misere, position, trick, turn, need)
        elif turn == 0:
            facts_for_lead(&facts, position, need)
        else:
            facts_for_follow(&facts, position, trick, turn)
        cdef size_t[MISERE_FEATURES] feature
        line_up(&queue, self.search.weights, position, trick, turn, need, cards)
        while cards and (untried or cheapest <= self.dearest):
            card = most_promising(&queue, cards)
            cards ^= card
            before = self.start_cold() if untried else self.start_cold(3 * cheapest + 6)  # Dearer is just bad.
            longer = with_card(position, trick, turn, card)
            proof = go_on(&self.search, position, &longer, turn + 1, need)
            tried[count], cost[count] = card, self.search.limits.nodes - before + 1
            succeeds[count] = (proof & YES != 0) == (turn == position.lone) and not self.search.limits.stopped
            cheapest = min(cheapest, cost[count]) if succeeds[count] else cheapest
            if card & untried:  # The real search would come here too.
                searched |= card
                spent += cost[count]
                untried = 0 if succeeds[count] else untried & ~settled_by(card, proof)
            wins += succeeds[count]
            count += 1
        if wins and count > 1 and not cards and self.size + count <= self.rows.shape[0]:
            for i in range(count):
                self.rows[self.size, 0], self.rows[self.size, 1] = self.choices, succeeds[i]
                self.rows[self.size, 2] = cost[i]
                if is_misere(position):
                    for column in range(describe_in_misere(&in_misere, tried[i], every, feature)):
                        self.rows[self.size, 3 + column] = MISERE_START + feature[column]
                else:
                    for column in range(describe(&facts, turn, every & 0 - tried[i], feature)):
                        self.rows[self.size, 3 + column] = feature[column]
                self.size += 1
            self.choices += 1
        cdef double owed = self.random()
        for i in range(count):
            if tried[i] & searched:
                owed += <double>walkers * cost[i] / spent
                share = <int>owed
                owed -= share
                if share:
                    longer = with_card(position, trick, turn, tried[i])
                    self.walk(position, &longer, turn + 1, need, share)
