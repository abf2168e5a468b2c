"""Deals and cards in every form but the one that teendo writes for programs: people's text, PBN and JSON."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from teendo.core.cards import NO_CARDS, Hand
from teendo.core.errors import InputError, quoted
from teendo.core.marks import Mark, WrittenHand, every_card
from teendo.core.rules import Rules
from teendo.core.words import pattern
from teendo.deals.deal import Deal, OtherGameError, Pile, check_hand_count, check_no_doubles
from teendo.deals.notation import card_text, deal_text, json_shapes, markup, pbn
from teendo.deals.notation.deal_text import Written, split_groups
from teendo.deals.notation.json_shapes import deal_groups
from teendo.deals.notation.parsing import game_is_certain, likely_game, rules_for
from teendo.deals.notation.spelling import check_length, tidy

# Giving each named hand, or column, to the player of that name.

#: A label that names a place at the table, and not a person.
_ROLE = pattern(r"(?i)(?:caller|leader|dealer|first|second|third)(?: hand)?|north|east|south|west|[nesw]")
_WHAT_A_DEAL_IS = (
    'a deal lists each hand as spades.hearts.diamonds.clubs, like "Q9.AKT.T.AKT9 AKJ87.J9..QJ8 T.Q87.AKQJ98.", '
    'or card by card, like "KS QH / AS QS / AH KH"'
)


def places_by_name(labels: Sequence[str], players: Sequence[str], *, strict: bool = False) -> list[int]:
    """Return, for each of the players, the place of the label that is theirs. An empty label is nobody's.

    Labels that are not the players' names leave the order as it is, unless that would contradict one that is.
    If `strict`, such labels are refused, unless they are roles.
    """
    owners = [_owner(label, players) for label in labels]
    if len(labels) == len(players) and set(owners) == set(range(len(players))):
        return [owners.index(player) for player in range(len(players))]
    unowned = (label for label, owner in zip(labels, owners, strict=True) if owner is None and label)
    strangers = [label for label in unowned if not _ROLE.fullmatch(label)]
    if any(owner not in (None, place) for place, owner in enumerate(owners)) or (strict and all(labels) and strangers):
        fault = f"{quoted(strangers[0])} is none of them" if strangers else "not each of them has one"
        raise InputError(f"the hands go to {', '.join(players)} by name, but {fault}: name every hand, or none")
    return list(range(len(labels)))


def _owner(label: str, players: Sequence[str]) -> int | None:
    """A name may be cut short, or be longer as in a phone's contacts, if it still fits only one player."""
    wanted, names = _folded(label), list(map(_folded, players))
    if wanted in names:
        return players.index(label) if label in players else names.index(wanted)
    near = [place for place, name in enumerate(names) if name.startswith(wanted) or wanted.startswith(f"{name} ")]
    return near[0] if len(near) == 1 and wanted and not _ROLE.fullmatch(label) else None


def _folded(name: str) -> str:
    """Names in a deal have been through `spelling.tidy`, and the players' own have not."""
    return " ".join(tidy(name, "a name").casefold().split())


def seated(deal: Deal, players: Sequence[str]) -> Deal:
    """Return the deal with these players in its seats, in this order. Hands that bear their names go to them."""
    if len(players) != deal.rules.seats:
        raise InputError(f"{deal.game} needs {deal.rules.seats} players, parted by commas, not {len(players)}")
    places = places_by_name(deal.players or deal._labels or [""] * len(players), players)
    piles = tuple(deal.piles[place] for place in places) if deal.piles else ()
    return replace(deal, hands=tuple(deal.hands[place] for place in places), piles=piles, players=tuple(players))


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
    groups, titles = split_groups(tidy(deal, "the deal")) if isinstance(deal, str) else (deal_groups(deal), [])
    if len(groups) == 4:
        dealt = [group for group in groups if group.text.strip(" \t\n-.,'[]{}")]
        if len(dealt) < 2:  # The hands are played out, and only a kitty may be left.
            dealt = groups if groups[3] in dealt else groups[:3]
        groups = sorted(dealt, key=lambda group: deal_text.names_kitty(group.label))
    return Written(groups, titles)


def read_hands(source: object) -> tuple[list[WrittenHand], list[str]]:
    """Return the hands as they are written, and the titles above them."""
    groups, titles = read_groups(source)
    return [card_text.read_hand(text, label) for label, text in groups], titles


def game_in(titles: Sequence[str]) -> Rules | None:
    headings = (markup.rules_in_heading(" ".join(" ".join(titles[at:]).split())) for at in range(len(titles)))
    return next(filter(None, headings), None)


def by_name(hands: Sequence[WrittenHand], players: Sequence[str], strict: bool = False) -> list[WrittenHand]:
    """Return the hands with those that bear the names of the `players` in their seats: see `places_by_name`."""
    if not players or len(hands) < len(players):
        return list(hands)
    names = [deal_text.name_in(hand.label) for hand in hands[: len(players)]]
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
    rules = rules_for(markup.game_in_titles(titles, likely) or likely if game is None else game, options)
    if len(held) == 1:
        raise InputError(f"this is one hand, and {rules.game} needs {rules.seats}: {_WHAT_A_DEAL_IS}")
    if game is None and len(held) == 2 != rules.seats:
        raise OtherGameError(f"this has 2 hands, and {rules.game} needs three hands", "7-8")
    check_hand_count(rules, len(held), may_end_in_kitty=not any(piles[rules.seats :]))
    named = deal_text.players_of(["" if hand.label in players else hand.label for hand in written], rules)
    named = tuple(players) if len(players) == rules.seats else named
    check_no_doubles(rules, [[*cards, *chain(*own)] for cards, own in zip(held, piles, strict=True)], named)
    hands, seats = [*map(Hand, held), NO_CARDS], rules.seats
    labels = tuple(deal_text.name_in(hand.label) for hand in written[:seats])
    deal = Deal(rules, tuple(hands[:seats]), hands[seats], tuple(piles[:seats]), named, _labels=labels)
    if game is None and not game_is_certain(deal):
        strays = Hand(chain(*hands)) - Rules("3-2-5").pack
        clue = f"{next(iter(strays)).symbol} is not in the 3-2-5 pack" if strays else "3-2-5 has no kitty"
        raise OtherGameError(f"{clue}, and this is not a whole deal of {deal.game}", deal.game)
    markup.check_titles(titles, rules)
    return deal
