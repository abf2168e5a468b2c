"""Carrying a sampled deal from a choice to the first lead, with every later decision made by rule of thumb."""

from collections.abc import Iterable

from teendo.advice.sampling.placings import each_bit
from teendo.advice.sampling.sampler import Sample
from teendo.advice.weighing import rules_of_thumb
from teendo.core.cards import Hand, Suit
from teendo.core.tricks import lowest_first, ranking
from teendo.deals.dealing import lay_out, shuffled
from teendo.game.actions import Action, Phase, Verb, cards_moved, happened
from teendo.game.phases.calling import SECOND_PACKET, top_suits
from teendo.game.phases.exchange import highest
from teendo.game.phases.kitty import taker
from teendo.game.phases.play import first_leader
from teendo.game.phases.pulling import returnable
from teendo.game.standing import Debt, one_trick_less
from teendo.game.view import View
from teendo.solving.engine import Ending


def gifts_made(view: View) -> list[int]:
    """Return, by seat, the cards that this seat has given in the exchange."""
    return [cards_moved(view.events, Verb.GIVE, view.seat, seat).bits for seat in range(view.rules.seats)]


class Rehearsal:
    """The referee's steps before play, on words: its `HandState` would cost more than the search that follows."""

    def __init__(self, view: View, sample: Sample) -> None:
        self._view, self._rules, self._seat = view, view.rules, view.seat
        self._hands, self._aside, self._luck = list(sample.hands), sample.aside, sample.luck
        self._trump, self._debts = view.trump, view.debts
        self._given = gifts_made(view) if view.phase == Phase.GIVE else []
        self._kitty_taken = happened(view.events, Verb.TAKE)
        self._kitty_settled = not view.rules.kitty_size
        self.caught = view.caught
        self.tricks_owed = 0  #: By this seat, beyond those that it had promised already.

    def ending(self, plan: Iterable[Action]) -> Ending:
        """Return the hands at the first lead, if this seat does as planned."""
        for action in plan:
            self._carry_out(action)
        rules = self._rules
        if rules.exchange:
            self._finish_exchange()
        trump = self._trump or rules_of_thumb.trumps(self._hands[rules.caller], rules)[0]
        while self._debts:
            self._pull(trump)
        if not self._kitty_settled:
            seat = taker(rules, self.caught)
            if rules.kitty_first:
                self._take_kitty(seat)
            self._discard(seat, rules_of_thumb.discards(self._hands[seat], rules, trump)[0])
        piles = tuple(zip(self._aside[::2], self._aside[1::2], strict=True)) if rules.piles else ()
        for place, pile in enumerate(piles):
            self._hands[place // rules.piles] |= sum(pile)
        return Ending(tuple(self._hands), ranking(rules, trump), first_leader(rules, self.caught), piles=piles)

    def _carry_out(self, action: Action) -> None:
        cards, seat = action.cards.bits, self._seat
        match action.verb, self._view.phase:
            case "trump", _:
                self._trump = action.suit
            case "caught", _:
                self._trump, self.caught = action.suit, seat
            case "defer", _:
                self._defer()
            case "redeal", _:
                self._redeal()
            case "owe", _:
                self.tricks_owed += 1
                self._settle_one()
            case "return", _:
                self._move(cards, seat, self._settle_one().debtor)
            case "give", _:
                debtor = self._settle_one().debtor
                self._given[debtor] |= cards
                self._move(cards, seat, debtor)
            case "pass", Phase.GIVE:
                self._debts = self._debts[1:]
            case "pass", Phase.SAND:
                self._kitty_settled = True
            case "take", _:
                self._take_kitty(seat)
            case "discard", _:
                self._discard(seat, cards)

    def _move(self, cards: int, source: int, target: int) -> None:
        self._hands[source] &= ~cards
        self._hands[target] |= cards

    def _blind(self, cards: int) -> int:
        """Return one of the cards at random. Every plan has the same luck, which sharpens their comparison."""
        self._luck, place = divmod(self._luck, cards.bit_count())
        return list(each_bit(cards))[place]

    def _settle_one(self) -> Debt:
        debt, self._debts = self._debts[0], one_trick_less(self._debts)
        return debt

    def _defer(self) -> None:
        first, turned = self._view.hand.bits, 0
        for _ in range(SECOND_PACKET):
            turned |= self._blind(self._hands[self._seat] & ~first & ~turned)
        allowed = tuple(top_suits(Hand.from_bits(turned)))
        self._trump = rules_of_thumb.trumps(first | turned, self._rules, allowed)[0]

    def _redeal(self) -> None:
        order = shuffled(self._rules.pack, self._luck)
        self._hands = [hand.bits for hand in lay_out(self._rules, order).hands]
        self._trump = rules_of_thumb.trumps(Hand(order[: self._rules.call_cards]).bits, self._rules)[0]

    def _pull(self, trump: Suit) -> None:
        debtor, creditor, _ = self._settle_one()
        drawn, order = self._blind(self._hands[debtor]), ranking(self._rules, trump)
        self._move(drawn, debtor, creditor)
        hand = Hand.from_bits(self._hands[creditor])
        spare = returnable(hand, Hand.from_bits(drawn), order, self._rules.keep_in_suit)
        self._move(lowest_first(spare, order)[0].bit, creditor, debtor)

    def _finish_exchange(self) -> None:
        givers = [self._seat] if self._given else []
        for giver in dict.fromkeys([*givers, *(debt.creditor for debt in self._debts)]):
            given = self._given if giver in givers else [0] * self._rules.seats
            while self._debts and self._debts[0].creditor == giver:
                (debtor, _, count), self._debts = self._debts[0], self._debts[1:]
                cards = rules_of_thumb.gifts(self._hands[giver], sum(given), count, self._rules)[0]
                given[debtor] |= cards
                self._move(cards, giver, debtor)
            for debtor, cards in enumerate(given):
                reply = highest(Hand.from_bits(self._hands[debtor]), Hand.from_bits(cards))
                self._move(reply.bits, debtor, giver)

    def _take_kitty(self, seat: int) -> None:
        if not self._kitty_taken:
            self._hands[seat] |= sum(self._aside)
        self._kitty_taken = True

    def _discard(self, seat: int, cards: int) -> None:
        self._hands[seat] &= ~cards
        self._take_kitty(seat)
        self._kitty_settled = True
