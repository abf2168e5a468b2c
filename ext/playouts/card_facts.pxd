# The cards that a seat may play, each described by what that seat knows and nothing else.

from bits cimport (
    GUARDS, LANE, Cards, Counts, at_or_below, before_first, count_each, first, highest, lane_start, several,
)
from luck cimport size_of
from network cimport Network, Options, count_in, whose, whose_lowest
from state cimport MISERE, NOBODY, State, above, after, beats, legal_cards, one_of
from sure cimport takes_the_rest

# Where each fact's rows begin. The factors are the numbers of values that its parts take, in the order used below.
cdef enum:
    STAGE = 1
    TRUMP_LENGTHS = STAGE + 3 * 3 * 17
    TRUMP_TOPS = TRUMP_LENGTHS + 3 * 10 * 12
    TRUMPS_SEEN = TRUMP_TOPS + 2 * 4 * 32
    SIDE_WINNERS = TRUMPS_SEEN + 3 * 3 * 3 * 4
    SIDE_TOPS = SIDE_WINNERS + 3 * 8 * 4
    SIDE_LENGTHS = SIDE_TOPS + 2 * 6 * 32
    TRICK = SIDE_LENGTHS + 6 * 11 * 4
    PILES = TRICK + 2 * 3 * 2 * 4 * 2 * 2
    CARD_HEIGHT = PILES + 6 * 6 * 6
    CARD_LENGTHS = CARD_HEIGHT + 10 * 3 * 5 * 4
    CARD_TOPS = CARD_LENGTHS + 10 * 7 * 10
    CARD_THREATS = CARD_TOPS + 4 * 32 * 6
    CARD_DEPTH = CARD_THREATS + 10 * 4 * 4 * 4
    CARD_SEEN = CARD_DEPTH + 10 * 3 * 3 * 4
    CARD_ROWS = CARD_SEEN + 10 * 3 * 2 * 2 * 2 * 3


ctypedef struct Sight:
    Cards mine, out    # `out` is every live card that is not mine.
    Cards ahead        # What the next player may hold,
    Cards behind       # and the one before. In 7-8: what may lie face down.
    int place          # 0 to lead, 2 to play last, else 1.
    int held[4]        # By suit: my cards, the others', `whose` are the top ones, and `holders`.
    int against[4]
    int tops[4]
    int holders[4]
    int trump_holders


cdef inline int holders(const Sight* sight, Cards cards) noexcept nogil:
    """Two bits: whether the player ahead, and the one behind, may hold any of the cards."""
    return 2 * (sight.ahead & cards != 0) + (sight.behind & cards != 0)


cdef inline Cards run_starts(Cards cards, Cards live) noexcept nogil:
    """The lowest of each run of cards with no live one between them. A carry jumps the dead cards."""
    cdef Cards dead = ~(live | GUARDS)
    return cards & ~((cards << 1) + dead)


cdef inline Cards distinct_cards(const State* state) noexcept nogil:
    """One legal card of each set of equals. In 7-8 it also matters where a card lies."""
    cdef Cards legal = legal_cards(state), live = state.live[state.to_act] | state.best
    if not state.face_up:
        return run_starts(legal, live)
    return (run_starts(legal & ~state.face_up, live) | run_starts(legal & state.covering, live)
            | run_starts(legal & state.face_up & ~state.covering, live))


cdef inline void look(const Network* net, const State* state, Sight* sight) noexcept nogil:
    cdef int suit, seat = state.to_act, ahead = after(state, seat)
    sight.mine, sight.out = state.hand[seat], state.live[seat] & ~state.hand[seat]
    sight.ahead = sight.out & state.may[seat][0] & ~state.voids[ahead]
    if state.game.piles:
        sight.ahead = (sight.ahead & ~state.face_up if state.hand[ahead] & ~state.face_up else 0)
        sight.ahead |= sight.out & state.face_up
        sight.behind = sight.out & ~state.face_up if state.covering else 0
    else:
        sight.behind = sight.out & state.may[seat][1] & ~state.voids[after(state, ahead)]
    sight.place = 2 if state.turn + 1 == state.game.seats else state.turn
    sight.trump_holders = holders(sight, state.trumps)
    cdef Counts held = count_each(sight.mine), against = count_each(sight.out)
    for suit in range(4):
        sight.held[suit], sight.against[suit] = held >> 16 * suit & 31, against >> 16 * suit & 31
        if state.trump == MISERE:
            sight.tops[suit] = whose_lowest(net, sight.mine >> 16 * suit, state.live[seat] >> 16 * suit)
        else:
            sight.tops[suit] = whose(net, sight.mine >> 16 * suit, state.live[seat] >> 16 * suit)
        sight.holders[suit] = holders(sight, LANE << 16 * suit)


cdef inline void describe_position(const Network* net, const State* state, const Sight* sight,
                                   Options* options) noexcept nogil:
    cdef int* row = options.shared
    cdef int suit, voids = 0, place = sight.place, following = place > 0, trump = state.trump
    cdef int caller = state.game.caller if state.caught == NOBODY else state.caught
    cdef int ahead_trumps, behind_trumps, led, winners
    row[0] = STAGE + (place * 3 + (caller - state.to_act + 3) % 3) * 17 + state.left
    row += 1
    for suit in range(4):
        if suit == trump:
            ahead_trumps = min(count_in(net, (sight.ahead & ~sight.behind) >> 16 * suit), 2)
            behind_trumps = min(count_in(net, (sight.behind & ~sight.ahead) >> 16 * suit), 2)
            row[0] = TRUMP_LENGTHS + (place * 10 + min(sight.held[suit], 9)) * 12 + min(sight.against[suit], 11)
            row[1] = TRUMP_TOPS + (following * 4 + sight.trump_holders) * 32 + sight.tops[suit]
            row[2] = (TRUMPS_SEEN + ((place * 3 + ahead_trumps) * 3 + behind_trumps) * 4
                      + holders(sight, highest(sight.out & state.trumps)))
            row += 3
        else:
            voids += not sight.held[suit]
            row[0] = SIDE_TOPS + (following * 6 + min(sight.held[suit], 5)) * 32 + sight.tops[suit]
            row[1] = (SIDE_LENGTHS + (min(sight.held[suit], 5) * 11 + min(sight.against[suit], 10)) * 4
                      + sight.holders[suit])
            row += 2
    winners = size_of(sight.mine & ~state.trumps & ~at_or_below(sight.out))
    if state.trump == MISERE:
        winners = size_of(sight.mine & before_first(sight.out) & at_or_below(sight.out))
    row[0] = SIDE_WINNERS + (place * 8 + min(winners, 7)) * 4 + min(voids, 3)
    row += 1
    if following:
        led = 1 if state.led == state.trumps else 2 if state.best & state.trumps else 0
        row[0] = (TRICK + ((((place - 1) * 3 + led) * 2 + (state.winner == after(state, state.to_act))) * 4
                           + min(count_in(net, (sight.out & above(state.best)) >> lane_start(state.best)), 3)) * 4
                  + (holders(sight, state.led) & 2) + (sight.trump_holders >> 1))
        row += 1
    if state.game.piles:
        row[0] = (PILES + (size_of(state.covering & sight.mine) * 6 + size_of(state.covering & ~sight.mine)) * 6
                  + min(size_of(state.hand[after(state, state.to_act)] & ~state.face_up), 5))
        row += 1
    options.shared_count = row - options.shared


cdef inline void describe_card(const Network* net, const State* state, const Sight* sight, Cards card, int wins,
                               int* row) noexcept nogil:
    """`wins` is 1 for the cheapest card of its suit that takes the lead in the trick, and 2 for a dearer one.

    Misère is seen upside down: a lower card counts as "above", and `wins` is 1 for any winner and 2 for the best loser.
    """
    cdef int start = lane_start(card), suit = start >> 4
    cdef int is_trump = suit == state.trump, off_suit = state.turn and not card & state.led
    cdef int act = is_trump if not state.turn else 4 * sight.place - 2 + (3 - is_trump if off_suit else is_trump)
    cdef Cards lane = LANE << start, better = lane & card - 1 if state.trump == MISERE else above(card)
    cdef Cards higher = sight.out & better
    cdef int out_above = count_in(net, higher >> start), own_above = count_in(net, (sight.mine & better) >> start)
    cdef int run = count_in(net, (sight.mine & (first(sight.out & above(card)) - 1) & (above(card) | card)) >> start)
    cdef Cards seen_ahead = sight.ahead & ~sight.behind & lane
    cdef int lies = 2 if card & state.covering else card & state.face_up != 0
    row[0] = CARD_HEIGHT + ((act * 3 + wins) * 5 + min(out_above, 4)) * 4 + min(own_above, 3)
    row[1] = CARD_LENGTHS + (act * 7 + min(sight.held[suit], 7) - 1) * 10 + min(sight.against[suit], 9)
    row[2] = (CARD_TOPS + ((2 + off_suit if state.turn else is_trump) * 32 + sight.tops[suit]) * 6
              + min(out_above + own_above, 5))
    row[3] = CARD_THREATS + ((act * 4 + sight.holders[suit]) * 4 + sight.trump_holders) * 4 + holders(sight, higher)
    row[4] = (CARD_DEPTH + ((act * 3 + min(sight.held[suit] - own_above - 1, 2)) * 3 + min(run, 3) - 1) * 4
              + min(sight.against[suit] - out_above, 3))
    row[5] = (CARD_SEEN + ((((act * 3 + lies) * 2 + (seen_ahead & higher != 0)) * 2 + (seen_ahead & ~higher != 0)) * 2
                           + (sight.behind & ~sight.ahead & higher != 0)) * 3
              + min(count_in(net, seen_ahead >> start), 2))


cdef inline bint can_claim(const State* state) noexcept nogil:
    cdef Cards mine = state.hand[state.to_act]
    if state.turn or state.covering or state.trump == MISERE:
        return False
    return takes_the_rest(mine, state.live[state.to_act] & ~mine, state.trumps)


cdef inline void list_cards(const Network* net, const State* state, Options* options) noexcept nogil:
    """A seat that is sure of the rest has one option: its top card, trumps first."""
    cdef Cards card, cards = distinct_cards(state), winners = 0
    cdef Sight sight
    cdef int wins
    if not several(cards) or can_claim(state):
        options.count, options.moves[0] = 1, one_of(cards & state.trumps or cards)
        return
    look(net, state, &sight)
    describe_position(net, state, &sight, options)
    options.count, options.own_count = 0, 6
    while cards:
        card = first(cards)
        cards ^= card
        wins = 0
        if state.turn and beats(card, state.best, state.trumps):
            wins = 1 + (winners & card != 0 and state.trump != MISERE)
            winners |= above(card)
        elif state.trump == MISERE and not cards & above(card) & ~(above(state.best) if state.turn else 0):
            wins = 2
        describe_card(net, state, &sight, card, wins, options.own[options.count])
        options.moves[options.count] = card
        options.count += 1
