"""teendo advise: any decision, from what one player knows."""

import os
import re
from pathlib import Path
from typing import Any

import click

import teendo
from teendo_cli.commands.common import flags as shared
from teendo_cli.commands.common import inputs
from teendo_cli.text import advice_report, terminal

_KNOWLEDGE = ("seat", "phase", "trump", "played", "leader", "events", "up", "sand", "discard", "face_up")


def _read_up(text: str | None) -> list[int] | None:
    text = text and re.sub("[−–]", "-", text)
    if text is not None and not re.fullmatch(r"[+-]?[0-9]{1,3}([ ,]+[+-]?[0-9]{1,3}){1,2}", text.strip()):
        raise click.BadParameter("give a number for each seat, such as +2,-1,-1")
    return None if text is None else [int(word) for word in text.replace(",", " ").split()]


@click.command(short_help="What to do now, from what one player can see.", options_metavar="[OPTIONS] FILE |")
@click.argument("cards", nargs=-1)
@shared.game
@shared.trump
@shared.played
@click.option("--seat", type=int, metavar="SEAT", help="Your seat; 0 leads first. In play, the cards tell it.")
@click.option("--leader", type=int, metavar="SEAT", help="Who led to the first trick, if not the usual seat.")
@click.option(
    "--phase",
    metavar="DECISION",
    help="give, trump, redeal, owe, return, caught, sand, discard or play. Worked out unless given.",
)
@click.option(
    "--event",
    "events",
    multiple=True,
    metavar="TEXT",
    help="Something from before the first lead: '0: pull 9H from 2', '1: give ?? to 2'. Repeat it, in order.",
)
@click.option(
    "--up",
    metavar="TRICKS",
    callback=lambda ctx, param, text: _read_up(text),
    help="The last hand's tricks up and down, by this hand's seats: +2,-1,-1.",
)
@click.option("--sand", default="", metavar="CARDS", help="The two face-up cards of 532.")
@click.option("--discard", default="", metavar="CARDS", help="The cards that you put away.")
@click.option("--face-up", default="", metavar="CARDS", help="In 7-8, by seat, with (?) on a pile: 'KS(?) 9D / QH(?)'.")
@click.option("--consider", multiple=True, metavar="CARDS", help="A discard or gift to value besides the shortlist.")
@click.option("--file", "-f", type=click.Path(allow_dash=True, path_type=Path), help="A record; - is standard input.")
@click.option("--at", metavar="ACTION", help="In a record, the moment before this card or action, not its end.")
@click.option("--hand", type=int, metavar="N", help="With --at, which hand of the record: the last unless given.")
@shared.samples
@shared.seed
@shared.advice_time_limit
@shared.threads
@shared.table_mb
@shared.as_json
def command(
    cards: tuple[str, ...],
    game: str | None,
    options: dict[str, str],
    file: Path | None,
    at: str | None,
    hand: int | None,
    as_json: bool,
    **settings: Any,
) -> None:
    """Rank the choices of a player who holds CARDS, or of the player to act in a record FILE.

    Only what that player can see is used.

    \b
    Examples:
      teendo advise "AKJ87.J9..QJ8" --trump C --played "AH"
      teendo advise "Q9.AKT9.T.AKT9" --trump C --seat 0 --event "0: pull 9H from 1"
      teendo advise "AKQ72.K94.AT63.J852" --trump S --seat 2
      teendo advise "AKQ72.K94.AT63.J852" --seat 0 --up +2,-2,0
      teendo advise "AKQJT.AK.A.A8" --game 532 --trump H --seat 1 --sand "9S 7D"
      teendo advise sunday.txt --hand 3 --at 8H
    """
    knowledge = {name: settings.pop(name) for name in _KNOWLEDGE}
    if file and cards:
        raise click.UsageError("Give your CARDS or a record, not both.")
    if len(cards) == 1 and (cards[0] == "-" or os.path.isfile(cards[0])):
        file = Path(cards[0])
    if file:
        if game or options or any(value not in (None, "", ()) for value in knowledge.values()):
            raise click.UsageError("A record says what the player knows, so the options that tell it do not apply.")
        view = _view_in_record(file, hand, at)
    elif not cards or at or hand is not None:
        raise click.UsageError("Give your CARDS, or a record FILE. --at and --hand are for a record.")
    else:
        rules = shared.rules_from(game, options) if options else game
        view = teendo.make_view(_cards_or_missing_file(" ".join(cards)), game=rules, **knowledge)
    with terminal.progress_bar("Solving deals") as progress:
        advice = teendo.advise(view, progress=progress, **settings)
    if as_json:
        terminal.print_json(advice_report.advice_json(advice))
    else:
        advice_report.print_advice(terminal.console(), advice, view.hand, view.trump)


def _cards_or_missing_file(text: str) -> tuple[teendo.Card, ...]:
    try:
        return teendo.parse_cards(text)
    except teendo.InputError as error:
        if " " in text:
            raise
        raise teendo.InputError(f"there is no record file {text[:80]!r}, and it is not cards: {error}") from None


def _view_in_record(file: Path, hand: int | None, at: str | None) -> teendo.View:
    if hand is not None and at is None:
        raise click.UsageError("--hand needs --at, to say which moment of that hand.")
    with inputs.open_input(file) as stream:
        state = teendo.read_record(stream)
    if at is None:
        if state.deal is None:
            raise teendo.InputError("the record ends between hands: name an earlier card or action with --at")
        return state.view()
    wanted = teendo.Action.parse(at)
    for before, action in state.history(hand):
        if wanted in (action, teendo.Action(action.verb)):
            return before.view()
    raise teendo.InputError(f"'{wanted}' is not in {'the last hand' if hand is None else f'hand {hand}'} of the record")
