"""teendo deal: random deals, one a line."""

import sys

import click

import teendo
from teendo_cli import terminal
from teendo_cli.commands import arguments
from teendo_cli.service.answers import Json
from teendo_cli.service.dealing import Dealing


@click.command()
@click.option("--deals", "-n", type=click.IntRange(0, 10**12), default=1, metavar="N", help="How many: 1 unless given.")
@arguments.of(Dealing)
@arguments.as_json
@arguments.as_svg
def deal(deals: int, fields: Json, as_json: bool, as_svg: bool) -> None:
    """Deal at random, one deal a line.

    The lines can be piped into solve or batch. With --json they also carry the game, its options and an id.

    \b
    Examples:
      teendo deal
      teendo deal --seed 7 | teendo solve
      teendo deal --game 3-5-8 --where "dealer: 6+ S, AH; 0: 0-1 C"
      teendo deal --where "caller: 4-3-2-1 or 6+ any suit; nobody is short"
      teendo deal --tricks 4 --trump S --where "0: sure of exactly 3"
      teendo deal --game 9-5-2 --deals 20 --json | teendo batch - --trump S
    """
    if as_svg and (as_json or deals != 1):
        raise click.UsageError("--svg draws one deal: leave out --deals and --json.")
    question = Dealing.read(fields)
    rules, seed = question.rules, question.chosen_seed
    first = question.deal()  # A clash comes before any other message.
    if question.seed is None and sys.stdout.isatty():
        terminal.warn(f"To deal this again, add --seed {seed}")
    if not (as_json or as_svg) and not _tells_its_rules(first):
        terminal.warn("The cards alone do not tell these rules. Name them again when you solve, or add --json here.")

    terminal.use_utf8()
    for number in range(deals):
        deal = question.deal(number) if number else first
        if as_json:
            terminal.print_json({"id": f"seed-{seed}-{number}", **question.json(deal)})
        else:
            print(teendo.to_svg(deal, players=rules.roles) if as_svg else deal)


def _tells_its_rules(deal: teendo.Deal) -> bool:
    try:
        return teendo.parse_deal(str(deal)).rules == deal.rules
    except teendo.InputError:  # An ending is taken for 3-2-5, whose pack may lack its cards.
        return False
