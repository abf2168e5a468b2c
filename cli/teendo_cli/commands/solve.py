"""teendo solve: one deal, with all cards face up."""

from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

import teendo
from teendo_cli.commands.common import flags as shared
from teendo_cli.commands.common import inputs
from teendo_cli.service.json_form import answer_json
from teendo_cli.service.questions import question_from, with_typed_flags
from teendo_cli.service.solve import answer
from teendo_cli.text import terminal, wording

QUICK_TRICKS = 10  # A longer deal may take long enough to need a sign of life.


@click.command()
@shared.deal
@shared.trump
@shared.game
@shared.leader
@shared.played
@shared.discard
@shared.more_answers
@shared.players
@shared.limits
@shared.as_json
@shared.as_svg
def command(
    deal: tuple[str, ...],
    file: Path | None,
    players: tuple[str, ...],
    threads: int | None,
    table_mb: int | None,
    as_json: bool,
    as_svg: bool,
    **flags: Any,
) -> None:
    """Show how many tricks each player can be sure of.

    DEAL lists the hands in playing order, the dealer last. Write a hand as spades.hearts.diamonds.clubs, or card
    by card with / between hands. With no DEAL, it is read from standard input. The cards tell which game it is,
    unless you give --game.

    Without --trump you get every trump side by side. With it, you also get the value of each legal card.

    A deal with its kitty or sand gets the best discard first, or the one named by --discard. With --played and no
    --discard, the hands are taken as they stand.

    \b
    Examples:
      teendo solve "Q9.AKT.T.AKT9 AKJ87.J9..QJ8 T.Q87.AKQJ98."
      teendo solve "KS QH / AS QS / AH KH" --trump clubs --players Asha,Bala,Chitra
      teendo solve --file deal.txt --trump S --played "AH 9H"
      teendo solve --file deal.txt --trump H --selfish --line
      teendo solve --file deal.txt --svg > table.svg
      teendo deal --game 532 | teendo solve --json
    """
    question = question_from({**with_typed_flags(inputs.deal_text(deal, file), flags), "cards": True})
    names = wording.player_names(question.deal.rules, players or question.deal.players)
    if as_svg and any((as_json, question.trump, question.selfish, question.spread, question.line_of_play)):
        raise click.UsageError(
            "--svg draws all four trumps' guarantees: leave out --trump, --json and further answers."
        )

    is_slow = question.deal.tricks > QUICK_TRICKS or question.spread
    with terminal.progress_bar("Solving") if is_slow else nullcontext() as progress:
        solved = answer(question, progress, threads=threads, table_mb=table_mb)

    if as_svg and isinstance(solved.results, teendo.TrumpTable):
        print(teendo.to_svg(solved.results, players=names))
    elif as_json:
        terminal.print_json(answer_json(solved))
    else:
        from teendo_cli.text.solve_report import (
            report,  # Here, since rich takes longer to load than a deal to solve.
        )

        terminal.print_paragraphs(report(solved, names))
    if solved.stopped:
        raise solved.stopped
