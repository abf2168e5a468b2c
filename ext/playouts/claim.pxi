# Whether one seat takes every trick that is left, however the unseen cards lie, going only by what it sees.
#
# No layout is fixed. The others may play any card, so long as some layout still allows all that they have done. So the
# seat's choices can depend on the cards played, and on nothing else. A *place* is the next seat's hand, the hand of
# the seat after that, or aside: the discards, or the face-down cards of 7-8.

cdef enum:
    ASIDE = 2
    ME = 2  # As a turn, after the two other seats.


ctypedef struct Sight:
    Cards mine
    Cards shown     # Face up before the other player of 7-8.
    Cards out       # Unseen, and not yet played or turned up.
    Cards may[3]    # By place: what it may hold,
    int room[3]     # how many of `out` it has,
    Cards had[3]    # and the unseen cards that have come out of it.
    Cards covering, my_tops
    Cards bare      # Tops that have been played, and whose lower card is still to be turned.
    Cards led, best
    int turn, placed
    bint is_mine, have_played  # Of this trick.


@cython.final
cdef class Claimer:
    """Cards come and go as plain words. With `layouts`, pairs of the others' hands, only those are possible."""

    cdef Game game
    cdef int trump, patience
    cdef Cards trumps, duty
    cdef Sight start
    cdef dict known
    cdef const uint64_t[::1] layouts

    def __init__(self, dict game, int trump, dict sight, const uint64_t[::1] layouts not None, int patience):
        cdef int place
        self.game, self.trump, self.layouts, self.patience, self.known = game, trump, layouts, patience, {}
        self.trumps, self.start = trump_lane(trump), sight
        self.duty = self.trumps if self.game.must_trump else 0
        for place in range(3):
            self.start.may[place] = self.swapped(self.start.may[place])
        self.start.mine, self.start.shown = self.swapped(self.start.mine), self.swapped(self.start.shown)
        self.start.out, self.start.best = self.swapped(self.start.out), self.swapped(self.start.best)
        self.start.covering, self.start.my_tops = self.swapped(self.start.covering), self.swapped(self.start.my_tops)
        self.start.bare = self.swapped(self.start.bare)
        self.start.led = lane_of(self.swapped(self.start.led)) if self.start.led else 0

    cdef Cards swapped(self, Cards cards) noexcept:
        return swap_sevens(&self.game, self.trump, cards)

    def decide(self):
        """Return whether the claim holds, and one play: to the end if it does, or else to where it fails.

        The play is each card with the top that it lay under, or 0; and by place, the cards that it can have had.
        It raises `TimeoutError` when its patience is at an end.
        """
        cdef Sight sight = self.start, then
        cdef Cards card, cards, chosen
        cdef bint holds = self.holds(&sight)
        play = []
        while not is_lost(&sight) and (sight.mine or sight.bare or sight.placed):
            cards, chosen = self.choices(&sight), 0
            while cards:
                card = self.likeliest(&sight, cards)
                cards ^= card
                if self.step(&sight, card, &then):
                    chosen = chosen or card
                    if self.holds(&then) == holds:
                        chosen = card
                        break
            play.append((self.swapped(chosen), self.swapped(first(sight.bare)) if self.is_turning(&sight) else 0))
            self.step(&sight, chosen, &then)
            sight = then
        return holds, play, [self.swapped(sight.may[place] & sight.out | sight.had[place]) for place in range(3)]

    cdef bint is_turning(self, const Sight* sight) noexcept:
        return sight.bare != 0 and (self.game.turn_at_once or not sight.placed)

    cdef bint holds(self, const Sight* sight) except -1:
        cdef bint starts = not sight.placed and not sight.bare and sight.turn == ME
        if is_lost(sight):
            return False
        if starts and (not sight.mine or (not sight.covering and self.cashes(sight, 0) and self.cashes(sight, 1))):
            return True
        if not starts:
            return self.search(sight)
        key = sight.mine, sight.shown, sight.out, sight.may[0] & sight.out, sight.may[1] & sight.out, sight.room[0]
        key += (sight.had[0], sight.had[1]) if len(self.layouts) else ()
        if key not in self.known:
            self.known[key] = self.search(sight)
        return self.known[key]

    cdef bint cashes(self, const Sight* sight, int place) noexcept:
        return takes_the_rest(sight.mine, sight.out & sight.may[place] | sight.shown, self.trumps)

    cdef bint search(self, const Sight* sight) except -1:
        cdef Cards card, cards = self.choices(sight)
        cdef bint chooses = sight.turn == ME and not self.is_turning(sight)
        cdef Sight then
        while cards:
            card = self.likeliest(sight, cards)
            cards ^= card
            self.patience -= 1
            if self.patience < 0:
                raise TimeoutError
            if self.step(sight, card, &then) and self.holds(&then) == chooses:
                return chooses
        return not chooses

    cdef Cards choices(self, const Sight* sight) noexcept:
        """The cards that may come next. Of neighbours that nothing tells apart, only the lowest is among them."""
        cdef Cards cards, card, below, kept = 0, live = sight.mine | sight.shown | sight.out | sight.best
        cdef Cards apart = sight.covering | sight.shown
        if self.is_turning(sight):
            return sight.out & sight.may[ASIDE]
        if sight.turn == ME:
            cards = sight.mine & sight.led or (sight.mine & self.duty if sight.led else 0) or sight.mine
        else:
            cards = sight.shown | (sight.out & sight.may[sight.turn] if sight.room[sight.turn] else 0)
            cards &= sight.led if sight.shown & sight.led else cards
            if len(self.layouts) or sight.covering:
                return cards
        while cards & ~kept:
            card = first(highest(cards & ~kept))
            below = highest(live & lane_of(card) & card - 1)
            kept |= card
            if below & cards and not (card | below) & apart and (sight.turn == ME or is_alike(sight, card, below)):
                cards ^= card
        return cards

    cdef Cards likeliest(self, const Sight* sight, Cards cards) noexcept:
        """This seat tries top trumps first. The others try to win, and else throw low from suits that are no threat."""
        cdef Cards winning = above(sight.best) | (0 if sight.best & self.trumps else self.trumps) if sight.best else 0
        cdef Cards losers = sight.mine & at_or_below(sight.out | sight.shown), guarded
        if self.is_turning(sight):
            return first(cards & ~self.trumps or cards)
        if sight.turn == ME:
            cards = cards & winning or cards
            return first(highest(cards & self.trumps & ~losers or cards & ~losers or cards))
        guarded = where_at_least(count_each(losers), EACH) | self.trumps
        return first(cards & winning or cards & sight.led or cards & ~guarded or cards & ~highest(cards) or cards)

    cdef bint step(self, const Sight* sight, Cards card, Sight* then) noexcept:
        """Play or turn up a card. Return whether any layout allows it."""
        cdef int place = sight.turn
        then[0] = sight[0]
        if self.is_turning(sight):
            then.bare, then.covering = sight.bare ^ first(sight.bare), sight.covering ^ first(sight.bare)
            then.mine |= card if first(sight.bare) & sight.my_tops else 0
            then.shown |= 0 if first(sight.bare) & sight.my_tops else card
            take_out(then, ASIDE, card)
            return self.is_possible(then)
        then.mine, then.shown, then.bare = then.mine & ~card, then.shown & ~card, then.bare | card & then.covering
        if card & sight.out:
            take_out(then, place, card)
        if place != ME and sight.led and not card & sight.led:
            then.may[place] &= ~(sight.led | (0 if card & self.duty else self.duty))
        if not sight.placed or beats(card, sight.best, self.trumps):
            then.best, then.is_mine = card, place == ME
        then.led, then.placed = sight.led or lane_of(card), sight.placed + 1
        then.have_played |= place == ME
        then.turn = 0 if place == ME else ME if place + 2 == self.game.seats else 1
        if then.placed == self.game.seats and then.is_mine:
            then.turn, then.placed, then.led, then.best, then.have_played = ME, 0, 0, 0, False
        return place == ME or self.is_possible(then)

    cdef bint is_possible(self, const Sight* sight) noexcept:
        """Hall's rule: no set of places has less room than there are cards that must go to it."""
        cdef int places, place, room
        cdef Cards elsewhere, one, other
        cdef Py_ssize_t at
        for places in range(7):
            room, elsewhere = 0, 0
            for place in range(3):
                room += sight.room[place] if places >> place & 1 else 0
                elsewhere |= 0 if places >> place & 1 else sight.may[place]
            if size_of(sight.out & ~elsewhere) > room:
                return False
        for at in range(0, len(self.layouts), 2):
            one = self.swapped(self.layouts[at]) ^ sight.had[0]
            other = self.swapped(self.layouts[at + 1]) ^ sight.had[1]
            if not (one & ~(sight.out & sight.may[0]) or other & ~(sight.out & sight.may[1])):
                return True
        return not len(self.layouts)


cdef inline bint is_lost(const Sight* sight) noexcept:
    return sight.have_played and not sight.is_mine


cdef inline bint is_alike(const Sight* sight, Cards card, Cards other) noexcept:
    cdef int place
    for place in range(3):
        if (sight.may[place] & card != 0) != (sight.may[place] & other != 0):
            return False
    return True


cdef inline void take_out(Sight* sight, int place, Cards card) noexcept:
    sight.out ^= card
    sight.had[place] |= card
    sight.room[place] -= 1
