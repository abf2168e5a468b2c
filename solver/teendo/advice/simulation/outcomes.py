"""What a simulation comes as."""

from collections.abc import Sequence
from dataclasses import dataclass

from teendo.advice.weighing.estimates import plain_estimate
from teendo.core.cards import Hand, Suit
from teendo.core.rules import OfAGame, Rules


@dataclass(frozen=True)
class Distribution:
    """Each seat's tricks in the whole hand, over many deals. Every tuple is by seat."""

    chances: tuple[tuple[float, ...], ...]  #: Of no tricks, of one, and so on up to all of them.
    tricks: tuple[float, ...]  #: The mean.
    margins: tuple[float, ...]  #: How far the mean may be off, with 95% confidence.
    makes_quota: tuple[float, ...]
    samples: int


def distribution(rules: Rules, deals: Sequence[Sequence[int]], exhaustive: bool) -> Distribution:
    """`deals` are the tricks by seat in each."""
    seats, count = list(zip(*deals, strict=True)), len(deals)
    return Distribution(
        chances=tuple(tuple(own.count(tricks) / count for tricks in range(rules.tricks + 1)) for own in seats),
        tricks=tuple(sum(own) / count for own in seats),
        margins=tuple(0.0 if exhaustive else min(plain_estimate(own).margin, rules.tricks) for own in seats),
        makes_quota=tuple(
            sum(tricks >= quota for tricks in own) / count for own, quota in zip(seats, rules.quotas, strict=True)
        ),
        samples=count,
    )


@dataclass(frozen=True)
class Outcome:
    """What follows one trump, or one card under that trump."""

    trump: Suit
    lead: Hand  #: The next card, and any that do the same job. Empty if its player chooses freely.
    real: Distribution  #: The tricks taken when teendo's own player sits in every seat, and sees only that hand.
    open: Distribution | None  #: The tricks guaranteed with all cards open. None if time allowed no deal.


@dataclass(frozen=True, repr=False)
class Simulation(OfAGame):
    rules: Rules
    deal: str  #: What was known, in standard spelling.
    players: tuple[str, ...]  #: The labels before the hands, if each had one.
    conditions: tuple[str, ...]  #: Those of `where`, in words.
    to_play: int | None  #: Whose cards the outcomes are for, if they go by lead.
    #: One for each suit as trump. Or, with a trump given, one for it and then one for each lead, the best first.
    outcomes: tuple[Outcome, ...]
    seed: int  #: Ask again with it for the same answer.
    exhaustive: bool  #: Every deal that fits was played.
    timed_out: bool
    notes: tuple[str, ...]  #: What a player should be told along with the figures, in sentences.

    def __repr__(self) -> str:
        rows = (
            f"{' '.join(outcome.lead) or outcome.trump}: {' '.join(f'{own:.1f}' for own in outcome.real.tricks)}"
            for outcome in self.outcomes
        )
        return f"<Simulation of {self.game}, tricks by seat after {', '.join(rows)}>"
