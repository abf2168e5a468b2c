"""Every choice of a hand, judged on what its player knew."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Unpack

from teendo.core.cards import Suit
from teendo.core.errors import IllegalActionError, InputError, quoted
from teendo.core.players import check_names
from teendo.core.rules import Rules
from teendo.deals.deal import Deal
from teendo.deals.remembered.memory import recall
from teendo.game.actions import CHANCE_VERBS, Action, Phase
from teendo.game.records.remembered import RememberedRecord
from teendo.game.refusals import refusal
from teendo.game.view import View
from teendo.review.decisions import Decision, explain
from teendo.review.hand_review import Review
from teendo.review.hands import number_to_review, review_hand
from teendo.review.hindsight import Hindsight, second_looks
from teendo.review.judging import judge_choices, worst_first
from teendo.review.losses import read_effort
from teendo.review.stand_ins import Remembered, judge_fillings, remembered_deal, remembered_hand
from teendo.review.steps import Step, choices_made
from teendo.solving.limits import LimitKeywords, Limits, Progress


@dataclass(frozen=True, repr=False)
class Judgement:
    players: tuple[str, ...]  #: By seat.
    seats: tuple[int, ...]  #: Whose choices were judged.
    decisions: tuple[Decision, ...]  #: In the order made. A forced card is no decision.
    hindsight: tuple[Hindsight, ...]  #: Those of them that cost a sure trick, if all the cards are known.
    notes: tuple[str, ...]  #: What was not judged and why, in sentences.

    @property
    def mistakes(self) -> tuple[Decision, ...]:
        """The worst first."""
        return worst_first(self.decisions)

    def explain(self, decision: Decision) -> str:
        """Return who chose what, and what it lost. A mistake's reason is its `why`."""
        return explain(decision, self.players)

    def __repr__(self) -> str:
        return f"<Judgement of {len(self.decisions)} choices; mistakes: {len(self.mistakes)}>"


def judge(
    hand: Review | RememberedRecord | str | Deal | Iterable[tuple[View, str | Action]] | None,
    trump: str | None = None,
    *,
    played: str | Iterable[str] = (),
    game: str | Rules | None = None,
    leader: int = 0,
    players: Sequence[str] | None = None,
    number: int | None = None,
    seat: int | None = None,
    samples: int | None = None,
    seed: int = 0,
    **keywords: Unpack[LimitKeywords],
) -> Judgement:
    """Judge each choice on what its player knew, or only those of `seat`.

    `hand` is a review; or views with the actions taken; or, with a `trump`, as much of a deal as is remembered, such
    as `seat`'s cards alone; or the `record` of a `HalfRememberedError`, with the hand's `number`, by default the last.
    `samples` is the most deals for one choice. If the time runs out, a note says so.
    """
    limits, (samples, seed) = Limits(**keywords), read_effort(samples, seed)
    if number is not None and not isinstance(hand, RememberedRecord):
        raise InputError("number picks a hand of a half-remembered record: for any other, use review_hand")
    if trump is not None:
        memory = recall(hand, trump, played=played, game=game, leader=leader, seat=seat, players=players)
        if not memory.seats:
            raise InputError("nobody's whole hand is remembered: give one, or name the seat whose choices to judge")
        names = check_names(players or memory.players or None, memory.rules.seats)
        return judge_remembered(remembered_deal(memory, names), seat, samples, seed, limits, limits.progress)
    if played or game or leader or players or hand is None or isinstance(hand, str | Deal):
        raise InputError("to judge a deal, give its trump too; played, game, leader and players go only with those")
    if isinstance(hand, RememberedRecord):
        number = number_to_review(hand.examples[0], number)
        if number in hand.seats:
            return judge_remembered(remembered_hand(hand, number), seat, samples, seed, limits, limits.progress)
        hand = review_hand(hand.examples[0], number, cards_only=True, within=limits)
    if isinstance(hand, Review):
        steps, names = list(hand._steps()), hand.players
    else:
        steps = _read_steps(hand)
        names = steps[0][0].players or check_names(None, steps[0][0].rules.seats)
    rules = hand.rules if isinstance(hand, Review) else steps[0][0].rules
    seats = tuple(range(rules.seats)) if seat is None else (rules.check_seat(seat),)
    choices = [made for made in choices_made(steps) if made.view.seat in seats]
    decisions = tuple(judge_choices(choices, samples, seed, limits, limits.progress))
    if not isinstance(hand, Review):
        return Judgement(names, seats, decisions, (), _out_of_time(decisions, limits))
    notes = *_not_known(hand.position.deal, steps, seats), *_out_of_time(decisions, limits)
    return Judgement(names, seats, decisions, second_looks(hand, decisions, seed), notes)


def judge_remembered(
    hand: Remembered, seat: int | None, samples: int, seed: int, limits: Limits, progress: Progress | None
) -> Judgement:
    seats = tuple(hand.whole_hands) if seat is None else (hand.deal.rules.check_seat(seat),)
    if not seats:
        return Judgement(hand.players, (), (), (), ("Nobody's whole hand is remembered.",))
    decisions = tuple(judge_fillings(hand, seats, samples, seed, limits, limits.progress))
    notes = list(_not_known(hand.deal, hand.fillings[0], seats))
    if any(card.startswith("?") for card in hand.written) or not set(seats) <= set(hand.whole_hands):
        notes.append("A choice is passed over if it depends on what a ? was, and after a ? no reason is given.")
    return Judgement(hand.players, seats, decisions, (), (*notes, *_out_of_time(decisions, limits)))


def _read_steps(given: object) -> list[Step]:
    pairs = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else []
    if not pairs or not all(isinstance(it, tuple | list) and len(it) == 2 and isinstance(it[0], View) for it in pairs):
        raise InputError(
            f"judge takes a Review, a deal and its trump, or pairs of a View and its action, not {quoted(given)}"
        )
    steps = [(view, Action.parse(action)) for view, action in pairs]
    for view, action in steps:
        if view.rules != steps[0][0].rules:
            raise InputError(f"the views must be of one game, not of {steps[0][0].rules} and {view.rules}")
        if (Action(action.verb) if action.verb in CHANCE_VERBS else action) not in view.legal:
            raise IllegalActionError(refusal(view, action))
    return steps


def _not_known(deal: Deal, steps: Sequence[Step], seats: tuple[int, ...]) -> Iterable[str]:
    rules = deal.rules
    if not deal.is_whole:
        yield "An ending is judged only with all the cards in view: what its players had seen is not known."
    elif rules.caller in seats and not any(
        view.phase == Phase.TRUMP or view.trump == Suit.NO_TRUMP for view, _ in steps
    ):
        yield f"The call is not judged: that needs a record of the {rules.call_cards} cards on which it was made."


def _out_of_time(decisions: Sequence[Decision], limits: Limits) -> tuple[str, ...]:
    left = sum(not (decision.mistake or decision.sound) for decision in decisions) if limits.reached else 0
    return (f"The time ran out, with {left} of {len(decisions)} choices not settled.",) if left else ()
