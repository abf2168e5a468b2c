"""The result of duplicate play."""

from collections.abc import Iterator

import teendo
from teendo_cli.text.terminal import bold, dim, safe, styled, table


def duplicate_report(result: teendo.DuplicateResult) -> Iterator[str]:
    size = f"{result.deals:,} deals, {result.hands_played:,} hands"
    yield bold(f"{result.rules.heading}, duplicate play: {size}, seed {result.seed}")
    rows = []
    for bot, tricks, up, (low, high), seconds in zip(
        result.bots, result.tricks, result.up, result.interval, result.seconds, strict=True
    ):
        marked = styled(f"{up:+.2f}", "green" if low > 0 else "red" if high < 0 else "")
        rows.append([safe(bot), f"{tricks:.2f}", marked, f"{low:+.2f} to {high:+.2f}", f"{seconds * 1e3:.1f} ms"])
    yield table(["Bot", "Tricks a hand", "Up", "95% interval", "A decision"], rows, right=range(1, 5))
    first, (low, high), others = rows[0][0], result.interval[0], "its opponent" + "s" * (len(rows) > 2)
    if low <= 0 <= high:
        yield f"These deals do not tell {first} apart from {others}."
    else:
        yield f"{first} is {'stronger' if low > 0 else 'weaker'} than {others}, with 95% confidence."
    lines = ["Up: tricks above quota in an average hand, which is 0 between equals."]
    if result.rules.full_caught:
        lines.append("A full caught counts as its payment.")
    if result.debts:
        lines.append(f"Each deal came with the same {'pulls' if result.rules.pulling else 'exchanges'} for every bot.")
    yield dim("\n".join(lines))
