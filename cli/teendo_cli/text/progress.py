"""The progress of a long run, with its rate and the time left."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from teendo_cli.text import terminal

LOG_SECONDS = 10.0


class Pace:
    """A `progress` callback. What was done before its first call does not count toward the rate."""

    def __init__(self) -> None:
        self.before = self.done = self.total = 0
        self.started: float | None = None

    def __call__(self, done: int, total: int) -> None:
        if self.started is None:
            self.started, self.before = time.monotonic(), done
        self.done, self.total = done, total

    @property
    def seconds(self) -> float:
        return 0.0 if self.started is None else time.monotonic() - self.started

    @property
    def rate(self) -> float:
        return (self.done - self.before) / max(self.seconds, 1e-3)

    def __str__(self) -> str:
        count = f"{self.done:,} of {self.total:,} deals"
        if not self.rate:
            return count
        return f"{count}, {per_second(self.rate)}, {clock((self.total - self.done) / self.rate)} left"


def per_second(rate: float) -> str:
    return f"{rate:,.0f} a second" if rate >= 10 else f"{rate:.2g} a second"


def clock(seconds: float) -> str:
    return str(timedelta(seconds=round(min(seconds, timedelta.max.days * 86_400))))


@contextmanager
def shown(pace: Pace) -> Iterator[Callable[[int, int], None]]:
    """Yield a callback that feeds `pace` and shows it on standard error: as a bar, or in a log as a line at times."""
    if not sys.stderr.isatty():
        logged = 0.0

        def log(done: int, total: int) -> None:
            nonlocal logged
            pace(done, total)
            if pace.seconds >= logged + LOG_SECONDS:
                logged = pace.seconds
                terminal.warn(pace)

        yield log
        return

    from rich.progress import BarColumn, Progress, TextColumn

    columns = (BarColumn(20), TextColumn("{task.description}", markup=False))
    with Progress(*columns, console=terminal.console(stderr=True), transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("Starting", total=None)

        def draw(done: int, total: int) -> None:
            pace(done, total)
            bar.update(task, completed=done, total=total, description=str(pace))

        yield draw
