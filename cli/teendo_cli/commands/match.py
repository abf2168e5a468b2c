"""teendo match: a whole match between bots, or duplicate play to compare them."""

import signal
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

import click

import teendo
from teendo_cli import terminal
from teendo_cli.commands import arguments, own_bots
from teendo_cli.commands.own_bots import naming_seed
from teendo_cli.commands.score import standing_report
from teendo_cli.display import plural
from teendo_cli.progress import progress_bar
from teendo_cli.service.answers import Json, pick, rules_json
from teendo_cli.service.matches import NewMatch, standing_json
from teendo_cli.terminal import bold, dim, safe, show, styled, table

_ONLY_IN_A_MATCH = ("players", "dealer", "max_hands", "save", "force")
_ONLY_IN_DUPLICATE = ("no_debts", "time_limit", "threads")
DEALS = 100


@click.command(short_help="Play a match between bots, or compare them on the same deals.")
@arguments.of(NewMatch)
@arguments.bots(f"One for all, or one for each player: {own_bots.CHOICES}.")
@click.option("--max-hands", type=int, default=1000, show_default=True, metavar="N", help="Stop after this many hands.")
@click.option("--save", type=click.Path(path_type=Path), metavar="FILE", help="Write the match's record here.")
@arguments.force
@click.option("--duplicate", "rotated", is_flag=True, help="Play each deal with each bot in each seat.")
@click.option("--deals", type=int, metavar="N", help=f"Duplicate play on this many deals: {DEALS} unless given.")
@click.option("--no-debts", is_flag=True, help="In duplicate play, leave out pulls and exchanges.")
@click.option("--time-limit", type=float, metavar="SECONDS", help="In duplicate play, start no deal after this long.")
@click.option("--threads", type=int, metavar="N", help="In duplicate play: all cores, or one with your own bot.")
@arguments.as_json
def match(
    fields: Json, bots: str | None, max_hands: int, save: Path | None, force: bool, as_json: bool, **in_duplicate: Any
) -> None:
    """Let bots play one match to its end, and print the score sheet. The bots are random unless named.

    With --save, the finished hands are kept even after Ctrl-C.

    With --duplicate, measure their strength instead: solver against rules unless others are named. Ctrl-C then
    gives the result so far.

    \b
    Examples:
      teendo match --game 3-2-5 --bots random --seed 7
      teendo match --game 7-8 --save match.txt && teendo review match.txt
      teendo match --duplicate --bots mymodule:mybot,rules --deals 500
      teendo match --duplicate --bots "cmd:node bot.js,quick"
    """
    match = NewMatch.read(fields)
    rules, seed = match.rules, match.chosen_seed  # Now, so that a bot's failure can name it.
    if in_duplicate.pop("rotated") or in_duplicate["deals"] is not None:
        arguments.refuse(_ONLY_IN_A_MATCH, "is for a whole match, not for duplicate play")
        entrants = own_bots.load("solver,rules" if bots is None else bots)
        with naming_seed(seed):
            _run_duplicate(rules, entrants, as_json, seed=seed, debts=not in_duplicate.pop("no_debts"), **in_duplicate)
        return

    arguments.refuse(_ONLY_IN_DUPLICATE, "goes with --duplicate")
    seated = own_bots.load("random" if bots is None else bots)
    if not 1 <= max_hands <= teendo.Standing.MOST_HANDS:
        raise teendo.InputError(f"--max-hands must be from 1 to {teendo.Standing.MOST_HANDS:,}, not {max_hands}")
    state = match.start()
    with teendo.MatchFile(save, force=force) if save else nullcontext() as file:
        with naming_seed(seed):
            state = _run_match(state, seated, max_hands, file)
        try:
            if file:
                file.write(teendo.format_record(state))
        finally:
            _print_result(state, as_json)  # With its seed, the match can be played again even if it was not saved.
    if save and not as_json:
        show(f"The record is in {safe(save)}.")
    if not state.standing.winners:
        terminal.warn(f"Stopped at the cap of {plural(max_hands, 'hand')} with no winner: see --max-hands.")


def _print_result(state: teendo.GameState, as_json: bool) -> None:
    if as_json:
        terminal.print_json(standing_json(state.standing) | {"seed": state.seed, "capped": not state.standing.winners})
    else:
        show(bold(f"{state.rules.heading}, seed {state.seed}"), *standing_report(state.standing))


# Running a match between bots, so that its finished hands are saved however it ends.

SAVE_SECONDS = 2.0  # A record is written whole, so saving a long match after every hand would take most of the time.


def _run_match(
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


# Running duplicate play, so that Ctrl-C still gives the result so far.


def _run_duplicate(
    rules: teendo.Rules, bots: Sequence[teendo.Bot], as_json: bool, deals: int | None, **settings: Any
) -> None:
    """`settings` are those of `teendo.play_duplicate`."""
    deals = DEALS if deals is None else deals
    with _stop_on_interrupt() as stop, progress_bar("Playing deals") as progress:
        result = teendo.play_duplicate(rules, bots, deals=deals, stop=stop, progress=progress, **settings)
    if as_json:
        figures = "bots seed deals hands_played debts tricks up interval seconds scores"
        terminal.print_json(rules_json(rules) | pick(result, figures, 20))
    else:
        show(*duplicate_report(result))
    if stop.is_set():
        raise KeyboardInterrupt(f"Interrupted after {result.deals:,} of {deals:,} deals.")
    if result.deals < deals:
        terminal.warn(f"The time limit came after {result.deals:,} of {deals:,} deals.")


@contextmanager
def _stop_on_interrupt() -> Iterator[teendo.Stop]:
    """Make Ctrl-C set a `Stop` as well, so that duplicate play ends with the deals that it has."""
    stop = teendo.Stop()

    def finish(*_: object) -> None:
        signal.signal(signal.SIGINT, usual)
        stop.set()
        raise KeyboardInterrupt

    usual = signal.signal(signal.SIGINT, finish)
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, usual)


def duplicate_report(result: teendo.DuplicateResult) -> Iterator[str]:
    size = f"{result.deals:,} deals, {result.hands_played:,} hands"
    yield bold(f"{result.rules.heading}, duplicate play: {size}, seed {result.seed}")
    rows, figures = [], (result.bots, result.tricks, result.up, result.interval, result.seconds)
    for bot, tricks, up, (low, high), seconds in zip(*figures, strict=True):
        marked = styled(f"{up:+.2f}", "green" if low > 0 else "red" if high < 0 else "")
        rows.append([safe(bot), f"{tricks:.2f}", marked, f"{low:+.2f} to {high:+.2f}", f"{seconds * 1e3:.1f} ms"])
    yield table(["Bot", "Tricks a hand", "Up", "95% interval", "A decision"], rows, right=range(1, 5))
    first, (low, high), others = rows[0][0], result.interval[0], "its opponent" + "s" * (len(rows) > 2)
    if low <= 0 <= high:
        yield f"These deals do not tell {first} apart from {others}."
    else:
        yield f"{first} is {'stronger' if low > 0 else 'weaker'} than {others}, with 95% confidence."
    lines = ["Up: tricks above quota in an average hand, which is 0 between equals."]
    if result.rules.full_caught:
        lines.append("A full caught counts as its payment.")
    if result.debts:
        lines.append(f"Each deal came with the same {'pulls' if result.rules.pulling else 'exchanges'} for every bot.")
    yield dim("\n".join(lines))
