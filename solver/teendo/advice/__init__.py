"""Choices made from one seat's view, and the bots that make them."""

from teendo.advice.answers import advise, advise_trump
from teendo.advice.results import Advice, Choice, TrumpAdvice
from teendo.advice.solver_bot import solver_bot
from teendo.game.match import BOTS

BOTS["solver"] = solver_bot

__all__ = ["Advice", "Choice", "TrumpAdvice", "advise", "advise_trump"]
