"""teendo match: a whole match between bots, or duplicate play to compare them."""

from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

import teendo
from teendo_cli.commands.common import flags
from teendo_cli.play import bot_match, duplicate, own_bots
from teendo_cli.play.bot_error import naming_seed
from teendo_cli.service.keys import Json
from teendo_cli.service.matches import NewMatch, standing_json
from teendo_cli.text import terminal
from teendo_cli.text.display import (
    plural,
)
from teendo_cli.text.scoreboard import standing_report
from teendo_cli.text.terminal import bold, safe, show

_ONLY_IN_A_MATCH = ("players", "dealer", "max_hands", "save", "force")
_ONLY_IN_DUPLICATE = ("no_debts", "time_limit", "threads")


@click.command(short_help="Play a match between bots, or compare them on the same deals.")
@flags.of(NewMatch)
@click.option("--bots", metavar="NAMES", help=f"One for all, or one for each player: {own_bots.CHOICES}.")
@click.option("--max-hands", type=int, default=1000, show_default=True, metavar="N", help="Stop after this many hands.")
@click.option("--save", type=click.Path(path_type=Path), metavar="FILE", help="Write the match's record here.")
@flags.force
@click.option("--duplicate", "rotated", is_flag=True, help="Play each deal with each bot in each seat.")
@click.option(
    "--deals", type=int, metavar="N", help=f"Duplicate play on this many deals: {duplicate.DEALS} unless given."
)
@click.option("--no-debts", is_flag=True, help="In duplicate play, leave out pulls and exchanges.")
@click.option("--time-limit", type=float, metavar="SECONDS", help="In duplicate play, start no deal after this long.")
@click.option("--threads", type=int, metavar="N", help="In duplicate play: all cores, or one with your own bot.")
@flags.as_json
def command(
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
        flags.refuse(_ONLY_IN_A_MATCH, "is for a whole match, not for duplicate play")
        entrants = own_bots.load("solver,rules" if bots is None else bots)
        with naming_seed(seed):
            duplicate.run(rules, entrants, as_json, seed=seed, debts=not in_duplicate.pop("no_debts"), **in_duplicate)
        return

    flags.refuse(_ONLY_IN_DUPLICATE, "goes with --duplicate")
    seated = own_bots.load("random" if bots is None else bots)
    if not 1 <= max_hands <= teendo.Standing.MOST_HANDS:
        raise teendo.InputError(f"--max-hands must be from 1 to {teendo.Standing.MOST_HANDS:,}, not {max_hands}")
    state = match.start()
    with teendo.MatchFile(save, force=force) if save else nullcontext() as file:
        with naming_seed(seed):
            state = bot_match.run(state, seated, max_hands, file)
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
