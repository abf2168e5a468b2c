"""Duplicate play on the command line: running it, and its result for people and as JSON."""

import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rich.table import Table
from rich.text import Text

import teendo
from teendo_cli.answering.json_form import rules_json
from teendo_cli.output import display, terminal, wording

DEALS = 100


def run(
    rules: teendo.Rules,
    bots: Sequence[teendo.Bot],
    deals: int | None,
    debts: bool,
    seed: int,
    time_limit: float | None,
    as_json: bool,
) -> None:
    deals = DEALS if deals is None else deals
    with _stop_on_interrupt() as stop, terminal.progress_bar("Playing deals") as progress:
        result = teendo.play_duplicate(
            rules, bots, deals=deals, debts=debts, seed=seed, time_limit=time_limit, stop=stop, progress=progress
        )
    if as_json:
        terminal.print_json(_as_json(result))
    else:
        terminal.print_paragraphs([_heading(result), _table(result), _verdict(result), _legend(result)])
    if stop.is_set():
        raise KeyboardInterrupt(f"Interrupted after {result.deals:,} of {deals:,} deals.")
    if result.deals < deals:
        terminal.warn(f"The time limit came after {result.deals:,} of {deals:,} deals.")


@contextmanager
def _stop_on_interrupt() -> Iterator[teendo.Stop]:
    """Let the first Ctrl-C finish the deal in play, and the second stop at once."""
    stop = teendo.Stop()

    def finish(*_: object) -> None:
        signal.signal(signal.SIGINT, usual)
        stop.set()

    usual = signal.signal(signal.SIGINT, finish)
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, usual)


def _as_json(result: teendo.DuplicateResult) -> dict[str, object]:
    names = ("bots", "seed", "deals", "hands_played", "debts", "tricks", "up", "interval", "seconds")
    return rules_json(result.rules) | {key: getattr(result, key) for key in names}


def _heading(result: teendo.DuplicateResult) -> Text:
    size = f"{result.deals:,} deals, {result.hands_played:,} hands"
    return Text(f"{wording.game_title(result.rules)}, duplicate play: {size}, seed {result.seed}", "bold")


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
