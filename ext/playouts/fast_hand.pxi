# A hand as one seat knows it, which can be given the other seats' cards and played out.

cdef enum:
    MOST_MOVES = 18  # In one plan.
    FIGURES = 9      # Of one playout: merit, points, wins, and by seat the tricks and whether the quota was made.
    PATIENCE = 2000  # Cards tried in one search for a sure line.


ctypedef struct Plan:
    int length
    uint64_t moves[MOST_MOVES]


@cython.final
cdef class FastHand:
    """advice/policy.py makes one from a view. Cards come and go as plain words, never promoted."""

    cdef Policy policy
    cdef Game game
    cdef State state
    cdef State opening  # At the first lead.
    cdef int hidden_piles  # Seat 0's.
    cdef int discarder  # The other seat that knows what lies aside, or NOBODY.
    cdef bint kitty_taken

    def __init__(self, Policy policy not None, dict game, dict view, list moves):
        # `moves` are the (source, target, cards, is_reply) that the seat saw. From NOBODY, everyone saw them.
        cdef State* state = &self.state
        cdef int at, seat = view["seat"]
        self.policy, self.game, self.discarder, self.kitty_taken = policy, game, view["discarder"], view["kitty_taken"]
        clear(state, &self.game)
        state.phase, state.to_act, state.trump, state.caught = view["phase"], seat, view["trump"], view["caught"]
        state.owed, state.given, state.debt_count = view["owed"], view["given"], len(view["debts"])
        state.first_cards, state.turned, state.drawn = view["first_cards"], view["turned"], view["drawn"]
        state.kitty, state.spent = view["sand"], view["spent"]
        check(0 <= state.trump <= MISERE and 0 <= state.spent < (1 << self.game.contracts) - 1)
        check(self.game.tricks <= 16 and self.game.seats * self.game.piles <= MOST_PILES and state.debt_count <= 2)
        check(state.debt_count or not (state.phase == GIVE or OWE <= state.phase <= RETURN))
        self.check_seats([seat, view["leader"], max(state.caught, 0), max(self.discarder, 0)])
        for at, debt in enumerate(view["debts"]):
            state.debts[at] = debt
            self.check_seats([state.debts[at].debtor, state.debts[at].creditor])
        for source, target, cards, is_reply in moves:
            self.check_seats([max(source, 0), target])
            if source == NOBODY:
                show_all(state, target, cards)
            elif is_reply:
                reply(state, source, target, cards)
            else:
                show(state, source, target, cards)
        state.hand = view["hands"]
        state.live[seat] &= ~<Cards>view["discard"]
        self.opening = self.state
        if state.phase == PLAY:
            self.replay(view["leader"], view["played"], view["face_up"], view["covering"])

    cdef int check_seats(self, list seats) except -1:
        return check(0 <= min(seats) and max(seats) < self.game.seats)

    cdef int replay(self, int leader, list played, list face_up, list covering) except -1:
        cdef State* state = &self.state
        cdef int seat, piles = 0
        check(len(played) < self.game.seats * self.game.tricks and len(face_up) == len(covering) <= self.game.seats)
        begin_play(state)
        state.to_act = leader
        self.opening = self.state
        for card in played:
            play_card(state, self.swapped(card))
        for seat in range(len(face_up)):
            check(len(covering[seat]) <= self.game.piles)
            state.hand[seat] |= self.swapped(face_up[seat])
            state.face_up |= self.swapped(face_up[seat])
            self.hidden_piles = len(covering[0])
            for card in covering[seat]:
                state.top[piles] = self.swapped(card)
                state.covering |= state.top[piles]
                piles += 1
        return 0

    cdef Cards swapped(self, Cards cards) noexcept nogil:
        return swap_sevens(&self.game, self.state.trump, cards) if self.state.phase >= PLAY else cards

    cdef void fill(self, State* state, const Deal* deal) noexcept nogil:
        cdef Cards aside = self.swapped(deal.aside)
        cdef int seat, pile
        state[0] = self.state
        state.luck = deal.luck
        for seat in range(3):
            state.hand[seat] = self.swapped(deal.hand[seat]) | state.hand[seat] & state.face_up
        if state.phase < PLAY:
            state.kitty = 0 if self.kitty_taken or self.game.piles else aside
            lay_piles(state, aside)
        elif self.discarder != NOBODY:
            state.live[self.discarder] &= ~aside
        for pile in range(size_of(state.covering)):
            state.under[pile] = pick(&state.luck, aside, 1)
            aside ^= state.under[pile]
            state.hidden |= state.under[pile] if pile < self.hidden_piles else 0

    def copy(self):
        cdef FastHand copy = FastHand.__new__(FastHand)
        copy.policy, copy.game, copy.state = self.policy, self.game, self.state
        copy.state.game, copy.discarder, copy.kitty_taken = &copy.game, NOBODY, self.kitty_taken
        return copy

    def dealt(self, hands, Cards aside, uint64_t luck=0):
        """Return a copy in which the seats hold `hands`."""
        cdef FastHand copy = self.copy()
        cdef Deal deal
        deal.hand, deal.aside, deal.luck = [*hands, 0][:3], aside, luck
        self.fill(&copy.state, &deal)
        copy.state.game = &copy.game
        return copy

    def apply(self, uint64_t move):
        """Carry out a legal move."""
        check(self.state.phase != OVER)
        apply(&self.state, self.swapped(move))

    def start_play(self, int trump, int leader, list piles, bint discard, uint64_t luck=0):
        """Go from the deal straight to the first lead. With `discard`, the policy first makes the caller's.

        With `luck`, it is drawn as advice takes a person to make it.
        """
        cdef State* state = &self.state
        cdef Options options
        cdef int pile
        self.check_seats([leader])
        check(state.phase == TRUMP and 0 <= trump <= MISERE and len(piles) == self.game.seats * self.game.piles)
        state.trump = trump
        for pile in range(len(piles)):
            state.top[pile], state.under[pile] = piles[pile]
        if discard:
            open_phase(state, SAND)
        else:
            state.live[self.game.caller] &= ~state.kitty
            begin_play(state)
        while state.phase < PLAY:
            weigh_options(&self.policy.net, state, &options)
            if luck and state.phase == DISCARD:
                apply(state, likely_discard(state, &options, &luck))
            else:
                apply(state, options.moves[best_option(&options)])
        state.to_act = leader

    def finish(self, uint64_t luck=0):
        """Play the rest of the hand in the seating that `luck` gives. With none, the strongest style has each seat."""
        seat_styles(&self.state, luck)
        play_out(&self.policy.net, &self.state)

    @property
    def now(self):
        """The phase and the seat to act."""
        return self.state.phase, self.state.to_act

    @property
    def hands(self):
        return tuple([self.swapped(self.state.hand[seat]) for seat in range(self.game.seats)])

    @property
    def contract(self):
        """The trump, the seat that went full caught, and the tricks owed by seat."""
        return self.state.trump, self.state.caught, tuple(self.state.owed)

    @property
    def settling(self):
        """The tricks left of the debt in progress, its debtor, the gifts not yet answered, and the card drawn."""
        return self.state.debts[0].tricks, self.state.debts[0].debtor, sum(self.state.given), self.state.drawn

    @property
    def result(self):
        """By seat, the tricks won and the tricks up."""
        return [(self.state.won[seat], tricks_up(&self.state, seat)) for seat in range(self.game.seats)]

    def options(self):
        """Return the moves that the policy considers for the seat to act, each with its score."""
        cdef Options options
        weigh_options(&self.policy.net, &self.state, &options)
        return [(self.swapped(options.moves[at]), options.scores[at]) for at in range(options.count)]

    def chance_of(self, uint64_t move):
        """Return how likely a person is to make this call, as advice reads it."""
        cdef Options options
        cdef double chances[MOST_OPTIONS]
        weigh_options(&self.policy.net, &self.state, &options)
        likelihoods(&options, SOFTNESS, chances)
        liked = sum([chances[at] for at in range(options.count) if options.moves[at] == move])
        return (1 - BY_CHANCE) * liked + BY_CHANCE / options.count

    def equal_cards(self):
        """Return each set of legal cards that do the same job."""
        cdef Cards start, place, starts = distinct_cards(&self.state), legal = legal_cards(&self.state)
        cdef Cards covering = self.state.covering, face_up = self.state.face_up
        runs = []
        while starts:
            start = first(starts)
            starts ^= start
            place = covering if start & covering else face_up & ~covering if start & face_up else ~face_up
            runs.append(self.swapped(legal & place & (start | above(start)) & first(starts & place & above(start)) - 1))
        return runs

    def sure_line(self):
        """Return the most tricks still to come that can be proved sure, and the cards that make sure of them."""
        cdef const State* state = &self.state
        cdef int need, seat = state.to_act, ahead = after(state, seat)
        cdef Cards mine = state.hand[seat], out = state.live[seat] & ~mine, sure = 0, keeping, rest, card
        cdef Cards threats = out & ~state.voids[ahead] if state.turn else out
        cdef Proof proof = Proof(state.trumps, state.trumps if self.game.must_trump else 0, 0)
        for need in range(1, 0 if state.covering or state.trump == MISERE else state.left + 1):
            keeping, rest = 0, sure or distinct_cards(state)
            while rest:
                card, proof.patience = first(rest), PATIENCE
                rest ^= card
                if sure_after(&proof, mine, out, card, state.led or lane_of(card), state.best,
                              0 if state.turn + 1 == self.game.seats else threats, need):
                    keeping |= card
            if not keeping:
                return need - 1, self.swapped(sure)
            sure = keeping
        return state.left if sure else 0, self.swapped(sure)

    def play_out(self, const uint64_t[::1] deals not None, list plans, int stake, bint every_seating,
                 bint as_strongest):
        """Play each deal out after each plan, in the seating that its luck gives or in every one.

        Return bytes by plan, figure, deal and seating. A match is worth `stake`. With `as_strongest`, the seat to act
        keeps style 0 whatever the seating.
        """
        cdef int seatings = SEATINGS if every_seating else 1
        cdef Py_ssize_t number, count = len(deals) * sizeof(uint64_t) // sizeof(Deal) * seatings
        cdef int at, step, plan_count = len(plans), seat = self.state.to_act
        cdef State state, dealt
        cdef const Deal* deal
        out = bytearray(plan_count * FIGURES * count)
        cdef int8_t* figures = <int8_t*><char*>out
        cdef Plan* listed = <Plan*>allocate(plan_count, sizeof(Plan))
        try:
            for at in range(plan_count):
                listed[at].length = min(len(plans[at]), MOST_MOVES)
                for step in range(listed[at].length):
                    listed[at].moves[step] = self.swapped(plans[at][step])
            with nogil:
                for number in range(count):
                    deal = <const Deal*>&deals[0] + number // seatings
                    self.fill(&dealt, deal)
                    seat_styles(&dealt, <uint64_t>number if every_seating else deal.luck)
                    if as_strongest:
                        dealt.style[seat] = 0
                    for at in range(plan_count):
                        state = dealt
                        for step in range(listed[at].length):
                            apply(&state, listed[at].moves[step])
                        play_out(&self.policy.net, &state)
                        note_figures(&state, seat, stake, figures + at * FIGURES * count + number, count)
        finally:
            free(listed)
        return out

    def fates(self, const uint64_t[::1] deals not None, list plan):
        """Play each deal out after the plan. Return the bytes of each deal's `Fates`, for the seat to act."""
        cdef Py_ssize_t number, count = len(deals) * sizeof(uint64_t) // sizeof(Deal)
        cdef int step, seat = self.state.to_act
        cdef State state
        cdef Plan steps
        out = bytearray(count * sizeof(Fates))
        cdef Fates* fates = <Fates*><char*>out
        steps.length = min(len(plan), MOST_MOVES)
        for step in range(steps.length):
            steps.moves[step] = self.swapped(plan[step])
        with nogil:
            for number in range(count):
                self.fill(&state, <const Deal*>&deals[0] + number)
                seat_styles(&state, (<const Deal*>&deals[0])[number].luck)
                for step in range(steps.length):
                    watch_move(&state, steps.moves[step], seat, fates)
                watch_to_the_end(&self.policy.net, &state, seat, fates)
                fates.won = swap_sevens(&self.game, state.trump, fates.won)
                fates.ruffs = swap_sevens(&self.game, state.trump, fates.ruffs)
                fates.taker = swap_sevens(&self.game, state.trump, fates.taker)
                fates += 1
        return out


cdef Cards likely_discard(const State* state, Options* options, uint64_t* luck) noexcept nogil:
    cdef double chances[MOST_OPTIONS]
    cdef double left = fraction(luck)
    cdef int option
    likelihoods(options, SOFTNESS, chances)
    for option in range(options.count):
        left -= (1 - BY_CHANCE) * chances[option]
        if left < 0:
            return options.moves[option]
    return pick(luck, state.hand[state.to_act], state.game.kitty_size)


cdef void note_figures(const State* state, int viewer, int stake, int8_t* figure, Py_ssize_t stride) noexcept nogil:
    cdef int seat, merit = tricks_up(state, viewer)
    figure[stride] = merit
    for seat in range(state.game.seats):
        figure[(3 + seat) * stride] = state.won[seat]
        figure[(6 + seat) * stride] = tricks_up(state, seat) >= 0
        if state.won[seat] >= state.game.winning[seat]:
            merit += stake if seat == viewer else -stake // (state.game.seats - 1)
            figure[2 * stride] |= seat == viewer
    figure[0] = merit
