"""teendo rules: the rules in force."""

import click
from rich.table import Table

import teendo
from teendo_cli.commands.common import flags
from teendo_cli.service.keys import Json
from teendo_cli.service.matches import Rulebook
from teendo_cli.text import display, terminal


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

    text = Table.grid(padding=(0, 2))
    text.add_column(style="bold", no_wrap=True)
    text.add_column(overflow="fold", max_width=86)
    for heading, paragraph in teendo.describe_rules(rules).items():
        text.add_row(heading, paragraph)
    choices = display.table("--option", "Now", "Meaning")
    for option, (value, meaning) in teendo.describe_options(rules).items():
        choices.add_row(option, value, meaning, style="bold" if option in rules.options else None)

    console = terminal.console()
    console.print(rules.heading, style="bold")
    console.print("", text, "", choices)
    if not name and "game" not in fields:
        console.print(f"\nOther games: {', '.join(other for other in teendo.GAMES if other != rules.game)}.")
