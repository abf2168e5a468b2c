"""Solving one sampled deal with all its cards open, so that a hard one cannot hold up the rest."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from teendo.core.cards import CARD_OF_BIT, SUIT_NUMBER, Hand, Suit
from teendo.core.rules import Rules
from teendo.core.tricks import ranking
from teendo.deals.deal import Deal, Pile
from teendo.deals.position import Position
from teendo.solving.engine import promoted
from teendo.solving.guarantees import solve_position, value_cards
from teendo.solving.limits import Limits, SearchStopped

BySeat = tuple[int, ...]


class Ending(NamedTuple):
    """The rest of a hand, from the start of the open trick. Cards are words."""

    hands: BySeat  #: With the cards of the open trick and, in 7-8, without the piles.
    trump: Suit
    leader: int = 0
    trick: Sequence[int] = ()
    piles: Sequence[Sequence[tuple[int, int]]] = ()  #: By seat: each top card and the one under it.


class Proof(NamedTuple):
    """The tricks of an ending that each seat is proved to take. They are its guarantees if the search finished."""

    tricks: BySeat
    finished: bool


class _OneSearch(Limits):
    """A call's limits with an earlier deadline, which ends only the search that reaches it."""

    def __init__(self, whole: Limits, seconds: float) -> None:
        vars(self).update(vars(whole))
        self._whole, self._cut_short = whole, False
        self.deadline = min(whole.deadline, time.monotonic() + seconds)
        self.threads = 1

    def table_bytes(self, rules: Rules) -> int:
        return self._whole.table_bytes(rules)

    def _cut(self, signal: BaseException | None) -> None:
        self._cut_short = True
        if signal:
            self._whole._cut(signal)


class OpenHand:
    """Solves endings within `limits`, and each within the `seconds` that it is given."""

    def __init__(self, rules: Rules, limits: Limits) -> None:
        self.rules, self.limits = rules, limits

    def guarantees(self, ending: Ending, seconds: float) -> Proof:
        limits = _OneSearch(self.limits, seconds)
        if self.rules.piles:
            try:
                return Proof(solve_position(self.position(ending), limits).guaranteed, True)
            except SearchStopped as stopped:
                return Proof(stopped.lower, False)
        with limits.searcher(self.rules) as searcher:
            return Proof(searcher.guarantees(self._layout(ending))[0], not searcher.stopped)

    def after_each_card(self, ending: Ending, cards: Sequence[int], seconds: float) -> list[Proof]:
        """Return the guarantees after each of these legal cards."""
        limits = _OneSearch(self.limits, seconds)
        if self.rules.piles:
            try:
                values = value_cards(self.position(ending), limits)
            except SearchStopped:
                return [Proof((0, 0), False)] * len(cards)
            return [Proof(values[CARD_OF_BIT[card]].guaranteed, True) for card in cards]
        with limits.searcher(self.rules) as searcher:
            _, runs = searcher.card_values(self._layout(ending))
            finished = not searcher.stopped
        return [Proof(tricks, finished) for card in cards for equals, tricks in runs if equals & card]

    def _layout(self, ending: Ending) -> tuple[BySeat, int, int, BySeat, BySeat]:
        sevens = promoted(ranking(self.rules, ending.trump))
        return ending.hands, SUIT_NUMBER[ending.trump], ending.leader, tuple(ending.trick), sevens

    def position(self, ending: Ending) -> Position:
        piles = tuple(tuple(Pile(CARD_OF_BIT[top], CARD_OF_BIT[under]) for top, under in own) for own in ending.piles)
        deal = Deal(self.rules, tuple(map(Hand.from_bits, ending.hands)), piles=piles)
        played = [CARD_OF_BIT[card] for card in ending.trick]
        return Position.start(deal, ending.trump, leader=ending.leader, played=played)
