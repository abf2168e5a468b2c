"""A match's standing as a score sheet."""

from collections.abc import Iterable, Iterator

import teendo
from teendo_cli.text.display import plural
from teendo_cli.text.terminal import bold, safe, styled, table


def standing_report(standing: teendo.Standing, *, last_only: bool = False) -> tuple[str, str]:
    """Return the score sheet, and the winner or what happens next."""
    return score_sheet(standing, standing.hands[-1:] if last_only else standing.hands), "\n".join(outlook(standing))


def score_sheet(standing: teendo.Standing, hands: Iterable[teendo.HandResult]) -> str:
    """Return a column for each player: their tricks in each hand, marked up or down, and their score."""
    players = range(len(standing.players))
    rows = [
        [str(hand.number), *(_tricks_text(hand, hand.seating.index(player)) for player in players)] for hand in hands
    ]
    return table(
        ["Hand", *map(safe, standing.players)], [*rows, [bold(str(cell)) for cell in ("Score", *standing.score)]]
    )


def _tricks_text(hand: teendo.HandResult, seat: int) -> str:
    up = hand.up[seat]
    notes = [f"{hand.tricks[seat]} ({teendo.quota_mark(up, 0)})"]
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
    for debtor, creditor, tricks in standing.debts:
        cards = plural(tricks, "card")
        if rules.exchange:
            yield f"{names[creditor]} {'must' if rules.must_give else 'may'} exchange {cards} with {names[debtor]}."
        else:
            instead = ", who may owe tricks instead" if rules.owing_tricks else ""
            yield f"{names[creditor]} pulls {cards} from {names[debtor]}{instead}."
