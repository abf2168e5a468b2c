"""The whole game: the referee, each seat's view, scores, records and reviews."""

from teendo.game.actions import Action, Event, Phase
from teendo.game.match import BOTS, Bot, bot_action, play_match
from teendo.game.standing import Debt, HandResult, Standing
from teendo.game.state import GameState
from teendo.game.view import View

__all__ = [
    "BOTS",
    "Action",
    "Bot",
    "Debt",
    "Event",
    "GameState",
    "HandResult",
    "Phase",
    "Standing",
    "View",
    "bot_action",
    "play_match",
]
