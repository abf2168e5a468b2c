"""Finding the reason: the first kind that holds, or else only what the choice gains."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from teendo.advice.choices import Choice
from teendo.advice.methods import Method
from teendo.advice.plans import UNTHOUGHT, Plan, instinct
from teendo.advice.reasons import before_play, misere, play
from teendo.advice.reasons.comparison import PARTS, Comparison, Fates, Kind, Tried
from teendo.core.cards import SUITS, Hand, Suit, symbols
from teendo.core.marks import small_cards
from teendo.core.words import sentence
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
    facts: Mapping[str, object] = {}


class Rival(NamedTuple):
    plan: Plan
    loss: float  #: In points, beside the best plan.


def find_reason(method: Method, best: Plan, rivals: Sequence[Rival], *, name_the_rival: bool = False) -> Reason:
    """Return why `best` beats the first of its rivals for which there is a clear reason.

    With `name_the_rival`, a reason that speaks only of the worse card opens by saying that this is the one to avoid.
    """
    view = method.view
    if isinstance(view, HalfSeenView):
        return _in_every_way(view, method, best, rivals, name_the_rival)
    deals = method.draw("reasons", range(DEALS))  # Even if few fit, as each draw seats its own styles.
    better = Tried(best, Fates(method.hand, deals, best))
    for rival in rivals[:MOST_RIVALS]:
        worse = Tried(rival.plan, Fates(method.hand, deals, rival.plan))
        comparisons = [Comparison(view, method.hand, better, worse, part) for part in PARTS]
        # An exact search may have ranked the plans, or the match. Playouts that disagree cannot say why.
        if comparisons[0].gain < 0.05 and (unit(view) == "tricks" or view.phase == Phase.OWE):
            continue
        for comparison, kind in product(comparisons, _kinds(view)):
            if said := kind.say(comparison):
                text, facts = said.text, dict(said.facts)
                if view.phase == Phase.PLAY:
                    facts["wins_trick"] = tuple(map(comparison.wins_now, (better, comparison.worse)))
                if name_the_rival and view.phase == Phase.PLAY and better.card.symbol not in text and ":" not in text:
                    text = f"not {comparison.worse.card.symbol}: {text}"
                return Reason(kind.say.__name__, _punctuated(view, text), kind.habit, facts)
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
    rests_on_one = any(card.suit in gaps and card.symbol in first.text for card in doubtful)
    return gain if rests_on_one or any(each.kind != first.kind for each in reasons) else first


def _kinds(view: View) -> Sequence[Kind]:
    if view.trump == Suit.MISERE:
        return misere.FOR_A_CARD if view.phase == Phase.PLAY else misere.FOR_A_DISCARD
    if view.phase == Phase.PLAY:
        return play.FOR_A_LATER_CARD if view.trick else play.FOR_A_LEAD
    return before_play.KINDS.get(view.phase, ())


def _punctuated(view: View, text: str) -> str:
    """A player's name keeps its own case."""
    return f"{text}." if text.startswith(tuple(f"{name} " for name in view.players)) else sentence(text)


def only_the_gain(view: View, best: Plan, rival: Rival) -> Reason:
    name, other = in_words(view.phase, best), in_words(view.phase, rival.plan)
    return Reason(GAIN, sentence(f"{name} gains {rival.loss:.1f} {unit(view)} on average over {other}"), "")


def unit(view: View) -> str:
    """Return what a loss is counted in. Full caught, an owed trick and a spent contract are paid for in points."""
    is_priced = view.phase == Phase.TRUMP and view.rules.each_contract_once
    return "points" if is_priced or view.phase in (Phase.CAUGHT, Phase.OWE) or view.caught is not None else "tricks"


# The reason that goes with advice.

WORTH_SAYING = 0.1  #: The least gap in points, or in the chance of winning the match, that gets a reason.


def why_best(method: Method, ranked: Sequence[Choice]) -> str:
    """Return why the first choice beats those, of the clearly worse, that a player would most likely have made."""
    view, (best, *others) = method.view, ranked
    plan = (best.action, *best.then)
    name = in_words(view.phase, plan)
    if not others:
        return "Your cards all do the same job here." if len(best.equals) > 1 else "There is no other choice."
    worse = [choice for choice in others if not choice.close]
    rivals = [Rival((choice.action, *choice.then), best.points - choice.points) for choice in worse]
    suit, other = best.action.suit, others[0].action.suit
    if view.phase == Phase.TRUMP and suit in SUITS and other in SUITS and best.points - others[0].points < WORTH_SAYING:
        held, rival = (symbols(view.hand.of_suit(each)) or "nothing" for each in (suit, other))
        return sentence(f"it is close between {suit.word}, with {held}, and {other.word}, with {rival}")
    tempting = (rival for rival in rivals if rival.loss >= WORTH_SAYING and _is_tempting(method, rival.plan))
    if rivals := sorted(tempting, key=lambda rival: -method.leanings.get(rival.plan, UNTHOUGHT)):
        return find_reason(method, plan, rivals, name_the_rival=True).text
    if worse and best.wins_match - (least := min(choice.wins_match for choice in worse)) >= WORTH_SAYING / 5:
        return sentence(f"{name} wins the match in {best.wins_match:.0%} of deals, and the worst choice in {least:.0%}")
    only_some_are_sure = plan in method.sure_plans and len(method.sure_plans) < len(method.plans)
    if only_some_are_sure and best.tricks - method.sure_tricks < WORTH_SAYING and method.sure_tricks > 1:
        return sentence(f"{name} makes sure of {method.sure_tricks} tricks in this hand, however the cards lie")
    parts_with_cards = view.phase in (Phase.RETURN, Phase.GIVE, Phase.DISCARD)
    if parts_with_cards and plan == max(method.plans, key=partial(instinct, view)):
        cards = "highest" if view.trump == Suit.MISERE else "lowest side"
        return f"Part with your {cards} cards: nothing else does better."
    return "There is little to choose between the likely choices."


def _is_tempting(method: Method, plan: Plan) -> bool:
    """Nobody parts with a high card while a lower one of that suit could go."""
    if method.view.phase != Phase.RETURN:
        return True
    card = plan[0].card
    return not any(other[0].card.suit == card.suit and other[0].card < card for other in method.plans)
