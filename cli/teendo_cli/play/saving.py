"""Where matches are saved. A saved game is an ordinary record, with two comments that say who plays which part."""

import io
import itertools
import os
import re
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

import click

import teendo
from teendo.core.files import claimed

_NOTE = re.compile(r"^# (you|bots): (.+)$", re.MULTILINE)
_MOST_BYTES = 100_000_000


class Saved(NamedTuple):
    state: teendo.GameState
    you: str | None
    bots: str | None
    text: str | None  #: If the file is just as teendo play left it, so that writing over it loses nothing.


class MatchFile(ExitStack):
    """The file that a match is kept in. Until it is closed, no other teendo can write there.

    It must be new, unless it is to be replaced by `force`, or `holds` the text that the match was read from.
    """

    def __init__(self, path: Path, *, force: bool = False, holds: str | None = None) -> None:
        super().__init__()
        if not path.parent.is_dir():
            raise teendo.InputError(f"cannot write {path}: there is no folder {path.parent}")
        self.path, self._holds, self._writing = path, holds, holds
        self._write = self.enter_context(claimed(path))
        if holds is None and os.path.lexists(path) and not (force and (path.is_file() or not path.exists())):
            self.close()
            advice = "it is not an ordinary file" if force else "choose another name, or add --force to replace it"
            raise teendo.InputError(f"{path} already exists: {advice}")

    def write(self, text: str) -> None:
        """Replace the file, unless something that takes no lock, such as an editor, has changed it."""
        found = _text_in(self.path)
        if None not in (found, self._holds) and found not in (self._holds, self._writing):
            raise teendo.InputError(f"{self.path} was changed by another program, so it is left as it is")
        text = text.encode(errors="replace").decode()
        if text != found:
            self._writing = text  # Ctrl-C may come between the write and the next line.
            self._write(text)
        self._holds = text


def game_text(state: teendo.GameState, you: str, bots: str) -> str:
    return f"{teendo.format_record(state)}\n# you: {you}\n# bots: {' '.join(bots.split())}\n"


def read(file: Path, seed: int) -> Saved:
    """Open a saved game or any other record. `seed` deals the next hands of a record that has none."""
    contents = _bytes_in(file)  # Once, as another teendo may be saving there.
    state, text = teendo.read_record(io.BytesIO(contents) if contents else file, seed=seed), _decoded(contents or b"")
    notes = dict(_NOTE.findall(text))
    you, bots = notes.get("you"), notes.get("bots")
    return Saved(state, you, bots, text if text == game_text(state, you or "", bots or "") else None)


def _bytes_in(file: Path) -> bytes | None:
    with suppress(OSError):
        if file.is_file():
            with open(file, "rb") as stream:
                return stream.read(_MOST_BYTES)
    return None


def _decoded(contents: bytes) -> str:
    return contents.decode(errors="replace").replace("\r\n", "\n")


def _text_in(file: Path) -> str | None:
    contents = _bytes_in(file)
    return None if contents is None else _decoded(contents)


def new_file() -> MatchFile:
    """Return a file in the user's own folder, under a name that no other game has."""
    folder, stem = _folder(), time.strftime("%Y-%m-%d-%H%M")
    names = (f"{stem}-{count}.txt" if count > 1 else f"{stem}.txt" for count in itertools.count(1))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        while True:
            with suppress(FileExistsError):
                (file := folder / next(names)).touch(exist_ok=False)
                return MatchFile(file, holds="")
    except OSError as error:
        raise teendo.InputError(f"cannot save in {folder}: {error.strerror}. Name a file with --save") from error


def latest_file() -> Path:
    files = [file for file in _folder().glob("*.txt") if file.stat().st_size]
    if not files:
        raise teendo.InputError(f"there is no saved game in {_folder()}: name its file, as in --resume sunday.txt")
    return max(files, key=lambda file: file.stat().st_mtime_ns)


def _folder() -> Path:
    return Path(click.get_app_dir("teendo")) / "games"
