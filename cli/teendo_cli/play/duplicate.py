"""Running duplicate play, so that Ctrl-C still gives the result so far."""

import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import teendo
from teendo_cli.service.keys import pick, rules_json
from teendo_cli.text import terminal
from teendo_cli.text.duplicate_report import duplicate_report
from teendo_cli.text.progress import progress_bar
from teendo_cli.text.terminal import show

DEALS = 100


def run(rules: teendo.Rules, bots: Sequence[teendo.Bot], as_json: bool, deals: int | None, **settings: Any) -> None:
    """`settings` are those of `teendo.play_duplicate`."""
    deals = DEALS if deals is None else deals
    with _stop_on_interrupt() as stop, progress_bar("Playing deals") as progress:
        result = teendo.play_duplicate(rules, bots, deals=deals, stop=stop, progress=progress, **settings)
    if as_json:
        terminal.print_json(
            rules_json(rules) | pick(result, "bots seed deals hands_played debts tricks up interval seconds", 20)
        )
    else:
        show(*duplicate_report(result))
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
