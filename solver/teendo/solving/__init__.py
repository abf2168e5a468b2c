"""Exact answers with all cards known."""

from teendo.solving.answers import card_values, solve, trump_table
from teendo.solving.batch import solve_batch
from teendo.solving.limits import SearchInterrupted, SearchStopped, Stop
from teendo.solving.results import CardValues, Result, TrumpTable

__all__ = [
    "CardValues",
    "Result",
    "SearchInterrupted",
    "SearchStopped",
    "Stop",
    "TrumpTable",
    "card_values",
    "solve",
    "solve_batch",
    "trump_table",
]
