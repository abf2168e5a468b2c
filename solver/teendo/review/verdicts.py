"""What a review finds."""

from dataclasses import dataclass

from teendo.core.cards import Card
from teendo.core.rules import Rules
from teendo.deals.position import Position
from teendo.game.actions import Action
from teendo.game.standing import Standing
from teendo.review import wording
from teendo.solving.guarantee_results import Result

MOST_MOMENTS = 3


@dataclass(frozen=True)
class Verdict:
    """One card, trump or discard, judged by the tricks that its player could guarantee."""

    action: Action
    seat: int
    before: int  #: The player's guarantee with the best choice.
    after: int  #: The player's guarantee with the choice made.
    better: tuple[Action, ...] = ()  #: If it cost anything: choices that would have cost nothing.
    threw_away_quota: bool = False
    # The rest is for cards only.
    trick: int | None = None  #: From 1.
    result: Result | None = None  #: Every seat's guarantee after the card.
    helped: tuple[int, ...] = ()  #: The seats whose guarantee it raised.
    made_safe: tuple[int, ...] = ()  #: Those of them whose quota it made safe.

    @property
    def cost(self) -> int:
        return self.before - self.after

    @property
    def card(self) -> Card:
        return self.action.card


@dataclass(frozen=True, repr=False)
class Review:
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
    def game(self) -> str:
        return self.rules.game

    @property
    def moments(self) -> tuple[Verdict, ...]:
        """The few choices that mattered most, in the order made: lost quotas, then lost tricks, then gifts."""
        verdicts = [verdict for verdict in (self.call, self.discard, *self.cards) if verdict]
        telling = [verdict for verdict in verdicts if verdict.cost or verdict.made_safe]
        telling.sort(key=lambda it: (it.threw_away_quota, bool(it.made_safe and it.cost), it.cost), reverse=True)
        return tuple(verdict for verdict in verdicts if verdict in telling[:MOST_MOMENTS])

    def explain(self, verdict: Verdict) -> str:
        """Return one of this review's verdicts in plain words."""
        return wording.explain(verdict, self.players, self.needs)

    def __repr__(self) -> str:
        costly = sum(verdict.cost > 0 for verdict in self.cards)
        return f"<Review of {self.game}: {len(self.cards)} cards, of which {costly} cost tricks>"
