"""A half-remembered hand, and its *fillings*: the whole deals, each with its play, that fit what is remembered."""

import itertools
from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, islice
from math import perm, prod
from typing import Any, NamedTuple

from teendo.core.cards import NO_CARDS, SUITS, Card, Hand, Suit
from teendo.core.errors import InputError
from teendo.core.players import check_names
from teendo.core.rules import OfAGame, Rules
from teendo.core.tricks import ranking
from teendo.deals.deal import Deal, Pile
from teendo.deals.dealing import chance
from teendo.deals.facts import Fact
from teendo.deals.notation.labels import players_of
from teendo.deals.notation.parsing import parse_cards, parse_deal, parse_trump
from teendo.deals.position import Position
from teendo.deals.remembered.courses import Course, Courses, TooLongError
from teendo.deals.remembered.hands import UNKNOWN, Hands, check_in_pack, likely_game, read_deal
from teendo.deals.remembered.marks import Mark
from teendo.deals.remembered.reading import WrittenHand, has_marks, read_hands, read_marks

MOST_COURSES = 1_000  #: That are listed. Beyond that, only some are tried.
_TRIES_AN_EXAMPLE = 4


class Filling(NamedTuple):
    deal: Deal  #: With the kitty only if that was written.
    played: tuple[Card, ...]


def is_half_remembered(deal: object, played: object = (), seat: int | None = None) -> bool:
    """Tell whether these need `recall`: for an x or a ?, for no deal, or for one seat's hand alone."""
    if deal is None or (isinstance(deal, str) and not deal.strip()):
        return True
    if has_marks(played) and not _reads(parse_cards, played):
        return True
    if isinstance(deal, Deal) or _reads(parse_deal, deal):
        return False
    return has_marks(deal) or (seat is not None and _reads(read_hands, deal) and len(read_hands(deal)) == 1)


def _reads(reader: Callable[[Any], object], text: object) -> bool:
    try:
        reader(text)
    except InputError:
        return False
    return True


def game_of(deal: object, played: object) -> Rules:
    """Return the game that `recall` assumes when none is named."""
    return likely_game([] if deal is None else read_hands(deal), read_marks(played))


def recall(
    deal: object,
    trump: str | None,
    *,
    played: object = (),
    game: str | Rules | None = None,
    leader: int = 0,
    seat: int | None = None,
    players: Sequence[str] | None = None,
) -> "Memory":
    """Return what is remembered, or name the clash if it cannot all be true. A lone hand is that of `seat`.

    In `deal` and `played`, x is a small card and ? an unknown card or hand. Hands that bear the names of the
    `players`, who are by seat, go to them.
    """
    if isinstance(deal, Deal):
        rows = zip(str(deal).split(" / " if deal.piles else " "), [*deal.players, "", "", "", ""], strict=False)
        written = [read_hands(text)[0]._replace(label=name) for text, name in rows]
        game = deal.rules if game is None else game
    else:
        written = [] if deal is None else read_hands(deal)
    marks = read_marks(played)
    rules = likely_game(written, marks) if game is None else Rules(game)
    seat = None if seat is None else rules.check_seat(seat)
    if marks and trump is None:
        raise InputError("cards have been played, so name the trump too")
    if marks and rules.piles:
        raise InputError(f"the play of {rules} can be followed only with every card named, as it turns on the piles")
    check_in_pack(marks, rules)
    suit = None if trump is None else parse_trump(trump)
    names = () if players is None else check_names(players, rules.seats, for_record=False)
    return Memory(read_deal(written, rules, seat, names), suit, marks, rules.check_seat(leader, "leader"), seat)


@dataclass(frozen=True)
class Memory(OfAGame):
    """Making one checks it, so some deal always fits."""

    hands: Hands
    trump: Suit | None
    marks: tuple[Mark, ...]  #: The cards played.
    leader: int = 0
    seat: int | None = None  #: Whose memory it is.
    supposed: tuple[Fact, ...] = ()  #: Further facts about the hands at the first lead.
    explains: bool = True  #: If not, it is refused quickly, and the clash is not named.

    def __post_init__(self) -> None:
        _ = self.players, self._a_course

    @property
    def rules(self) -> Rules:
        return self.hands.rules

    @cached_property
    def players(self) -> tuple[str, ...]:
        return players_of([hand.label for hand in self.hands.written], self.rules)

    @property
    def written(self) -> tuple[str, ...]:
        """Each card played, as remembered: "KS", "xS" or "?"."""
        return tuple(map(str, self.marks))

    @property
    def named(self) -> Hand:
        """Every card that is named, in a hand or in the play."""
        marks = (*self.marks, *(mark for hand in self.hands.written for mark in hand.marks))
        return Hand(mark.card for mark in marks if mark.card)

    @property
    def seats(self) -> tuple[int, ...]:
        """Whose choices can be judged: `seat`, or else each seat whose cards are all named or small."""
        if self.seat is not None:
            return (self.seat,)
        course = self._a_course
        seen = [seat for seat, mark in zip(course.seats, self.marks, strict=True) if mark.card or mark.small]
        seats = range(self.rules.seats)
        known = [seat for seat in seats if self.hands.remembered(seat) or seen.count(seat) == self.hands.tricks]
        has_the_rest = len(known) == len(seats) - 1 and len(self.rules.pack) == len(seats) * self.hands.tricks
        return tuple(seats if has_the_rest else known)

    @cached_property
    def certain(self) -> Position | None:
        """The position, if only one deal and one play fit."""
        only_one = self._a_course.placings.total * self._layouts == 1 and self._all_courses(1)
        return self.position(self._filling(self._a_course, 0)) if only_one else None

    def examples(self, count: int = 3) -> tuple[Position, ...]:
        """Return positions that fit, and that differ in what `seats` saw. Their other cards are invented."""
        found: dict[object, Filling] = {}
        seats = self.seats
        for filling in islice(self.some_fillings(), count * _TRIES_AN_EXAMPLE):
            found.setdefault((filling.played, *map(filling.deal.cards_of, seats)), filling)
            if len(found) == count:
                break
        return tuple(map(self.position, found.values()))

    def some_fillings(self, seed: int = 0) -> Iterator[Filling]:
        """Yield fillings without end. Every card is taken to follow suit if it can, so they are not even."""
        unnamed = not all(mark.card for mark in self.marks)
        for number in itertools.count():
            course = self._courses.one(seed, number) if unnamed else self._a_course
            yield self._filling(course, chance("filling", seed, number))

    @cached_property
    def total(self) -> int | None:
        """How many fillings there are; None if the play can have gone in too many ways to count."""
        return self._listed[1][-1] if self._listed else None

    def numbered(self, number: int) -> Filling:
        """Return the filling with this number, which is below `total`."""
        assert self._listed is not None
        courses, starts = self._listed
        at = bisect(starts, number) - 1
        return self._filling(courses[at], number - starts[at])

    def position(self, filling: Filling) -> Position:
        return Position.start(filling.deal, self.trump or Suit.NO_TRUMP, leader=self.leader, played=filling.played)

    @cached_property
    def _courses(self) -> Courses:
        order, facts = ranking(self.rules, self.trump or Suit.NO_TRUMP), (*self.hands.facts, *self.supposed)
        return Courses(self.rules, self.hands.tricks, facts, self.marks, order, self.leader)

    @cached_property
    def _a_course(self) -> Course:
        return self._courses.one(explain=self.explains)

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
        piles = self.rules.piles if self.hands.tricks == self.rules.tricks else 0
        return [
            [mark for pile in hand.piles for mark in pile] + [UNKNOWN] * 2 * max(piles - len(hand.piles), 0)
            for hand in self.hands.written[: self.rules.seats]
        ]

    @cached_property
    def _layouts(self) -> int:
        """The ways to put each seat's unknown cards on its piles."""
        unknown = (self.hands.tricks - sum(bool(mark.card) for mark in hand.marks) for hand in self.hands.written)
        return prod(perm(cards, piles.count(UNKNOWN)) for cards, piles in zip(unknown, self._piles, strict=False))

    def _filling(self, course: Course, number: int) -> Filling:
        number, placing = divmod(number, course.placings.total)
        *hands, aside = map(Hand.from_bits, course.placings.numbered(placing))
        piles = []
        for seat, marks in enumerate(self._piles if self.rules.piles else ()):
            free, cards = list(hands[seat] - Hand(m.card for m in self.hands.written[seat].marks if m.card)), []
            for mark in marks:
                number, pick = divmod(number, 1 if mark.card else len(free))
                cards.append(mark.card or free.pop(pick))
            hands[seat] -= Hand(cards)
            piles.append(tuple(map(Pile, cards[::2], cards[1::2])))
        kitty = aside if len(self.hands.written) > self.rules.seats else NO_CARDS
        return Filling(Deal(self.rules, tuple(hands), kitty, tuple(piles), self.players), course.played)

    def __str__(self) -> str:
        texts = list(map(_hand_text, self.hands.written))
        return (" / " if any(" " in text for text in texts) else " ").join(texts)


def _hand_text(hand: WrittenHand) -> str:
    if hand.piles or UNKNOWN in hand.held:
        return " ".join([*map(str, hand.held), *(f"{top}({under})" for top, under in hand.piles)])
    return ".".join("".join(str(mark)[0] for mark in hand.held if str(mark)[1] == suit) for suit in SUITS)
