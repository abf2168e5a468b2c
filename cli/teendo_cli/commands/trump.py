"""teendo trump: what to call on the cards seen so far."""

from pathlib import Path

import click

from teendo_cli.commands.common import flags, inputs
from teendo_cli.service.advice import Trump
from teendo_cli.service.keys import Json
from teendo_cli.text import terminal
from teendo_cli.text.advice_report import advice_report
from teendo_cli.text.progress import answered
from teendo_cli.text.terminal import show


@click.command(short_help="Which trump to call on five cards, or on sixteen.")
@flags.asking(Trump)
@flags.statistics
def command(
    deal: tuple[str, ...], file: Path | None, fields: Json, resources: Json, statistics: bool, as_json: bool
) -> None:
    """Rank the calls on the caller's cards in DEAL, by playing out deals of the cards not yet seen.

    Five cards mean 3-2-5 and sixteen 3-5-8, unless --game names another.

    \b
    Examples:
      teendo trump "A♠ K♠ 7♠ A♥ 9♣"
      teendo trump AS KS 7S AH 9C --game 7-8
      teendo trump AKQ72.K94.AT63.J852 --game 9-5-2 --stats
    """
    question = Trump.read(inputs.hand_fields(deal, file, fields, Trump, "cards"))
    advice = answered(question, resources, "Trying deals")
    if as_json:
        terminal.print_json(question.json(advice))
    else:
        show(*advice_report(advice, question.told.players, statistics=statistics))
