"""The deal of a record, from the lines that it runs over."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

from teendo.core.errors import InputError
from teendo.core.rules import Rules
from teendo.deals.deal import Deal
from teendo.deals.notation import any_form, labels, markup
from teendo.deals.notation.parsing import parse_deal
from teendo.deals.remembered.memory import is_half_remembered
from teendo.deals.remembered.reading import has_marks, read_hands
from teendo.game.records.entries import Entry, at, no_keyword

_MOST_DEAL_LINES = 25


def end_deals(entries: Iterable[Entry]) -> Iterator[Entry]:
    """End each deal at its last cards. Prose after them may be a keyword with a slip, so only a chat's is let by."""
    for has_key, run in groupby(entries, lambda entry: bool(entry.key)):
        parts = list(run)
        end = len(parts)
        while (
            not has_key
            and end
            and not markup.holds_cards(value := parts[end - 1].value)
            and not (has_marks(value) and (parts[end - 1].written.sender is None or parts[end - 1].player is not None))
            and value[-1:] not in ("]", "}")
        ):
            end -= 1
        yield from parts[:end]
        for extra in (part for part in parts[end:] if part.value):
            if extra.written.sender is None or not markup.is_title(extra.value):
                raise InputError(f"line {extra.line}: {no_keyword(extra.written.text.strip())}")
            yield extra._replace(key="talk")


def deal_lines(entries: Sequence[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.key in ("deal", "")]


def names_in_deal(parts: Sequence[Entry]) -> tuple[str, ...]:
    """Return the names before the hands, if each has its own."""
    try:
        text = deal_text(parts)
        groups = read_hands(text) if is_half_remembered(text) else any_form.read_groups(text).groups
        names = [labels.name_in(group.label) for group in groups[:3]]
    except InputError:
        return ()
    are_roles = any(name.lower() in ("caller", "second", "dealer") for name in names)
    return tuple(names) if all(names) and len(set(names)) == len(names) >= 2 and not are_roles else ()


def read_deal(parts: Sequence[Entry], rules: Rules | None, players: Sequence[str] = (), strict: bool = False) -> Deal:
    """Read a deal for the `players`, by seat. If the first few lines make a whole one, the fault is in the next."""
    if len(parts) == 1 and re.fullmatch(r"[2-9TJQKA. ]+", parts[0].value):
        with suppress(InputError):
            return parse_deal(parts[0].value, rules)
    try:
        with at(parts[0].line):
            return replace(any_form.read_deal(deal_text(parts), rules, {}, players, strict), players=())
    except InputError:
        for count, extra in enumerate(parts[1:_MOST_DEAL_LINES], start=1):
            if extra.value and _is_whole_deal(deal_text(parts[:count]), rules, extra.value):
                raise InputError(f"line {extra.line}: {no_keyword(extra.value)}") from None
        raise


def deal_text(parts: Sequence[Entry]) -> str:
    return "\n".join(part.written.as_text() for part in parts)


def _is_whole_deal(text: str, rules: Rules | None, following: str) -> bool:
    try:
        deal = parse_deal(text, rules)
    except InputError:
        return False
    may_be_kitty = deal.rules.kitty_size and not deal.kitty and not re.match(r"(?!kitty|sand)\w+ ?:", following.lower())
    return deal.tricks == deal.rules.tricks and not may_be_kitty
