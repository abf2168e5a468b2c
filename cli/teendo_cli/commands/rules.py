"""teendo rules: the rules in force."""

import click

import teendo
from teendo_cli.commands.common import flags
from teendo_cli.service.keys import Json
from teendo_cli.service.matches import Rulebook
from teendo_cli.text import terminal
from teendo_cli.text.terminal import bold, show, styled, table


@click.command(short_help="Print a game's rules and its options.")
@click.argument("name", metavar="[GAME]", required=False)
@flags.of(Rulebook)
@flags.as_json
def command(name: str | None, fields: Json, as_json: bool) -> None:
    """Print the rules of GAME, as changed by any options. Without GAME, those of 3-2-5.

    \b
    Examples:
      teendo rules 9-5-2
      teendo rules 3-2-5 --option owing-tricks --option target=50
    """
    if name and "game" in fields:
        raise click.UsageError("Name the game once: as GAME or with --game.")
    question = Rulebook.read({"game": name, **fields})
    rules = question.rules
    if as_json:
        terminal.print_json(question.reply(teendo.Limits()))
        return

    paragraphs = ([bold(heading), text] for heading, text in teendo.describe_rules(rules).items())
    options = (
        [styled(cell, "bold" * (option in rules.options)) for cell in (option, *described)]
        for option, described in teendo.describe_options(rules).items()
    )
    show(bold(rules.heading), table([], paragraphs, gap=2), table(["--option", "Now", "Meaning"], options))
    if not name and "game" not in fields:
        show(f"\nOther games: {', '.join(other for other in teendo.GAMES if other != rules.game)}.")
