"""Carrying a sampled deal to where the exact search can take over, with later decisions made by the policy."""

from typing import NamedTuple

from teendo.advice.policy.engine import NOBODY, FastHand
from teendo.advice.policy.state import PHASES, move_of
from teendo.advice.sampling.sampler import Sample
from teendo.advice.weighing.plans import Plan
from teendo.core.cards import Suit
from teendo.core.tricks import ranking
from teendo.game.actions import Phase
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
        # Every plan has the same luck, which sharpens their comparison.
        played = self._hand.dealt(sample.hands, 0 if rules.piles else sum(sample.aside), sample.luck % 2**64)
        for action in plan:
            played.apply(move_of(action))
        while PHASES[played.now[0]] != Phase.PLAY:
            played.apply(max(played.options(), key=lambda option: option[1])[0])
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
