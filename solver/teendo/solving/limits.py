"""The time, threads and memory that one call may use, and what it raises when it is cut short."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import lru_cache
from typing import Any, TypedDict, TypeVar

from teendo.core.cards import SUITS, Suit
from teendo.core.effort import budget, cores
from teendo.core.errors import HEED, InputError, TeendoError, of_type, quoted, seconds, whole_number
from teendo.core.rules import Rules
from teendo.deals.position import Position
from teendo.solving import engine
from teendo.solving.engine import BySeat, Flag, Searcher, Team

Item = TypeVar("Item")
Answer = TypeVar("Answer")
Progress = Callable[[int, int], object]
Block = Iterator[None]

MOST_THREADS = 1024
MOST_TABLE_MB = 65_536
_ALWAYS_GRANTED = 8  # Threads.


class Stop:
    """Pass one as `stop=`, and call `set()` from any thread to end the calls that were given it."""

    def __init__(self) -> None:
        self._flag = Flag()

    def set(self) -> None:
        self._flag.set()

    def is_set(self) -> bool:
        return self._flag.is_set()


class _Unfinished(BaseException):
    done: Any = None  #: Of a `trump_table`, the table of the rows that were finished.

    def __init__(self, message: str, lower: tuple[int, ...] = (), upper: tuple[int, ...] = ()) -> None:
        super().__init__(message)
        self.lower, self.upper = lower, upper


class SearchStopped(_Unfinished, TeendoError):
    """`time_limit` or `stop` ended a search. Each seat's answer is proved to lie from `lower` to `upper`."""


class SearchInterrupted(_Unfinished, KeyboardInterrupt):
    """Ctrl-C ended a search. It has the bounds of `SearchStopped`, but `except Exception` lets it through."""


class LimitKeywords(TypedDict, total=False):
    """What any call that searches may spend. They are the arguments of `Limits`."""

    time_limit: float | None  #: Seconds for the whole call.
    stop: Stop | None
    threads: int | None  #: All cores unless given.
    table_mb: int | None  #: The memory that the threads' tables may use together.
    progress: Progress | None  #: In a call with many parts, it is given (done, total).
    within: "Limits | None"


class Limits:
    """One call's limits, shared by all its searches and threads. The clock starts when they are made.

    Calls that are given them as `within=` end by the same deadline, and take from them whatever they do not name.
    """

    def __init__(
        self,
        time_limit: float | None = None,
        stop: Stop | None = None,
        threads: int | None = None,
        table_mb: int | None = None,
        progress: Progress | None = None,
        within: "Limits | None" = None,
    ) -> None:
        if stop is not None or within is not None:
            of_type(stop, Stop | None, "stop must be a teendo.Stop")
            of_type(within, Limits | None, "within must be a teendo.Limits")
        if progress is not None and not callable(progress):
            raise InputError(f"progress must be a function of (done, total), not {quoted(progress)}")
        self.time_limit: float = seconds(time_limit)
        self.deadline: float = time.monotonic() + self.time_limit
        self._timed: bool = time_limit is not None or bool(within and within._timed)
        self._sharers: int = within._sharers if within else 1  # Such calls run side by side, and share the memory.
        if within:
            stop, progress = stop or within.stop, progress or within.progress
            threads = within.threads if threads is None else threads
            table_mb = within.table_mb if table_mb is None else table_mb
            self.deadline, self.time_limit = min((self.deadline, self.time_limit), (within.deadline, within.time_limit))
        self.stop: Stop = stop or Stop()
        self.progress: Progress | None = progress
        asked = cores() if threads is None else whole_number(threads, "threads", 1, MOST_THREADS)
        # Threads far beyond the cores gain nothing, and each reserves tens of megabytes.
        self.threads: int = asked if asked <= _ALWAYS_GRANTED else min(asked, max(2 * cores(), _ALWAYS_GRANTED))
        self.table_mb: int | None = None if table_mb is None else whole_number(table_mb, "table_mb", 1, MOST_TABLE_MB)
        self._halt, self._cut_short = Flag(), False
        self._signal: BaseException | None = None

    def by_default(self, time_limit: float) -> "Limits":
        """Return these limits, with this much time if they name none. A call's own default may still be shorter."""
        if self._timed:
            return self
        capped = Limits(time_limit, within=self)
        capped._timed = False
        return capped

    def report(self, done: int, total: int) -> None:
        if self.progress:
            self.progress(done, total)

    @contextmanager
    def heeded(self, fault: str = "the search {} while it filled in the unnamed cards: name more of them") -> Block:
        """Bound the reading and filling in of hands in this block, which have no answer so far."""

        def heed() -> None:
            if self.reached:
                raise SearchStopped(fault.format(self.why_stopped))

        earlier = HEED.set(heed)
        try:
            yield
        finally:
            HEED.reset(earlier)

    @contextmanager
    def _of_many(self, fault: Callable[[str], str]) -> Block:
        """Reword a stop. Its bounds are for one search out of many, so they would only mislead."""
        try:
            yield
        except _Unfinished as stopped:
            raise type(stopped)(fault(f"the search {self.why_stopped}")) from None

    @property
    def reached(self) -> bool:
        return self._halt.is_set() or self.stop.is_set() or time.monotonic() >= self.deadline

    @property
    def why_stopped(self) -> str:
        """The end of a sentence that begins "the search"."""
        if self._signal:
            return "was interrupted"
        return "was stopped" if self.stop.is_set() else f"reached its time limit of {self.time_limit:g} s"

    def time_left(self) -> float:
        return max(self.deadline - time.monotonic(), 0.0)

    def table_bytes(self, rules: Rules) -> int:
        """Return one thread's part of the call's table memory."""
        if self.table_mb is not None:
            return (self.table_mb << 20) // (self.threads * self._sharers)
        # Halved even for one thread, so that calls with one and two threads reuse the same searchers.
        return (budget(rules).table_mb << 20) // max(self.threads * self._sharers, 2)

    @contextmanager
    def searcher(self, rules: Rules, within: float | None = None) -> Iterator[Searcher]:
        """Lend a searcher that obeys these limits. Call `check` before trusting what it returned.

        With `within`, it also stops after so many seconds. Then a stop does not cut the call short: it is for the
        borrower to look at `stopped`.
        """
        searcher = engine.borrow(self.table_bytes(rules))
        on_main_thread = threading.get_ident() == threading.main_thread().ident
        time_left = self.time_left() if within is None else min(self.time_left(), within)
        searcher.watch(time_left, self.stop._flag, self._halt, on_main_thread)
        try:
            yield searcher
        finally:
            if searcher.stopped and (within is None or searcher.signal):
                self._cut(searcher.signal)
            engine.give_back(searcher)

    def map(
        self, job: Callable[[Item], Answer], items: Sequence[Item], tell: Progress | None = None, parallel: bool = True
    ) -> list[Answer]:
        """Return `job(item)` for the items in order, using the threads.

        Once the limits are reached no more are begun, so call `check`. `tell` runs in the caller's thread.
        """
        answers: dict[int, Answer] = {}
        places = deque([*range(len(items)), *[None] * self.threads])  # A None ends one thread.

        def report() -> None:
            if tell:
                tell(len(answers), len(items))

        def work(after_each: Callable[[], None]) -> None:
            for place in iter(places.popleft, None):
                if answers and self.reached:
                    self._cut(None)
                    return
                answers[place] = job(items[place])
                after_each()

        workers = min(self.threads, len(items)) if parallel else 1
        try:
            if not (workers > 1 and self._in_threads(workers, lambda: work(lambda: None), report)):
                work(report)
        except KeyboardInterrupt as interrupt:
            self._cut(interrupt)
        return [answers[place] for place in sorted(answers)]

    @contextmanager
    def in_order(self, work: Callable[[Item, "Limits"], Answer], items: Iterable[Item]) -> Iterator[Iterator[Answer]]:
        """Yield `work(item, limits)` for a stream of items in order, each as soon as it is ready.

        Each item gets one thread, and its share of the memory. An error sets `stop`, to end the rest.
        """
        from teendo.core.threads import in_order  # Slow to import.

        threads = min(self.threads, self.table_mb or self.threads)  # Each needs a megabyte.
        own = Limits(threads=1, within=self)
        own._sharers = threads
        with in_order(lambda item: work(item, own), items, threads, self.stop.set) as answers:
            yield answers

    def _in_threads(self, workers: int, work: Callable[[], None], report: Callable[[], None]) -> bool:
        """Return False, with nothing done, if the system has no threads to give."""
        from concurrent.futures import FIRST_EXCEPTION, wait  # Slow to import.

        from teendo.core.threads import WAKE_EVERY, Pool

        with Pool(workers) as pool:
            try:
                running = {pool.submit(work) for _ in pool.threads}
                while running:
                    done, running = wait(running, WAKE_EVERY, FIRST_EXCEPTION)
                    for future in done:
                        future.result()
                    report()
            except BaseException:
                self._halt.set()  # Inside the `with`, which waits for the workers.
                raise
        return bool(pool.threads)

    def _cut(self, signal: BaseException | None) -> None:
        self._cut_short = True
        self._signal = self._signal or signal
        self._halt.set()

    def let_interrupt_through(self) -> None:
        """Raise for Ctrl-C only. It is for work that has an answer so far when its time runs out."""
        if self._signal:
            self.check()

    def check(
        self, lower: BySeat = (), upper: BySeat = (), of: str = "guaranteed tricks", trump: Suit | None = None
    ) -> None:
        """Raise if any search was cut short, with the bounds by seat that the caller has proved.

        Give the `trump` that they are for if the call was about several.
        """
        if not self._cut_short:
            return
        if not isinstance(self._signal, KeyboardInterrupt | None):
            raise self._signal
        message = f"the search {self.why_stopped}"
        if lower:
            under = f"with {trump.word} as trump, " if trump in SUITS else f"in {trump.word}, " if trump else ""
            message += f"; {under}{of} by seat, as far as proved: {spans_text(lower, upper)}"
        raise (SearchInterrupted if self._signal else SearchStopped)(message, tuple(lower), tuple(upper))


def spans_text(lower: BySeat, upper: BySeat) -> str:
    return ", ".join(f"{low}" if low == high else f"{low} to {high}" for low, high in zip(lower, upper, strict=True))


# One long search on all of a call's threads.
#
# The calling thread runs the search as if it were alone, and only its answer counts. Helper threads ask the same
# questions in the opposite order, each starting at a different one, and all tell one another what they prove.

#: Takes a searcher, and 0 in the calling thread. Helpers get numbers from 1, by which to vary their order of work.
Question = Callable[[Searcher, int], Answer]

# With fewer tricks left a search is over before a thread has started.
_THREADS_FROM = 13


@lru_cache(maxsize=64)
def order_of_work(count: int, helper: int) -> tuple[int, ...]:
    """Return the order in which a thread takes so many seats or questions. It meets the others as late as it can."""
    return tuple(-(helper + step) % count if helper else step for step in range(count))


def ask_together(questions: Sequence[Question[Answer]], position: Position, limits: Limits) -> list[Answer]:
    """Return the answers to questions about one position's cards. The caller checks the limits."""

    def ask_with_help(searcher: Searcher) -> list[Answer]:
        with _helpers(searcher, questions, limits) if has_help else nullcontext():
            return limits.map(lambda question: question(searcher, 0), questions, parallel=False)

    has_help = limits.threads > 1 and len(position.hands) == 3 and position.tricks_left >= _THREADS_FROM
    with limits.searcher(position.rules) as searcher:
        if len(questions) == 1 and not has_help:
            return [questions[0](searcher, 0)]
        # Through `map`, which also notes a Ctrl-C that comes while the helpers start or end.
        return next(iter(limits.map(ask_with_help, [searcher])), [])


@contextmanager
def _helpers(searcher: Searcher, questions: Sequence[Question[Answer]], limits: Limits) -> Block:
    def work(helper: Searcher, number: int) -> None:
        for place in order_of_work(len(questions), number):
            questions[place](helper, 1 + (number - 1) // len(questions))

    helpers = [engine.borrow(searcher.table_bytes) for _ in range(1, limits.threads)]
    dismissed, running = Flag(), []
    team = Team((searcher, *helpers))
    try:
        with suppress(RuntimeError):  # The system has no more threads to give, so fewer do the work.
            for number, helper in enumerate(helpers, 1):
                helper.watch(limits.time_left(), dismissed, dismissed, False)
                thread = threading.Thread(target=work, args=(helper, number), name="teendo-helper")
                thread.start()
                running.append(thread)
    except BaseException:
        dismissed.set()  # A thread may have started unseen, so the team stays together and is never used again.
        raise
    try:
        yield
    finally:
        dismissed.set()
        for thread in running:
            thread.join()
        team.disband()
        for helper in reversed(helpers):  # In this order the next team is the same.
            engine.give_back(helper)
