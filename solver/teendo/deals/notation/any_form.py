"""Deals and cards in every form but the one that teendo writes for programs: people's text, PBN and JSON."""

from collections.abc import Sequence
from itertools import chain

from teendo.core.cards import NO_CARDS, Hand
from teendo.core.errors import InputError
from teendo.core.marks import Mark, WrittenHand, every_card
from teendo.core.rules import Rules
from teendo.deals.deal import Deal, Pile
from teendo.deals.notation import card_text, json_shapes, labels, markup, pbn
from teendo.deals.notation.deal_text import Written, split_groups
from teendo.deals.notation.spelling import check_length, tidy
from teendo.deals.notation.which_game import game_is_certain, likely_game, rules_for, uncertain
from teendo.deals.seating import places_by_name
from teendo.deals.validity import OtherGameError, check_hand_count, check_no_doubles

_WHAT_A_DEAL_IS = (
    'a deal lists each hand as spades.hearts.diamonds.clubs, like "Q9.AKT.T.AKT9 AKJ87.J9..QJ8 T.Q87.AKQJ98.", '
    'or card by card, like "KS QH / AS QS / AH KH"'
)


def read_marks(cards: object) -> tuple[Mark, ...]:
    if isinstance(cards, str):
        check_length(cards, "the list of cards")
        cards = json_shapes.decoded(cards)
    if not isinstance(cards, str):
        return tuple(card_text.read_marks(json_shapes.cards_text(cards)))
    lines = (markup.unmark(line).text for line in cards.splitlines())
    return tuple(card_text.read_marks(tidy("\n".join(lines), "the list of cards")))


def read_groups(deal: object) -> Written:
    """Return each hand's label and text, with any kitty last and any absent fourth player left out."""
    if isinstance(deal, str):
        deal = pbn.only_deal(deal)
        check_length(deal, "the deal")
        deal = json_shapes.decoded(deal)
    if isinstance(deal, str):
        groups, titles = split_groups(tidy(deal, "the deal"))
    else:
        groups, titles = json_shapes.deal_groups(deal), []
    if len(groups) == 4:
        dealt = [group for group in groups if group.text.strip(" \t\n-.,'[]{}")]
        if len(dealt) < 2:  # The hands are played out, and only a kitty may be left.
            dealt = groups if groups[3] in dealt else groups[:3]
        groups = sorted(dealt, key=lambda group: labels.names_kitty(group.label))
    return Written(groups, titles)


def read_hands(source: object) -> tuple[list[WrittenHand], list[str]]:
    """Return the hands as they are written, and the titles above them."""
    groups, titles = read_groups(source)
    return [card_text.read_hand(text, label) for label, text in groups], titles


def game_in(titles: Sequence[str]) -> Rules | None:
    return markup.rules_in_heading(" ".join(" ".join(titles).split()))


def by_name(hands: Sequence[WrittenHand], players: Sequence[str], strict: bool = False) -> list[WrittenHand]:
    """Return the hands with those that bear the names of the `players` in their seats: see `places_by_name`."""
    if not players or len(hands) < len(players):
        return list(hands)
    names = [labels.name_in(hand.label) for hand in hands[: len(players)]]
    return [*(hands[place] for place in places_by_name(names, players, strict=strict)), *hands[len(players) :]]


def deal_of(
    written: Sequence[WrittenHand],
    titles: Sequence[str],
    game: str | Rules | None,
    options: dict[str, object],
    players: Sequence[str] = (),
) -> Deal:
    """Do what `parse_deal` does with hands that have been read, and are in the seats of any `players`."""
    if not written:
        raise InputError(f"there are no cards here: {_WHAT_A_DEAL_IS}")
    game = game_in(titles) if game is None else game
    held = [every_card(hand.held) for hand in written]
    piles = [tuple(Pile(*every_card(pile)) for pile in hand.piles) for hand in written]
    likely = likely_game([len(cards) for cards in held[:3]], len(held) == 4, any(piles))
    rules = rules_for(likely if game is None else game, options)
    if len(held) == 1:
        raise InputError(f"this is one hand, and {rules.game} needs {rules.seats}: {_WHAT_A_DEAL_IS}")
    if game is None and len(held) == 2 != rules.seats:
        raise OtherGameError(f"this has 2 hands, and {rules.game} needs three hands", "7-8")
    check_hand_count(rules, len(held), may_end_in_kitty=not any(piles[rules.seats :]))
    named = labels.players_of(["" if hand.label in players else hand.label for hand in written], rules)
    named = tuple(players) if len(players) == rules.seats else named
    check_no_doubles(rules, [[*cards, *chain(*own)] for cards, own in zip(held, piles, strict=True)], named)
    hands = [*map(Hand, held), NO_CARDS]
    some = tuple(labels.name_in(hand.label) for hand in written[: rules.seats])
    deal = Deal(
        rules, tuple(hands[: rules.seats]), hands[rules.seats], tuple(piles[: rules.seats]), named, _labels=some
    )
    if game is None and not game_is_certain(deal):
        raise uncertain(deal)
    for title in titles:
        markup.check_title(title, rules)
    return deal
