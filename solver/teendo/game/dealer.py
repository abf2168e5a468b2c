"""A hand's cards, from the seed or as somebody remembers them."""

from collections.abc import Iterable
from dataclasses import replace

from teendo.core.cards import Hand, symbols
from teendo.core.errors import InputError
from teendo.core.rules import Rules
from teendo.deals.deal import Deal
from teendo.deals.dealing import lay_out, shuffled
from teendo.deals.notation.parsing import parse_cards, parse_deal
from teendo.game.hand_state import SECOND_PACKET, Dealt


def from_seed(rules: Rules, key: tuple[int, ...]) -> Dealt:
    """Deal by `key`: the seed, the hand's number and its redeals. Hand n is `random_deal(game, seed, n - 1)`."""
    seed, number, redeals = key
    order = shuffled(rules.pack, rules.game, seed, number - 1, *(["redeal", redeals] if redeals else []))
    first = tuple(Hand(order[seat * rules.tricks :][: rules.call_cards]) for seat in range(rules.seats))
    second = Hand(order[rules.call_cards :][:SECOND_PACKET] if rules.deferring else ())
    return Dealt(lay_out(rules, order), first, second, key=key)


def from_memory(
    rules: Rules, key: tuple[int, ...], cards: str | Deal, first: str | Iterable[str], settled: bool
) -> Dealt:
    """Check a whole deal and, if they are known, the cards on which trump was called."""
    deal = parse_deal(cards, rules)
    if not deal.is_whole:
        raise InputError(f"a hand of {rules} starts with {rules.tricks} cards each, not {deal.tricks}")
    if rules.piles and [len(piles) for piles in deal.piles] != [rules.piles] * rules.seats:
        raise InputError(f"a hand of {rules} starts with {rules.piles} piles each, written as in KS(9D)")
    in_play = Hand(card for seat in range(rules.seats) for card in deal.cards_of(seat))
    deal = replace(deal, kitty=rules.pack - in_play)
    packets, called_on = list(deal.hands), Hand(parse_cards(first))
    if called_on:
        held = deal.hands[rules.caller]
        if len(called_on) != rules.call_cards or not (settled or called_on <= held):
            raise InputError(f"the caller's first cards must be {rules.call_cards} of {symbols(held)}")
        packets = [first_packet(deal, seat, key) for seat in range(rules.seats)] if key and not settled else packets
        packets[rules.caller] = called_on
    if key and not settled:
        seeded = from_seed(rules, key)
        if seeded.deal == deal and seeded.first[rules.caller] == packets[rules.caller]:
            return seeded  # The seed knows the order of every packet.
    return Dealt(deal, tuple(packets), settled=settled, key=key)


def first_packet(deal: Deal, seat: int, key: tuple[int, ...]) -> Hand:
    """Return the cards of a given deal that the seed shows a seat before the call."""
    if (seeded := from_seed(deal.rules, key)).deal.hands == deal.hands:
        return seeded.first[seat]
    return Hand(shuffled(deal.hands[seat], "first", *key)[: deal.rules.call_cards])
