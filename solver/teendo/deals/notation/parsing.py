"""Deals, cards and trumps from text. docs/notation.md lists the spellings."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice

from teendo.core.cards import NO_CARDS, RANKS, SUIT_BITS, Card, Hand, Suit
from teendo.core.errors import InputError, quoted
from teendo.core.rules import Rules
from teendo.deals.deal import Deal
from teendo.deals.notation.card_text import read_cards, read_hand
from teendo.deals.notation.deal_text import players_of, split_groups
from teendo.deals.notation.spelling import NO_TRUMP_WORDS, SUIT_WORDS, tidy
from teendo.deals.validity import check_hand_count, check_no_doubles, name_the_game

MAX_CARDS = 1_000

_WHAT_A_DEAL_IS = (
    'a deal lists each hand as spades.hearts.diamonds.clubs, like "Q9.AKT.T.AKT9 AKJ87.J9..QJ8 T.Q87.AKQJ98.", '
    'or card by card, like "KS QH / AS QS / AH KH"'
)
_PLAIN_HAND = r"\.".join([f"([{RANKS}]{{0,13}})"] * 4)
_PLAIN_DEAL = re.compile(f"{_PLAIN_HAND} {_PLAIN_HAND} {_PLAIN_HAND}(?: {_PLAIN_HAND})?")


def parse_trump(trump: str) -> Suit:
    """Return the trump that a letter, a symbol or an English or Hindi name stands for. "NT" is no trump."""
    if isinstance(trump, Suit):
        return trump
    if isinstance(trump, str):
        words = re.findall(r"[^-_\s'.]+", tidy(trump, "the trump").lower())
        if "".join(words) in NO_TRUMP_WORDS:
            return Suit.NO_TRUMP
        meanings = {SUIT_WORDS.get(word) for word in words}  # "♥ hearts" says one thing twice.
        if len(meanings) == 1 and (suit := meanings.pop()):
            return suit
    raise InputError(
        f"unknown trump {quoted(trump)}: use S, H, D or C (spades, hearts, diamonds, clubs), or NT for no trump"
    )


def parse_cards(cards: str | Iterable[str]) -> tuple[Card, ...]:
    """Return the cards in the order written, in any spelling. A card that is written twice comes twice."""
    if isinstance(cards, str):
        return tuple(read_cards(tidy(cards, "the list of cards")))
    items: Sequence[object]
    try:
        items = [cards] if isinstance(cards, bytes | Mapping) else list(islice(cards, MAX_CARDS + 1))
    except TypeError:
        items = [cards]
    if len(items) > MAX_CARDS:
        raise InputError(f"the list of cards is too long: the limit is {MAX_CARDS:,}")
    found: list[Card] = []
    for item in items:
        if not isinstance(item, str):
            raise InputError(f"cards must be text, like 'AH 9H', or a list of it, not {quoted(item)}")
        found += [item] if isinstance(item, Card) else parse_cards(item)
    return tuple(found)


def parse_deal(deal: str | Deal, game: str | Rules | None = None, **options: object) -> Deal:
    """Return the deal, under `game` and `options` if they are given.

    With no `game` the cards decide: 3-2-5 if they fit its pack, 532 if all its 32 are there, 3-5-8 for sixteen
    each, and 7-8 if there are piles. Anything else may be a slip, and is refused.
    """
    if isinstance(deal, Deal):
        rules = _rules(deal.rules if game is None else game, options)
        return deal if rules is deal.rules else replace(deal, rules=rules)
    if not isinstance(deal, str):
        raise InputError(f"a deal must be text or a Deal, not {quoted(deal)}")
    return _read_plain(deal, game, options) or _read_any(deal, game, options)


def _read_plain(text: str, game: str | Rules | None, options: dict[str, object]) -> Deal | None:
    """Read the form that `str(deal)` writes, quickly. Leave all else, and every message, to `_read_any`."""
    match = _PLAIN_DEAL.fullmatch(text)
    if match is None:
        return None
    holdings = map(_holding_bits, match.groups(""))
    *hands, kitty = [
        Hand.from_bits(spades | hearts << SUIT_BITS | diamonds << 2 * SUIT_BITS | clubs << 3 * SUIT_BITS)
        for spades, hearts, diamonds, clubs in zip(holdings, holdings, holdings, holdings, strict=True)
    ]
    try:
        rules = _rules(_likely_game([len(hands[0])], bool(kitty), False) if game is None else game, options)
        deal = Deal(rules, tuple(hands), kitty)
    except InputError:
        return None
    size = len(hands[0])
    no_doubles = size * len(hands) + len(kitty) == len(text) - text.count(".") - text.count(" ")
    return deal if no_doubles and (game is not None or _game_is_certain(deal)) else None


@lru_cache(maxsize=1 << len(RANKS))
def _holding_bits(ranks: str) -> int:
    return sum({1 << RANKS.index(rank) for rank in ranks})


def _read_any(text: str, game: str | Rules | None, options: dict[str, object]) -> Deal:
    groups = split_groups(tidy(text, "the deal"))
    if not groups:
        raise InputError(f"there are no cards here: {_WHAT_A_DEAL_IS}")
    written = [read_hand(group.text) for group in groups]
    if len(written) == 4 and not any(written[-1]):
        del written[-1]  # An empty kitty.
    held, piles = [cards for cards, _ in written], [tuple(own) for _, own in written]
    likely = _likely_game([len(cards) for cards in held[:3]], len(held) == 4, any(piles))
    rules = _rules(likely if game is None else game, options)
    if len(held) == 1:
        raise InputError(f"this is one hand, and {rules.game} needs {rules.seats}: {_WHAT_A_DEAL_IS}")
    if game is None and len(held) == 2 != rules.seats:
        raise InputError(f"this has 2 hands, and {rules.game} needs three hands: {name_the_game('7-8')}")
    check_hand_count(rules, len(held), may_end_in_kitty=not any(piles[rules.seats :]))
    players = players_of(groups, rules)
    check_no_doubles(rules, [[*cards, *chain(*own)] for cards, own in zip(held, piles, strict=True)])
    hands = [*map(Hand, held), NO_CARDS]
    deal = Deal(rules, tuple(hands[: rules.seats]), hands[rules.seats], tuple(piles[: rules.seats]), players)
    if game is None and not _game_is_certain(deal):
        raise _uncertain(deal)
    return deal


def _likely_game(sizes: Sequence[int], has_kitty: bool, has_piles: bool) -> str:
    """Return the game that a deal of this shape is closest to, so that a slip is explained in its terms."""
    if has_piles:
        return "7-8"
    if min(sizes) > _usual_rules("3-2-5").tricks and len(sizes) != 2:
        return "3-5-8"
    return "532" if has_kitty else "3-2-5"


def _game_is_certain(deal: Deal) -> bool:
    return deal.game in ("3-2-5", "7-8") or deal.tricks == deal.rules.tricks


def _uncertain(deal: Deal) -> InputError:
    strays = Hand(chain(*deal.hands, deal.kitty)) - _usual_rules("3-2-5").pack
    clue = f"{next(iter(strays)).symbol} is not in the 3-2-5 pack" if strays else "3-2-5 has no kitty"
    return InputError(f"{clue}, and this is not a whole deal of {deal.game}: {name_the_game(deal.game)}")


def _rules(game: str | Rules, options: dict[str, object]) -> Rules:
    if options or not isinstance(game, str | Rules):
        return Rules(game, **options)
    return game if isinstance(game, Rules) else _usual_rules(game)


@lru_cache(maxsize=64)
def _usual_rules(game: str) -> Rules:
    return Rules(game)
