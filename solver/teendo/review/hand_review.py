"""What the review of a hand comes as."""

from dataclasses import dataclass

from teendo.core.rules import OfAGame, Rules
from teendo.deals.position import Position
from teendo.game.standing import Standing
from teendo.review.verdicts import Verdict, explain
from teendo.solving.guarantee_results import Result

MOST_MOMENTS = 3


@dataclass(frozen=True, repr=False)
class Review(OfAGame):
    """A hand, or as much of it as was played. Every tuple that has an entry for each player is by seat."""

    position: Position  #: After the last card played.
    players: tuple[str, ...]
    #: What each seat had to win: its quota, changed by tricks owed or a full caught. None if it has no such aim.
    needs: tuple[int | None, ...]
    start: Result  #: At the first lead.
    cards: tuple[Verdict, ...]
    call: Verdict | None = None
    discard: Verdict | None = None
    caught: int | None = None  #: The seat that went full caught.
    number: int = 1  #: Of the hand in its match.
    standing: Standing | None = None  #: The match after this hand, if the hand is whole and finished.

    @property
    def rules(self) -> Rules:
        return self.position.rules

    @property
    def moments(self) -> tuple[Verdict, ...]:
        """The few choices that mattered most, in the order made: lost quotas, then lost tricks, then gifts."""
        verdicts = [verdict for verdict in (self.call, self.discard, *self.cards) if verdict]
        telling = [verdict for verdict in verdicts if verdict.cost or verdict.made_safe]
        telling.sort(key=lambda it: (it.threw_away_quota, bool(it.made_safe and it.cost), it.cost), reverse=True)
        return tuple(verdict for verdict in verdicts if verdict in telling[:MOST_MOMENTS])

    def explain(self, verdict: Verdict) -> str:
        """Return one of this review's verdicts in plain words."""
        return explain(verdict, self.players, self.needs)

    def __repr__(self) -> str:
        costly = sum(verdict.cost > 0 for verdict in self.cards)
        return f"<Review of {self.game}: {len(self.cards)} cards, of which {costly} cost tricks>"
