"""How the others take advantage of a card that lost a sure trick."""

from teendo.core.cards import Card
from teendo.core.tricks import lowest_first
from teendo.deals.position import Position
from teendo.solving.limits import Limits
from teendo.solving.line_of_play import first_to_keep, keeps_result

MOST_TRICKS = 3  #: The one in hand included.


def punishing_cards(after: Position, seat: int, held_to: int, limits: Limits) -> tuple[Card, ...]:
    """Return the start of a line in which `seat` does its best, and the others hold it to `held_to` tricks.

    It ends with the first trick that they win, unless they must then find the right lead as well.
    """

    position, last_trick = after, (len(after.played) - 1) // after.rules.seats + MOST_TRICKS
    while position.legal and len(position.leaders) <= last_trick:
        cards = lowest_first(position.legal, position.ranking)
        they_lead = not position.trick and position.to_play != seat and position != after
        if they_lead and all(keeps_result(position, card, seat, held_to, limits) for card in cards):
            break
        if position.to_play != seat:
            cards.sort(key=lambda card: not _is_natural(position, card, seat))
        position = position.play(first_to_keep(position, cards, seat, held_to, limits))
    limits.check()
    return position.played[len(after.played) :]


def _is_natural(position: Position, card: Card, victim: int) -> bool:
    """Of the cards that will do, a player would expect to see one that takes the trick from the victim."""
    trick = position.trick
    if not trick:
        return False
    winner = (position.leaders[-1] + position.ranking.winner(trick)) % position.rules.seats
    return winner == victim and position.ranking.winner([*trick, card]) == len(trick)
