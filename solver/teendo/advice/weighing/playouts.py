"""Valuing plans by playing each deal out, with the policy in every seat and each seeing only its own cards."""

from array import array
from collections.abc import Sequence

from teendo.advice.policy.engine import FastHand
from teendo.advice.policy.state import move_of
from teendo.advice.sampling.sampler import Deals
from teendo.advice.weighing.plans import Plan
from teendo.advice.weighing.race import Outcomes

MATCH_STAKE = 8  #: Where one hand can win the match, doing so is worth this many points. The losers share the loss.
_FIGURES = ("merit", "points", "wins", "tricks 0", "tricks 1", "tricks 2", "made 0", "made 1", "made 2")


class Playouts:
    job = 128
    shortest_round = 96
    parallel = True

    def __init__(self, hand: FastHand) -> None:
        self._hand = hand

    def outcomes(self, deals: Deals, plans: Sequence[Plan]) -> list[Outcomes]:
        moves, size = [list(map(move_of, plan)) for plan in plans], len(deals.weights)
        values = array("b", self._hand.play_out(deals.words, moves, MATCH_STAKE))
        columns = (values[start : start + size] for start in range(0, len(values), size))
        found = [dict(zip(_FIGURES, columns, strict=False)) for _ in plans]
        return [outcomes | {"rank": outcomes["merit"]} for outcomes in found]
