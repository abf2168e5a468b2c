"""Puzzles: make your quota against any defence, with every card in view.

Nothing here samples or uses a float, so a seed gives the same puzzle on every machine.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count, groupby
from random import Random
from typing import Unpack

from teendo.bots.players import natural_card
from teendo.bots.rules_bot import rules_bot
from teendo.core.cards import SUITS, Card, Hand
from teendo.core.errors import IllegalActionError
from teendo.core.rules import OfAGame, Rules
from teendo.core.tricks import lowest_first
from teendo.deals.dealing import fresh_seed, random_deal
from teendo.deals.notation.parsing import parse_cards
from teendo.deals.position import Position, after_discard
from teendo.game.actions import Phase
from teendo.game.table import piles_in_view
from teendo.game.view import View
from teendo.solving.limits import LimitKeywords, Limits
from teendo.solving.solve import value_cards

LENGTHS = (4, 5, 6, 7)  #: In tricks. The seed prefers one, so that a week has some of each.
DEALS = 30  #: The best puzzle in so many is taken, or else the first after them.
PATIENCE = 100  #: After so many, the aim is whatever can be made: that bounds the time, whatever the quotas.


@dataclass(frozen=True)
class Puzzle(OfAGame):
    """The seat to play in `position` can be sure of `need` tricks in the whole hand, but only by the `answer`."""

    position: Position
    need: int
    seed: int
    answer: Hand  #: One card, or several that are equals.
    solution: tuple[Card, ...] = ()  #: Every card from here, against the defence that `after` plays.
    only_moves: int = 1  #: The turns in it at which the seat has a choice, and only one card or its equals will do.

    @property
    def rules(self) -> Rules:
        return self.position.rules

    @property
    def seat(self) -> int:
        return self.position.to_play

    @property
    def tricks_left(self) -> int:
        return self.position.tricks_left

    @property
    def grade(self) -> str:
        """Easy, medium or hard. An only-move counts as much as two tricks of length."""
        weight = self.tricks_left + 2 * self.only_moves
        return "easy" if weight <= 8 else "medium" if weight <= 11 else "hard"

    def after(self, cards: str | Iterable[str], **keywords: Unpack[LimitKeywords]) -> tuple[Position, int | None]:
        """Play the seat's choices in turn, with its forced cards and the best defence, until it has its tricks.

        Return the position and, if a card let the tricks slip, its place in `played`. Then the refutation follows it.
        """
        position, limits, slip = self.position, Limits(threads=1, within=Limits(**keywords)), None
        for card in parse_cards(cards):
            if slip is not None or position.won[self.seat] >= self.need:
                raise IllegalActionError(f"the puzzle is over before {card.symbol}")
            slip = None if card in _working(position, self.need, limits) else len(position.played)
            position = _to_next_choice(position.play(card), self.seat, self.need, limits)
        while slip is not None and position.won[self.seat] + position.tricks_left >= self.need:
            best = str(value_cards(position, limits).best)
            position = _to_next_choice(position.play(best), self.seat, self.need, limits)
        return position, slip


def puzzle(game: str | Rules = "3-2-5", seed: int | None = None, **keywords: Unpack[LimitKeywords]) -> Puzzle:
    """Return the puzzle of this seed: an ending that natural play reaches, and in which it then goes wrong."""
    rules, seed, limits = Rules(game), fresh_seed(seed), Limits(threads=1, within=Limits(**keywords))
    if not (made := _made(rules, seed)):
        found: list[Puzzle] = []
        for number in count():
            if found and number >= DEALS:
                break
            found += _puzzles(rules, seed, number, limits)
        made.append(max(found, key=_interest))
    return made[0]


@lru_cache(maxsize=16)
def _made(rules: Rules, seed: int) -> list[Puzzle]:
    """A page asks again at every card."""
    return []


def _interest(found: Puzzle) -> int:
    """A second only-move rewards a plan over a guess, and a duck or a discard is rarer than a lead."""
    off_length = abs(found.tricks_left - LENGTHS[found.seed % len(LENGTHS)])
    choices = min(len(_equals(found.position)), 4)
    return 4 * (found.only_moves > 1) + choices + 2 * bool(found.position.trick) - 2 * off_length


def _puzzles(rules: Rules, seed: int, number: int, limits: Limits) -> Iterator[Puzzle]:
    for position in _endings(rules, seed, number):
        seat, is_fussy = position.to_play, number < PATIENCE
        need, won = rules.quotas[seat], position.won[seat]
        if is_fussy and not 2 <= need - won < position.tricks_left:
            continue
        values = value_cards(position, limits)
        if (sure := values.now.guaranteed[seat]) >= won + 2 and (sure == need or not is_fussy):
            answer = Hand(card for card in values if values[card].guaranteed[seat] == sure)
            is_one_card = answer != position.legal and answer in (choices := _equals(position))
            if is_one_card and not answer & _natural_cards(position):
                solution, only_moves = _solution(position, sure, limits)
                if len(choices) > 2 or only_moves > 1:  # Or else it is a coin toss.
                    yield Puzzle(position, sure, seed, answer, solution, only_moves)


def _endings(rules: Rules, seed: int, number: int) -> Iterator[Position]:
    """Yield the late positions with a choice, in a hand that is called and played as a beginner would."""
    deal, caller = random_deal(rules, seed, number), rules.caller
    trump = max(SUITS, key=lambda suit: sum(20 + card.rank for card in deal.hands[caller].of_suit(suit)))
    if deal.kitty:
        spare = lowest_first(deal.discardable(caller), Position.start(deal, trump).ranking)
        deal = after_discard(deal, caller, Hand(spare[: len(deal.kitty)]))
    fork = Position.start(deal, trump)
    while fork.tricks_left > LENGTHS[-1] + 1:
        fork = fork.play(natural_card(fork.legal, fork.trick, fork.ranking, rules.seats))
    for suit in filter(None, map(fork.legal.__and__, fork.ranking.suits.values())):  # Each lead has its ending.
        position = fork.play(lowest_first(suit, fork.ranking)[0])
        while (left := position.tricks_left) >= LENGTHS[0]:
            if len(legal := position.legal) > 1 and left in LENGTHS:
                yield position
            position = position.play(natural_card(legal, position.trick, position.ranking, rules.seats))


def _natural_cards(position: Position) -> Hand:
    """Return what a beginner and a good family player would play, and the lead of anyone who likes to draw trumps."""
    rules, seat, (face_up, covering) = position.rules, position.to_play, piles_in_view(position)
    hand = position.hands[seat] & position.deal.hands[seat]
    view = View(rules=rules, seat=seat, phase=Phase.PLAY, to_act=seat, hand=hand, trump=position.trump)
    view = replace(view, played=position.played, face_up=face_up, covering=covering)
    order, trick = position.ranking, position.trick
    top_trump = Hand([] if trick else lowest_first(position.legal & order.trumps, order)[-1:])
    return rules_bot(view, Random(0)).cards | natural_card(position.legal, trick, order, rules.seats) | top_trump


def _equals(position: Position) -> list[Hand]:
    """Return the legal cards in runs that no card still in play divides. The top of a pile equals no other."""
    legal, order, tops = position.legal, position.ranking, Hand(top for own in position.piles for top, _ in own)
    gone = Hand(position.played[: len(position.played) - len(position.trick)])
    live = Hand(card for seat in range(position.rules.seats) for card in position.deal.cards_of(seat)) - gone
    cards = sorted(live, key=lambda card: (order.suit_of(card), order.rank_of(card)))
    runs = groupby(cards, key=lambda card: card in legal and (card if card in tops else order.suit_of(card)))
    return [Hand(run) for is_legal, run in runs if is_legal]


def _working(position: Position, need: int, limits: Limits) -> Hand:
    values = value_cards(position, limits)
    return Hand(card for card in values if values[card].guaranteed[position.to_play] >= need)


def _solution(position: Position, need: int, limits: Limits) -> tuple[tuple[Card, ...], int]:
    seat, start, only_moves = position.to_play, len(position.played), 0
    while position.won[seat] < need:
        working = _working(position, need, limits)
        only_moves += working != position.legal and working in _equals(position)
        position = _to_next_choice(position.play(lowest_first(working, position.ranking)[0]), seat, need, limits)
    return position.played[start:], only_moves


def _to_next_choice(position: Position, seat: int, need: int, limits: Limits) -> Position:
    """The defence gives away no trick, and of such cards plays the one that leaves the seat most ways to go wrong."""

    def traps(then: Position) -> int:
        return len(then.legal - _working(then, need, limits)) if then.to_play == seat else 0

    while position.legal and position.won[seat] < need and (position.to_play != seat or len(position.legal) == 1):
        values, cards = value_cards(position, limits), lowest_first(position.legal, position.ranking)
        least = min(values[card].guaranteed[seat] for card in cards)
        position = max((position.play(card) for card in cards if values[card].guaranteed[seat] == least), key=traps)
    return position
