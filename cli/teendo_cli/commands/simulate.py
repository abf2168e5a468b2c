"""teendo simulate: what-ifs, over all the deals that fit what is known."""

from pathlib import Path

import click

from teendo_cli.commands.common import flags, inputs
from teendo_cli.service import simulate
from teendo_cli.service.keys import Json
from teendo_cli.text import simulation_report, terminal, wording
from teendo_cli.text.progress import progress_bar


@click.command(short_help="What-ifs: how the tricks fall when only some cards are known.")
@flags.deal
@flags.of(simulate.SimulateQuestion)
@flags.resources
@flags.as_json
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
    asked = inputs.deal_fields(deal, file, fields, simulate.SimulateQuestion) if deal or file else fields
    question = simulate.SimulateQuestion.read(asked)
    with progress_bar("Trying deals") as progress:
        simulation = simulate.answer(question, progress, **resources)
    if as_json:
        terminal.print_json(simulate.answer_json(simulation))
    else:
        names = wording.player_names(simulation.rules, simulation.players)
        terminal.print_paragraphs(simulation_report.report(simulation, names))
