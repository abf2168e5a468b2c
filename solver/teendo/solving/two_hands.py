"""The way in to the compiled search for two seats with piles."""

from functools import cache
from operator import add
from pathlib import Path
from typing import TYPE_CHECKING

from teendo._search import Searcher, two_hand_values
from teendo.deals.position import Position
from teendo.solving.engine import layout

if TYPE_CHECKING:
    from teendo._search import BySeat, Layout

WEIGHTS_FILE = Path(__file__).with_name("two_hand_order.bin")


def search_two_hands(
    searcher: Searcher, position: Position, *, each_card: bool
) -> "tuple[tuple[BySeat, BySeat], list[tuple[int, BySeat]]]":
    """Answer as `Searcher.card_values` does for three seats. Without `each_card` the list of cards is empty."""
    return two_hand_values(searcher, weights(), *layout_with_piles(position), each_card)


def layout_with_piles(position: Position) -> "tuple[Layout, list[tuple[int, int]]]":
    """Return the layout with the covered cards in the hands, and the top and under card of each pile."""
    hands, trump, leader, trick, promoted = layout(position)
    covered = [sum(under.bit for _, under in own) for own in position.piles] or [0, 0]
    piles = [(top.bit, under.bit) for own in position.piles for top, under in own]
    return (tuple(map(add, hands, covered)), trump, leader, trick, promoted), piles


@cache
def weights() -> bytes:
    return WEIGHTS_FILE.read_bytes()
