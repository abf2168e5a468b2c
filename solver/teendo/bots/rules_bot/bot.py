"""One habit for each question that the referee can ask."""

import random
from collections.abc import Callable

from teendo.bots.rules_bot import before_play
from teendo.bots.rules_bot.card_play import choose_card
from teendo.core.cards import Hand
from teendo.game.actions import PASS, Action, Phase
from teendo.game.view import View

_HABITS: dict[Phase, Callable[[View], Action]] = {
    Phase.GIVE: before_play.give,
    Phase.TRUMP: before_play.call,
    Phase.REDEAL: before_play.ask_redeal,
    Phase.OWE: lambda view: PASS,  # A blind pull costs less than a whole trick.
    Phase.RETURN: before_play.hand_back,
    Phase.CAUGHT: before_play.go_caught,
    Phase.SAND: lambda view: Action("take"),  # At worst it goes straight back.
    Phase.DISCARD: before_play.discard,
    Phase.PLAY: lambda view: Action("play", Hand([choose_card(view)])),
}


def rules_bot(view: View, rng: random.Random) -> Action:
    """Choose as a good family player would. The same view always gets the same answer."""
    return _HABITS[view.phase](view) if view.phase in _HABITS else view.legal[0]
