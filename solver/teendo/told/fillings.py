"""The *fillings* of a told hand: the whole deals, each with its play, that fit it, to count, list and draw."""

import itertools
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, reduce
from itertools import accumulate, chain, islice
from math import perm, prod
from operator import or_

from teendo.core.cards import NO_CARDS, Hand, Suit, above_lowest
from teendo.core.errors import InputError, at
from teendo.core.marks import UNKNOWN, Mark, all_named, marks_of, named
from teendo.core.rules import Rules
from teendo.core.tricks import ranking
from teendo.deals.deal import Deal, Pile
from teendo.deals.dealing import chance
from teendo.deals.placings import Bound, Fact, holding, lacking
from teendo.deals.position import Position, no_discard
from teendo.game.actions import Event, Phase, Verb, happened
from teendo.game.state import GameState
from teendo.told.courses import Course, Courses, TooLongError
from teendo.told.hand import OpenHand, ToldHand
from teendo.told.replay import Move, Replay
from teendo.told.written import facts_of

MOST_COURSES = 1_000  #: That are listed. Beyond that, only some are tried.
_MOST_TRIES = 400  # To name the cards that moved so that the referee agrees.
_PILES = "the play of 7-8 can be followed only with every card named, as it turns on the piles"
_INVENTED = ". Here the unnamed cards are filled in at random, and no other way that was tried fits either"


class Fillings:
    """Making one checks the hand, so some deal always fits. Its hands are those at the first lead.

    If the hand stops before that, they are as they stand. `supposed` are further facts about them, and `to_play` is
    the seat whose turn it must be. To `explain` a clash can take far longer than to find it.
    """

    def __init__(
        self, told: ToldHand, supposed: Sequence[Fact] = (), *, to_play: int | None = None, explain: bool = True
    ) -> None:
        self.told = told = told._seated(told.seat)
        self.rules = told.rules
        self.replay = Replay(told) if told.tricks == told.rules.tricks else None
        self._moves, self._as_dealt = (_answered(self.replay), self.replay.as_dealt) if self.replay else ([], False)
        if told._played and self.rules.piles and not told._face_up:
            raise InputError(_PILES)
        if not self.replay and (told._kitty or told._steps):
            raise InputError(f"an ending with unknown cards cannot have a {self.rules.kitty_name}, or a discard")
        now = told.seat if told.seat is not None and told._is_as_now(told.seat) else None
        in_sight = (*told._hands, *told._face_up) if now is not None or told._face_up else ()
        kept = named(mark for hand in in_sight for mark in hand.marks) - named(told._played)

        def ends(seats: Sequence[int], following: int) -> bool:
            left = 0 if now is None else sum(mark.card is None or mark.card in kept for mark in told._hands[now].held)
            return (now is None or seats.count(now) + left == told.tricks) and to_play in (None, following)

        order, facts = ranking(self.rules, told.trump or Suit.NO_TRUMP), (*self._facts(now), *supposed)
        with at(told._plays[0].where if told._plays else ""):
            self._courses = Courses(
                told._marking, told.tricks, facts, told._played, order, told.leader, kept.bits, ends
            )
            self._a_course = self._courses.one(explain=explain)

    def _facts(self, now: int | None) -> list[Fact]:
        told, rules = self.told, self.told._marking
        hands = [(*hand.marks, *[UNKNOWN] * (seat == now)) for seat, hand in enumerate(told._hands)]
        if told._face_up:
            sides = ((*own, *side.marks) for own, side in zip(hands, told._face_up, strict=True))
            hands = [(*(mark for mark in marks if mark.card), UNKNOWN) for marks in sides]
        written = [fact for seat, own in enumerate(hands) for fact in facts_of(own, seat, told.tricks, rules)]
        dealt = list(facts_of(told._kitty, rules.seats, rules.kitty_size, rules)) if told._kitty else []
        if rules.call_cards < told.tricks and not (told._settled or (self.replay and Phase.PULL in self.replay.untold)):
            dealt += facts_of((*told._first, UNKNOWN), rules.caller, told.tricks, rules)
        self._dealt = [*written, *dealt] if self._as_dealt else dealt
        return [*(() if self._as_dealt else written), *_after_moves(self._dealt, self._moves, rules, told.trump)]

    @property
    def awaits_discard(self) -> bool:
        return bool(self.rules.kitty_size and self.replay and self.replay.table.phase != Phase.PLAY)

    @property
    def seats(self) -> tuple[int, ...]:
        """Those whose every card is named or small, from the deal on."""
        told, seats = self.told, range(self.rules.seats)
        seen = [seat for seat, mark in zip(self._a_course.seats, told._played, strict=True) if mark.is_remembered]
        known = [seat for seat in seats if self.remembers(seat) or seen.count(seat) == told.tricks]
        if len(known) == len(seats) - 1 and len(self.rules.pack) == len(seats) * told.tricks:
            known = list(seats)
        forgotten = [move.seats for move in self._moves if UNKNOWN in move.marks and move.event.other is not None]
        return tuple(seat for seat in known if not any(seat in pair for pair in forgotten))

    def remembers(self, seat: int) -> bool:
        """Tell whether each card of a seat's hand is written, by its name or as a small one."""
        is_all = len(marks := self.told._hands[seat].marks) == self.told.tricks or self.told._is_as_now(seat)
        return is_all and all(mark.is_remembered for mark in marks)

    @cached_property
    def certain(self) -> OpenHand | None:
        """The filling, if only one deal and one play fit."""
        return self._open(self._filling(self._a_course, 0)) if self._is_certain else None

    def some(self, seed: int = 0) -> Iterator[OpenHand]:
        """Yield fillings without end. Every card is taken to follow suit if it can, so they are not even."""
        for number in itertools.count():
            yield self._filling(self.course(seed, number), chance("filling", seed, number))

    def course(self, *key: object) -> Course:
        with suppress(InputError):  # One was found, so the search has only gone astray.
            if not all_named(self.told._played):
                return self._courses.one(*key, explain=False)
        return self._a_course

    @cached_property
    def total(self) -> int | None:
        """How many fillings there are; None if the play can have gone in too many ways to count."""
        return self._listed[1][-1] if self._listed else None

    def numbered(self, number: int) -> OpenHand:
        """Return the filling with this number, which is below `total`."""
        assert self._listed is not None
        courses, starts = self._listed
        place = bisect(starts, number) - 1
        return self._filling(courses[place], number - starts[place])

    def position(self, filling: OpenHand) -> Position:
        return self._open(filling).position(self.told.trump or Suit.NO_TRUMP, self.told.leader)

    def _open(self, filling: OpenHand) -> OpenHand:
        if filling.deal.kitty and self.replay and (caught := self.replay.table.caught) is not None:
            raise no_discard(self.rules, caught)  # The solver makes only the caller's.
        return filling

    @cached_property
    def _listed(self) -> tuple[list[Course], list[int]] | None:
        """Each course, and the number of each one's first filling."""
        if not (courses := self._all_courses(MOST_COURSES)):
            return None
        return courses, list(accumulate((course.placings.total * self._layouts for course in courses), initial=0))

    def _all_courses(self, most: int) -> list[Course]:
        """Return none if there are more than `most`, or if they are too hard to find."""
        try:
            courses = list(islice(self._courses.each(), most + 1))
        except TooLongError:
            return []
        return courses if len(courses) <= most else []

    @cached_property
    def _piles(self) -> list[list[Mark]]:
        """By seat, each pile's top and then its lower card."""
        piles = self.rules.piles if self.told.tricks == self.rules.tricks else 0
        return [[*chain(*hand.piles), *[UNKNOWN] * 2 * (piles - len(hand.piles))] for hand in self.told._hands]

    @cached_property
    def _layouts(self) -> int:
        """The ways to put each seat's unknown cards on its piles."""
        unknown = (self.told.tricks - len(named(hand.marks)) for hand in self.told._hands)
        return prod(perm(cards, own.count(UNKNOWN)) for cards, own in zip(unknown, self._piles, strict=True) if own)

    def _filling(self, course: Course, number: int) -> OpenHand:
        if self.told._face_up:
            raise InputError(_PILES)
        number, placing = divmod(number, course.placings.total)
        *hands, aside = map(Hand.from_bits, course.placings.numbered(placing))
        piles = []
        for seat, marks in enumerate(self._piles if self.rules.piles else ()):
            free, cards = list(hands[seat] - named(self.told._hands[seat].marks)), []
            for mark in marks:
                number, pick = divmod(number, 1 if mark.card else len(free))
                cards.append(mark.card or free.pop(pick))
            hands[seat] -= Hand(cards)
            piles.append(tuple(map(Pile, cards[::2], cards[1::2])))
        kitty = aside if self.told._kitty and self.awaits_discard else NO_CARDS
        return OpenHand(Deal(self.rules, tuple(hands), kitty, tuple(piles), self.told.players), course.played)

    def namings(self, seed: int = 0) -> Iterator[ToldHand]:
        """Yield the hand with every card named, again and again, each time in a way that the phases accept."""
        misses = 0
        for attempt, filling in enumerate(self.some(seed)):
            for luck in range(8 if not all(all_named(marks) for _, marks in self._moves) else 1):
                try:
                    told = self._named_by(filling, seed, attempt, luck)
                    Replay(told)
                except InputError as error:
                    if (misses := misses + 1) > _MOST_TRIES or all(all_named(marks) for _, marks in self._moves):
                        error.args = (f"{error.args[0]}{_INVENTED * (not self._is_certain)}",)
                        raise
                else:
                    misses = 0
                    yield told
                    break

    def _named_by(self, filling: OpenHand, *key: object) -> ToldHand:
        told, deal, seats, as_dealt = self.told, filling.deal, self.rules.seats, self._as_dealt
        aside = self.rules.pack - reduce(or_, map(deal.cards_of, range(seats)))
        discarded = any(event.verb == Verb.DISCARD for event, _ in self._moves)
        places = [*deal.hands, *((NO_CARDS, aside) if discarded else (aside, NO_CARDS))]
        told_at = [*(named(hand.held) if as_dealt else NO_CARDS for hand in told._hands), named(told._kitty), NO_CARDS]
        places, names = _undone(places, self._moves, told_at, told._marking, key)
        if as_dealt:
            for (place, cards, least, most), text in self._dealt:
                if not self.rules.piles and not least <= (places[place].bits & cards).bit_count() <= most:
                    raise InputError(f"no cards that may have moved leave it true that {text}")
            deal = replace(deal, hands=tuple(places[:seats]), kitty=places[seats])
        elif not told._kitty:  # Nothing hangs on which cards the kitty held.
            names.pop((Verb.TAKE, 0), None)
        first = named(told._first)
        if not all_named(told._first):  # Unless the hands are as dealt, nothing says which they were.
            for mark in sorted(told._first, key=lambda mark: (not mark.suit, not mark.small)):
                free = Hand.from_bits(mark.could_be(self.rules)) & deal.hands[self.rules.caller] - first
                first |= min(free) if free and not mark.card else NO_CARDS
            first = first if as_dealt and len(first) == len(told._first) else NO_CARDS
        kitty = marks_of(places[seats]) if as_dealt or told._kitty else ()
        told = told._with_played(marks_of(filling.played))
        return replace(told, _cards=deal, _kitty=kitty, _moved=names, _first=marks_of(first), _as_dealt=as_dealt)

    @property
    def _is_certain(self) -> bool:
        return self._a_course.placings.total * self._layouts == 1 and bool(self._all_courses(1))

    def worked_out(self) -> ToldHand | None:
        """Return the hand with every card named, if the rest leaves only one way for them."""
        unnamed = {event.verb for event, marks in self._moves if not all_named(marks)}
        follows: set[Verb] = {Verb.DISCARD}  # It is the rest of the pack.
        if not self._as_dealt or all(all_named(hand.held) for hand in self.told._hands):
            follows.add(Verb.TAKE)
        return next(self.namings()) if self._is_certain and unnamed <= follows else None


def _answered(replay: Replay) -> list[Move]:
    """Return the events, with the hands made even: an open pull or gift is answered, and an open kitty put back."""
    table, moves = replay.table, replay.moves
    if table.phase == Phase.RETURN:
        moves.append(Move(Event(Verb.RETURN, table.to_act, table.debts[0].debtor), (UNKNOWN,)))
    for gift, _ in list(moves) if table.phase == Phase.GIVE else ():
        if gift.verb == Verb.GIVE and gift.seat == table.to_act and gift.other is not None:
            moves.append(Move(Event(Verb.REPLY, gift.other, gift.seat), (UNKNOWN,)))
    is_open = not happened(table.events, Verb.DISCARD)
    no_clue = [Verb.TAKE, Verb.SHOW] * is_open + [Verb.DEFER] * table.dealt.pulled_untold
    return [move for move in moves if move.marks and move.event.verb not in no_clue]


def _after_moves(facts: Iterable[Fact], moves: Sequence[Move], rules: Rules, trump: Suit | None) -> list[Fact]:
    """Return what is still known of the places after cards have moved, and what the moves show.

    The kitty and the discards share a place, so the kitty is taken first.
    """
    known, places = list(facts), range(rules.seats + 1)
    for event, marks in sorted(moves, key=lambda move: move.event.verb == Verb.DISCARD):
        cards = named(marks)
        if event.source == event.target:  # They are shown, and stay.
            known += (holding(event.seat, card.bit, f"seat {event.seat} showed {card.symbol}") for card in cards)
            continue
        source, target = (rules.seats if seat is None else seat for seat in (event.source, event.target))
        for mark in sorted(marks, key=lambda mark: not mark.card):
            word, where = mark.could_be(rules), f"seat {target}" if target < rules.seats else "the discards"
            text = f"{mark.phrase} went to {where}"
            if not mark.card:  # Any one of the source's cards may have gone, but no more, and to no third place.
                sure = (bound for bound, _ in known if bound.place == source and bound.least == bound.cards.bit_count())
                known.append(holding(source, held := reduce(or_, (bound.cards for bound in sure), 0), text))
                known += (lacking(place, held, text) for place in places if place not in (source, target))
            known = [Fact(_shifted(bound, source, target, word, bool(mark.card)), said) for bound, said in known]
            known += [Fact(Bound(target, word, 1, rules.tricks), text)] * (mark != UNKNOWN)
        if event.verb == Verb.REPLY:
            higher = above_lowest(cards.bits) & ~cards.bits
            known.append(lacking(source, higher, f"seat {source} handed back its highest"))
        elif event.verb == Verb.RETURN and cards and trump:
            order = ranking(rules, trump)
            kept = Bound(source, order.suits[order.suit_of(min(cards))].bits, rules.keep_in_suit, rules.tricks)
            known.append(Fact(kept, f"seat {source} kept cards of the suit that it returned"))
    return [fact for fact in known if fact.bound.cards or fact.bound.least > 0 or fact.bound.most < 0]


def _shifted(bound: Bound, source: int, target: int, word: int, is_named: bool) -> Bound:
    """Return the bound after a card of `word` has moved."""
    place, cards, least, most = bound
    surely = not word & ~cards
    if not cards & word:
        return bound
    if is_named:
        return Bound(place, cards & ~word, least - (place == source), most - (place == source))
    if place == source:
        return Bound(place, cards, least - 1, most - surely)
    return Bound(place, cards, least + surely, most + 1) if place == target else bound


def _undone(
    places: list[Hand], moves: Sequence[Move], dealt: list[Hand], rules: Rules, key: tuple[object, ...]
) -> tuple[list[Hand], dict[tuple[str, int], Hand]]:
    """Take the moves back, naming their cards. Return the places as dealt, and the names by event.

    The places are the seats, the kitty and the discards. `dealt` has the cards that are said to have started in each.
    """

    def ends(event: Event) -> tuple[int, int]:
        if event.source == event.target:
            return event.seat, event.seat
        source, target = event.source, event.target
        return rules.seats if source is None else source, rules.seats + 1 if target is None else target

    last_seen = [dealt]
    for event, marks in moves:
        last_seen.append([cards - named(marks) for cards in last_seen[-1]])
        last_seen[-1][ends(event)[1]] |= named(marks)
    names: dict[tuple[str, int], Hand] = {}
    replies = NO_CARDS
    for number, (event, marks) in reversed(list(enumerate(moves))):
        (source, target), cards, seen = ends(event), named(marks), last_seen[number]
        possible = {  # A reply is the top of its suit, and a gift is no higher than its reply.
            Verb.REPLY: Hand(card for card in places[target] if not above_lowest(card.bit) & places[source].bits),
            Verb.GIVE: Hand(card for card in places[target] if (above_lowest(card.bit) | card.bit) & replies.bits),
        }.get(event.verb, places[target])
        for mark in sorted((mark for mark in marks if not mark.card), key=lambda mark: (not mark.suit, not mark.small)):
            if not (free := Hand.from_bits(mark.could_be(rules)) & possible - cards):
                raise InputError(f"no card is left to be {mark.phrase} that moved")
            likely = list(free & seen[source] or free - seen[target] or free)
            cards |= likely[chance("moved", number, len(cards), *key) % len(likely)]
        replies = replies | cards if event.verb == Verb.REPLY else replies
        places[target] -= cards
        places[source] |= cards
        if not all_named(marks):
            names[event.verb, sum(earlier.verb == event.verb for earlier, _ in moves[:number])] = cards
    return places, names


def own_match(told: ToldHand, seed: int | None) -> GameState:
    whole = told if isinstance(told._cards, Deal) and all_named(told._played) else None
    if told.tricks < told.rules.tricks or told._leads_out_of_turn:
        leader = told._names[0]
        raise InputError(f"a record holds a whole hand in which {leader} leads first: keep this one by its link")
    whole = whole or Fillings(told).worked_out()
    if whole is None or not all(all_named(step.marks) for step in told._steps):
        raise InputError("a record of its own needs every card named")
    state = GameState(told._before_it(told._score or None, told.number), seed)
    if seed is not None and not (told._steps or told.trump):
        assert isinstance(whole._cards, Deal)
        return state.with_deal(replace(whole._cards, players=()), first=named(told._first), settled=told._settled)
    is_fresh = seed is not None and whole._as_dealt is None and not told._played
    replay = Replay(replace(whole, _as_dealt=True) if is_fresh else whole)
    open_choices = Phase.TRUMP, Phase.PULL, Phase.SAND, Phase.DISCARD
    replay.go_on(lambda table: table.phase in open_choices and replay.as_dealt and not told._played)
    return replay.refereed(state)
