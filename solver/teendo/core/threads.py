"""Threads, as many as the system will give. A browser gives none, and a memory cap may allow only a few."""

import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager, suppress
from functools import partial
from queue import Empty, Queue, SimpleQueue
from typing import Any, TypeVar

Item = TypeVar("Item")
Answer = TypeVar("Answer")

AHEAD = 64  # Items in hand for each thread, so that one slow item does not leave the others idle.

WAKE_EVERY = 0.05  #: Seconds. On Windows, a wait with no time limit is deaf to Ctrl-C.


def patiently(wait: Callable[..., Answer]) -> Answer:
    """Return what `Queue.get` or `Future.result` gives, however long that takes."""
    while True:
        with suppress(Empty, TimeoutError):
            return wait(timeout=WAKE_EVERY)


def start_thread(work: Callable[[], object]) -> threading.Thread | None:
    """Return a running daemon thread, or None if there is none to be had."""
    try:
        thread = threading.Thread(target=work, name="teendo", daemon=True)
        thread.start()
    except (RuntimeError, MemoryError):
        return None
    return thread


class Pool(Executor):
    """Up to `most` threads. If it has none, `submit` does the work itself."""

    def __init__(self, most: int) -> None:
        self._waiting: SimpleQueue[tuple[Future[Any], Callable[[], object]] | None] = SimpleQueue()
        self._cancelled = False
        self.threads: list[threading.Thread] = []
        while len(self.threads) < most and (thread := start_thread(self._work)):
            self.threads.append(thread)

    def submit(self, work: Callable[..., Answer], /, *args: Any, **kwargs: Any) -> Future[Answer]:
        future: Future[Answer] = Future()
        if self.threads:
            self._waiting.put((future, partial(work, *args, **kwargs)))
        else:
            future.set_result(work(*args, **kwargs))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._cancelled = cancel_futures
        for _ in self.threads:
            self._waiting.put(None)
        for thread in self.threads if wait else ():
            thread.join()

    def _work(self) -> None:
        for future, work in iter(self._waiting.get, None):
            if self._cancelled:
                future.cancel()
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work())
                except BaseException as error:
                    future.set_exception(error)


@contextmanager
def in_order(
    work: Callable[[Item], Answer], items: Iterable[Item], threads: int, stop: Callable[[], None]
) -> Iterator[Iterator[Answer]]:
    """Yield the results of `work`, in the order of `items`. After an error, `stop` must end any work that is running.

    `Executor.map` will not do: it waits for the next item before giving a result, and the next item may be waiting
    for that result. So a thread of its own takes the items.
    """
    pending: Queue[Future[Answer] | BaseException | None] = Queue(AHEAD * threads)
    pool = Pool(threads)

    def feed() -> None:
        try:
            for item in items:
                pending.put(pool.submit(work, item))
            pending.put(None)
        except BaseException as error:
            pending.put(error)

    def results() -> Iterator[Answer]:
        while (next_up := patiently(pending.get)) is not None:
            if isinstance(next_up, BaseException):
                raise next_up
            yield patiently(next_up.result)

    try:
        # With no threads to be had, each item is worked on in its turn.
        yield results() if pool.threads and start_thread(feed) else map(work, items)
    except BaseException:
        stop()
        raise
    finally:
        pool.shutdown(cancel_futures=True)
