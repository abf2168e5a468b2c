"""Carrying a sampled deal to where the exact search can take over, with later decisions made by rule of thumb."""

from typing import NamedTuple

from teendo.advice.policy.engine import NOBODY, YES, FastHand
from teendo.advice.policy.state import PHASES, move_of
from teendo.advice.sampling.sampler import Sample
from teendo.advice.weighing import rules_of_thumb
from teendo.advice.weighing.plans import Plan
from teendo.core.cards import SUITS, Hand, Suit
from teendo.core.tricks import lowest_first, ranking
from teendo.deals.dealing import lay_out, shuffled
from teendo.deals.placings import each_bit
from teendo.game.actions import Action, Phase
from teendo.game.phases.calling import SECOND_PACKET, top_suits
from teendo.game.phases.pulling import returnable
from teendo.game.view import View
from teendo.solving.engine import BySeat, Ending

_TRUMPS = tuple(Suit)


class Rehearsed(NamedTuple):
    ending: Ending
    needs: BySeat  #: The quotas, moved by the tricks owed.
    caught: int | None


class Rehearser:
    def __init__(self, view: View, hand: FastHand) -> None:
        self._view, self._hand = view, hand
        self._trick = tuple(card.bit for card in view.trick)
        #: By seat, the cards that are on the table for all to see.
        self._on_table = [cards.bits for cards in view.face_up] or [0] * view.rules.seats
        for turn, card in enumerate(self._trick):
            self._on_table[(view.leaders[-1] + turn) % view.rules.seats] |= card

    def now(self, sample: Sample) -> Rehearsed:
        """Return the rest of the play in this deal."""
        view, under = self._view, iter(sample.aside)
        hands = [hand | shown for hand, shown in zip(sample.hands, self._on_table, strict=True)]
        piles = []
        for seat, tops in enumerate(view.covering):
            for top in tops:
                piles.append((top.bit, next(under)))
                hands[seat] |= piles[-1][1]
        ending = Ending(tuple(hands), view.ranking, view.leaders[-1], self._trick, tuple(piles))
        return self._rehearsed(ending, self._hand)

    def first_lead(self, sample: Sample, plan: Plan) -> Rehearsed:
        """Return the hands at the first lead, if this seat does as planned."""
        rules = self._view.rules
        hand = _Rehearsal(self._view, self._hand.dealt(sample.hands, 0 if rules.piles else sum(sample.aside)), sample)
        played = hand.run(plan)
        hands = list(played.hands)
        piles = tuple(zip(sample.aside[::2], sample.aside[1::2], strict=True)) if rules.piles else ()
        for place, pile in enumerate(piles):
            hands[place // rules.piles] |= sum(pile)
        order = ranking(rules, _TRUMPS[played.contract[0]])
        return self._rehearsed(Ending(tuple(hands), order, played.now[1], piles=piles), played)

    def _rehearsed(self, ending: Ending, hand: FastHand) -> Rehearsed:
        _, caught, owed = hand.contract
        needs = tuple(quota + more for quota, more in zip(self._view.rules.quotas, owed, strict=False))
        return Rehearsed(ending, needs, None if caught == NOBODY else caught)


class _Rehearsal:
    """Every plan has the same luck, which sharpens their comparison."""

    def __init__(self, view: View, hand: FastHand, sample: Sample) -> None:
        self._rules, self._hand, self._luck = view.rules, hand, sample.luck
        self._called_on = view.hand.bits if view.phase == Phase.TRUMP else 0  # If not the caller's whole hand.
        self._calls: tuple[Suit, ...] = SUITS

    def run(self, plan: Plan) -> FastHand:
        for action in plan:
            if action.verb == "defer":
                self._defer()
            elif action.verb == "redeal":
                self._redeal()
            elif action.verb != "pull":  # That is blind, whoever makes it.
                self._hand.apply(move_of(action))
        while (phase := PHASES[self._hand.now[0]]) != Phase.PLAY:
            for move in self._usual_moves(phase):
                self._hand.apply(move)
        return self._hand

    def _usual_moves(self, phase: Phase) -> list[int]:
        rules, held = self._rules, self._hand.hands[self._hand.now[1]]
        trump, (count, debtor, given, drawn) = _TRUMPS[self._hand.contract[0]], self._hand.settling
        match phase:
            case Phase.GIVE:
                return list(each_bit(rules_of_thumb.gifts(held, given, min(count, held.bit_count()), rules)[0])) or [0]
            case Phase.TRUMP:
                suit = rules_of_thumb.trumps(self._called_on or held, rules, self._calls)[0]
                return [move_of(Action("trump", suit=suit))]
            case Phase.PULL:
                return [self._blind(self._hand.hands[debtor])]
            case Phase.RETURN:
                order = ranking(rules, trump)
                spare = returnable(Hand.from_bits(held), Hand.from_bits(drawn), order, rules.keep_in_suit)
                return [lowest_first(spare, order)[0].bit]
            case Phase.SAND:
                return [YES]
            case Phase.DISCARD:
                return [rules_of_thumb.discards(held, rules, trump)[0]]
        return [0]

    def _blind(self, cards: int) -> int:
        self._luck, place = divmod(self._luck, cards.bit_count())
        return list(each_bit(cards))[place]

    def _defer(self) -> None:
        held, turned = self._hand.hands[self._rules.caller], 0
        for _ in range(SECOND_PACKET):
            turned |= self._blind((held & ~self._called_on or held) & ~turned)
        self._called_on, self._calls = self._called_on | turned, tuple(top_suits(Hand.from_bits(turned)))
        self._hand.apply(YES | turned)

    def _redeal(self) -> None:
        order = shuffled(self._rules.pack, self._luck)
        self._hand.apply(YES)
        self._hand = self._hand.dealt([hand.bits for hand in lay_out(self._rules, order).hands], 0)
        self._called_on = Hand(order[: self._rules.call_cards]).bits
