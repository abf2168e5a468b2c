"""Conditions on the cards that the seats hold now, put in terms of the cards that one seat cannot see."""

from collections.abc import Iterator, Sequence

from teendo.advice.sampling.clues import Clues
from teendo.core.cards import SUITS, Hand, symbols
from teendo.deals.facts import Fact, clash_text, clashing
from teendo.deals.placings import Bound, Placings
from teendo.game.view import View


def on_unseen_cards(where: Sequence[Fact], view: View) -> Iterator[Bound]:
    for (place, cards, least, most), _ in where:
        seen = view.hand.bits if place == view.seat else 0
        seen |= view.face_up[place].bits if place < len(view.face_up) else 0
        yield Bound(place, cards, least - (seen & cards).bit_count(), most - (seen & cards).bit_count())


def why_impossible(where: Sequence[Fact], view: View, clues: Clues) -> str | None:
    """Name the conditions that no deal meets. None if the view is impossible without them."""

    def possible(facts: Sequence[Fact]) -> int:
        return Placings(clues.unseen, clues.allowed, clues.sizes, on_unseen_cards(facts, view)).total

    clash = clashing(where, possible)
    if not clash:
        return None
    (place, cards, least, _), _ = clash[0]
    if len(clash) == 1 and least and place < view.rules.seats:
        refusal, named = f"this cannot be true: {clash[0].text}", Hand.from_bits(cards)
        if named <= Hand(view.played):
            return f"{refusal}. {symbols(named)} has been played, and conditions are about the cards held now"
        if shown_out := [suit for suit in SUITS if suit in view.voids[place] and named <= view.ranking.suits[suit]]:
            return f"{refusal}. That seat did not follow {shown_out[0].word}"
    text = clash_text(clash, clues.unseen, "the unseen cards include")
    return f"no deal fits what seat {view.seat} holds and has seen, as {text}"
