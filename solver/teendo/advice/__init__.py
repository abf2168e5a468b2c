"""Choices made from one seat's view, and the bots that make them."""

from teendo.advice.answers import advise, advise_trump
from teendo.advice.bots import BOTS, play_match
from teendo.advice.duplicate import DuplicateResult, play_duplicate
from teendo.advice.knowledge import make_view
from teendo.advice.results import Advice, Choice, TrumpAdvice
from teendo.advice.second_look import Hindsight, hindsight

__all__ = [
    "BOTS",
    "Advice",
    "Choice",
    "DuplicateResult",
    "Hindsight",
    "TrumpAdvice",
    "advise",
    "advise_trump",
    "hindsight",
    "make_view",
    "play_duplicate",
    "play_match",
]
