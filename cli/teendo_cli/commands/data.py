"""teendo dataset and teendo chart: solved deals in bulk, and the trump chart that they add up to."""

import logging
import sys
from pathlib import Path
from typing import Any

import click

import teendo
from teendo_cli import terminal
from teendo_cli.commands import arguments
from teendo_cli.display import plural
from teendo_cli.progress import Rate, clock, per_second, progress_bar, showing
from teendo_cli.service.answers import Json, rules_json
from teendo_cli.service.keys import Question
from teendo_cli.terminal import safe

CARRY_ON = "The finished shards are kept: run the same command to carry on."
ENOUGH_SAMPLES = 100
_OUT = click.Path(dir_okay=False, allow_dash=True, path_type=Path)


@click.command(short_help="Solve deals in bulk into a folder of Parquet files.")
@click.option("--deals", "-n", type=int, required=True, metavar="N", help="How many the data set is to hold.")
@click.option("--out", required=True, metavar="DIR", help="A new folder, or the one to carry on with.")
@arguments.of(Question)
@click.option("--seed", type=int, default=0, metavar="N", help="Which deals: 0 unless given.")
@click.option("--bots", metavar="NAMES", help="Store labelled positions from these bots' play, in place of the deals.")
@click.option("--shard-size", type=int, metavar="N", help="Deals in a file: some seconds' work unless given.")
@click.option("--scheduler", metavar="ADDRESS", help="Solve on this Dask cluster, such as tcp://host:8786.")
@click.option("--time-limit", type=float, metavar="SECONDS", help="End the run after this long, to carry on later.")
@arguments.resources
@arguments.as_json
def dataset(deals: int, out: str, seed: int, fields: Json, resources: Json, as_json: bool, **settings: Any) -> None:
    """Deal at random, and store each deal with every seat's guaranteed tricks under every trump.

    With --bots, they play each deal, and each card played is stored with every legal card's guarantees.

    After Ctrl-C, a crash or a full disk, the same command carries on. With more --deals it adds to the set.

    \b
    Examples:
      teendo dataset --deals 100000 --seed 1 --out deals
      teendo dataset --deals 1000 --bots quick --out positions
      teendo dataset --game 9-5-2 --deals 5000 --out big --scheduler tcp://127.0.0.1:8786
    """
    rules, rate = Question.read(fields).rules, Rate()
    # Dask logs a traceback for each failure that reaches us as an error anyway.
    logging.getLogger("distributed.client").disabled = True
    try:
        with showing(rate) as progress:
            teendo.write_dataset(out, deals=deals, game=rules, seed=seed, progress=progress, **resources, **settings)
    except KeyboardInterrupt:
        raise KeyboardInterrupt(f"Interrupted. {CARRY_ON}") from None
    except (teendo.TeendoError, OSError) as error:
        if rate.started is None:
            raise
        cause = f"cannot write {error.filename}: {error.strerror}" if isinstance(error, OSError) else error
        raise teendo.TeendoError(f"{cause}. {CARRY_ON}") from None

    solved = deals - rate.before
    positions = deals * rules.seats * rules.tricks if settings["bots"] else 0
    if as_json:
        run = rules_json(rules) | {"seed": seed, "deals": deals, "out": out}
        run |= {"positions": positions} if positions else {}
        return terminal.print_json(run | {"solved": solved, "seconds": round(rate.seconds, 3)})
    played = f"{positions:,} positions from " if positions else ""
    print(f"{safe(out)} holds {played}{plural(deals, 'deal')} of {rules.heading}, seed {seed}.")
    done = f"Solved {solved:,} in {clock(rate.seconds)}, {per_second(rate.per_second)}."
    print(done if solved else "There was nothing left to solve.")


@click.command(short_help="Turn a 3-2-5 data set into the chart of trump calls.")
@click.argument("folder", metavar="DIR")
@click.option("--out", type=_OUT, metavar="FILE", help="Write the CSV here, not to standard output.")
def chart(folder: str, out: Path | None) -> None:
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
