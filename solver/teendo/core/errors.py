"""The errors that the library raises on purpose."""

from collections.abc import Iterator
from contextlib import contextmanager


class TeendoError(Exception):
    """Base of every error that the library raises on purpose. The message is fit to show to a player."""


class InputError(TeendoError, ValueError):
    """A deal, card, option, argument or file cannot be used as given."""


class IllegalActionError(InputError):
    """The rules do not allow this card or action now."""


class MissingExtraError(TeendoError, ImportError):
    """A feature needs packages that are not installed. The message gives the install command."""

    @classmethod
    def naming(cls, extra: str, feature: str) -> "MissingExtraError":
        return cls(
            f"{feature} needs the '{extra}' extra: run  pip install \".[{extra}]\"  in teendo's folder. "
            f'From a wheel, install "FILE.whl[{extra}]"; from git, "teendo[{extra}] @ git+URL"'
        )


def quoted(value: object, limit: int = 40) -> str:
    """Return a user's value for a message: short, and with control characters escaped."""
    if isinstance(value, int) and value.bit_length() > 4 * limit:
        return "a huge number"  # Python refuses to print very long integers.
    try:
        text = repr(str(value) if isinstance(value, str) else value).replace("\n", " ")
    except (ValueError, RecursionError):
        return f"a huge {type(value).__name__}"
    return text if len(text) <= limit else text[:limit] + "..."


@contextmanager
def at(place: int | str) -> Iterator[None]:
    """Put a line's number, or another place if there is one, before the message of any bad input."""
    try:
        yield
    except InputError as error:
        if place != "":
            error.args = (f"{f'line {place}' if isinstance(place, int) else place}: {error.args[0]}",)
        raise
