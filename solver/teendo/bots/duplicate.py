"""Duplicate play: every bot gets every seat's cards, so the luck of the deal cancels out."""

import random
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean

from teendo.advice.weighing.race import margin
from teendo.bots.matches import BOTS, Bots, find_bots
from teendo.bots.turns import Bot, name_of, play_hand
from teendo.core.checks import check_progress, whole_number
from teendo.core.errors import InputError, quoted
from teendo.core.rules import OfAGame, Rules
from teendo.core.system import fresh_seed
from teendo.deals.dealing import chance
from teendo.game.actions import Action
from teendo.game.standing import HandResult, Standing
from teendo.game.state import GameState
from teendo.game.view import View
from teendo.solving.limits import Limits, Progress, Stop

MOST_DEALS = 1_000_000
FEWEST_DEALS = 2  # One deal gives no interval.


@dataclass(frozen=True)
class DuplicateResult(OfAGame):
    """How the bots did. Every tuple is in the order of `bots`, and every average is for one hand."""

    rules: Rules
    bots: tuple[str, ...]
    seed: int
    deals: int  #: Each was played once for each seat.
    debts: bool  #: Whether the hands began with pulls or exchanges.
    tricks: tuple[float, ...]
    #: Tricks above quota, which is 0 between equals. It counts owed tricks and full caught as the score does.
    up: tuple[float, ...]
    interval: tuple[tuple[float, float], ...]  #: Around `up`, with 95% confidence. A deal is one observation.
    seconds: tuple[float, ...] = field(compare=False)  #: For one decision, on average, where there was a choice.

    @property
    def hands_played(self) -> int:
        return self.deals * self.rules.seats


def play_duplicate(
    game: str | Rules,
    bots: Bots,
    *,
    deals: int = 100,
    debts: bool = True,
    seed: int | None = None,
    time_limit: float | None = None,
    stop: Stop | None = None,
    progress: Progress | None = None,
) -> DuplicateResult:
    """Play each deal once with each bot in each seat. Of two `bots` for three seats, the second plays twice.

    Pulls and exchanges belong to the deal: they are what three `rules` bots left owing in a hand played just
    before it. So they are the same for every bot, and no deal depends on another. `debts=False` leaves them out.
    `time_limit` and `stop` end the run after a whole deal, and the result is for the deals played.
    """
    rules = Rules(game)
    players = [_Entrant(bot) for bot in find_bots(bots, rules.seats, one_against_the_rest=True)]
    deals = whole_number(deals, "deals", FEWEST_DEALS, MOST_DEALS)
    seed = fresh_seed(seed)
    if not isinstance(debts, bool):
        raise InputError(f"debts must be True or False, not {quoted(debts)}")
    check_progress(progress)
    debts = debts and (rules.pulling or rules.exchange)
    limits = Limits(time_limit, stop)

    for number in range(deals):
        # Every other deal goes round the other way, so that no bot always plays just after the same one.
        _play_deal(_dealt(rules, chance("duplicate", seed, number) % 2**63, debts), players[:: (-1) ** number])
        if progress:
            progress(number + 1, deals)
        if number + 1 >= FEWEST_DEALS and limits.reached:
            break
    return DuplicateResult(
        rules,
        bots=tuple(player.__name__ for player in players),
        seed=seed,
        deals=len(players[0].up),
        debts=debts,
        tricks=tuple(fmean(player.tricks) for player in players),
        up=tuple(fmean(player.up) for player in players),
        interval=tuple(_interval(player.up) for player in players),
        seconds=tuple(player.seconds / max(player.decisions, 1) for player in players),
    )


class _Entrant:
    """A bot with its clock, and its average result in each deal."""

    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.__name__ = next((name for name, known in BOTS.items() if known is bot), None) or name_of(bot)
        self.seconds, self.decisions = 0.0, 0
        self.tricks: list[float] = []
        self.up: list[float] = []

    def __call__(self, view: View, rng: random.Random) -> Action | str:
        start = time.perf_counter()
        action = self.bot(view, rng)
        self.seconds += time.perf_counter() - start
        self.decisions += 1
        return action


def _dealt(rules: Rules, seed: int, debts: bool) -> GameState:
    """Return a hand about to be dealt, in which each player's number is their seat."""
    if not debts:
        return GameState(Standing.start(rules), seed)
    before = play_hand(GameState(Standing.start(rules), seed), [BOTS["rules"]] * rules.seats).standing
    return GameState(Standing.start(rules, up=before.by_seat(before.up), number=2), seed)


def _play_deal(state: GameState, players: Sequence[_Entrant]) -> None:
    seats = len(players)
    hands: list[HandResult] = []
    for turn in range(seats):
        hands.append(play_hand(state, [*players[turn:], *players[:turn]]).standing.hands[-1])
    for place, player in enumerate(players):
        player.tricks.append(fmean(hand.tricks[place - turn] for turn, hand in enumerate(hands)))
        player.up.append(fmean(hand.up[place - turn] for turn, hand in enumerate(hands)))


def _interval(values: list[float]) -> tuple[float, float]:
    return fmean(values) - margin(values), fmean(values) + margin(values)
