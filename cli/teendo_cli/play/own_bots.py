"""Bots named on the command line: the library's, and users' own as MODULE:FUNCTION or cmd:PROGRAM."""

import importlib
import os
import random
import runpy
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

import teendo
from teendo_cli.play.bot_error import BotError
from teendo_cli.play.command_bot import PREFIX, CommandBot

CHOICES = f"{', '.join(teendo.BOTS)}, or your own as MODULE:FUNCTION or {PREFIX}PROGRAM"
_LONGEST_CAUSE = 300


def load(names: str) -> list[teendo.Bot]:
    """Return the bots in a list parted by commas."""
    listed = [name.strip() for name in names.split(",")] if ":" in names else names.replace(",", " ").split()
    return [CommandBot(n) if n.startswith(PREFIX) else _OwnBot(n) if ":" in n else _built_in(n) for n in listed]


def _built_in(name: str) -> teendo.Bot:
    if name.lower() not in teendo.BOTS:
        raise teendo.InputError(f"there is no bot {name[:40]!r}: the bots are {CHOICES}")
    return teendo.BOTS[name.lower()]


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
        with _running(f"the bot {self.__name__} failed in seat {view.seat}, asked to {view.phase}"):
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
