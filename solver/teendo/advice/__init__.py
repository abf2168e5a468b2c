"""Choices made from one seat's view, and the bots that make them."""

from teendo.advice.answers import advise, advise_trump
from teendo.advice.knowledge import make_view
from teendo.advice.results import Advice, Choice, TrumpAdvice
from teendo.advice.second_look import Hindsight, hindsight
from teendo.advice.solver_bot import follow_advice
from teendo.game.match import BOTS

BOTS["solver"] = follow_advice

__all__ = [
    "Advice",
    "Choice",
    "Hindsight",
    "TrumpAdvice",
    "advise",
    "advise_trump",
    "hindsight",
    "make_view",
]
