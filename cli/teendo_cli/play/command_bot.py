"""A bot in any language: a program that is sent one line of JSON for each decision, and answers with one."""

import json
import os
import random
import shlex
import subprocess
import time
import weakref
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO

import teendo
from teendo_cli.play.bot_error import BotError
from teendo_cli.service.hands import view_json
from teendo_cli.text.terminal import start_thread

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
            # In a group of its own, so that Ctrl-C leaves it to finish the deal.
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
        weakref.finalize(self, _end, self._process)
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
            raise BotError(
                f"the bot {self.__name__} failed in seat {view.seat}, asked to {view.phase}: {error}"
            ) from None

    def _ask(self, question: bytes) -> bytes:
        deadline, pipe = time.monotonic() + PATIENCE, self._process.stdin
        assert pipe is not None

        def send() -> None:
            with suppress(OSError, ValueError):  # If it has ended, its output says so.
                pipe.write(question)

        start_thread(send)  # A long question would wait for ever on a program that does not read.
        while time.monotonic() < deadline:
            with suppress(Empty):
                return self._answers.get(timeout=_WAKE_EVERY) or self._ended()
        raise BotError(f"no answer came in {PATIENCE:g} s: it must end each line, and flush its output")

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


def _end(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError, subprocess.TimeoutExpired):
        assert process.stdin is not None
        process.stdin.close()
        process.wait(_TIME_TO_LEAVE)
    process.kill()
    process.wait()
