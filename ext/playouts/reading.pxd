# Reading the others: how likely their call, their discard and their cards would have been in a given deal.
#
# Each is taken to choose as the policy does, softened, or at times by pure chance. So nothing is ever impossible.
# A deal's luck gives each seat a style, so the deals that are kept also say how the others tend to play.

from libc.stdint cimport uint64_t

from bits cimport Cards, first, highest, lane_of
from card_facts cimport distinct_cards, list_cards
from hand_facts cimport list_calls, list_discards
from history cimport Deal, History
from luck cimport fraction, pick, size_of
from network cimport MOST_OPTIONS, Network, Options, for_contract, likelihoods, score
from policy cimport score_calls, seat_styles
from state cimport NO_TRUMP, NOBODY, State, above, legal_cards, play_card, swap_sevens, trump_lane
from sure cimport sure_winners

cdef extern from *:
    const double SOFTNESS "2.5"
    const double BY_CHANCE "0.1"
    const double PULLED_AWAY "0.11"  # The odds that an unseen pull took one known card.
    const double FOR_A_LOSER "0.4"   # Of a player who went full caught.

cdef enum:
    FIRST_PACKETS = 6  # Tried for a call that was made on some of the cards.


ctypedef struct Choices:
    int viewer
    uint64_t call       # The caller's move, or 0 if there is nothing to read.
    Cards later         # Cards that the caller had only after calling,
    Cards earlier       # and those had only before.
    int discarder       # Or NOBODY.
    Cards sand
    Cards may_hold, may_discard
    Cards fixed         # Cards that a new discard must leave where they are, as a condition counts them.
    Cards expected[3]   # Where cards were last seen, if there have been unseen pulls.
    int card_count
    Cards cards[48]     # In the order played.


ctypedef struct Reading:
    const Network* net
    const History* history
    State opening  # At the first lead, or now if that is still to come. It has no hands.
    Choices seen


cdef inline void soften(const Network* net, int style, Options* options, double* chances) noexcept nogil:
    score(net, style, options)
    likelihoods(options, SOFTNESS, chances)


cdef inline double ways(int cards, int chosen) noexcept nogil:
    cdef double count = chosen >= 0
    cdef int step
    for step in range(chosen):
        count = count * max(cards - step, 0) / (step + 1)
    return count


cdef inline double read_discard(const Reading* reading, Deal* deal, bint redraw, Cards* kitty) noexcept nogil:
    """Draw the kitty that the discarder may have had. With `redraw`, let them make the discard anew.

    A discard drawn evenly is almost never one that a player would make. Drawing it again from the same cards, by its
    likelihood, spares throwing away a thousand deals for each one kept.
    """
    cdef const Choices* seen = &reading.seen
    cdef const State* opening = &reading.opening
    cdef int option, seat = seen.discarder, size = opening.game.kitty_size
    cdef Cards movable = deal.hand[seat] | deal.aside, cards = movable | reading.history.played[seat]
    cdef Cards going = movable & ~seen.may_hold | deal.aside & seen.fixed if redraw else deal.aside
    cdef Cards free = movable & seen.may_discard & ~going & ~seen.fixed if redraw else 0
    cdef double weight = 1 / ways(size_of(free), size - size_of(going))  # So often were these cards drawn together.
    cdef Cards certain = seen.sand | reading.history.kitty.shown | cards & reading.history.kitty.certain
    cdef Cards others = cards & ~certain & ~reading.history.kitty.never & ~(0 if opening.game.kitty_first else going)
    weight *= ways(size_of(others), size - size_of(certain))
    kitty[0] = certain | pick(&deal.luck, others, size - size_of(certain))
    if not opening.game.kitty_first:
        cards &= ~kitty[0]
    cdef Options options
    cdef double chances[MOST_OPTIONS]
    list_discards(reading.net, opening.game, opening.trump, cards, &options)
    soften(for_contract(reading.net, opening.trump), 0, &options, chances)
    free &= cards
    cdef Cards chosen = going | pick(&deal.luck, free, size - size_of(going))
    cdef double whole = BY_CHANCE * ways(size_of(free), size - size_of(going)) / ways(size_of(cards), size)
    for option in range(options.count):
        if not going & ~options.moves[option] and not options.moves[option] & ~going & ~free:
            whole += (1 - BY_CHANCE) * chances[option]
            if fraction(&deal.luck) * whole < (1 - BY_CHANCE) * chances[option]:
                chosen = options.moves[option]
    if not whole * weight > 0 or going & ~cards:
        return 0
    deal.hand[seat], deal.aside = movable ^ chosen, chosen
    return weight * whole


cdef inline double read_call(const Reading* reading, Deal* deal, Cards held) noexcept nogil:
    """`held` is every card that the caller may have had at the call."""
    cdef const State* opening = &reading.opening
    cdef Cards kept = deal.hand[opening.game.caller] if opening.game.piles else 0  # The rest came from the piles.
    cdef int option, lacking = opening.game.call_cards - size_of(kept)
    cdef int packets = FIRST_PACKETS if size_of(held) > opening.game.call_cards else 1
    cdef Options options
    cdef double chances[MOST_OPTIONS]
    cdef double chance = 0
    for _ in range(packets):
        list_calls(reading.net, opening.game, held if packets == 1 else kept | pick(&deal.luck, held ^ kept, lacking),
                   0, opening.spent, &options)
        score_calls(for_contract(reading.net, NO_TRUMP), opening.game, opening.spent, &options)
        likelihoods(&options, SOFTNESS, chances)
        for option in range(options.count):
            if options.moves[option] == reading.seen.call:
                chance += chances[option] / packets
    return (1 - BY_CHANCE) * chance + BY_CHANCE / options.count


cdef inline double read_before_play(const Reading* reading, Deal* deal, bint redraw) noexcept nogil:
    cdef const Choices* seen = &reading.seen
    cdef const State* opening = &reading.opening
    cdef int seat, caller = opening.game.caller, caught = opening.caught
    cdef Cards held, kitty = 0
    cdef double weight = read_discard(reading, deal, redraw, &kitty) if seen.discarder != NOBODY else 1
    if seen.call:
        held = deal.hand[caller] | reading.history.played[caller] | (deal.aside if seen.discarder == caller else 0)
        weight *= read_call(reading, deal, (held | seen.earlier) & ~(seen.later | kitty))
    for seat in range(3):
        held = deal.hand[seat] | reading.history.played[seat]
        for _ in range(size_of(seen.expected[seat] & ~held)):
            weight *= PULLED_AWAY
        if seat == caught and seat != seen.viewer:
            for _ in range(size_of(held) - sure_winners(held, opening.game.pack & ~held & ~deal.aside,
                                                        trump_lane(opening.trump))):
                weight *= FOR_A_LOSER
    return weight


cdef inline double card_chance(const Network* net, const State* state, Cards card) noexcept nogil:
    """Of equal cards, each is as likely as the next."""
    cdef Options options
    cdef double chances[MOST_OPTIONS]
    cdef Cards legal = legal_cards(state)
    list_cards(net, state, &options)
    if options.count == 1:
        return 1.0 / size_of(legal)
    soften(net, state.style[state.to_act], &options, chances)
    cdef Cards starts = distinct_cards(state), start = highest(starts & lane_of(card) & ~above(card))
    cdef Cards equals = legal & (above(card) | card | card - start) & first(starts & above(card)) - 1
    return ((1 - BY_CHANCE) * chances[size_of(starts & start - 1)] + BY_CHANCE / options.count) / size_of(equals)


cdef inline double read_cards(const Reading* reading, const Deal* deal, double weight, double bar) noexcept nogil:
    """Return `weight` times the chance of the others' cards, or 0 as soon as that is below `bar`."""
    cdef State state = reading.opening
    cdef Cards card
    cdef int seat, at
    seat_styles(&state, deal.luck)
    for seat in range(3):
        state.hand[seat] = swap_sevens(state.game, state.trump, deal.hand[seat] | reading.history.played[seat])
    if reading.seen.discarder != NOBODY:
        state.live[reading.seen.discarder] &= ~deal.aside
    for at in range(reading.seen.card_count):
        if weight < bar:
            break
        card = swap_sevens(state.game, state.trump, reading.seen.cards[at])
        if state.to_act != reading.seen.viewer and card & legal_cards(&state):
            weight *= card_chance(for_contract(reading.net, state.trump), &state, card)
        play_card(&state, card)
    return weight if weight >= bar else 0
