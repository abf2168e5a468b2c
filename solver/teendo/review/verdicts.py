"""One choice as a review judges it, and that in plain words."""

from collections.abc import Sequence
from dataclasses import dataclass

from teendo.core.cards import Card
from teendo.game.actions import Action
from teendo.solving.guarantee_results import Result

_MOST_NAMED = 3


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


def explain(verdict: Verdict, players: Sequence[str], needs: Sequence[int | None]) -> str:
    name, choice = players[verdict.seat], verdict.action.subject
    safe = " and ".join(f"{players[seat]}'s {needs[seat]}" for seat in verdict.made_safe)
    helped = " and ".join(players[seat] for seat in verdict.helped)
    gift = f"made {safe} safe" if safe else f"helped {helped}" if helped else ""
    if verdict.trick and not verdict.cost:
        return f"Trick {verdict.trick}: {name}'s {choice} {gift or 'gave up no sure trick'}."
    opening = {
        "play": f"Trick {verdict.trick}: {name}'s {choice}",
        "trump": f"With all the cards in view, {name}'s trump, {choice},",
        "discard": f"With all the cards in view, {name}'s discard of {choice}",
    }[verdict.action.verb]
    if not verdict.cost:
        return f"{opening} was as good as any: it made sure of {verdict.after}."
    tricks = "a trick" if verdict.cost == 1 else f"{verdict.cost} tricks"
    quota = f" and put the {needs[verdict.seat]} needed at risk" if verdict.threw_away_quota else ""
    *others, last = (action.subject for action in verdict.better[:_MOST_NAMED])
    better = f"{', '.join(others)} or {last}" if others else last
    keeps = f"{better[0].upper()}{better[1:]} would have made sure of {verdict.before}, not {verdict.after}."
    return f"{opening} cost {tricks}{quota}. {keeps}{f' It {gift}.' if gift else ''}"
