"""What the trump and the discard cost."""

from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from teendo.core.cards import SUITS, Hand, Suit
from teendo.deals.deal import Deal
from teendo.deals.position import Position
from teendo.game.actions import Action
from teendo.game.reviewing.cards import crosses
from teendo.game.reviewing.results import Verdict
from teendo.solving.guarantees import solve_positions
from teendo.solving.limits import Limits


class Best(NamedTuple):
    """The most that a seat can guarantee with one trump, and a discard that does it."""

    guarantee: int
    discard: Hand


def best_by_trump(deal: Deal, seat: int, leader: int, limits: Limits) -> dict[Suit, Best]:
    """Return what `seat` can make of each suit. If `deal` has a kitty, that seat may use it."""
    return {suit: _try_each_discard(deal, suit, seat, leader, limits) for suit in SUITS}


def judge_call(best: dict[Suit, Best], trump: Suit, seat: int, need: int | None) -> Verdict:
    most, got = max(choice.guarantee for choice in best.values()), best[trump].guarantee
    better = tuple(Action("trump", suit=suit) for suit, choice in best.items() if got < choice.guarantee == most)
    return Verdict(Action("trump", suit=trump), seat, most, got, better, crosses(need, got, most))


def judge_discard(best: Best, discard: Hand, got: int, seat: int, need: int | None) -> Verdict:
    better = (Action("discard", best.discard),) if got < best.guarantee else ()
    return Verdict(Action("discard", discard), seat, best.guarantee, got, better, crosses(need, got, best.guarantee))


def discardable(deal: Deal, seat: int) -> Hand:
    return deal.hands[seat] | deal.kitty if deal.rules.kitty_first else deal.hands[seat]


def after_discard(deal: Deal, seat: int, discard: Hand) -> Deal:
    hands = tuple((hand | deal.kitty) - discard if at == seat else hand for at, hand in enumerate(deal.hands))
    return replace(deal, hands=hands, kitty=discard)


def _try_each_discard(deal: Deal, trump: Suit, seat: int, leader: int, limits: Limits) -> Best:
    discards = [Hand(cards) for cards in combinations(sorted(discardable(deal, seat)), len(deal.kitty))]
    positions = [Position.start(after_discard(deal, seat, cards), trump, leader=leader) for cards in discards]
    guarantees = [result.guaranteed[seat] for result in solve_positions(positions, limits)]
    return Best(max(guarantees), discards[guarantees.index(max(guarantees))])
