"""teendo simulate: what-ifs, over all the deals that fit what is known."""

from collections.abc import Iterator, Sequence

import click

import teendo
from teendo_cli.commands import arguments
from teendo_cli.display import cards_text, percent, player_names, plural, suit_text
from teendo_cli.progress import report
from teendo_cli.service.advice import Simulate
from teendo_cli.service.answers import Json
from teendo_cli.terminal import bold, dim, styled, table


@click.command(short_help="What-ifs: how the tricks fall when only some cards are known.")
@arguments.asking(Simulate)
def simulate(question: Simulate, resources: Json, as_json: bool) -> None:
    """Show how each player's tricks are spread over the deals that fit what you know.

    DEAL lists the hands in playing order, with ? for an unknown hand or card and x for a small card. With no DEAL,
    every hand is unknown. --where adds conditions on suit lengths and cards.

    Without --trump you get each trump. With it, you also get each lead if the leader's cards are known.

    \b
    Examples:
      teendo simulate "? K7.AKT8.AT8.8 ?" --trump S --where "0: 4+ S"
      teendo simulate "AKJ87.J9..QJ8 ? ?" --trump S
      teendo simulate "AS KS 7S AH 9C" --seat 0
      teendo simulate --game 3-5-8 --trump S --where "dealer: 7 S, AS KS"
    """
    report(question, resources, as_json, "Trying deals", lambda found: _report(found, player_names(question.told)))


# A simulation as small histograms.

_BARS = "▁▂▃▄▅▆▇█"
_TOO_RARE = 0.005  # To be drawn.


def _report(simulation: teendo.Simulation, names: Sequence[str]) -> Iterator[str]:
    supposing = f"\nSupposing that {'; '.join(simulation.conditions)}." if simulation.conditions else ""
    yield f"{bold(simulation.rules.heading)}: {simulation.deal}{supposing}"
    yield _outcomes_table("Trump", [one for one in simulation.outcomes if not one.lead], simulation.rules, names)
    if simulation.to_play is not None:
        yield bold(f"After each of {names[simulation.to_play]}'s cards, the best first:")
        yield _outcomes_table("Card", simulation.outcomes[1:], simulation.rules, names)
    yield dim("\n".join(_explanation(simulation)))


def _outcomes_table(heading: str, outcomes: Sequence[teendo.Outcome], rules: teendo.Rules, names: Sequence[str]) -> str:
    axis = "".join(str(tricks).ljust(5, "·") for tricks in range(0, rules.tricks + 1, 5)).rstrip("·")
    rows: list[list[str]] = []
    for outcome in outcomes:
        label = cards_text(outcome.lead) or suit_text(outcome.trump)
        for seat, name in enumerate(names):
            quota, sign = rules.quotas_in(outcome.trump)[seat], outcome.trump.sign
            cells = _cells(outcome.real, seat, quota, sign) + _cells(outcome.open, seat, quota, sign)
            rows.append(["" if seat else label, name, *cells])
        rows.append([])
    headers = [heading, "", f"Real play\n{axis}", "Mean", "Quota", f"Open cards\n{axis}", "Mean", "Quota"]
    return table(headers, rows[:-1], right=(3, 4, 6, 7), gap=1 if rules.tricks > 10 else 3)


def _cells(found: teendo.Distribution | None, seat: int, quota: int, sign: int) -> list[str]:
    if found is None:
        return ["no time", "", ""]
    chances = found.chances[seat]
    bars = "".join(" " if one < _TOO_RARE else _BARS[round((len(_BARS) - 1) * one / max(chances))] for one in chances)
    (few, many), cut = ("red", "green")[::sign], quota + (sign < 0)
    histogram = styled(bars[:cut], few) + styled(bars[cut:], many)
    return [histogram, f"{found.tricks[seat]:.2f}", percent(found.makes_quota[seat])]


def _explanation(simulation: teendo.Simulation) -> Iterator[str]:
    real, solved = simulation.outcomes[0].real, simulation.outcomes[0].open
    yield "The bars show how often a player ends on each number of tricks, and Quota how often that makes it."
    source = "every deal that fits" if simulation.exhaustive else f"seed {simulation.seed}"
    yield f"Real play: teendo's player in each seat, seeing only its own cards. {_size(real)}, {source}."
    if solved:
        yield f"Open cards: the tricks guaranteed against the others' best play. {_size(solved)}."
    yield from simulation.notes


def _size(found: teendo.Distribution) -> str:
    margin = max(found.margins)
    return plural(found.samples, "deal") + (f" (means ±{margin:.2f})" if margin else "")
