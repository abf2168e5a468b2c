"""Small random positions, and their values by trying every legal card."""

from functools import cache

import teendo


def small_deal(rng, game, tricks):
    """Return an ending with its kitty. Few suits make the cards meet, so that ranks matter."""
    rules = teendo.Rules(game)
    size = 3 * tricks + rules.kitty_size
    suits = rng.sample(teendo.SUITS, rng.randint(2 if size <= 14 else 3, 4))
    cards = rng.sample([card for card in rules.pack if card.suit in suits], size)
    hands = tuple(teendo.Hand(cards[seat * tricks : (seat + 1) * tricks]) for seat in range(3))
    return teendo.Deal(rules, hands, teendo.Hand(cards[3 * tricks :]))


def played_on(rng, position, cards):
    for _ in range(cards):
        position = position.play(rng.choice(list(position.legal)))
    return position


def guarantee(position, seat):
    """Return the seat's tricks in the whole hand when everyone else plays against it."""
    ranking, seats = position.ranking, len(position.hands)

    @cache
    def to_come(hands, leader, trick):
        if len(trick) == seats:
            winner = (leader + ranking.winner(trick)) % seats
            return (winner == seat) + to_come(hands, winner, ())
        mover = (leader + len(trick)) % seats
        values = (
            to_come((*hands[:mover], hands[mover] - card, *hands[mover + 1 :]), leader, (*trick, card))
            for card in ranking.legal(hands[mover], trick)
        )
        return (max if mover == seat else min)(values, default=0)

    return position.won[seat] + to_come(position.hands, position.leaders[-1], position.trick)
