"""teendo match: a whole match between bots."""

from pathlib import Path

import click

import teendo
from teendo_cli import display, scoreboard, terminal
from teendo_cli import options as shared


@click.command(short_help="Play a whole match between bots.")
@shared.game
@click.option(
    "--bots",
    default="random",
    metavar="NAMES",
    help=f"One bot for all, or one for each player, parted by commas: {', '.join(teendo.BOTS)}.",
)
@shared.seed
@shared.players
@click.option("--dealer", metavar="NAME", help="Who deals first: drawn by lot unless given.")
@click.option("--max-hands", type=int, default=1000, show_default=True, metavar="N", help="Stop after this many hands.")
@click.option("--save", type=click.Path(path_type=Path), metavar="FILE", help="Write the match's record here.")
@click.option("--force", is_flag=True, help="Let --save replace a file that is already there.")
@shared.as_json
def command(
    game: str | None,
    options: dict[str, str],
    bots: str,
    seed: int | None,
    players: tuple[str, ...],
    dealer: str | None,
    max_hands: int,
    save: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Let bots play one match to its end, and print the score sheet.

    \b
    Examples:
      teendo match --game 3-2-5 --bots random --seed 7
      teendo match --game 7-8 --save match.txt && teendo review match.txt
    """
    rules = shared.rules_from(game, options)
    if save:
        _check_free(save, force)
    with terminal.progress_bar("Playing hands") as progress:
        state = teendo.play_match(
            rules,
            bots,
            seed=seed,
            players=players or None,
            dealer=dealer,
            max_hands=max_hands,
            progress=lambda done, cap: progress(done, None),
        )
    standing = state.standing
    if save:
        teendo.write_record(state, save)
    if as_json:
        terminal.print_json(scoreboard.standing_json(standing) | {"seed": state.seed, "capped": not standing.winners})
    else:
        console = terminal.console()
        console.print(f"{display.game_title(rules)}, seed {state.seed}\n", style="bold")
        scoreboard.print_standing(console, standing)
        if save:
            console.print(f"The record is in {terminal.safe(save)}.")
    if not standing.winners:
        terminal.warn(f"Stopped at the cap of {display.plural(max_hands, 'hand')} with no winner: see --max-hands.")


def _check_free(file: Path, force: bool) -> None:
    """Refuse before the match, not after it."""
    if file.exists() and not force:
        raise teendo.InputError(f"{file} already exists: choose another name, or add --force to replace it")
    if not file.parent.is_dir():
        raise teendo.InputError(f"cannot write {file}: there is no folder {file.parent}")
