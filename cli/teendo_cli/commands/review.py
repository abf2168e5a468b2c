"""teendo review: what each choice in a played hand cost."""

from pathlib import Path

import click

import teendo
from teendo_cli.commands.common import flags, inputs
from teendo_cli.service.keys import Json
from teendo_cli.service.review import Review, habits_json
from teendo_cli.text import terminal
from teendo_cli.text.mistakes_report import habits_text
from teendo_cli.text.progress import answered
from teendo_cli.text.review_report import review_report
from teendo_cli.text.terminal import show


@click.command(short_help="Review a hand that was played: its mistakes, and why.")
@flags.asking(Review)
@click.option("--all", "every_hand", is_flag=True, help="Every hand of a record; with --json, one a line.")
def command(
    deal: tuple[str, ...], file: Path | None, fields: Json, resources: Json, every_hand: bool, as_json: bool
) -> None:
    """Review a hand from the file of a record, or from a DEAL with its --trump and the cards --played.

    Every choice is judged on what its player knew, and the worst are listed with their reasons. Each card's cost with
    all the cards in view is shown too, to tell a mistake from bad luck. --all ends with each player's habits.

    The hand may be half remembered: x is a small card and ? an unknown one. One hand is enough, with its --seat.

    \b
    Examples:
      teendo review "K7.AKT8.AT8.8" --seat 0 --trump H --played "KS xS AS"
      teendo review sunday.txt --hand 3
      teendo review "Q9.AKT.T.AKT9 AKJ87.J9..QJ8 T.Q87.AKQJ98." --trump C --played "AH 9H 7H TH JH 8H"
    """
    question = Review.read(inputs.hand_fields(deal, file, fields, Review))
    if every_hand and question.hand_number is not None:
        raise click.UsageError("Give --hand or --all, not both.")
    numbers = question.told.hands_with_play
    judgements, hands = [], [question.told.hand(number) for number in numbers if every_hand] or [question.told]
    for done, told in enumerate(hands, 1):
        asked = Review(
            deal=told, cards_only=question.cards_only, exact_only=question.exact_only, time_limit=question.time_limit
        )
        found = answered(asked, resources, "Reviewing")
        judgements += [found.judgement] if found.judgement else []
        habits = teendo.habits(judgements) if every_hand and done == len(hands) else ()
        if as_json:
            terminal.print_json(asked.json(found) | ({"habits": habits_json(habits)} if habits else {}))
            continue
        show(*review_report(found), *([habits_text(habits)] if habits else [""] * every_hand))
    if len(numbers) > 1 and not every_hand and question.hand_number is None:
        terminal.warn(f"This is the last of {len(numbers)} hands in the record: see the others with --hand N or --all.")
