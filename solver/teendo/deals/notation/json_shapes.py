"""Cards and deals as the lists and objects that card apps use. Each shape is turned into the text that it means."""

import json
import re
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from teendo.core.cards import Hand
from teendo.core.errors import InputError, quoted
from teendo.deals.notation.card_text import read_hand
from teendo.deals.notation.deal_text import Group, split_groups
from teendo.deals.notation.spelling import RANK_WORDS, SUIT_WORDS, tidy

MOST_ITEMS = 1_000
_DEEPEST = 4
_NOT_PLAIN = dict.fromkeys("“”„‘", 'use " in place of curly quotes') | {"\xa0": "use a plain space, not a no-break one"}
_HIGH_RANKS = {1: "A", 11: "J", 12: "Q", 13: "K", 14: "A"}
_SUIT_KEYS, _RANK_KEYS = ("suit", "s"), ("rank", "value", "face", "r", "v")
_CARDS_KEYS, _NAME_KEYS = ("cards", "hand", "card", "code"), ("name", "player")
_HANDS_KEYS, _KITTY_KEYS = ("deal", "hands", "players"), ("kitty", "sand")


def decoded(text: str) -> object:
    """Return the list or object that the text is in JSON, or else the text."""
    with suppress(NotJsonError):
        if text.lstrip()[:1] in ("[", "{"):
            return read_json(text)
    return text


class NotJsonError(InputError):
    pass


def read_json(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        fault = _NOT_PLAIN.get(text[error.pos : error.pos + 1], error.msg)
        if re.search(r",\s*[}\]]", text[: error.pos + 9][-40:]):
            fault = "take out the comma before the closing bracket"
        line = f"line {error.lineno}, " if error.lineno > 1 else ""
        raise NotJsonError(f"this is not valid JSON: {fault} ({line}column {error.colno})") from None
    except RecursionError:
        raise NotJsonError("this JSON is nested too deeply") from None
    except InputError:
        raise
    except ValueError:
        raise NotJsonError(f"this JSON has a number of over {sys.get_int_max_str_digits():,} digits") from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found = dict(pairs)
    for key, value in pairs:
        if found[key] != value and value == value:
            raise InputError(f"two keys are named {key[:60]!r}, and they disagree")
    return found


def cards_text(value: object) -> str:
    """Return a card, a hand or a list of tricks as text."""
    texts: list[str] = []
    _add_cards(value, texts, 0)
    return " ".join(texts)


def _add_cards(value: object, texts: list[str], depth: int) -> None:
    if len(texts) > MOST_ITEMS:
        raise InputError(f"the list of cards is too long: the limit is {MOST_ITEMS:,}")
    if isinstance(value, str):
        _, cards, piles = read_hand(tidy(value, "the list of cards"))
        texts.append(" ".join([*map(str, cards), *(f"{top}({under})" for top, under in piles)]))
    elif card := _card(value):
        texts.append(card)
    elif isinstance(value, list | tuple | Hand) and depth < _DEEPEST:
        texts.append("")  # So that a list of empty lists counts toward the limit.
        for item in value:
            _add_cards(item, texts, depth + 1)
    elif isinstance(value, Mapping) and value and all(_word(key) in SUIT_WORDS for key in value):
        for suit, ranks in value.items():
            listed = re.findall(r"10|[^-\s,]", tidy(ranks, "a suit")) if isinstance(ranks, str) else ranks or ()
            if not isinstance(listed, list | tuple):
                raise InputError(f"a suit's cards must be text or a list of ranks, not {quoted(ranks)}")
            _add_cards([_named_card(rank, suit) for rank in listed[: MOST_ITEMS + 1]], texts, depth + 1)
    elif isinstance(value, Mapping) and (inner := _under(value, _CARDS_KEYS)) is not None and depth < _DEEPEST:
        _add_cards(inner, texts, depth + 1)
    else:
        shapes = "'AH 9H', a list of cards, or objects with a suit and a rank"
        raise InputError(f"cards must be text, like {shapes}, not {quoted(value)}")


def _card(value: object) -> str | None:
    """Return the card that {"suit": "S", "rank": "A"} or ["A", "S"] stands for."""
    if isinstance(value, Mapping):
        suit, rank = _under(value, _SUIT_KEYS), _under(value, _RANK_KEYS)
        return None if suit is None or rank is None else _named_card(rank, suit)
    if isinstance(value, list | tuple) and len(value) == 2:
        rank, suit = value[::-1] if _word(value[0]) in SUIT_WORDS else value
        return _named_card(rank, suit) if _word(suit) in SUIT_WORDS else None
    return None


def _named_card(rank: object, suit: object) -> str:
    if _word(suit) not in SUIT_WORDS:
        raise InputError(f"a card's suit must be S, H, D, C or a suit's name, not {quoted(suit)}")
    word = f"{rank:g}" if type(rank) in (int, float) and 1 <= rank <= 14 else _word(rank)  # type: ignore[operator]
    name = _HIGH_RANKS.get(int(word)) if word in ("1", "11", "12", "13", "14") else RANK_WORDS.get(word)
    if name is None:
        raise InputError(f"a card's rank must be A, K, Q, J or 2 to 14, with the ace as 1 or 14, not {quoted(rank)}")
    return name + SUIT_WORDS[_word(suit)]


def _word(value: object) -> str:
    return tidy(value, "a key").lower() if isinstance(value, str) else ""


def _under(value: Mapping[Any, Any], keys: Sequence[str]) -> Any:
    """Return what is under the first of these keys that the object has, in any case."""
    found = {key.lower(): item for key, item in value.items() if isinstance(key, str)}
    return next((found[key] for key in keys if found.get(key) is not None), None)


def deal_groups(value: object) -> list[Group]:
    """Return the hands of a list, of an object by player, or of an object with "hands" and perhaps a "kitty"."""
    if not isinstance(value, Mapping) or (hands := _under(value, _HANDS_KEYS)) is None:
        return _hands(value)
    groups = split_groups(tidy(hands, "the deal")).groups if isinstance(hands, str) else _hands(hands)
    if isinstance(piles := _under(value, ["piles"]), list | tuple) and piles and not isinstance(hands, str):
        if len(piles) != len(groups) or not all(isinstance(own, list | tuple) for own in piles):
            raise InputError("piles must be a list for each hand, of [face-up card, face-down card]")
        groups = [Group(label, f"{text} {_piles(own)}") for (label, text), own in zip(groups, piles, strict=True)]
    kitty = cards_text(_under(value, _KITTY_KEYS) or "").strip()
    if kitty and not (len(groups) > 3 and set(cards_text(groups[-1].text).split()) == set(kitty.split())):
        groups.append(Group("kitty", kitty))
    return groups


def _piles(piles: Sequence[object]) -> str:
    pairs = [cards_text(pile).split() for pile in piles[:MOST_ITEMS]]
    return " ".join(f"{' '.join(pair[:1])}({' '.join(pair[1:])})" for pair in pairs)


def _hands(value: object) -> list[Group]:
    if not isinstance(value, Mapping | list | tuple):
        raise InputError(f"a deal must be text, a list of hands or an object of hands by player, not {quoted(value)}")
    if len(value) > MOST_ITEMS:
        raise InputError(f"the list of hands is too long: the limit is {MOST_ITEMS:,}")
    if isinstance(value, Mapping) and not (value and all(_word(key) in SUIT_WORDS and len(key) > 1 for key in value)):
        hands = [(_seat_in(key), "" if _seat_in(key) is not None else key, hand) for key, hand in value.items()]
    elif isinstance(value, Mapping) or all(_is_one_card(item) for item in value):
        return [Group("", cards_text(value))] if value else []  # One hand, which the caller will say is too few.
    else:
        about = [item if isinstance(item, Mapping) else {} for item in value]
        labels = [(_seat_in(_under(item, ["seat"])), _under(item, _NAME_KEYS)) for item in about]
        hands = [(*label, hand) for label, hand in zip(labels, value, strict=True)]
    if all(seat is not None for seat, name, _ in hands if _word(name) not in _KITTY_KEYS):
        hands.sort(key=lambda hand: MOST_ITEMS if hand[0] is None else hand[0])  # An object's keys have no order.
    return [Group(name.strip() if isinstance(name, str) else "", cards_text(hand or "")) for _, name, hand in hands]


def _seat_in(key: object) -> int | None:
    found = re.fullmatch(r"(?:seat|hand)?[ _]?(\d)", quoted(key) if type(key) is int else _word(key))
    return int(found[1]) if found else None


def _is_one_card(item: object) -> bool:
    return bool(_card(item)) or (isinstance(item, str) and "." not in item and len(cards_text(item)) == len("AS"))
