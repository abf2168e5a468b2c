"""teendo score: the score of a match at a real table."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import click

import teendo
from teendo_cli.commands.common import flags, inputs
from teendo_cli.service.keys import Json
from teendo_cli.service.matches import Score, standing_json
from teendo_cli.text import terminal
from teendo_cli.text.scoreboard import standing_report
from teendo_cli.text.terminal import bold, show

_MINUS_IS_A_SIGN = {"ignore_unknown_options": True}  # As in: teendo score +2 -1 -1


@click.command(short_help="Keep the score of a real match from each hand's tricks.", context_settings=_MINUS_IS_A_SIGN)
@click.argument("hands", metavar="[TRICKS]...", nargs=-1)
@click.option("--file", "-f", type=flags.FILE, metavar="FILE", help="Read a score sheet; - is standard input.")
@click.option("--record", type=flags.FILE, metavar="FILE", help="Score a record instead.")
@flags.of(Score)
@flags.as_json
def command(hands: tuple[str, ...], file: Path | None, record: Path | None, fields: Json, as_json: bool) -> None:
    """Show the standing, the next quotas, who owes whom and the winner.

    Give each hand's TRICKS in the order of the players, the same in every hand, as on a score sheet. A sheet has
    one hand a line, under an optional line of names. Ups and downs may stand for tricks: +2 -1 -1.

    \b
    Examples:
      teendo score --players Asha,Bala,Chitra 6,3,1 2,4,4
      teendo score --game 532 --players Asha,Bala,Chitra "0,10,0; Bala caught"
      teendo score -o owing-tricks --players Asha,Bala,Chitra 6,3,1 "3,4,3; Chitra owes 1"
    """
    if flag := next((word for word in hands if re.match(r"-[-a-zA-Z]", word)), None):
        raise click.NoSuchOption(flag)
    if sum(map(bool, (hands, file, record))) > 1:
        raise click.UsageError("Give the tricks, --file or --record, but only one of them.")
    if record:
        if fields:
            raise click.UsageError("A record names its own game, options, players and dealer.")
        standing = _standing_in(record)
    elif file or hands == ("-",):
        standing = Score.read({**fields, "hands": _lines(inputs.read_whole(file or "-"))}).standing()
    else:
        question = Score.read(fields)
        standing = replace(question, hands=_rows(hands, question.rules.seats)).standing()

    if as_json:
        terminal.print_json(standing_json(standing))
    else:
        show(bold(standing.rules.heading), *standing_report(standing))


def _standing_in(record: Path) -> teendo.Standing:
    try:
        return teendo.read_record(inputs.read_whole(record)).standing
    except teendo.HalfRememberedError as error:
        if not (error.record and error.record.score_is_sure):
            raise teendo.InputError("unnamed cards may have won tricks in the last hand: add a 'tricks' line") from None
        return error.record.examples[0].standing


def _rows(hands: tuple[str, ...], seats: int) -> list[str]:
    """Return one text a hand. Numbers typed with only spaces between them are taken a hand at a time."""
    if not all(re.fullmatch(r"[+-]?\d+|=", word) for word in hands):
        return list(hands)
    return [" ".join(hands[start : start + seats]) for start in range(0, len(hands), seats)]


def _lines(stream: BinaryIO) -> Iterator[str]:
    empty = True
    for line in teendo.read_lines(stream):
        empty = empty and not line.strip()
        yield line
    if empty:
        raise teendo.InputError("the score sheet is empty")
