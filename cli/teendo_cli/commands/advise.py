"""teendo advise: any decision, from what one player knows."""

from pathlib import Path

import click

from teendo_cli.commands.common import flags, inputs
from teendo_cli.service.advice import Advise
from teendo_cli.service.keys import Json
from teendo_cli.text import terminal
from teendo_cli.text.advice_report import advice_report
from teendo_cli.text.progress import answered
from teendo_cli.text.terminal import show


@click.command(short_help="What to do now, from what one player can see.")
@flags.asking(Advise)
@flags.statistics
def command(
    deal: tuple[str, ...], file: Path | None, fields: Json, resources: Json, statistics: bool, as_json: bool
) -> None:
    """Rank the choices of a player who holds the cards in DEAL, or of the player to act in a deal or record.

    Only what that player can see is used.

    \b
    Examples:
      teendo advise "AKJ87.J9..QJ8" --trump C --played "AH"
      teendo advise "K7.AKT8.AT8.8" --trump H --played "AH xH xH"
      teendo advise "AKJ87.J9..QJ8" --trump C --played "AH" --where "2: no H, 2+ C"
      teendo advise "Q9.AKT9.T.AKT9" --trump C --seat 0 --event "0: pull 9H from 1"
      teendo advise "AKQ72.K94.AT63.J852" --trump S --seat 2
      teendo advise "AKQ72.K94.AT63.J852" --seat 0 --up +2,-2,0
      teendo advise "AKQJT.AK.A.A8" --game 532 --trump H --seat 1 --sand "9S 7D"
      teendo advise sunday.txt --hand 3 --at 8H
    """
    question = Advise.read(inputs.hand_fields(deal, file, fields, Advise, "hand"))
    advice = answered(question, resources, "Trying deals")
    if as_json:
        terminal.print_json(question.json(advice))
    else:
        show(*advice_report(advice, question.told.players, statistics=statistics))
