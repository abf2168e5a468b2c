"""Deals, how they are written, and the play of their cards."""

from teendo.deals.deal import Deal, Pile
from teendo.deals.dealing import random_deal
from teendo.deals.lines import read_lines
from teendo.deals.notation import parse_cards, parse_deal, parse_trump
from teendo.deals.position import Position

__all__ = ["Deal", "Pile", "Position", "parse_cards", "parse_deal", "parse_trump", "random_deal", "read_lines"]
