"""A hand as one player sees it happen: what to ask them at each step, in the referee's order.

The referee needs every card, so this follows its stages without it. The rules still come from those stages and from
the player's `View`, and tests/web/test_my_cards.py holds the two together in every game and option.
"""

from collections.abc import Generator, Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

import teendo
from teendo import Action, Card, Hand, Phase
from teendo.game.actions import PASS, Event, Verb
from teendo.game.phases import calling, exchange, full_caught, kitty, play
from teendo_cli.service.keys import Json

_NO_CARDS = Hand()


class Prompt(NamedTuple):
    """A step is one of the `choices`, or the `verb` with from `least` to `most` of the `cards`."""

    text: str
    verb: str = ""
    cards: Hand = _NO_CARDS
    least: int = 1
    most: int = 1
    choices: tuple[str, ...] = ()
    phase: Phase | None = None
    question: Json | None = None  #: If the step is the player's own decision, the keys of `make_view`.


T = TypeVar("T")
#: Yields each prompt, and is sent the step that answers it.
Steps = Generator[Prompt, str, T]


class MyHand:
    """What one seat has seen so far. It grows as `steps()` is run."""

    def __init__(self, rules: teendo.Rules, seat: int, players: Sequence[str], up: Sequence[int] | None) -> None:
        self.rules, self.seat, self.players = rules, seat, players
        self.debts = teendo.Standing.start(rules, up=up).debts
        self.up = list(up or [0] * rules.seats)
        self.hand = self.sand = self.discard = self.out_of_play = _NO_CARDS
        self.trump: teendo.Suit | None = None
        self.caught: int | None = None
        self.played: list[Card] = []
        self.events: list[Event] = []
        self.face_up = [_NO_CARDS] * rules.seats if rules.piles else []
        self.covering = list(self.face_up)
        self.piles: list[dict[Card, Card]] = [{} for _ in self.face_up]  #: Each top card, with what was under it.

    def view(self, phase: Phase = Phase.PLAY, seat: int | None = None) -> teendo.View:
        """Return what is open to all, as the view of a seat that is to act. Another seat's has no hand."""
        seat = self.seat if seat is None else seat
        return teendo.View(
            rules=self.rules,
            seat=seat,
            phase=phase,
            to_act=seat,
            hand=self.hand if seat == self.seat else _NO_CARDS,
            trump=self.trump,
            leader=play.first_leader(self.rules, self.caught),
            played=tuple(self.played),
            events=tuple(self.events),
            face_up=tuple(self.face_up),
            covering=tuple(self.covering),
        )

    @property
    def unseen(self) -> Hand:
        """The cards that may be in another hand, or face down."""
        on_table = Hand([*self.played, *(card for cards in self.face_up for card in cards)])
        return self.rules.pack - self.hand - self.discard - self.out_of_play - on_table

    def steps(self) -> Steps[None]:
        rules = self.rules
        size = rules.tricks - 2 * rules.piles
        first = rules.call_cards if self.seat == rules.caller else size
        text = f"Tap your {size} cards." if first == size else f"Tap the {first} cards on which you name trump."
        self.hand = yield from self._see(text, "hand", self.unseen, first)
        if rules.exchange:
            yield from self._exchange()
        yield from self._call()
        if rest := size - len(self.hand):
            self.hand |= yield from self._see(f"Tap your other {rest} cards.", "hand", self.unseen, rest)
        if (
            rules.no_trump_no_deal
            and (yield from self._decide(Phase.REDEAL, "You may ask for a new deal.")).verb == "redeal"
        ):
            return
        if rules.pulling:
            for debtor, creditor, tricks in self.debts:
                for _ in range(tricks):
                    yield from self._pull(debtor, creditor)
        if rules.kitty_size:
            yield from self._sand() if rules.kitty_face_up else self._kitty()
        for seat in range(len(self.face_up)):
            text = f"Tap {self._whose(seat)} {rules.piles} face-up cards."
            self.face_up[seat] = self.covering[seat] = yield from self._see(text, "shown", self.unseen, rules.piles)
        for _ in range(rules.tricks):
            yield from self._trick()

    def _exchange(self) -> Steps[None]:
        for giver, debts in groupby(self.debts, key=lambda debt: debt.creditor):
            gifts = {}
            for receiver, _, tricks in debts:
                gifts[receiver] = yield from self._gifts(giver, receiver, tricks)
            for receiver, given in sorted(gifts.items()):
                if given:
                    yield from self._reply(giver, receiver, given)

    def _gifts(self, giver: int, receiver: int, most: int) -> Steps[Hand]:
        """Return the cards given, if this seat saw them."""
        given = _NO_CARDS
        least = 0 if PASS in self.view(Phase.GIVE, giver).legal else most
        if giver == self.seat:
            for left in range(most, 0, -1):
                action = yield from self._decide(Phase.GIVE, f"Which card do you give {self.players[receiver]}?")
                if action == PASS:
                    # Declining leaves no event, so the debt is struck off.
                    self.up[giver] -= left
                    self.up[receiver] += left
                    break
                self._note(Verb.GIVE, giver, receiver, action.cards)
                given |= action.cards
        elif receiver == self.seat:
            text = f"Tap the cards that {self.players[giver]} gave you."
            if given := (yield from self._see(text, "give", self.unseen, most, least)):
                self._note(Verb.GIVE, giver, receiver, given)
        else:
            text = f"How many cards did {self.players[giver]} give {self.players[receiver]}?"
            step = yield Prompt(text, choices=tuple(f"gave {count}" for count in range(least, most + 1)))
            if count := int(step.split()[1]):
                self.events.append(Event(Verb.GIVE, giver, receiver, count=count))
        return given

    def _reply(self, giver: int, receiver: int, given: Hand) -> Steps[None]:
        name = self.players[receiver]
        if receiver == self.seat:
            cards = exchange.highest(self.hand, given)
        else:
            offered = Hand(card for card in self.unseen if card in exchange.highest(given | Hand([card]), given))
            cards = yield from self._see(f"Tap the cards that {name} handed back.", "reply", offered, len(given))
            if cards != exchange.highest(given | cards, given):
                raise teendo.InputError(f"{name} must hand back their top card of the suit for each card given")
        self._note(Verb.REPLY, receiver, giver, cards)

    def _call(self) -> Steps[None]:
        caller = self.rules.caller
        texts = "Name trump.", f"What did {self.players[caller]} call?"
        action = yield from self._act(caller, Phase.TRUMP, *texts)
        if action.verb == "defer":
            turned = yield from self._see(
                "Tap the cards that were turned up.", "turned", self.unseen, calling.SECOND_PACKET
            )
            self._note(Verb.DEFER, caller, cards=turned)
            self.hand |= turned if caller == self.seat else _NO_CARDS
            action = yield from self._act(caller, Phase.TRUMP, *texts)
        self.trump = action.suit

    def _pull(self, debtor: int, creditor: int) -> Steps[None]:
        victim, puller = self.players[debtor], self.players[creditor]
        if self.rules.owing_tricks:
            texts = f"Owe {puller} a trick, or be pulled from?", f"What did {victim} choose?"
            if (yield from self._act(debtor, Phase.OWE, *texts)).verb == "owe":
                self._note(Verb.OWE, debtor, creditor)
                return
        if creditor == self.seat:
            drawn = yield from self._see(f"Tap the card that you drew from {victim}.", "pull", self.unseen)
            self._note(Verb.PULL, creditor, debtor, drawn)
            action = yield from self._decide(Phase.RETURN, f"Hand a card back to {victim}.")
            self._note(Verb.RETURN, creditor, debtor, action.cards)
        elif debtor == self.seat:
            drawn = yield from self._see(f"Tap the card that {puller} drew from you.", "pull", self.hand)
            self._note(Verb.PULL, creditor, debtor, drawn)
            back = yield from self._see(f"Tap the card that {puller} handed back.", "return", self.unseen - drawn)
            self._note(Verb.RETURN, creditor, debtor, back)
        else:
            self.events.append(Event(Verb.PULL, creditor, debtor, count=1))

    def _sand(self) -> Steps[None]:
        rules = self.rules
        self.sand = yield from self._see("Tap the cards of the sand.", "sand", self.unseen, rules.kitty_size)
        for seat in full_caught.bidders(rules) if rules.full_caught else ():
            texts = "Do you go full caught?", f"Did {self.players[seat]} go full caught?"
            if suit := (yield from self._act(seat, Phase.CAUGHT, *texts)).suit:
                self.events.append(Event(Verb.CAUGHT, seat, suit=suit))
                self.trump, self.caught = suit, seat
                break
        taker = kitty.taker(rules, self.caught)
        texts = "Do you take the sand?", f"Did {self.players[taker]} take the sand?"
        action = yield from self._act(taker, Phase.SAND, *texts)
        self._note(Verb(action.verb), taker)
        if action == PASS:
            self.out_of_play = self.sand
        elif taker == self.seat:
            self.hand |= self.sand
            yield from self._discard()

    def _kitty(self) -> Steps[None]:
        rules, dealer = self.rules, self.rules.caller
        if dealer == self.seat:
            if not rules.kitty_first:
                yield from self._discard()
            self.hand |= yield from self._see("Tap the cards of the kitty.", "kitty", self.unseen, rules.kitty_size)
            if rules.kitty_first:
                yield from self._discard()
        elif offered := kitty.cards_to_show(self.events, dealer, self.seat) & self.unseen:
            text = f"Tap any cards that {self.players[dealer]} showed you from the kitty."
            if shown := (yield from self._see(text, "show", offered, rules.kitty_size, least=0)):
                self._note(Verb.SHOW, dealer, self.seat, shown)

    def _discard(self) -> Steps[None]:
        self.discard = (yield from self._decide(Phase.DISCARD, "Tap the cards that you discard.")).cards
        self.hand -= self.discard

    def _trick(self) -> Steps[None]:
        uncovered: list[tuple[int, Card]] = []
        for _ in range(self.rules.seats):
            view = self.view()
            seat = view.seat_of(len(self.played))
            if seat == self.seat:
                card = (yield from self._decide(Phase.PLAY, "Your turn: tap the card that you play.")).card
            else:
                text = f"Tap the card that {self.players[seat]} {'played' if view.trick else 'led'}."
                [card] = yield from self._see(text, "", self._playable(view, seat))
            self.played.append(card)
            self.hand -= Hand([card])
            if self.face_up:
                self.face_up[seat] -= Hand([card])
                uncovered += [(seat, card)] if card in self.covering[seat] else []
            while uncovered and (self.rules.turn_at_once or not self.view().trick):
                yield from self._turn_up(*uncovered.pop(0))

    def _turn_up(self, seat: int, top: Card) -> Steps[None]:
        under = yield from self._see(f"Tap the card that was under {top.symbol}.", "turned", self.unseen)
        self.covering[seat] -= Hand([top])
        self.face_up[seat] |= under
        [self.piles[seat][top]] = under

    def _playable(self, view: teendo.View, seat: int) -> Hand:
        """Return the cards that another seat may play, for all that this one knows."""
        hidden = Hand(card for card in self.unseen if view.ranking.suit_of(card) not in view.voids[seat])
        shown = self.face_up[seat] if self.face_up else _NO_CARDS
        possible = shown | hidden if view.hand_sizes[seat] else shown
        return Hand(card for card in possible if card in view.ranking.legal(shown | Hand([card]), view.trick))

    def _see(self, text: str, verb: str, cards: Hand, most: int = 1, least: int | None = None) -> Steps[Hand]:
        step = yield Prompt(text, verb, cards, most if least is None else least, most)
        return Hand(step.removeprefix(verb).split())

    def _act(self, seat: int, phase: Phase, if_mine: str, if_theirs: str) -> Steps[Action]:
        if seat == self.seat:
            return (yield from self._decide(phase, if_mine))
        legal = self.view(phase, seat).legal
        if len(legal) == 1:
            return legal[0]
        return Action.parse((yield Prompt(if_theirs, choices=tuple(map(str, legal)), phase=phase)))

    def _decide(self, phase: Phase, text: str) -> Steps[Action]:
        """Ask for the player's own decision. One that is forced and moves no card is not asked for."""
        question = self._question(phase)
        legal = teendo.make_view(game=self.rules, **question).legal
        if len(legal) == 1 and not legal[0].cards:
            return legal[0]
        choices = tuple(str(action) for action in legal if not action.cards)
        cards = Hand({card for action in legal for card in action.cards})
        verb, count = ("" if phase == Phase.PLAY else legal[0].verb, len(legal[0].cards)) if cards else ("", 1)
        return Action.parse((yield Prompt(text, verb, cards, count, count, choices, phase, question)))

    def _question(self, phase: Phase) -> Json:
        on_piles = zip(self.face_up, self.covering, strict=True) if phase == Phase.PLAY else ()
        sides = [" ".join(f"{card}(?)" if card in tops else card for card in up | tops) or "-" for up, tops in on_piles]
        return {
            "seat": self.seat,
            "phase": phase,
            "hand": list(self.hand),
            "trump": self.trump,
            "played": list(self.played),
            "events": list(map(_as_typed, self.events)),
            "up": list(self.up),
            "sand": list(self.sand),
            "discard": list(self.discard),
            "face_up": " / ".join(sides),
        }

    def _note(self, verb: Verb, seat: int, other: int | None = None, cards: Hand = _NO_CARDS) -> None:
        event = Event(verb, seat, other, cards, len(cards))
        self.events.append(event)
        if self.seat == event.source:
            self.hand -= cards
        elif self.seat == event.target:
            self.hand |= cards

    def _whose(self, seat: int) -> str:
        return "your" if seat == self.seat else f"{self.players[seat]}'s"


def _as_typed(event: Event) -> str:
    what: list[str] = [event.suit] if event.suit else [*event.cards] or ["?"] * event.count
    opposite = [] if event.other is None else ["from" if event.verb == Verb.PULL else "to", str(event.other)]
    return " ".join([f"{event.seat}:", event.verb, *what, *opposite])
