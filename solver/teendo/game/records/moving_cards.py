"""Following half-remembered cards from the deal, through the pulls, gifts and discard, to the first lead."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from teendo.core.cards import Card, Hand, above_lowest
from teendo.core.errors import InputError
from teendo.deals.dealing import chance, shuffled
from teendo.deals.remembered.hands import UNKNOWN, Hands
from teendo.deals.remembered.marks import Mark
from teendo.deals.remembered.reading import read_marks
from teendo.game.records.entries import Entry, at
from teendo.game.records.score_sheet import tricks_owed
from teendo.game.standing import Debt, Standing

_SHUFFLES = 200


@dataclass(eq=False)
class Slot:
    """One card of the pack, whose name may not be known."""

    mark: Mark
    dealt_to: int
    place: int  #: Where it is now: a seat, or after the seats the kitty and discards.


class MovingCards:
    """Where a line leaves it open which card moved, `key` picks one. The referee has the last word on the result."""

    def __init__(self, dealt: Hands, standing: Standing, played: Sequence[Mark], key: int) -> None:
        self._rules, self._standing, self._key, self._luck = dealt.rules, standing, key, count()
        self._aside, self._played = self._rules.seats, {mark for mark in played if mark.card}
        self._turns = [debt for debt in standing.debts for _ in range(debt.tricks)]
        self._gifts: list[tuple[Slot, Debt]] = []  # Not yet answered.
        self._replies: list[tuple[Slot, Slot, list[Slot]]] = []  # Each with its gift, and what the debtor kept.
        self._pulling: Debt | None = None
        self._drawn: list[Slot] = []
        self._kitty_taken = False
        self.slots: list[Slot] = []
        self.of_entry: dict[int, list[Slot]] = {}  #: By the entry's place in the hand.
        self.forgetful: set[int] = set()  #: Seats that do not remember a card that they saw move.
        self.guessed = False  #: Whether anything that moved was not named.
        for place, size in enumerate([*[self._rules.tricks] * self._aside, self._rules.kitty_size]):
            marks = list(dealt.written[place].marks) if place < len(dealt.written) else []
            if len(marks) < size:
                marks = [mark for mark in marks if mark.card or mark.small]
            self.slots += [Slot(mark, place, place) for mark in (*marks, *[UNKNOWN] * (size - len(marks)))]

    def follow(self, entries: Sequence[Entry], taker: int) -> None:
        for number, entry in enumerate(entries):
            with at(entry.line):
                if entry.key not in ("give", "pass"):
                    self._reply()
                self.of_entry[number] = self._moved_by(entry, taker)
        self._reply()

    def _moved_by(self, entry: Entry, taker: int) -> list[Slot]:
        if entry.key in ("first", "defer"):
            return self._move(read_marks(entry.value), self._rules.caller, self._rules.caller)
        if entry.key == "owe":
            del self._turns[: tricks_owed(entry)]
        elif entry.key == "pass" and self._rules.exchange:
            self._turns = [turn for turn in self._turns if turn != self._turns[0]]
        elif entry.key == "pull":
            self._pulling = debt = self._next_turn(entry)
            self._drawn = self._move(read_marks(entry.value) or [UNKNOWN], debt.debtor, debt.creditor)
            return self._drawn
        elif entry.key == "return" and self._pulling:
            return self._move(read_marks(entry.value), self._pulling.creditor, self._pulling.debtor)
        elif entry.key == "give":
            return list(self._give(entry))
        elif entry.key in ("take", "discard") and self._rules.kitty_size:
            return self._change_with_kitty(entry, taker)
        return []

    def _next_turn(self, entry: Entry) -> Debt:
        seating = self._standing.seating
        while self._turns:
            debt = self._turns.pop(0)
            if entry.player in (None, seating[debt.creditor]) and entry.other in (None, seating[debt.debtor]):
                return debt
        raise InputError(f"no such {entry.key} is due: check the players, and the last hand's tricks or the 'up' line")

    def _give(self, entry: Entry) -> Iterator[Slot]:
        for mark in read_marks(entry.value.replace("?", " ? ") if not entry.value.strip("? ") else entry.value):
            debt = self._next_turn(entry)
            if self._gifts and self._gifts[0][1].creditor != debt.creditor:
                self._reply()
            [gift] = self._move([mark], debt.creditor, debt.debtor)
            self._gifts.append((gift, debt))
            yield gift

    def _reply(self) -> None:
        """Answer the gifts. One that nobody remembers is taken to have come straight back, which changes least."""
        replies = []
        for gift, (debtor, creditor, _) in self._gifts:
            suit = gift.mark.card.suit if gift.mark.card else gift.mark.suit
            held = [slot for slot in self._at(debtor) if suit and self._both(slot.mark, Mark(None, suit))]
            named = sorted((slot for slot in held if slot.mark.card), key=lambda slot: slot.mark.card or Card("2S"))
            choices = [*named[-1:], *(slot for slot in held if not slot.mark.card)] or [gift]
            reply = self._pick(choices)
            self.guessed |= len(choices) > 1 or not reply.mark.card
            reply.mark, reply.place = self._both(reply.mark, Mark(None, suit)) or reply.mark, creditor
            replies.append((reply, gift, debtor))
        self._replies += [(reply, gift, self._at(debtor)) for reply, gift, debtor in replies]
        self._gifts = []

    def _change_with_kitty(self, entry: Entry, taker: int) -> list[Slot]:
        kitty = [] if self._kitty_taken else self._at(self._aside)
        self._kitty_taken = True
        self.guessed |= not all(slot.mark.card for slot in kitty)
        for slot in kitty if self._rules.kitty_first else ():
            slot.place = taker
        marks = read_marks(entry.value) if entry.key == "discard" and entry.value.strip("? ") else ()
        unknown = [UNKNOWN] * self._rules.kitty_size * (entry.key == "discard")
        discards = self._move(marks or unknown, taker, self._aside)
        for slot in () if self._rules.kitty_first else kitty:
            slot.place = taker
        return discards

    def _move(self, marks: Sequence[Mark], source: int, target: int) -> list[Slot]:
        moved: list[Slot] = []
        for mark in sorted(marks, key=_vagueness):
            choices = [slot for slot in self._at(source) if slot not in moved and self._both(slot.mark, mark)]
            if mark.card:  # It is the slot that says most about it.
                choices = sorted(choices, key=_slot_vagueness)[:1]
                if any(slot.mark == mark and slot not in choices for slot in self.slots):
                    choices = []
            elif target == self._aside:
                choices = [slot for slot in choices if slot.mark not in self._played]
            elif self._pulling and source == self._pulling.creditor:
                choices = [slot for slot in choices if slot not in self._drawn]
            if not choices:
                name = self._standing.by_seat(self._standing.players)[source]
                raise InputError(f"{name} does not have {mark.phrase} then")
            slot = self._pick(choices)
            slot.mark, slot.place = self._both(slot.mark, mark) or mark, target
            moved.append(slot)
            self.guessed |= not mark.card
            self.forgetful |= set() if mark.card or mark.small else {source, target}
        return moved

    def _both(self, one: Mark, other: Mark) -> Mark | None:
        """Return the mark that says more, if one card could be both."""
        agree = one.could_be(self._rules) & other.could_be(self._rules)
        return min(one, other, key=_vagueness) if agree else None

    def _at(self, place: int) -> list[Slot]:
        return [slot for slot in self.slots if slot.place == place]

    def _pick(self, slots: Sequence[Slot]) -> Slot:
        """Slots with the same mark count as one."""
        different = list({slot.mark: slot for slot in slots}.values())
        return different[chance("moved", self._key, next(self._luck)) % len(different)]

    def names(self, groups: Sequence[tuple[Sequence[Slot], Hand]]) -> dict[Slot, Card]:
        """Give each group of slots its cards; if it can be done, so that each reply is the top of the gift's suit."""
        known = {slot: slot.mark.card for slot in self.slots if slot.mark.card}
        unnamed = [
            (
                [
                    (slot, slot.mark.could_be(self._rules))
                    for slot in sorted(slots, key=_slot_vagueness)
                    if slot not in known
                ],
                list(cards - Hand(known.values())),
            )
            for slots, cards in groups
        ]
        for attempt in range(_SHUFFLES if self._replies else 1):
            names = dict(known)
            for slots, cards in unnamed:
                free = shuffled(cards, "names", self._key, attempt)
                for slot, word in slots:
                    names[slot] = next(card for card in free if card.bit & word)
                    free.remove(names[slot])
            if all(
                names[reply].suit == names[gift].suit
                and not above_lowest(names[reply].bit) & sum(names[slot].bit for slot in kept)
                for reply, gift, kept in self._replies
            ):
                break
        return names


def _vagueness(mark: Mark) -> tuple[bool, bool, bool]:
    return not mark.card, not mark.suit, not mark.small


def _slot_vagueness(slot: Slot) -> tuple[bool, bool, bool]:
    return _vagueness(slot.mark)
