"""Writing to any terminal or pipe. rich is slow to import, so it is loaded only by the functions that use it."""

import codecs
import io
import json
import re
import sys
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

# One character for one, so that columns stay in line.
_STAND_INS = dict(zip("♠♥♦♣—–−·…×≤≥→’‘“”▏▎▍▌▋▊▉█▁▂▃▄▅▆▇", "SHDC---..x<>>''\"\"   #####..::++#", strict=True))
# Control codes, the marks that reverse the direction of a line, and halves of characters.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def prepare_streams() -> None:
    """Make any text printable: a terminal without suit symbols gets S, H, D and C in their place."""
    codecs.register_error("teendo", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="teendo")


def use_utf8() -> None:
    """Write UTF-8 whatever the system's encoding, for output that is a file's contents: CSV or a picture."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="teendo")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return "".join(_STAND_INS.get(letter, "?") for letter in error.object[error.start : error.end]), error.end


def safe(text: object) -> str:
    """Return a user's text as one line that cannot drive the terminal: control codes are spelled out."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], str(text))


def console(*, stderr: bool = False) -> "Console":
    """Return a console that honours NO_COLOR. Markup is off, so that text stays text: style with `rich.text.Text`."""
    from rich.console import Console

    class PipeAwareConsole(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError  # main.py handles it, the same for every command.

    return PipeAwareConsole(stderr=stderr, markup=False, emoji=False, highlight=False)


def print_paragraphs(paragraphs: Iterable["RenderableType"]) -> None:
    """Print texts and tables with an empty line between them."""
    out = console()
    for place, paragraph in enumerate(paragraphs):
        if place:
            out.print()
        out.print(paragraph)


def warn(message: object) -> None:
    """Print one line on standard error."""
    print(safe(message), file=sys.stderr, flush=True)


@contextmanager
def showing_warnings() -> Iterator[None]:
    """Print each of the library's warnings as one line, but not twice running."""
    last = None

    def show(message: Warning | str, *where: object, **more: object) -> None:
        nonlocal last
        if str(message) != last:
            warn(f"Warning: {message}")
        last = str(message)

    with warnings.catch_warnings(action="always", category=UserWarning):
        warnings.showwarning = show
        yield


def print_json(answer: object) -> None:
    """Print one line of JSON at once. It is pure ASCII, so it survives any encoding."""
    print(json.dumps(answer), flush=True)


def start_thread(work: Callable[[], object]) -> bool:
    """Return False if the system gives no more threads, as under a memory cap."""
    with suppress(RuntimeError, MemoryError):
        threading.Thread(target=work, daemon=True).start()
        return True
    return False
