"""What each card cost."""

from collections.abc import Sequence

from teendo.core.cards import Hand
from teendo.deals.position import Position
from teendo.game.actions import Action
from teendo.review.verdicts import Verdict
from teendo.solving.guarantee_results import Result
from teendo.solving.guarantees import solve_position, value_cards
from teendo.solving.limits import Limits

Needs = Sequence[int | None]


def judge_cards(end: Position, needs: Needs, limits: Limits) -> tuple[Result, tuple[Verdict, ...]]:
    """Return the result at the first lead, and a verdict on each card up to `end`."""
    positions = [Position.start(end.deal, end.trump, leader=end.leaders[0])]
    for card in end.played:
        positions.append(positions[-1].play(card))
    # Last card first: each search then finds much of its answer in the table.
    after, verdicts = solve_position(end, limits), []
    for position, card in zip(positions[-2::-1], end.played[::-1], strict=True):
        before = after if len(position.legal) == 1 else solve_position(position, limits)
        seat = position.to_play
        best, got = before.guaranteed[seat], after.guaranteed[seat]
        helped = tuple(other for other, tricks in enumerate(before.guaranteed) if after.guaranteed[other] > tricks)
        verdict = Verdict(
            Action("play", Hand([card])),
            seat,
            best,
            got,
            better=_cards_that_keep(position, best, limits) if got < best else (),
            threw_away_quota=crosses(needs[seat], got, best),
            trick=len(position.leaders),
            result=after,
            helped=helped,
            made_safe=tuple(at for at in helped if crosses(needs[at], before.guaranteed[at], after.guaranteed[at])),
        )
        verdicts.append(verdict)
        after = before
        limits.report(len(verdicts), len(end.played))
    return after, tuple(reversed(verdicts))


def crosses(need: int | None, low: int, high: int) -> bool:
    """Return whether `high` tricks are enough and `low` are not."""
    return need is not None and low < need <= high


def _cards_that_keep(position: Position, tricks: int, limits: Limits) -> tuple[Action, ...]:
    values = value_cards(position, limits).items()
    return tuple(Action("play", Hand([card])) for card, then in values if then.guaranteed[position.to_play] == tricks)
