"""Running a match between bots, so that its finished hands are saved however it ends."""

import time
from collections.abc import Sequence
from contextlib import suppress

import teendo
from teendo_cli.text import terminal
from teendo_cli.text.display import (
    plural,
)
from teendo_cli.text.progress import progress_bar

SAVE_SECONDS = 2.0  # A record is written whole, so saving a long match after every hand would take most of the time.


def run(
    state: teendo.GameState, bots: Sequence[teendo.Bot], max_hands: int, file: teendo.MatchFile | None
) -> teendo.GameState:
    """Return the last state, which it is for the caller to save."""
    saved_at = time.monotonic()
    try:
        with progress_bar("Playing hands") as progress:
            while not state.standing.winners and len(state.standing.hands) < max_hands:
                state = teendo.play_match(state, bots, max_hands=1)
                progress(len(state.standing.hands), None)
                if file and time.monotonic() - saved_at >= SAVE_SECONDS:
                    with suppress(teendo.InputError):  # The last save will say so, if the fault lasts.
                        file.write(teendo.format_record(state))
                    saved_at = time.monotonic()
    except (KeyboardInterrupt, teendo.TeendoError):
        if file and state.standing.hands:
            _save_unfinished(state, file)
        raise
    return state


def _save_unfinished(state: teendo.GameState, file: teendo.MatchFile) -> None:
    try:
        file.write(teendo.format_record(state))
    except teendo.InputError as error:
        terminal.warn(f"Error: {error}")
    else:
        terminal.warn(f"Saved {plural(len(state.standing.hands), 'finished hand')} in {file.path}.")
