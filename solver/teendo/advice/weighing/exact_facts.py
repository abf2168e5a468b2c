"""Whether the quota is safe, or within reach, with all cards open: a few yes/no searches in each deal."""

from array import array
from collections.abc import Callable, Sequence

from teendo.advice.sampling.sampler import Deals, Sample
from teendo.advice.weighing.plans import Plan, tricks_left
from teendo.advice.weighing.playouts import Playouts
from teendo.advice.weighing.race import Outcomes
from teendo.advice.weighing.rehearsal import Rehearser
from teendo.core.cards import CARD_OF_BIT
from teendo.game.actions import Phase
from teendo.game.view import View
from teendo.solving.engine import Ending, can_take
from teendo.solving.limits import Limits

#: Whether a seat can make sure of so many tricks in the whole hand.
CanTake = Callable[[int, int], bool]


class ExactFacts:
    """An evaluator of `safe` and `within_reach` alone. What a search that was cut short did not prove is `doubt`."""

    job = shortest_round = 1

    def __init__(self, view: View, rehearser: Rehearser, playouts: Playouts, limits: Limits) -> None:
        self._view, self._rehearser, self._playouts, self._limits = view, rehearser, playouts, limits
        self.parallel = tricks_left(view) > 10

    def outcomes(self, deals: Deals, plans: Sequence[Plan]) -> list[Outcomes]:
        [sample] = deals.samples
        guesses = self._playouts.outcomes(deals, plans)
        found = (self._facts(sample, plan, guess) for plan, guess in zip(plans, guesses, strict=True))
        return [{name: array("d", [fact]) for name, fact in facts.items()} for facts in found]

    def _facts(self, sample: Sample, plan: Plan, guess: Outcomes) -> dict[str, bool]:
        rules, seat, won = self._view.rules, self._view.seat, list(self._view.won)
        if self._view.phase == Phase.PLAY:
            ending, needs, caught = self._rehearser.now(sample)
            ending = _after_card(ending, plan[0].cards.bits)
            won[ending.leader] += not ending.trick
        else:
            ending, needs, caught = self._rehearser.first_lead(sample, plan)
        with self._limits.searcher(rules, within=self._limits.time_left()) as searcher:

            def sure_of(player: int, tricks: int) -> bool:
                need = tricks - won[player]
                return need <= 0 or (need <= rules.tricks - sum(won) and can_take(searcher, ending, player, need))

            if caught is not None:
                safe = within_reach = sure_of(caught, rules.tricks) == (caught == seat)
            else:
                safe = within_reach = sure_of(seat, needs[seat])
                if not safe and rules.seats == 3:
                    one, other = (seat + 1) % 3, (seat + 2) % 3
                    too_many = rules.tricks - needs[seat] + 1
                    first_try = int(too_many + 1 + guess[f"tricks {one}"][0] - guess[f"tricks {other}"][0]) // 2
                    within_reach = not _sure_between_them(sure_of, one, other, too_many, first_try)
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
