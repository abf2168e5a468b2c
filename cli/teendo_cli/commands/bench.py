"""teendo bench: how fast this machine solves."""

from dataclasses import asdict
from statistics import geometric_mean

import click

import teendo
from teendo_cli import terminal
from teendo_cli.commands import arguments
from teendo_cli.commands.arguments import completing
from teendo_cli.progress import progress_bar
from teendo_cli.service.answers import Json
from teendo_cli.terminal import show, table

#: Each game's median on the usual deals, on the machine of docs/performance.md.
PUBLISHED_MS = {"3-2-5": 0.72, "532": 0.69, "3-5-8": 35, "9-5-2": 45, "7-8": 6.0, "polish-3-5-8": 64}
_GAMES = "Only this game. Repeat it for more."


@click.command()
@click.option("--game", "-g", "games", metavar="GAME", multiple=True, shell_complete=completing("game"), help=_GAMES)
@click.option("--deals", type=int, metavar="N", help="How many deals of each game: a second's worth unless given.")
@click.option("--time-limit", type=float, metavar="SECONDS", help="Give up a search after this long.")
@arguments.resources
@arguments.as_json
def bench(games: tuple[str, ...], deals: int | None, time_limit: float | None, resources: Json, as_json: bool) -> None:
    """Measure how fast this machine solves.

    The deals are the same on every machine.

    \b
    Examples:
      teendo bench
      teendo bench --game 3-2-5 --threads 1 --json
    """
    speeds = []
    for rules in [teendo.Rules(game) for game in games or teendo.GAMES]:
        with progress_bar(f"Timing {rules.game}") as progress:
            limits = teendo.Limits(time_limit, progress=progress, **resources)
            speeds.append(teendo.measure_speed(rules, deals=deals, within=limits))
    if as_json:
        return terminal.print_json({"version": teendo.__version__, "games": list(map(asdict, speeds))})

    rows = []
    for speed in speeds:
        rates = (f"{speed.tables_per_second:,.1f}", f"{speed.nodes_per_second / 1e6:.1f} M")
        times = (f"{ms:,.2f}" for ms in (speed.median_ms, speed.p95_ms, speed.worst_ms))
        rows.append([speed.game, f"{speed.deals:,}", str(speed.threads), *rates, *times])
    headers = ["Game", "Deals", "Threads", "Tables/s", "Nodes/s", "Median\nms", "p95\nms", "Worst\nms"]
    ratios = [PUBLISHED_MS[speed.game] / speed.median_ms for speed in speeds if speed.game in PUBLISHED_MS]
    show(
        f"teendo {teendo.__version__}, CPU path: {speeds[0].cpu_path}",
        table(headers, rows, right=range(1, len(headers))),
        "A table is one deal solved for all four trumps and all seats, with no kitty taken. "
        "The times are for one table on one thread.",
        *[_comparison(geometric_mean(ratios))] if ratios and deals is None else [],
    )


def _comparison(ratio: float) -> str:
    how = "about as fast as" if 0.87 < ratio < 1.15 else f"{ratio:.2g} times as fast as"
    return f"One core of this machine is {how} one of the AMD EPYC (Zen 3) behind the published figures."
