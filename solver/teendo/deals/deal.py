"""Who holds which cards."""

from dataclasses import dataclass, field
from typing import NamedTuple

from teendo.core.cards import Card, Hand
from teendo.core.rules import Rules


class Pile(NamedTuple):
    """In 7-8, a face-up card and the face-down card beneath it."""

    top: Card
    under: Card


@dataclass(frozen=True, repr=False)
class Deal:
    """Equal hands in seat order: a whole deal or an ending. `parse_deal` makes one from text."""

    rules: Rules
    hands: tuple[Hand, ...]  #: In 7-8, without the piles.
    kitty: Hand = Hand()  # noqa: RUF009 - a Hand is immutable
    piles: tuple[tuple[Pile, ...], ...] = ()  #: By seat; empty if nobody has any.
    #: The labels that were written before the hands, if every hand had one. They are not part of its value.
    players: tuple[str, ...] = field(default=(), compare=False)

    @property
    def game(self) -> str:
        return self.rules.game

    @property
    def tricks(self) -> int:
        return len(self.cards_of(0))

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

    def __repr__(self) -> str:
        return f"parse_deal({str(self)!r}, {self.rules if self.rules.options else self.game!r})"
