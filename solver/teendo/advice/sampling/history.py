"""The events before the first lead, as steps to take back from the hands in a deal.

One unseen pull moves one card, however many might have moved; a puller keeps cards of the returned suit; a reply
is the top of its suit at the time. ext/playouts/history.pxd checks all this, last step first.
"""

from collections.abc import Iterator

from teendo.advice.policy.engine import NOBODY, Past
from teendo.advice.sampling.clues import MOVES, Clues, ends_of
from teendo.core.cards import FULL_PACK, above_lowest
from teendo.game.actions import Event, Verb, cards_moved, happened
from teendo.game.view import View

Undoing = dict[str, object]
_SEEN, _UNSEEN_PULL, _UNSEEN_EXCHANGE = range(3)


def past_of(view: View, clues: Clues) -> Past:
    played = [0, 0, 0]
    for place, card in enumerate(view.played):
        played[view.seat_of(place)] |= card.bit
    steps = _undoing_pulls(view, clues) if view.rules.pulling else _undoing_exchange(view, clues)
    suits = [cards.bits for cards in view.ranking.suits.values()]
    return Past(list(steps), view.rules.keep_in_suit, suits, played, _kitty(view, clues))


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
        "own": seat == view.seat,
        "discarded": happened(view.events, Verb.DISCARD),
        "taken_first": view.rules.kitty_first,
        "taker_gave": any(gift.seat == seat for gift in _unseen_gifts(view)),
        "shown": cards_moved(view.events, Verb.TAKE if seat == view.seat else Verb.SHOW, seat).bits,
        "certain": 0 if seat == view.seat else clues.barred_before_kitty & FULL_PACK,
        "never": clues.would_be_shown | sum(clues.known[at]),
    }
