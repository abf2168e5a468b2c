"""The one way to write a file: whole or not at all."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from teendo.core.errors import InputError, quoted


def write_whole(file: Path, contents: bytes) -> None:
    """Replace the file, or raise an OSError that names it. Even if the power fails, it is never half written."""
    path = Path(os.path.realpath(file))
    draft = path.parent / f".teendo-{os.urandom(8).hex()}.tmp"
    try:
        if path.exists() and not path.is_file():
            raise OSError(None, "it is not an ordinary file")
        with open(draft, "xb") as stream:
            if path.exists():
                shutil.copymode(path, draft)
            stream.write(contents)
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(draft, path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(file)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def write_text(file: Path, text: str) -> None:
    """Do as `write_whole` does, in UTF-8, and report a failure as an `InputError`."""
    try:
        write_whole(file, text.encode(errors="replace"))
    except OSError as error:
        raise InputError(f"cannot write {quoted(str(file), 200)}: {error.strerror}") from error
