"""A point in the play of a deal. Every card that the library plays goes through here."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain

from teendo.core.cards import NO_CARDS, Card, Hand, Suit, symbols
from teendo.core.errors import IllegalActionError, InputError
from teendo.core.rules import Rules
from teendo.core.tricks import CardPlay, Ranking, ranking
from teendo.deals.deal import Deal, Pile, seat_name
from teendo.deals.notation.parsing import parse_cards, parse_deal, parse_trump

_OF_A_CARD = "suit", "card", "cards"  # Keys that are no player's name.

# Changing a deal's kitty or sand for a discard.


def with_kitty(deal: Deal) -> Deal:
    """Return the deal with its kitty. That of a whole deal is the rest of the pack."""
    rules = deal.rules
    if not rules.kitty_size:
        raise InputError(f"{rules.game} has no discard: only the games with a kitty or sand do")
    if deal.kitty:
        return deal
    if not deal.is_whole:
        raise InputError(f"this deal has no {rules.kitty_name}: write its {rules.kitty_size} cards after the hands")
    return replace(deal, kitty=rules.pack - Hand(chain(*deal.hands)))


def read_discard(deal: Deal, seat: int, discard: str | Iterable[object]) -> Hand:
    """Return the cards named, if the seat may put them away."""
    rules, cards, allowed = deal.rules, parse_cards(discard), check_discardable(deal, seat)
    for place, card in enumerate(cards):
        if card in cards[:place]:
            raise InputError(f"{card.symbol} is twice in the discard")
        if card in deal.kitty - allowed:
            rule = f"which in {rules.game} is taken only after the discard; the option kitty_first changes that"
            raise IllegalActionError(f"{card.symbol} is in the kitty, {rule}")
        if card not in allowed:
            who = seat_name(deal.players, seat)
            raise IllegalActionError(f"{who} cannot discard {card.symbol}: it is not in that hand")
    if len(cards) != rules.kitty_size:
        raise IllegalActionError(f"a discard in {rules.game} is {rules.kitty_size} cards, not {len(cards)}")
    return Hand(cards)


def check_discardable(deal: Deal, seat: int) -> Hand:
    """Return the cards that may go, or refuse an ending that has too few."""
    if len(cards := deal.discardable(seat)) < len(deal.kitty):
        raise InputError(
            f"{seat_name(deal.players, seat)} must discard {len(deal.kitty)} cards before taking the kitty, "
            f"but holds {len(cards)}: give an ending without the kitty"
        )
    return cards


def after_discard(deal: Deal, seat: int, cards: Hand) -> Deal:
    hands = tuple((hand | deal.kitty) - cards if owner == seat else hand for owner, hand in enumerate(deal.hands))
    return replace(deal, hands=hands, kitty=NO_CARDS)


def no_discard(rules: Rules, seat: int) -> InputError:
    """Return the error for cards that are played from hands as they were dealt."""
    left = f", say that it was left with the event '{seat}: pass'" if rules.may_leave_kitty else ""
    return InputError(
        f"the {rules.kitty_name} changes the hands before the first lead: name the discard{left}, "
        f"or give the hands as they were played, without the {rules.kitty_name}"
    )


@dataclass(frozen=True, repr=False)
class Position(CardPlay):
    """A deal with its trump and the cards played so far. Make one with `Position.start`."""

    deal: Deal
    trump: Suit
    played: tuple[Card, ...]
    leaders: tuple[int, ...]  #: Who led each trick, the open or next one included.
    #: What each seat may play from: the hand and, in 7-8, the face-up cards.
    hands: tuple[Hand, ...] = field(compare=False)
    #: The piles whose lower card is still face down. It is turned when the trick ends.
    piles: tuple[tuple[Pile, ...], ...] = field(compare=False)
    ranking: Ranking = field(compare=False)

    @classmethod
    def start(
        cls,
        deal: str | Deal,
        trump: str,
        *,
        game: str | Rules | None = None,
        leader: int = 0,
        played: str | Iterable[str] = (),
    ) -> "Position":
        """Return the position after `leader` has led to the first trick and `played` has been played."""
        deal, suit = parse_deal(deal, game), parse_trump(trump)
        hands = deal.hands
        if deal.piles:
            hands = tuple(hand | Hand(top for top, _ in deal.piles[seat]) for seat, hand in enumerate(hands))
        leaders = (deal.rules.check_seat(leader, "leader"),)
        position = cls(deal, suit, (), leaders, hands, deal.piles, ranking(deal.rules, suit))
        if isinstance(played, tuple) and not played:
            return position
        if by_seat := _cards_by_seat(deal, played):
            while by_seat[position.to_play]:
                position = position.play(by_seat[position.to_play].pop(0))
            played = [card for cards in by_seat for card in cards]  # Any that are left are out of turn.
        return position._after(parse_cards(played))

    @property
    def rules(self) -> Rules:
        return self.deal.rules

    @property
    def to_play(self) -> int:
        return (self.leaders[-1] + len(self.played)) % len(self.hands)

    @property
    def tricks_left(self) -> int:
        """The open one included."""
        return self.deal.tricks - len(self.leaders) + 1

    @property
    def legal(self) -> Hand:
        """The cards that may be played now; none when the hand is over."""
        return self.ranking.legal(self.hands[self.to_play], self.trick)

    def play(self, card: str) -> "Position":
        """Return the position after one more card, or raise `IllegalActionError` saying why not."""
        return self._after((Card(card),))

    def _after(self, cards: tuple[Card, ...]) -> "Position":
        hands, piles, leaders, trick, order = list(self.hands), self.piles, self.leaders, self.trick, self.ranking
        for place, card in enumerate(cards):
            seat = (leaders[-1] + len(trick)) % len(hands)
            if not card.bit & order.legal(hands[seat], trick).bits:
                raise IllegalActionError(self._after(cards[:place])._why_not(card))
            hands[seat] -= card
            trick += (card,)
            if len(trick) == len(hands):
                leaders += ((leaders[-1] + order.winner(trick)) % len(hands),)
                for owner, own in enumerate(piles):
                    hands[owner] |= Hand(under for top, under in own if top in trick)
                piles = piles and tuple(tuple(pile for pile in own if pile.top not in trick) for own in piles)
                trick = ()
        return Position(self.deal, self.trump, self.played + cards, leaders, tuple(hands), piles, order)

    def _why_not(self, card: Card) -> str:
        seat, name, where = self.to_play, card.symbol, f"trick {len(self.leaders)}"
        who = seat_name(self.deal.players, seat)
        if not self.legal:
            return f"{name} is one card too many: all {self.deal.tricks} tricks have been played"
        if card in self.played:
            return f"{where}: {name} was already played, in trick {self.played.index(card) // len(self.hands) + 1}"
        if card in self.hands[seat]:
            duty = self.ranking.duty(self.legal, self.trick)
            return f"{where}: {name} is a revoke: {who} must {duty} with one of {symbols(self.legal)}"
        holder = next((other for other in range(len(self.hands)) if card in self.deal.cards_of(other)), None)
        if holder == seat:
            reason = f"{name} is still face down"
        elif holder is not None:
            reason = f"{seat_name(self.deal.players, holder)} holds {name}"
        else:
            reason = f"{name} is in the {self.rules.kitty_name}" if card in self.deal.kitty else f"nobody holds {name}"
        return f"{where}: {who} is to play, but {reason}; the legal cards are {symbols(self.legal)}"

    def __repr__(self) -> str:
        played = " ".join(self.played)
        return f"Position.start({self.deal!r}, '{self.trump}', leader={self.leaders[0]}, played={played!r})"


def _cards_by_seat(deal: Deal, played: object) -> list[list[Card]] | None:
    """Return each seat's cards, if they are given as an object by player or a list for each. The cards tell whose."""
    by_player = isinstance(played, Mapping) and all(isinstance(own, list | tuple | str) for own in played.values())
    if isinstance(played, Mapping) and by_player and not any(str(key).lower() in _OF_A_CARD for key in played):
        groups = list(played.values())
    elif isinstance(played, list | tuple) and len(played) == len(deal.hands) and isinstance(played[0], list | tuple):
        groups, by_player = list(played), False
    else:
        return None
    by_seat: list[list[Card]] = [[] for _ in deal.hands]
    for cards in filter(None, map(parse_cards, groups)):
        owner = next((seat for seat in range(len(by_seat)) if Hand(cards) <= deal.cards_of(seat)), None)
        if owner is None or by_seat[owner]:
            if by_player:
                raise InputError(f"the cards played are given by player, but {symbols(cards)} are not one player's")
            return None  # They are tricks.
        by_seat[owner] = list(cards)
    return by_seat if by_player or max(map(len, by_seat)) > 1 else None
