"""The ways in which the play can have gone: a *course* names each card played, and so who played it.

Who won a trick may hang on cards that nobody remembers, so this is a search. It first settles an *outline*: each
card's suit and each trick's winner. The suits then have little to do with each other, and a `Namer` names their cards.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from functools import reduce
from itertools import combinations, count
from operator import or_
from typing import NamedTuple

from teendo.core.cards import CARD_OF_BIT, SUITS, Card, Hand, Suit, symbols
from teendo.core.errors import HEED, InputError
from teendo.core.marks import Mark, all_named
from teendo.core.rules import Rules
from teendo.core.tricks import Ranking
from teendo.deals.dealing import shuffled
from teendo.deals.placings import (
    Bound,
    Fact,
    Placings,
    clash_text,
    clashing,
    each_bit,
    holding,
    lacking,
    narrowed,
    placings_of,
)

# Naming the cards played in one suit, once it is settled who played each and which of them won their tricks.

Order = Callable[[list[int]], list[int]]  #: Sorts what is to be tried.


class Turn(NamedTuple):
    """A card played in this suit."""

    place: int  #: In the play.
    seat: int
    cards: int  #: What it could be.
    under: int | None = None  #: The place of the card that beat it, which comes before it in any list of turns.


class SuitPlay(NamedTuple):
    turns: tuple[Turn, ...] = ()
    out: frozenset[int] = frozenset()  #: The seats that have shown out, and so have played all that they had.


class Namer:
    """For one suit. It refuses only what is impossible, but cannot tell whether the hands' sizes work out."""

    def __init__(self, cards: int, order: Ranking, allowed: Sequence[int], bounds: Sequence[Bound]) -> None:
        self._cards, self._allowed = cards, allowed
        self._bounds = [bound for bound in bounds if not bound.cards & ~cards]
        heights = {card: order.rank_of(CARD_OF_BIT[card]) for card in each_bit(cards)}
        self._below = {card: sum(low for low in heights if heights[low] < heights[card]) for card in heights}
        self._may_be_elsewhere = [self._outside([place]) for place in range(len(allowed))]
        self._possible: dict[SuitPlay, bool] = {}

    def possible(self, play: SuitPlay) -> bool:
        if play not in self._possible:
            self._possible[play] = next(self.namings(play, list), None) is not None
        return self._possible[play]

    def namings(self, play: SuitPlay, order: Order) -> Iterator[tuple[int, ...]]:
        """Yield each way to give every turn a card. A seat's own known cards are tried first."""
        others = self._may_be_elsewhere
        must_go = self._cards & ~self._outside(play.out)
        at_place = {turn.place: at for at, turn in enumerate(play.turns)}
        dead_ends: set[object] = set()

        def named(chosen: tuple[int, ...], counts: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
            used, left = sum(chosen), len(play.turns) - len(chosen)
            if (must_go & ~used).bit_count() > left:
                return
            if not left:
                ends = zip(self._bounds, counts, strict=True)
                if all(count >= bound.least for bound, count in ends if bound.place in play.out):
                    yield chosen
                return
            _, seat, cards, under = play.turns[len(chosen)]
            winner = 0 if under is None else chosen[at_place[under]]
            if (used, winner, counts) in dead_ends:
                return
            cards &= self._allowed[seat] & ~used & self._below.get(winner, self._cards)
            found = False
            for card in order(list(each_bit(cards & ~others[seat]))) + order(list(each_bit(cards & others[seat]))):
                pairs = list(zip(self._bounds, counts, strict=True))
                after = tuple(count + bool(bound.place == seat and bound.cards & card) for bound, count in pairs)
                if all(count <= bound.most for bound, count in zip(self._bounds, after, strict=True)):
                    for whole in named((*chosen, card), after):
                        found = True
                        yield whole
            if not found:
                dead_ends.add((used, winner, counts))

        return named((), (0,) * len(self._bounds))

    def _outside(self, places: Collection[int]) -> int:
        """Return the cards that some other place may hold."""
        return reduce(or_, (word for place, word in enumerate(self._allowed) if place not in places), 0)


MOST_STEPS = 6_000  #: From one course to the next.
_RESTART_STEPS, _RESTARTS = 250, 40  # A search in random order that goes astray is best begun again.


class Course(NamedTuple):
    played: tuple[Card, ...]
    seats: tuple[int, ...]  #: Who played each card,
    to_play: int  #: and who is next.
    placings: Placings  #: The hands at the first lead.


class _Outline(NamedTuple):
    suits: tuple[Suit, ...]  #: Of each card so far.
    seats: tuple[int, ...]
    to_play: int
    plays: dict[Suit, SuitPlay]


class TooLongError(Exception):
    """The search ran out of steps."""


class Courses:
    def __init__(
        self,
        rules: Rules,
        tricks: int,
        facts: Sequence[Fact],
        marks: Sequence[Mark],
        order: Ranking,
        leader: int,
        kept: int,
        ends: Callable[[Sequence[int], int], bool],
    ) -> None:
        """`facts` are about the hands at the first lead. The cards `kept` are known not to have been played.

        `ends` says whether the play may end so: it is given who played each card, and who is next.
        """
        self._ends, self._heed = ends, None if all_named(marks) else HEED.get()
        self._rules, self._tricks, self._facts, self._marks, self._order = rules, tricks, facts, marks, order
        pack, self._sizes = rules.pack.bits, [*[tricks] * rules.seats, len(rules.pack) - tricks * rules.seats]
        free = pack & ~_check_marks(marks, rules, tricks, kept) & ~kept
        self._words = [mark.could_be(rules) & (pack if mark.card else free) for mark in marks]
        self._lanes = {suit: order.suits[suit].bits & pack for suit in SUITS}
        self._allowed, bounds = narrowed(pack, [pack * bool(size) for size in self._sizes], (f.bound for f in facts))
        self._namers = {suit: Namer(cards, order, self._allowed, bounds) for suit, cards in self._lanes.items()}
        self._start = self._furthest = _Outline((), (), leader, dict.fromkeys(SUITS, SuitPlay()))
        self._possible = bool(self._deals(facts))
        self._steps = self._most_steps = 0

    def each(self, order: Order = list, steps: int = MOST_STEPS) -> Iterator[Course]:
        """Yield every course that some deal allows, or raise `TooLongError`. Cards follow suit first, if they can."""
        self._steps, self._most_steps = 0, steps
        for outline in self._outlines(self._start, order) if self._possible else ():
            for cards in self._namings(outline, SUITS, order):
                self._step()
                played = tuple(CARD_OF_BIT[cards[place]] for place in range(len(cards)))
                placings = placings_of(self._rules, [*self._facts, *self._shown(played, outline)], self._tricks)
                if placings.total:
                    self._steps = 0
                    yield Course(played, outline.seats, outline.to_play, placings)
            self._furthest = outline

    def one(self, *key: object, explain: bool = True) -> Course:
        """Return a course that `key` picks, or refuse. To `explain` the clash can take far longer than to find it."""
        luck = count()

        def in_any_order(choices: list[int]) -> list[int]:
            return shuffled(choices, "course", *key, next(luck)) if len(choices) > 1 else choices

        for steps in (*[_RESTART_STEPS] * _RESTARTS, MOST_STEPS) if explain else [_RESTART_STEPS] * 4:
            with suppress(TooLongError):
                if course := next(self.each(in_any_order, steps), None):
                    return course
                raise InputError(self._clash() if explain else "these cards cannot all be as written")
        furthest = f". In the way that got furthest, {self._clash()}" if explain else ""
        raise InputError(f"too few cards are named to follow the play{furthest}")

    def _step(self) -> None:
        if self._heed:
            self._heed()
        self._steps += 1
        if self._steps > self._most_steps:
            raise TooLongError

    def _outlines(self, outline: _Outline, order: Order) -> Iterator[_Outline]:
        place, turn = len(outline.suits), len(outline.suits) % self._rules.seats
        if place == len(self._marks):
            self._furthest = outline
            yield from [outline] * self._ends(outline.seats, outline.to_play)
            return
        self._step()
        mark, led = self._marks[place], outline.suits[-turn] if turn else None
        suits = [at for at, suit in enumerate(SUITS) if self._words[place] & self._lanes[suit] and suit != led]
        must_follow = led and mark.small and not mark.suit
        following = [led] if led and (must_follow or self._words[place] & self._lanes[led]) else []
        for suit in following if must_follow else [*following, *(SUITS[at] for at in order(suits))]:
            after = self._after_card(outline, suit, led or suit)
            if not self._may_fit(after, {suit, *self._shown_out(led or suit, suit)}):
                self._furthest = after if place >= len(self._furthest.suits) else self._furthest
            elif self._enough_left(after):
                for ended in self._winners(after, order) if turn + 1 == self._rules.seats else [after]:
                    yield from self._outlines(ended, order)

    def _after_card(self, outline: _Outline, suit: Suit, led: Suit) -> _Outline:
        place, seat, plays = len(outline.suits), outline.to_play, dict(outline.plays)
        turn = Turn(place, seat, self._words[place] & self._lanes[suit])
        plays[suit] = plays[suit]._replace(turns=(*plays[suit].turns, turn))
        for void in self._shown_out(led, suit):
            plays[void] = plays[void]._replace(out=plays[void].out | {seat})
        return _Outline((*outline.suits, suit), (*outline.seats, seat), (seat + 1) % self._rules.seats, plays)

    def _shown_out(self, led: Suit, suit: Suit) -> list[Suit]:
        return [] if self._rules.piles else self._order.shown_out(led, suit)  # In 7-8 a suit may lie face down.

    def _winners(self, outline: _Outline, order: Order) -> Iterator[_Outline]:
        """Yield the outline with each winner that its last trick can have."""
        suits = outline.suits[-self._rules.seats :]
        best = self._order.trump if self._order.trump in suits else suits[0]
        turns, first = outline.plays[best].turns, len(outline.plays[best].turns) - suits.count(best)
        for winner in (turns[at] for at in order(list(range(first, len(turns))))):
            losers = (turn._replace(under=winner.place) for turn in turns[first:] if turn != winner)
            play = outline.plays[best]._replace(turns=(*turns[:first], winner, *losers))
            if self._namers[best].possible(play):
                yield outline._replace(to_play=winner.seat, plays=outline.plays | {best: play})

    def _may_fit(self, outline: _Outline, changed: set[Suit]) -> bool:
        """Make the quick checks: of the suits that changed, and that the seats have room for what is left of each."""
        seat, plays = outline.seats[-1], outline.plays
        if seat in plays[outline.suits[-1]].out or not all(self._namers[s].possible(plays[s]) for s in changed):
            return False
        room = [size - outline.seats.count(place) for place, size in enumerate(self._sizes)]
        left = [
            (cards.bit_count() - len(plays[suit].turns), {at for at, may in enumerate(self._allowed) if may & cards})
            for suit, cards in self._lanes.items()
        ]
        left = [(cards, places - plays[suit].out) for suit, (cards, places) in zip(SUITS, left, strict=True)]
        return all(
            sum(cards for cards, places in left if places.issubset(some)) <= sum(room[at] for at in some)
            for size in range(len(room))
            for some in combinations(range(len(room)), size)
        )

    def _enough_left(self, outline: _Outline) -> bool:
        """Tell whether each suit still has cards for the later turns that are known to be in it."""
        later = self._words[len(outline.suits) :]
        return all(
            len(outline.plays[suit].turns) + sum(not word & ~cards for word in later) <= cards.bit_count()
            for suit, cards in self._lanes.items()
        )

    def _namings(self, outline: _Outline, suits: Sequence[Suit], order: Order) -> Iterator[dict[int, int]]:
        """Yield the card at each place of the play that is in one of these suits."""
        if not suits:
            yield {}
            return
        play = outline.plays[suits[0]]
        for cards in self._namers[suits[0]].namings(play, order):
            named = {turn.place: card for turn, card in zip(play.turns, cards, strict=True)}
            for others in self._namings(outline, suits[1:], order):
                yield named | others

    def _shown(self, played: Sequence[Card], outline: _Outline) -> Iterator[Fact]:
        """Yield what a whole course shows of the hands."""
        for seat in range(self._rules.seats):
            gone = sum(card.bit for card, player in zip(played, outline.seats, strict=True) if player == seat)
            yield holding(seat, gone, "")
            yield lacking(seat, sum(self._lanes[suit] for suit in SUITS if seat in outline.plays[suit].out) & ~gone, "")

    def _told(self, outline: _Outline) -> Iterator[Fact]:
        """Yield what an outline shows of the hands, in words. It leaves out which small card beat which."""
        seats = self._rules.seats
        own: list[list[int]] = [[] for _ in range(seats)]
        for place, (suit, seat) in enumerate(zip(outline.suits, outline.seats, strict=True)):
            trick, led = f"in trick {place // seats + 1}", outline.suits[place - place % seats]
            for void in self._shown_out(led, suit):
                followed = sum(bool(word & self._lanes[void]) for word in own[seat])
                duty = f"follow {led.word}" if void == led else "trump"
                yield Fact(Bound(seat, self._lanes[void], 0, followed), f"seat {seat} did not {duty} {trick}")
            word = self._words[place] & self._lanes[suit]
            own[seat].append(word)
            what = self._marks[place]._replace(suit=suit).phrase
            so_far = sum(not earlier & ~word for earlier in own[seat] if earlier)
            nth = f", making {so_far}" if so_far > 1 else ""
            yield Fact(Bound(seat, word, max(so_far, 1), self._tricks), f"seat {seat} played {what} {trick}{nth}")
            if (total := sum(bool(earlier & self._lanes[suit]) for earlier in own[seat])) > 1:
                text = f"seat {seat} had played {total} {suit.word} by trick {place // seats + 1}"
                yield Fact(Bound(seat, self._lanes[suit], total, self._tricks), text)

    def _deals(self, facts: Sequence[Fact]) -> int:
        return placings_of(self._rules, facts, self._tricks).total

    def _clash(self) -> str:
        """Say why the outline that got furthest failed."""
        facts = [*self._facts, *self._told(self._furthest)]
        # Most clashes lie within one suit, where they are far quicker to count.
        by_suit = ([fact for fact in facts if not fact.bound.cards & ~cards] for cards in self._lanes.values())
        for some in (*by_suit, facts):
            if not self._deals(some):
                return clash_text(clashing(some, self._deals), self._rules.pack.bits)
        if len(self._furthest.suits) == len(self._marks) and not self._ends(*self._furthest[1:3]):
            return "after those cards it cannot be this player's turn, with so many cards in hand"
        trick = max(len(self._furthest.suits) - 1, 0) // self._rules.seats + 1
        return f"by trick {trick} the play cannot go as written, whichever the small and unknown cards are"


def _check_marks(marks: Sequence[Mark], rules: Rules, tricks: int, kept: int) -> int:
    """Refuse what is wrong whoever held the cards, and return those that are named."""
    if len(marks) > tricks * rules.seats:
        raise InputError(f"{len(marks)} cards are played, but {tricks} tricks have only {tricks * rules.seats}")
    places: dict[Card, int] = {}
    for place, (card, _, _) in enumerate(marks):
        if card and places.setdefault(card, place) != place:
            first, second = places[card] // rules.seats + 1, place // rules.seats + 1
            when = f"trick {first}" if first == second else f"tricks {first} and {second}"
            raise InputError(f"{card.symbol} is played twice, in {when}")
    named = Hand(places).bits
    for suit in SUITS:
        for small in (True, False):
            count = sum(mark.suit == suit and (mark.small or not small) for mark in marks)
            cards = Hand.from_bits(Mark(None, suit, small).could_be(rules) & ~named & ~kept)
            if count > len(cards):
                what = f"{'small' if small else 'unnamed'} {suit.word if count > 1 else suit.word[:-1]}"
                left = f"only {symbols(cards)} {'is' if len(cards) == 1 else 'are'}" if cards else "none is"
                hint = ": x is a nine or lower, ? any card" if small else ""
                raise InputError(f"the play has {count} {what}, but {left} left for that{hint}")
    return named
