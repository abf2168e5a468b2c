"""teendo score and teendo rules: the score of a match at a real table, and the rules in force."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import click

import teendo
from teendo_cli import terminal
from teendo_cli.commands import arguments
from teendo_cli.display import plural
from teendo_cli.service.answers import Json
from teendo_cli.service.matches import Rulebook, Score, standing_json
from teendo_cli.terminal import bold, safe, show, styled, table

_MINUS_IS_A_SIGN = {"ignore_unknown_options": True}  # As in: teendo score +2 -1 -1


@click.command(short_help="Keep the score of a real match from each hand's tricks.", context_settings=_MINUS_IS_A_SIGN)
@click.argument("hands", metavar="[TRICKS]...", nargs=-1)
@click.option("--file", "-f", type=arguments.FILE, metavar="FILE", help="Read a score sheet; - is standard input.")
@click.option("--record", type=arguments.FILE, metavar="FILE", help="Score a record instead.")
@arguments.of(Score)
@arguments.as_json
def score(hands: tuple[str, ...], file: Path | None, record: Path | None, fields: Json, as_json: bool) -> None:
    """Show the standing, the next quotas, who owes whom and the winner.

    Give each hand's TRICKS in the order of the players, the same in every hand, as on a score sheet. A sheet has
    one hand a line, under an optional line of names. Ups and downs may stand for tricks: +2 -1 -1.

    \b
    Examples:
      teendo score --players Asha,Bala,Chitra 6,3,1 2,4,4
      teendo score --game 532 --players Asha,Bala,Chitra "0,10,0; Bala caught"
      teendo score -o owing-tricks --players Asha,Bala,Chitra 6,3,1 "3,4,3; Chitra owes 1"
    """
    if flag := next((word for word in hands if re.match(r"-[-a-zA-Z]", word)), None):
        raise click.NoSuchOption(flag)
    if sum(map(bool, (hands, file, record))) > 1:
        raise click.UsageError("Give the tricks, --file or --record, but only one of them.")
    if record:
        if fields:
            raise click.UsageError("A record names its own game, options, players and dealer.")
        standing = _standing_in(record)
    elif file or hands == ("-",):
        if not "".join(lines := list(teendo.read_lines(arguments.read_whole(file or "-")))).strip():
            raise teendo.InputError("the score sheet is empty")
        standing = Score.read({**fields, "hands": lines}).standing()
    else:
        question = Score.read(fields)
        standing = replace(question, hands=_rows(hands, question.rules.seats)).standing()

    if as_json:
        terminal.print_json(standing_json(standing))
    else:
        show(bold(standing.rules.heading), *standing_report(standing))


def _standing_in(record: Path) -> teendo.Standing:
    try:
        return teendo.read_record(arguments.read_whole(record)).standing
    except teendo.HalfRememberedError as error:
        if not (error.record and error.record.score_is_sure):
            raise teendo.InputError("unnamed cards may have won tricks in the last hand: add a 'tricks' line") from None
        return error.record.examples[0].standing


def _rows(hands: tuple[str, ...], seats: int) -> list[str]:
    """Return one text a hand. Numbers typed with only spaces between them are taken a hand at a time."""
    if not all(re.fullmatch(r"[+-]?\d+|=", word) for word in hands):
        return list(hands)
    return [" ".join(hands[start : start + seats]) for start in range(0, len(hands), seats)]


@click.command(short_help="Print a game's rules and its options.")
@click.argument("name", metavar="[GAME]", required=False, shell_complete=arguments.completing("game"))
@arguments.of(Rulebook)
@arguments.as_json
def rules(name: str | None, fields: Json, as_json: bool) -> None:
    """Print the rules of GAME, as changed by any options. Without GAME, those of 3-2-5.

    \b
    Examples:
      teendo rules 9-5-2
      teendo rules 3-2-5 --option owing-tricks --option target=50
    """
    if name and "game" in fields:
        raise click.UsageError("Name the game once: as GAME or with --game.")
    question = Rulebook.read({"game": name, **fields})
    rules = question.rules
    if as_json:
        return terminal.print_json(question.reply(teendo.Limits()))

    paragraphs = ([bold(heading), text] for heading, text in teendo.describe_rules(rules).items())
    options = (
        [styled(cell, "bold" * (option in rules.options)) for cell in (option, *described)]
        for option, described in teendo.describe_options(rules).items()
    )
    show(bold(rules.heading), table([], paragraphs, gap=2), table(["--option", "Now", "Meaning"], options))
    if not name and "game" not in fields:
        show(f"\nOther games: {', '.join(other for other in teendo.GAMES if other != rules.game)}.")


# A match's standing as a score sheet.


def standing_report(standing: teendo.Standing) -> tuple[str, str]:
    """Return the score sheet, and the winner or what happens next."""
    return score_sheet(standing, standing.hands), "\n".join(outlook(standing))


def score_sheet(standing: teendo.Standing, hands: Iterable[teendo.HandResult]) -> str:
    """Return a column for each player: their tricks in each hand, marked up or down, and their score."""
    players = range(len(standing.players))
    rows = [[str(hand.number), *(_tricks_text(hand, hand.seating.index(who)) for who in players)] for hand in hands]
    total = [bold(str(cell)) for cell in ("Score", *standing.score)]
    return table(["Hand", *map(safe, standing.players)], [*rows, total])


def _tricks_text(hand: teendo.HandResult, seat: int) -> str:
    up = hand.up[seat]
    notes = [f"{hand.tricks[seat]} ({teendo.quota_mark(up, 0)})"]
    if hand.contract and seat == 0:
        notes.append(hand.contract.word)
    if seat == hand.caught:
        notes.append("full caught")
    if owed := sum(debt.tricks for debt in hand.owed if debt.debtor == seat):
        notes.append(f"owed {owed}")
    return styled(", ".join(notes), "green" if up >= 0 else "red")


def outlook(standing: teendo.Standing) -> Iterator[str]:
    """Yield who has won, or else the next hand's quotas and debts."""
    rules = standing.rules
    if standing.winners:
        winners = " and ".join(safe(standing.players[player]) for player in standing.winners)
        yield f"{winners} {'share' if len(standing.winners) > 1 else 'wins'} the match."
        return
    names = [safe(name) for name in standing.names]
    needs = ", ".join(f"{name} needs {quota}" for name, quota in zip(names, rules.quotas, strict=True))
    yield f"Hand {standing.number}: {names[rules.dealer]} deals and {names[rules.caller]} calls trump. {needs}."
    for name, left in zip(standing.players, standing.contracts_left * rules.each_contract_once, strict=False):
        yield f"{safe(name)} has left: {', '.join(contract.word for contract in left) or 'nothing'}."
    for debtor, creditor, tricks in standing.debts:
        cards = plural(tricks, "card")
        if rules.exchange:
            may, when = "must" if rules.must_give else "may", ", if a suit is called" * rules.calls_first
            yield f"{names[creditor]} {may} exchange {cards} with {names[debtor]}{when}."
        else:
            instead = ", who may owe tricks instead" if rules.owing_tricks else ""
            yield f"{names[creditor]} pulls {cards} from {names[debtor]}{instead}."
