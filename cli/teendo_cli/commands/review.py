"""teendo review: what each choice in a played hand cost."""

import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

import teendo
from teendo_cli.commands.common import flags as shared
from teendo_cli.commands.common import inputs
from teendo_cli.text import review_report, terminal, wording

_ONLY_WITH_A_DEAL = ("game", "options", "leader", "played", "discard", "players")


@click.command(short_help="Review a hand that was played: what each card cost.", options_metavar="[OPTIONS] FILE |")
@shared.deal
@shared.trump
@shared.played
@click.option("--discard", default="", metavar="CARDS", help="What the caller put away, if the deal lists a kitty.")
@shared.leader
@shared.game
@shared.players
@click.option("--hand", type=int, metavar="N", help="Which hand of a record: the last unless given.")
@click.option("--all", "every_hand", is_flag=True, help="Every hand of a record; with --json, one a line.")
@click.option("--cards-only", is_flag=True, help="Skip the trump and the discard, which are slow with 16 tricks.")
@click.option("--no-hindsight", is_flag=True, help="Skip judging the costly choices on what their players knew.")
@shared.limits
@shared.as_json
def command(
    deal: tuple[str, ...],
    file: Path | None,
    trump: teendo.Suit | None,
    played: str,
    discard: str,
    leader: int,
    game: str | None,
    options: dict[str, str],
    players: tuple[str, ...],
    hand: int | None,
    every_hand: bool,
    no_hindsight: bool,
    as_json: bool,
    **settings: Any,
) -> None:
    """Review a hand from a record FILE, or from a DEAL with its --trump and the cards --played.

    Each card's cost is the drop in the tricks that its player could guarantee, with all the cards in view. A choice
    that cost something is judged again on what its player could see, to tell a mistake from bad luck.

    \b
    Examples:
      teendo review sunday.txt --hand 3
      teendo review "Q9.AKT.T.AKT9 AKJ87.J9..QJ8 T.Q87.AKQJ98." --trump C --played "AH 9H 7H TH JH 8H"
    """
    reviews: Iterator[teendo.Review] | list[teendo.Review]
    state, started = None, time.monotonic()
    others: tuple[int, ...] = ()
    if trump:
        if hand is not None or every_hand:
            raise click.UsageError("--hand and --all are for a record, which names its own trump.")
        cards = inputs.read_deal(deal, file, game, options)
        names = wording.player_names(cards.rules, players or cards.players)
        with terminal.progress_bar("Reviewing") as progress:
            hand_played: dict[str, Any] = {"played": played, "discard": discard, "leader": leader, "players": names}
            reviews = [teendo.review(cards, trump, progress=progress, **hand_played | settings)]
    else:
        if hand is not None and every_hand:
            raise click.UsageError("Give --hand or --all, not both.")
        state = _read_record(deal, file)
        numbers = (every_hand and state.hands_with_play) or (hand,)
        reviews = (_review_hand(state, number, settings) for number in numbers)
        others = state.hands_with_play if hand is None and not every_hand else ()

    for review in reviews:
        looks = () if no_hindsight else _second_look(review, state, settings, time.monotonic() - started)
        started = time.monotonic()
        if as_json:
            terminal.print_json(review_report.review_json(review, looks))
        else:
            review_report.print_review(terminal.console(), review, looks)
            if every_hand:
                print()
    if len(others) > 1:
        terminal.warn(f"This is the last of {len(others)} hands in the record: see the others with --hand N or --all.")


def _review_hand(state: teendo.GameState, number: int | None, settings: dict[str, Any]) -> teendo.Review:
    with terminal.progress_bar("Reviewing") as progress:
        return teendo.review_hand(state, number, progress=progress, **settings)


def _second_look(
    review: teendo.Review, state: teendo.GameState | None, settings: dict[str, Any], spent: float
) -> tuple[teendo.Hindsight, ...]:
    """Judge the costly choices again, in what the review has left of the time limit."""
    limit = settings["time_limit"]
    with terminal.progress_bar("Judging on what was known") as progress:
        return teendo.hindsight(
            review,
            state,
            progress=progress,
            time_limit=None if limit is None else max(limit - spent, 0.01),
            threads=settings["threads"],
            table_mb=settings["table_mb"],
        )


def _read_record(words: tuple[str, ...], file: Path | None) -> teendo.GameState:
    if words and file:
        raise click.UsageError("Give FILE or --file, not both.")
    name = str(file or " ".join(words) or "-")
    if not words and not file and sys.stdin is not None and sys.stdin.isatty():
        raise click.UsageError("Give a record FILE, or a DEAL with --trump and --played.")
    if name != "-" and not os.path.exists(name):
        raise teendo.InputError(f"there is no record file {name[:80]!r}. To review a deal, add --trump and --played")
    shared.refuse(_ONLY_WITH_A_DEAL, "goes with a deal and --trump. A record says that itself")
    with inputs.open_input(name) as stream:
        return teendo.read_record(stream)
