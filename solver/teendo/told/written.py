"""What the hands, as written, say about the deal."""

from collections import Counter
from collections.abc import Iterator, Sequence

from teendo.core.cards import SUITS, Hand, Suit, symbols
from teendo.core.errors import InputError
from teendo.core.marks import UNKNOWN, Mark, WrittenHand, named, small_cards
from teendo.core.players import check_names
from teendo.core.rules import Rules
from teendo.deals.deal import OtherGameError, check_hand_count
from teendo.deals.notation.deal_text import name_in, players_of
from teendo.deals.notation.markup import check_titles, game_in_titles
from teendo.deals.notation.parsing import parse_marks, rules_for
from teendo.deals.placings import Bound, Fact, holding, lacking
from teendo.told.hand import UNKNOWN_HAND, ToldHand
from teendo.told.reading import check_marks


def partly_named(
    hands: Sequence[WrittenHand],
    titles: Sequence[str],
    game: str | Rules | None,
    options: dict[str, object],
    players: Sequence[str],
    played: object,
) -> ToldHand:
    """Return the hand of which these cards are told. A lone hand has no seat yet, unless it bears a player's name."""
    marks = parse_marks(played) if game is None else ()
    cards, titled = named([*marks, *(mark for hand in hands for mark in hand.marks)]), game_in_titles(titles)
    if game is None:
        game = titled if titled and cards <= Rules(titled).pack else game_of_part(hands, marks)
    check_titles(titles, rules := rules_for(game, options))
    names = check_names(players, rules.seats, for_record=False) if players else ()
    if strays := cards - rules.pack:
        other = "532" if strays <= Rules("532").pack else "3-5-8"
        raise OtherGameError(f"{symbols(list(strays)[:1])} is not in the {rules} pack", other)
    if len(hands) == 1:
        check_marks(hands[0].marks, rules, "in the hand")
        check_piles(hands, rules, rules.tricks)
        told = ToldHand(rules, rules.tricks, (hands[0]._replace(label=""),), players=names)
        return told._seated(names.index(name)) if (name := name_in(hands[0].label)) in names else told
    hands = hands or [UNKNOWN_HAND] * rules.seats
    check_hand_count(rules, len(hands), may_end_in_kitty=True)
    labelled = players_of(["" if hand.label in names else hand.label for hand in hands], rules)
    tricks, kitty = tricks_in(hands[: rules.seats], rules), hands[rules.seats].held if hands[rules.seats :] else ()
    check_piles(hands, rules, tricks)
    seats = tuple(hand._replace(label="") for hand in hands[: rules.seats])
    return ToldHand(rules, tricks, seats, kitty, names or labelled, _as_dealt=bool(kitty) or None)


def game_of_part(hands: Sequence[WrittenHand], played: Sequence[Mark]) -> str:
    """Return the game of hands that have unnamed cards, or of one alone, which may lack those that it has played."""
    if any(hand.piles for hand in hands):
        return "7-8"
    longest, usual = max((len(hand.held) for hand in hands), default=0), Rules("3-2-5")
    if len(hands) == 1 and not named(hands[0].held) & named(played):
        is_usual = longest == usual.tricks and named([*hands[0].held, *played]) <= usual.pack
        longest += 0 if is_usual or longest + len(played) // 3 < 15 else len(played) // 3
    if longest > usual.tricks + 2 or len(played) > len(usual.pack) + 2:
        return "3-5-8"
    if len(hands) == 2:
        raise OtherGameError("3-2-5 needs three hands, not 2, with ? for an unknown one", "7-8")
    return "532" if len(hands) > usual.seats else "3-2-5"


def check_piles(hands: Sequence[WrittenHand], rules: Rules, tricks: int) -> None:
    for place, hand in enumerate(hands):
        if len(hand.piles) > (rules.piles if place < rules.seats else 0):
            raise InputError(f"{rules} has {rules.piles or 'no'} piles a seat, but here are {len(hand.piles)}")
        if rules.piles and len(hands) > 1 and any(mark.suit or mark.small for mark in hand.marks):
            raise InputError(f"in {rules} a card of a deal is named or a plain ?, never x or a card of some suit")
        if rules.piles and len(hand.held) > tricks - 2 * (rules.piles if tricks == rules.tricks else len(hand.piles)):
            raise InputError(f"seat {place} has too many cards in hand: write each pile like KS(9D) or KS(?)")


def tricks_in(hands: Sequence[WrittenHand], rules: Rules) -> int:
    """Return the size of each hand. It is an ending only if they all agree on that."""
    sizes = {len(hand.marks) for hand in hands}
    if len(sizes) == 1 and not any(UNKNOWN in hand.held for hand in hands):
        return min(*sizes, rules.tricks)
    closed = [len(hand.marks) for hand in hands if all(mark.is_remembered for mark in hand.marks)]
    vague = any(set(hand.marks) == {UNKNOWN} for hand in hands)
    return min(max(closed), rules.tricks) if closed and not vague else rules.tricks


def facts_of(marks: Sequence[Mark], place: int, size: int, rules: Rules) -> Iterator[Fact]:
    """Yield what the marks say of a hand of `size` cards. If they are too few, each ? stands for any number."""
    who = f"seat {place}" if place < rules.seats else f"the {rules.kitty_name}"
    first_packet = place == rules.caller and len(marks) == rules.call_cards < size == rules.tricks
    short, vague = len(marks) < size, any(not mark.is_remembered for mark in marks)
    if len(marks) > size or (short and not vague and not first_packet):
        hint = ": write ? for the cards that you do not remember" if short else ""
        raise InputError(f"{who} should have {size} cards, not {len(marks)}{hint}")
    if Mark(small=True) in marks:
        raise InputError(f"say which suit {who}'s small card is, as in xS, or write ? for it")
    counts = Counter(marks)
    if twice := [mark for mark, count in counts.items() if mark.card and count > 1]:
        raise InputError(f"{twice[0].phrase} is twice in {who}'s hand")
    cards = named(marks)
    for suit in SUITS:
        small, unknown = counts[Mark(None, suit, small=True)], counts[Mark(None, suit)]
        more = UNKNOWN in marks or first_packet or bool(short and unknown)
        yield from _suit_facts(place, who, suit, cards, small, 0 if short else unknown, more, rules)
    yield from (holding(place, card.bit, f"{who} has {card.symbol}") for card in cards)


def _suit_facts(
    place: int, who: str, suit: Suit, cards: Hand, small: int, unknown: int, more: bool, rules: Rules
) -> Iterator[Fact]:
    rest = rules.pack.of_suit(suit) - cards
    low, length = rest & small_cards(rules), len(cards.of_suit(suit)) + small + unknown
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
        holds = " ".join([*(card.symbol for card in cards.of_suit(suit)), *["x"] * small])
        text = f"{who} has no {suit.word} but {holds}" if holds else f"{who} has no {suit.word}"
        yield lacking(place, (rest - low if small else rest).bits, text)


def _some(count: int, kind: str, suit: Suit) -> str:
    return f"a {kind}{suit.word[:-1]}" if count == 1 else f"{count} {kind}{suit.word}"
