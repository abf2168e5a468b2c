"""One long search on all of a call's threads.

The calling thread runs the search as if it were alone, and only its answer counts. Helper threads ask the same
questions, each starting at a different one, and leave what they prove in a table that all of them share.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TypeVar

from teendo.deals.position import Position
from teendo.solving import engine
from teendo.solving.engine import Flag, Searcher
from teendo.solving.limits import Limits, Progress

Answer = TypeVar("Answer")
#: Takes a searcher, and 0 in the calling thread. Helpers get numbers from 1, by which to vary their order of work.
Question = Callable[[Searcher, int], Answer]

# With fewer tricks left a search is over before a thread has started.
_THREADS_FROM = 13


def ask_together(
    questions: Sequence[Question[Answer]], position: Position, limits: Limits, progress: Progress | None = None
) -> list[Answer]:
    """Return the answers to questions about one position's cards. The caller checks the limits."""

    def ask(searcher: Searcher) -> list[Answer]:
        return limits.map(lambda question: question(searcher, 0), questions, progress, parallel=False)

    def help_out(helper: Searcher, number: int) -> None:
        for step in range(len(questions)):
            questions[(number + step) % len(questions)](helper, 1 + (number - 1) // len(questions))

    def ask_with_help(searcher: Searcher) -> list[Answer]:
        with _helpers(searcher, help_out, position, limits):
            return ask(searcher)

    with limits.searcher(position.rules) as searcher:
        if limits.threads == 1 or position.rules.seats != 3 or len(position.hands[position.to_play]) < _THREADS_FROM:
            return ask(searcher)
        # Through `map`, which also notes a Ctrl-C that comes while the helpers start or end.
        return next(iter(limits.map(ask_with_help, [searcher])), [])


@contextmanager
def _helpers(searcher: Searcher, work: Question[None], position: Position, limits: Limits) -> Iterator[None]:
    helpers = [engine.borrow(searcher.table_bytes) for _ in range(1, limits.threads)]
    dismissed, running = Flag(), []
    team = engine.team_up([searcher, *helpers], position)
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
        for helper in reversed(helpers):  # In this order the next team is the same, and finds what this one left.
            engine.give_back(helper)
