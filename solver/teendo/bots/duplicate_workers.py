"""Playing duplicate deals in other processes, since bots written in Python cannot share one between cores.

`multiprocessing` will not do: it runs the user's own script again in each worker, or forks beside running threads.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_EXCEPTION, wait
from contextlib import ExitStack, suppress
from functools import partial

from teendo.bots.duplicate_deal import Contest, Score
from teendo.core.errors import InputError, TeendoError
from teendo.core.threads import WAKE_EVERY, Pool
from teendo.solving.limits import Limits

# Ctrl-C is for the parent to handle. The path is the parent's, so that both find the same teendo and the same bots.
_START = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); sys.path[:] = sys.argv[1:]; "
    f"from {__name__} import serve; serve()"
)
_NOT_IMPORTABLE = "with threads above 1, each bot must be a function that another process can import by its name"


def play_in_workers(
    contest: Contest, numbers: range, limits: Limits, report: Callable[[int], None]
) -> list[list[Score]]:
    """Return the scores of the first so many deals: all of them, unless the limits are reached.

    It is none if the system cannot start the threads or the processes.
    """
    try:
        sent = pickle.dumps(contest)
    except (pickle.PicklingError, AttributeError, TypeError):
        raise InputError(_NOT_IMPORTABLE) from None
    waiting: Iterator[int] = iter(numbers)
    scores: dict[int, list[Score]] = {}

    def keep_busy(worker: "subprocess.Popen[bytes]") -> None:
        _ask(worker, sent)
        for number in waiting:
            scores[number] = _ask(worker, pickle.dumps(number))

    with Pool(min(limits.threads, len(numbers))) as pool, ExitStack() as workers:
        running = set()
        with suppress(OSError):
            for _ in pool.threads:
                running.add(pool.submit(partial(keep_busy, _start(workers))))
        if not running:
            return []
        for count, number in enumerate(numbers, start=1):
            while number not in scores:
                done, running = wait(running, WAKE_EVERY, FIRST_EXCEPTION)
                for future in done:
                    future.result()
            report(count)
            if limits.reached:
                break
    return [scores[number] for number in numbers[:count]]


def _start(workers: ExitStack) -> "subprocess.Popen[bytes]":
    command = [sys.executable, "-c", _START, *map(str, sys.path)]
    worker = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)
    workers.enter_context(suppress(OSError))  # Closing a pipe to a worker that has gone.
    workers.enter_context(worker)
    workers.callback(worker.kill)
    return worker


def _ask(worker: "subprocess.Popen[bytes]", question: bytes) -> list[Score]:
    assert worker.stdin is not None
    assert worker.stdout is not None
    try:
        worker.stdin.write(question)
        worker.stdin.flush()
        answer: list[Score] | Exception = pickle.load(worker.stdout)
    except (OSError, EOFError):
        raise TeendoError("a process that was playing deals has ended: try again with threads set to 1") from None
    if isinstance(answer, Exception):
        raise answer
    return answer


def serve() -> None:
    """Read a contest, and then answer each deal's number with its scores or its error."""
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb", buffering=0)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # What a bot prints must not get among the answers.
    try:
        contest: Contest = pickle.load(sys.stdin.buffer)
    except (AttributeError, ImportError, InputError):
        pickle.dump(InputError(_NOT_IMPORTABLE), answers)
        return
    answer: list[Score] | Exception = []
    with suppress(EOFError, BrokenPipeError):
        while True:
            pickle.dump(answer, answers)
            number = pickle.load(sys.stdin.buffer)
            try:
                answer = contest.play(number)
            except Exception as error:
                answer = error
