"""Changing a deal's kitty or sand for a discard."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from teendo.core.cards import NO_CARDS, Hand
from teendo.core.errors import IllegalActionError, InputError
from teendo.core.rules import Rules
from teendo.deals.deal import Deal
from teendo.deals.notation.parsing import parse_cards
from teendo.deals.validity import seat_name


def with_kitty(deal: Deal) -> Deal:
    """Return the deal with its kitty. That of a whole deal is the rest of the pack."""
    rules = deal.rules
    if not rules.kitty_size:
        raise InputError(f"{rules.game} has no discard: only 532, 3-5-8 and 9-5-2 do")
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
            raise IllegalActionError(
                f"{card.symbol} is in the kitty, which in {rules.game} is taken only after the discard; "
                "the option kitty_first changes that"
            )
        if card not in allowed:
            raise IllegalActionError(
                f"{seat_name(deal.players, seat)} cannot discard {card.symbol}: it is not in that hand"
            )
    if len(cards) != rules.kitty_size:
        raise IllegalActionError(f"a discard in {rules.game} is {rules.kitty_size} cards, not {len(cards)}")
    return Hand(cards)


def check_discardable(deal: Deal, seat: int) -> Hand:
    """Return the cards that may go, or refuse an ending that has too few."""
    cards = deal.discardable(seat)
    if len(cards) < len(deal.kitty):
        raise InputError(
            f"{seat_name(deal.players, seat)} must discard {len(deal.kitty)} cards before taking the kitty, "
            f"but holds {len(cards)}: give an ending without the kitty"
        )
    return cards


def after_discard(deal: Deal, seat: int, cards: Hand) -> Deal:
    hands = tuple((hand | deal.kitty) - cards if owner == seat else hand for owner, hand in enumerate(deal.hands))
    return replace(deal, hands=hands, kitty=NO_CARDS)


def after_named_discard(deal: Deal, discard: str | Iterable[object]) -> Deal:
    """Return the hands once the caller has taken the kitty and put these cards away."""
    dealt, caller = with_kitty(deal), deal.rules.caller
    return after_discard(dealt, caller, read_discard(dealt, caller, discard))


def no_discard(rules: Rules, seat: int) -> InputError:
    """Return the error for cards that are played from hands as they were dealt."""
    left = f", say that it was left with the event '{seat}: pass'" if rules.kitty_face_up else ""
    return InputError(
        f"the {rules.kitty_name} changes the hands before the first lead: name the discard{left}, "
        f"or give the hands as they were played, without the {rules.kitty_name}"
    )
