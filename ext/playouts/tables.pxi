# Many tables at once, for learning/vector.py. Different threads may work on different runs of tables.

cdef enum:
    UPS = 2 * MOST_UP + 1
    AHEAD = 3  # Tables. Thousands of them do not fit in the nearer caches.

cdef Spreader spreader
fill_spreader(&spreader)

OBSERVATION_SIZE = sizeof(Observation)


@cython.final
cdef class Tables:
    cdef Policy policy
    cdef Game game
    cdef Sitting* tables
    cdef uint64_t* legal  # By table. They lie apart from the tables, so that checking every action is quick.
    cdef Py_ssize_t count
    cdef int quick        # A bit for each seat that the policy plays.
    cdef Owing owing[UPS][UPS]  # By the tricks up of seats 0 and 1 in the hand before.

    def __cinit__(self, Policy policy not None, dict game, Py_ssize_t count, int quick, dict debts):
        # `debts` are by each seat's tricks up. A result that is not among them leaves none.
        cdef Owing* owing
        self.policy, self.game, self.quick = policy, game, quick
        check(count > 0 and 2 <= self.game.seats <= 3 and 0 <= quick < (1 << self.game.seats) - 1)
        check(self.game.tricks <= 16 and self.game.seats * self.game.piles <= MOST_PILES)
        for up, listed in debts.items():
            check(max(map(abs, up)) <= MOST_UP and len(listed) <= 2)
            check(sum([debt["tricks"] for debt in listed]) <= self.game.tricks)
            owing = &self.owing[up[0] + MOST_UP][up[1] + MOST_UP]
            for debt in listed:
                check(0 <= debt["debtor"] < self.game.seats and 0 <= debt["creditor"] < self.game.seats)
                owing.debts[owing.count] = debt
                owing.count += 1
        self.tables = <Sitting*>allocate(count, sizeof(Sitting))
        self.legal = <uint64_t*>allocate(count, sizeof(uint64_t))
        self.count = count
        self.seed(0)

    def __dealloc__(self):
        free(self.tables)
        free(self.legal)

    def seed(self, uint64_t key):
        """Clear the tables, and give each its own run of luck. They wait to be dealt."""
        cdef Py_ssize_t at
        for at in range(self.count):
            clear(&self.tables[at].state, &self.game)
            self.tables[at].state.luck, self.legal[at] = mixed(key + mixed(at)), 0
            begin_notes(&self.tables[at])

    cdef void deal_next(self, Sitting* table) noexcept nogil:
        """A finished hand leaves its debts to the next."""
        cdef int seat
        cdef bint carried = table.state.phase == OVER
        for seat in range(self.game.seats):
            table.up[seat] = tricks_up(&table.state, seat)
            carried = carried and -MOST_UP <= table.up[seat] <= MOST_UP
        if not (carried and self.owing[table.up[0] + MOST_UP][table.up[1] + MOST_UP].count):
            table.up[0] = table.up[1] = table.up[2] = 0
        deal_hand(table, &self.owing[table.up[0] + MOST_UP][table.up[1] + MOST_UP])
        let_quick_play(&self.policy.net, table, self.quick)

    cdef inline bint allows(self, Py_ssize_t at, int64_t action) noexcept nogil:
        return 0 <= action < ACTIONS and self.legal[at] >> action & 1

    def first_illegal(self, const int64_t[::1] actions not None):
        """Return the first table whose action is not legal, or None."""
        cdef Py_ssize_t at
        check(actions.shape[0] == self.count)
        for at in range(self.count):
            if not self.allows(at, actions[at]):
                return at
        return None

    def step(self, tuple part not None, const int64_t[::1] actions, bint deal_again,
             int8_t[::1] seats not None, int8_t[:, ::1] observations not None, int8_t[:, ::1] masks not None,
             float[:, ::1] rewards not None, int8_t[::1] ends not None):
        """Act at the tables in `range(*part)`, or with no `actions` deal new hands. Fill in their rows."""
        cdef Py_ssize_t at, start = part[0], stop = part[1]
        cdef Sitting* table
        cdef int seat
        cdef bint acting = actions is not None
        check(0 <= start <= stop <= self.count and (not acting or actions.shape[0] == self.count))
        check(seats.shape[0] == observations.shape[0] == masks.shape[0] == rewards.shape[0] == ends.shape[0])
        check(seats.shape[0] == self.count and observations.shape[1] == sizeof(Observation))
        check(masks.shape[1] == ACTIONS and rewards.shape[1] == self.game.seats)
        with nogil:
            for at in range(start, stop):
                table = &self.tables[at]
                if at + AHEAD < stop:
                    fetch(table + AHEAD, <Observation*>&observations[at + AHEAD, 0])
                if not acting:
                    self.deal_next(table)
                elif self.allows(at, actions[at]):
                    act(table, <int>actions[at])
                    let_quick_play(&self.policy.net, table, self.quick)
                ends[at] = table.state.phase == OVER
                for seat in range(self.game.seats):
                    rewards[at, seat] = tricks_up(&table.state, seat) if ends[at] else 0
                if ends[at] and deal_again:
                    self.deal_next(table)
                seats[at], self.legal[at] = table.state.to_act, legal_actions(&table.state, table.put_away)
                spread(&spreader, self.legal[at], &masks[at, 0], ACTIONS)
                observe_table(table, table.state.to_act, <Observation*>&observations[at, 0])

    def observe(self, Py_ssize_t at, int seat, int8_t[::1] out not None):
        """Fill in what any seat knows."""
        check(0 <= at < self.count and 0 <= seat < self.game.seats and out.shape[0] == sizeof(Observation))
        observe_table(&self.tables[at], seat, <Observation*>&out[0])

    def legal_at(self, Py_ssize_t at):
        check(0 <= at < self.count)
        return [action for action in range(ACTIONS) if self.allows(at, action)]

    def history(self, Py_ssize_t at):
        """Return a table's hand as it was dealt, the tricks up in the one before, and the moves since."""
        check(0 <= at < self.count)
        cdef const Sitting* table = &self.tables[at]
        cdef const State* dealt = &table.dealt
        seats, piles = range(self.game.seats), range(self.game.seats * self.game.piles)
        return {
            "hands": [dealt.hand[seat] for seat in seats],
            "first": [first_packet(table, seat) for seat in seats],
            "kitty": dealt.kitty,
            "spent": dealt.spent,
            "piles": [(dealt.top[pile], dealt.under[pile]) for pile in piles],
            "up": [table.up[seat] for seat in seats],
            "moves": [table.moves[move] for move in range(table.move_count)],
        }

    def positions(self, uint64_t[:, ::1] rows not None):
        """Fill in a row for each table where a card is to be played, and leave the others.

        A row is three hands, the open trick's two cards or 0, the trump, the trick's leader and three seats' tricks.
        """
        cdef Py_ssize_t at
        cdef const Sitting* table
        cdef int seat, turn
        check(rows.shape[0] == self.count and rows.shape[1] == 10)
        for at in range(self.count):
            table = &self.tables[at]
            if table.state.phase == PLAY:
                for seat in range(3):
                    rows[at, seat] = as_printed(&table.state, table.state.hand[seat])
                    rows[at, 7 + seat] = table.state.won[seat]
                for turn in range(table.state.turn):
                    rows[at, 3 + turn] = table.moves[table.move_count - table.state.turn + turn]
                rows[at, 5], rows[at, 6] = table.state.trump, trick_leader(&table.state)


cdef inline void observe_table(const Sitting* table, int seat, Observation* out) noexcept nogil:
    cdef Knowledge known
    look(table, seat, &known)
    observe(&spreader, &known, table.events, table.when, out)


def observe_known(dict knowledge, list events, const int8_t[::1] when not None, int8_t[::1] out not None):
    """Fill in the observation of a `Knowledge` and its `Event`s, which come as dicts."""
    cdef Knowledge known = knowledge
    cdef Event listed[MOST_EVENTS]
    cdef int at
    check(known.event_count == len(events) <= MOST_EVENTS and 0 <= known.debt_count <= 2 and 2 <= known.seats <= 3)
    check(0 <= known.phase <= OVER and known.contract < CONTRACTS)
    check(when.shape[0] == CARDS and out.shape[0] == sizeof(Observation))
    seats, or_nobody = [known.seat, known.to_act], [known.leader, known.caught]
    for at in range(known.event_count):
        listed[at] = events[at]
        seats.append(listed[at].seat)
        (seats if listed[at].verb in (GAVE, REPLIED, RETURNED) else or_nobody).append(listed[at].other)
    check(0 <= min(seats) and NOBODY <= min(or_nobody) and max(seats + or_nobody) < known.seats)
    observe(&spreader, &known, listed, &when[0], <Observation*>&out[0])
