"""What the hands, as written, say about the deal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from teendo.core.cards import SUITS, Hand, Suit, symbols
from teendo.core.errors import InputError
from teendo.core.rules import Rules
from teendo.deals.facts import Fact, holding, lacking
from teendo.deals.notation.labels import name_in
from teendo.deals.placings import Bound
from teendo.deals.remembered.marks import Mark, small_cards
from teendo.deals.remembered.reading import WrittenHand
from teendo.deals.seating import places_by_name
from teendo.deals.validity import OtherGameError, check_hand_count

UNKNOWN = Mark()
UNKNOWN_HAND = WrittenHand("", (UNKNOWN,))


class Hands(NamedTuple):
    rules: Rules
    tricks: int
    written: tuple[WrittenHand, ...]  #: By seat, and then the kitty if it was written.
    facts: tuple[Fact, ...]

    def remembered(self, seat: int) -> bool:
        """Tell whether each of a seat's cards is named or small."""
        marks = self.written[seat].marks
        return len(marks) == self.tricks and all(mark.card or mark.small for mark in marks)


def likely_game(hands: Sequence[WrittenHand], played: Sequence[Mark]) -> Rules:
    if any(hand.piles for hand in hands):
        return Rules("7-8")
    longest, usual = max((len(hand.held) for hand in hands), default=0), Rules("3-2-5")
    if longest > usual.tricks + 2 or len(played) > len(usual.pack) + 2:
        return Rules("3-5-8")
    if len(hands) == 2:
        raise OtherGameError("3-2-5 needs three hands, not 2, with ? for an unknown one", "7-8")
    return Rules("532") if len(hands) > usual.seats else usual


def check_in_pack(marks: Sequence[Mark], rules: Rules) -> None:
    if strays := Hand(mark.card for mark in marks if mark.card) - rules.pack:
        other = "532" if strays <= Rules("532").pack else "3-5-8"
        raise OtherGameError(f"{symbols(list(strays)[:1])} is not in the {rules} pack", other)


def read_deal(written: Sequence[WrittenHand], rules: Rules, seat: int | None, players: Sequence[str] = ()) -> Hands:
    """A lone hand is that of `seat`, and no hands at all are all unknown."""
    if len(written) == 1 and seat is None and (name := name_in(written[0].label)) in players:
        seat = players.index(name)
    if len(written) == 1 and seat is None:
        raise InputError("this is one hand: say whose with --seat or seat=, or write ? for each other hand")
    if len(written) <= 1:
        written = [written[0] if written and at == seat else UNKNOWN_HAND for at in range(rules.seats)]
    check_hand_count(rules, len(written), may_end_in_kitty=True)
    if players:
        places = places_by_name([name_in(hand.label) for hand in written[: rules.seats]], players)
        named = (written[place]._replace(label=name) for place, name in zip(places, players, strict=True))
        written = [*named, *written[rules.seats :]]
    check_in_pack([mark for hand in written for mark in hand.marks], rules)
    tricks = _tricks(written[: rules.seats], rules)
    if len(written) > rules.seats and tricks < rules.tricks:
        raise InputError(f"an ending with unknown cards cannot have a {rules.kitty_name}")
    facts: list[Fact] = []
    for place, hand in enumerate(written):
        if len(hand.piles) > (rules.piles if place < rules.seats else 0):
            raise InputError(f"{rules} has {rules.piles or 'no'} piles a seat, but here are {len(hand.piles)}")
        if rules.piles and any(mark.suit or mark.small for mark in hand.marks):
            raise InputError(f"in {rules} a card of a deal is named or a plain ?, never x or a card of some suit")
        if rules.piles and len(hand.held) > tricks - 2 * len(hand.piles) - 2 * _unwritten_piles(hand, rules, tricks):
            raise InputError(f"seat {place} has too many cards in hand: write each pile like KS(9D) or KS(?)")
        facts += facts_of(hand.marks, place, tricks if place < rules.seats else rules.kitty_size, rules)
    return Hands(rules, tricks, tuple(written), tuple(facts))


def _unwritten_piles(hand: WrittenHand, rules: Rules, tricks: int) -> int:
    return rules.piles - len(hand.piles) if tricks == rules.tricks else 0


def _tricks(hands: Sequence[WrittenHand], rules: Rules) -> int:
    """Return the size of each hand. It is an ending only if they all agree on that."""
    sizes = {len(hand.marks) for hand in hands}
    if len(sizes) == 1 and not any(UNKNOWN in hand.held for hand in hands):
        return min(*sizes, rules.tricks)
    closed = [len(hand.marks) for hand in hands if all(mark.card or mark.small for mark in hand.marks)]
    vague = any(set(hand.marks) == {UNKNOWN} for hand in hands)
    return min(max(closed), rules.tricks) if closed and not vague else rules.tricks


def facts_of(marks: Sequence[Mark], place: int, size: int, rules: Rules) -> Iterator[Fact]:
    """Yield what the marks say of a hand of `size` cards. If they are too few, each ? stands for any number."""
    who = f"seat {place}" if place < rules.seats else f"the {rules.kitty_name}"
    first_packet = place == rules.caller and len(marks) == rules.call_cards < size == rules.tricks
    short, vague = len(marks) < size, any(not (mark.card or mark.small) for mark in marks)
    if len(marks) > size or (short and not vague and not first_packet):
        hint = ": write ? for the cards that you do not remember" if short else ""
        raise InputError(f"{who} should have {size} cards, not {len(marks)}{hint}")
    if Mark(small=True) in marks:
        raise InputError(f"say which suit {who}'s small card is, as in xS, or write ? for it")
    counts = Counter(marks)
    if twice := [mark for mark, count in counts.items() if mark.card and count > 1]:
        raise InputError(f"{twice[0].phrase} is twice in {who}'s hand")
    named = Hand(mark.card for mark in marks if mark.card)
    for suit in SUITS:
        small, unknown = counts[Mark(None, suit, small=True)], counts[Mark(None, suit)]
        more = UNKNOWN in marks or first_packet or bool(short and unknown)
        yield from _suit_facts(place, who, suit, named, small, 0 if short else unknown, more, rules)
    yield from (holding(place, card.bit, f"{who} has {card.symbol}") for card in named)


def _suit_facts(
    place: int, who: str, suit: Suit, named: Hand, small: int, unknown: int, more: bool, rules: Rules
) -> Iterator[Fact]:
    rest = rules.pack.of_suit(suit) - named
    low, length = rest & small_cards(rules), len(named.of_suit(suit)) + small + unknown
    if small > len(low):
        there_are = f"only {symbols(low)} can be small" if low else "no card is left to be small"
        raise InputError(f"{who} has {_some(small, 'small ', suit)}, but {there_are}: x is a nine or lower, ? any card")
    if small:
        most = small if not (more or unknown) else len(low)
        yield Fact(Bound(place, low.bits, small, most), f"{who} has {_some(small, 'small ', suit)}")
    if unknown:
        text = f"{who} has {'at least ' if more else ''}{_some(length, '', suit)}"
        yield Fact(Bound(place, rest.bits, small + unknown, len(rest) if more else small + unknown), text)
    elif not more:
        holds = " ".join([*(card.symbol for card in named.of_suit(suit)), *["x"] * small])
        text = f"{who} has no {suit.word} but {holds}" if holds else f"{who} has no {suit.word}"
        yield lacking(place, (rest - low if small else rest).bits, text)


def _some(count: int, kind: str, suit: Suit) -> str:
    return f"a {kind}{suit.word[:-1]}" if count == 1 else f"{count} {kind}{suit.word}"
