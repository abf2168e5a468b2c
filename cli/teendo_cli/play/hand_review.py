"""The review after a hand of a match, and after the match."""

from rich.console import Console

import teendo
from teendo_cli.service.review import Review, Reviewed
from teendo_cli.text import mistakes_report, review_report
from teendo_cli.text.progress import answered, progress_bar

REVIEW_SECONDS = 30.0
MOST_MISTAKES = 3
_SHORT_HAND = 10  # Tricks. In a longer hand, solving the call and the discard keeps a player waiting.
_REVIEWING = "Reviewing (Ctrl-C skips it)"


def print_summary(console: Console, state: teendo.GameState, seat: int) -> None:
    """Print one seat's worst mistakes in the last hand, and its bad luck."""
    mistakes_report.print_mistakes(console, _review(state, seat), most=MOST_MISTAKES)


def print_review(console: Console, state: teendo.GameState) -> None:
    review_report.print_review(console, _review(state))


def print_habits(console: Console, state: teendo.GameState, player: int) -> None:
    """Print what one player's mistakes add up to."""
    judgements, numbers, name = [], _finished(state), state.standing.players[player]
    with progress_bar(_REVIEWING) as progress:
        for done, number in enumerate(numbers):
            progress(done, len(numbers))
            judgements.append(teendo.judge(state, number=number, seat=name, time_limit=REVIEW_SECONDS))
    mistakes_report.print_habits(console, teendo.habits(judgements))


def _finished(state: teendo.GameState) -> list[int]:
    """Never the hand in play: its review would give its cards away."""
    finished = [number for number in state.hands_with_play if number < state.standing.number]
    if not finished:
        raise teendo.InputError("there is no finished hand to review yet")
    return finished


def _review(state: teendo.GameState, seat: int | None = None) -> Reviewed:
    hand = teendo.tell(state, number=_finished(state)[-1], seat=seat)
    question = Review(deal=hand, cards_only=state.rules.tricks > _SHORT_HAND, time_limit=REVIEW_SECONDS)
    found: Reviewed = answered(question, {}, _REVIEWING)
    return found
