"""Hints, and the review after a hand."""

from collections.abc import Callable

from rich.console import Console
from rich.table import Table
from rich.text import Text

import teendo
from teendo_cli.text import advice_report, review_report, terminal, wording

CARD_HINT_SECONDS = 5.0  # With sixteen tricks, where the usual time is too long to wait at every card.
REVIEW_SECONDS = 30.0
SECOND_LOOK_SECONDS = 3.0
_LONGEST_HAND = 16
_SHORT_HAND = 10  # Tricks. In a longer hand, judging the call and the discard keeps a player waiting.


def print_hint(console: Console, view: teendo.View) -> None:
    slow_card = view.phase == teendo.Phase.PLAY and view.rules.tricks >= _LONGEST_HAND
    with terminal.progress_bar("Thinking (Ctrl-C skips it)") as progress:
        advice = teendo.advise(view, time_limit=CARD_HINT_SECONDS if slow_card else None, progress=progress)
    console.print(advice_report.verdict_text(advice))
    console.print(advice_report.choices_table(advice, ascii_only=console.options.ascii_only))
    console.print(f"Estimated from {wording.plural(advice.samples, 'deal')} that fit what you have seen.", style="dim")
    for note in advice.notes:
        console.print(note, style="dim")


def print_summary(console: Console, state: teendo.GameState, seat: int) -> None:
    """Print the few choices that decided the last hand, and any others of `seat` that cost a trick."""
    with terminal.progress_bar("Reviewing (Ctrl-C skips it)") as progress:
        review, looks = _review(state, progress)
    second_look = {look.verdict: str(look) for look in looks if look.verdict.seat == seat}
    verdicts = [verdict for verdict in (review.call, review.discard, *review.cards) if verdict]
    yours = [verdict for verdict in verdicts if verdict.seat == seat and verdict.cost]

    lines = Table.grid(padding=(0, 1))
    for verdict in verdicts:
        if verdict in review.moments or verdict in yours:
            sentence = terminal.safe(review.explain(verdict))
            lines.add_row("-", Text.assemble(sentence, " ", (second_look.get(verdict, ""), "italic")))
    if not yours:
        lines.add_row("-", Text("You gave up no sure trick.", "green"))
    console.print("What decided the hand, with all the cards in view", style="bold")
    console.print(lines)


def print_review(console: Console, state: teendo.GameState) -> None:
    with terminal.progress_bar("Reviewing (Ctrl-C skips it)") as progress:
        review, looks = _review(state, progress)
    review_report.print_review(console, review, looks)


def _review(
    state: teendo.GameState, progress: Callable[[int, int], None]
) -> tuple[teendo.Review, tuple[teendo.Hindsight, ...]]:
    """Review the last finished hand. Never the one in play: that would give its cards away."""
    finished = [number for number in state.hands_with_play if number < state.standing.number]
    if not finished:
        raise teendo.InputError("there is no finished hand to review yet")
    cards_only = state.rules.tricks > _SHORT_HAND
    review = teendo.review_hand(
        state, finished[-1], cards_only=cards_only, time_limit=REVIEW_SECONDS, progress=progress
    )
    return review, teendo.hindsight(review, state, time_limit=SECOND_LOOK_SECONDS, progress=progress)
