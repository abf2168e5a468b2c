"""Whole matches between bots."""

import random
from collections.abc import Callable, Sequence

from teendo.core.checks import whole_number
from teendo.core.errors import IllegalActionError, InputError, quoted
from teendo.core.rules import Rules
from teendo.deals.dealing import chance
from teendo.game.actions import Action, Phase
from teendo.game.refusals import refusal
from teendo.game.standing import MOST_HANDS
from teendo.game.state import GameState
from teendo.game.view import View

#: A bot is given its seat's view and its own random generator, and returns one of `view.legal` or its text.
Bot = Callable[[View, random.Random], Action | str]
MAX_HANDS = 1_000


def random_bot(view: View, rng: random.Random) -> Action:
    """Choose evenly among the legal actions."""
    return rng.choice(view.legal)


#: The bots that can be asked for by name. Add an entry to make another known.
BOTS: dict[str, Bot] = {"random": random_bot}


def find_bots(bots: str | Bot | Sequence[str | Bot], count: int) -> tuple[Bot, ...]:
    """Return a bot for each player, from one bot or name for all, one for each, or names parted by commas."""
    if isinstance(bots, str):
        bots = bots.replace(",", " ").split()
    listed = list(bots) if isinstance(bots, Sequence) else [bots]
    if len(listed) not in (1, count):
        raise InputError(f"name one bot for all the players or one for each of the {count}, not {len(listed)}")
    return tuple(map(_find_bot, listed)) * (count // len(listed))


def _find_bot(bot: object) -> Bot:
    if callable(bot):
        return bot
    if isinstance(bot, str) and bot.lower() in BOTS:
        return BOTS[bot.lower()]
    raise InputError(f"there is no bot {quoted(bot)}: the bots are {', '.join(BOTS)}")


def bot_action(state: GameState, bot: Bot) -> Action:
    """Return what `bot` does for the seat to act. It is not asked when there is no choice.

    Its generator depends only on the seed and the moment, so a resumed match goes as it would have gone.
    """
    view = state.view()
    if len(view.legal) == 1:
        return view.legal[0]
    rng = random.Random(chance("bot", state.seed, *state._moment()) % 2**64)
    action = Action.parse(bot(view, rng))
    if action not in view.legal:  # Stricter than `apply`, which would let a bot name the card that it pulls.
        raise IllegalActionError(refusal(view, action))
    return action


def play_match(
    game: str | Rules | GameState = "3-2-5",
    bots: str | Bot | Sequence[str | Bot] = "random",
    *,
    seed: int | None = None,
    players: Sequence[str] | None = None,
    dealer: int | str | None = None,
    max_hands: int = MAX_HANDS,
    progress: Callable[[int, int], object] | None = None,
) -> GameState:
    """Let `bots`, by player, play a new match or go on from a state, and return the last state.

    After `max_hands` more hands the match is left unfinished, and `standing.winners` is empty.
    """
    max_hands = whole_number(max_hands, "max_hands", 1, MOST_HANDS)
    if not isinstance(game, GameState):
        state = GameState.start(game, seed=seed, players=players, dealer=dealer)
    elif (seed, players, dealer) == (None, None, None):
        state = game
    else:
        raise InputError("a match that has begun already has its seed, players and dealer")
    seated, first = find_bots(bots, state.rules.seats), state.standing.number
    while state.phase != Phase.OVER and state.standing.number - first < max_hands:
        state = state.apply(bot_action(state, seated[state.player]))
        if progress and state.phase in (Phase.DEAL, Phase.OVER):
            progress(state.standing.number - first, max_hands)
    return state
