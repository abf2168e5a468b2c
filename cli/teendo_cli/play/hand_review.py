"""The review after a hand of a match."""

from rich.console import Console
from rich.table import Table
from rich.text import Text

import teendo
from teendo_cli.service.keys import Json
from teendo_cli.service.review import Answer
from teendo_cli.text import review_report, terminal
from teendo_cli.text.progress import progress_bar

REVIEW_SECONDS = 30.0
HINDSIGHT_SECONDS = 3.0
_SHORT_HAND = 10  # Tricks. In a longer hand, judging the call and the discard keeps a player waiting.


def print_summary(console: Console, state: teendo.GameState, seat: int) -> None:
    """Print the few choices that decided the last hand, and any others of `seat` that cost a trick."""
    review, looks = _review(state)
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
    review_report.print_review(console, _review(state))


def _review(state: teendo.GameState) -> Answer:
    """Review the last finished hand. Never the one in play: that would give its cards away."""
    finished = [number for number in state.hands_with_play if number < state.standing.number]
    if not finished:
        raise teendo.InputError("there is no finished hand to review yet")
    settings: Json = {"cards_only": state.rules.tricks > _SHORT_HAND, "time_limit": REVIEW_SECONDS}
    with progress_bar("Reviewing (Ctrl-C skips it)") as progress:
        review = teendo.review_hand(state, finished[-1], progress=progress, **settings)
        return Answer(review, teendo.hindsight(review, state, time_limit=HINDSIGHT_SECONDS, progress=progress))
