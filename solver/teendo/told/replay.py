"""A told hand put to the referee's phases, which alone know the order of a hand.

The table holds only the cards that are named. What the teller left out is passed, or happens unseen.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from teendo.core.cards import NO_CARDS, Card, Hand, symbols
from teendo.core.errors import IllegalActionError, InputError, at
from teendo.core.marks import UNKNOWN, Mark, all_named, every_card, marks_of, named
from teendo.deals.deal import Deal
from teendo.deals.position import Position, no_discard
from teendo.game.actions import CHANCE_VERBS, PASS, Action, Event, Phase, Verb, cards_gained, moved, with_card
from teendo.game.phases import calling, carry_out, kitty, open_hand, pulling
from teendo.game.standing import tricks_needed
from teendo.game.state import GameState, cannot, choices, refusal
from teendo.game.table import SECOND_PACKET, Dealt, HandState, from_memory, piles_in_view, view_in_hand
from teendo.game.view import View
from teendo.told.hand import UNKNOWN_HAND, Step, ToldHand

_MAY_PASS = Phase.GIVE, Phase.REDEAL, Phase.OWE, Phase.PULL, Phase.CAUGHT, Phase.SAND
_PHASE_OF = {"defer": Phase.TRUMP, "take": Phase.SAND}  # Every other verb has its phase's name.


class _NamedCards(Deal):
    """As much of a deal as is named, which is no whole one."""

    def __post_init__(self) -> None:
        pass


class Moment(NamedTuple):
    """A choice before the first lead."""

    table: HandState  #: Before it.
    action: Action  #: With its named cards.
    step: Step | None  #: None if it was left out.
    steps_before: int


class Move(NamedTuple):
    """An event, with its cards as they are told."""

    event: Event
    marks: tuple[Mark, ...]

    @property
    def seats(self) -> tuple[int, int | None]:
        return self.event.seat, self.event.other


class Replay:
    """The moments are numbered: those before the first lead, then each card played, and last the hand as it stands."""

    def __init__(self, told: ToldHand) -> None:
        self.told, self.rules = told, told.rules
        self.moments: list[Moment] = []
        self.marks: list[tuple[Mark, ...]] = []  #: The cards of each of the table's events.
        self.untold: set[Phase] = set()  #: Pulls, gifts and discards that were due, and are not told.
        self.as_dealt = _is_as_dealt(told) if told._as_dealt is None else told._as_dealt
        self.table, self._taken = open_hand(self._dealt(), told._debts, told.spent), 0
        for step in told._steps:
            self.take(step)
        if told._played:
            self.go_on()
        elif told.trump:
            self.go_on(lambda table: table.trump is not None)

    def _dealt(self) -> Dealt:
        told, deal = self.told, self.told._cards
        if isinstance(deal, Deal) and (self.as_dealt or told._settled):
            return from_memory(self.rules, told._key, deal, named(told._first), told._settled)
        hands = self._written if self.as_dealt else (NO_CARDS,) * self.rules.seats
        return Dealt(_NamedCards(self.rules, hands, named(told._kitty)), hands, settled=told._settled)

    @cached_property
    def _written(self) -> tuple[Hand, ...]:
        hands = self.told._hands
        return tuple(named(hand.held) for hand in hands) if len(hands) > 1 else (NO_CARDS,) * self.rules.seats

    @property
    def needs(self) -> tuple[int | None, ...]:
        return tricks_needed(self.rules, self.table.events, self.told.trump)

    @property
    def moves(self) -> list[Move]:
        return list(map(Move, self.table.events, self.marks))

    def take(self, step: Step) -> None:
        """Carry out one more step, after whatever was left out before it."""
        with at(step.where):
            if step.verb in (Verb.REPLY, Verb.SHOW):
                self._see(step)
            elif not (step.verb == "trump" and step.suit == self.table.trump):  # That repeats what is settled.
                self._reach(step)
                self._act(step, step)
        self._taken += 1

    def go_on(self, until: Callable[[HandState], bool] = lambda table: False) -> None:
        """Pass over what was left out, up to a table that `until` takes or else to the first lead."""
        while self.table.phase not in (None, Phase.PLAY) and not until(self.table):
            if not self._leave_out():
                with at(self.told._plays[0].where if self.told._plays else ""):
                    raise self._missing()

    def _reach(self, step: Step) -> None:
        asked = None
        while not self._is_meant(step):
            asked = asked or (self.table if _answers(step, self.table) else None)
            if self.table.phase == Phase.SAND and step.verb == "discard":
                self._act(Step("take"), step._replace(verb="take"))
            elif not self._leave_out():
                raise self._out_of_turn(asked or self.table, step)

    def _is_meant(self, step: Step) -> bool:
        """Return whether the step answers the question now being asked."""
        table = self.table
        if not _answers(step, table) or step.seat not in (None, table.to_act):
            return False
        if step.verb == "redeal" and step.seat is None:
            return Action("redeal") in self._cut(table, table.to_act).legal
        return step.other is None or (bool(table.debts) and step.other == table.opposite)

    def _leave_out(self) -> bool:
        """Answer the question at the table as a silent teller means it. Return False if it must be told."""
        table, told, phase = self.table, self.told, self.table.phase
        seats = table.debts[0][:2] if phase in (Phase.GIVE, Phase.PULL, Phase.RETURN) else (table.to_act,)
        in_sight = len(told._hands) > 1 and any(told._hands[seat] != UNKNOWN_HAND for seat in seats)
        changes_hands = in_sight and self.as_dealt
        if phase == Phase.TRUMP and told.trump:
            call = Step("trump", suit=told.trump)
            is_caught = told._tells("caught")  # Then the suit is that player's.
            self._act(call, None if is_caught else call)
            if is_caught:
                self.table = replace(self.table, events=self.table.events[:-1])
                self.marks.pop()
        elif phase == Phase.PULL and in_sight and not changes_hands:
            self.untold.add(phase)
            self.table = carry_out(replace(table, dealt=replace(table.dealt, pulled_untold=True)), PASS)
        elif phase in (Phase.PULL, Phase.DISCARD) and not changes_hands:
            self.untold |= {phase} - {Phase.PULL}
            self._act(Step(phase, (UNKNOWN,) * (1 if phase == Phase.PULL else self.rules.kitty_size)))
        elif phase == Phase.RETURN and not table.events[-1].cards:
            self._act(Step("return", (UNKNOWN,)))
        elif phase == Phase.SAND and not told._in_full:
            self._act(Step("take"))  # To leave it is one of the discards.
        elif phase in (Phase.GIVE, Phase.REDEAL, Phase.OWE, Phase.CAUGHT, Phase.SAND):
            if phase == Phase.GIVE and self.rules.must_give and changes_hands:
                return False
            self.untold |= {phase} if phase == Phase.GIVE and in_sight and not told._in_full else set()
            is_a_choice = told._in_full and not (phase == Phase.GIVE and self.rules.must_give)
            self._act(Step("pass"), Step("pass") if is_a_choice else None)
        else:
            return False
        return True

    def _act(self, step: Step, as_told: Step | None = None) -> None:
        table, marks = self.table, self._names_for(step.verb, step.marks)
        if step.verb in CHANCE_VERBS:
            marks = self._by_chance(step.verb, marks)
        action = Action(step.verb, named(marks), step.suit)
        wanted = {"discard": self.rules.kitty_size, "defer": SECOND_PACKET}.get(step.verb, len(marks[:1]))
        if len(marks) != wanted or len(action.cards) < sum(bool(mark.card) for mark in marks):
            raise IllegalActionError(f"'{step.verb}' takes {wanted} different cards, not {' '.join(map(str, marks))}")
        if step.verb == "defer" and not all_named(marks):
            if not self.told.trump:
                raise InputError("name the three cards that were turned up, or say which suit became trump")
            self._note(table.after(Event(Verb.DEFER, table.to_act, count=len(marks))), "defer", marks)
            return self._act(Step("trump", suit=self.told.trump))
        self.moments.append(Moment(table, action, as_told, self._taken))
        if self.as_dealt or self.told._settled:
            self._check(self.moments[-1], table)
        self._note(carry_out(table, action), step.verb, marks)

    def _names_for(self, verb: str, marks: tuple[Mark, ...]) -> tuple[Mark, ...]:
        cards = self.told._moved.get((verb, sum(event.verb == verb for event in self.table.events)))
        return marks if cards is None else marks_of(cards)

    def _by_chance(self, verb: str, marks: tuple[Mark, ...]) -> tuple[Mark, ...]:
        """With a whole deal, the referee checks the cards that chance picked, or picks them by its seed."""
        table = self.table
        holder = table.debts[0].debtor if verb == "pull" else table.to_act
        if isinstance(table.dealt.deal, _NamedCards) or not all_named(marks) or not self._knows(table, holder):
            return marks or (UNKNOWN,) * (1 if verb == "pull" else SECOND_PACKET)
        try:
            return marks_of((pulling.pulled_card if verb == "pull" else calling.turned_cards)(table, named(marks)))
        except IllegalActionError as error:
            refused = cannot(self._cut(table, table.to_act), Action(verb, named(marks)))
            raise IllegalActionError(f"{refused}: {error}") from None

    def _note(self, after: HandState, verb: str, marks: tuple[Mark, ...]) -> None:
        """Go on to the table `after`, keeping of each new event only the cards that are known."""
        table = self.table
        for event in after.events[len(table.events) :]:
            own = marks if event.verb == verb != Verb.TAKE else marks_of(event.cards)
            if event.verb == Verb.REPLY and not (self._knows(table, event.seat) and len(own) == event.count):
                gifts = (pair for pair in zip(table.events, self.marks, strict=True) if pair[0].verb == Verb.GIVE)
                given = [mark for gift, [mark] in gifts if (gift.seat, gift.other) == (event.other, event.seat)]
                own = tuple(Mark(None, mark.card.suit if mark.card else mark.suit) for mark in given)
            elif event.verb == Verb.TAKE and len(self.told._kitty) == event.count > len(own):
                own = self.told._kitty
            names = self._names_for(event.verb, (*own, *[UNKNOWN] * (event.count - len(own))))
            if event.verb == Verb.REPLY and not named(own) <= named(names):
                raise InputError(f"the reply is the top card of each gift's suit, {symbols(named(own))}")
            self.table = table = self._moving(table, event, names)
        self.table = replace(after, hands=table.hands, events=table.events)

    def _moving(self, table: HandState, event: Event, marks: tuple[Mark, ...]) -> HandState:
        cards, hands = named(marks), table.hands
        if event.source is not None and self.as_dealt:
            for card in cards - hands[event.source]:
                if self._knows(table, event.source) or any(card in hand for hand in hands):
                    raise InputError(f"{self.told._names[event.source]} does not have {card.symbol} then")
        hands = moved(hands, replace(event, cards=cards))
        if not all_named(marks) and event.source is not None and not self.told._settled:  # Any card may have gone.
            hands = tuple(NO_CARDS if seat == event.source else hand for seat, hand in enumerate(hands))
        self.marks.append(marks)
        seen = replace(event, cards=cards if all_named(marks) else NO_CARDS)
        return table.but(hands=hands, events=(*table.events, seen))

    def _see(self, step: Step) -> None:
        """Name the cards of a reply, or add those that the dealer showed. Neither is anybody's choice."""

        def is_meant(event: Event) -> bool:
            is_theirs = step.seat in (None, event.seat) and step.other in (None, event.other)
            return event.verb == Verb.TAKE if step.verb == Verb.SHOW else event.verb == Verb.REPLY and is_theirs

        while not (places := [place for place, event in enumerate(self.table.events) if is_meant(event)]):
            if not self._leave_out():
                earlier = "kitty" if step.verb == Verb.SHOW else "gifts"
                raise InputError(f"no such {step.verb} is due: it must follow the {earlier}")
        found = places[-1]
        table, event, cards = self.table, self.table.events[found], named(step.marks)
        if step.verb == Verb.SHOW:
            if step.other is None or not cards <= kitty.cards_to_show(table.events, event.seat, step.other):
                raise InputError("the dealer shows a player only cards that beat one handed back to them")
            if not event.cards:
                self.table = self._moving(table, Event(Verb.SHOW, event.seat, step.other, count=len(cards)), step.marks)
        elif len(step.marks) != event.count:
            raise InputError(f"the gifts need a reply of as many cards, which is {event.count}")
        elif all_named(step.marks):
            suits = sorted(mark.card.suit if mark.card else mark.suit or "" for mark in self.marks[found])
            if cards != (event.cards or cards) or (all(suits) and suits != sorted(card.suit for card in cards)):
                due = f", {symbols(event.cards)}" * bool(event.cards)
                raise InputError(f"the reply is the top card of each gift's suit{due}")
            self.marks[found], event = step.marks, replace(event, cards=cards)
            events = (*table.events[:found], event, *table.events[found + 1 :])
            self.table = replace(table, hands=moved(table.hands, event), events=events)

    def _knows(self, table: HandState, seat: int) -> bool:
        """Tell whether the table has all of a seat's cards."""
        gains = 0 if self.told._settled else cards_gained(table.events, seat)
        return len(table.hands[seat]) == self.rules.tricks - 2 * self.rules.piles + gains

    def _check(self, moment: Moment, table: HandState) -> None:
        """Refuse a choice that the rules forbid, as far as the cards of its player are known."""
        action, seat = moment.action, table.to_act
        if moment.step is None or action.verb in CHANCE_VERBS or action.suit not in (None, *self.rules.contracts):
            return
        if action.cards or action.verb == "redeal":
            if not self._knows(table, seat) or (action.verb == "discard" and action.cards <= table.hands[seat]):
                return
        elif not action.suit and action != PASS:
            return
        if action not in (view := self._cut(table, seat)).legal:
            raise IllegalActionError(refusal(view, action))

    def _missing(self) -> InputError:
        table, names = self.table, self.told._names
        settled = ". If the deal shows the hands as they were played, add a line 'settled'" * self.told._in_full
        if table.phase == Phase.TRUMP:
            return InputError("say which suit is trump")
        if table.phase == Phase.DISCARD:
            return InputError(f"{no_discard(self.rules, table.to_act)}{settled}")
        who, other = names[table.to_act], names[table.opposite]
        if table.phase == Phase.RETURN:
            return InputError(f"the events need a return: say which card {who} handed back to {other}")
        return InputError(f"say what {who} {'pulled from' if table.phase == Phase.PULL else 'gave'} {other}{settled}")

    def _out_of_turn(self, table: HandState, step: Step) -> InputError:
        names, action = self.told._names, Action(step.verb, named(step.marks), step.suit)
        who = f"{names[table.to_act]} (seat {table.to_act})"
        if table.phase is None:
            return IllegalActionError(f"'{action}' comes after the end of the hand")
        if table.phase == Phase.TRUMP and not self.told._in_full and step.verb != "defer":
            return InputError("say which suit is trump")
        if not _answers(step, table):
            reason = f"'{action}' cannot come yet, or any more: {who} is to act"
        elif step.seat is not None and step.seat != table.to_act:
            reason = f"{names[step.seat]} is out of turn: {who} is to act"
        elif step.other is not None and table.debts:
            reason = f"{who} is settling with {names[table.opposite]}, not {names[step.other]}"
        else:
            reason = f"{who} cannot {action}"
        legal = self._knows(table, table.to_act) and choices(self._cut(table, table.to_act))
        return IllegalActionError(f"{reason}. Legal: {legal}" if legal else reason)

    # What follows is for when the steps are all taken.

    @cached_property
    def _holdings(self) -> list[tuple[Hand, ...]]:
        """For hands that are told as they were after the steps: the hands before each event, and after the last."""
        holdings = [self.hands_now]
        for event, marks in reversed(self.moves):
            hands, cards = list(holdings[-1]), named(marks)
            if event.target is not None:
                hands[event.target] = hands[event.target] - cards if all_named(marks) else NO_CARDS
            if event.source is not None:
                hands[event.source] |= cards
            holdings.append(tuple(hands))
        return holdings[::-1]

    @cached_property
    def hands_now(self) -> tuple[Hand, ...]:
        """The named cards of each seat at the first lead, or where the steps end if that is sooner."""
        hands = list(self.table.hands if self.as_dealt else self._written)
        if all_named(self.told._played) and not self.rules.piles:
            for place, card in enumerate(self._on_the_table.played):
                if self.told._is_as_now(seat := self._on_the_table.seat_of(place)):
                    hands[seat] |= card
        return tuple(hands)

    @cached_property
    def _on_the_table(self) -> View:
        blank = View(rules=self.rules, seat=0, phase=Phase.PLAY, to_act=0, hand=NO_CARDS, trump=self.told.trump)
        return replace(blank, leader=self.told.leader, played=tuple(every_card(self.told._played)))

    @cached_property
    def _positions(self) -> list[Position]:
        """Before each card and after the last. It is empty unless the whole deal is named."""
        deal, trump = self.told._cards, self.told.trump
        if not isinstance(deal, Deal) or not trump or sum(map(len, self.hands_now)) < sum(map(len, deal.hands)):
            return []
        start = Position.start(replace(deal, hands=self.hands_now, kitty=NO_CARDS), trump, leader=self.told.leader)
        return list(accumulate(every_card(self.told._played), Position.play, initial=start))

    @property
    def now(self) -> int:
        return len(self.moments) + len(self.told._played)

    def actions(self) -> Iterator[tuple[int, Action]]:
        """Yield each choice that was told, with the number of its moment."""
        yield from ((number, moment.action) for number, moment in enumerate(self.moments) if moment.step)
        for number, mark in enumerate(self.told._played, len(self.moments)):
            yield number, Action("play", named([mark]))

    def table_at(self, number: int) -> HandState:
        """Return the table at a moment before the first lead, with all the cards that are known to be held then."""
        table = self.moments[number].table if number < len(self.moments) else self.table
        hands = table.hands if self.as_dealt else self._holdings[len(table.events)]
        first = list(hands)
        first[self.rules.caller] = named(self.told._first) or hands[self.rules.caller]
        return table.but(hands=hands, dealt=replace(table.dealt, first=tuple(first)))

    def to_act(self, number: int) -> int:
        if number < len(self.moments) or self.table.phase != Phase.PLAY:
            return (self.moments[number].table if number < len(self.moments) else self.table).to_act
        return self._on_the_table.seat_of(number - len(self.moments))

    def _cut(self, table: HandState, seat: int) -> View:
        return view_in_hand(table, seat, self.told._names, self.told._score)

    def view(self, number: int) -> View:
        """Return what the seat to act knew at a moment. Every card played must be named."""
        seat, place, table = self.to_act(number), number - len(self.moments), self.table_at(number)
        if table.phase != Phase.PLAY:
            if number < len(self.moments) and not self.as_dealt:
                with at((self.moments[number].step or Step("")).where):
                    self._check(self.moments[number], table)
            return self._cut(table, seat)
        played, sides = self._on_the_table.played[:place], self.told._face_up or self.told._hands
        face_up, covering = piles_in_view(self._positions[place]) if self._positions else ((), ())
        if self.rules.piles and not self._positions:
            if played and not (self.told._face_up and number == self.now):
                raise InputError("the play of 7-8 turns on the piles: give the whole deal, or the cards now face up")
            covering = tuple(named(top for top, _ in side.piles) for side in sides)
            loose = (named(side.held) if self.told._face_up else NO_CARDS for side in sides)
            face_up = tuple((tops | cards) - Hand(played) for tops, cards in zip(covering, loose, strict=True))
        play = {"leader": self.told.leader, "played": played, "face_up": face_up, "covering": covering}
        return replace(self._cut(table, seat), to_act=seat, hand=self.hands_now[seat] - Hand(played), **play)  # type: ignore[arg-type]

    def refereed(self, state: GameState) -> GameState:
        """Return a match that waits for its deal, after this hand. Every card must be named."""
        told, deal = self.told, self.told._cards
        settled = not self.as_dealt and bool(told._settled or self.untold or not all(map(all_named, self.marks)))
        if settled and any(event.cards and event.other is not None for event in self.table.events):
            raise InputError("a record holds all the cards that moved before the first lead, or none of them")
        assert isinstance(deal, Deal)
        hands = self.hands_now if settled else self.table_at(0).hands
        state = state._with_cards(replace(deal, hands=hands, kitty=NO_CARDS, players=()), named(told._first), settled)
        for table, action, step, _ in self.moments:
            if not settled or table.phase in (Phase.TRUMP, Phase.OWE, Phase.CAUGHT):
                with at(step.where if step else ""):
                    state = state.apply(action)
        for step in told._plays:
            with at(step.where):
                if state.deal and step.seat not in (None, state.to_act):
                    raise self._out_of_turn(replace(self.table, to_act=state.to_act, hands=(NO_CARDS,) * 3), step)
                for card in every_card(step.marks):
                    if state.deal is None:
                        raise IllegalActionError(f"'{card}' comes after the end of the hand")
                    state = state.apply(with_card("play", card))
        return state


def _answers(step: Step, table: HandState) -> bool:
    return table.phase in _MAY_PASS if step.verb == "pass" else _PHASE_OF.get(step.verb, step.verb) == table.phase


def _is_as_dealt(told: ToldHand) -> bool:
    """Tell whether the hands have the cards that they first parted with, and not those that they ended with."""
    if len(told._hands) == 1 or not any(named(step.marks) for step in told._steps):
        return False
    every = Replay(replace(told, _as_dealt=False)).moves
    moves = [(event, named(marks)) for event, marks in every if event.source != event.target]
    first = {card: event.source for event, cards in reversed(moves) for card in cards}
    last = {card: event.target for event, cards in moves for card in cards}
    hands = [(seat, named(hand.held)) for seat, hand in enumerate(told._hands) if not told._is_as_now(seat)]

    def fits(holders: dict[Card, int | None]) -> bool:
        return all(holder == seat for seat, hand in hands for card, holder in holders.items() if card in hand)

    return fits(first) and not fits(last)
