"""A simulation as small histograms."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

import teendo
from teendo_cli.text import display, wording

_BARS = "▁▂▃▄▅▆▇█"
_TOO_RARE = 0.005  # To be drawn.


def report(simulation: teendo.Simulation, names: Sequence[str]) -> Iterator[RenderableType]:
    """Yield the paragraphs and tables of the report, in order."""
    heading = Text.assemble((simulation.rules.heading, "bold"), f": {simulation.deal}")
    yield heading + (f"\nSupposing that {'; '.join(simulation.conditions)}." if simulation.conditions else "")
    by_trump = [outcome for outcome in simulation.outcomes if not outcome.lead]
    yield _table("Trump", by_trump, simulation.rules, names)
    if simulation.to_play is not None:
        yield Text(f"After each of {names[simulation.to_play]}'s cards, the best first:", "bold")
        yield _table("Card", simulation.outcomes[1:], simulation.rules, names)
    yield Text("\n".join(_explanation(simulation)), "dim")


def _table(heading: str, outcomes: Sequence[teendo.Outcome], rules: teendo.Rules, names: Sequence[str]) -> Table:
    axis = "".join(str(tricks).ljust(5, "·") for tricks in range(0, rules.tricks + 1, 5)).rstrip("·")
    table = display.table(
        heading, "", f"Real play\n{axis}", "\nMean", "\nQuota", f"Open cards\n{axis}", "\nMean", "\nQuota"
    )
    table.padding = (0, 0 if rules.tricks > 10 else 1)
    for column in table.columns[2:]:
        column.justify = "left" if axis in str(column.header) else "right"
    for outcome in outcomes:
        label = display.cards_text(outcome.lead) if outcome.lead else display.suit_text(outcome.trump)
        for seat, name in enumerate(names):
            cells = (cell for found in (outcome.real, outcome.open) for cell in _cells(found, seat, rules.quotas[seat]))
            table.add_row("" if seat else label, name, *cells, end_section=seat == rules.dealer)
    return table


def _cells(found: teendo.Distribution | None, seat: int, quota: int) -> list[Text | str]:
    if found is None:
        return ["no time", "", ""]
    chances, histogram = found.chances[seat], Text()
    for tricks, chance in enumerate(chances):
        bar = " " if chance < _TOO_RARE else _BARS[round((len(_BARS) - 1) * chance / max(chances))]
        histogram.append(bar, "green" if tricks >= quota else "red")
    return [histogram, f"{found.tricks[seat]:.2f}", wording.percent(found.makes_quota[seat])]


def _explanation(simulation: teendo.Simulation) -> Iterator[str]:
    real, solved = simulation.outcomes[0].real, simulation.outcomes[0].open
    yield "The bars show how often a player ends on each number of tricks, and Quota how often that is enough."
    source = "every deal that fits" if simulation.exhaustive else f"seed {simulation.seed}"
    yield f"Real play: teendo's player in each seat, seeing only its own cards. {_size(real)}, {source}."
    if solved:
        yield f"Open cards: the tricks guaranteed against the others' best play. {_size(solved)}."
    yield from simulation.notes


def _size(found: teendo.Distribution) -> str:
    margin = max(found.margins)
    return wording.plural(found.samples, "deal") + (f" (means ±{margin:.2f})" if margin else "")
