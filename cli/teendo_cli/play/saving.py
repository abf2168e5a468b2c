"""Where matches are saved. A saved game is an ordinary record, with two comments that say who plays which part."""

import io
import itertools
import re
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import click

import teendo

_NOTE = re.compile(r"^# (you|bots): (.+)$", re.MULTILINE)
_MOST_BYTES = 100_000_000


class Saved(NamedTuple):
    state: teendo.GameState
    you: str | None
    bots: str | None
    text: str | None  #: If the file is just as teendo play left it, so that writing over it loses nothing.


def game_text(state: teendo.GameState, you: str, bots: str) -> str:
    return f"{teendo.format_record(state)}\n# you: {you}\n# bots: {' '.join(bots.split())}\n"


def read(file: Path, seed: int) -> Saved:
    """Open a saved game or any other record. `seed` deals the next hands of a record that has none."""
    contents = b""
    with suppress(OSError), open(file, "rb") if file.is_file() else io.BytesIO() as stream:
        contents = stream.read(_MOST_BYTES)  # Once, as another teendo may be saving there.
    state = teendo.read_record(io.BytesIO(contents) if contents else file, seed=seed)
    notes = dict(_NOTE.findall(text := contents.decode(errors="replace").replace("\r\n", "\n")))
    you, bots = notes.get("you"), notes.get("bots")
    return Saved(state, you, bots, text if text == game_text(state, you or "", bots or "") else None)


def new_file() -> teendo.MatchFile:
    """Return a file in the user's own folder, under a name that no other game has."""
    folder, stem = _folder(), time.strftime("%Y-%m-%d-%H%M")
    names = (f"{stem}-{count}.txt" if count > 1 else f"{stem}.txt" for count in itertools.count(1))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        while True:
            with suppress(FileExistsError):
                (file := folder / next(names)).touch(exist_ok=False)
                return teendo.MatchFile(file, holds="")
    except OSError as error:
        raise teendo.InputError(f"cannot save in {folder}: {error.strerror}. Name a file with --save") from error


def latest_file() -> Path:
    files = [file for file in _folder().glob("*.txt") if file.stat().st_size]
    if not files:
        raise teendo.InputError(f"there is no saved game in {_folder()}: name its file, as in --resume sunday.txt")
    return max(files, key=lambda file: file.stat().st_mtime_ns)


def _folder() -> Path:
    return Path(click.get_app_dir("teendo")) / "games"
