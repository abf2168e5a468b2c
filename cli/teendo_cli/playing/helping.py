"""Hints, and the review after a hand."""

from rich.console import Console
from rich.text import Text

import teendo
from teendo_cli import advice_output, display, review_output, terminal

HINT_SECONDS = 5.0  # Only for the long games: the others' usual time is shorter.
REVIEW_SECONDS = 15.0
SECOND_LOOK_SECONDS = 3.0
_SHORT_HAND = 10  # Tricks. In a longer hand, judging the call and the discard keeps a player waiting.


def print_hint(console: Console, view: teendo.View) -> None:
    seconds = HINT_SECONDS if view.rules.tricks > _SHORT_HAND and view.phase != teendo.Phase.PLAY else None
    with terminal.progress_bar("Thinking") as progress:
        advice = teendo.advise(view, time_limit=seconds, progress=progress)
    console.print(advice_output.verdict_text(advice))
    console.print(advice_output.choices_table(advice, ascii_only=console.options.ascii_only))
    console.print(f"Estimated from {display.plural(advice.samples, 'deal')} that fit what you have seen.", style="dim")
    for note in advice.notes:
        console.print(note, style="dim")


def print_summary(console: Console, state: teendo.GameState, seat: int) -> None:
    """Print the few choices that decided the last hand, and then any others of `seat` that cost a trick."""
    with terminal.progress_bar("Reviewing") as progress:
        review = teendo.review_hand(
            state, cards_only=state.rules.tricks > _SHORT_HAND, time_limit=REVIEW_SECONDS, progress=progress
        )
        looks = teendo.hindsight(review, state, time_limit=SECOND_LOOK_SECONDS, progress=progress)
    second_look = {look.verdict: str(look) for look in looks}
    verdicts = [verdict for verdict in (review.call, review.discard, *review.cards) if verdict]
    yours = [verdict for verdict in verdicts if verdict.seat == seat and verdict.cost]

    console.print("What decided the hand, with all the cards in view", style="bold")
    for verdict in verdicts:
        if verdict in review.moments or verdict in yours:
            look = second_look.get(verdict, "") if verdict in yours else ""
            console.print(Text.assemble("- ", terminal.safe(review.explain(verdict)), " ", (look, "italic")))
    if not yours:
        console.print("- You gave up no sure trick.", style="green")


def print_review(console: Console, state: teendo.GameState) -> None:
    """Print the last finished hand card by card. The hand in play is never shown: that would give its cards away."""
    finished = [number for number in state.hands_with_play if number < state.standing.number]
    if not finished:
        raise teendo.InputError("there is no finished hand to review yet")
    with terminal.progress_bar("Reviewing (Ctrl-C skips it)") as progress:
        review = teendo.review_hand(state, finished[-1], progress=progress)
    review_output.print_review(console, review)
