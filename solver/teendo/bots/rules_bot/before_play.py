"""The decisions before the first lead."""

from collections.abc import Iterable
from itertools import combinations_with_replacement

from teendo.bots.rules_bot.counting import likely_tricks
from teendo.bots.rules_bot.memory import Memory
from teendo.core.cards import SUITS, Hand, Suit
from teendo.core.tricks import Ranking, ranking
from teendo.game.actions import PASS, Action, Verb, cards_moved
from teendo.game.view import View

LENGTH = 6  #: One more trump, in the points of `_suit_points`, where an ace is 4 and a jack 1.
POOR_CALL = 12  #: The points of two small cards: with nothing better, the caller defers.


def call(view: View) -> Action:
    """Name the longest suit, or the stronger of two. Defer on a poor pair."""
    suit = _best_suit(view, [action.suit for action in view.legal if action.suit])
    defer = Action("defer")
    return defer if defer in view.legal and _suit_points(view, suit) <= POOR_CALL else Action("trump", suit=suit)


def hand_back(view: View) -> Action:
    """Return the card that the hand misses least, and that helps the other player least."""
    order = view.ranking

    def merit(action: Action) -> float:
        help_given = 0.03 * order.rank_of(action.card) + 0.3 * (order.suit_of(action.card) == order.trump)
        return _tricks(view, view.hand - action.card, order) - help_given

    return max(view.legal, key=merit)


def give(view: View) -> Action:
    """Give the low card whose suit gains most from the high card that comes back. Pass if none gains."""
    order = ranking(view.rules, _best_suit(view, SUITS) if view.seat == view.rules.caller else Suit.NO_TRUMP)
    given = cards_moved(view.events, Verb.GIVE, view.seat)

    def gain(suit: Suit) -> float:
        low = min(view.hand.of_suit(suit))
        missing = [card for card in (view.rules.pack - view.hand - given).of_suit(suit) if card > low]
        replies = missing[len(given.of_suit(suit)) :][:2]  # Earlier gifts will have fetched the highest.
        after = [_tricks(view, view.hand - low | reply, order) + 0.01 * (reply.rank - low.rank) for reply in replies]
        return sum(tricks - _tricks(view, view.hand, order) for tricks in after)

    best = max((suit for suit in SUITS if view.hand.of_suit(suit)), key=gain)
    return Action("give", Hand([min(view.hand.of_suit(best))])) if gain(best) > 0 or PASS not in view.legal else PASS


def discard(view: View) -> Action:
    return Action("discard", _best_discard(view, view.hand, view.ranking))


def go_caught(view: View) -> Action:
    """Undertake every trick only with the lead, and ten winners counted after taking the sand."""
    cards, leads = view.hand | view.sand, view.rules.full_caught_leads
    for trump in SUITS:
        winners = {suit: _sure_winners(cards.of_suit(suit), (view.rules.pack - cards).of_suit(suit)) for suit in SUITS}
        draws_trumps = 2 * winners[trump] > len(view.rules.pack.of_suit(trump))
        if leads and draws_trumps and sum(winners.values()) >= view.rules.tricks:
            return Action("caught", suit=trump)
    return PASS


def ask_redeal(view: View) -> Action:
    """Throw in a hand without a trump, unless it looks like making its quota anyway."""
    poor = _tricks(view, view.hand, view.ranking) < view.rules.quotas[view.seat]
    return Action("redeal") if poor and Action("redeal") in view.legal else PASS


def _tricks(view: View, hand: Hand, order: Ranking) -> float:
    return likely_tricks(hand, Memory(view).out - hand, order, view.rules.seats - 1)


def _best_suit(view: View, suits: Iterable[Suit]) -> Suit:
    return max(suits, key=lambda suit: (_suit_points(view, suit), sum(card.rank for card in view.hand.of_suit(suit))))


def _suit_points(view: View, suit: Suit) -> int:
    order = ranking(view.rules, suit)
    return sum(LENGTH + max(card.rank - 10, 0) for card in view.hand & order.suits[suit])


def _best_discard(view: View, hand: Hand, order: Ranking) -> Hand:
    """Try each way of taking cards from the bottoms of the suits, and keep the hand that counts best."""
    size, out = view.rules.kitty_size, view.rules.pack - hand
    rising = {suit: sorted(hand.of_suit(suit)) for suit in SUITS}
    choices = (
        Hand(card for suit in SUITS for card in rising[suit][: suits.count(suit)])
        for suits in combinations_with_replacement(SUITS, size)
    )

    def merit(cards: Hand) -> float:
        return likely_tricks(hand - cards, out, order, view.rules.seats - 1) - 0.01 * sum(card.rank for card in cards)

    return max((cards for cards in choices if len(cards) == size), key=merit)


def _sure_winners(mine: Hand, theirs: Hand) -> int:
    """Count the top cards of a suit, and its small ones too if those draw all but one of the others'."""
    tops = sum(all(card > other for other in theirs) for card in mine)
    return len(mine) if tops and tops >= len(theirs) - 1 else tops
