"""teendo solve: one deal, with all cards face up."""

import sys
from contextlib import nullcontext
from pathlib import Path

import click

import teendo
from teendo_cli.commands.common import flags, inputs
from teendo_cli.service import unnamed
from teendo_cli.service.keys import Json
from teendo_cli.service.solve import SolveQuestion, answer
from teendo_cli.service.solve_json import answer_json
from teendo_cli.text import terminal, wording
from teendo_cli.text.progress import progress_bar

QUICK_TRICKS = 10  # A longer deal may take long enough to need a sign of life.


@click.command()
@flags.deal
@flags.of(SolveQuestion, without=["cards"])
@flags.resources
@flags.as_json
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

    A deal with its kitty or sand gets the best discard first, or the one named by --discard. With --played and no
    --discard, the hands are taken as they stand.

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
    only_played = "played" in fields and not (deal or file) and sys.stdin is not None and sys.stdin.isatty()
    asked = {**(fields if only_played else inputs.deal_fields(deal, file, fields)), "cards": True}
    if (known := unnamed.worked_out(asked)) is None:
        if as_svg:
            raise click.UsageError("--svg needs every card named.")
        with progress_bar("Solving") as progress:
            ranges = unnamed.answer(asked, progress, **resources)
        _print_ranges(ranges, as_json)
        return
    question = SolveQuestion.read(known)
    names = wording.player_names(question.deal.rules, question.deal.players)
    if as_svg and any((as_json, question.trump, question.selfish, question.spread, question.line_of_play)):
        raise click.UsageError(
            "--svg draws all four trumps' guarantees: leave out --trump, --json and further answers."
        )

    is_slow = question.deal.tricks > QUICK_TRICKS or question.spread
    with progress_bar("Solving") if is_slow else nullcontext() as progress:
        solved = answer(question, progress, **resources)

    if as_svg and isinstance(solved.results, teendo.TrumpTable):
        terminal.use_utf8()
        print(teendo.to_svg(solved.results, players=names))
    elif as_json:
        terminal.print_json(answer_json(solved))
    else:
        from teendo_cli.text import solve_report  # Here, since rich takes longer to load than a deal to solve.

        terminal.print_paragraphs(solve_report.report(solved, names))
    if solved.stopped:
        raise solved.stopped


def _print_ranges(ranges: unnamed.Answer, as_json: bool) -> None:
    if as_json:
        terminal.print_json(unnamed.answer_json(ranges))
        return
    from teendo_cli.text import range_report

    terminal.print_paragraphs(
        range_report.report(ranges, wording.player_names(ranges.memory.rules, ranges.memory.players))
    )
