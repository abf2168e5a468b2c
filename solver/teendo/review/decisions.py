"""One choice as it is judged on what its player knew, and that in plain words."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from teendo.advice.reasons.choosing import unit
from teendo.core.cards import NO_CARDS, Hand
from teendo.game.actions import Action, in_words
from teendo.game.view import View
from teendo.review.verdicts import Verdict


@dataclass(frozen=True)
class Decision:
    """A card, a call or any other choice. The gifts to one player are one, and so are the sand and its discard."""

    view: View = field(repr=False)  #: What the player knew.
    action: Action
    best: Action  #: `action` itself, if nothing was found to be better.
    loss: float  #: The tricks that it gave up beside `best`, on average. Points, where full caught or owing is in it.
    margin: float  #: How far `loss` may be off, with 95% confidence.
    samples: int  #: The deals that were tried.
    mistake: bool  #: It lost too much for chance to explain.
    sound: bool  #: It lost next to nothing. A choice that is neither was a small slip, or too close to tell.
    # The rest is empty unless it is a mistake.
    why: str = ""  #: A sentence for the player.
    kind: str = ""  #: Of that reason; "gain" if it says only what `best` gains.
    habit: str = ""  #: Such as "not drawing trumps".
    #: What it cost with all the cards in view, if they are known and it cost anything.
    verdict: Verdict | None = field(default=None, compare=False)
    #: In a half-remembered hand, the cards of `view` that only stand in for those that nobody named.
    _unnamed: Hand = field(default=NO_CARDS, repr=False)

    @property
    def seat(self) -> int:
        return self.view.seat

    @property
    def unlucky(self) -> bool:
        """Whether it was sound, but cost a sure trick as the cards lay."""
        return self.sound and self.verdict is not None

    @property
    def trick(self) -> int | None:
        """From 1. None before the first lead."""
        return len(self.view.leaders) if self.action.verb == "play" else None

    def spell(self, action: Action) -> str:
        """Return `action` or `best` as it is typed. A small card that was not remembered is an x, as in "xS"."""
        return " ".join(f"x{word[1]}" if word in self._unnamed else word for word in str(action).split())

    def say(self, action: Action) -> str:
        """Return `action` or `best` as the subject of a sentence: "K♠", "calling hearts"."""
        return masked(in_words(self.view.phase, (action,)), self._unnamed)


def masked(text: str, unnamed: Hand) -> str:
    for card in unnamed:
        text = text.replace(card.symbol, f"x{card.suit.symbol}")
    return text


def explain(decision: Decision, players: Sequence[str]) -> str:
    who, chosen, best = players[decision.seat], decision.say(decision.action), decision.say(decision.best)
    opening = f"Trick {decision.trick}: {who}'s {chosen}" if decision.trick else f"{who}: {chosen}"
    if decision.mistake:
        return f"{opening} lost {decision.loss:.1f} {unit(decision.view)}; {best} was better."
    if decision.sound:
        return f"{opening} was sound, on what they knew."
    if decision.best == decision.action:
        return f"{opening} could not be judged from {decision.samples:,} deals."
    return f"{opening} was a close choice: {best} may have been better by {decision.loss:.1f}."
