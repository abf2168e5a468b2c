# What one seat knows, as a row of small numbers. docs/bots.md lists the fields.
# A table and the referee's view each fill in a `Knowledge`, so an agent sees the same in training and as a bot.

from libc.stdint cimport int8_t, uint64_t
from libc.string cimport memcpy, memset

from actions cimport CARDS, CONTRACTS
from bits cimport Cards, first, first_bit
from state cimport NOBODY, OVER, Debt

cdef enum:  # The verbs of events, as learning/observations.py lists them.
    GAVE = 1
    REPLIED, DEFERRED, CALLED, OWED, PULLED, RETURNED, WENT_CAUGHT, TOOK, SHOWED, DISCARDED

cdef enum:
    PHASES = OVER + 1
    MOST_EVENTS = 48  # Rows, of one card each: 16 gifts, 16 replies, a call, and a kitty taken, shown and replaced.
    EVENT_SIZE = 5


ctypedef struct Event:
    Cards cards  # 0 if they were not seen.
    int8_t verb, seat, other, count
    int8_t contract  # Or -1.
    int8_t in_the_open


ctypedef struct Knowledge:
    int seats, seat, phase, to_act, leader, caught
    int contract        # Or -1.
    int contracts_left  # A bit for each that the caller has yet to name in this match, where that is counted.
    Cards held[3]       # By seat: what it can be seen to hold now.
    Cards played[3]
    Cards trick, face_up, covering
    Cards sand          # As it was dealt face up.
    Cards put_away      # Of a discard that is being chosen.
    int voids[3]        # A bit for each suit.
    int won[3]
    int needs[3]
    Debt debts[2]
    int debt_count, event_count


# Every field that is by seat starts with the viewer, and goes on in playing order.
ctypedef struct Observation:
    int8_t hands[3][CARDS]
    int8_t played[3][CARDS]
    int8_t trick[CARDS]
    int8_t face_up[CARDS]
    int8_t covering[CARDS]
    int8_t aside[CARDS]
    int8_t seat[3]
    int8_t to_act[3]
    int8_t leader[3]
    int8_t caught[3]
    int8_t phase[PHASES]
    int8_t contract[CONTRACTS]
    int8_t contracts_left[CONTRACTS]
    int8_t voids[3][4]
    int8_t won[3]
    int8_t needs[3]
    int8_t debts[2][3]
    int8_t when[CARDS]
    int8_t events[MOST_EVENTS][EVENT_SIZE]


ctypedef struct Spreader:
    int8_t bits[256][8]  # Each byte's bits, the lowest first.


cdef inline void fill_spreader(Spreader* spreader) noexcept nogil:
    cdef int byte, bit
    for byte in range(256):
        for bit in range(8):
            spreader.bits[byte][bit] = byte >> bit & 1


cdef inline void spread(const Spreader* spreader, uint64_t word, int8_t* out, int count) noexcept nogil:
    """Write a 0 or a 1 for each of the word's lowest `count` bits."""
    cdef int at
    for at in range(0, count - 7, 8):
        memcpy(out + at, spreader.bits[word >> at & 255], 8)
    memcpy(out + (count & ~7), spreader.bits[word >> (count & ~7) & 255], count & 7)


cdef inline void spread_cards(const Spreader* spreader, Cards cards, int8_t* out) noexcept nogil:
    cdef int suit
    if cards:
        for suit in range(4):  # Two runs of eight that overlap by three.
            memcpy(out + 13 * suit, spreader.bits[cards >> 16 * suit & 255], 8)
            memcpy(out + 13 * suit + 5, spreader.bits[cards >> 16 * suit + 5 & 255], 8)
    else:
        memset(out, 0, CARDS)


cdef inline int place_of(const Knowledge* known, int seat) noexcept nogil:
    return seat - known.seat + (known.seats if seat < known.seat else 0)


cdef inline Cards write_events(const Knowledge* known, const Event* events, Cards* last_seen,
                               Observation* out) noexcept nogil:
    """List the events as this seat saw them, and follow their cards. Return those that it knows to lie aside."""
    cdef const Event* event
    cdef int8_t* row
    cdef Cards cards, aside = known.sand
    cdef int at, seat, holder, rows = 0
    for at in range(known.event_count):
        event = &events[at]
        cards = event.cards if event.in_the_open or known.seat == event.seat or known.seat == event.other else 0
        if event.verb == SHOWED and not cards:
            continue  # That there was a card to show depends on the hidden cards.
        for seat in range(3):
            last_seen[seat] &= ~cards
        if event.verb == DISCARDED:
            aside |= cards
        else:
            holder = event.other if event.verb in (GAVE, REPLIED, RETURNED) else event.seat
            last_seen[holder] |= cards
            aside &= ~cards
        for _ in range(min(max(<int>event.count, 1), MOST_EVENTS - rows)):
            row = out.events[rows]
            row[0], row[1], row[3] = event.verb, 1 + place_of(known, event.seat), 1 + event.contract
            row[2] = 0 if event.other == NOBODY else 1 + place_of(known, event.other)
            if cards:
                row[3], row[4] = 1 + (first_bit(cards) >> 4), 2 + (first_bit(cards) & 15)
                cards ^= first(cards)
            rows += 1
    return aside


cdef inline void observe(const Spreader* spreader, const Knowledge* known, const Event* events, const int8_t* when,
                         Observation* out) noexcept nogil:
    """`events` may hold cards that the seat did not see. `when` is each card's trick, from 1, or 0."""
    cdef Cards last_seen[3]
    cdef Cards gone = known.played[0] | known.played[1] | known.played[2], own = known.held[known.seat]
    cdef int seat, place, at
    # The planes of cards are written whole. The rest is cleared in pieces, as one long memset is slow to start.
    memset(out.seat, 0, &out.when[0] - &out.seat[0])
    for at in range(0, MOST_EVENTS, 12):
        memset(out.events[at], 0, 12 * EVENT_SIZE)
    last_seen[0] = last_seen[1] = last_seen[2] = 0
    cdef Cards aside = write_events(known, events, last_seen, out) | known.put_away
    for seat in range(3):
        place = place_of(known, seat) if seat < known.seats else seat
        spread_cards(spreader, known.held[seat] | last_seen[seat] & ~(gone | own) if place else own & ~known.put_away,
                     out.hands[place])
        spread_cards(spreader, known.played[seat], out.played[place])
        spread(spreader, known.voids[seat], out.voids[place], 4)
        out.won[place], out.needs[place] = known.won[seat], known.needs[seat]
    spread_cards(spreader, known.trick, out.trick)
    spread_cards(spreader, known.face_up, out.face_up)
    spread_cards(spreader, known.covering, out.covering)
    spread_cards(spreader, aside, out.aside)
    spread(spreader, known.contracts_left, out.contracts_left, CONTRACTS)
    out.seat[known.seat] = out.phase[known.phase] = out.to_act[place_of(known, known.to_act)] = 1
    if known.leader != NOBODY:
        out.leader[place_of(known, known.leader)] = 1
    if known.caught != NOBODY:
        out.caught[place_of(known, known.caught)] = 1
    if known.contract >= 0:
        out.contract[known.contract] = 1
    for at in range(known.debt_count):
        out.debts[at][0] = 1 + place_of(known, known.debts[at].debtor)
        out.debts[at][1] = 1 + place_of(known, known.debts[at].creditor)
        out.debts[at][2] = known.debts[at].tricks
    memcpy(out.when, when, CARDS)
