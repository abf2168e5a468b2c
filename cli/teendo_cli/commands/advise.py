"""teendo advise: any decision, from what one player knows."""

import os
from pathlib import Path

import click

import teendo
from teendo.deals.remembered.reading import read_marks
from teendo_cli.commands.common import flags, inputs
from teendo_cli.service import advice
from teendo_cli.service.keys import Fields, Json
from teendo_cli.service.views import read_view
from teendo_cli.text import advice_report, terminal
from teendo_cli.text.progress import progress_bar


@click.command(short_help="What to do now, from what one player can see.", options_metavar="[OPTIONS] FILE |")
@click.argument("cards", nargs=-1)
@click.option("--file", "-f", type=flags.FILE, help="A record; - is standard input.")
@flags.of(advice.Knowledge, advice.Moment, advice.AdviceQuestion)
@flags.resources
@flags.statistics
@flags.as_json
def command(
    cards: tuple[str, ...], file: Path | None, fields: Json, resources: Json, statistics: bool, as_json: bool
) -> None:
    """Rank the choices of a player who holds CARDS, or of the player to act in a record FILE.

    Only what that player can see is used.

    \b
    Examples:
      teendo advise "AKJ87.J9..QJ8" --trump C --played "AH"
      teendo advise "K7.AKT8.AT8.8" --trump H --played "AH xH xH"
      teendo advise "AKJ87.J9..QJ8" --trump C --played "AH" --where "2: no H, 2+ C"
      teendo advise "Q9.AKT9.T.AKT9" --trump C --seat 0 --event "0: pull 9H from 1"
      teendo advise "AKQ72.K94.AT63.J852" --trump S --seat 2
      teendo advise "AKQ72.K94.AT63.J852" --seat 0 --up +2,-2,0
      teendo advise "AKQJT.AK.A.A8" --game 532 --trump H --seat 1 --sand "9S 7D"
      teendo advise sunday.txt --hand 3 --at 8H
    """
    if file and cards:
        raise click.UsageError("Give your CARDS or a record, not both.")
    if len(cards) == 1 and (cards[0] == "-" or os.path.isfile(cards[0])):
        file = Path(cards[0])
    if file:
        fields["record"] = _read_record(file, fields)
    elif not cards or fields.get("at") or "hand_number" in fields:
        raise click.UsageError("Give your CARDS, or a record FILE. --at and --hand are for a record.")
    else:
        fields["hand"] = _cards_or_missing_file(" ".join(cards))
    with progress_bar("Trying deals") as progress:
        answer = advice.advise(advice.AdviceQuestion.read(fields), read_view(fields), progress, **resources)
    if as_json:
        terminal.print_json(advice.advice_json(answer.advice))
    else:
        advice_report.print_advice(terminal.console(), answer, statistics=statistics)


def _cards_or_missing_file(text: str) -> str:
    try:
        read_marks(text)
    except teendo.InputError as error:
        if " " in text:
            raise
        raise teendo.InputError(f"there is no record file {text[:80]!r}, and it is not cards: {error}") from None
    return text


def _read_record(file: Path, fields: Fields) -> advice.AnyRecord:
    if any(fields.get(name, "") != "" for name in advice.Knowledge.KEYS):
        raise click.UsageError("A record says what the player knows, so the options that tell it do not apply.")
    if "hand_number" in fields and "at" not in fields:
        raise click.UsageError("--hand needs --at, to say which moment of that hand.")
    record = advice.read_any_record(lambda: inputs.read_record(file))
    if advice.examples_of(record)[0].deal is None and "at" not in fields:
        raise teendo.InputError("the record ends between hands: name an earlier card or action with --at")
    return record
