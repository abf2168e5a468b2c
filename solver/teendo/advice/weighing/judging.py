"""What each plan is worth in one sampled deal."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from teendo.advice.sampling.sampler import Sample
from teendo.advice.weighing.open_hand import OpenHand, Proof
from teendo.advice.weighing.plans import Plan
from teendo.advice.weighing.rehearsal import Rehearsal
from teendo.game.actions import Phase
from teendo.game.standing import full_caught_payment
from teendo.game.view import View
from teendo.solving.engine import Ending

# So small that guarantees only part plans whose shares are level.
_TIE_BREAK = 1e-6


class Outcome(NamedTuple):
    """For the seat being advised, over the whole hand."""

    merit: float  #: What plans are ranked by: the points, and a trace of anything that should settle a tie.
    points: float  #: Up or down.
    tricks: float  #: The share.
    safe: bool
    within_reach: bool
    doubt: float  #: If the search was cut short, the most by which `tricks` can be wrong; else 0.


def share_bounds(proof: Proof, seat: int, left: int) -> tuple[float, float]:
    """Return the least and the most that a seat's share of the tricks `left` can be, by what was proved."""
    seats, own = len(proof.tricks), proof.tricks[seat]
    ceilings = proof.ceilings or (left,) * seats
    others_least, others_most = sum(proof.tricks) - own, min(sum(ceilings) - ceilings[seat], left - own)
    own_most = min(ceilings[seat], left - others_least)
    return own + (left - own - others_most) / seats, own_most + (left - own_most - others_least) / seats


class Judge:
    def __init__(self, view: View, solver: OpenHand, patience: float) -> None:
        self.view, self.solver = view, solver
        self.patience = patience  #: The seconds that one deal may take.
        self._won = view.won
        self._left = view.rules.tricks - sum(self._won)
        self._quota = view.needs[view.seat] or 0  # Only a full caught leaves none, and then it is not used.
        self._caught = view.caught
        self._trick = tuple(card.bit for card in view.trick)
        #: By seat, the cards that are on the table for all to see.
        self._on_table = [cards.bits for cards in view.face_up] or [0] * view.rules.seats
        for turn, card in enumerate(self._trick):
            self._on_table[(view.leaders[-1] + turn) % view.rules.seats] |= card

    def outcomes(self, sample: Sample, plans: Sequence[Plan]) -> list[Outcome]:
        if self.view.phase == Phase.PLAY:
            cards = [plan[0].cards.bits for plan in plans]
            proofs = self.solver.after_each_card(self.ending(sample), cards, self.patience)
            return [self.outcome(proof, self._quota, self._caught) for proof in proofs]
        solved: dict[Ending, Proof] = {}  # Plans often meet: deferring is one of the suits, a gift comes back.
        # A rehearsal cannot be stopped, so none is left to be done after the searches have used up the time.
        rehearsals = [Rehearsal(self.view, sample) for _ in plans]
        endings = [rehearsal.ending(plan) for rehearsal, plan in zip(rehearsals, plans, strict=True)]
        outcomes, deadline = [], time.monotonic() + self.patience
        for place, (rehearsal, ending) in enumerate(zip(rehearsals, endings, strict=True)):
            if ending not in solved:
                # Nearly twice an even part of what is left, as most searches leave theirs unused.
                seconds = (deadline - time.monotonic()) * 2 / (len(plans) - place + 1)
                solved[ending] = self.solver.guarantees(ending, self.view.seat, seconds)
            outcomes.append(self.outcome(solved[ending], self._quota + rehearsal.tricks_owed, rehearsal.caught))
        return outcomes

    def ending(self, sample: Sample) -> Ending:
        """Return the rest of the play in this deal."""
        view, under = self.view, iter(sample.aside)
        hands = [hand | shown for hand, shown in zip(sample.hands, self._on_table, strict=True)]
        piles = []
        for seat, tops in enumerate(view.covering):
            for top in tops:
                piles.append((top.bit, next(under)))
                hands[seat] |= piles[-1][1]
        return Ending(tuple(hands), view.ranking, view.leaders[-1], self._trick, tuple(piles))

    def outcome(self, proof: Proof, quota: int, caught: int | None) -> Outcome:
        rules, seat = self.view.rules, self.view.seat
        spare = self._left - sum(proof.tricks)
        guaranteed = self._won[seat] + proof.tricks[seat]
        share, doubt = guaranteed + spare / rules.seats, 0.0
        if not proof.finished:
            least, most = share_bounds(proof, seat, self._left)
            share, doubt = self._won[seat] + (least + most) / 2, (most - least) / 2
        if caught is None:
            merit = share - quota + _TIE_BREAK * guaranteed
            return Outcome(merit, share - quota, share, guaranteed >= quota, guaranteed + spare >= quota, doubt)
        # The other two are in league against a full caught, so only a guarantee of every trick makes it.
        tricks = tuple(won + more for won, more in zip(self._won, proof.tricks, strict=True))
        points = full_caught_payment(rules, tricks, caught)[seat]
        return Outcome(points + _TIE_BREAK * share, points, share, points > 0, points > 0, doubt)
