"""One deal of a simulation, played out by the policy or solved with open cards."""

from collections.abc import Sequence
from operator import add

from teendo.advice.policy.engine import FastHand
from teendo.advice.policy.state import fast_hand
from teendo.core.cards import NO_CARDS, SUIT_NUMBER, Hand, Suit
from teendo.deals.deal import Deal
from teendo.deals.position import Position
from teendo.deals.remembered.memory import Filling, Memory
from teendo.game.actions import Phase
from teendo.game.view import View
from teendo.solving.engine import BySeat, Ending, search
from teendo.solving.limits import Limits


class Trials:
    """Each method returns the tricks by seat: for each trump, with a free choice and then after each of `leads`."""

    def __init__(self, memory: Memory, trumps: Sequence[Suit], example: Filling) -> None:
        rules = memory.rules
        self._rules, self._leader, self._trumps = rules, memory.leader, trumps
        self._blank = fast_hand(
            View(rules=rules, seat=rules.caller, phase=Phase.TRUMP, to_act=rules.caller, hand=NO_CARDS)
        )
        #: Until a card is played, the hands are as dealt.
        self.discards = bool(rules.kitty_size and not memory.marks)
        hand = self._at_the_table(example, trumps[0])
        self.to_play = hand.now[1]
        by_lead = len(trumps) == 1 and len(memory.marks) < rules.seats * rules.tricks and self._choice_is_known(memory)
        self.leads = hand.equal_cards() if by_lead else []  #: Each is a word of equal cards.

    def _choice_is_known(self, memory: Memory) -> bool:
        """Tell whether the seat to play has the same cards to choose from in every deal."""
        if not all(mark.card for mark in memory.marks) or (self.discards and self.to_play == self._rules.caller):
            return False
        hand = memory.hands.written[self.to_play]
        named = sum(bool(mark.card) for mark in (*hand.held, *(top for top, _ in hand.piles)))
        return named == self._rules.tricks - self._rules.piles or memory.total == 1

    def _at_the_first_lead(self, deal: Deal, trump: Suit) -> FastHand:
        held = [hand.bits for hand in deal.hands]
        hand = self._blank.dealt(held, self._rules.pack.bits & ~sum(held))
        piles = [(top.bit, under.bit) for own in deal.piles for top, under in own]
        hand.start_play(SUIT_NUMBER[trump], self._leader, piles, self.discards)
        return hand

    def _at_the_table(self, filling: Filling, trump: Suit) -> FastHand:
        hand = self._at_the_first_lead(filling.deal, trump)
        for card in filling.played:
            hand.apply(card.bit)
        return hand

    def real(self, filling: Filling) -> list[BySeat]:
        found = []
        for trump in self._trumps:
            start = self._at_the_table(filling, trump)
            for cards in 0, *self.leads:
                hand = start.copy()
                if cards:
                    hand.apply(cards & -cards)
                hand.finish()
                found.append(tuple(won for won, _ in hand.result))
        return found

    def open(self, filling: Filling, limits: Limits) -> list[BySeat] | None:
        """Return None if the time ran out."""
        found = []
        for trump in self._trumps:
            deal = filling.deal
            if self.discards:
                deal = Deal(self._rules, tuple(map(Hand.from_bits, self._at_the_first_lead(deal, trump).hands)))
            position = Position.start(deal, trump, leader=self._leader, played=filling.played)
            with limits.searcher(self._rules, within=limits.time_left()) as searcher:
                (now, _), after = search(searcher, Ending.of(position), each_card=bool(self.leads))
                if searcher.stopped:
                    return None
            rows = [now, *(next(tricks for cards, tricks in after if cards & lead) for lead in self.leads)]
            found += [tuple(map(add, position.won, tricks)) for tricks in rows]
        return found
