"""teendo puzzle: an ending in which one card makes the quota."""

from collections.abc import Iterator

import click

import teendo
from teendo_cli import terminal
from teendo_cli.commands import arguments
from teendo_cli.display import cards_text, holding_text, plural, suit_text, tricks_text
from teendo_cli.progress import report
from teendo_cli.service.answers import Json
from teendo_cli.service.dealing import Attempt, Puzzling


@click.command()
@arguments.of(Puzzling)
@click.option("--answer", is_flag=True, help="Show the right card, and the play that follows.")
@arguments.as_json
def puzzle(fields: Json, answer: bool, as_json: bool) -> None:
    """Make your quota against any defence: today's puzzle, or another.

    \b
    Examples:
      teendo puzzle
      teendo puzzle --game 7-8 --seed 12 --answer
    """
    question = Puzzling.read(fields)
    report(question, {}, as_json, "Dealing", lambda found: ["\n".join(_report(found, answer))])


def _report(found: Attempt, with_answer: bool) -> Iterator[str]:
    asked, start, now = found.puzzle, found.puzzle.position, found.puzzle.position if found.outcome else found.position
    names = [f"{role} (you)" if seat == asked.seat else role for seat, role in enumerate(asked.rules.roles)]
    size = f"{plural(asked.tricks_left, 'trick')}, {plural(asked.only_moves, 'only-move')}"
    yield f"{asked.rules.heading}, puzzle {asked.seed}: {asked.grade} ({size})."
    yield f"Trump is {suit_text(start.trump)}. Make your {asked.need} against any defence.\n"
    rows = [[holding_text(hand, suit) for hand in now.hands] for suit in teendo.SUITS]
    if any(now.piles):
        rows.append(["\n".join(f"{under.symbol} is under {top.symbol}" for top, under in own) for own in now.piles])
    yield terminal.table([f"{name}\nhas won {won}" for name, won in zip(names, now.won, strict=True)], rows) + "\n"
    yield from _tricks(found.position, start, names)
    if found.slip is not None:
        yield f"{found.position.played[found.slip].symbol} lets it slip: that defence holds you below {asked.need}."
    elif found.outcome:
        yield "Solved."
    else:
        yield f"On the table: {cards_text(now.trick)}. Your turn." if now.trick else "Your lead."
    if with_answer:
        yield f"\nThe answer is {' or '.join(card.symbol for card in asked.answer)}."
        played = (*start.played, *asked.solution)
        yield from _tricks(teendo.Position.start(start.deal, start.trump, played=played), start, names)
    elif not found.outcome:
        yield terminal.dim('Add --try "CARDS" with all your choices so far, or --answer.')


def _tricks(end: teendo.Position, start: teendo.Position, names: list[str]) -> list[str]:
    return [f"{line}." for line in tricks_text(end, names)[len(start.past_tricks) : len(end.past_tricks)]]
