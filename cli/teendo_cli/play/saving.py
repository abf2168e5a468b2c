"""Where matches are saved. A saved game is an ordinary record, with two comments that say who plays which part."""

import itertools
import re
import time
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
    ours: bool  #: The file is just as `write` left it, so writing over it loses nothing.


def check_free(file: Path, force: bool) -> None:
    """Refuse before the match, not after it."""
    if file.exists() and not force:
        raise teendo.InputError(f"{file} already exists: choose another name, or add --force to replace it")
    if not file.parent.is_dir():
        raise teendo.InputError(f"cannot write {file}: there is no folder {file.parent}")


def write(file: Path, state: teendo.GameState, you: str, bots: str) -> None:
    teendo.write_record(state, file)
    with open(file, "a", encoding="utf-8", errors="replace", newline="\n") as stream:
        stream.write(_notes(you, bots))


def read(file: Path, seed: int) -> Saved:
    """Open a saved game or any other record. `seed` deals the next hands of a record that has none."""
    state, text = teendo.read_record(file, seed=seed), ""
    if file.is_file():
        with open(file, encoding="utf-8", errors="replace") as stream:
            text = stream.read(_MOST_BYTES)
    notes = dict(_NOTE.findall(text))
    you, bots = notes.get("you"), notes.get("bots")
    return Saved(state, you, bots, ours=text == teendo.format_record(state) + _notes(you or "", bots or ""))


def new_file() -> Path:
    """Make an empty file for a game, in the user's own folder, under a name that no other game has."""
    folder, stem = _folder(), time.strftime("%Y-%m-%d-%H%M")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for count in itertools.count(1):
            file = folder / (f"{stem}-{count}.txt" if count > 1 else f"{stem}.txt")
            if not file.exists():
                break
        file.touch(exist_ok=False)
    except OSError as error:
        raise teendo.InputError(f"cannot save in {folder}: {error.strerror}. Name a file with --save") from error
    return file


def latest_file() -> Path:
    files = [file for file in _folder().glob("*.txt") if file.stat().st_size]
    if not files:
        raise teendo.InputError(f"there is no saved game in {_folder()}: name its file, as in --resume sunday.txt")
    return max(files, key=lambda file: file.stat().st_mtime_ns)


def _folder() -> Path:
    return Path(click.get_app_dir("teendo")) / "games"


def _notes(you: str, bots: str) -> str:
    return f"\n# you: {you}\n# bots: {' '.join(bots.split())}\n"
