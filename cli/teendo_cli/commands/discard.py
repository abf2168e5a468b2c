"""teendo discard: what to throw away for the kitty or sand, with all cards face up."""

from pathlib import Path

import click

from teendo_cli.commands.common import flags, inputs
from teendo_cli.service.keys import Json
from teendo_cli.service.solving import Discard
from teendo_cli.text import terminal
from teendo_cli.text.discard_report import discard_report
from teendo_cli.text.progress import answered
from teendo_cli.text.terminal import show


@click.command()
@flags.asking(Discard)
def command(deal: tuple[str, ...], file: Path | None, fields: Json, resources: Json, as_json: bool) -> None:
    """Find the discard that guarantees most, in 532, 3-5-8 or 9-5-2.

    DEAL lists the hands in playing order, then the kitty or sand. Without --trump you get the best discard for
    each suit. With --discard you see how your own choice compares. In 532 it also says whether anyone is sure of
    a full caught. All cards are taken as known, the kitty too.

    \b
    Examples:
      teendo discard "9.AK.Q.AKQJ98 KT87.Q.A98.T7 AJ.JT987.KT7. Q..J."
      teendo discard "9.AK.Q.AKQJ98 KT87.Q.A98.T7 AJ.JT987.KT7. Q..J." --trump C --discard "9S 8C"
      teendo deal --game 9-5-2 --json | teendo discard --trump H
    """
    question = Discard.read(inputs.hand_fields(deal, file, fields, Discard) | {"compare": True})
    found = answered(question, resources, "Trying discards")
    if as_json:
        terminal.print_json(question.json(found))
    else:
        show(*discard_report(found, question.told))
