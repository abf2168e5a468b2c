"""Who solves the shards: this machine's threads, or a Dask cluster."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain, pairwise

from teendo.core.errors import MissingExtraError
from teendo.core.threads import Pool, patiently
from teendo.data.run import Report, Run, Solved
from teendo.data.shards import deal_shard, solve_shard
from teendo.solving.limits import Limits, SearchStopped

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
    with Pool(1 if limits.threads > 1 else 0) as dealer, suppress(SearchStopped):
        dealing = (dealer.submit(deal_shard, run, place) for place in places)
        for future, _ in pairwise(chain(dealing, [None])):
            if future is None or limits.reached:
                return
            dealt = patiently(future.result)
            contents = solve_shard(dealt, progress=lambda done, _: report(done), within=limits)
            yield dealt.place, contents
