"""teendo simulate: what-ifs, over all the deals that fit what is known."""

from pathlib import Path

import click

from teendo_cli.commands.common import flags, inputs
from teendo_cli.service.advice import Simulate
from teendo_cli.service.keys import Json
from teendo_cli.text import terminal
from teendo_cli.text.display import (
    player_names,
)
from teendo_cli.text.progress import answered
from teendo_cli.text.simulation_report import simulation_report
from teendo_cli.text.terminal import show


@click.command(short_help="What-ifs: how the tricks fall when only some cards are known.")
@flags.asking(Simulate)
def command(deal: tuple[str, ...], file: Path | None, fields: Json, resources: Json, as_json: bool) -> None:
    """Show how each player's tricks are spread over the deals that fit what you know.

    DEAL lists the hands in playing order, with ? for an unknown hand or card and x for a small card. With no DEAL,
    every hand is unknown. --where adds conditions on suit lengths and cards.

    Without --trump you get each trump. With it, you also get each lead if the leader's cards are known.

    \b
    Examples:
      teendo simulate "? K7.AKT8.AT8.8 ?" --trump S --where "0: 4+ S"
      teendo simulate "AKJ87.J9..QJ8 ? ?" --trump S
      teendo simulate "AS KS 7S AH 9C" --seat 0
      teendo simulate --game 3-5-8 --trump S --where "dealer: 7 S, AS KS"
    """
    question = Simulate.read(inputs.hand_fields(deal, file, fields, Simulate) if deal or file else fields)
    simulation = answered(question, resources, "Trying deals")
    if as_json:
        terminal.print_json(question.json(simulation))
    else:
        show(*simulation_report(simulation, player_names(question.told)))
