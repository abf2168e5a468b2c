"""Writing a data set, or the part of it that its folder still lacks."""

import os
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from teendo.bots.matches import Bots
from teendo.core.errors import InputError, as_path
from teendo.core.files import write_whole
from teendo.core.rules import Rules
from teendo.data.run import MOST_SHARDS, Run, need_data_extra
from teendo.solving.limits import LimitKeywords, Limits, SearchStopped

if TYPE_CHECKING:
    from teendo.data.shards import Shard


def write_dataset(
    out: str | os.PathLike[str],
    *,
    deals: int,
    game: str | Rules = "3-2-5",
    seed: int = 0,
    bots: Bots | None = None,
    shard_size: int | None = None,
    scheduler: object = None,
    **keywords: Unpack[LimitKeywords],
) -> Path:
    """Solve `random_deal(game, seed, i)` for every i below `deals` into Parquet shards, and return the folder.

    With `bots`, by seat, they play each deal, and the set holds every position that they reach, with its labels.

    However a call ends, the same call carries on from the shards that were finished; one with more `deals` adds
    to them. `scheduler`, an address or a `distributed.Client`, moves the solving to a Dask cluster. `time_limit`
    is for the whole call. The first call of `progress` tells how many deals the folder already held.
    """
    need_data_extra()
    from teendo.data.shards import claimed, read_shard, shard_name, shards_in, workers_for

    folder, run = as_path(out, "out"), Run.checked(game, seed, deals, shard_size, bots)
    limits = Limits(**keywords)
    if scheduler is not None and keywords.get("threads") is not None:
        raise InputError("threads is for a run on this machine: with a scheduler, the workers' own threads are used")

    with workers_for(scheduler, limits) as workers, claimed(folder):
        shards = shards_in(folder)
        run = _carrying_on(run, shards, folder, any_size=shard_size is None)
        kept = [shard for shard in shards if _is_finished(shard, run)]
        for shard in kept:
            read_shard(shard)  # Raises if it is damaged.
        finished = {shard.place for shard in kept}
        done = sum(len(run.numbers(place)) for place in finished)

        def report(in_hand: int = 0) -> None:
            limits.report(done + in_hand, run.deals)

        report()
        lacking = (place for place in range(run.shards) if place not in finished)
        with closing(workers(run, lacking, report)) as solved:
            for place, contents in solved:
                write_whole(folder / shard_name(place), contents)
                done += len(run.numbers(place))
                report()
    if done < run.deals:
        raise SearchStopped(f"the run {limits.why_stopped} with {done:,} of {run.deals:,} deals written")
    return folder


def _carrying_on(run: Run, shards: "list[Shard]", folder: Path, *, any_size: bool) -> Run:
    """Return the run, cut as the folder's shards are, or refuse if those are not part of it."""
    if shards:
        earlier, held = shards[-1].run, shards[-1].numbers.stop
        if not run.deals_like(earlier):
            raise InputError(f"{folder} holds a different run: {earlier}, not {run}. Name another folder")
        if held > run.deals:
            advice = "ask for that many or more, or name another folder"
            raise InputError(f"{folder} holds a longer run, with deals up to {held:,}: {advice}")
        if not any_size and run.shard_size != earlier.shard_size:
            raise InputError(f"{folder} has shards of {earlier.shard_size:,} deals: leave shard_size out to carry on")
        run = replace(run, shard_size=earlier.shard_size, format=earlier.format)
    if run.shards > MOST_SHARDS:
        raise InputError(f"that makes {run.shards:,} shards, and the most is {MOST_SHARDS:,}: give a larger shard_size")
    return run


def _is_finished(shard: "Shard", run: Run) -> bool:
    """The last shard's label tells readers how long the set is, so it must be this run's."""
    return shard.run == run if shard.place == run.shards - 1 else shard.numbers == run.numbers(shard.place)
