"""The `rules` bot: a good family player, who counts cards and tricks but never searches."""

import random
from collections.abc import Callable, Iterable
from functools import partial
from itertools import combinations_with_replacement

from teendo.bots.counting import Memory, likely_tricks
from teendo.core.cards import SUITS, Card, Hand, Suit
from teendo.core.tricks import Ranking, ranking
from teendo.game.actions import PASS, Action, Phase, Verb, cards_moved, with_card
from teendo.game.phases.play import still_to_play
from teendo.game.view import View

LENGTH = 6  #: One more trump, in the points of `_suit_points`, where an ace is 4 and a jack 1.
POOR_CALL = 12  #: The points of two small cards: with nothing better, the caller defers.


def call(view: View) -> Action:
    """Name the longest suit, or the stronger of two. Defer on a poor pair."""
    if view.rules.each_contract_once:
        return max(view.legal, key=lambda action: _fit(view, action.suit or Suit.NO_TRUMP))
    suit = _best_suit(view, [action.suit for action in view.legal if action.suit])
    defer = Action("defer")
    return defer if defer in view.legal and _suit_points(view, suit) <= POOR_CALL else Action("trump", suit=suit)


def _fit(view: View, contract: Suit) -> float:
    """Return how far the first cards are above an average six for this contract, in rough tricks."""
    if contract in SUITS:
        return (_suit_points(view, contract) - 10) / 8
    if contract == Suit.MISERE:
        return sum(8 - card.rank for card in view.hand) / 10
    return (sum(max(card.rank - 10, 0) for card in view.hand) - 4.5) / 3


def hand_back(view: View) -> Action:
    """Return the card that the hand misses least, and that helps the other player least."""
    order = view.ranking

    def merit(action: Action) -> float:
        help_given = 0.03 * order.rank_of(action.card) + 0.3 * (order.suit_of(action.card) == order.trump)
        return _tricks(view, view.hand - action.card, order) - help_given

    return max(view.legal, key=merit)


def give(view: View) -> Action:
    """Give the low card whose suit gains most from the high card that comes back. Pass if none gains."""
    likely_trump = _best_suit(view, SUITS) if view.seat == view.rules.caller else Suit.NO_TRUMP
    order = ranking(view.rules, view.trump or likely_trump)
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
    if view.trump == Suit.MISERE:
        kept = view.hand
        for _ in range(view.rules.kitty_size):
            kept -= max(kept, key=partial(_relief, kept, view.rules.pack - view.hand))
        return Action("discard", view.hand - kept)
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


# Which card to play.

LATER = 0.8  #: A trick hoped for later, against one taken now. So winners are cashed before they can be ruffed.
UNCOVER = 0.2  #: In 7-8, for playing off a pile, which frees a card and keeps the hand hidden.
THRIFT = 0.015  #: For each rank: of two cards that do the same job, the lower goes.
DRAW = 1  #: Trumps are drawn with more than this many over an opponent's share.
CONTROL = 0.5  #: Against leading a trump for any reason but drawing them: it is the way back into the lead.


def choose_card(view: View) -> Card:
    """Draw trumps from strength. Otherwise weigh this trick against what the rest of the hand is then worth."""
    memory = Memory(view)
    if view.trump == Suit.MISERE:
        return _card_in_misere(view, memory)
    if not view.trick and (master := _trump_to_draw(memory)):
        return master
    return max((action.card for action in view.legal), key=lambda card: _merit(memory, card))


def _trump_to_draw(memory: Memory) -> Card | None:
    """Return a top trump, if the others still have trumps and this hand is well the longest."""
    order = memory.order
    mine, theirs = memory.mine & order.trumps, memory.out & order.trumps
    holders = sum(memory.has_any(seat, order.trump) > 0 for seat in memory.others)
    if not holders or len(mine) <= len(theirs) / holders + DRAW:
        return None
    masters = [card for card in mine if not memory.above(card)]
    return max(masters, key=lambda card: _uncovers(memory.view, card), default=None)


def _merit(memory: Memory, card: Card) -> float:
    """Count the hand again without the card. That is what keeps guards, ruffs low and throws losers."""
    order, chance = memory.order, memory.holds_up(card)

    def rest(*, beaten: bool) -> float:
        out = memory.out - _falling(memory, card, beaten=beaten)
        hand = memory.mine - card
        tricks = likely_tricks(hand, out, order, len(memory.others))
        # A side suit that nobody else can lead wins nothing until this hand gets in with another.
        stranded = Hand(own for own in hand - order.trumps if not out & order.suits[order.suit_of(own)])
        if beaten and stranded:
            entries = likely_tricks(hand - stranded, out, order, len(memory.others))
            tricks = entries + min(entries, 1) * max(tricks - entries, 0)
        return LATER * tricks

    tricks = chance * (1 + rest(beaten=False)) + (1 - chance) * rest(beaten=True)
    if not memory.view.trick and order.suit_of(card) == order.trump:
        tricks -= CONTROL
    return tricks + UNCOVER * _uncovers(memory.view, card) - THRIFT * order.rank_of(card)


def _falling(memory: Memory, card: Card, *, beaten: bool) -> Hand:
    """Return what the players still to come will likely play: low cards, and the cheapest that beats this one."""
    view, order = memory.view, memory.order
    trick = (*view.trick, card)
    led = order.suit_of(trick[0])
    cards = sorted(memory.out & order.suits[led], key=order.rank_of)
    if beaten and order.suit_of(card) == led and order.winner(trick) == len(view.trick):
        cards = sorted(memory.above(card), key=order.rank_of)[:1] + cards
    return Hand(cards[: view.rules.seats - len(trick)])


def _uncovers(view: View, card: Card) -> bool:
    return bool(view.covering) and card in view.covering[view.seat]


def _card_in_misere(view: View, memory: Memory) -> Card:
    """Weigh the risk of winning this trick against the danger that the card would be later."""

    def merit(card: Card) -> float:
        return LATER * _relief(memory.mine, memory.out, card) - _wins_in_misere(memory, card)

    return max((action.card for action in view.legal), key=merit)


def _wins_in_misere(memory: Memory, card: Card) -> float:
    """Those still to play duck if they can."""
    view, suit = memory.view, memory.out.of_suit(card.suit)
    if not view.ranking.tops(view.trick, card):
        return 0
    lower = sum(other < card for other in suit)
    holders = [seat for seat in still_to_play(view) if memory.has_any(seat, card.suit)]
    must_beat = 0.5**lower * (1 - 0.5 ** (len(suit) - lower))
    return float((1 - must_beat) ** len(holders))


def _relief(mine: Hand, out: Hand, card: Card) -> float:
    """Return how many tricks fewer a suit looks like winning in misère without this card."""

    def danger(own: Hand) -> float:
        """A card is safe in its round if few of the others' are below it, or if they have run out by then."""
        theirs = out.of_suit(card.suit)
        rounds = [(place, sum(other < each for other in theirs)) for place, each in enumerate(sorted(own))]
        exposed = sum(min(max(lower - 1.5 * place, 0) / 4, 1) * 0.85**place for place, lower in rounds)
        return exposed + 0.1 * bool(own and theirs)

    return danger(mine.of_suit(card.suit)) - danger(mine.of_suit(card.suit) - card) + THRIFT * card.rank


# One habit for each question that the referee can ask.

_HABITS: dict[Phase, Callable[[View], Action]] = {
    Phase.GIVE: give,
    Phase.TRUMP: call,
    Phase.REDEAL: ask_redeal,
    Phase.OWE: lambda view: PASS,  # A blind pull costs less than a whole trick.
    Phase.RETURN: hand_back,
    Phase.CAUGHT: go_caught,
    Phase.SAND: lambda view: Action("take"),  # At worst it goes straight back.
    Phase.DISCARD: discard,
    Phase.PLAY: lambda view: with_card("play", choose_card(view)),
}


def rules_bot(view: View, rng: random.Random) -> Action:
    """Choose as a good family player would. The same view always gets the same answer."""
    return _HABITS[view.phase](view) if view.phase in _HABITS else view.legal[0]
