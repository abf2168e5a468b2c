"""A hand as one player sees it happen at a real table: what to ask them at each step. The phases give the order."""

from collections.abc import Generator
from dataclasses import replace
from itertools import product
from typing import NamedTuple, TypeVar

from teendo.core.cards import NO_CARDS, SUITS, Card, Hand, Suit
from teendo.core.errors import InputError
from teendo.core.marks import UNKNOWN, Mark, marks_of
from teendo.core.tricks import ranking
from teendo.deals.deal import Deal, Pile
from teendo.game.actions import PASS, Action, Event, Phase, Verb, cards_moved, happened
from teendo.game.phases import exchange, kitty, play
from teendo.game.table import SECOND_PACKET
from teendo.game.view import View
from teendo.told.events import with_steps
from teendo.told.hand import Step, ToldHand, on_the_table, plays_of
from teendo.told.replay import Replay


class Prompt(NamedTuple):
    """A step is one of the `choices`, or the `verb` with from `least` to `most` of the `cards`."""

    text: str
    verb: str = ""
    cards: Hand = NO_CARDS
    least: int = 1
    most: int = 1
    choices: tuple[str, ...] = ()
    phase: Phase | None = None
    is_own: bool = False  #: The step is the player's own decision.

    def takes(self, step: str) -> bool:
        if step in self.choices:
            return True
        cards = step.split()
        if not self.cards or (self.verb and cards[:1] != [self.verb]):
            return False
        cards = cards[1:] if self.verb else cards
        return self.least <= len(cards) <= self.most and len({*cards} & {*self.cards}) == len(cards)


T = TypeVar("T")
#: Yields each prompt, and is sent the step that answers it.
Steps = Generator[Prompt, str, T]
#: For a choice that is made in the open: what its player is asked, and what the others are.
_QUESTIONS = {
    Phase.TRUMP: ("Name trump.", "What did {who} call?"),
    Phase.OWE: ("Owe {other} a trick, or be pulled from?", "What did {who} choose?"),
    Phase.CAUGHT: ("Do you go full caught?", "Did {who} go full caught?"),
    Phase.SAND: ("Do you take the sand?", "Did {who} take the sand?"),
}


def tapped(table: ToldHand, steps: object) -> ToldHand:
    """Return the hand at this table, as its seat has seen it in these steps."""
    if not isinstance(steps, list | tuple) or not all(isinstance(step, str) for step in steps):
        raise InputError('steps must be a list of text, such as ["hand AS KS 7S AH 9C", "trump S"]')
    mine = Taps(replace(table, players=table.players or table.rules.roles, _in_full=True, _as_dealt=False))
    script = _prompts(mine)
    prompt: Prompt | None = next(script)
    for number, step in enumerate((" ".join(step.split()) for step in steps), start=1):
        if prompt is None:
            raise InputError(f"step {number}, {step[:60]!r}, comes after the end of the hand")
        if not prompt.takes(step):
            raise InputError(f"step {number}, {step[:60]!r}, does not fit this question: {prompt.text}")
        try:
            prompt = script.send(step)
        except StopIteration:
            prompt = None
    if prompt and not prompt.choices and len(prompt.cards) < prompt.least:
        raise InputError(f"no card is left that fits, so an earlier step is wrong: {prompt.text}")
    mine.next = prompt
    return mine.told()


class Taps:
    """What one seat has seen so far, and what it sees `next`: None once the hand is over."""

    def __init__(self, table: ToldHand) -> None:
        assert table.seat is not None
        self._table, self.replay = table, Replay(table)
        self.rules, self.seat, self.players = table.rules, table.seat, table._names
        self.next: Prompt | None = None
        self.steps: list[Step] = []
        self.first = self.hand = self.kitty = NO_CARDS
        self.played: list[Card] = []
        self.unnamed: dict[int, Mark] = {}  #: By place in `played`, which has stand-ins: small or forgotten cards.
        self.face_up = [NO_CARDS] * self.rules.seats if self.rules.piles else []
        self.covering = list(self.face_up)
        self.piles: list[dict[Card, Card]] = [{} for _ in self.face_up]  #: Each top card, with what was under it.

    def view(self, seat: int | None = None) -> View:
        """Return what is open to all, as the view of a seat that is to act. Another seat's has no hand."""
        table, seat = self.replay.table, self.seat if seat is None else seat
        return replace(
            self.replay._cut(replace(table, phase=table.phase or Phase.PLAY), seat),
            to_act=seat,
            hand=self.hand if seat == self.seat else NO_CARDS,
            sand=self.kitty if self.rules.kitty_face_up else NO_CARDS,
            leader=play.first_leader(self.rules, table.caught),
            played=tuple(self.played),
            face_up=tuple(self.face_up),
            covering=tuple(self.covering),
        )

    @property
    def unseen(self) -> Hand:
        """The cards that may be in another hand or face down, or have been played unnamed."""
        named = (card for place, card in enumerate(self.played) if place not in self.unnamed)
        table = self.replay.table
        gone = self.kitty if table.phase == Phase.PLAY and not happened(table.events, Verb.TAKE) else NO_CARDS
        on_table = Hand([*named, *(card for cards in self.face_up for card in cards)])
        return self.rules.pack - self.hand - cards_moved(table.events, Verb.DISCARD, self.seat) - gone - on_table

    @property
    def deal(self) -> Deal | None:
        """The cards as they lay at the first lead, once all have been seen."""
        if self.next or self.unnamed or not self.played:
            return None
        view, on_piles = self.view(), {card for own in self.piles for pile in own.items() for card in pile}
        held = [(view.seat_of(place), card) for place, card in enumerate(self.played) if card not in on_piles]
        hands = tuple(Hand(card for holder, card in held if holder == seat) for seat in range(self.rules.seats))
        return Deal(self.rules, hands, piles=tuple(tuple(Pile(*pile) for pile in own.items()) for own in self.piles))

    def told(self) -> ToldHand:
        view, deal = self.view(), self.deal
        own = (card for place, card in enumerate(self.played) if view.seat_of(place) == self.seat and not self.face_up)
        played = tuple(self.unnamed.get(at, Mark(card)) for at, card in enumerate(self.played))
        first = self.first if self.rules.call_cards < self.rules.tricks and self.seat == self.rules.caller else ()
        face_up = on_the_table(self.face_up, self.covering) if any(self.covering + self.face_up) and not deal else ()
        told = with_steps(self._table._with_hand(self.seat, marks_of(self.hand | Hand(own))), self.steps)
        told = replace(told, _cards=deal or told._cards, _first=marks_of(first), _kitty=marks_of(self.kitty))
        return replace(told, taps=self, _plays=plays_of(played), _face_up=face_up)

    def see(self, text: str, verb: str, cards: Hand, most: int = 1, least: int | None = None) -> Steps[Hand]:
        """Ask which of the `cards` the player saw."""
        step = yield Prompt(text, verb, cards, most if least is None else least, most)
        return Hand(step.removeprefix(verb).split())

    def decide(self, text: str) -> Steps[Action]:
        """Ask for the player's own decision. One that is forced and moves no card is not asked for."""
        view = self.view()
        if len(legal := view.legal) == 1 and not legal[0].cards:
            return legal[0]
        choices = tuple(str(action) for action in legal if not action.cards)
        cards = Hand({card for action in legal for card in action.cards})
        verb, count = ("" if view.phase == Phase.PLAY else legal[0].verb, len(legal[0].cards)) if cards else ("", 1)
        return Action.parse((yield Prompt(text, verb, cards, count, count, choices, view.phase, True)))

    def do(self, action: Action, unseen: int = 0) -> Steps[None]:
        """Take the action of the seat to act, which has so many cards that are `unseen`, and ask what that showed."""
        table = self.replay.table
        self.note(Step(action.verb, marks_of(action.cards) or (UNKNOWN,) * unseen, table.to_act, suit=action.suit))
        for event in self.replay.table.events[len(table.events) :]:
            cards = yield from _cards_of(self, event)
            if self.seat == event.source:
                self.hand -= cards
            elif self.seat == event.target or (self.seat, event.verb) == (event.seat, Verb.DEFER):
                self.hand |= cards

    def note(self, step: Step) -> None:
        self.replay.take(step)
        self.steps.append(step)


def _prompts(mine: Taps) -> Steps[None]:
    rules = mine.rules
    size = rules.tricks - 2 * rules.piles
    first = rules.call_cards if mine.seat == rules.caller else size
    text = f"Tap your {size} cards." if first == size else f"Tap the {first} cards on which you name trump."
    mine.first = mine.hand = yield from mine.see(text, "hand", mine.unseen, first)
    while mine.replay.table.phase not in (None, Phase.PLAY):
        yield from _choice(mine)
    if mine.replay.table.phase is None:
        return
    for seat in range(len(mine.face_up)):
        whose = "your" if seat == mine.seat else f"{mine.players[seat]}'s"
        shown = yield from mine.see(f"Tap {whose} {rules.piles} face-up cards.", "shown", mine.unseen, rules.piles)
        mine.face_up[seat] = mine.covering[seat] = shown
    for _ in range(rules.tricks):
        yield from _trick(mine)


def _choice(mine: Taps) -> Steps[None]:
    """Ask what this seat does, or sees of another's choice."""
    table, unseen, action = mine.replay.table, 0, PASS
    phase, seat = table.phase, table.to_act
    opposite = table.opposite if table.debts else seat
    who, other, is_mine = mine.players[seat], mine.players[opposite % len(mine.players)], seat == mine.seat
    if phase in _QUESTIONS:
        own, theirs = (text.format(who=who, other=other) for text in _QUESTIONS[phase])
        if is_mine:
            action = yield from mine.decide(own)
        else:
            action = Action.parse((yield Prompt(theirs, choices=tuple(map(str, mine.view(seat).legal)), phase=phase)))
        if action.verb == "defer":
            text = "Tap the cards that were turned up."
            action = Action("defer", (yield from mine.see(text, "turned", mine.unseen, SECOND_PACKET)))
    elif phase == Phase.GIVE and not is_mine:
        return (yield from _gifts(mine, who, other))
    elif is_mine and phase != Phase.PULL:
        texts = {
            Phase.GIVE: f"Which card do you give {other}?",
            Phase.REDEAL: "You may ask for a new deal.",
            Phase.RETURN: f"Hand a card back to {other}.",
        }
        action = yield from mine.decide(texts.get(phase or Phase.PLAY, "Tap the cards that you discard."))
    elif phase == Phase.PULL and mine.seat in (seat, opposite):
        text = f"Tap the card that you drew from {other}." if is_mine else f"Tap the card that {who} drew from you."
        action = Action.parse((yield Prompt(text, "pull", mine.unseen if is_mine else mine.hand, choices=("pass",))))
    elif phase == Phase.RETURN and mine.seat == opposite:
        offered = mine.unseen - table.events[-1].cards
        action = Action("return", (yield from mine.see(f"Tap the card that {who} handed back.", "return", offered)))
    elif phase != Phase.REDEAL:
        action, unseen = Action(str(phase)), mine.rules.kitty_size if phase == Phase.DISCARD else 1
    yield from mine.do(action, unseen)


def _gifts(mine: Taps, giver: str, receiver: str) -> Steps[None]:
    """Another's gifts to one player are seen all at once."""
    debtor, creditor, most = mine.replay.table.debts[0]
    least = 0 if PASS in mine.view(creditor).legal else most
    if debtor == mine.seat:
        given = yield from mine.see(f"Tap the cards that {giver} gave you.", "give", mine.unseen, most, least)
        gifts = [Hand([card]) for card in given]
    else:
        counts = tuple(f"gave {count}" for count in range(least, most + 1))
        step = yield Prompt(f"How many cards did {giver} give {receiver}?", choices=counts)
        gifts = [NO_CARDS] * int(step.split()[1])
    for gift in gifts:
        yield from mine.do(Action("give", gift), unseen=1)
    if len(gifts) < most:
        yield from mine.do(PASS)


def _cards_of(mine: Taps, event: Event) -> Steps[Hand]:
    """Ask for whatever this seat sees along with an event, and return the event's cards."""
    rules, name, events = mine.rules, mine.players[event.seat], mine.replay.table.events
    if event.verb == Verb.TRUMP:
        if rest := rules.tricks - 2 * rules.piles - len(mine.hand):
            mine.hand |= yield from mine.see(f"Tap your other {rest} cards.", "hand", mine.unseen, rest)
        if rules.may_leave_kitty:
            mine.kitty = yield from mine.see("Tap the cards of the sand.", "sand", mine.unseen, rules.kitty_size)
    elif event.verb == Verb.REPLY and mine.seat in (event.seat, event.other):
        assert event.other is not None
        given = cards_moved(events, Verb.GIVE, event.other, event.seat)
        cards = exchange.highest(mine.hand, given)
        if event.seat != mine.seat:
            offered = Hand(card for card in mine.unseen if card in exchange.highest(given | Hand([card]), given))
            cards = yield from mine.see(f"Tap the cards that {name} handed back.", "reply", offered, len(given))
            if cards != exchange.highest(given | cards, given):
                raise InputError(f"{name} must hand back their top card of the suit for each card given")
        mine.note(Step("reply", marks_of(cards), event.seat, event.other))
        return cards
    elif event.verb == Verb.TAKE and (event.seat == mine.seat or rules.kitty_face_up):
        verb = "sand" if rules.kitty_face_up else "kitty"
        if not mine.kitty:
            mine.kitty = yield from mine.see("Tap the cards of the kitty.", verb, mine.unseen, rules.kitty_size)
        return mine.kitty
    elif event.verb == Verb.TAKE and (offered := kitty.cards_to_show(events, event.seat, mine.seat) & mine.unseen):
        text = f"Tap any cards that {name} showed you from the kitty."
        if shown := (yield from mine.see(text, "show", offered, rules.kitty_size, least=0)):
            mine.note(Step("show", marks_of(shown), event.seat, mine.seat))
    return event.cards


def _trick(mine: Taps) -> Steps[None]:
    uncovered: list[tuple[int, Card]] = []
    for _ in range(mine.rules.seats):
        view = mine.view()
        seat = view.seat_of(len(mine.played))
        if seat == mine.seat:
            card = (yield from mine.decide("Your turn: tap the card that you play.")).card
        else:
            card = yield from _card_of(mine, seat, view)
        mine.played.append(card)
        mine.hand -= card
        if not mine.view().trick:
            yield from _find_the_winner(mine)
        if mine.face_up:
            mine.face_up[seat] -= card
            uncovered += [(seat, card)] if card in mine.covering[seat] else []
        while uncovered and (mine.rules.turn_at_once or not mine.view().trick):
            yield from _turn_up(mine, *uncovered.pop(0))


def _card_of(mine: Taps, seat: int, view: View) -> Steps[Card]:
    offered = _playable(mine, view, seat)
    marks = (Mark(None, suit, is_small) for is_small in (True, False) for suit in SUITS)
    unseen = offered & mine.unseen
    unnamed = {str(mark): mark for mark in marks if _could_be(mine, mark, unseen)}
    text = f"Tap the card that {mine.players[seat]} {'played' if view.trick else 'led'}."
    step = yield Prompt(text, cards=offered, choices=tuple(unnamed))
    if step not in unnamed:
        return Card(step)
    mine.unnamed[len(mine.played)] = unnamed[step]
    return min(_could_be(mine, unnamed[step], unseen))


def _find_the_winner(mine: Taps) -> Steps[None]:
    """Where it depends on which the small cards of this trick were, have them named. Of forgotten ones, ask who won."""
    start = len(mine.played) - mine.rules.seats
    while True:
        cards, unseen = enumerate(mine.played[start:], start), mine.unseen
        options = [_could_be(mine, mine.unnamed.get(place, Mark(card)), unseen) for place, card in cards]
        tricks = [trick for trick in product(*options) if len({*trick}) == len(trick)]
        if not tricks:
            raise InputError("too few cards are left for the unnamed ones of this trick, so an earlier step is wrong")
        mine.played[start:], view = tricks[0], mine.view()
        winners = {start + view.ranking.winner(trick): trick for trick in tricks}
        if len(winners) == 1:
            return
        if not all(mine.unnamed[place].small for place in winners.keys() & mine.unnamed):
            ways = {f"won {view.seat_of(place)}": winners[place] for place in sorted(winners)}
            mine.played[start:] = ways[(yield Prompt("Who won the trick?", choices=tuple(ways)))]
            return
        place = min(winners.keys() & mine.unnamed)
        text = f"A small card may have won this trick. Which was {mine.players[view.seat_of(place)]}'s?"
        [mine.played[place]] = yield from mine.see(text, "was", options[place - start])
        del mine.unnamed[place]


def _could_be(mine: Taps, mark: Mark, unseen: Hand) -> Hand:
    """A forgotten card keeps to its suit, so it is no high seven."""
    cards = Hand.from_bits(mark.could_be(mine.rules))
    return cards if mark.card else (cards & unseen) - Hand(ranking(mine.rules, Suit.SPADES).high_sevens)


def _still_hidden(mine: Taps) -> Hand:
    """The unseen cards, less those that must all have been played unnamed."""
    unseen = mine.unseen
    played = [_could_be(mine, mark, unseen) for mark in mine.unnamed.values()]
    gone = (cards for cards in played if len(cards) <= sum(other <= cards for other in played))
    return unseen - Hand({card for cards in gone for card in cards})


def _turn_up(mine: Taps, seat: int, top: Card) -> Steps[None]:
    under = yield from mine.see(f"Tap the card that was under {top.symbol}.", "turned", _still_hidden(mine))
    mine.covering[seat] -= Hand([top])
    mine.face_up[seat] |= under
    [mine.piles[seat][top]] = under


def _playable(mine: Taps, view: View, seat: int) -> Hand:
    """Return the cards that another seat may play, for all that this one knows."""
    hidden = Hand(card for card in _still_hidden(mine) if view.ranking.suit_of(card) not in view.voids[seat])
    shown = mine.face_up[seat] if mine.face_up else NO_CARDS
    possible = shown | hidden if view.hand_sizes[seat] else shown
    return Hand(card for card in possible if card in view.ranking.legal(shown | card, view.trick))
