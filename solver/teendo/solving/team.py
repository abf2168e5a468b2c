"""One long search on all of a call's threads.

The calling thread runs the search as if it were alone, and only its answer counts. Helper threads ask the same
questions in the opposite order, each starting at a different one, and all tell one another what they prove.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TypeVar

from teendo.deals.position import Position
from teendo.solving import engine
from teendo.solving.engine import Flag, Searcher, Team
from teendo.solving.limits import Limits, Progress

Answer = TypeVar("Answer")
#: Takes a searcher, and 0 in the calling thread. Helpers get numbers from 1, by which to vary their order of work.
Question = Callable[[Searcher, int], Answer]

# With fewer tricks left a search is over before a thread has started.
_THREADS_FROM = 13


def order_of_work(count: int, helper: int) -> tuple[int, ...]:
    """Return the order in which a thread takes so many seats or questions. It meets the others as late as it can."""
    return tuple(-(helper + step) % count if helper else step for step in range(count))


def ask_together(
    questions: Sequence[Question[Answer]], position: Position, limits: Limits, progress: Progress | None = None
) -> list[Answer]:
    """Return the answers to questions about one position's cards. The caller checks the limits."""

    def ask(searcher: Searcher) -> list[Answer]:
        return limits.map(lambda question: question(searcher, 0), questions, progress, parallel=False)

    def help_out(helper: Searcher, number: int) -> None:
        for place in order_of_work(len(questions), number):
            questions[place](helper, 1 + (number - 1) // len(questions))

    def ask_with_help(searcher: Searcher) -> list[Answer]:
        with _helpers(searcher, help_out, limits):
            return ask(searcher)

    with limits.searcher(position.rules) as searcher:
        if limits.threads == 1 or position.rules.seats != 3 or len(position.hands[position.to_play]) < _THREADS_FROM:
            return ask(searcher)
        # Through `map`, which also notes a Ctrl-C that comes while the helpers start or end.
        return next(iter(limits.map(ask_with_help, [searcher])), [])


@contextmanager
def _helpers(searcher: Searcher, work: Question[None], limits: Limits) -> Iterator[None]:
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
