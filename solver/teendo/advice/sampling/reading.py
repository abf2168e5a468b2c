"""Deals weighted by how well they explain what the other players chose. ext/playouts/reading.pxd has the model."""

from array import array
from collections.abc import Sequence
from functools import reduce
from math import fsum
from operator import or_

from teendo.advice.policy.engine import YES, Dealer, FastHand
from teendo.advice.policy.state import move_of, unseen_discarder
from teendo.advice.sampling.sampler import NO_DEAL, WORDS_A_DEAL, Deals, Sample, Sampler
from teendo.core.cards import SUITS
from teendo.core.errors import InputError
from teendo.deals.dealing import chance
from teendo.game.actions import Action, Verb, happened
from teendo.game.view import View

LIGHTEST = 0.02  #: Where every deal is listed, the least that one weighs beside the likeliest.


class Reader:
    def __init__(self, view: View, sampler: Sampler, hand: FastHand, seed: int) -> None:
        self._view, self._seed, self._ready = view, seed, False
        self._dealer = Dealer(hand, sampler.past, sampler.placings.table(), view.hand.bits, _choices(view, sampler))

    def draw(self, stream: str, numbers: range) -> Deals:
        """Return the deals with these numbers. Each stream has its own."""
        # With no seed, so that every seed draws from the same deals. Two threads may both do it, and find the same.
        self._ready = self._ready or self._dealer.learn_what_is_likely(0)
        words, weights = array("Q", [0]) * (WORDS_A_DEAL * len(numbers)), array("d", [0]) * len(numbers)
        key = chance("read", self._seed, stream) % 2**64
        if not (self._ready and self._dealer.draw(key, numbers.start, words, weights)):
            raise InputError(NO_DEAL)
        return Deals(self._view.rules, weights, words=words)

    def weighted(self, samples: Sequence[Sample]) -> Deals:
        seatings = [self._dealer.weigh(sample.hands, sum(sample.aside)) for sample in samples]
        likelihoods = list(map(fsum, seatings))
        top = max(likelihoods) or 1
        weights = array("d", [max(each / top, LIGHTEST) for each in likelihoods])
        return Deals(self._view.rules, weights, samples=samples, seatings=seatings)


def _choices(view: View, sampler: Sampler) -> dict[str, object]:
    clues, discarder = sampler.clues, unseen_discarder(view)
    earlier, later = _moved_since_the_call(view)
    cards = [] if view.rules.piles else [card.bit for card in view.played]  # Which lay where is no longer known.
    pulled_unseen = any(event.verb == Verb.PULL and not event.cards for event in view.events)
    return {
        "viewer": view.seat,
        "call": _call(view),
        "earlier": earlier,
        "later": later | view.sand.bits,
        "discarder": discarder,
        "sand": view.sand.bits,
        "may_hold": sampler.allowed[discarder],
        "may_discard": sampler.allowed[clues.aside],
        "fixed": reduce(or_, (bound.cards for bound in sampler.bounds if bound.place in (discarder, clues.aside)), 0),
        "expected": clues.known[-1] if pulled_unseen else [0, 0, 0],
        "card_count": len(cards),
        "cards": cards + [0] * (48 - len(cards)),
    }


def _call(view: View) -> int:
    """Return another caller's move, or 0. A typed view may not say what was called before a full caught."""
    if view.seat == view.rules.caller:
        return 0
    if happened(view.events, Verb.DEFER):
        return YES
    named = (event.suit for event in view.events if event.verb == Verb.TRUMP)
    suit = next(named, view.trump if view.caught is None else None)
    return move_of(Action("trump", suit=suit)) if suit in SUITS else 0


def _moved_since_the_call(view: View) -> tuple[int, int]:
    """Return the cards that the caller was seen to lose, and those that were not among the first."""
    earlier = later = 0
    for event in view.events:
        if event.verb in (Verb.DEFER, Verb.PULL, Verb.RETURN):
            fresh = event.cards.bits & ~(earlier | later)
            if event.source == view.rules.caller:
                earlier |= fresh
            else:
                later |= fresh
    return earlier, later
