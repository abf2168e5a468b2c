"""teendo trump: what to call on the cards seen so far."""

import click

from teendo_cli.commands.common import flags
from teendo_cli.service import advice
from teendo_cli.service.keys import Json
from teendo_cli.text import advice_report, terminal
from teendo_cli.text.progress import progress_bar


@click.command(short_help="Which trump to call on five cards, or on sixteen.")
@click.argument("cards", nargs=-1, required=True)
@flags.of(advice.TrumpQuestion)
@flags.resources
@flags.statistics
@flags.as_json
def command(cards: tuple[str, ...], fields: Json, resources: Json, statistics: bool, as_json: bool) -> None:
    """Rank the calls on the caller's CARDS, by playing out deals of the cards not yet seen.

    Five cards mean 3-2-5 and sixteen 3-5-8, unless --game names another. --option needs --game, but for 3-2-5.

    \b
    Examples:
      teendo trump "A♠ K♠ 7♠ A♥ 9♣"
      teendo trump AS KS 7S AH 9C --game 7-8
      teendo trump AKQ72.K94.AT63.J852 --game 9-5-2 --stats
    """
    question = advice.TrumpQuestion.read({**fields, "cards": " ".join(cards)})
    with progress_bar("Trying deals") as progress:
        answer = advice.advise_trump(question, progress, **resources)
    if as_json:
        terminal.print_json(advice.advice_json(answer.advice))
    else:
        advice_report.print_advice(terminal.console(), answer, statistics=statistics)
