"""teendo trump: what to call on the cards seen so far."""

from typing import Any

import click

import teendo
from teendo_cli.commands.common import flags as shared
from teendo_cli.text import advice_report, terminal


@click.command(short_help="Which trump to call on five cards, or on sixteen.")
@click.argument("cards", nargs=-1, required=True)
@shared.game
@shared.samples
@shared.seed
@shared.advice_time_limit
@shared.threads
@shared.table_mb
@shared.as_json
def command(cards: tuple[str, ...], game: str | None, options: dict[str, str], as_json: bool, **settings: Any) -> None:
    """Rank the calls on the caller's CARDS, by solving deals of the cards not yet seen.

    Five cards mean 3-2-5 and sixteen 3-5-8, unless --game names another. --option needs --game, but for 3-2-5.

    \b
    Examples:
      teendo trump "A♠ K♠ 7♠ A♥ 9♣"
      teendo trump AS KS 7S AH 9C --game 7-8
      teendo trump AKQ72.K94.AT63.J852 --game 9-5-2 --time-limit 5
    """
    hand = teendo.parse_cards(" ".join(cards))
    rules = shared.rules_from(game, options) if options else game
    with terminal.progress_bar("Solving deals") as progress:
        advice = teendo.advise_trump(hand, game=rules, progress=progress, **settings)
    if as_json:
        terminal.print_json(advice_report.advice_json(advice))
    else:
        advice_report.print_advice(terminal.console(), advice, teendo.Hand(hand))
