"""The one way to write a file: whole or not at all, and not while another process is keeping its work there."""

import errno
import os
import stat
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path

from teendo.core.errors import InputError, quoted

DRAFTS = ".teendo-*.tmp"  #: A pattern for the names under which files are written before they take their own.
_PATIENCE = 0.5  # Seconds to wait for a lock, whose holder may be just leaving.


def write_whole(file: Path, contents: bytes) -> None:
    """Replace the file, or raise an OSError that names it. It is never half written."""
    path = Path(os.path.realpath(file))
    draft = path.parent / DRAFTS.replace("*", os.urandom(8).hex())
    try:
        if path.exists() and not path.is_file():
            raise OSError(errno.EINVAL, "it is not an ordinary file")
        with open(draft, "xb") as stream:
            with suppress(OSError):  # There is no file yet, or it is on a memory stick that has no modes.
                draft.chmod(stat.S_IMODE(path.stat().st_mode))
            stream.write(contents)
            stream.flush()
            with _if_supported():
                os.fsync(stream.fileno())
        os.replace(draft, path)
        with suppress(OSError), ExitStack() as opened:  # Windows cannot sync a folder, and need not.
            opened.callback(os.close, folder := os.open(path.parent, os.O_RDONLY))
            os.fsync(folder)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(file)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def write_text(file: Path, text: str, *, is_claimed: bool = False) -> None:
    """Do as `write_whole` does, in UTF-8, unless another has `claimed` the file. A failure is an `InputError`."""
    with claimed(file) if not is_claimed and os.path.exists(_lock_of(file)) else nullcontext(), naming(file):
        write_whole(file, text.encode(errors="replace"))


@contextmanager
def claimed(file: Path) -> Iterator[None]:
    """Keep other writers from a file."""
    lock, busy = _lock_of(file), "is in use by another teendo: end that one first, or name another file"
    with ExitStack() as held:
        with naming(file):
            held.enter_context(locked(lock, f"{quoted(str(file), 200)} {busy}"))
        try:
            yield
        finally:
            with suppress(OSError):  # Windows cannot remove an open file.
                lock.unlink()


@contextmanager
def locked(lock: Path, if_busy: str) -> Iterator[None]:
    """Hold a lock, which the system frees however this process ends. Where a disk has no locks, go without."""
    from filelock import FileLock, Timeout

    with ExitStack() as held:
        try:
            with _if_supported():
                held.enter_context(FileLock(lock, _PATIENCE, thread_local=False, fallback_to_soft=False))
        except Timeout:
            raise InputError(if_busy) from None
        yield


@contextmanager
def _if_supported() -> Iterator[None]:
    """A network drive may neither lock nor sync."""
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP, errno.ENOTSUP):
            raise


def _lock_of(file: Path) -> Path:
    """The lock is a file of its own, since each write replaces the file itself."""
    path = Path(os.path.normcase(os.path.realpath(file)))
    return path.parent / f".{path.name[:40]}-{zlib.crc32(os.fsencode(path.name)):08x}.lock"


@contextmanager
def naming(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write {quoted(str(file), 200)}: {error.strerror}") from error
