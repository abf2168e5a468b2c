"""Letting bots play: what a bot is, and how the referee asks one."""

import random
from collections.abc import Callable, Sequence

from teendo.core.errors import IllegalActionError, InputError, quoted
from teendo.deals.dealing import chance
from teendo.game.actions import Action
from teendo.game.refusals import refusal
from teendo.game.state import GameState
from teendo.game.view import View

#: A bot is given its seat's view and its own random generator, and returns one of `view.legal` or its text.
Bot = Callable[[View, random.Random], Action | str]


def name_of(bot: Bot) -> str:
    return str(getattr(bot, "__name__", type(bot).__name__))


def bot_action(state: GameState, bot: Bot) -> Action:
    """Return what `bot` does for the seat to act. It is not asked when there is no choice.

    Its generator depends only on the seed and the moment, so a resumed match goes as it would have gone.
    """
    if not isinstance(state, GameState) or not callable(bot):
        raise InputError(f"bot_action takes a GameState and a bot's function, not {quoted(state)} and {quoted(bot)}")
    view = state.view()
    if not view.legal:
        raise IllegalActionError("the match is over, so there is nothing for a bot to do")
    if len(view.legal) == 1:
        return view.legal[0]
    answer = bot(view, random.Random(chance("bot", state.seed, *state._moment()) % 2**64))
    try:
        action = Action.parse(answer)
    except InputError as error:
        raise IllegalActionError(f"the bot {name_of(bot)} returned {quoted(answer)}: {error}") from None
    if action not in view.legal:  # Stricter than `apply`, which would let a bot name the card that it pulls.
        raise IllegalActionError(f"the bot {name_of(bot)} broke the rules: {refusal(view, action)}")
    return action


def play_hand(state: GameState, bots: Sequence[Bot]) -> GameState:
    """Let `bots`, by player, play until a hand has been scored."""
    number = state.standing.number
    while state.standing.number == number:
        state = state.apply(bot_action(state, bots[state.player]))
    return state
