"""teendo play: any game against the bots."""

import io
import os
import sys
from pathlib import Path

import click

import teendo
from teendo_cli import terminal
from teendo_cli.commands import arguments, own_bots
from teendo_cli.play import game_loop
from teendo_cli.play.game_loop import GameLoop
from teendo_cli.service.answers import Json
from teendo_cli.service.matches import NewMatch

_NAMES = ("Asha", "Bala", "Chitra")
_USUAL_BOTS = "rules"
_RESUME = "Go on with the last match, or with any saved match or record."


@click.command(short_help="Play against the bots, with hints and a review.")
@arguments.of(NewMatch)
@arguments.bots(f"One for all your opponents, or one each: {own_bots.CHOICES}.")
@click.option("--as", "you", metavar="NAME", help="The player that you are: the first unless given.")
@click.option("--resume", is_flag=False, flag_value="", metavar="[FILE]", help=_RESUME)
@click.option("--save", type=click.Path(path_type=Path), metavar="FILE", help="Keep the match in this file.")
@arguments.force
@click.option("--no-review", is_flag=True, help="Leave out the review after each hand.")
def play(
    fields: Json, bots: str | None, you: str | None, resume: str | None, save: Path | None, force: bool, no_review: bool
) -> None:
    """Play a match against the bots: rules, like a good family player, unless you name others.

    Type hint, undo or help at any turn. The match is saved after every move, so you may stop at any time.

    \b
    Examples:
      teendo play
      teendo play --game 7-8 --bots solver --as Meera
      teendo play --resume
    """
    match = NewMatch.read(fields)
    seed, holds = match.chosen_seed, None
    if resume is None:
        state = match.start(_names(you, match.rules.seats))
    else:
        arguments.refuse(NewMatch.KEYS, "is for a new match: a saved one has its own")
        source = Path(resume) if resume else game_loop.latest_file()
        saved = game_loop.read(source, seed)
        state, you, bots = saved.state, you or saved.you, _saved_bots(saved) if bots is None else bots
        # Somebody's own notes are never written over.
        if saved.text is not None and os.path.realpath(save or source) == os.path.realpath(source):
            save, holds = source, saved.text
    bots = _USUAL_BOTS if bots is None else bots
    player = 0 if you is None else state.standing.seating[state.standing.seat_of(you)]
    seated = _seat_bots(own_bots.load(bots), player, state.rules.seats)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    file = teendo.MatchFile(save, force=force, holds=holds) if save else game_loop.new_file()
    GameLoop(state, player, seated, bots, file, reviews=not no_review).run()


def _names(you: str | None, count: int) -> tuple[str, ...]:
    if you is None or you.casefold() in map(str.casefold, _NAMES[:count]):
        return _NAMES[:count]
    return (you, *_NAMES[1:count])


def _saved_bots(saved: game_loop.Saved) -> str | None:
    """A file may choose among the library's bots, but opening one never runs anybody's code."""
    if saved.bots and ":" in saved.bots:
        terminal.warn(f"This match was against {saved.bots[:80]}. Name that with --bots, or play on against rules.")
        return None
    return saved.bots


def _seat_bots(bots: list[teendo.Bot], you: int, count: int) -> list[teendo.Bot | None]:
    if len(bots) not in (1, count - 1):
        each = ", or one for each of your two opponents" if count > 2 else ""
        raise teendo.InputError(f"name one bot{each}, not {len(bots)}")
    opponents = bots * ((count - 1) // len(bots))
    return [*opponents[:you], None, *opponents[you:]]
