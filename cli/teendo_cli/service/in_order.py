"""Working through a stream on several threads, without ever holding back an answer that is ready."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from queue import Queue
from typing import TypeVar

from teendo.core.threads import Pool, patiently, start_thread

Item = TypeVar("Item")
Done = TypeVar("Done")

AHEAD = 64  # Items in hand for each thread, so that one slow item does not leave the others idle.


@contextmanager
def in_order(
    work: Callable[[Item], Done], items: Iterable[Item], threads: int, stop: Callable[[], None]
) -> Iterator[Iterator[Done]]:
    """Yield the results of `work`, in the order of `items`. On leaving, `stop` must end any work that is running.

    `Executor.map` will not do: it waits for the next item before giving a result, and the next item may be waiting
    for that result. So a thread of its own takes the items.
    """
    pending: Queue[Future[Done] | BaseException | None] = Queue(AHEAD * threads)
    pool = Pool(threads)

    def feed() -> None:
        try:
            for item in items:
                pending.put(pool.submit(work, item))
            pending.put(None)
        except BaseException as error:
            pending.put(error)

    def results() -> Iterator[Done]:
        while (next_up := patiently(pending.get)) is not None:
            if isinstance(next_up, BaseException):
                raise next_up
            yield patiently(next_up.result)

    try:
        # With no threads to be had, each item is worked on in its turn.
        yield results() if pool.threads and start_thread(feed) else map(work, items)
    finally:
        stop()
        pool.shutdown(cancel_futures=True)
