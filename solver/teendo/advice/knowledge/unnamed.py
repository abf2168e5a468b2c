"""A typed view in which some cards are only remembered as small, or not at all."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, fields

from teendo.advice.sampling.sampler import Sampler
from teendo.core.cards import Card, Hand, symbols
from teendo.core.errors import InputError
from teendo.core.rules import Rules
from teendo.core.tricks import Ranking
from teendo.deals.facts import Fact, holding
from teendo.deals.remembered.courses import Course, Courses
from teendo.deals.remembered.hands import facts_of
from teendo.deals.remembered.marks import Mark
from teendo.game.records.remembered import RememberedRecord
from teendo.game.state import GameState
from teendo.game.view import View

MOST_VIEWS = 4
_TRIES, _DRAWS = 24, 1_000
#: Makes an ordinary view from a hand, the cards played and a seat.
MakeView = Callable[[Hand, tuple[Card, ...], int | None], View]


@dataclass(frozen=True, kw_only=True)
class HalfSeenView(View):
    """One way in which the unnamed cards can have fallen. `advise` weighs all the `ways`."""

    ways: tuple[View, ...]  #: With the same hand and seat. The first is this one.
    note: str


@dataclass(frozen=True)
class Unnamed:
    rules: Rules
    hand: Sequence[Mark]  #: As it is now, or as it was at the first lead.
    played: Sequence[Mark]
    order: Ranking
    leader: int
    elsewhere: Hand  #: Other cards that are known not to have been played.
    make: MakeView

    def view(self, seat: int | None) -> HalfSeenView:
        if any(not (mark.card or (mark.small and mark.suit)) for mark in self.hand):
            raise InputError("name each of your own cards, or give its suit if it is small, as in xS")
        if not self.played:
            return self._of_ways([self.make(self._hand_now(), (), seat)])
        seats = sorted({course.to_play for course in self._some_courses(None)}) if seat is None else [seat]
        found, errors = [], []
        for each in seats:
            try:
                found.append(self._ways(each))
            except InputError as error:
                errors.append(error)
        if len(found) > 1:
            raise InputError("the unnamed cards leave it open who is to play: say which seat you are")
        if not found:
            raise errors[0]
        return self._of_ways(found[0])

    @property
    def _as_dealt(self) -> bool:
        return len(self.hand) == self.rules.tricks

    def _hand_now(self) -> Hand:
        """Return the hand with the lowest free cards for its small ones."""
        cards = Hand(mark.card for mark in self.hand if mark.card)
        taken = self.elsewhere | Hand(mark.card for mark in self.played if mark.card)
        for mark in (mark for mark in self.hand if not mark.card):
            if not (free := Hand.from_bits(mark.could_be(self.rules)) - cards - taken):
                raise InputError(f"no card is left to be {mark.phrase} in your hand: x is a nine or lower")
            cards |= min(free)
        return cards

    def _some_courses(self, seat: int | None) -> Iterator[Course]:
        facts: list[Fact] = []
        kept = self.elsewhere
        if not self._as_dealt:
            hand = self._hand_now()
            kept |= hand - Hand(mark.card for mark in self.played if mark.card)
            facts = [holding(seat, card.bit, f"seat {seat} has {card.symbol}") for card in hand if seat is not None]
        elif seat is not None:
            facts = list(facts_of(self.hand, seat, self.rules.tricks, self.rules))
        courses = Courses(self.rules, self.rules.tricks, facts, self.played, self.order, self.leader, kept.bits)
        return (courses.one(number) for number in range(_TRIES))

    def _ways(self, seat: int) -> list[View]:
        ways: dict[tuple[Card, ...], View] = {}
        tried = set()
        first, error = None, InputError(f"it cannot be seat {seat}'s turn after those cards")
        for course in self._some_courses(seat):
            if course.to_play != seat or course.played in tried:
                continue
            tried.add(course.played)
            hand = Hand.from_bits(course.placings.numbered(0)[seat]) if self._as_dealt else self._hand_now()
            try:
                view = self.make(hand, course.played, seat)
                Sampler(view).draw(tries=_DRAWS)  # What came before the first lead may rule it out.
            except InputError as refusal:
                error = refusal
                continue
            if view.hand == (first := first or view).hand:
                ways[course.played] = view
            if len(ways) == MOST_VIEWS:
                break
        if not ways:
            raise error
        return list(ways.values())

    def _of_ways(self, ways: Sequence[View]) -> HalfSeenView:
        said = []
        if small := ways[0].hand - Hand(mark.card for mark in self.hand if mark.card):
            said.append(f"Your small cards are taken to be {symbols(small)}.")
        places = [place for place, mark in enumerate(self.played) if not mark.card]
        if places:
            tried = "; ".join(symbols(view.played[place] for place in places) for view in ways)
            several = f"The figures are averaged over {len(ways)} ways for the unnamed cards played to fall"
            said.append(f"{several if len(ways) > 1 else 'The unnamed cards played are taken to be'}: {tried}.")
        return _half_seen(ways, " ".join(said))


def remembered_view(record: RememberedRecord, moments: Sequence[GameState]) -> View:
    """Return the view of the player to act, given the same moment in each of the record's examples."""
    number, first = moments[0].standing.number, moments[0].view()
    if number not in record.seats:
        return first
    views = [moment.view() for moment in moments]
    if any(view.seat != first.seat for view in views):
        raise InputError("the unnamed cards leave it open who is to play then: name the card that won the last trick")
    if first.seat not in record.seats[number]:
        raise InputError(f"{first.players[first.seat]} is to act then, but the record does not have all their cards")
    ways = list(dict.fromkeys(view for view in views if (view.hand, view.legal) == (first.hand, first.legal)))
    note = "The figures rest on a few ways of filling in the record's unnamed cards."
    if guessed := first.hand - record.named[number]:
        note += f" This player's are taken to be {symbols(guessed)}."
    return _half_seen(ways[:MOST_VIEWS], note)


def _half_seen(ways: Sequence[View], note: str) -> HalfSeenView:
    known = {field.name: getattr(ways[0], field.name) for field in fields(View)}
    return HalfSeenView(**known, ways=tuple(ways), note=note)
