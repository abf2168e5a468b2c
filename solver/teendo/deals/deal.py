"""Who holds which cards, and what makes a deal possible."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from itertools import chain, repeat
from operator import or_
from typing import NamedTuple

from teendo.core.cards import NO_CARDS, Card, Hand, symbols
from teendo.core.errors import InputError, quoted
from teendo.core.rules import GAMES, OfAGame, Rules
from teendo.core.words import joined, number


class OtherGameError(InputError):
    """The cards might belong to another game. As for any `InputError`, `args[0]` is fit for a page with no flags."""

    def __init__(self, fault: str, game: str) -> None:
        super().__init__(f"{fault}: to play another game, such as {game}, name it")
        self.game = game

    def __str__(self) -> str:
        return f"{self.args[0]}, as in --game {self.game} or game='{self.game}'"

    def __reduce__(self) -> tuple[type[InputError], tuple[str]]:
        return InputError, (str(self),)


def seat_name(players: Sequence[str], seat: int) -> str:
    """Return what a message calls a seat. Names come from labels, which may hold anything."""
    if not players:
        return f"seat {seat}"
    return players[seat] if players[seat].isprintable() else quoted(players[seat])


def check_hand_count(rules: Rules, count: int, *, may_end_in_kitty: bool = False) -> None:
    has_room = may_end_in_kitty and rules.kitty_size > 0
    if count != rules.seats and not (has_room and count == rules.seats + 1):
        kitty = f", then the {rules.kitty_name} if you like" if has_room else ""
        advice = "part hands with / or line breaks" if count < rules.seats else "give one deal, with / between hands"
        raise InputError(f"{rules.game} needs {number(rules.seats)} hands{kitty}, but this has {count}: {advice}")


def check_no_doubles(rules: Rules, groups: Sequence[Sequence[Card]], players: Sequence[str] = ()) -> None:
    """Refuse a card that stands twice among the seats' cards and the kitty, which comes last."""
    holders: dict[Card, int] = {}
    for place, cards in enumerate(groups):
        for card in cards:
            if card in holders:
                first, second = _holder(rules, holders[card], players), _holder(rules, place, players)
                fault = f"twice in {first}" if first == second else f"in both {first} and {second}"
                raise InputError(f"{card.symbol} is {fault}{_missing(rules, groups)}")
            holders[card] = place


def _refuse(rules: Rules, groups: list[list[Card]], players: Sequence[str]) -> None:
    check_no_doubles(rules, groups, players)
    *hands, kitty = groups
    missing, sizes = _missing(rules, groups), [len(cards) for cards in hands]
    if strays := Hand(chain(*groups)) - rules.pack:
        games = [game for game in GAMES if strays <= Rules(game).pack]
        others = f"The packs of {joined(games)} have {'it' if len(strays) == 1 else 'them'}"
        raise OtherGameError(f"{_subject(strays)} not in the {rules.game} pack{missing}. {others}", games[0])
    if len(set(sizes)) > 1:
        whose = f" ({', '.join(seat_name(players, seat) for seat in range(len(hands)))})" if players else ""
        raise InputError(f"the hands{whose} must be the same size, but they have {joined(sizes)} cards{missing}")
    if sizes[0] > rules.tricks:
        raise InputError(f"a hand in {rules.game} has at most {rules.tricks} cards, but these have {sizes[0]}")
    if not rules.kitty_size:
        raise InputError(f"{rules.game} has no kitty, but this deal has one: {symbols(kitty)}")
    raise InputError(f"the {rules.kitty_name} in {rules} has {rules.kitty_size} cards, not {len(kitty)}{missing}")


def _holder(rules: Rules, place: int, players: Sequence[str]) -> str:
    return f"{seat_name(players, place)}'s hand" if place < rules.seats else f"the {rules.kitty_name}"


def _subject(cards: Hand) -> str:
    listed = list(cards)
    more = f" and {len(listed) - 6} more" if len(listed) > 6 else ""
    return f"{symbols(listed[:6])}{more} {'is' if len(listed) == 1 else 'are'}"


def _missing(rules: Rules, groups: Sequence[Sequence[Card]]) -> str:
    """Name what a nearly whole deal lacks, since that is most likely what was meant."""
    missing = rules.pack - Hand(chain(*groups))
    return f", and {_subject(missing)} missing" if 0 < len(missing) <= 3 + rules.kitty_size else ""


class Pile(NamedTuple):
    """In 7-8, a face-up card and the face-down card beneath it."""

    top: Card
    under: Card


@dataclass(frozen=True, repr=False)
class Deal(OfAGame):
    """Equal hands in seat order: a whole deal or an ending. `parse_deal` makes one from text.

    Making one checks it, so a `Deal` is always possible in its game.
    """

    rules: Rules
    hands: tuple[Hand, ...]  #: In 7-8, without the piles.
    kitty: Hand = NO_CARDS
    piles: tuple[tuple[Pile, ...], ...] = ()  #: By seat; empty if nobody has any.
    #: The players by seat, if every hand was labelled. They are not part of its value.
    players: tuple[str, ...] = field(default=(), compare=False)
    #: The name written before each hand, or "". A few are enough to show that hands are not in their players' seats.
    _labels: tuple[str, ...] = field(default=(), compare=False, kw_only=True)

    def __post_init__(self) -> None:
        if not (isinstance(self.rules, Rules) and isinstance(self.kitty, Hand) and _is_tuple_of(Hand, self.hands)):
            raise InputError("a Deal takes Rules, a tuple of Hands and a Hand for the kitty; parse_deal reads text")
        check_hand_count(self.rules, len(self.hands))
        if self.players and not (_is_tuple_of(str, self.players) and len(self.players) == len(self.hands)):
            raise InputError("a Deal's players are a tuple with a name for each hand, or empty")
        if self.piles != ():
            self._check_piles()
        self._check_cards([self.cards_of(seat).bits for seat in range(len(self.hands))])
        if self.piles and not any(self.piles):
            object.__setattr__(self, "piles", ())  # One way to have none, so that equal deals compare equal.

    def _check_piles(self) -> None:
        if not (
            _is_tuple_of(tuple, self.piles)
            and len(self.piles) == len(self.hands)
            and all(_is_tuple_of(Pile, own) and all(_is_tuple_of(Card, pile) for pile in own) for own in self.piles)
        ):
            raise InputError("a Deal's piles are a tuple of Piles of Cards for each seat; parse_deal reads text")
        for seat, own in enumerate(self.piles):
            if len(own) > self.rules.piles:
                allowed = f"at most {self.rules.piles} piles a seat" if self.rules.piles else "no piles, unlike 7-8"
                raise InputError(f"{self.game} has {allowed}, but {seat_name(self.players, seat)} has {len(own)}")
        cards = [[*hand, *chain(*own)] for hand, own in zip(self.hands, self.piles, strict=True)]
        check_no_doubles(self.rules, cards, self.players)

    @property
    def tricks(self) -> int:
        return self.cards_of(0).bits.bit_count()

    @property
    def is_whole(self) -> bool:
        """Whether it has all its game's tricks. In an ending the earlier ones are unknown, so quotas mean nothing."""
        return self.tricks == self.rules.tricks

    def discardable(self, seat: int) -> Hand:
        """Return the cards that a seat may put away for the kitty: the kitty's too, if it is taken first."""
        if not self.kitty:
            return NO_CARDS
        hand = self.hands[self.rules.check_seat(seat)]
        return hand | self.kitty if self.rules.kitty_first else hand

    def cards_of(self, seat: int) -> Hand:
        """Return all of a seat's cards, piles included."""
        return self.hands[seat] | Hand(chain(*self.piles[seat])) if self.piles else self.hands[seat]

    def __str__(self) -> str:
        if not self.piles:
            return " ".join(map(str, [*self.hands, self.kitty] if self.kitty else self.hands))
        seats = zip(self.hands, self.piles, strict=True)
        return " / ".join(" ".join([*hand, *(f"{top}({under})" for top, under in own)]) for hand, own in seats)

    def _repr_svg_(self) -> str:
        from teendo.pictures import to_svg  # Against the layers, but notebooks look for it here.

        return to_svg(self)

    def __repr__(self) -> str:
        return f"parse_deal({str(self)!r}, {self.rules if self.rules.options else self.game!r})"

    def _check_cards(self, held: list[int]) -> None:
        """Refuse doubles, uneven hands, strays and a kitty of the wrong size."""
        rules, size, kitty = self.rules, held[0].bit_count(), len(self.kitty)
        cards = reduce(or_, held, self.kitty.bits)
        is_even = set(map(int.bit_count, held)) == {size} and cards.bit_count() == size * len(held) + kitty
        if not is_even or cards & ~rules.pack.bits or size > rules.tricks or kitty not in (0, rules.kitty_size):
            _refuse(rules, [list(Hand.from_bits(bits)) for bits in (*held, self.kitty.bits)], self.players)


def _is_tuple_of(kind: type, items: object) -> bool:
    return isinstance(items, tuple) and all(map(isinstance, items, repeat(kind)))
