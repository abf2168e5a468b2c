"""One deal of duplicate play, with each bot in each seat."""

import random
import time
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from teendo.bots.matches import BOTS
from teendo.bots.turns import Bot, name_of, play_hand
from teendo.core.rules import Rules
from teendo.deals.dealing import chance
from teendo.game.actions import Action
from teendo.game.standing import Standing
from teendo.game.state import GameState
from teendo.game.view import View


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
        state, way = self._dealt(chance("duplicate", self.seed, number) % 2**63), (-1) ** number
        # Every other deal goes round the other way, so that no bot always plays just after the same one.
        players = [_Timed(bot) for bot in self.bots[::way]]
        turns = range(len(players))
        hands = [play_hand(state, [*players[turn:], *players[:turn]]).standing.hands[-1] for turn in turns]
        scores = [
            BotScore(
                tricks=fmean(hand.tricks[place - turn] for turn, hand in enumerate(hands)),
                up=fmean(hand.up[place - turn] for turn, hand in enumerate(hands)),
                seconds=player.seconds,
                decisions=player.decisions,
            )
            for place, player in enumerate(players)
        ]
        return scores[::way]

    def _dealt(self, seed: int) -> GameState:
        """Return a hand about to be dealt, in which each player's number is their seat."""
        rules, first = self.rules, GameState(Standing.start(self.rules), seed)
        if not self.debts:
            return first
        before = play_hand(first, [BOTS["rules"]] * rules.seats).standing
        return GameState(Standing.start(rules, up=before.by_seat(before.up), number=2), seed)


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
