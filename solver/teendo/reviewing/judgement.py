"""Every choice of a hand, judged on what its player knew."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Unpack

from teendo.advice.plans import named_plans
from teendo.advice.reasons.choosing import unit
from teendo.core.errors import IllegalActionError, InputError, quoted
from teendo.core.players import check_names
from teendo.game.actions import Action, Phase
from teendo.game.state import refusal
from teendo.game.view import View
from teendo.reviewing.costs import Verdict
from teendo.reviewing.decisions import (
    MISTAKE,
    SURE,
    Decision,
    Made,
    Taken,
    choices_made,
    decide,
    judge_choices,
    read_effort,
)
from teendo.reviewing.review import Review
from teendo.solving.asking import Asking, Told, given_view, split_keywords, trump_of
from teendo.told.fillings import Fillings
from teendo.told.hand import ToldHand
from teendo.told.reading import tell
from teendo.told.sides import Side


@dataclass(frozen=True, repr=False)
class Judgement:
    players: tuple[str, ...]  #: By seat.
    seats: tuple[int, ...]  #: Whose choices were judged.
    decisions: tuple[Decision, ...]  #: In the order made. A forced card is no decision.
    notes: tuple[str, ...]  #: What was not judged and why, in sentences.

    @property
    def mistakes(self) -> tuple[Decision, ...]:
        """The worst first."""
        return tuple(sorted((each for each in self.decisions if each.mistake), key=lambda each: -each.loss))

    def explain(self, decision: Decision) -> str:
        """Return who chose what, and what it lost. A mistake's reason is its `why`."""
        who, chosen, best = self.players[decision.seat], decision.say(decision.action), decision.say(decision.best)
        opening = f"Trick {decision.trick}: {who}'s {chosen}" if decision.trick else f"{who}: {chosen}"
        if decision.kind == SURE and decision.loss < MISTAKE:
            return f"{opening} put a sure {decision.sure} tricks at risk; {best} was better."
        if decision.mistake:
            return f"{opening} lost {decision.loss:.1f} {unit(decision.view)}; {best} was better."
        if decision.sound:
            return f"{opening} was sound, on what they knew."
        if decision.best == decision.action:
            return f"{opening} could not be judged from {decision.samples:,} deals."
        return f"{opening} was a close choice: {best} may have been better by {decision.loss:.1f}."

    def __repr__(self) -> str:
        return f"<Judgement of {len(self.decisions)} choices; mistakes: {len(self.mistakes)}>"


def judge(
    hand: Told, trump: str | None = None, *, samples: int | None = None, seed: int = 0, **asking: Unpack[Asking]
) -> Judgement:
    """Judge each choice on what its player knew, or only those of `seat`.

    `hand` is a review; or views with the actions taken; or anything that `tell` takes, however little of it is
    remembered. `number` picks a hand of a match, by default the last.
    `samples` is the most deals for one choice. If the time runs out, a note says so.
    """
    (said, limits), (samples, seed) = split_keywords(asking), read_effort(samples, seed)
    if isinstance(hand, Iterable) and not isinstance(hand, str | Mapping) and trump is None:
        steps = _read_steps(hand)
        rules, names = steps[0][0].rules, steps[0][0].players or check_names(None, steps[0][0].rules.seats)
        seat = said.get("seat")
        seats, notes = tuple(range(rules.seats)) if seat is None else (rules.check_seat(seat),), list[str]()
    else:
        number = said.pop("number", None)  # After `seat`, so that a name follows its player.
        with limits.heeded():
            told = tell(hand, trump, **said).hand(number)
            trump_of(told)
            names, (seats, steps, notes) = told._names, _steps_in(told)
    choices = [made for made in choices_made(steps) if made.view.seat in seats]
    if isinstance(hand, Review):
        choices = [made._replace(verdict=_costly_verdict(hand, made.view, made.plan[0])) for made in choices]
    decisions = judge_choices(choices, samples, seed, limits)
    if limits.reached and (left := sum(not (decision.mistake or decision.sound) for decision in decisions)):
        notes.append(f"The time ran out, with {left} of {len(decisions)} choices not settled.")
    return Judgement(names, seats, tuple(decisions), tuple(notes))


def why(
    view: Told, choice: str | Action, *, samples: int | None = None, seed: int = 0, **asking: Unpack[Asking]
) -> Decision:
    """Judge one choice of the seat to act in a view or any told hand. If it is worse than the best, say why."""
    seen, limits = given_view(view, asking.pop("trump", None), asking)  # type: ignore[typeddict-item]
    [plan] = named_plans(seen, [choice])
    decision = decide(Made(seen, plan), *read_effort(samples, seed), limits, explained=True)
    limits.let_interrupt_through()
    return decision


def _steps_in(told: ToldHand) -> tuple[tuple[int, ...], list[Taken], list[str]]:
    """Return whose choices can be judged, those choices in the order made, and what the player should be told."""
    rules, seats = told.rules, tuple(range(told.rules.seats))
    if told.tricks < rules.tricks:
        note = "An ending is judged only with all the cards in view: what its players had seen is not known."
        return seats if told.seat is None else (told.seat,), [], [note]
    known = seats if told.open() else Fillings(told).seats
    if not (seats := known if told.seat is None else (told.seat,)):
        if not told._in_full:
            raise InputError("nobody's whole hand is remembered: give one, or name the seat whose choices to judge")
        return (), [], ["Nobody's whole hand is remembered."]
    sides = [Side(told, seat, asks=False) for seat in seats]
    made = sorted((each for side in sides for each in side.choices()), key=lambda each: each[0])
    steps = [(view, action) for _, view, action in made]
    notes = list(dict.fromkeys(note for side in sides for note in side.notes))
    is_their_call = rules.caller in seats and told.trump in rules.contracts
    if is_their_call and not any(view.phase == Phase.TRUMP for view, _ in steps):
        needed = f"a record of the {rules.call_cards} cards on which it was made"
        notes.append(f"The call is not judged: that needs {needed}.")
    if any(card.startswith("?") for card in told.played) or not set(seats) <= set(known):
        notes.append("A choice is passed over if it depends on what a ? was, and after a ? no reason is given.")
    return seats, steps, notes


def _costly_verdict(review: Review, view: View, action: Action) -> Verdict | None:
    """A review calls a full caught a trump, and leaving the sand a discard."""
    verdict = None
    if view.phase == Phase.PLAY:
        verdict = review.cards[len(view.played)]
    elif view.phase in (Phase.SAND, Phase.DISCARD):
        verdict = review.discard
    elif action.verb == ("trump" if review.caught is None else "caught"):
        verdict = review.call
    return verdict if verdict and verdict.cost else None


def _read_steps(given: Iterable[Any]) -> list[Taken]:
    pairs, wanted = list(given), "a Review, a deal and its trump, or pairs of a View and its action"
    if not pairs or not all(isinstance(it, tuple | list) and len(it) == 2 and isinstance(it[0], View) for it in pairs):
        raise InputError(f"judge takes {wanted}, not {quoted(given)}")
    steps = [(view, Action.parse(action)) for view, action in pairs]
    for view, action in steps:
        if view.rules != steps[0][0].rules:
            raise InputError(f"the views must be of one game, not of {steps[0][0].rules} and {view.rules}")
        if action.blind not in view.legal:
            raise IllegalActionError(refusal(view, action))
    return steps


# What each player's mistakes add up to over a match.

#: For a mistake whose reason shows no habit.
_BY_PHASE = {
    Phase.GIVE: "choosing the wrong gifts",
    Phase.TRUMP: "calling the wrong suit",
    Phase.REDEAL: "misjudging a new deal",
    Phase.OWE: "misjudging whether to owe a trick",
    Phase.PULL: "not pulling",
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
    habit: str  #: The costliest of those that came more than once, or empty.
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
    habit = max((habit for habit in losses if len(losses[habit]) > 1), key=lambda habit: sum(losses[habit]), default="")
    own, lost = losses.get(habit, []), sum(mistake.loss for mistake in mistakes)
    return PlayerHabits(player, hands, len(mistakes), lost / hands, habit, len(own), sum(own))


def _habit_of(mistake: Decision) -> str:
    in_play = "following with the wrong card" if mistake.view.trick else "choosing the wrong lead"
    return mistake.habit or _BY_PHASE.get(mistake.view.phase, in_play)
