"""Deals, cards and trumps from text. docs/notation.md lists the spellings."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from teendo.core.cards import RANKS, Card, Hand, Suit
from teendo.core.errors import InputError, quoted
from teendo.core.marks import Mark, every_card, marks_of
from teendo.core.rules import Rules
from teendo.core.words import pattern
from teendo.deals.deal import Deal
from teendo.deals.notation.spelling import CONTRACT_WORDS, SUIT_WORDS, tidy

_usual_rules = lru_cache(maxsize=64)(Rules)
MAX_CARDS = 1_000
DealShape = Sequence[object] | Mapping[str, object]

_TRUMPS: dict[str, Suit] = {suit: suit for suit in Suit}
_PLAIN_CARDS = pattern(f"(?:[{RANKS}][SHDC] ?){{0,52}}")
_PLAIN_HAND = r"\.".join([f"([{RANKS}]{{0,13}})"] * 4)
_PLAIN_DEAL = pattern(f"{_PLAIN_HAND} {_PLAIN_HAND} {_PLAIN_HAND}(?: {_PLAIN_HAND})?")

# Which game a deal belongs to, when nobody has said.


def likely_game(sizes: Sequence[int], has_kitty: bool, has_piles: bool) -> str:
    """Return the game that a deal of this shape is closest to, so that a slip is explained in its terms."""
    if has_piles:
        return "7-8"
    if min(sizes) > _usual_rules("3-2-5").tricks and len(sizes) != 2:
        return "3-5-8"
    return "532" if has_kitty else "3-2-5"


def game_is_certain(deal: Deal) -> bool:
    return deal.game in ("3-2-5", "7-8") or deal.tricks == deal.rules.tricks


def rules_for(game: str | Rules, options: dict[str, object]) -> Rules:
    if options or not isinstance(game, str | Rules):
        return Rules(game, **options)
    return game if isinstance(game, Rules) else _usual_rules(game)


def parse_trump(trump: str) -> Suit:
    """Return the trump that a letter, a symbol or an English, Hindi or Polish name stands for; or "NT" or "misere"."""
    if isinstance(trump, str):
        if trump in _TRUMPS:
            return _TRUMPS[trump]
        words = re.findall(r"[^-_\s'.]+", tidy(trump, "the trump").lower())
        if contract := CONTRACT_WORDS.get("".join(words)):
            return contract
        meanings = {SUIT_WORDS.get(word) for word in words}  # "♥ hearts" says one thing twice.
        if len(meanings) == 1 and (suit := meanings.pop()):
            return suit
    raise InputError(
        f"unknown trump {quoted(trump)}: use S, H, D or C (spades, hearts, diamonds, clubs), NT for no trump, or misere"
    )


def parse_cards(cards: str | Iterable[object]) -> tuple[Card, ...]:
    """Return the cards in the order written, in any spelling. A card that is written twice comes twice.

    A list may hold text, lists for tricks, or objects like {"suit": "S", "rank": "A"}.
    """
    if type(cards) is tuple and len(cards) <= MAX_CARDS and set(map(type, cards)) == {Card}:
        return cards
    return tuple(every_card(parse_marks(cards)))


def parse_marks(cards: object) -> tuple[Mark, ...]:
    """Do what `parse_cards` does, where x may stand for a small card and ? for any."""
    if isinstance(cards, str) and _PLAIN_CARDS.fullmatch(cards):
        return marks_of(map(Card, re.findall(r"\S\S", cards)))
    items: object = cards
    if isinstance(cards, Iterable) and not isinstance(cards, str | bytes | Mapping):
        with suppress(TypeError):
            items = list(islice(cards, MAX_CARDS + 1))
    if isinstance(items, list):
        if len(items) > MAX_CARDS:
            raise InputError(f"the list of cards is too long: the limit is {MAX_CARDS:,}")
        with suppress(InputError):  # Exact names, as programs send them.
            return marks_of(map(Card, items))
    from teendo.deals.notation import any_form  # Its many patterns take longer to load than a deal takes to solve.

    return any_form.read_marks(items)


def parse_deal(deal: str | Deal | DealShape, game: str | Rules | None = None, **options: object) -> Deal:
    """Return the deal, under `game` and `options` if they are given. It may be text, or lists of cards as in JSON.

    With no `game` the cards decide: 3-2-5 if they fit its pack, 532 if all its 32 are there, 3-5-8 for sixteen
    each, and 7-8 if there are piles. Anything else may be a slip, and is refused.
    """
    if isinstance(deal, Deal):
        rules = rules_for(deal.rules if game is None else game, options)
        return deal if rules is deal.rules else replace(deal, rules=rules)
    if isinstance(deal, str) and (plain := read_plain(deal, game, options)):
        return plain
    from teendo.deals.notation import any_form

    return any_form.deal_of(*any_form.read_hands(deal), game, options)


def read_plain(text: str, game: str | Rules | None, options: dict[str, object]) -> Deal | None:
    """Read the form that `str(deal)` writes, quickly. Leave all else, and every message, to any_form.py."""
    if not (match := _PLAIN_DEAL.fullmatch(text)):
        return None
    words = map(_holding_bits, match.groups(""))
    *hands, kitty = [Hand.from_bits(s | h << 16 | d << 32 | c << 48) for s, h, d, c in zip(*[words] * 4, strict=True)]
    try:
        rules = rules_for(likely_game([len(hands[0])], bool(kitty), False) if game is None else game, options)
        deal = Deal(rules, tuple(hands), kitty)
    except InputError:
        return None
    no_doubles = len(hands[0]) * len(hands) + len(kitty) == len(text) - text.count(".") - text.count(" ")
    return deal if no_doubles and (game is not None or game_is_certain(deal)) else None


@lru_cache(maxsize=1 << len(RANKS))
def _holding_bits(ranks: str) -> int:
    return sum({1 << RANKS.index(rank) for rank in ranks})
