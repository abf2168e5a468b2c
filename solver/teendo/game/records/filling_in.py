"""One hand of a record that has `x` or `?` in it, or no deal: filled in, and then put to the referee."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from teendo.core.cards import NO_CARDS, Hand, Suit
from teendo.core.errors import InputError
from teendo.deals.deal import Deal
from teendo.deals.notation import markup
from teendo.deals.notation.parsing import parse_cards, parse_trump
from teendo.deals.remembered.hands import Hands, check_in_pack, read_deal
from teendo.deals.remembered.marks import Mark
from teendo.deals.remembered.memory import Memory, is_half_remembered
from teendo.deals.remembered.reading import WrittenHand, has_marks, read_hands, read_marks
from teendo.game.phases.calling import top_suits
from teendo.game.phases.kitty import taker
from teendo.game.phases.play import first_leader
from teendo.game.records.deal_lines import deal_lines, deal_text
from teendo.game.records.entries import Entry, at
from teendo.game.records.moving_cards import MovingCards
from teendo.game.records.replay import check_opening, replay_hand, says_settled
from teendo.game.state import GameState

EXAMPLES = 6
_TRIES, _MOST_TRIES = 8, 200  # Once one filling has passed, and before.
_INVENTED = ". Here the unnamed cards are filled in at random, and no other way that was tried fits either"
_WITH_CARDS = ("first", "defer", "pull", "return", "give", "discard", "play")
_MOVES = {"pull", "give", "take", "discard"}


class FilledHand(NamedTuple):
    ways: list[list[Entry]]  #: The hand's entries with every card named.
    certain: bool
    seats: tuple[int, ...]
    written: tuple[str, ...]
    named: Hand


def needs_filling(entries: Sequence[Entry]) -> bool:
    keys = {entry.key for entry in entries}
    if "deal" not in keys:
        return "play" in keys and bool(keys & {"trump", "defer", "caught"})
    if any(entry.key in _WITH_CARDS and has_marks(entry.value) for entry in entries):
        return True
    text = deal_text(deal_lines(entries))
    return not re.fullmatch(r"[2-9TJQKA. ]+", text) and is_half_remembered(text, seat=0)


def fill_in(state: GameState, entries: Sequence[Entry], named: bool) -> FilledHand:
    """Return ways to fill in the hand that the referee accepts, or name the clash."""
    once, rules, standing = check_opening(state, entries), state.rules, state.standing
    line = once["deal"].line if "deal" in once else entries[0].line
    with at(line):
        if rules.piles:
            raise InputError(f"a record of {rules} needs its deal and every card, as the play turns on the piles")
        written = read_hands(deal_text(deal_lines(entries))) if "deal" in once else []
        dealt = read_deal(written, rules, None, standing.by_seat(standing.players))
        if dealt.tricks < rules.tricks:
            raise InputError(f"a hand of {rules} starts with {rules.tricks} cards each, not {dealt.tricks}")
        Memory(dealt, None, ())
    hand = _Hand(state, entries, dealt, line)
    ways: dict[object, list[Entry]] = {}
    passed = 0
    for attempt in range(_MOST_TRIES):
        with suppress(InputError):
            way = hand.filled(attempt, explain=False)
            replay_hand(state, way, named, invented=True)
            ways.setdefault(hand.seen_in(way), way)
            passed += 1
        if hand.certain or (hand.memory is None and not hand.guessed) or len(ways) == EXAMPLES:
            break
        if passed == _TRIES or (ways and attempt > _MOST_TRIES // 4):
            break
    if not ways:  # Once more, with all the patience and the words that it takes.
        way = hand.filled(0, explain=True)
        try:
            replay_hand(state, way, named, invented=True)
        except InputError as error:
            error.args = (f"{error.args[0]}{'' if hand.certain else _INVENTED}",)
            raise
        ways[None] = way
    marks = [mark for entry in entries if entry.key in _WITH_CARDS for mark in _marks_in(entry)]
    known = Hand(mark.card for mark in (*marks, *(mark for own in written for mark in own.marks)) if mark.card)
    return FilledHand(list(ways.values()), hand.certain, hand.seats, tuple(map(str, hand.played)), known)


def _marks_in(entry: Entry) -> tuple[Mark, ...]:
    with at(entry.line):
        return read_marks(entry.value) if entry.key == "play" or entry.value.strip("? ") else ()


class _Hand:
    def __init__(self, state: GameState, entries: Sequence[Entry], dealt: Hands, line: int) -> None:
        self._state, self._dealt, self._rules, self._line = state, dealt, state.rules, line
        self._entries = [entry for entry in entries if entry.key not in ("deal", "")]
        keys = {entry.key for entry in entries}
        self._plays = [entry for entry in entries if entry.key == "play"]
        self.played = tuple(mark for entry in self._plays for mark in _marks_in(entry))
        as_played = "deal" not in keys or (self._rules.kitty_size and len(dealt.written) == self._rules.seats)
        self._settled = says_settled(entries, bool(as_played and self.played and not keys & _MOVES))
        caught = next((entry.player for entry in entries if entry.key == "caught"), None)
        self._caught = None if caught is None else state.standing.seating.index(caught)
        self.memory: Memory | None = None
        self.seats: tuple[int, ...] = ()
        self.guessed = self.certain = False
        self._memories: dict[object, Memory] = {}

    def filled(self, attempt: int, *, explain: bool) -> list[Entry]:
        rules, moving = self._rules, MovingCards(self._dealt, self._state.standing, self.played, attempt)
        try:
            moving.follow([] if self._settled else self._entries, taker(rules, self._caught))
        finally:
            self.guessed |= moving.guessed
        # Until the first lead the hands may be uneven, and it is enough to fill in the deal.
        places = range(rules.seats + bool(rules.kitty_size))
        groups = [
            [slot for slot in moving.slots if (slot.place if self.played else slot.dealt_to) == at] for at in places
        ]
        memory = self._memory(
            tuple(WrittenHand("", tuple(slot.mark for slot in group)) for group in groups), moving, explain
        )
        self.certain = memory.certain is not None and not moving.guessed
        seats = {*memory.seats, *filter(self._dealt.remembered, range(rules.seats))} - moving.forgetful
        self.seats = self.seats or tuple(sorted(seats))
        deal, played = next(memory.some_fillings(attempt))
        names = moving.names(list(zip(groups, (*deal.hands, deal.kitty), strict=False)))
        *hands, kitty = (Hand(names[s] for s in moving.slots if s.dealt_to == at) for at in range(rules.seats + 1))
        text = str(Deal(rules, tuple(hands), NO_CARDS if self._settled else kitty))
        filled, cards = [Entry(self._line, "deal", text, written=markup.Line(text))], iter(played)
        for number, entry in enumerate(self._entries):
            if entry.key == "play":
                entry = entry._replace(value=" ".join(next(cards) for _ in _marks_in(entry)))
            elif slots := moving.of_entry.get(number):
                entry = entry._replace(value=" ".join(names[slot] for slot in slots))
            elif entry.key == "first" and has_marks(entry.value):
                continue  # They need not be among the hands as played, so nothing says which they were.
            filled += [entry] * (entry.key != "settled")
        return [*filled, Entry(self._line, "settled", "yes" if self._settled else "no")]

    def _memory(self, written: tuple[WrittenHand, ...], moving: MovingCards, explain: bool) -> Memory:
        rules = self._rules
        if written not in self._memories:
            with at(self._plays[0].line if self._plays else self._line):
                if any(len(hand.held) != rules.tricks for hand in written[: rules.seats]):
                    raise InputError("play cannot begin yet: each pull needs its return, and the sand its discard")
                check_in_pack(self.played, rules)
                untouched = all(slot.place == slot.dealt_to for slot in moving.slots)
                hands = read_deal(written, rules, None)
                hands = hands._replace(facts=(*hands.facts, *self._dealt.facts)) if untouched else hands
                trump = self._trump() if self.played else None
                leader = first_leader(rules, self._caught)
                self._memories[written] = Memory(hands, trump, self.played, leader, explains=explain)
        self.memory = self._memories[written]
        return self.memory

    def _trump(self) -> Suit:
        for entry in reversed(self._entries):
            with at(entry.line):
                if entry.key in ("trump", "caught"):
                    return parse_trump(entry.value)
                turned = Hand(parse_cards(entry.value)) if entry.key == "defer" and not has_marks(entry.value) else None
                if turned and len(suits := list(top_suits(turned))) == 1:
                    return suits[0]
        raise InputError("say which suit was trump before the cards played, as in 'trump: S'")

    def seen_in(self, way: Sequence[Entry]) -> object:
        """Return what tells two ways apart for the seats that will be judged."""
        hands = way[0].value.split()
        return *(hands[seat] for seat in self.seats), *(entry.value for entry in way[1:])
