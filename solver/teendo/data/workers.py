"""Who solves the shards: this machine's threads, or a Dask cluster."""

from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain, pairwise

from teendo.core.errors import MissingExtraError
from teendo.data.run import Run
from teendo.data.shards import deal_shard, solve_shard
from teendo.solving.limits import Limits, SearchStopped

#: Takes the number of deals that are solved in shards not yet handed over.
Report = Callable[[int], None]
#: Each shard's place and file, in any order. It ends early if the limits are reached.
Solved = Generator[tuple[int, bytes], None, None]
Workers = Callable[[Run, Iterator[int], Report], Solved]


@contextmanager
def workers_for(scheduler: object, limits: Limits) -> Iterator[Workers]:
    if scheduler is None:
        yield partial(_on_threads, limits)
        return
    try:
        from teendo.data.cluster import connected, on_cluster
    except ImportError:
        raise MissingExtraError.naming("dask", "a run on a cluster") from None
    with connected(scheduler) as client:
        yield partial(on_cluster, client, limits)


def _on_threads(limits: Limits, run: Run, places: Iterator[int], report: Report) -> Solved:
    """Give all the threads to one shard at a time, and deal the next one meanwhile."""
    with ThreadPoolExecutor(1, "teendo-dealer") as dealer, suppress(SearchStopped):
        dealing = (dealer.submit(deal_shard, run, place) for place in places)
        for future, _ in pairwise(chain(dealing, [None])):
            if future is None or limits.reached:
                return
            dealt = future.result()
            contents = solve_shard(dealt, progress=lambda done, _: report(done), **limits.shared())
            yield dealt.place, contents
