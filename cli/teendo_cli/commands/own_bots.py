"""Bots named on the command line: the library's, and users' own as MODULE:FUNCTION or cmd:PROGRAM."""

import importlib
import json
import os
import random
import runpy
import shlex
import signal
import subprocess
import sys
import time
import traceback
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO

import teendo
from teendo_cli.service.advice import read_bot
from teendo_cli.service.hands import view_json
from teendo_cli.terminal import start_thread


class BotError(teendo.InputError):
    """A user's own bot raised an exception, or gave no answer."""


def _failure(name: str, view: teendo.View) -> str:
    return f"the bot {name} failed in seat {view.seat}, asked to {view.phase}"


@contextmanager
def naming_seed(seed: int) -> Iterator[None]:
    """Tell the author of a bot that fails how to make it fail again."""
    try:
        yield
    except (BotError, teendo.IllegalActionError) as error:
        raise teendo.InputError(f"{error}. To repeat this, add --seed {seed}") from error


# A bot in any language: a program that is sent one line of JSON for each decision, and answers with one.

PREFIX = "cmd:"
PATIENCE = 60.0  # Seconds for one answer.
LONGEST_ANSWER = 100_000  # Bytes.
_WAKE_EVERY = 0.05  # Seconds. On Windows, a longer wait is deaf to Ctrl-C.
_TIME_TO_LEAVE = 1.0  # Seconds, once its input is closed.


class CommandBot:
    """The program is started once, and ends when its input does. What it writes to standard error is shown."""

    def __init__(self, name: str) -> None:
        self.__name__, command = name, name.removeprefix(PREFIX).strip()
        if not command:
            raise teendo.InputError(f'name a program after {PREFIX}, as in "{PREFIX}node bot.js"')
        try:
            # In a group of its own, so that whatever it starts can be ended with it.
            self._process = subprocess.Popen(
                command if os.name == "nt" else shlex.split(command),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                bufsize=0,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            raise teendo.InputError(f"cannot start the bot {name[:80]}: {cause}") from None
        self._leave = weakref.finalize(self, _end, self._process, _TIME_TO_LEAVE)
        with suppress(ValueError):  # Only the main thread may do this.
            signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # So that the finalizer runs.
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        output, answers = self._process.stdout, self._answers
        assert output is not None
        if not start_thread(lambda: _listen(output, answers)):
            raise teendo.InputError(f"cannot start the bot {name[:80]}: there is no thread to listen to it")

    def __reduce__(self) -> tuple[type["CommandBot"], tuple[str]]:
        return CommandBot, (self.__name__,)  # Another process starts its own.

    def __call__(self, view: teendo.View, rng: random.Random) -> str:
        question = json.dumps({"ask": "bot", "seed": rng.getrandbits(31), "view": view_json(view)})
        try:
            return _action_in(self._ask(f"{question}\n".encode()))
        except BotError as error:
            raise BotError(f"{_failure(self.__name__, view)}: {error}") from None

    def _ask(self, question: bytes) -> bytes:
        deadline, pipe = time.monotonic() + PATIENCE, self._process.stdin
        assert pipe is not None

        def send() -> None:
            with suppress(OSError, ValueError):  # If it has ended, its output says so.
                pipe.write(question)

        start_thread(send)  # A long question would wait for ever on a program that does not read.
        try:
            while time.monotonic() < deadline:
                with suppress(Empty):
                    return self._answers.get(timeout=_WAKE_EVERY) or self._ended()
            raise BotError(f"no answer came in {PATIENCE:g} s: it must end each line, and flush its output")
        except BaseException:
            if self._leave.detach():
                _end(self._process, 0)
            raise

    def _ended(self) -> bytes:
        with suppress(subprocess.TimeoutExpired):
            raise BotError(f"it ended with status {self._process.wait(_TIME_TO_LEAVE)}")
        raise BotError("it closed its output")


def _listen(output: IO[bytes], answers: "SimpleQueue[bytes]") -> None:
    """Pass on each line, and an empty one at the end. A flood is not read to its end."""
    with suppress(OSError, ValueError):
        while answers.qsize() < 100 and (line := output.readline(LONGEST_ANSWER)):
            if line.strip():
                answers.put(line)
    answers.put(b"")


def _action_in(line: bytes) -> str:
    with suppress(ValueError, RecursionError, AttributeError):
        answer = json.loads(line)
        if isinstance(action := answer.get("action"), str):
            return action
    said = line.decode(errors="replace").strip()[:200]
    raise BotError(f'it answered {said!r}, where a line like {{"action": "AH"}} is needed')


def _end(process: "subprocess.Popen[bytes]", patience: float) -> None:
    with suppress(OSError, subprocess.TimeoutExpired):
        assert process.stdin is not None
        process.stdin.close()
        process.wait(patience)
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True, check=False)
    else:
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


_OWN = f", or your own as MODULE:FUNCTION or {PREFIX}PROGRAM"
CHOICES = ", ".join(teendo.BOTS) + _OWN
_LONGEST_CAUSE = 300


def load(names: str) -> list[teendo.Bot]:
    """Return the bots in a list parted by commas."""
    listed = [name.strip() for name in names.split(",")] if ":" in names else names.replace(",", " ").split()
    return list(map(_bot_named, listed))


def _bot_named(name: str) -> teendo.Bot:
    if ":" not in name:
        return teendo.BOTS[read_bot(name, _OWN)]
    return CommandBot(name) if name.startswith(PREFIX) else _OwnBot(name)


class _OwnBot:
    def __init__(self, name: str) -> None:
        self.__name__ = name
        source, _, function = name.rpartition(":")
        if not source or not function.isidentifier():
            raise teendo.InputError(f"name your own bot as MODULE:FUNCTION or FILE.py:FUNCTION, not {name[:80]!r}")
        with _running(f"cannot load the bot {name}"):
            found = _names_in(source)
        bot = found.get(function)
        if not callable(bot):
            raise teendo.InputError(f"cannot load the bot {name}: {source} has no function {function}(view, rng)")
        self._bot: teendo.Bot = bot

    def __reduce__(self) -> tuple[type["_OwnBot"], tuple[str]]:
        return _OwnBot, (self.__name__,)  # Another process loads it afresh.

    def __call__(self, view: teendo.View, rng: random.Random) -> teendo.Action | str:
        with _running(_failure(self.__name__, view)):
            return self._bot(view, rng)


def _names_in(source: str) -> dict[str, object]:
    """Run a module or a file, which may import its neighbours as it would under `python`."""
    is_file = source.endswith(".py")
    folder = str(Path(source).resolve().parent) if is_file else os.getcwd()
    if folder not in sys.path:
        sys.path.insert(0, folder)
    return runpy.run_path(source) if is_file else vars(importlib.import_module(source))


@contextmanager
def _running(failure: str) -> Iterator[None]:
    """Run a user's code. What it prints goes to standard error, and what it raises becomes one line."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        cause = f"{type(error).__name__}: {error}".removesuffix(": ")[:_LONGEST_CAUSE]
        raise BotError(f"{failure}: {cause}{_place(error)}") from error


def _place(error: BaseException) -> str:
    """Return the last line of the user's own code that the error passed through."""
    ours = tuple(str(Path(file).parent) + os.sep for file in (__file__, teendo.__file__, runpy.__file__))
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith(("<", *ours))]
    return f" ({Path(theirs[-1].filename).name}, line {theirs[-1].lineno})" if theirs else ""
