"""A data set's folder.

It holds shards and an empty lock file. There is no index to fall out of step with the shards, or to trip up
a tool that reads every file in the folder.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from teendo.core.errors import InputError, quoted
from teendo.core.files import DRAFTS, locked
from teendo.data.shards import Shard, open_shard

LOCK = ".lock"
_LEFTOVERS = (DRAFTS, ".unfinished")  # Of a writer that was killed. The second is the first release's.


def shard_name(place: int) -> str:
    return f"part-{place:06}.parquet"


def shards_in(folder: Path) -> list[Shard]:
    """Return the folder's shards in order, having checked that they are all of one run."""
    shards: list[Shard] = []
    for path in _visible(folder):
        if path.suffix != ".parquet":
            continue
        shards.append(shard := open_shard(path))
        first = shards[0]
        if not shard.run.deals_like(first.run):
            raise InputError(
                f"{folder} mixes two runs: {first.path.name} is of {first.run}, {path.name} of {shard.run}"
            )
        if shard.run.shard_size != first.run.shard_size:
            raise InputError(f"{folder} mixes two runs: {first.path.name} and {path.name} differ in shard_size")
        if path.name != shard_name(shard.place):
            raise InputError(f"{path} is a copy of {shard_name(shard.place)}: give it that name, or move it away")
    return shards


def _visible(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.startswith("."))


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Make the folder and keep other writers out. The system frees the lock however this process ends."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, and a data set needs a folder")
    folder.mkdir(parents=True, exist_ok=True)
    held = _visible(folder)
    if held and not (folder / LOCK).exists() and not any(path.match("part-*.parquet") for path in held):
        raise InputError(f"{folder} holds other files, such as {quoted(held[0].name)}: name a new or empty folder")
    with locked(folder / LOCK, f"another process is writing to {folder}: let it finish, or name another folder"):
        for leftover in [path for pattern in _LEFTOVERS for path in folder.glob(pattern)]:
            leftover.unlink()
        yield
