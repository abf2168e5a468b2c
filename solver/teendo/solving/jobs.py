"""Cutting many rows into jobs for the threads, and counting them off."""

from collections import deque
from collections.abc import Callable, Iterator

from teendo.solving.limits import Limits

#: Fills a part of an array, and returns how many answers that was.
Job = Callable[[], int]


def slices(rows: int, most: int, limits: Limits) -> Iterator[slice]:
    """Cut rows into runs of up to `most`: long, to hide the GIL's cost, but many, so that threads end together."""
    step = min(max(rows // (16 * limits.threads), 1), most)
    return (slice(start, start + step) for start in range(0, rows, step))


def run_jobs(jobs: list[Job], rows: int, limits: Limits, answers_a_row: int = 1) -> None:
    fresh: deque[int] = deque()  # The workers add to it, and the caller's thread counts it off.
    done = 0

    def report(*_: int) -> None:
        nonlocal done
        while fresh:
            done += fresh.popleft()
        limits.report(done // answers_a_row, rows)

    limits.map(lambda job: fresh.append(job()), jobs, report)
    limits.check()
