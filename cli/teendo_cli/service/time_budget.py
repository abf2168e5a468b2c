"""One time limit over several calls to the library."""

import os
import time
from collections.abc import Callable
from typing import Any, TypeVar

import teendo

Found = TypeVar("Found")


class TimeBudget:
    """`limits` are `threads`, `table_mb` and `stop`. The clock starts at once."""

    def __init__(self, time_limit: float | None, **limits: Any) -> None:
        self._time_limit, self._limits, self._started = time_limit, limits, time.monotonic()

    def ask(self, function: Callable[..., Found], *args: Any, **kwargs: Any) -> Found:
        """Call a search with the time that is left. If that runs out, the message names the whole limit."""
        whole = self._time_limit
        if whole is None or type(whole) not in (int, float) or not 0 < whole < 1e18:
            return function(*args, **kwargs, time_limit=whole, **self._limits)  # The library refuses a bad one.
        left = max(whole - (time.monotonic() - self._started), 1e-6)
        try:
            return function(*args, **kwargs, time_limit=left, **self._limits)
        except teendo.SearchStopped as stopped:
            message = str(stopped).replace(f" {left:g} s", f" {whole:g} s")
            raise teendo.SearchStopped(message, stopped.lower, stopped.upper) from None


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
