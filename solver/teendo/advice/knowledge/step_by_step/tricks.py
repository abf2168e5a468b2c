"""A trick as one player sees it, in which another's card may be remembered only as a small one."""

from itertools import product

from teendo.advice.knowledge.step_by_step.my_hand import MyHand, Prompt, Steps
from teendo.core.cards import NO_CARDS, Card, Hand, Suit
from teendo.deals.remembered.marks import small_cards
from teendo.game.actions import Phase
from teendo.game.view import View


def trick(mine: MyHand) -> Steps[None]:
    uncovered: list[tuple[int, Card]] = []
    for _ in range(mine.rules.seats):
        view = mine.view()
        seat = view.seat_of(len(mine.played))
        if seat == mine.seat:
            card = (yield from mine.decide(Phase.PLAY, "Your turn: tap the card that you play.")).card
        else:
            card = yield from _card_of(mine, seat, view)
        mine.played.append(card)
        mine.hand -= Hand([card])
        if not mine.view().trick:
            yield from _find_the_winner(mine)
        if mine.face_up:
            mine.face_up[seat] -= Hand([card])
            uncovered += [(seat, card)] if card in mine.covering[seat] else []
        while uncovered and (mine.rules.turn_at_once or not mine.view().trick):
            yield from _turn_up(mine, *uncovered.pop(0))


def _card_of(mine: MyHand, seat: int, view: View) -> Steps[Card]:
    offered = _playable(mine, view, seat)
    small = {f"x{card.suit}": card for card in offered & mine.unseen & small_cards(mine.rules)}
    text = f"Tap the card that {mine.players[seat]} {'played' if view.trick else 'led'}."
    step = yield Prompt(text, cards=offered, choices=tuple(small))
    if step not in small:
        return Card(step)
    mine.small.add(len(mine.played))
    return small[step]


def _find_the_winner(mine: MyHand) -> Steps[None]:
    """Where it depends on which the small cards of this trick were, have them named."""
    start = len(mine.played) - mine.rules.seats
    while True:
        cards = enumerate(mine.played[start:], start)
        options = [_small_ones(mine, card.suit) if place in mine.small else [card] for place, card in cards]
        tricks = [trick for trick in product(*options) if len({*trick}) == len(trick)]
        mine.played[start:] = tricks[0]
        winners = {start + mine.view().ranking.winner(trick) for trick in tricks}
        if len(winners) == 1:
            return
        place = min(winners & mine.small)
        name = mine.players[mine.view().seat_of(place)]
        text = f"A small card may have won this trick. Which was {name}'s?"
        [mine.played[place]] = yield from mine.see(text, "was", Hand(options[place - start]))
        mine.small.remove(place)


def _small_ones(mine: MyHand, suit: Suit) -> Hand:
    return (mine.unseen & small_cards(mine.rules)).of_suit(suit)


def _still_hidden(mine: MyHand) -> Hand:
    """The unseen cards, less the small ones of a suit once they must all have been played."""
    suits = [mine.played[place].suit for place in mine.small]
    gone = (_small_ones(mine, suit) for suit in suits if len(_small_ones(mine, suit)) <= suits.count(suit))
    return mine.unseen - Hand({card for cards in gone for card in cards})


def _turn_up(mine: MyHand, seat: int, top: Card) -> Steps[None]:
    under = yield from mine.see(f"Tap the card that was under {top.symbol}.", "turned", _still_hidden(mine))
    mine.covering[seat] -= Hand([top])
    mine.face_up[seat] |= under
    [mine.piles[seat][top]] = under


def _playable(mine: MyHand, view: View, seat: int) -> Hand:
    """Return the cards that another seat may play, for all that this one knows."""
    hidden = Hand(card for card in _still_hidden(mine) if view.ranking.suit_of(card) not in view.voids[seat])
    shown = mine.face_up[seat] if mine.face_up else NO_CARDS
    possible = shown | hidden if view.hand_sizes[seat] else shown
    return Hand(card for card in possible if card in view.ranking.legal(shown | Hand([card]), view.trick))
