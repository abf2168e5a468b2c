"""What a player should be told along with the figures."""

from collections.abc import Iterator
from typing import NamedTuple

from teendo.advice.weighing.methods import Method
from teendo.advice.weighing.open_hand import OpenCards
from teendo.advice.weighing.plans import SHORTLISTED
from teendo.game.actions import Phase
from teendo.game.view import View
from teendo.solving.limits import Limits
from teendo.told.sides import HalfSeenView


class WorkDone(NamedTuple):
    """What became of the deals."""

    samples: int
    planned: int
    timed_out: bool
    abandoned: int
    unfinished: int


def notes_for(view: View, method: Method, effort: WorkDone, ready: bool, limits: Limits) -> Iterator[str]:
    if not ready:
        yield "No answer yet: too little was done for the figures to mean anything."
    if isinstance(view, HalfSeenView) and view.note:
        yield view.note
    if method.name == "open":
        yield "Each deal was solved as if everyone could see every card, which flatters a strong hand."
        if _decisions_follow(view):
            yield "The pulls, gifts, calls and discards still to come were made by teendo's own player."
    if view.phase in SHORTLISTED:
        yield "Only a shortlist was compared, made from the lowest cards of each suit, and any you named."
    if effort.timed_out:
        why = "It was stopped" if limits.stop.is_set() else "Time ran out"
        yield f"{why} after {effort.samples:,} of {effort.planned:,} deals, so another run may differ."
    if effort.abandoned:
        yield f"Left out: {effort.abandoned} being solved just then, likelier to be hard deals than easy ones."
    if effort.unfinished and isinstance(evaluator := (method.ways or [method])[0].evaluator, OpenCards):
        seconds = evaluator.patience
        yield (
            f"In {effort.unfinished:,} of the deals a search was cut short (each has {seconds:.2g} s). "
            "What it had proved was used, and the intervals are wider by what it had not."
        )


def _decisions_follow(view: View) -> bool:
    """Return whether anything is left to decide between this choice and the first lead."""
    if view.phase in (Phase.PLAY, Phase.SAND, Phase.DISCARD):
        return False
    pulls = sum(debt.tricks for debt in view.debts) - (view.phase == Phase.RETURN)
    return bool(view.rules.kitty_size or pulls or view.phase == Phase.REDEAL)
