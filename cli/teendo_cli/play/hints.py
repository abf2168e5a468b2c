"""The hint that a player asks for during a match, and the reason for it."""

from rich.console import Console

import teendo
from teendo_cli.text import advice_report, terminal
from teendo_cli.text.progress import progress_bar

_THINKING = "Thinking (Ctrl-C skips it)"


def print_hint(console: Console, view: teendo.View) -> None:
    advice_report.print_choices(console, _advice(view), [terminal.safe(name) for name in view.players])


def print_why(console: Console, view: teendo.View, choice: teendo.Action | None = None) -> None:
    """Say why the hint is what it is, or what is wrong with another choice."""
    if choice is None:
        advice_report.print_best(console, _advice(view))
        return
    with progress_bar(_THINKING):
        judgement = teendo.judge([(view, choice)])
    if not judgement.decisions:
        advice_report.print_best(console, _advice(view))
    for decision in judgement.decisions:
        advice_report.print_decision(console, decision)


def _advice(view: teendo.View) -> teendo.Advice:
    with progress_bar(_THINKING) as progress:
        return teendo.advise(
            view, seed=0, progress=progress
        )  # One seed, so that `why` explains the hint that was given.
