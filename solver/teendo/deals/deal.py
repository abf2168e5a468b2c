"""Who holds which cards."""

from dataclasses import dataclass, field
from itertools import chain, repeat
from typing import NamedTuple

from teendo.core.cards import NO_CARDS, Card, Hand
from teendo.core.errors import InputError
from teendo.core.rules import Rules
from teendo.deals.validity import check_cards, check_hand_count, check_no_doubles, seat_name


class Pile(NamedTuple):
    """In 7-8, a face-up card and the face-down card beneath it."""

    top: Card
    under: Card


@dataclass(frozen=True, repr=False)
class Deal:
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
        if self.piles == ():
            check_cards(self.rules, [hand.bits for hand in self.hands], self.kitty.bits, self.players)
            return
        self._check_piles()
        check_cards(
            self.rules, [self.cards_of(seat).bits for seat in range(len(self.hands))], self.kitty.bits, self.players
        )
        if not any(self.piles):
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
    def game(self) -> str:
        return self.rules.game

    @property
    def tricks(self) -> int:
        return len(self.cards_of(0))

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
        if not self.piles:
            return self.hands[seat]
        return self.hands[seat] | Hand(card for pile in self.piles[seat] for card in pile)

    def __str__(self) -> str:
        if self.piles:
            return " / ".join(
                " ".join([*hand, *(f"{top}({under})" for top, under in piles)])
                for hand, piles in zip(self.hands, self.piles, strict=True)
            )
        return " ".join(map(str, [*self.hands, self.kitty] if self.kitty else self.hands))

    def _repr_svg_(self) -> str:
        from teendo.rendering.pictures import to_svg  # Against the layers, but notebooks look for it here.

        return to_svg(self)

    def __repr__(self) -> str:
        return f"parse_deal({str(self)!r}, {self.rules if self.rules.options else self.game!r})"


def _is_tuple_of(kind: type, items: object) -> bool:
    return isinstance(items, tuple) and all(map(isinstance, items, repeat(kind)))
