"""The one way to write a file: whole or not at all, and not while another process is keeping its work there."""

import errno
import os
import stat
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from teendo.core.errors import InputError, quoted

DRAFTS = ".teendo-*.tmp"  #: A pattern for the names under which files are written before they take their own.
_PATIENCE = 0.5  # Seconds to wait for a lock, whose holder may be just leaving.


def write_whole(file: Path, contents: bytes) -> None:
    """Replace the file, or raise an OSError that names it. Even if the power fails, it is never half written."""
    path = Path(os.path.realpath(file))
    draft = path.parent / DRAFTS.replace("*", os.urandom(8).hex())
    try:
        if path.exists() and not path.is_file():
            raise OSError(errno.EINVAL, "it is not an ordinary file")
        mode = stat.S_IMODE(path.stat().st_mode) if path.exists() else None
        _write_draft(draft, contents, 0o666 if mode is None else mode | stat.S_IWUSR)
        if mode is not None:
            with suppress(OSError):  # Some memory sticks have no modes.
                draft.chmod(mode)
        os.replace(draft, path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(file)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _write_draft(draft: Path, contents: bytes, mode: int) -> None:
    @contextmanager
    def filled(path: Path, flags: int) -> Iterator[int]:
        with open(os.open(path, flags | os.O_WRONLY | getattr(os, "O_BINARY", 0), mode), "wb") as stream:
            stream.write(contents)
            stream.flush()
            os.fsync(stream.fileno())
            yield stream.fileno()

    if sys.platform == "linux":
        # A file with no name yet leaves nothing behind after a kill. A fault such as a full disk comes again below.
        with suppress(OSError), filled(draft.parent, os.O_TMPFILE) as descriptor:
            os.link(f"/proc/self/fd/{descriptor}", draft, src_dir_fd=descriptor)
            return
    with filled(draft, os.O_CREAT | os.O_EXCL):
        return


def write_text(file: Path, text: str) -> None:
    """Do as `write_whole` does, in UTF-8, unless the file is `claimed`. A failure is an `InputError`."""
    with claimed(file) if os.path.exists(_lock_of(file)) else nullcontext():
        _write_text(file, text)


@contextmanager
def claimed(file: Path) -> Iterator[Callable[[str], None]]:
    """Keep other writers from a file, and yield the function that writes text to it."""
    lock = _lock_of(file)
    with _naming(file):
        descriptor = take_lock(lock)
    if descriptor is None:
        raise InputError(f"{_shown(file)} is in use by another teendo: end that one first, or name another file")
    try:
        yield lambda text: _write_text(file, text)
    finally:
        with suppress(OSError):  # Windows cannot remove an open file, and there the empty lock file stays.
            lock.unlink()
        os.close(descriptor)


def take_lock(lock: Path) -> int | None:
    """Return a descriptor that holds the lock until it is closed or the process dies; None if another holds it."""
    deadline = time.monotonic() + _PATIENCE
    while time.monotonic() < deadline:
        descriptor = os.open(lock, os.O_RDWR | os.O_CREAT, 0o666)
        with suppress(BlockingIOError, PermissionError, FileNotFoundError):
            _lock(descriptor)
            if os.path.samestat(os.fstat(descriptor), lock.stat()):  # Or its last holder has just removed it.
                return descriptor
        os.close(descriptor)
        time.sleep(_PATIENCE / 20)
    return None


def _lock(descriptor: int) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        return
    import fcntl

    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        if error.errno not in (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP):  # Some network disks have no locks.
            raise


def _lock_of(file: Path) -> Path:
    """The lock is a file of its own, since each write replaces the file itself."""
    path = Path(os.path.normcase(os.path.realpath(file)))
    return path.parent / f".{path.name[:40]}-{zlib.crc32(os.fsencode(path.name)):08x}.lock"


def _write_text(file: Path, text: str) -> None:
    with _naming(file):
        write_whole(file, text.encode(errors="replace"))


@contextmanager
def _naming(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write {_shown(file)}: {error.strerror}") from error


def _shown(file: Path) -> str:
    return quoted(str(file), 200)
