"""Valuing plans by playing each deal out, with a style of the policy in every seat, each seeing only its own cards."""

from array import array
from collections.abc import Sequence
from itertools import chain
from typing import Any

from teendo.advice.policy.engine import FastHand, over_seatings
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

    def __init__(self, hand: FastHand, *, as_strongest: bool = False) -> None:
        """The seat asking is taken to be like the others, so its figures are not flattered, unless `as_strongest`."""
        self._hand, self._as_strongest = hand, as_strongest

    def outcomes(self, deals: Deals, plans: Sequence[Plan]) -> list[Outcomes]:
        moves, size = [list(map(move_of, plan)) for plan in plans], len(deals.weights)
        played = self._hand.play_out(deals.words, moves, MATCH_STAKE, bool(deals.seatings), self._as_strongest)
        values: array[Any] = array("b", played)
        if deals.seatings:
            each, values = values, array("d", [0]) * (len(plans) * len(_FIGURES) * size)
            over_seatings(each, array("d", chain(*deals.seatings)), values)
        columns = (values[start : start + size] for start in range(0, len(values), size))
        found = [dict(zip(_FIGURES, columns, strict=False)) for _ in plans]
        return [outcomes | {"rank": outcomes["merit"]} for outcomes in found]
