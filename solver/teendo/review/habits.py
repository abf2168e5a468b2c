"""What each player's mistakes add up to over a match."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from teendo.core.errors import InputError, quoted
from teendo.game.actions import Phase
from teendo.review.decisions import Decision
from teendo.review.judgement import Judgement

#: For a mistake whose reason shows no habit.
_BY_PHASE = {
    Phase.GIVE: "choosing the wrong gifts",
    Phase.TRUMP: "calling the wrong suit",
    Phase.REDEAL: "misjudging a new deal",
    Phase.OWE: "misjudging whether to owe a trick",
    Phase.RETURN: "handing back the wrong card",
    Phase.CAUGHT: "misjudging full caught",
    Phase.SAND: "discarding the wrong cards",
    Phase.DISCARD: "discarding the wrong cards",
}


@dataclass(frozen=True)
class PlayerHabits:
    player: str
    hands: int  #: In which their choices were judged.
    mistakes: int
    lost_a_hand: float  #: The tricks that their mistakes lost, over those hands.
    habit: str  #: The costliest, or empty if they made no mistake.
    habit_times: int
    habit_loss: float  #: In all the hands together.


def habits(judgements: Iterable[Judgement]) -> tuple[PlayerHabits, ...]:
    """Sum up the judged hands of a match for each player, in the first hand's seat order."""
    listed = list(judgements) if isinstance(judgements, Iterable) else [None]
    hands: Counter[str] = Counter()
    mistakes: dict[str, list[Decision]] = {}
    for judgement in listed:
        if not isinstance(judgement, Judgement):
            raise InputError(f"habits takes a list of what judge returns, not {quoted(judgements)}")
        for seat in judgement.seats:
            player = judgement.players[seat]
            hands[player] += 1
            mistakes.setdefault(player, []).extend(each for each in judgement.mistakes if each.seat == seat)
    return tuple(_summed(player, hands[player], own) for player, own in mistakes.items())


def _summed(player: str, hands: int, mistakes: list[Decision]) -> PlayerHabits:
    losses: dict[str, list[float]] = {}
    for mistake in mistakes:
        losses.setdefault(_habit_of(mistake), []).append(mistake.loss)
    habit = max(losses, key=lambda habit: sum(losses[habit]), default="")
    own, lost = losses.get(habit, []), sum(mistake.loss for mistake in mistakes)
    return PlayerHabits(player, hands, len(mistakes), lost / hands, habit, len(own), sum(own))


def _habit_of(mistake: Decision) -> str:
    in_play = "following with the wrong card" if mistake.view.trick else "choosing the wrong lead"
    return mistake.habit or _BY_PHASE.get(mistake.view.phase, in_play)
