"""Telling a choice that was wrong on what its player knew from one that was wrong only in hindsight."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from teendo.advice.advise import advise
from teendo.advice.choices import Advice
from teendo.core.cards import Hand, symbols
from teendo.core.checks import check_progress, whole_number
from teendo.core.errors import InputError, quoted
from teendo.deals.position import Position
from teendo.game.actions import Action, Event, Phase, Verb
from teendo.game.state import GameState
from teendo.game.view import View
from teendo.game.who_sees_what import piles_in_view
from teendo.review.hand_review import Review
from teendo.review.verdicts import Verdict
from teendo.solving.limits import Limits, Progress, Stop

SLIGHT = 0.1  #: Of a trick. A smaller loss is not held against a player.
FEWEST_TO_ACQUIT = 20  #: Deals.
SAMPLES = 6_000
LONGEST_VERDICT = 5.0  #: Seconds, unless `samples` is given.


@dataclass(frozen=True)
class Hindsight:
    """A choice that cost tricks with all the cards in view, judged again on what its player could see."""

    verdict: Verdict
    advice: Advice
    loss: float  #: The expected points by which it fell short of the advice's first choice.
    #: "hindsight" if it was wrong only in hindsight, "knew" if on what the player knew, else "unclear".
    wrong: Literal["hindsight", "knew", "unclear"]

    def __str__(self) -> str:
        best = self.advice.best
        name = best.suit.word if best.suit else symbols(self.advice.choices[0].cards) or f"to {best}"
        if self.wrong == "hindsight":
            return "Wrong only in hindsight: nothing in sight pointed to a better choice."
        if self.wrong == "knew":
            return f"Wrong on what they knew: {name} stood to do better by {self.loss:.1f}."
        return (
            f"Whether it was wrong on what they knew is too close to tell from {self.advice.samples:,} sampled deals."
        )


def hindsight(
    review: Review,
    state: GameState | None = None,
    *,
    samples: int | None = None,
    seed: int = 0,
    progress: Progress | None = None,
    time_limit: float | None = None,
    stop: Stop | None = None,
    threads: int | None = None,
    table_mb: int | None = None,
) -> tuple[Hindsight, ...]:
    """Judge again each choice in `review` that cost something. `samples` is for each, and `time_limit` for all.

    Give the `state` that was reviewed, if there is one: only it knows what was seen before the first lead.
    Without it, only the cards of a whole deal are judged. A call is judged if the cards it was made on are known.
    """
    if not (isinstance(review, Review) and isinstance(state, GameState | None)):
        raise InputError(f"hindsight takes a Review and its GameState, not {quoted(review)} and {quoted(state)}")
    check_progress(progress)
    limits = Limits(time_limit, stop, threads, table_mb)
    count = SAMPLES if samples is None else whole_number(samples, "samples", 1)
    faults = [verdict for verdict in (review.call, review.discard, *review.cards) if verdict and verdict.cost]
    views = dict(_views_in_match(review, state) if state else _views_in_deal(review))
    cases = [(verdict, views[verdict.action]) for verdict in faults if verdict.action in views]
    found = []
    for done, (verdict, view) in enumerate(cases):
        share = max(limits.time_left() / (len(cases) - done), 1e-3)
        chosen = _as_chosen(verdict.action, view)
        own_limits: dict[str, Any] = limits.shared() | {"time_limit": share if samples else min(share, LONGEST_VERDICT)}
        advice = advise(view, consider=chosen, samples=count, seed=seed, **own_limits)
        found.append(_judged(verdict, advice, chosen))
        if progress:
            progress(done + 1, len(cases))
    return tuple(found)


def _as_chosen(action: Action, view: View) -> Action:
    """Return the action that a verdict stands for. A review calls a full caught a trump, and a pass a discard."""
    if view.phase == Phase.CAUGHT:
        return Action("caught", suit=action.suit)
    return Action("pass") if view.phase == Phase.SAND else action


def _judged(verdict: Verdict, advice: Advice, chosen: Action) -> Hindsight:
    choice = advice[chosen]
    loss = advice.choices[0].points - choice.points
    if loss >= SLIGHT:
        return Hindsight(verdict, advice, loss, "unclear" if choice.close else "knew")
    enough = advice.exhaustive or (advice.ready and advice.samples >= FEWEST_TO_ACQUIT)
    return Hindsight(verdict, advice, loss, "hindsight" if enough else "unclear")


def _views_in_match(review: Review, state: GameState) -> Iterator[tuple[Action, View]]:
    for before, action in state.history(review.number):
        view = before.view()
        if action.verb in ("play", "discard"):
            yield action, view
        elif view.phase == Phase.SAND and action.verb == "pass":
            yield Action("discard", view.sand), view
        elif action.verb == "caught" or (
            action.verb == "trump" and review.caught is None and len(view.hand) == view.rules.call_cards
        ):
            yield Action("trump", suit=action.suit), view


def _views_in_deal(review: Review) -> Iterator[tuple[Action, View]]:
    rules, end = review.rules, review.position
    if not end.deal.is_whole:
        return  # What the players of an ending had seen is not known.
    position, discard = Position.start(end.deal, end.trump, leader=end.leaders[0]), review.discard
    for card in end.played:
        seat = position.to_play
        face_up, covering = piles_in_view(position)
        events: tuple[Event, ...] = ()
        if discard and discard.seat == seat:
            put_away = Event(Verb.DISCARD, seat, cards=discard.action.cards, count=rules.kitty_size)
            events = Event(Verb.TAKE, seat, count=rules.kitty_size), put_away
        view = View(
            rules=rules,
            seat=seat,
            phase=Phase.PLAY,
            to_act=seat,
            hand=position.hands[seat] & end.deal.hands[seat],
            trump=end.trump,
            leader=end.leaders[0],
            played=position.played,
            events=events,
            face_up=face_up,
            covering=covering,
        )
        yield Action("play", Hand([card])), view
        position = position.play(card)
