"""The hint that a player asks for during a match."""

from rich.console import Console

import teendo
from teendo_cli.text import advice_report, wording
from teendo_cli.text.progress import progress_bar

CARD_HINT_SECONDS = 5.0  # With sixteen tricks, where the usual time is too long to wait at every card.
_LONGEST_HAND = 16


def print_hint(console: Console, view: teendo.View) -> None:
    slow_card = view.phase == teendo.Phase.PLAY and view.rules.tricks >= _LONGEST_HAND
    with progress_bar("Thinking (Ctrl-C skips it)") as progress:
        advice = teendo.advise(view, time_limit=CARD_HINT_SECONDS if slow_card else None, progress=progress)
    console.print(advice_report.verdict_text(advice))
    console.print(advice_report.choices_table(advice))
    console.print(f"Estimated from {wording.plural(advice.samples, 'deal')} that fit what you have seen.", style="dim")
    for note in advice.notes:
        console.print(note, style="dim")
