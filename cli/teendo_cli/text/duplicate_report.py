"""The result of duplicate play."""

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

import teendo
from teendo_cli.text import display, terminal


def duplicate_report(result: teendo.DuplicateResult) -> list[RenderableType]:
    return [_heading(result), _table(result), _verdict(result), _legend(result)]


def _heading(result: teendo.DuplicateResult) -> Text:
    size = f"{result.deals:,} deals, {result.hands_played:,} hands"
    return Text(f"{result.rules.heading}, duplicate play: {size}, seed {result.seed}", "bold")


def _table(result: teendo.DuplicateResult) -> Table:
    rows = display.table("Bot", "Tricks a hand", "Up", "95% interval", "A decision")
    for column in rows.columns[1:]:
        column.justify = "right"
    for bot, tricks, up, (low, high), seconds in zip(
        result.bots, result.tricks, result.up, result.interval, result.seconds, strict=True
    ):
        marked = Text(f"{up:+.2f}", "green" if low > 0 else "red" if high < 0 else "")
        rows.add_row(
            terminal.safe(bot), f"{tricks:.2f}", marked, f"{low:+.2f} to {high:+.2f}", f"{seconds * 1e3:.1f} ms"
        )
    return rows


def _verdict(result: teendo.DuplicateResult) -> str:
    first, (low, high) = terminal.safe(result.bots[0]), result.interval[0]
    others = "its opponent" + "s" * (len(result.bots) > 2)
    if low <= 0 <= high:
        return f"These deals do not tell {first} apart from {others}."
    return f"{first} is {'stronger' if low > 0 else 'weaker'} than {others}, with 95% confidence."


def _legend(result: teendo.DuplicateResult) -> Text:
    lines = ["Up: tricks above quota in an average hand, which is 0 between equals."]
    if result.rules.full_caught:
        lines.append("A full caught counts as its payment.")
    if result.debts:
        lines.append(f"Each deal came with the same {'pulls' if result.rules.pulling else 'exchanges'} for every bot.")
    return Text("\n".join(lines), "dim")
