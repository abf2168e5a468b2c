"""The hint that a player asks for during a match, and the reason for it."""

import teendo
from teendo_cli.text.advice_report import best_text, choices_report
from teendo_cli.text.progress import progress_bar
from teendo_cli.text.terminal import bold, safe, show, styled

_THINKING = "Thinking (Ctrl-C skips it)"


def print_hint(view: teendo.View) -> None:
    show(*choices_report(_advice(view), [safe(name) for name in view.players]))


def print_why(view: teendo.View, choice: teendo.Action | None = None) -> None:
    """Say why the hint is what it is, or what is wrong with another choice."""
    with progress_bar(_THINKING):
        decision = next(iter(teendo.judge([(view, choice)]).decisions if choice else ()), None)
    if decision is None:
        show(best_text(_advice(view)))
    elif decision.mistake:
        show(bold(f"That would lose {decision.loss:.1f}. Better: {decision.say(decision.best)}."))
        show(styled(safe(decision.why), "italic"))
    elif decision.sound or decision.best == decision.action:
        show("Nothing is clearly better than that.")
    else:
        show(f"It is close: {decision.say(decision.best)} may be better by {decision.loss:.1f}.")


def _advice(view: teendo.View) -> teendo.Advice:
    """It has one seed, so that `why` explains the hint that was given."""
    with progress_bar(_THINKING) as progress:
        return teendo.advise(view, seed=0, progress=progress)
