"""teendo deal and teendo puzzle: random deals, and an ending in which one card makes the quota."""

import sys
from collections.abc import Iterator

import click

import teendo
from teendo_cli import terminal
from teendo_cli.commands import arguments
from teendo_cli.display import cards_text, holding_text, plural, suit_text, tricks_text
from teendo_cli.progress import report
from teendo_cli.service.answers import Json
from teendo_cli.service.dealing import Attempt, Dealing, Puzzling


@click.command()
@click.option("--deals", "-n", type=click.IntRange(0, 10**12), default=1, metavar="N", help="How many: 1 unless given.")
@arguments.of(Dealing)
@arguments.as_json
@arguments.as_svg
def deal(deals: int, fields: Json, as_json: bool, as_svg: bool) -> None:
    """Deal at random, one deal a line.

    The lines can be piped into solve or batch. With --json they also carry the game, its options and an id.

    \b
    Examples:
      teendo deal
      teendo deal --seed 7 | teendo solve
      teendo deal --game 3-5-8 --where "dealer: 6+ S, AH; 0: 0-1 C"
      teendo deal --where "caller: 4-3-2-1 or 6+ any suit; nobody is short"
      teendo deal --tricks 4 --trump S --where "0: sure of exactly 3"
      teendo deal --game 9-5-2 --deals 20 --json | teendo batch - --trump S
    """
    if as_svg and (as_json or deals != 1):
        raise click.UsageError("--svg draws one deal: leave out --deals and --json.")
    question = Dealing.read(fields)
    rules, seed = question.rules, question.chosen_seed
    first = question.deal()  # A clash comes before any other message.
    if question.seed is None and sys.stdout.isatty():
        terminal.warn(f"To deal this again, add --seed {seed}")
    if not (as_json or as_svg) and not _tells_its_rules(first):
        terminal.warn("The cards alone do not tell these rules. Name them again when you solve, or add --json here.")

    terminal.use_utf8()
    for number in range(deals):
        deal = question.deal(number) if number else first
        if as_json:
            terminal.print_json({"id": f"seed-{seed}-{number}", **question.json(deal)})
        else:
            print(teendo.to_svg(deal, players=rules.roles) if as_svg else deal)


def _tells_its_rules(deal: teendo.Deal) -> bool:
    try:
        return teendo.parse_deal(str(deal)).rules == deal.rules
    except teendo.InputError:  # An ending is taken for 3-2-5, whose pack may lack its cards.
        return False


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
