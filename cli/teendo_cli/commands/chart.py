"""teendo chart: the trump call in 3-2-5 for every five cards."""

import sys
from pathlib import Path

import click

import teendo
from teendo_cli.text import terminal
from teendo_cli.text.display import (
    plural,
)
from teendo_cli.text.progress import progress_bar

ENOUGH_SAMPLES = 100


@click.command(short_help="Turn a 3-2-5 data set into the chart of trump calls.")
@click.argument("folder", metavar="DIR")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    metavar="FILE",
    help="Write the CSV here, not to standard output.",
)
def command(folder: str, out: Path | None) -> None:
    """Print, as CSV, what each trump call is worth on each of the 142,506 first five cards in 3-2-5.

    DIR is a data set from teendo dataset. The figures are the caller's expected share of the tricks, for each suit
    and for deferring, with their standard errors.

    \b
    Examples:
      teendo dataset --deals 300000 --out deals
      teendo chart deals --out chart.csv
    """
    if out and out.suffix == ".parquet":
        raise click.UsageError("The chart is CSV: give --out a name such as chart.csv.")
    if out and not out.parent.is_dir():
        raise teendo.InputError(f"cannot write {out}: there is no folder {out.parent}")
    data = teendo.load_dataset(folder, partial=True)
    with progress_bar("Adding up") as progress:
        chart = teendo.trump_chart(data, progress=progress)
    if out is None or out == Path("-"):
        sys.stdout.write(chart.to_csv())
    else:
        chart.write_csv(out)

    deals = plural(chart.deals, "deal")
    terminal.warn(f"Charted {len(chart):,} hands from {deals} of {chart.rules.heading}.")
    if data.missing:
        terminal.warn(f"The data set is unfinished: it lacks {plural(data.missing, 'deal')}.")
    if thin := int((chart.samples < ENOUGH_SAMPLES).sum()):
        terminal.warn(f"For {thin:,} of the hands there are under {ENOUGH_SAMPLES} samples: solve more deals.")
