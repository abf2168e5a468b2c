"""Exact answers with all cards known."""

from teendo.solving.answers import card_values, solve, trump_table
from teendo.solving.batch import solve_batch
from teendo.solving.discards import Discard, FullCaught, best_discard, full_caught
from teendo.solving.limits import SearchInterrupted, SearchStopped, Stop
from teendo.solving.line import Line, Trick, line_of_play
from teendo.solving.measuring import Speed, measure_speed
from teendo.solving.results import CardValues, Result, TrumpTable
from teendo.solving.selfish import selfish_card_values, selfish_spread, solve_selfish
from teendo.solving.selfish_results import SelfishCardValues, SelfishResult, SelfishSpread

__all__ = [
    "CardValues",
    "Discard",
    "FullCaught",
    "Line",
    "Result",
    "SearchInterrupted",
    "SearchStopped",
    "SelfishCardValues",
    "SelfishResult",
    "SelfishSpread",
    "Speed",
    "Stop",
    "Trick",
    "TrumpTable",
    "best_discard",
    "card_values",
    "full_caught",
    "line_of_play",
    "measure_speed",
    "selfish_card_values",
    "selfish_spread",
    "solve",
    "solve_batch",
    "solve_selfish",
    "trump_table",
]
