"""Duplicate play: every bot gets every seat's cards, so the luck of the deal cancels out."""

import os
import pickle
import random
import signal
import sys
import time
from collections import deque
from collections.abc import Generator
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from itertools import islice
from statistics import fmean
from typing import NamedTuple, Unpack

from teendo.advice.race import plain_estimate
from teendo.bots.matches import BOTS, Bot, Bots, find_bots, name_of, play_hand
from teendo.core.errors import InputError, TeendoError, of_type, whole_number
from teendo.core.rules import OfAGame, Rules
from teendo.core.threads import patiently
from teendo.deals.dealing import chance, fresh_seed, shuffled
from teendo.game.actions import Action
from teendo.game.standing import Standing
from teendo.game.state import GameState
from teendo.game.view import View
from teendo.solving.limits import LimitKeywords, Limits

MOST_DEALS = 1_000_000
FEWEST_DEALS = 2  # One deal gives no interval.
WORTH_WORKERS = 1.0  # Seconds of play still to come.
_AHEAD = 8  # Deals in hand for each worker, so that a slow one leaves no other idle.

# One deal of duplicate play, with each bot in each seat.


class BotScore(NamedTuple):
    """One bot's, in one deal."""

    tricks: float  #: In its average hand.
    up: float
    seconds: float
    decisions: int


@dataclass(frozen=True)
class Contest:
    rules: Rules
    bots: tuple[Bot, ...]
    seed: int
    debts: bool

    def play(self, number: int) -> list[BotScore]:
        """Return the bots' scores in this deal. It depends on no other."""
        state = about_to_deal(self.rules, chance("duplicate", self.seed, number) % 2**63, self.debts)
        way = (-1) ** number
        # Every other deal goes round the other way, so that no bot always plays just after the same one.
        players = [_Timed(bot) for bot in self.bots[::way]]
        turns = range(len(players))
        hands = [play_hand(state, [*players[turn:], *players[:turn]]).standing.hands[-1] for turn in turns]
        scores = []
        for place, player in enumerate(players):
            own = [(hand.tricks[place - turn], hand.up[place - turn]) for turn, hand in enumerate(hands)]
            tricks, up = map(fmean, zip(*own, strict=True))
            scores.append(BotScore(tricks, up, player.seconds, player.decisions))
        return scores[::way]


def about_to_deal(rules: Rules, seed: int, debts: bool) -> GameState:
    """Return a hand about to be dealt, in which each player's number is their seat."""
    up, spent = None, None
    if debts:
        before = play_hand(GameState(Standing.start(rules), seed), [BOTS["rules"]] * rules.seats).standing
        up = before.by_seat(before.up)
    if rules.each_contract_once:  # The hand may come at any point of a match.
        spent = [shuffled(rules.contracts, "spent", seed)[: seed % len(rules.contracts)], [], []]
    return GameState(Standing.start(rules, up=up, number=1 + debts, spent=spent), seed)


def bot_name(bot: Bot) -> str:
    return next((name for name, known in BOTS.items() if known is bot), None) or name_of(bot)


class _Timed:
    def __init__(self, bot: Bot) -> None:
        self.bot, self.__name__ = bot, bot_name(bot)
        self.seconds, self.decisions = 0.0, 0

    def __call__(self, view: View, rng: random.Random) -> Action | str:
        start = time.perf_counter()
        action = self.bot(view, rng)
        self.seconds += time.perf_counter() - start
        self.decisions += 1
        return action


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
    #: By bot and deal: its `up` in that deal. Runs with one seed have the same deals, so they can be paired.
    scores: tuple[tuple[float, ...], ...] = field(repr=False)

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
    **keywords: Unpack[LimitKeywords],
) -> DuplicateResult:
    """Play each deal once with each bot in each seat. Of two `bots` for three seats, the second plays twice.

    Pulls and exchanges belong to the deal: they are what three `rules` bots left owing in a hand played just
    before it. So they are the same for every bot, and no deal depends on another. `debts=False` leaves them out.
    `time_limit` and `stop` end the run after a whole deal, and the result is for the deals played.

    The library's own bots play on all cores. With a bot of your own, give `threads` to have it run in several
    processes. The result does not depend on their number.
    """
    rules = Rules(game)
    players = find_bots(bots, rules.seats, one_against_the_rest=True)
    deals = whole_number(deals, "deals", FEWEST_DEALS, MOST_DEALS)
    seed = fresh_seed(seed)
    of_type(debts, bool, "debts must be True or False")
    debts = debts and (rules.pulling or rules.exchange)
    contest = Contest(rules, players, seed, debts)
    # A user's bot may keep notes from deal to deal, so it stays in this process unless they say otherwise.
    own_bots = any(bot not in BOTS.values() for bot in players)
    limits = Limits(**keywords | {"threads": 1} if own_bots and keywords.get("threads") is None else keywords)
    played: list[list[BotScore]] = []
    try:
        _play(contest, deals, limits, played)
    except KeyboardInterrupt:  # After a `stop`, it only cuts the deal in play short.
        if not limits.stop.is_set() or len(played) < FEWEST_DEALS:
            raise
    by_bot = list(zip(*played, strict=True))
    ups = [plain_estimate([score.up for score in scores]) for scores in by_bot]
    return DuplicateResult(
        rules,
        bots=tuple(map(bot_name, players)),
        seed=seed,
        deals=len(by_bot[0]),
        debts=debts,
        tricks=tuple(fmean(score.tricks for score in scores) for scores in by_bot),
        up=tuple(fmean(score.up for score in scores) for scores in by_bot),
        interval=tuple((mean - margin, mean + margin) for mean, margin in ups),
        seconds=tuple(sum(s.seconds for s in own) / max(sum(s.decisions for s in own), 1) for own in by_bot),
        scores=tuple(tuple(score.up for score in scores) for scores in by_bot),
    )


def _play(contest: Contest, deals: int, limits: Limits, played: list[list[BotScore]]) -> None:
    """Begin in this process, and start others only if the rest would take longer than starting them."""
    started, may_share = time.monotonic(), limits.threads > 1 and bool(sys.executable)

    while len(played) < deals and (len(played) < FEWEST_DEALS or not limits.reached):
        rest = range(len(played), deals)
        seconds_a_deal = (time.monotonic() - started) / len(played) if len(played) >= FEWEST_DEALS else 0
        if may_share and seconds_a_deal * (len(rest) - 1) > WORTH_WORKERS:
            with suppress(_NoWorkers), closing(_in_workers(contest, rest, limits.threads)) as scores:
                while len(played) < deals and not limits.reached:
                    played.append(next(scores))
                    limits.report(len(played), deals)
            may_share = False
        else:
            played.append(contest.play(len(played)))
            limits.report(len(played), deals)


class _NoWorkers(Exception):
    """The system will start no more threads or processes."""


_contest: Contest  # In a worker. It is sent once, since a bot may be slow to load.


def _start_worker(sent: bytes) -> None:
    global _contest
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle.
    os.dup2(2, 1)  # What a bot prints is no part of the answer.
    _contest = pickle.loads(sent)


def _play_in_worker(number: int) -> list[BotScore]:
    return _contest.play(number)


def _in_workers(contest: Contest, numbers: range, workers: int) -> Generator[list[BotScore], None, None]:
    """Yield each deal's scores in order. Unlike `multiprocessing`, loky does not run the user's script again."""
    import cloudpickle
    import loky

    try:
        sent = cloudpickle.dumps(contest)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise InputError(f"with threads above 1, each bot is sent to another process, but: {error}") from None
    with ExitStack() as running:
        try:
            pool = loky.ProcessPoolExecutor(min(workers, len(numbers)), initializer=_start_worker, initargs=(sent,))
            running.callback(pool.shutdown, wait=False, kill_workers=True)
            ahead = deque(pool.submit(_play_in_worker, number) for number in numbers[: _AHEAD * workers])
        except (OSError, RuntimeError):
            raise _NoWorkers from None
        running.callback(pool.shutdown, kill_workers=True)  # Now it can be waited for, so no bot prints after a fault.
        later = iter(numbers[len(ahead) :])
        try:
            while ahead:
                yield patiently(ahead.popleft().result)
                ahead.extend(pool.submit(_play_in_worker, number) for number in islice(later, 1))
        except loky.BrokenProcessPool:
            raise TeendoError("a process that was playing deals has ended: try again with threads set to 1") from None
