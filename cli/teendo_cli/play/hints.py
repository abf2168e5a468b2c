"""The hint that a player asks for during a match."""

from rich.console import Console

import teendo
from teendo_cli.text import advice_report, terminal
from teendo_cli.text.progress import progress_bar


def print_hint(console: Console, view: teendo.View) -> None:
    with progress_bar("Thinking (Ctrl-C skips it)") as progress:
        advice = teendo.advise(view, progress=progress)
    advice_report.print_choices(console, advice, [terminal.safe(name) for name in view.players])
