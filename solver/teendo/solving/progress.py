"""The `progress(done, total)` callback that long calls take."""

from teendo.core.errors import InputError, quoted


def check_progress(progress: object) -> None:
    if progress is not None and not callable(progress):
        raise InputError(f"progress must be a function of (done, total), not {quoted(progress)}")
