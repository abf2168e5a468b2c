"""Judging a half-remembered hand, in which other cards stand in for those that nobody named.

Several fillings of the gaps are tried. A choice is a mistake only if it is one in all of them, and nothing that is said
about it may rest on a stand-in.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from teendo.advice.reasons.choosing import GAIN, Rival, only_the_gain
from teendo.advice.reasons.words import cards_of
from teendo.core.cards import NO_CARDS, Hand
from teendo.deals.deal import Deal
from teendo.deals.remembered.marks import small_cards
from teendo.deals.remembered.memory import Memory
from teendo.game.records.remembered import RememberedRecord
from teendo.review.decisions import Decision, masked, spelled
from teendo.review.judging import judge_choices
from teendo.review.steps import Made, Step, choices_made, steps_in_deal, steps_in_match
from teendo.solving.limits import Limits, Progress

FILLINGS = 6


@dataclass(frozen=True)
class Remembered:
    deal: Deal  #: One of the fillings'.
    players: tuple[str, ...]
    fillings: Sequence[Sequence[Step]]
    written: Sequence[str]  #: Each card played: "KS", "xS" or "?".
    named: Hand  #: Every card that is named anywhere.
    whole_hands: Sequence[int]  #: The seats whose cards are all named or small.


def remembered_deal(memory: Memory, players: tuple[str, ...]) -> Remembered:
    ends = memory.examples(FILLINGS)
    fillings = [list(steps_in_deal(replace(end.deal, kitty=NO_CARDS), end, players)) for end in ends]
    named = memory.rules.pack if memory.certain else memory.named
    cards = ends[0].played if memory.certain else memory.written
    return Remembered(ends[0].deal, players, fillings, cards, named, replace(memory, seat=None).seats)


def remembered_hand(record: RememberedRecord, number: int) -> Remembered:
    start, _ = next(record.examples[0].history(number))
    assert start.deal is not None
    fillings = [list(steps_in_match(state, number)) for state in record.examples]
    known = record.written[number], record.named[number], record.seats[number]
    return Remembered(start.deal, start.view().players, fillings, *known)


def judge_fillings(
    hand: Remembered, seats: Sequence[int], samples: int, seed: int, limits: Limits, progress: Progress | None
) -> list[Decision]:
    """Judge the first filling, and the others only where that shows a mistake."""
    turns = [own for own in _turns(hand) if own[0].view.seat in seats]
    firsts = judge_choices([own[0] for own in turns], samples, seed, limits, progress)
    again = [made for own, first in zip(turns, firsts, strict=True) if first.mistake for made in own[1:]]
    judged = dict(zip(again, judge_choices(again, samples, seed, limits), strict=True))
    return [
        _agreed(hand, [first, *(judged[made] for made in own[1:] if first.mistake)])
        for own, first in zip(turns, firsts, strict=True)
    ]


def _turns(hand: Remembered) -> list[list[Made]]:
    """Return each choice that is the same in every filling, with the different views that it may have had."""
    turns: dict[object, list[Made]] = {}
    for steps in hand.fillings:
        counts: Counter[object] = Counter()
        for made in choices_made(steps):
            view = made.view
            unnamed = view.rules.pack - hand.named
            forgotten = view.phase == "play" and hand.written[len(view.played)].startswith("?")
            if forgotten or cards_of(made.plan) & unnamed - small_cards(view.rules):
                continue
            key = view.seat, view.phase, len(view.leaders), *(spelled(action, unnamed) for action in made.plan)
            counts[key] += 1
            turns.setdefault((key, counts[key]), []).append(made)
    return [list(dict.fromkeys(own)) for own in turns.values() if len(own) == len(hand.fillings)]


def _agreed(hand: Remembered, decisions: list[Decision]) -> Decision:
    """Return one decision for the fillings that were judged."""
    loss, samples = fmean(each.loss for each in decisions), sum(each.samples for each in decisions)
    bests = Counter(each.best for each in decisions)
    typical = max(decisions, key=lambda each: bests[each.best])
    view = typical.view
    unnamed = (view.hand | Hand(view.played)) - hand.named
    margin = max(abs(each.loss - loss) + each.margin for each in decisions)
    decision = replace(typical, loss=loss, margin=margin, samples=samples, _unnamed=unnamed)
    own_cards_known = view.seat in hand.whole_hands
    if not decisions[0].mistake:
        return replace(decision, sound=decision.sound and own_cards_known)
    if not all(each.mistake for each in decisions) or (typical.best.cards & unnamed and not own_cards_known):
        return replace(decision, mistake=False, sound=False, why="", kind="", habit="")
    if own_cards_known and typical.kind != GAIN and _reason_holds(hand, typical, decisions):
        return replace(decision, why=masked(typical.why, unnamed))
    gain = only_the_gain(view, (typical.best,), Rival((typical.action,), loss))
    return replace(decision, why=masked(gain.text, unnamed), kind=GAIN, habit="")


def _reason_holds(hand: Remembered, typical: Decision, decisions: list[Decision]) -> bool:
    """Return whether it is true however the gaps are filled. After a ?, nothing is sure of the cards that are out."""
    view = typical.view
    earlier = hand.written[: len(view.played)]
    if any(card.startswith("?") for card in earlier):
        return False
    doubtful = small_cards(view.rules) - hand.named - view.hand - Hand(view.played)
    gaps = {card.suit for card in (view.hand | Hand(view.played)) - hand.named}
    if any(card.suit in gaps and card.symbol in typical.why for card in doubtful):
        return False
    return all(each.kind == typical.kind for each in decisions if each.best == typical.best)
