"""The bridge solver DDS, made to answer for three hands. Needs the `bench` extra. Not thread-safe.

The lone seat gets a phantom partner who can never win a trick: the real cards are closed up toward the
ace, and the phantom takes side-suit cards from beneath them. DDS still has to play that fourth hand.
"""

import time

from endplay import _dds

import teendo

PLACES = (0, 1, 3)  # At the bridge table, for the lone seat, its next and its previous.
PHANTOM = 2


def board_for(deal, trump, leader, seat):
    """Return the position as DDS takes it, or None if too few low cards are left for the phantom."""
    board = _dds.deal()
    board.trump, board.first = list(teendo.Suit).index(trump), PLACES[(leader - seat) % 3]
    lacking = deal.tricks
    for number, suit in enumerate(teendo.SUITS):
        held = sorted(((card, owner) for owner in range(3) for card in deal.hands[owner].of_suit(suit)), reverse=True)
        places = [PLACES[(owner - seat) % 3] for _, owner in held]
        filler = 0 if suit == trump else min(lacking, 13 - len(held))
        lacking -= filler
        for rank, place in zip(range(14, 1, -1), places + [PHANTOM] * filler, strict=False):
            board.remainCards[place][number] |= 1 << rank
    return None if lacking else board


def ask_dds(deal, trump, leader, seat):
    """Return the seat's guaranteed tricks, and the seconds spent inside DDS."""
    board, answer = board_for(deal, trump, leader, seat), _dds.futureTricks()
    start = time.perf_counter()
    _dds.SolveBoard(board, -1, 1, 1, answer, 0)
    seconds = time.perf_counter() - start
    leaders_side = answer.score[0]
    return leaders_side if seat == leader else deal.tricks - leaders_side, seconds


def seconds_per_table(deals):
    spent = (ask_dds(deal, trump, 0, seat)[1] for deal in deals for trump in teendo.SUITS for seat in range(3))
    return sum(spent) / len(deals)
