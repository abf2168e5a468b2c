"""The bots by name, and whole matches between them."""

import random
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType

from teendo.bots.players import beginner_bot, expert_bot, novice_bot, quick_bot, quick_cards, random_bot, solver_bot
from teendo.bots.rules_bot import rules_bot
from teendo.core.errors import IllegalActionError, InputError, quoted, whole_number
from teendo.core.rules import Rules
from teendo.deals.dealing import chance
from teendo.game.actions import Action, Phase
from teendo.game.standing import MOST_HANDS
from teendo.game.state import GameState, refusal
from teendo.game.view import View
from teendo.solving.limits import Limits, Progress

#: A bot is given its seat's view and its own random generator, and returns one of `view.legal` or its text.
Bot = Callable[[View, random.Random], Action | str]
#: One bot or name for all the players, one for each, or names parted by commas.
Bots = str | Bot | Sequence[str | Bot]
MAX_HANDS = 1_000

_WEAKEST_FIRST = random_bot, novice_bot, beginner_bot, rules_bot, solver_bot, quick_bot, expert_bot
#: The bots that can be asked for by name.
BOTS: Mapping[str, Bot] = MappingProxyType({bot.__name__.removesuffix("_bot"): bot for bot in _WEAKEST_FIRST})


def name_of(bot: Bot) -> str:
    return str(getattr(bot, "__name__", type(bot).__name__))


def bot_action(state: GameState, bot: Bot) -> Action:
    """Return what `bot` does for the seat to act. It is not asked when there is no choice, and always pulls.

    Its generator depends only on the seed and the moment, so a resumed match goes as it would have gone.
    """
    if not isinstance(state, GameState) or not callable(bot):
        raise InputError(f"bot_action takes a GameState and a bot's function, not {quoted(state)} and {quoted(bot)}")
    view = state.view()
    if not view.legal:
        raise IllegalActionError("the match is over, so there is nothing for a bot to do")
    if len(view.legal) == 1 or view.phase == Phase.PULL:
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
    number, all_quick = state.standing.number, all(bot is quick_bot for bot in bots) and not state.rules.piles
    while state.standing.number == number:
        if all_quick and state.position:
            return state._with_play(tuple(quick_cards([state.view(seat) for seat in range(len(bots))])))
        state = state.apply(bot_action(state, bots[state.player]))
    return state


def find_bots(bots: Bots, count: int, *, one_against_the_rest: bool = False) -> tuple[Bot, ...]:
    """Return a bot for each player."""
    if isinstance(bots, str):
        bots = bots.replace(",", " ").split()
    listed = list(bots) if isinstance(bots, Sequence) else [bots]
    if one_against_the_rest and len(listed) == 2:
        listed += listed[1:] * (count - 2)
    if len(listed) not in (1, count):
        raise InputError(f"name one bot for all the players or one for each of the {count}, not {len(listed)}")
    return tuple(map(_find_bot, listed)) * (count // len(listed))


def _find_bot(bot: object) -> Bot:
    if callable(bot):
        return bot
    if isinstance(bot, str) and bot.lower() in BOTS:
        return BOTS[bot.lower()]
    raise InputError(f"there is no bot {quoted(bot)}: the bots are {', '.join(BOTS)}")


def play_match(
    game: str | Rules | GameState = "3-2-5",
    bots: Bots = "random",
    *,
    seed: int | None = None,
    players: Sequence[str] | None = None,
    dealer: int | str | None = None,
    max_hands: int = MAX_HANDS,
    progress: Progress | None = None,
) -> GameState:
    """Let `bots`, by player, play a new match or go on from a state, and return the last state.

    After `max_hands` more hands the match is left unfinished, and `standing.winners` is empty.
    """
    max_hands = whole_number(max_hands, "max_hands", 1, MOST_HANDS)
    report = Limits(progress=progress).report
    if not isinstance(game, GameState):
        state = GameState.start(game, seed=seed, players=players, dealer=dealer)
    elif (seed, players, dealer) == (None, None, None):
        state = game
    else:
        raise InputError("a match that has begun already has its seed, players and dealer")
    seated, first = find_bots(bots, state.rules.seats), state.standing.number
    while state.phase != Phase.OVER and state.standing.number - first < max_hands:
        state = play_hand(state, seated)
        report(state.standing.number - first, max_hands)
    return state
