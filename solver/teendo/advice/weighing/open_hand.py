"""Valuing plans by solving each deal with all its cards open, so that a hard one cannot hold up the rest."""

import time
from array import array
from collections.abc import Sequence
from functools import cache
from math import comb
from typing import NamedTuple

from teendo.advice.sampling.sampler import Deals, Sample
from teendo.advice.weighing.plans import Plan, tricks_left
from teendo.advice.weighing.race import Outcomes
from teendo.advice.weighing.rehearsal import Rehearsed, Rehearser
from teendo.game.actions import Phase
from teendo.game.standing import full_caught_payment, tricks_to_win
from teendo.game.view import View
from teendo.solving.engine import BySeat, Ending, search
from teendo.solving.limits import Limits

LONGEST_DEAL = 30.0  #: The most seconds that one deal may take,
DEAL_PART = 0.2  #: and its most as a part of the time limit.
_THREADS_FROM = 8  # Tricks left. A shorter search takes less time than passing the GIL.
_TIE_BREAK = 1e-6  # So small that guarantees only part plans whose shares are level.


class Proof(NamedTuple):
    """The tricks of an ending that each seat is proved to take. They are its guarantees if the search finished."""

    tricks: BySeat
    finished: bool
    ceilings: BySeat = ()  #: If it did not, what each guarantee is known not to exceed, where anything is.


class OpenCards:
    """Besides the usual figures it gives `safe`, `within_reach` and `doubt`: the most by which a search that was
    cut short can be wrong. A seat's tricks are its share: those that nobody can guarantee fall by lot."""

    shortest_round = 12

    def __init__(self, view: View, rehearser: Rehearser, limits: Limits, stake: int = 0) -> None:
        self._view, self._rehearser, self._limits, self._stake = view, rehearser, limits, stake
        self._won, self._left, self._to_win = view.won, tricks_left(view), tricks_to_win(view.rules)
        self._figures: dict[tuple[Proof, BySeat, int | None], dict[str, float]] = {}
        self.patience = min(DEAL_PART * limits.time_limit, LONGEST_DEAL)  #: The seconds that one deal may take.
        self.parallel = self._left >= _THREADS_FROM
        #: A deal at a time, unless deals are so quick that the handling would cost the most.
        self.job = 1 if self.parallel else 24

    def outcomes(self, deals: Deals, plans: Sequence[Plan]) -> list[Outcomes]:
        value = self._after_cards if self._view.phase == Phase.PLAY else self._before_play
        by_plan = zip(*(value(sample, plans) for sample in deals.samples), strict=True)
        return [{name: array("d", [row[name] for row in rows]) for name in rows[0]} for rows in by_plan]

    def _after_cards(self, sample: Sample, plans: Sequence[Plan]) -> list[dict[str, float]]:
        now = self._rehearser.now(sample)
        with self._limits.searcher(self._view.rules, within=self.patience) as searcher:
            _, runs = search(searcher, now.ending, each_card=True)
            finished = not searcher.stopped
        if self._view.rules.piles and not finished:  # That search values its cards in turn, and proves no more.
            runs = [(-1, (0, 0))]
        cards = (plan[0].cards.bits for plan in plans)
        return [self._judged(Proof(tricks, finished), now) for card in cards for run, tricks in runs if run & card]

    def _before_play(self, sample: Sample, plans: Sequence[Plan]) -> list[dict[str, float]]:
        solved: dict[Ending, Proof] = {}  # Plans often meet: deferring is one of the suits, a gift comes back.
        # A rehearsal cannot be stopped, so none is left to be done after the searches have used up the time.
        rehearsed = [self._rehearser.first_lead(sample, plan) for plan in plans]
        deadline, seat = time.monotonic() + self.patience, self._view.seat
        for place, (ending, *_) in enumerate(rehearsed):
            if ending in solved:
                continue
            # Nearly twice an even part of what is left, as most searches leave theirs unused.
            seconds = (deadline - time.monotonic()) * 2 / (len(plans) - place + 1)
            with self._limits.searcher(self._view.rules, within=seconds) as searcher:
                # The seat's own guarantee says the most about its share, and as a rule costs the least.
                (lower, upper), _ = search(searcher, ending, (seat, (seat + 1) % 3, (seat + 2) % 3))
                solved[ending] = Proof(lower, not searcher.stopped, upper)
        return [self._judged(solved[each.ending], each) for each in rehearsed]

    def _judged(self, proof: Proof, hand: Rehearsed) -> dict[str, float]:
        key = proof, hand.needs, hand.caught
        if key not in self._figures:
            self._figures[key] = self._figures_of(*key)
        return self._figures[key]

    def _figures_of(self, proof: Proof, needs: BySeat, caught: int | None) -> dict[str, float]:
        rules, seat, seats = self._view.rules, self._view.seat, range(self._view.rules.seats)
        spare = self._left - sum(proof.tricks)
        sure = tuple(won + more for won, more in zip(self._won, proof.tricks, strict=True))
        shares, doubt = [own + spare / rules.seats for own in sure], 0.0
        if not proof.finished:
            bounds = [share_bounds(proof, each, self._left) for each in seats]
            shares = [won + (least + most) / 2 for won, (least, most) in zip(self._won, bounds, strict=True)]
            doubt = (bounds[seat][1] - bounds[seat][0]) / 2
        points, tie_break = shares[seat] - needs[seat], float(sure[seat])
        made = [_chance_of(needs[each] - sure[each], spare, rules.seats) for each in seats]
        safe, within_reach = sure[seat] >= needs[seat], sure[seat] + spare >= needs[seat]
        if caught is not None:  # The other two are in league against it, so only a guarantee of every trick makes it.
            paid = full_caught_payment(rules, sure, caught)
            points, tie_break, made = paid[seat], shares[seat], [float(payment > 0) for payment in paid]
            safe = within_reach = points > 0
        wins = [_chance_of(self._to_win[each] - sure[each], spare, rules.seats) for each in seats]
        merit = points + self._stake * (wins[seat] - (sum(wins) - wins[seat]) / (rules.seats - 1))
        return {
            **{"merit": merit, "rank": merit + _TIE_BREAK * tie_break, "points": points, "wins": wins[seat]},
            **{"safe": safe, "within_reach": within_reach, "doubt": doubt},
            **{f"tricks {each}": shares[each] for each in seats},
            **{f"made {each}": made[each] for each in seats},
        }


def share_bounds(proof: Proof, seat: int, left: int) -> tuple[float, float]:
    """Return the least and the most that a seat's share of the tricks `left` can be, by what was proved."""
    seats, own = len(proof.tricks), proof.tricks[seat]
    ceilings = proof.ceilings or (left,) * seats
    others_least, others_most = sum(proof.tricks) - own, min(sum(ceilings) - ceilings[seat], left - own)
    own_most = min(ceilings[seat], left - others_least)
    return own + (left - own - others_most) / seats, own_most + (left - own_most - others_least) / seats


@cache
def _chance_of(wanted: int, spare: int, seats: int) -> float:
    """Return the chance that one seat gets at least `wanted` of the spare tricks, if each falls by lot."""
    ways: int = sum(comb(spare, won) * (seats - 1) ** (spare - won) for won in range(max(wanted, 0), spare + 1))
    return float(ways / seats**spare)
