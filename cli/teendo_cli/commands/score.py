"""teendo score: the score of a match at a real table."""

import itertools
import re
from dataclasses import replace
from pathlib import Path

import click

import teendo
from teendo_cli.commands.common import flags, inputs
from teendo_cli.service import score
from teendo_cli.service.keys import Json
from teendo_cli.text import scoreboard, terminal, wording

MOST_ROWS = 100_000
NUMBER_COLUMNS = ("hand", "round", "deal", "no", "no.", "#")


@click.command(short_help="Keep the score of a real match from each hand's tricks.")
@click.argument("hands", metavar="[TRICKS]...", nargs=-1)
@click.option("--file", "-f", type=flags.FILE, metavar="FILE", help="Read a score sheet; - is standard input.")
@click.option("--record", type=flags.FILE, metavar="FILE", help="Score a record instead.")
@flags.of(score.ScoreQuestion)
@flags.as_json
def command(hands: tuple[str, ...], file: Path | None, record: Path | None, fields: Json, as_json: bool) -> None:
    """Show the standing, the next quotas, who owes whom and the winner.

    Give each hand's TRICKS in the order of the players, the same in every hand, as on a score sheet. A sheet has
    one hand a line, under an optional line of names.

    \b
    Examples:
      teendo score --players Asha,Bala,Chitra 6,3,1 2,4,4
      teendo score --game 532 --players Asha,Bala,Chitra "0,10,0; Bala caught"
      teendo score -o owing-tricks --players Asha,Bala,Chitra 6,3,1 "3,4,3; Chitra owes 1"
    """
    if sum(map(bool, (hands, file, record))) > 1:
        raise click.UsageError("Give the tricks, --file or --record, but only one of them.")
    if record:
        if fields:
            raise click.UsageError("A record names its own game, options, players and dealer.")
        standing = inputs.read_record(record).standing
    else:
        question = score.ScoreQuestion.read(fields)
        if hands == ("-",):
            file = Path("-")
        names, rows = _sheet(file) if file else ((), _rows(hands, question.rules.seats))
        players = question.players
        if names and players and [name.casefold() for name in players] != [name.casefold() for name in names]:
            raise teendo.InputError(f"the sheet's columns are {', '.join(names)}, which --players contradicts")
        standing = score.answer(replace(question, hands=rows, players=names or players))

    if as_json:
        terminal.print_json(score.standing_json(standing))
        return
    console = terminal.console()
    console.print(f"{wording.game_title(standing.rules)}\n", style="bold")
    scoreboard.print_standing(console, standing)


def _rows(hands: tuple[str, ...], seats: int) -> list[str]:
    """Return one text a hand. Numbers typed with only spaces between them are taken a hand at a time."""
    if not all(word.isdigit() for word in hands):
        return list(hands)
    return [" ".join(hands[start : start + seats]) for start in range(0, len(hands), seats)]


def _sheet(file: Path) -> tuple[tuple[str, ...], list[str]]:
    """Return the names over a sheet's columns, if it has any, and its rows."""
    with inputs.open_input(file) as stream:
        lines = list(itertools.islice(teendo.read_lines(stream), MOST_ROWS + 1))
    if len(lines) > MOST_ROWS:
        raise teendo.InputError(f"a score sheet may have at most {MOST_ROWS:,} lines")
    trimmed = (line.replace('"', " ").strip(",; \t") for line in lines)
    rows = [row for row in trimmed if row and not row.startswith(("# ", "sep=", "```"))]
    if not rows:
        raise teendo.InputError("the score sheet is empty")
    cells = re.split(r"[,;\t|]", rows[0]) if re.search(r"[,;\t|]", rows[0]) else rows[0].split()
    names = tuple(filter(None, map(str.strip, cells)))
    if not names or any(re.search(r"(^|[ :=])\d", name) for name in names):  # A hand, not a heading.
        return (), rows
    if names[0].lower() in NUMBER_COLUMNS:
        return names[1:], [re.sub(r"^\d+(\.0+)?(-|[^\w-]+)", "", row) for row in rows[1:]]
    return names, rows[1:]
