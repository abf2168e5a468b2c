"""Selfish results and lines of play, as tables."""

from collections.abc import Iterator, Mapping, Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

import teendo
from teendo_cli.text import display, wording


def rivals_sentence(rivals: Sequence[int], names: Sequence[str]) -> str:
    pairs = ", ".join(f"{name} against {names[rival]}" for name, rival in zip(names, rivals, strict=True))
    return f"Rivals, when it costs nothing: {pairs}."


def selfish_card_table(
    values: teendo.SelfishCardValues, needs: Sequence[int | None], names: Sequence[str]
) -> Iterator[RenderableType]:
    seat = values.position.to_play
    yield Text("Tricks after each card, if all then play for themselves:", "bold")
    table = display.table("Card", *display.seat_headers(needs, names), "")
    rival = values.now.rivals[seat]
    for card, result in sorted(values.items(), key=lambda entry: (-entry[1].tricks[seat], entry[1].tricks[rival])):
        verdict = Text("best", "bold") if result.tricks == values.now.tricks else ""
        table.add_row(display.cards_text([card]), *display.seat_tricks(needs, result.tricks), verdict)
    yield table


def spread_table(spreads: Mapping[teendo.Suit, teendo.SelfishSpread], names: Sequence[str]) -> Iterator[RenderableType]:
    """One row for each choice of rivals, and one column a trump."""
    yield Text(f"Selfish tricks ({' - '.join(names)}) for every choice of rivals:", "bold")
    table = display.table(*(f"{name}'s\nrival" for name in names), *map(display.suit_text, spreads))
    for rivals in next(iter(spreads.values())):
        tricks = ("-".join(map(str, spread[rivals].tricks)) for spread in spreads.values())
        table.add_row(*(names[rival] for rival in rivals), *tricks)
    yield table


def line_report(line: teendo.Line, names: Sequence[str]) -> Iterator[RenderableType]:
    if line.seat is None:
        title = "How the selfish result comes about"
    else:
        tricks = wording.plural(line.tricks[line.seat], "trick")
        title = f"How {names[line.seat]} takes {tricks} against the best defence"
    yield Text.assemble((f"{title}, with ", "bold"), display.suit_text(line.end.trump), (":", "bold"))
    yield _line_table(line, names)
    yield Text("> marks the lead. Of equally good cards, each plays the lowest.")


def _line_table(line: teendo.Line, names: Sequence[str]) -> Table:
    table = display.table("Trick", *(f"  {name}" for name in names), "Won by")
    for number, trick in enumerate(line, start=1):
        cells = {
            (trick.leader + turn) % len(names): Text.assemble("  " if turn else "> ", display.cards_text([card]))
            for turn, card in enumerate(trick.cards)
        }
        table.add_row(str(number), *(cells[seat] for seat in sorted(cells)), names[trick.winner])
    table.add_section()
    table.add_row("Total", *(f"  {tricks}" for tricks in line.tricks))
    return table
