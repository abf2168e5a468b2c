"""What the review of a hand comes as."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Unpack

from teendo.core.cards import Card
from teendo.core.errors import InputError, quoted
from teendo.core.rules import OfAGame, Rules
from teendo.deals.position import Position
from teendo.game.standing import Standing
from teendo.review.punishment import punishing_cards
from teendo.review.verdicts import Verdict, explain
from teendo.solving.guarantee_results import Result
from teendo.solving.limits import LimitKeywords, Limits
from teendo.told.hand import ToldHand

if TYPE_CHECKING:
    from teendo.review.decisions import Decision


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
    _told: ToldHand | None = field(default=None, compare=False)  #: It says who saw what.

    @property
    def rules(self) -> Rules:
        return self.position.rules

    def explain(self, verdict: Verdict) -> str:
        """Return one of this review's verdicts in plain words."""
        return explain(verdict, self.players, self.needs)

    @cached_property
    def mistakes(self) -> tuple["Decision", ...]:
        """The choices that were wrong on what their players knew, the worst first, as `judge` finds them.

        They are worked out when first read.
        """
        from teendo.review.judgement import judge  # It loads the advice.

        return judge(self).mistakes

    def punishment(self, verdict: Verdict, **keywords: Unpack[LimitKeywords]) -> tuple[Card, ...]:
        """Return the few cards that follow one which lost a sure trick, if the others make the most of it."""
        limits, end = Limits(**keywords), self.position
        if verdict not in self.cards:
            raise InputError(f"punishment takes one of this review's cards, not {quoted(verdict)}")
        if not verdict.cost:
            return ()
        played = end.played[: self.cards.index(verdict) + 1]
        after = Position.start(end.deal, end.trump, leader=end.leaders[0], played=played)
        return punishing_cards(after, verdict.seat, verdict.after, limits)

    def __repr__(self) -> str:
        costly = sum(verdict.cost > 0 for verdict in self.cards)
        return f"<Review of {self.game}: {len(self.cards)} cards, of which {costly} cost tricks>"
