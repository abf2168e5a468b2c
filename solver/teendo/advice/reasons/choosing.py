"""Finding the reason: the first kind that holds, or else only what the choice gains."""

from collections.abc import Sequence
from typing import NamedTuple

from teendo.advice.reasons import before_play, following, leading
from teendo.advice.reasons.comparison import Comparison, Kind, Tried
from teendo.advice.reasons.fates import Fates
from teendo.advice.reasons.words import sentence
from teendo.advice.weighing.methods import Method
from teendo.advice.weighing.plans import Plan
from teendo.core.cards import Hand
from teendo.core.marks import small_cards
from teendo.game.actions import Phase, in_words
from teendo.game.view import View
from teendo.told.sides import HalfSeenView

DEALS = 1_000
MOST_RIVALS = 3
GAIN = "gain"  #: The kind of a reason that says no more than that.


class Reason(NamedTuple):
    kind: str
    text: str
    habit: str  #: Empty if the reason shows none.


class Rival(NamedTuple):
    plan: Plan
    loss: float  #: In points, beside the best plan.


def find_reason(method: Method, best: Plan, rivals: Sequence[Rival], *, name_the_rival: bool = False) -> Reason:
    """Return why `best` beats the first of its rivals for which there is a clear reason.

    With `name_the_rival`, a reason that speaks only of the worse card opens by saying that this is the one to avoid.
    """
    view, every = method.view, method.every
    if isinstance(view, HalfSeenView):
        return _in_every_way(view, method, best, rivals, name_the_rival)
    deals = every if every and len(every.weights) <= DEALS else method.draw("reasons", range(DEALS))
    better = Tried(best, Fates(method.hand, deals, best))
    for rival in rivals[:MOST_RIVALS]:
        comparison = Comparison(view, method.hand, better, Tried(rival.plan, Fates(method.hand, deals, rival.plan)))
        # An exact search may have ranked the plans, or the match. Playouts that disagree cannot say why.
        if comparison.gain < 0.05 and view.phase != Phase.CAUGHT and view.caught is None:
            continue
        for kind in _kinds(view):
            if text := kind.say(comparison):
                if name_the_rival and view.phase == Phase.PLAY and better.card.symbol not in text and ":" not in text:
                    text = f"not {comparison.worse.card.symbol}: {text}"
                return Reason(kind.say.__name__, _punctuated(view, text), kind.habit)
    return only_the_gain(view, best, rivals[0])


def _in_every_way(
    view: HalfSeenView, method: Method, best: Plan, rivals: Sequence[Rival], name_the_rival: bool
) -> Reason:
    """A reason must not rest on a card that was made up. After a ?, nothing is sure of the cards that are out."""
    gain = only_the_gain(view, best, rivals[0])
    if view.forgotten:
        return gain
    reasons = (find_reason(way, best, rivals, name_the_rival=name_the_rival) for way in method.ways)
    first, in_sight = next(reasons), view.hand | Hand(view.played)
    gaps = {card.suit for card in view.unnamed}
    doubtful = small_cards(view.rules) - (in_sight - view.unnamed) - view.hand
    if any(card.suit in gaps and card.symbol in first.text for card in doubtful) or any(
        each.kind != first.kind for each in reasons
    ):
        return gain
    return first


def _kinds(view: View) -> Sequence[Kind]:
    if view.phase == Phase.PLAY:
        return following.KINDS if view.trick else leading.KINDS
    return before_play.KINDS.get(view.phase, ())


def _punctuated(view: View, text: str) -> str:
    """A player's name keeps its own case."""
    return f"{text}." if text.startswith(tuple(f"{name} " for name in view.players)) else sentence(text)


def only_the_gain(view: View, best: Plan, rival: Rival) -> Reason:
    name, other = in_words(view.phase, best), in_words(view.phase, rival.plan)
    return Reason(GAIN, sentence(f"{name} gains {rival.loss:.1f} {unit(view)} on average over {other}"), "")


def unit(view: View) -> str:
    """Return what a loss is counted in. Full caught and an owed trick are paid for in points, which are not tricks."""
    return "points" if view.phase in (Phase.CAUGHT, Phase.OWE) or view.caught is not None else "tricks"
