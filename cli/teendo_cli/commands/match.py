"""teendo match: a whole match between bots, or duplicate play to compare them."""

from pathlib import Path

import click

import teendo
from teendo_cli.commands.common import flags as shared
from teendo_cli.play import duplicate, own_bots, saving
from teendo_cli.text import scoreboard, terminal, wording

_ONLY_IN_A_MATCH = ("players", "dealer", "max_hands", "save", "force")
_ONLY_IN_DUPLICATE = ("no_debts", "time_limit")


@click.command(short_help="Play a match between bots, or compare them on the same deals.")
@shared.game
@click.option("--bots", metavar="NAMES", help=f"One for all, or one for each player: {own_bots.CHOICES}.")
@shared.seed
@shared.players
@shared.dealer
@click.option("--max-hands", type=int, default=1000, show_default=True, metavar="N", help="Stop after this many hands.")
@click.option("--save", type=click.Path(path_type=Path), metavar="FILE", help="Write the match's record here.")
@shared.force
@click.option("--duplicate", "rotated", is_flag=True, help="Play each deal with each bot in each seat.")
@click.option(
    "--deals", type=int, metavar="N", help=f"Duplicate play on this many deals: {duplicate.DEALS} unless given."
)
@click.option("--no-debts", is_flag=True, help="In duplicate play, leave out pulls and exchanges.")
@click.option("--time-limit", type=float, metavar="SECONDS", help="In duplicate play, start no deal after this long.")
@shared.as_json
def command(
    game: str | None,
    options: dict[str, str],
    bots: str | None,
    seed: int | None,
    players: tuple[str, ...],
    dealer: str | None,
    max_hands: int,
    save: Path | None,
    force: bool,
    rotated: bool,
    deals: int | None,
    no_debts: bool,
    time_limit: float | None,
    as_json: bool,
) -> None:
    """Let bots play one match to its end, and print the score sheet. The bots are random unless named.

    With --duplicate, measure their strength instead: solver against rules unless others are named. Ctrl-C then
    gives the result so far.

    \b
    Examples:
      teendo match --game 3-2-5 --bots random --seed 7
      teendo match --game 7-8 --save match.txt && teendo review match.txt
      teendo match --duplicate --bots mymodule:mybot,rules --deals 500
    """
    rules = shared.rules_from(game, options)
    seed = shared.fresh_seed() if seed is None else seed  # Now, so that a bot's failure can name it.
    if rotated or deals is not None:
        shared.refuse(_ONLY_IN_A_MATCH, "is for a whole match, not for duplicate play")
        entrants = own_bots.load("solver,rules" if bots is None else bots)
        with own_bots.naming_seed(seed):
            duplicate.run(rules, entrants, deals, not no_debts, seed, time_limit, as_json)
        return

    shared.refuse(_ONLY_IN_DUPLICATE, "goes with --duplicate")
    seated = own_bots.load("random" if bots is None else bots)
    if save:
        saving.check_free(save, force)
    with own_bots.naming_seed(seed), terminal.progress_bar("Playing hands") as progress:
        state = teendo.play_match(
            rules,
            seated,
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
        console.print(f"{wording.game_title(rules)}, seed {state.seed}\n", style="bold")
        scoreboard.print_standing(console, standing)
        if save:
            console.print(f"The record is in {terminal.safe(save)}.")
    if not standing.winners:
        terminal.warn(f"Stopped at the cap of {wording.plural(max_hands, 'hand')} with no winner: see --max-hands.")
