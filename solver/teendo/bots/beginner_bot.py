"""The `beginner` bot: it knows the rules and likes winning tricks, but counts no cards and plans nothing."""

import random

from teendo.core.cards import Card, Hand
from teendo.core.tricks import lowest_first
from teendo.game.actions import PASS, Action, Phase
from teendo.game.view import View

ABSENT_MINDED = 0.25  #: How often it wins a trick with a higher card than it needs.


def beginner_bot(view: View, rng: random.Random) -> Action:
    """Call the longest suit, lead high, win when it can, and part with low cards."""
    if view.phase == Phase.PLAY:
        return Action("play", Hand([_card(view, rng)]))
    if view.phase == Phase.TRUMP:
        calls = {action: view.hand.of_suit(action.suit) for action in view.legal if action.suit}
        return max(calls, key=lambda call: (len(calls[call]), sum(card.rank for card in calls[call])))
    if view.phase == Phase.DISCARD:
        return Action("discard", Hand(lowest_first(view.hand, view.ranking)[: view.rules.kitty_size]))
    if cards := _cards(view):
        return Action(view.phase.value, Hand(cards[:1]))
    return PASS if view.phase in (Phase.CAUGHT, Phase.OWE) else view.legal[0]


def _cards(view: View) -> list[Card]:
    return lowest_first(Hand(action.card for action in view.legal if action.cards), view.ranking)


def _card(view: View, rng: random.Random) -> Card:
    cards, trick = _cards(view), view.trick
    if not trick:
        return max(cards, key=view.ranking.rank_of)
    winners = [card for card in cards if view.ranking.winner((*trick, card)) == len(trick)]
    if not winners:
        return cards[0]
    others_to_come = len(trick) < view.rules.seats - 1 and view.ranking.suit_of(winners[0]) == view.ranking.suit_of(
        trick[0]
    )
    return winners[-1] if others_to_come or rng.random() < ABSENT_MINDED else winners[0]
