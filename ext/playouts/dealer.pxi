# Deals that fit a view: checking one, and drawing many by how well they explain what the others did.

cdef enum:
    MOST_DRAWS = 20_000  # In a row that the history refuses, before the view is taken to be impossible.
    MOST_REJECTED = 200  # Unlikely deals in a row, before one is kept anyway.
    PILOT = 100          # Deals drawn to learn what counts as likely,
    PILOT_RANK = 12      # which is the likelihood of this one from the top.
    HEAVIEST = 12        # The most that a deal weighs, where the least is 1.
    REPEATS = 8          # Of the chance steps in one deal's likelihood.


@cython.final
cdef class Past:
    """The events before the first lead, as advice/sampling/advice/clues.py lists them."""

    cdef History history

    def __cinit__(self, list steps, int keep_in_suit, list suits, list played, dict kitty):
        cdef int at
        self.history.steps = <Step*>allocate(len(steps), sizeof(Step))
        self.history.step_count, self.history.keep_in_suit, self.history.kitty = len(steps), keep_in_suit, kitty
        self.history.suits, self.history.played = suits, played
        check(NOBODY <= self.history.kitty.taker < 3)
        for at, step in enumerate(steps):
            self.history.steps[at] = step
            check(0 <= step["source"] < 3 and 0 <= step["target"] < 3)

    def __dealloc__(self):
        free(self.history.steps)

    def can_end_in(self, hands, Cards aside):
        cdef Attempt attempt
        cdef Deal deal
        start_attempts(&attempt, &self.history)
        deal.hand, deal.aside = [*hands, 0][:3], aside
        return can_end_in(&attempt, &deal)


cdef void start_attempts(Attempt* attempt, const History* history) noexcept nogil:
    memset(attempt, 0, sizeof(Attempt))
    attempt.history = history


@cython.final
cdef class Dealer:
    """Deal number n depends on the key and n alone. Once `likely` is set, any thread may draw."""

    cdef FastHand hand
    cdef Past past
    cdef Reading reading
    cdef Split* splits
    cdef Cards own
    cdef double likely

    def __cinit__(self, FastHand hand not None, Past past not None, list splits, Cards own, dict seen):
        cdef int at
        self.hand, self.past, self.own = hand, past, own
        self.reading.net, self.reading.history = &hand.policy.net, &past.history
        self.reading.opening, self.reading.seen = hand.opening, seen
        hand.check_seats([self.reading.seen.viewer, max(self.reading.seen.discarder, 0)])
        self.splits = <Split*>allocate(len(splits), sizeof(Split))
        for at, (cards, counts, ways, whole, following) in enumerate(splits):
            self.splits[at].cards, self.splits[at].counts = cards, counts
            self.splits[at].ways, self.splits[at].whole, self.splits[at].following = ways, whole, following
            check(size_of(cards) == sum(counts) <= 52 and 0 <= following < len(splits) and whole > 0)
        check(len(splits) > 0)

    def __dealloc__(self):
        free(self.splits)

    cdef bint draw_evenly(self, Attempt* attempt, uint64_t* luck, Deal* deal) noexcept nogil:
        cdef Cards places[4]
        cdef int seat
        for _ in range(MOST_DRAWS):
            memset(places, 0, sizeof(places))
            places[self.reading.seen.viewer] = self.own
            place_cards(self.splits, luck, places)
            for seat in range(3):
                deal.hand[seat] = places[seat]
            deal.aside, deal.luck = places[3], next_word(luck)
            if can_end_in(attempt, deal):
                return True
        return False

    cdef double likelihood(self, Attempt* attempt, Deal* deal, double bar) noexcept nogil:
        """This may change the discard. Below `bar` it is 0."""
        cdef Cards aside = deal.aside
        cdef double weight = read_before_play(&self.reading, deal, True)
        if weight < bar or (deal.aside != aside and not can_end_in(attempt, deal)):
            return 0
        return read_cards(&self.reading, deal, weight, bar)

    def learn_what_is_likely(self, uint64_t key):
        """Return False if no deal fits."""
        cdef Attempt attempt
        cdef Deal deal
        cdef double found[PILOT]
        cdef int at
        start_attempts(&attempt, &self.past.history)
        for at in range(PILOT):
            if not self.draw_evenly(&attempt, &key, &deal):
                return False
            found[at] = self.likelihood(&attempt, &deal, 0)
        ranked = sorted([weight for weight in list(found) if weight], reverse=True)
        self.likely = ranked[:PILOT_RANK][len(ranked[:PILOT_RANK]) - 1] if ranked else 0
        return True

    def draw(self, uint64_t key, uint64_t start, uint64_t[::1] deals not None, double[::1] weights not None):
        """Fill in deals from number `start` on, and return False if none fits.

        A deal less likely than `likely` is kept only by a lot in proportion, and then weighs 1.
        """
        cdef Attempt attempt
        cdef Deal* deal
        cdef Deal drawn
        cdef uint64_t luck
        cdef Py_ssize_t number
        cdef double weight
        check(len(deals) * sizeof(uint64_t) == len(weights) * sizeof(Deal))
        start_attempts(&attempt, &self.past.history)
        with nogil:
            for number in range(weights.shape[0]):
                deal, luck = <Deal*>&deals[0] + number, mixed(key + mixed(start + number))
                for _ in range(MOST_REJECTED):
                    if not self.draw_evenly(&attempt, &luck, &drawn):
                        with gil:
                            return False
                    deal[0] = drawn
                    weight = self.likelihood(&attempt, deal, fraction(&luck) * self.likely)
                    if weight:
                        break
                    deal[0] = drawn
                weights[number] = min(max(weight / self.likely, 1), HEAVIEST) if self.likely else 1
        return True

    def weigh(self, hands, Cards aside):
        """Return the likelihood of one deal just as it is, in each of the seatings."""
        cdef Deal deal
        cdef double weight = 0
        deal.hand, deal.aside, deal.luck = [*hands, 0][:3], aside, 0
        for _ in range(REPEATS):
            weight += read_before_play(&self.reading, &deal, False)
        likelihoods = []
        for seating in range(SEATINGS):
            deal.luck = seating
            likelihoods.append(read_cards(&self.reading, &deal, weight, 0))
        return likelihoods
