# Whether the events before the first lead can have ended in given hands: they are taken back, last first.
# advice/clues.py lists the steps.

from libc.stdint cimport uint64_t

from before_play cimport above_lowest
from bits cimport LANE, Cards, at_or_below, first, highest, lane_of
from luck cimport mixed, size_of
from state cimport NOBODY

cdef enum:
    SEEN, UNSEEN_PULL, UNSEEN_EXCHANGE

cdef enum:
    DEAD_ENDS = 512
    MOST_TRIES = 1_000_000  # For one deal. Only a made-up history of dozens of unseen pulls comes near it.


ctypedef struct Deal:
    Cards hand[3]  # Now. In 7-8, without the cards on the table.
    Cards aside    # The other unseen cards.
    uint64_t luck  # For the chance events still to come.


ctypedef struct Hands:
    Cards of[3]


ctypedef struct Step:
    int kind, source, target  # The last cards went from `source` to `target`.
    Cards cards               # If they were seen.
    Cards barred              # What `source` cannot have been left with.
    bint returned             # Then `source` kept cards of the same suit.
    Cards known[3]            # By seat: the cards seen to go to that hand before this.
    int count                 # Unseen: the cards given, or the pulls up to this one.


ctypedef struct Kitty:
    int taker      # NOBODY if it has not been taken.
    int size
    bint own       # The viewer took it, and `shown` is all of it.
    bint discarded, taken_first
    bint taker_gave  # It was the taker who made the unseen gifts.
    Cards shown
    Cards certain  # If the taker has any of these, they came from it.
    Cards never


ctypedef struct History:
    Step* steps
    int step_count, keep_in_suit
    Cards suits[4]
    Cards played[3]
    Kitty kitty


ctypedef struct Attempt:
    const History* history
    uint64_t stamp  # Differs from deal to deal, so that `dead_ends` need not be cleared.
    uint64_t dead_ends[DEAD_ENDS]
    int tries


cdef inline Hands moved(Hands hands, Cards cards, int source, int target) noexcept nogil:
    hands.of[source] &= ~cards
    hands.of[target] |= cards
    return hands


cdef inline bint keeps_suit(const History* history, Cards hand, Cards returned) noexcept nogil:
    cdef int suit
    for suit in range(4):
        if history.suits[suit] & returned:
            return size_of(history.suits[suit] & hand) >= history.keep_in_suit
    return False


cdef inline bint undo(Attempt* attempt, int done, Hands hands) noexcept nogil:
    """Take back the steps from number `done` on."""
    cdef const Step* step
    cdef int at
    for at in range(done, attempt.history.step_count):
        step = &attempt.history.steps[at]
        if step.kind == UNSEEN_PULL:
            return undo_unseen_pull(attempt, at, hands)
        if step.kind == UNSEEN_EXCHANGE:
            if not undo_unseen_exchange(step, &hands):
                return False
        elif step.cards & ~hands.of[step.target] or hands.of[step.source] & step.barred:
            return False
        elif step.returned and not keeps_suit(attempt.history, hands.of[step.source], step.cards):
            return False
        else:
            hands = moved(hands, step.cards, step.target, step.source)
    return True


cdef inline bint undo_unseen_pull(Attempt* attempt, int at, Hands hands) noexcept nogil:
    """Try one card of each kind as the one returned and the one drawn. A kind is a suit and a known owner."""
    cdef const Step* step = &attempt.history.steps[at]
    cdef int back, out, puller = step.source, victim = step.target
    cdef Cards kinds[12]
    cdef Cards returned, drawn, his = step.known[puller], hers = step.known[victim]
    cdef uint64_t shape = 0
    for out in range(12):
        kinds[out] = (hers if out < 4 else ~(his | hers) if out < 8 else his) & attempt.history.suits[out & 3]
        shape = shape << 5 | size_of(hands.of[puller] & kinds[out])
    shape = mixed(shape + mixed(attempt.stamp + at))
    if max(size_of(his & hands.of[victim]), size_of(hers & hands.of[puller])) > step.count:
        return False
    if attempt.dead_ends[shape % DEAD_ENDS] == shape:
        return False
    attempt.dead_ends[shape % DEAD_ENDS] = shape  # Unless the search ends here in success.
    for back in range(11, -1, -1):
        returned = first(hands.of[victim] & kinds[back])
        if returned and keeps_suit(attempt.history, hands.of[puller], returned):
            for out in range(12):
                drawn = first(hands.of[puller] & kinds[out])
                attempt.tries += 1
                if drawn and (attempt.tries > MOST_TRIES or undo(
                        attempt, at + 1, moved(moved(hands, returned, victim, puller), drawn, puller, victim))):
                    return True
    return False


cdef inline bint undo_unseen_exchange(const Step* step, Hands* hands) noexcept nogil:
    """Any of the giver's cards that tops the debtor's suit may have been given and have come straight back.

    So only the cards that the debtor is known to have held need a real swap.
    """
    cdef int debtor = step.source, giver = step.target
    cdef Cards tops = hands.of[giver] & ~at_or_below(hands.of[debtor]), won = hands.of[giver] & step.known[debtor]
    cdef Cards given = 0, rest = won
    if won & ~tops or not size_of(won) <= step.count <= size_of(tops):
        return False
    while rest:
        given |= first(hands.of[debtor] & ~step.known[debtor] & ~given & lane_of(rest))
        rest ^= first(rest)
    hands[0] = moved(moved(hands[0], won, giver, debtor), given, debtor, giver)
    return size_of(given) == size_of(won)


cdef inline bint undo_with_kitty(Attempt* attempt, Hands hands, Cards free, int count, int from_suit) noexcept nogil:
    """Try each way for the suits to have made up the rest of the kitty.

    Unseen replies are easiest to explain if the giver had kept high cards, and the other player low ones.
    """
    cdef const Kitty* kitty = &attempt.history.kitty
    cdef Hands before
    cdef Cards card
    cdef int suit
    if count <= 0:
        return count == 0 and undo(attempt, 0, hands)
    for suit in range(from_suit, 4):
        card = free & LANE << 16 * suit
        card = first(card) if kitty.taker_gave else highest(card)
        before = hands
        before.of[kitty.taker] &= ~card
        if card and undo_with_kitty(attempt, before, free ^ card, count - 1, suit):
            return True
    return False


cdef inline bint can_end_in(Attempt* attempt, const Deal* deal) noexcept nogil:
    cdef const History* history = attempt.history
    cdef const Kitty* kitty = &history.kitty
    cdef Hands hands
    cdef int seat
    if not history.step_count:
        return True
    attempt.stamp, attempt.tries = mixed(attempt.stamp + 1), 0
    for seat in range(3):
        hands.of[seat] = deal.hand[seat] | history.played[seat]
    if kitty.taker == NOBODY:
        return undo(attempt, 0, hands)
    cdef Cards held = hands.of[kitty.taker], all_seen = held | (deal.aside if kitty.discarded else 0)
    cdef Cards certain = kitty.shown | all_seen & kitty.certain
    cdef Cards free = (all_seen if kitty.taken_first else held) & ~certain & ~kitty.never
    hands.of[kitty.taker] = all_seen & ~certain
    return undo_with_kitty(attempt, hands, free, 0 if kitty.own else kitty.size - size_of(certain), 0)
