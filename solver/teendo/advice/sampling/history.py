"""Whether the events before the first lead can have ended in given hands.

One unseen pull moves one card, however many might have moved; a puller keeps cards of the returned suit; a reply
is the top of its suit at the time. `History` checks all this by taking the events back, last first.
"""

from collections.abc import Iterator, Sequence
from itertools import product

from teendo.advice.sampling.clues import MOVES, Clues, ends_of
from teendo.advice.sampling.placings import each_bit, partitions
from teendo.core.cards import SUIT_MASK, SUITS, above_lowest
from teendo.game.actions import Event, Verb, happened
from teendo.game.view import View

Hands = tuple[int, ...]
_LANES = [SUIT_MASK[suit] for suit in SUITS]


class History:
    def __init__(self, view: View, clues: Clues) -> None:
        self._view, self._clues, self._events = view, clues, view.events
        self._suits = [cards.bits for cards in view.ranking.suits.values()]
        self._played = [0] * view.rules.seats
        for place, card in enumerate(view.played):
            self._played[view.seat_of(place)] |= card.bit
        self._moves = [at for at, event in enumerate(view.events) if event.verb in (*MOVES, Verb.DEFER)]
        self._unseen_moves = [at for at in self._moves if not view.events[at].cards]
        #: False when the clues alone say everything.
        self.matters = bool(self._moves)

    def can_end_in(self, hands: Sequence[int], aside: int) -> bool:
        """Return whether the hands now, with these cards out of play, can be reached. They must fit the clues."""
        at_first_lead = tuple(hand | played for hand, played in zip(hands, self._played, strict=True))
        if self._view.rules.pulling:
            return self._undo_pulls(len(self._moves), at_first_lead, set())
        return any(map(self._undo_exchange, self._before_kitty(at_first_lead, aside)))

    def _undo_pulls(self, steps: int, hands: Hands, dead_ends: set[tuple[int, ...]]) -> bool:
        """Take back the first `steps` moves."""
        while steps:
            steps -= 1
            event = self._events[self._moves[steps]]
            if not event.cards:
                earlier = self._before_unseen_pull(self._moves[steps], hands, dead_ends)
                return any(self._undo_pulls(steps - 1, before, dead_ends) for before in earlier)
            if event.verb == Verb.DEFER:
                return not event.cards.bits & ~hands[event.seat]
            source, target = ends_of(event)
            if event.cards.bits & ~hands[target]:
                return False
            if event.verb == Verb.RETURN and not self._keeps_suit(hands[source], event.cards.bits):
                return False
            hands = _moved(hands, event.cards.bits, target, source)
        return True

    def _keeps_suit(self, hand: int, returned: int) -> bool:
        keep = self._view.rules.keep_in_suit
        return any(suit & returned and (suit & hand).bit_count() >= keep for suit in self._suits)

    def _before_unseen_pull(self, at: int, hands: Hands, dead_ends: set[tuple[int, ...]]) -> Iterator[Hands]:
        """Yield the hands before the pull that event `at` ends, trying one card of each kind."""
        puller, victim = ends_of(self._events[at])
        known, pulls = self._clues.known[at], (self._unseen_moves.index(at) + 1) // 2
        strays = max((known[puller] & hands[victim]).bit_count(), (known[victim] & hands[puller]).bit_count())
        owners = (known[victim], ~(known[puller] | known[victim]), known[puller])
        kinds = [owner & suit for owner, suit in product(owners, self._suits)]
        shape = (at, *((hands[puller] & kind).bit_count() for kind in kinds))
        if strays > pulls or shape in dead_ends:
            return
        dead_ends.add(shape)  # Unless the search ends here in success.
        for returned in _one_of_each(hands[victim], kinds[::-1]):
            if self._keeps_suit(hands[puller], returned):
                for drawn in _one_of_each(hands[puller], kinds):
                    yield _moved(_moved(hands, returned, victim, puller), drawn, puller, victim)

    def _before_kitty(self, hands: Hands, aside: int) -> Iterator[Hands]:
        """Yield the hands before the discard and the kitty: enough of them that one fits the exchange if any does."""
        view, clues = self._view, self._clues
        dealer = view.rules.caller
        taken = next((at for at, event in enumerate(self._events) if event.verb == Verb.TAKE), None)
        if taken is None:
            yield hands
            return
        with_kitty = hands[dealer] | aside if happened(self._events, Verb.DISCARD) else hands[dealer]
        kitties = [self._events[taken].cards.bits]
        if dealer != view.seat:
            possible = with_kitty if view.rules.kitty_first else hands[dealer]
            shown = sum(event.cards.bits for event in self._events if event.verb == Verb.SHOW)
            certain = shown | with_kitty & clues.barred_before_kitty
            free = possible & ~certain & ~clues.would_be_shown & ~sum(clues.known[taken])
            # Unseen replies are easiest to explain if the giver had kept high cards, and the other player low ones.
            giver = bool(self._unseen_moves) and self._events[self._unseen_moves[0]].seat == dealer
            lanes = [sorted(each_bit(free & lane), reverse=not giver) for lane in _LANES]
            counts = partitions(view.rules.kitty_size - certain.bit_count(), [len(lane) for lane in lanes])
            kitties = [certain + sum(sum(lane[:n]) for lane, n in zip(lanes, each, strict=True)) for each in counts]
        for kitty in kitties:
            yield tuple(with_kitty & ~kitty if seat == dealer else hand for seat, hand in enumerate(hands))

    def _undo_exchange(self, hands: Hands) -> bool:
        for giver in dict.fromkeys(event.seat for event in reversed(self._events) if event.verb == Verb.GIVE):
            # A giver's cards all go out before any reply, so its unseen dealings lie between the two.
            for event in self._seen(Verb.REPLY, giver):
                cards = event.cards.bits
                held_higher = event.seat != self._view.seat and hands[event.seat] & above_lowest(cards)
                if cards & ~hands[giver] or held_higher:
                    return False
                hands = _moved(hands, cards, giver, event.seat)
            unseen = [at for at in self._unseen_moves if self._events[at].verb == Verb.GIVE]
            if unseen and self._events[unseen[0]].seat == giver:
                before = self._before_unseen_exchange(unseen, hands)
                if before is None:
                    return False
                hands = before
            for event in self._seen(Verb.GIVE, giver):
                if event.cards.bits & ~hands[ends_of(event)[1]]:
                    return False
                hands = _moved(hands, event.cards.bits, ends_of(event)[1], giver)
        return True

    def _seen(self, verb: Verb, giver: int) -> list[Event]:
        """Return the gifts from `giver`, or the replies to it, that this seat saw."""
        seen = (event for event in self._events if event.verb == verb and event.cards)
        return [event for event in seen if giver == (event.source if verb == Verb.GIVE else event.target)]

    def _before_unseen_exchange(self, gifts: list[int], hands: Hands) -> Hands | None:
        """Return hands from which these gifts and their reply could have led to `hands`.

        Any of the giver's cards that tops the debtor's suit may have been given and have come straight back.
        So only the cards that the debtor is known to have held need a real swap.
        """
        giver, debtor = ends_of(self._events[gifts[0]])
        known = self._clues.known[gifts[0]][debtor]
        tops = sum(hands[giver] & lane & -(1 << (hands[debtor] & lane).bit_length()) for lane in _LANES)
        won = hands[giver] & known
        if won & ~tops or not won.bit_count() <= len(gifts) <= tops.bit_count():
            return None
        spare = hands[debtor] & ~known
        given = sum(sum(list(each_bit(spare & lane))[: (won & lane).bit_count()]) for lane in _LANES)
        if given.bit_count() < won.bit_count():
            return None
        return _moved(_moved(hands, won, giver, debtor), given, debtor, giver)


def _moved(hands: Hands, cards: int, source: int, target: int) -> Hands:
    after = list(hands)
    after[source] &= ~cards
    after[target] |= cards
    return tuple(after)


def _one_of_each(hand: int, kinds: Sequence[int]) -> Iterator[int]:
    return (cards & -cards for kind in kinds if (cards := hand & kind))
