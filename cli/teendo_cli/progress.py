"""Progress on standard error: a bar, and for a long run its rate and the time left."""

import math
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

import teendo
from teendo_cli import terminal
from teendo_cli.service.answers import Json
from teendo_cli.service.keys import Search

LOG_SECONDS = 10.0
_REDRAW_SECONDS = 0.1
_BAR = 20  # Columns.


class Rate:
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
    def per_second(self) -> float:
        return (self.done - self.before) / max(self.seconds, 1e-3)

    def __str__(self) -> str:
        if self.started is None:
            return "Starting"
        count = f"{self.done:,} of {self.total:,} deals"
        if not self.per_second:
            return count
        return f"{count}, {per_second(self.per_second)}, {clock((self.total - self.done) / self.per_second)} left"


def per_second(rate: float) -> str:
    return f"{rate:,.0f} a second" if rate >= 10 else f"{rate:.2g} a second"


def clock(seconds: float) -> str:
    return str(timedelta(seconds=round(min(seconds, timedelta.max.days * 86_400))))


@contextmanager
def progress_bar(description: str | Rate) -> Iterator[Callable[[int, int | None], None]]:
    """Yield a `progress(done, total)` callback. It draws on a terminal's standard error, and leaves no trace."""
    started, drawn, length = time.monotonic(), -math.inf, 0

    def draw(done: int, total: int | None) -> None:
        nonlocal drawn, length
        if sys.stderr.isatty() and (now := time.monotonic()) >= drawn + _REDRAW_SECONDS:
            line = f"{description} {done or '...'}"
            if total:
                bar = ("█" * (_BAR * done // total)).ljust(_BAR, "·")
                left = (now - started) * (total - done) / max(done, 1)
                line = f"{bar} {description}" if isinstance(description, Rate) else f"{description} {bar} {clock(left)}"
            print(f"\r{line:{length}}", end="", file=sys.stderr, flush=True)
            drawn, length = now, len(line)

    draw(0, None)
    try:
        yield draw
    finally:
        print(f"\r{'':{length}}\r" * bool(length), end="", file=sys.stderr, flush=True)


@contextmanager
def showing(rate: Rate) -> Iterator[Callable[[int, int], None]]:
    """Yield a callback that feeds `rate` and shows it: as a bar, or in a log as a line at times."""
    logged = 0.0

    def show(done: int, total: int) -> None:
        nonlocal logged
        rate(done, total)
        draw(done, total)
        if not sys.stderr.isatty() and rate.seconds >= logged + LOG_SECONDS:
            logged = rate.seconds
            terminal.warn(rate)

    with progress_bar(rate) as draw:
        yield show


def report(question: Search, resources: Json, as_json: bool, doing: str, words: Callable[[Any], Iterable[str]]) -> Any:
    """Print the question's answer as JSON, or else its `words`. Return what was found."""
    found = answered(question, resources, doing)
    if as_json:
        terminal.print_json(question.json(found))
    else:
        terminal.show(*words(found))
    return found


def answered(question: Search, resources: Json, description: str) -> Any:
    """Return the question's answer, with a bar while it is sought."""
    with progress_bar(description) as progress:
        return question.found(teendo.Limits(progress=progress, **resources))
