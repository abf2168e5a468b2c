"""Where each card may be, as far as one seat can tell by following the hand from its start."""

from teendo.core.cards import above_lowest
from teendo.game.actions import Event, Phase, Verb, happened
from teendo.game.phases.kitty import cards_to_show
from teendo.game.view import View

#: The events in which a card goes from one hand to another.
MOVES = (Verb.GIVE, Verb.REPLY, Verb.PULL, Verb.RETURN)


def ends_of(move: Event) -> tuple[int, int]:
    """Return the seat that lost the cards and the seat that gained them."""
    source, target = move.source, move.target
    assert source is not None
    assert target is not None
    return source, target


class Clues:
    """What can be said card by card. A *place* is a seat's hand or, after those, `aside`.

    Aside are the kitty, sand or discards, and in 7-8 the cards on the table that are not yet seen.
    What can only be said of several cards together is left to history.py.
    """

    def __init__(self, view: View) -> None:
        rules, self._view = view.rules, view
        self.aside = rules.seats
        self._discards = self.aside + 1  # Apart from the kitty while the dealer may be between the two.
        self.allowed = [rules.pack.bits] * (rules.seats + 2)  #: By place.
        #: Before each event and after the last, by seat: the cards seen to go to that hand and not seen to leave it.
        self.known: list[tuple[int, ...]] = []
        self.barred_before_kitty = 0  #: From the hand of another seat that took the kitty.
        self.would_be_shown = 0  #: To this seat, if found in the kitty.
        if view.sand:
            self._place(view.sand.bits, self.aside)
        known = [0] * rules.seats
        for event in view.events:
            self.known.append(tuple(known))
            if event.cards:
                self._follow_seen(event, known)
            elif event.count:
                self._follow_unseen(event)
        self.known.append(tuple(known))
        discards = self.allowed.pop()
        if happened(view.events, Verb.DISCARD) and happened(view.events, Verb.TAKE):
            self.allowed[self.aside] = discards
        for seat, voids in enumerate(view.voids):
            for suit in voids:
                self.allowed[seat] &= ~view.ranking.suits[suit].bits
        on_table = sum(card.bit for card in view.played) | sum(cards.bits for cards in view.face_up)
        self.unseen = rules.pack.bits & ~view.hand.bits & ~on_table
        self.sizes = self._sizes()  #: How many of the unseen cards each place has.

    def _place(self, cards: int, place: int) -> None:
        self.allowed = [word | cards if at == place else word & ~cards for at, word in enumerate(self.allowed)]

    def _follow_seen(self, event: Event, known: list[int]) -> None:
        cards = event.cards.bits
        holder = event.seat if event.target is None else event.target
        if event.verb == Verb.DISCARD:
            self._place(cards, self._discards)
            return
        self._place(cards, holder)
        known[:] = [word | cards if seat == holder else word & ~cards for seat, word in enumerate(known)]
        if event.verb == Verb.REPLY and holder == self._view.seat:
            self.allowed[event.seat] &= ~above_lowest(cards)

    def _follow_unseen(self, event: Event) -> None:
        allowed = self.allowed
        if event.verb == Verb.DISCARD:
            allowed[self._discards] = allowed[event.seat]
        elif event.verb == Verb.TAKE:
            self.barred_before_kitty = ~allowed[event.seat]
            self.would_be_shown = cards_to_show(self._view.events, event.seat, self._view.seat).bits
            allowed[event.seat] |= allowed[self.aside] & ~self.would_be_shown
        elif event.verb != Verb.GIVE:  # A given card above what a reply ruled out comes straight back.
            source, target = ends_of(event)
            allowed[target] |= allowed[source]

    def _sizes(self) -> list[int]:
        view, rules = self._view, self._view.rules
        sizes = [rules.tricks - 2 * rules.piles] * rules.seats if view.phase == Phase.TRUMP else list(view.hand_sizes)
        sizes[view.seat] -= len(view.hand)
        return [*sizes, self.unseen.bit_count() - sum(sizes)]
