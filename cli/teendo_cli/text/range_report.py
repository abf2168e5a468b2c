"""The answer for a deal with unnamed cards: exact where they do not matter, and otherwise a range."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

import teendo
from teendo_cli.text import display, wording

_MOST_CASES = 9


def report(by_trump: Sequence[teendo.ResultRange], told: teendo.ToldHand) -> Iterator[RenderableType]:
    """Yield the paragraphs and tables of the report, in order."""
    first, names = by_trump[0], wording.player_names(told)
    played = f"\nPlayed: {' '.join(first.played)}" if first.played else ""
    leads = f". {names[told.leader]} leads.\nDeal: {first.deal}{played}"
    yield Text.assemble((first.rules.heading, "bold"), leads)
    table = display.table("Trump", *names, "")
    for found in by_trump:
        verdict = Text("exact") if found.result else Text("or wider")
        if found.settled_by:
            verdict = Text.assemble("turns on ", display.cards_text(found.settled_by))
        table.add_row(display.suit_text(found.trump), *_spans(found.lower, found.upper), verdict)
    yield table
    for found in by_trump:
        if 0 < len(found.cases) <= _MOST_CASES:
            yield _cases(found, names)
    if told.trump and first.cards and first.to_play is not None:
        yield Text(f"{names[first.to_play]} to play. Guaranteed tricks after each card:", "bold")
        yield _cards(first, first.to_play, names)
    yield Text("\n".join(_explanation(by_trump)))


def _spans(lower: Sequence[int], upper: Sequence[int]) -> list[str]:
    return [str(low) if low == high else f"{low} to {high}" for low, high in zip(lower, upper, strict=True)]


def _cases(found: teendo.ResultRange, names: Sequence[str]) -> Table:
    table = display.table(f"With {found.trump.word}, if", *names)
    for holders, tricks, guaranteed in found.cases:
        clues = [f"{'nobody' if seat is None else names[seat]} had {card.symbol}" for card, seat in holders.items()]
        clues += [f"{card.symbol} {f'fell in trick {at}' if at else 'is unplayed'}" for card, at in tricks.items()]
        table.add_row(", ".join(clues), *map(str, guaranteed))
    return table


def _cards(found: teendo.ResultRange, seat: int, names: Sequence[str]) -> Table:
    table = display.table("Card", *names)
    for name, (lower, upper) in sorted(found.cards.items(), key=lambda card: [-end[seat] for end in card[1]]):
        suit = teendo.Suit(name[1])
        card = f"{name[0]}{suit.symbol}" if name[0] in "x?" else display.cards_text([teendo.Card(name)])
        table.add_row(card, *_spans(lower, upper))
    return table


def _explanation(by_trump: Sequence[teendo.ResultRange]) -> Iterator[str]:
    yield "These are guaranteed tricks: a player's own, all cards open, even if the others gang up."
    fillings = wording.plural(by_trump[0].fillings, "way")
    if all(found.exhaustive for found in by_trump):
        yield f"x is a nine or lower, and ? any card. They can be filled in {fillings}, and each was solved."
    else:
        yield f"The unnamed cards can lie in too many ways to solve each, so {fillings} were tried."
        yield "For the chance of each result, use teendo simulate."
