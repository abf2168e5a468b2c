"""teendo solve: one deal, with all cards face up."""

from pathlib import Path

import click

import teendo
from teendo_cli.commands.common import flags, inputs
from teendo_cli.service.keys import Json
from teendo_cli.service.solving import Solve
from teendo_cli.text import terminal
from teendo_cli.text.display import (
    player_names,
)
from teendo_cli.text.progress import answered
from teendo_cli.text.range_report import range_report
from teendo_cli.text.solve_report import solve_report
from teendo_cli.text.terminal import show


@click.command()
@flags.asking(Solve, without=["cards"])
@flags.as_svg
def command(
    deal: tuple[str, ...], file: Path | None, fields: Json, resources: Json, as_json: bool, as_svg: bool
) -> None:
    """Show how many tricks each player can be sure of.

    DEAL lists the hands in playing order, the dealer last. Write a hand as spades.hearts.diamonds.clubs, or card
    by card with / between hands. With no DEAL, it is read from standard input. The cards tell which game it is,
    unless you give --game.

    Without --trump you get every trump side by side. With it, you also get the value of each legal card.

    Write x for a small card and ? for an unknown card or hand. You get the exact answer if it is the same whichever
    they are, and otherwise its range and the cards that would settle it.

    A deal with its kitty or sand gets the best discard first, or the one named by --discard. With --played,
    name the discard, or add --settled if the hands are as they were played.

    \b
    Examples:
      teendo solve "Q9.AKT.T.AKT9 AKJ87.J9..QJ8 T.Q87.AKQJ98."
      teendo solve "KS QH / AS QS / AH KH" --trump clubs --players Asha,Bala,Chitra
      teendo solve "Qx.AKT.T.AKTx AKJxx.Jx..QJx T.Qxx.AKQJxx."
      teendo solve --file deal.txt --trump S --played "AH 9H"
      teendo solve --file deal.txt --trump H --selfish --line
      teendo solve --file deal.txt --svg > table.svg
      teendo deal --game 532 | teendo solve --json
    """
    question = Solve.read(inputs.hand_fields(deal, file, fields, Solve) | {"cards": True})
    told = question.told
    if as_svg and any((as_json, told.trump, question.wants_more)):
        raise click.UsageError(
            "--svg draws all four trumps' guarantees: leave out --trump, --json and further answers."
        )
    found = answered(question, resources, "Solving")
    if as_svg:
        if isinstance(found, list) or not isinstance(found.results, teendo.TrumpTable):
            raise click.UsageError("--svg needs every card named.")
        terminal.use_utf8()
        print(teendo.to_svg(found.results, players=player_names(told)))
    elif as_json:
        terminal.print_json(question.json(found))
    else:
        show(*(range_report(found, told) if isinstance(found, list) else solve_report(found, told)))
    if not isinstance(found, list) and found.stopped:
        raise found.stopped
