"""What the trump and the discard cost."""

from teendo.core.cards import SUITS, Hand, Suit
from teendo.deals.deal import Deal
from teendo.deals.position import Position
from teendo.game.actions import Action
from teendo.review.card_costs import crosses
from teendo.review.verdicts import Verdict
from teendo.solving.discards import find_discard, is_long
from teendo.solving.engine import search_discards
from teendo.solving.guarantees import solve_each
from teendo.solving.limits import Limits


def judge_call(deal: Deal, trump: Suit, seat: int, leader: int, need: int | None, limits: Limits) -> Verdict:
    """Judge a trump for a deal with no kitty."""
    results = solve_each([Position.start(deal, suit, leader=leader) for suit in SUITS], limits)
    return _call_verdict({result.trump: result.guaranteed[seat] for result in results}, trump, seat, need)


def judge_call_and_discard(
    deal: Deal, trump: Suit, seat: int, leader: int, need: int | None, limits: Limits, discard: Hand, got: int
) -> tuple[Verdict, Verdict]:
    """Judge a trump with each suit's best discard, and then the `discard` made, which guaranteed `got`."""
    best = find_discard(deal, trump, seat, leader, limits)
    most = best.guarantee

    def guarantee(suit: Suit) -> int:
        # How much worse a suit is does not matter, and proving only that it is no better is far quicker.
        with limits.searcher(deal.rules) as searcher:
            return search_discards(searcher, deal, suit, seat, leader, to_beat=most)[0]

    others = [suit for suit in SUITS if suit != trump]
    found = limits.map(guarantee, others, parallel=is_long(deal))
    limits.check()
    call = _call_verdict({trump: most, **dict(zip(others, found, strict=True))}, trump, seat, need)
    better = (Action("discard", best.cards),) if got < most else ()
    return call, Verdict(Action("discard", discard), seat, most, got, better, crosses(need, got, most))


def _call_verdict(guarantees: dict[Suit, int], trump: Suit, seat: int, need: int | None) -> Verdict:
    most, got = max(guarantees.values()), guarantees[trump]
    better = tuple(Action("trump", suit=suit) for suit, tricks in guarantees.items() if got < tricks == most)
    return Verdict(Action("trump", suit=trump), seat, most, got, better, crosses(need, got, most))
