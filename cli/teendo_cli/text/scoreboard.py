"""A match's standing as a score sheet."""

from collections.abc import Iterable, Iterator

from rich.console import Console
from rich.table import Table
from rich.text import Text

import teendo
from teendo_cli.text import display, wording
from teendo_cli.text.terminal import safe


def print_standing(console: Console, standing: teendo.Standing, *, last_only: bool = False) -> None:
    """Print the score sheet, and under it the winner or what happens next."""
    console.print(sheet(standing, standing.hands[-1:] if last_only else standing.hands))
    console.print()
    for sentence in outlook(standing):
        console.print(sentence)


def sheet(standing: teendo.Standing, hands: Iterable[teendo.HandResult]) -> Table:
    """Return a column for each player: their tricks in each hand, marked up or down, and their score."""
    rows = display.table("Hand", *map(safe, standing.players))
    for hand in hands:
        seats = (hand.seating.index(player) for player in range(len(standing.players)))
        rows.add_row(str(hand.number), *(_tricks_text(hand, seat) for seat in seats))
    rows.add_row("Score", *map(str, standing.score), style="bold")
    return rows


def _tricks_text(hand: teendo.HandResult, seat: int) -> Text:
    up = hand.up[seat]
    notes = [f"{hand.tricks[seat]} ({teendo.quota_mark(up, 0)})"]
    if seat == hand.caught:
        notes.append("full caught")
    if owed := sum(debt.tricks for debt in hand.owed if debt.debtor == seat):
        notes.append(f"owed {owed}")
    return Text(", ".join(notes), "green" if up >= 0 else "red")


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
    for debtor, creditor, tricks in standing.debts:
        cards = wording.plural(tricks, "card")
        if rules.exchange:
            yield f"{names[creditor]} {'must' if rules.must_give else 'may'} exchange {cards} with {names[debtor]}."
        else:
            instead = ", who may owe tricks instead" if rules.owing_tricks else ""
            yield f"{names[creditor]} pulls {cards} from {names[debtor]}{instead}."
