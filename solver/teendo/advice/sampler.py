"""Drawing the cards that a seat cannot see: evenly from all that fit its view, or weighed by what the others chose."""

from array import array
from collections.abc import Sequence
from functools import reduce
from math import factorial, fsum
from operator import or_
from typing import NamedTuple

from teendo.advice.clues import Clues, on_unseen_cards, past_of, why_impossible
from teendo.advice.policy import YES, Dealer, FastHand, move_of, unseen_discarder
from teendo.core.errors import InputError
from teendo.core.rules import Rules
from teendo.deals.dealing import chance, permuted, shuffled
from teendo.deals.placings import Fact, Placings, each_bit, narrowed
from teendo.game.actions import Action, Verb, happened
from teendo.game.view import View

# Deals drawn exactly uniformly from those that fit a seat's view.
#
# A deal here is where the unseen cards lie *now*. It fits if some legal course of the hand ends in it and shows this
# seat just what it saw. Here all such deals are equally likely; a `Reader` weighs them by what the others chose.

MOST_TRIES = 20_000
WORDS_A_DEAL = 5  #: Three hands, the cards aside, and luck.
NO_DEAL = "no deal fits what this seat knows: check the cards, their order and who played or passed them"


class Sample(NamedTuple):
    hands: tuple[int, ...]  #: Words by seat; in 7-8, without the cards on the table.
    aside: tuple[int, ...]  #: The other unseen cards, one word each. In 7-8 their order is part of the deal.
    luck: int  #: A large random number, for chance events that are still to come.


class Deals:
    """Deals with their weights. They come as samples or as the playouts' words, and turn into the other on demand."""

    def __init__(
        self,
        rules: Rules,
        weights: "array[float]",
        *,
        samples: Sequence[Sample] = (),
        words: Sequence[int] = (),
        seatings: Sequence[Sequence[float]] = (),
    ) -> None:
        self.weights = weights
        #: For listed deals: how likely each is in every seating of the policy's styles. A drawn deal has just one.
        self.seatings = seatings
        self._rules, self._samples, self._words = rules, samples, words

    def __getitem__(self, part: range) -> "Deals":
        cut = slice(part.start, part.stop)
        return Deals(self._rules, self.weights[cut], samples=self.samples[cut], seatings=self.seatings[cut])

    @property
    def words(self) -> "array[int]":
        rows = ((*[*hands, 0][:3], sum(aside), luck % 2**64) for hands, aside, luck in self._samples)
        return array("Q", self._words or [word for row in rows for word in row])

    @property
    def samples(self) -> Sequence[Sample]:
        rows = (self._words[at : at + WORDS_A_DEAL] for at in range(0, len(self._words), WORDS_A_DEAL))
        return self._samples or [
            Sample(tuple(hands[: self._rules.seats]), tuple(shuffled(each_bit(aside), luck)), chance("luck", luck))
            for *hands, aside, luck in rows
        ]


class Sampler:
    """For the view of a seat that is to act, and whatever it supposes about the cards that each seat holds now."""

    def __init__(self, view: View, where: Sequence[Fact] = ()) -> None:
        self._view = view
        self.clues = clues = Clues(view)
        self.past = past_of(view, clues)
        #: By place, the unseen cards that it may hold; and the conditions on how many of some cards a place holds.
        self.allowed, self.bounds = narrowed(clues.unseen, clues.allowed, on_unseen_cards(where, view))
        self.placings = Placings(clues.unseen, self.allowed, clues.sizes, self.bounds)
        if not self.placings.total:
            raise InputError(why_impossible(where, view, clues) or NO_DEAL)
        self._orders = factorial(clues.sizes[-1]) if view.rules.piles else 1
        #: The deals that fit the clues, card by card. The history of the hand may rule out some more.
        self.candidates = self.placings.total * self._orders

    def draw(self, *key: object, tries: int = MOST_TRIES) -> Sample:
        """Return the deal that `key` picks. Drawing again until one fits leaves those that fit equally likely."""
        for attempt in range(tries):
            if sample := self._numbered(chance("sample", *key, attempt)):
                return sample
        raise InputError(NO_DEAL)

    def evenly(self, seed: int, stream: str, numbers: range) -> Deals:
        """Return the deals with these numbers, all of one weight. Each stream has its own."""
        samples = [self.draw(seed, *stream.split(), number) for number in numbers]
        return Deals(self._view.rules, array("d", [1]) * len(samples), samples=samples)

    def every(self) -> list[Sample]:
        """Return each deal once."""
        samples = [sample for number in range(self.candidates) if (sample := self._numbered(number))]
        if not samples:
            raise InputError(NO_DEAL)
        return samples

    def _numbered(self, number: int) -> Sample | None:
        number, placing = divmod(number, self.placings.total)
        *hands, aside = self.placings.numbered(placing)
        hands[self._view.seat] |= self._view.hand.bits
        if not self.past.can_end_in(hands, aside):
            return None
        number, order = divmod(number, self._orders)
        cards = permuted(each_bit(aside), order) if self._orders > 1 else each_bit(aside)
        return Sample(tuple(hands), tuple(cards), number)


# Deals weighted by how well they explain what the other players chose. ext/playouts/reading.pxd has the model.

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
    return move_of(Action("trump", suit=suit)) if suit in view.rules.contracts else 0


def _moved_since_the_call(view: View) -> tuple[int, int]:
    """Return the cards that the caller was seen to lose, and those that were not among the first."""
    earlier = later = 0
    for event in view.events:
        in_exchange = event.other is not None and view.rules.caller in (event.seat, event.other)
        if (in_exchange and view.rules.calls_first) or event.verb in (Verb.DEFER, Verb.PULL, Verb.RETURN):
            fresh = event.cards.bits & ~(earlier | later)
            if event.source == view.rules.caller:
                earlier |= fresh
            else:
                later |= fresh
    return earlier, later
