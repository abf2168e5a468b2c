"""Duplicate play: every bot gets every seat's cards, so the luck of the deal cancels out."""

import sys
import time
from dataclasses import dataclass, field
from statistics import fmean

from teendo.advice.weighing.estimates import plain_estimate
from teendo.bots.duplicate_deal import Contest, Score, bot_name
from teendo.bots.matches import BOTS, Bots, find_bots
from teendo.core.checks import check_progress, whole_number
from teendo.core.errors import InputError, quoted
from teendo.core.rules import OfAGame, Rules
from teendo.core.system import fresh_seed
from teendo.solving.limits import Limits, Progress, Stop

MOST_DEALS = 1_000_000
FEWEST_DEALS = 2  # One deal gives no interval.
WORTH_WORKERS = 1.0  # Seconds of play still to come.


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
    threads: int | None = None,
    progress: Progress | None = None,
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
    if not isinstance(debts, bool):
        raise InputError(f"debts must be True or False, not {quoted(debts)}")
    check_progress(progress)
    debts = debts and (rules.pulling or rules.exchange)
    contest = Contest(rules, players, seed, debts)
    # A user's bot may keep notes from deal to deal, so it stays in this process unless they say otherwise.
    own_bots = any(bot not in BOTS.values() for bot in players)
    limits = Limits(time_limit, stop, 1 if own_bots and threads is None else threads)
    by_bot = list(zip(*_play(contest, deals, limits, progress), strict=True))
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
    )


def _play(contest: Contest, deals: int, limits: Limits, progress: Progress | None) -> list[list[Score]]:
    """Begin in this process, and start others only if the rest would take longer than starting them."""
    played: list[list[Score]] = []
    started, may_share = time.monotonic(), limits.threads > 1 and bool(sys.executable)

    def report(more: int = 0) -> None:
        if progress:
            progress(len(played) + more, deals)

    while len(played) < deals and (len(played) < FEWEST_DEALS or not limits.reached):
        rest = range(len(played), deals)
        seconds_a_deal = (time.monotonic() - started) / len(played) if len(played) >= FEWEST_DEALS else 0
        if may_share and seconds_a_deal * (len(rest) - 1) > WORTH_WORKERS:
            from teendo.bots.duplicate_workers import play_in_workers

            played += play_in_workers(contest, rest, limits, report)
            may_share = False
        else:
            played.append(contest.play(len(played)))
            report()
    return played
