"""The review after a hand of a match, and after the match."""

import teendo
from teendo_cli.service.review import Review, Reviewed
from teendo_cli.text.mistakes_report import habits_text, mistakes_report
from teendo_cli.text.progress import answered, progress_bar
from teendo_cli.text.review_report import review_report
from teendo_cli.text.terminal import show

REVIEW_SECONDS = 30.0
_WORST = 3
_SHORT_HAND = 10  # Tricks. In a longer hand, solving the call and the discard keeps a player waiting.
_REVIEWING = "Reviewing (Ctrl-C skips it)"


def print_summary(state: teendo.GameState, seat: int) -> None:
    """Print one seat's worst mistakes in the last hand, and its bad luck."""
    show(*mistakes_report(_review(state, seat), most=_WORST))


def print_review(state: teendo.GameState) -> None:
    show(*review_report(_review(state)))


def print_habits(state: teendo.GameState, player: int) -> None:
    """Print what one player's mistakes add up to."""
    judgements, numbers, name = [], _finished(state), state.standing.players[player]
    with progress_bar(_REVIEWING) as progress:
        for done, number in enumerate(numbers):
            progress(done, len(numbers))
            judgements.append(teendo.judge(state, number=number, seat=name, time_limit=REVIEW_SECONDS))
    show(habits_text(teendo.habits(judgements)))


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
