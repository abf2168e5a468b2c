"""What a plan is worth in a drawn deal: by playing the deal out, or by solving it."""

import time
from array import array
from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain
from math import comb
from operator import add
from typing import Any, NamedTuple

from teendo.advice.plans import Plan
from teendo.advice.policy import NOBODY, PHASES, FastHand, favourite, move_of, over_seatings
from teendo.advice.race import Outcomes
from teendo.advice.sampler import Deals, Sample
from teendo.core.cards import CARD_OF_BIT, Suit
from teendo.core.tricks import ranking
from teendo.game.actions import Phase
from teendo.game.standing import full_caught_payment, tricks_to_win
from teendo.game.view import View
from teendo.solving.engine import BySeat, Ending, can_take, search
from teendo.solving.limits import Limits
from teendo.solving.results import shares_of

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


# Carrying a sampled deal to where the exact search can take over, with later decisions made by the policy.


class Rehearsed(NamedTuple):
    ending: Ending
    needs: BySeat  #: The quotas, moved by the tricks owed.
    caught: int | None


def ending_of(view: View, sample: Sample) -> Ending:
    """Return the rest of the play in this deal."""
    hands = [hand | shown.bits for hand, shown in zip(sample.hands, view.face_up, strict=False)] or list(sample.hands)
    trick, under, piles = tuple(card.bit for card in view.trick), iter(sample.aside), []
    for turn, card in enumerate(trick):
        hands[(view.leaders[-1] + turn) % len(hands)] |= card
    for seat, tops in enumerate(view.covering):
        for top in tops:
            piles.append((top.bit, next(under)))
            hands[seat] |= piles[-1][1]
    return Ending(tuple(hands), view.ranking, view.leaders[-1], trick, tuple(piles))


def rehearsed(view: View, hand: FastHand, sample: Sample, plan: Plan) -> Rehearsed:
    """Return the play as it stands; or before it the hands at the first lead, if this seat does as planned."""
    rules = view.rules
    if view.phase == Phase.PLAY:
        ending = ending_of(view, sample)
    else:  # Every plan has the same luck, which sharpens their comparison.
        hand = hand.dealt(sample.hands, 0 if rules.piles else sum(sample.aside), sample.luck % 2**64)
        for action in plan:
            hand.apply(move_of(action))
        while PHASES[hand.now[0]] != Phase.PLAY:
            hand.apply(favourite(hand))
        hands = list(hand.hands)
        piles = tuple(zip(sample.aside[::2], sample.aside[1::2], strict=True)) if rules.piles else ()
        for place, pile in enumerate(piles):
            hands[place // rules.piles] |= sum(pile)
        ending = Ending(tuple(hands), ranking(rules, list(Suit)[hand.contract[0]]), hand.now[1], piles=piles)
    _, caught, owed = hand.contract
    needs = tuple(map(add, rules.quotas_in(ending.ranking.trump), owed))
    return Rehearsed(ending, needs, None if caught == NOBODY else caught)


# Valuing plans by solving each deal with all its cards open, so that a hard one cannot hold up the rest.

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

    def __init__(self, view: View, hand: FastHand, limits: Limits, stake: int = 0) -> None:
        self._view, self._hand, self._limits, self._stake = view, hand, limits, stake
        self._won, self._left, self._to_win = view.won, view.tricks_left, tricks_to_win(view.rules)
        self._figures: dict[tuple[Proof, BySeat, int | None, int], dict[str, float]] = {}
        self.patience = min(DEAL_PART * limits.time_limit, LONGEST_DEAL)  #: The seconds that one deal may take.
        self.parallel = self._left >= _THREADS_FROM
        #: A deal at a time, unless deals are so quick that the handling would cost the most.
        self.job = 1 if self.parallel else 24

    def outcomes(self, deals: Deals, plans: Sequence[Plan]) -> list[Outcomes]:
        value = self._after_cards if self._view.phase == Phase.PLAY else self._before_play
        by_plan = zip(*(value(sample, plans) for sample in deals.samples), strict=True)
        return [{name: array("d", [row[name] for row in rows]) for name in rows[0]} for rows in by_plan]

    def _after_cards(self, sample: Sample, plans: Sequence[Plan]) -> list[dict[str, float]]:
        now = rehearsed(self._view, self._hand, sample, ())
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
        starts = [rehearsed(self._view, self._hand, sample, plan) for plan in plans]
        deadline, seat = time.monotonic() + self.patience, self._view.seat
        for place, (ending, *_) in enumerate(starts):
            if ending in solved:
                continue
            # Nearly twice an even part of what is left, as most searches leave theirs unused.
            seconds = (deadline - time.monotonic()) * 2 / (len(plans) - place + 1)
            with self._limits.searcher(self._view.rules, within=seconds) as searcher:
                # The seat's own guarantee says the most about its share, and as a rule costs the least.
                (lower, upper), _ = search(searcher, ending, (seat, (seat + 1) % 3, (seat + 2) % 3))
                solved[ending] = Proof(lower, not searcher.stopped, upper)
        return [self._judged(solved[each.ending], each) for each in starts]

    def _judged(self, proof: Proof, hand: Rehearsed) -> dict[str, float]:
        key = proof, hand.needs, hand.caught, hand.ending.ranking.trump.sign
        if key not in self._figures:
            self._figures[key] = self._figures_of(*key)
        return self._figures[key]

    def _figures_of(self, proof: Proof, needs: BySeat, caught: int | None, sign: int) -> dict[str, float]:
        rules, seat, seats = self._view.rules, self._view.seat, range(self._view.rules.seats)
        if sign < 0 and not proof.finished:  # What a misère search has half proved is not worth using.
            proof = Proof((self._left,) * rules.seats, False, (self._left,) * rules.seats)
        spare = sign * (self._left - sum(proof.tricks))
        sure = tuple(won + more for won, more in zip(self._won, proof.tricks, strict=True))
        shares = [won + more for won, more in zip(self._won, shares_of(proof.tricks, self._left), strict=True)]
        doubt = 0.0 if proof.finished else float(self._left)
        if sign > 0 and not proof.finished:
            bounds = [share_bounds(proof, each, self._left) for each in seats]
            shares = [won + (least + most) / 2 for won, (least, most) in zip(self._won, bounds, strict=True)]
            doubt = (bounds[seat][1] - bounds[seat][0]) / 2
        points, tie_break = sign * (shares[seat] - needs[seat]), float(sign * sure[seat])
        lacking = [sign * (need - own) for need, own in zip(needs, sure, strict=True)]
        made = [_chance_of(lacking[each], spare, rules.seats) for each in seats]
        safe, within_reach = lacking[seat] <= 0, lacking[seat] <= spare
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


# Whether the quota is safe, or within reach, with all cards open: a few yes/no searches in each deal.

#: Whether a seat can make sure of so many tricks in the whole hand.
CanTake = Callable[[int, int], bool]


class ExactFacts:
    """An evaluator of `safe` and `within_reach` alone. What a search that was cut short did not prove is `doubt`."""

    job = shortest_round = 1

    def __init__(self, view: View, hand: FastHand, limits: Limits) -> None:
        self._view, self._hand, self._limits = view, hand, limits
        self.parallel = view.tricks_left > 10

    def outcomes(self, deals: Deals, plans: Sequence[Plan]) -> list[Outcomes]:
        [sample] = deals.samples
        guesses = Playouts(self._hand).outcomes(deals, plans)
        found = (self._facts(sample, plan, guess) for plan, guess in zip(plans, guesses, strict=True))
        return [{name: array("d", [fact]) for name, fact in facts.items()} for facts in found]

    def _facts(self, sample: Sample, plan: Plan, guess: Outcomes) -> dict[str, bool]:
        rules, seat, won = self._view.rules, self._view.seat, list(self._view.won)
        ending, needs, caught = rehearsed(self._view, self._hand, sample, plan)
        if self._view.phase == Phase.PLAY:
            ending = _after_card(ending, plan[0].cards.bits)
            won[ending.leader] += not ending.trick
        sign = ending.ranking.trump.sign
        with self._limits.searcher(rules, within=self._limits.time_left()) as searcher:

            def sure_of(player: int, tricks: int) -> bool:
                """In misère, `tricks` counts downwards from 0, so that more is still better."""
                need = sign * tricks - won[player]
                if sign < 0:
                    return can_take(searcher, ending, player, need)
                return need <= 0 or (need <= rules.tricks - sum(won) and can_take(searcher, ending, player, need))

            if caught is not None:
                safe = within_reach = sure_of(caught, rules.tricks) == (caught == seat)
            else:
                safe = within_reach = sure_of(seat, sign * needs[seat])
                if not safe and rules.seats == 3:
                    one, other = (seat + 1) % 3, (seat + 2) % 3
                    too_many = sign * (rules.tricks - needs[seat]) + 1
                    lead = sign * (guess[f"tricks {one}"][0] - guess[f"tricks {other}"][0])
                    within_reach = not _sure_between_them(sure_of, one, other, too_many, int(too_many + 1 + lead) // 2)
            cut = searcher.stopped
        return {"safe": safe and not cut, "within_reach": within_reach or cut, "doubt": cut}


def _sure_between_them(sure_of: CanTake, one: int, other: int, tricks: int, own: int) -> bool:
    """Return whether two guarantees add up to `tricks`. With a good guess at `own`, two quick noes settle it."""
    while sure_of(one, own):
        if sure_of(other, tricks - own):
            return True
        own += 1
    while sure_of(other, tricks - own + 1):
        own -= 1
        if sure_of(one, own):
            return True
    return False


def _after_card(ending: Ending, card: int) -> Ending:
    trick = (*ending.trick, card)
    if len(trick) < len(ending.hands):
        return ending._replace(trick=trick)
    leader = (ending.leader + ending.ranking.winner([CARD_OF_BIT[each] for each in trick])) % len(trick)
    hands = tuple(hand & ~sum(trick) for hand in ending.hands)
    return Ending(hands, ending.ranking, leader, piles=tuple(pile for pile in ending.piles if pile[0] not in trick))
