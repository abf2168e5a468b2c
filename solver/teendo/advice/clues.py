"""Where each card may be, as far as one seat can tell by following the hand from its start."""

from collections.abc import Iterator, Sequence
from typing import cast

from teendo.advice.policy import NOBODY, Past, played_by_seat
from teendo.core.cards import FULL_PACK, SUITS, Hand, above_lowest, symbols
from teendo.deals.placings import Bound, Fact, Placings, clash_text, clashing
from teendo.game.actions import Event, Phase, Verb, cards_moved, happened
from teendo.game.phases.kitty import cards_to_show
from teendo.game.view import View

#: The events in which a card goes from one hand to another.
MOVES = (Verb.GIVE, Verb.REPLY, Verb.PULL, Verb.RETURN)


def ends_of(move: Event) -> tuple[int, int]:
    """Return the seat that lost the cards and the seat that gained them."""
    return cast(tuple[int, int], (move.source, move.target))


class Clues:
    """What can be said card by card. A *place* is a seat's hand or, after those, `aside`.

    Aside are the kitty, sand or discards, and in 7-8 the cards on the table that are not yet seen.
    What can only be said of several cards together is left to `past_of`.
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
            if not self._view.rules.kitty_face_up:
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


# The events before the first lead, as steps to take back from the hands in a deal.
#
# One unseen pull moves one card, however many might have moved; a puller keeps cards of the returned suit; a reply
# is the top of its suit at the time. ext/playouts/history.pxd checks all this, last step first.

Undoing = dict[str, object]
_SEEN, _UNSEEN_PULL, _UNSEEN_EXCHANGE = range(3)


def past_of(view: View, clues: Clues) -> Past:
    steps = _undoing_pulls(view, clues) if view.rules.pulling else _undoing_exchange(view, clues)
    suits = [cards.bits for cards in view.ranking.suits.values()]
    return Past(list(steps), view.rules.keep_in_suit, suits, played_by_seat(view), _kitty(view, clues))


def _step(kind: int, ends: tuple[int, int], **details: object) -> Undoing:
    usual = {"cards": 0, "barred": 0, "returned": False, "known": [0, 0, 0], "count": 0}
    return {"kind": kind, "source": ends[0], "target": ends[1], **usual, **details}


def _undoing_pulls(view: View, clues: Clues) -> Iterator[Undoing]:
    unseen_left = sum(event.verb == Verb.RETURN and not event.cards for event in view.events)
    for at, event in reversed(list(enumerate(view.events))):
        if event.verb == Verb.DEFER:
            yield _step(_SEEN, (event.seat, event.seat), cards=event.cards.bits)
        elif event.verb in MOVES and event.cards:
            yield _step(_SEEN, ends_of(event), cards=event.cards.bits, returned=event.verb == Verb.RETURN)
        elif event.verb == Verb.RETURN:
            yield _step(_UNSEEN_PULL, ends_of(event), known=clues.known[at], count=unseen_left)
            unseen_left -= 1


def _undoing_exchange(view: View, clues: Clues) -> Iterator[Undoing]:
    """A giver's cards all go out before any reply, so its unseen dealings lie between the two."""
    unseen = _unseen_gifts(view)
    for giver in dict.fromkeys(event.seat for event in reversed(view.events) if event.verb == Verb.GIVE):
        for reply in view.events:
            if reply.verb == Verb.REPLY and reply.cards and reply.target == giver:
                higher = 0 if reply.seat == view.seat else above_lowest(reply.cards.bits)
                yield _step(_SEEN, ends_of(reply), cards=reply.cards.bits, barred=higher)
        if unseen and unseen[0].seat == giver:
            known = clues.known[view.events.index(unseen[0])]
            yield _step(_UNSEEN_EXCHANGE, ends_of(unseen[0])[::-1], known=known, count=len(unseen))
        for gift in view.events:
            if gift.verb == Verb.GIVE and gift.cards and gift.seat == giver:
                yield _step(_SEEN, ends_of(gift), cards=gift.cards.bits)


def _unseen_gifts(view: View) -> list[Event]:
    return [event for event in view.events if event.verb == Verb.GIVE and not event.cards]


def _kitty(view: View, clues: Clues) -> dict[str, object]:
    """Return what is known of the cards that were in the kitty."""
    at, taking = next(((at, event) for at, event in enumerate(view.events) if event.verb == Verb.TAKE), (0, None))
    seat = taking.seat if taking else NOBODY
    return {
        "taker": seat,
        "size": view.rules.kitty_size,
        "own": seat == view.seat or bool(view.sand),
        "discarded": happened(view.events, Verb.DISCARD),
        "taken_first": view.rules.kitty_first,
        "taker_gave": any(gift.seat == seat for gift in _unseen_gifts(view)),
        "shown": (view.sand or cards_moved(view.events, Verb.TAKE if seat == view.seat else Verb.SHOW, seat)).bits,
        "certain": 0 if seat == view.seat else clues.barred_before_kitty & FULL_PACK,
        "never": clues.would_be_shown | sum(clues.known[at]),
    }


# Conditions on the cards that the seats hold now, put in terms of the cards that one seat cannot see.


def on_unseen_cards(where: Sequence[Fact], view: View) -> Iterator[Bound]:
    for (place, cards, least, most), _ in where:
        seen = view.hand.bits if place == view.seat else 0
        seen |= view.face_up[place].bits if place < len(view.face_up) else 0
        yield Bound(place, cards, least - (seen & cards).bit_count(), most - (seen & cards).bit_count())


def why_impossible(where: Sequence[Fact], view: View, clues: Clues) -> str | None:
    """Name the conditions that no deal meets. None if the view is impossible without them."""

    def possible(facts: Sequence[Fact]) -> int:
        return Placings(clues.unseen, clues.allowed, clues.sizes, on_unseen_cards(facts, view)).total

    if not (clash := clashing(where, possible)):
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
