"""Which card to play."""

from teendo.bots.rules_bot.counting import likely_tricks
from teendo.bots.rules_bot.memory import Memory
from teendo.core.cards import Card, Hand
from teendo.game.view import View

LATER = 0.8  #: A trick hoped for later, against one taken now. So winners are cashed before they can be ruffed.
UNCOVER = 0.2  #: In 7-8, for playing off a pile, which frees a card and keeps the hand hidden.
THRIFT = 0.015  #: For each rank: of two cards that do the same job, the lower goes.
DRAW = 1  #: Trumps are drawn with more than this many over an opponent's share.
CONTROL = 0.5  #: Against leading a trump for any reason but drawing them: it is the way back into the lead.


def choose_card(view: View) -> Card:
    """Draw trumps from strength. Otherwise weigh this trick against what the rest of the hand is then worth."""
    memory = Memory(view)
    if not view.trick and (master := _trump_to_draw(memory)):
        return master
    return max((action.card for action in view.legal), key=lambda card: _merit(memory, card))


def _trump_to_draw(memory: Memory) -> Card | None:
    """Return a top trump, if the others still have trumps and this hand is well the longest."""
    order = memory.order
    trumps = order.suits.get(order.trump, Hand())
    mine, theirs = memory.mine & trumps, memory.out & trumps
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
        return LATER * likely_tricks(memory.mine - card, out, order, len(memory.others))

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
