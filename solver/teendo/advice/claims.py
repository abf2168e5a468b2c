"""Claims: whether a seat takes all the rest, however the unseen cards lie. ext/playouts/claim.pxi has the search."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Unpack

from teendo._playouts import Claimer
from teendo.advice.evaluators import ending_of
from teendo.advice.policy import game_of
from teendo.advice.sampler import Sample, Sampler
from teendo.core.cards import CARD_OF_BIT, SUIT_NUMBER, Card, Hand, Suit, symbols
from teendo.core.errors import InputError
from teendo.core.words import counted
from teendo.deals.deal import Deal, Pile
from teendo.deals.dealing import chance
from teendo.deals.placings import Placings, each_bit
from teendo.game.actions import Phase
from teendo.game.phases.play import playable
from teendo.game.view import View
from teendo.solving.asking import Asking, Told, given_view
from teendo.solving.engine import can_take
from teendo.told.sides import HalfSeenView

PATIENCE = 2_000_000  #: Cards tried.
MOST_LISTED = 20_000
_TRIES = 200  # Layouts.
_SOLVED = 12


@dataclass(frozen=True)
class Claim:
    view: View
    holds: bool | None  #: None if that could not be decided.
    #: If it holds: the seat's cards in an order that takes every trick. Only the first is sure to be right whatever
    #: the others throw, so ask again after each trick.
    line: tuple[Card, ...] = ()
    layout: Deal | None = None  #: If it fails: hands that beat it, as they were when the open trick began.
    is_a_guess: bool = False  #: That layout beats one line, and the other lines lose to others.

    def __str__(self) -> str:
        rest = f"all {counted(left, 'tricks')}" if (left := self.view.tricks_left) > 1 else "the last trick"
        if self.holds:
            return f"The claim holds: {symbols(self.line) or 'the card played'} takes {rest}, however the cards lie."
        if self.holds is None:
            return "The claim could not be decided: play on, and ask again."
        reason = "it takes a guess, and one line loses" if self.is_a_guess else "no line takes them"
        return f"The claim of {rest} fails: {reason} if the cards lie like this."


def claim(view: Told, trump: str | None = None, **asking: Unpack[Asking]) -> Claim:
    """Tell whether a seat takes all the rest, from what it knows alone. `view` is a `View`, or any told hand."""
    view, limits = given_view(view, trump, asking)
    if view.phase != Phase.PLAY:
        raise InputError("a claim is made in the play, after the trump and all else that comes before the first lead")
    if view.trump == Suit.MISERE:
        raise InputError("a claim is of all the tricks that are left, which nobody wants in misère")
    if isinstance(view, HalfSeenView):
        raise InputError("a claim needs your own cards and every card played to be named")
    sampler = Sampler(view)
    try:
        holds, line, beating = _search(view, sampler)
        if holds:
            return Claim(view, True, line)
        with limits.searcher(view.rules) as searcher:
            tried, left = chain(islice(beating, _SOLVED), map(sampler.draw, range(_SOLVED))), view.tricks_left
            sample = next((one for one in tried if not can_take(searcher, ending_of(view, one), view.seat, left)), None)
        limits.check()
        if sample:
            return Claim(view, False, layout=_deal_of(view, sample))
        # The search goes card by card, and what happened before the first lead may rule out more layouts than that.
        moved = any(event.cards or event.other is not None for event in view.events)
        if moved and sampler.candidates > MOST_LISTED:
            return Claim(view, None)
        holds, line, beating = _search(view, sampler, sampler.every() if moved else ())
    except TimeoutError:
        return Claim(view, None)
    return Claim(view, True, line) if holds else Claim(view, False, (), _deal_of(view, next(beating)), True)


def _search(
    view: View, sampler: Sampler, only: Sequence[Sample] = ()
) -> tuple[bool, tuple[Card, ...], Iterator[Sample]]:
    """Return whether the claim holds, the seat's cards in one play, and layouts in which that play can happen."""
    seats, clues, trick = view.rules.seats, sampler.clues, view.trick
    others = [(view.seat + step) % seats for step in range(1, seats)]
    turns = [view.seat_of(place) for place in range(len(view.played) - len(trick), len(view.played))]
    covering, places = sum(tops.bits for tops in view.covering), [*others, seats]
    sight: dict[str, object] = {
        "mine": playable(view).bits,
        "shown": view.face_up[others[0]].bits if view.face_up else 0,
        "out": clues.unseen,
        "may": [*[*(clues.allowed[seat] for seat in others), 0][:2], clues.allowed[seats]],
        "room": [*[*(clues.sizes[seat] for seat in others), 0][:2], clues.sizes[seats]],
        "had": [0, 0, 0],
        "covering": covering,
        "my_tops": (my_tops := view.covering[view.seat].bits if view.covering else 0),
        "bare": covering & Hand(trick).bits,
        "led": trick[0].bit if trick else 0,
        "best": trick[view.ranking.winner(trick)].bit if trick else 0,
        "turn": others.index(view.to_act) if view.to_act in others else 2,
        "placed": len(trick),
        "is_mine": bool(trick) and turns[view.ranking.winner(trick)] == view.seat,
        "have_played": view.seat in turns,
    }
    layouts = array("Q", [sample.hands[seat] for sample in only for seat in others])
    holds, play, may = Claimer(game_of(view.rules), SUIT_NUMBER[view.ranking.trump], sight, layouts, PATIENCE).decide()
    under = {top: card for card, top in play if top}
    own = playable(view).bits | sum(card for top, card in under.items() if top & my_tops)
    allowed = dict(zip(places, [*may[: seats - 1], may[2]], strict=True))

    def beating() -> Iterator[Sample]:
        yield from (sample for sample in only if not any(sample.hands[seat] & ~allowed[seat] for seat in others))
        placings = Placings(clues.unseen, [allowed.get(place, 0) for place in range(seats + 1)], clues.sizes)
        for number in range(_TRIES):
            *hands, aside = placings.numbered(chance("claim", number) % placings.total)
            hands[view.seat] = view.hand.bits
            if sampler.past.can_end_in(hands, aside):
                rest = each_bit(aside & ~sum(under.values()))
                piles = [under.get(top.bit) or next(rest) for tops in view.covering for top in tops]
                yield Sample(tuple(hands), (*piles, *rest), 0)

    return holds, tuple(CARD_OF_BIT[card] for card, top in play if card & own and not top), beating()


def _deal_of(view: View, sample: Sample) -> Deal:
    ending = ending_of(view, sample)
    every = [Pile(CARD_OF_BIT[top], CARD_OF_BIT[under]) for top, under in ending.piles]
    piles = [[pile for pile in every if pile.top.bit & own] for own in ending.hands]
    hands = (Hand.from_bits(own) - Hand(chain(*piled)) for own, piled in zip(ending.hands, piles, strict=True))
    return Deal(view.rules, tuple(hands), piles=tuple(map(tuple, piles)), players=view.players)
