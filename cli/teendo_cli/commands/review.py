"""teendo review: what each choice in a played hand cost."""

import os
import sys
from pathlib import Path

import click

import teendo
from teendo_cli.commands.common import flags, inputs
from teendo_cli.service import review
from teendo_cli.service.advice import examples_of, read_any_record
from teendo_cli.service.fields import given
from teendo_cli.service.keys import Json
from teendo_cli.service.mistakes_json import habits_json
from teendo_cli.text import mistakes_report, review_report, terminal
from teendo_cli.text.progress import progress_bar

_ONLY_WITH_A_DEAL = review.DealReview.KEYS.keys() - {"deal", *review.RecordReview.KEYS}


@click.command(short_help="Review a hand that was played: its mistakes, and why.", options_metavar="[OPTIONS] FILE |")
@flags.deal
@flags.of(review.DealReview, review.RecordReview)
@click.option("--all", "every_hand", is_flag=True, help="Every hand of a record; with --json, one a line.")
@flags.gathered(
    "fields", "--no-hindsight", is_flag=True, help="Judge only with all the cards in view, which is quicker."
)
@flags.resources
@flags.as_json
def command(
    deal: tuple[str, ...], file: Path | None, fields: Json, resources: Json, every_hand: bool, as_json: bool
) -> None:
    """Review a hand from a record FILE, or from a DEAL with its --trump and the cards --played.

    Every choice is judged on what its player knew, and the worst are listed with their reasons. Each card's cost with
    all the cards in view is shown too, to tell a mistake from bad luck. --all ends with each player's habits.

    The hand may be half remembered: x is a small card and ? an unknown one. One hand is enough, with its --seat.

    \b
    Examples:
      teendo review "K7.AKT8.AT8.8" --seat 0 --trump H --played "KS xS AS"
      teendo review sunday.txt --hand 3
      teendo review "Q9.AKT.T.AKT9 AKJ87.J9..QJ8 T.Q87.AKQJ98." --trump C --played "AH 9H 7H TH JH 8H"
    """
    fields = {**given(fields), "hindsight": not fields["no_hindsight"]}
    if "seat" in fields and fields["no_hindsight"]:
        raise click.UsageError("--seat picks whose choices are judged on what they knew, which --no-hindsight skips.")
    others: tuple[int, ...] = ()
    if "trump" in fields:
        flags.refuse(("hand", "every_hand"), "is for a record, which names its own trump")
        only_the_cards = "played" in fields and not deal and not file and (sys.stdin is None or sys.stdin.isatty())
        asked = [fields if only_the_cards else inputs.deal_fields(deal, file, fields)]
    else:
        if "hand" in fields and every_hand:
            raise click.UsageError("Give --hand or --all, not both.")
        fields["record"] = read_any_record(lambda: _read_record(deal, file))
        state = examples_of(fields["record"])[0]
        asked = [{**fields, "hand": number} for number in state.hands_with_play if every_hand] or [fields]
        others = () if "hand" in fields or every_hand else state.hands_with_play

    judgements = []
    for done, question in enumerate(map(review.read, asked), 1):
        with progress_bar("Reviewing") as progress:
            answer = review.answer(question, progress, **resources)
        if isinstance(answer, review.MemoryAnswer) and not question.hindsight:
            raise click.UsageError("--no-hindsight needs every card, and some are not remembered.")
        judgements += [answer.judgement] if answer.judgement else []
        habits = teendo.habits(judgements) if every_hand and done == len(asked) else ()
        if as_json:
            terminal.print_json(review.answer_json(answer) | ({"habits": habits_json(habits)} if habits else {}))
            continue
        review_report.print_review(terminal.console(), answer)
        if every_hand:
            print()
        if habits:
            mistakes_report.print_habits(terminal.console(), habits)
    if len(others) > 1:
        terminal.warn(f"This is the last of {len(others)} hands in the record: see the others with --hand N or --all.")


def _read_record(words: tuple[str, ...], file: Path | None) -> teendo.GameState:
    if words and file:
        raise click.UsageError("Give FILE or --file, not both.")
    name = str(file or " ".join(words) or "-")
    if not words and not file and sys.stdin is not None and sys.stdin.isatty():
        raise click.UsageError("Give a record FILE, or a DEAL with --trump and --played.")
    if name != "-" and not os.path.exists(name):
        raise teendo.InputError(f"there is no record file {name[:80]!r}. To review a deal, add --trump and --played")
    flags.refuse(_ONLY_WITH_A_DEAL, "goes with a deal and --trump. A record says that itself")
    return inputs.read_record(name)
