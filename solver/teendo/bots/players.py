"""The `random`, `novice` and `beginner` bots, and the self-taught ones."""

import random
from collections.abc import Iterator, Sequence

from teendo.advice.advise import Adviser
from teendo.advice.evaluators import Playouts
from teendo.advice.methods import method_for
from teendo.advice.policy import action_of, fast_hand, favourite
from teendo.core.cards import CARD_OF_BIT, Card, Hand
from teendo.core.effort import budget
from teendo.core.tricks import Ranking, lowest_first
from teendo.game.actions import PASS, Action, Phase, with_card
from teendo.game.view import View
from teendo.solving.limits import Limits

ACE = 14
ABSENT_MINDED = 0.25  #: How often it wins a trick with a higher card than it needs.
LAPSES = 5.5  #: At so many of its turns in a hand the novice's mind wanders. Against one player, at half as many.


def random_bot(view: View, rng: random.Random) -> Action:
    """Choose evenly among the legal actions."""
    return rng.choice(view.legal)


def novice_bot(view: View, rng: random.Random) -> Action:
    """Play as a beginner whose mind wanders: then it plays any card, though it never throws an ace away.

    Of three players, one who has seen only a few cards calls the suit of the biggest.
    """
    if view.phase == Phase.TRUMP and len(view.hand) < view.rules.tricks and view.rules.seats > 2:
        biggest = Action("trump", suit=max(view.hand, key=lambda card: card.rank).suit)
        return biggest if biggest in view.legal else beginner_bot(view, rng)
    if view.phase != Phase.PLAY or rng.random() >= LAPSES * (view.rules.seats - 1) / 2 / view.rules.tricks:
        return beginner_bot(view, rng)
    cards = _cards(view)
    spare = [card for card in cards if view.ranking.rank_of(card) < ACE]
    return with_card("play", rng.choice(spare or cards))


def beginner_bot(view: View, rng: random.Random) -> Action:
    """Call the longest suit, lead high, win when it can, and part with low cards."""
    if view.phase == Phase.PLAY:
        legal = Hand(_cards(view))
        return with_card("play", natural_card(legal, view.trick, view.ranking, view.rules.seats, rng))
    if view.phase == Phase.TRUMP:
        calls = {action: view.hand.of_suit(action.suit) for action in view.legal if action.suit}
        return max(calls, key=lambda call: (len(calls[call]), sum(card.rank for card in calls[call])))
    if view.phase == Phase.DISCARD:
        worst_first = lowest_first(view.hand, view.ranking)[:: view.ranking.trump.sign]
        return Action("discard", Hand(worst_first[: view.rules.kitty_size]))
    if cards := _cards(view):
        return Action(view.phase.value, Hand(cards[:1]))
    return PASS if view.phase in (Phase.CAUGHT, Phase.OWE) else view.legal[0]


def _cards(view: View) -> list[Card]:
    return lowest_first(Hand(action.card for action in view.legal if action.cards), view.ranking)


def natural_card(
    legal: Hand, trick: Sequence[Card], order: Ranking, seats: int, rng: random.Random | None = None
) -> Card:
    """Return the card that a beginner reaches for. Without `rng` they are never absent-minded."""
    cards = lowest_first(legal, order)
    if order.trump.sign < 0:  # Tricks are bad: get rid of the highest card that loses.
        losers = [card for card in cards if not order.tops(trick, card)]
        return losers[-1] if losers else cards[0]
    if not trick:
        return max(cards, key=order.rank_of)
    winners = [card for card in cards if order.tops(trick, card)]
    if not winners:
        return cards[0]
    others_to_come = len(trick) < seats - 1 and order.suit_of(winners[0]) == order.suit_of(trick[0])
    return winners[-1] if others_to_come or (rng and rng.random() < ABSENT_MINDED) else winners[0]


# The self-taught bots: `quick` is the policy alone, `expert` checks its ideas by playouts and `solver` by solving.

MOST_LISTED = 150
TRUST = 150  #: The policy's own opinion counts as so many deals.
FAR_BEHIND = -0.25  #: A plan that the policy puts so many tricks behind is not tried.


SOLVED_PLANS = 3


def quick_bot(view: View, rng: random.Random) -> Action:
    """Take what the policy scores highest. The same view always gets the same answer."""
    return action_of(view.phase, favourite(fast_hand(view)))


def quick_cards(views: Sequence[View]) -> Iterator[Card]:
    """Yield the rest of the play by `quick` in every seat. Each one's hand is kept up, not made anew."""
    hands = list(map(fast_hand, views))
    for _ in range(len(views[0].played), len(views) * views[0].rules.tricks):
        yield CARD_OF_BIT[card := favourite(hands[hands[0].now[1]])]
        for hand in hands:
            hand.apply(card)


def expert_bot(view: View, rng: random.Random) -> Action:
    """Choose as `advise` would, on one thread and fewer deals."""
    if view.phase == Phase.PLAY and len(options := fast_hand(view).options()) == 1:  # Equals, or sure of the rest.
        [(move, _)] = options
        return action_of(view.phase, move)
    seed, limits = rng.getrandbits(63), Limits(threads=1)
    method = method_for("playouts", view, (), MOST_LISTED, seed, limits)
    if not method.every:
        hopeless = {plan for plan, leaning in method.leanings.items() if leaning <= FAR_BEHIND} - {*method.sure_plans}
        method.plans = [plan for plan in method.plans if plan not in hopeless]
    if len(method.plans) == 1:
        return method.plans[0][0]
    if isinstance(method.evaluator, Playouts):
        method.evaluator = Playouts(method.hand, as_strongest=True)
    method.rounds = 8
    return Adviser(view, method, budget(view.rules).expert_deals, seed, limits).choose(TRUST)[0]


def solver_bot(view: View, rng: random.Random) -> Action:
    """Choose as `advise` would by the open method, on one thread and few deals."""
    seed, limits, deals = rng.getrandbits(63), Limits(threads=1), budget(view.rules, view.tricks_left).solver_deals
    method = method_for("open", view, (), deals, seed, limits)
    if view.phase != Phase.PLAY:  # There each plan takes a search of its own.
        method.plans = method.plans[:SOLVED_PLANS]
    return Adviser(view, method, deals, seed, limits).choose()[0]
