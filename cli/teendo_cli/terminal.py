"""Writing to any terminal or pipe: colours, folded lines and tables. rich would double the time of a start."""

import codecs
import io
import json
import os
import re
import sys
import threading
import unicodedata
import warnings
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import zip_longest

import click

# One character for one, so that columns stay in line.
_STAND_INS = dict(zip("♠♥♦♣—–−·…×≤≥→’‘“”▏▎▍▌▋▊▉█▁▂▃▄▅▆▇─", "SHDC---..x<>>''\"\"   #####..::++#-", strict=True))
# Control codes, the marks that reverse the direction of a line, and halves of characters.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# Each style's code, and the one that ends it.
_STYLES = {"bold": (1, 22), "dim": (2, 22), "italic": (3, 23), "red": (31, 39), "green": (32, 39), "yellow": (33, 39)}
_RED_CARD = re.compile("(?:10|[2-9AKQJx?])?[♥♦]")
_WIDEST = 100  # Columns. A longer line is hard to read.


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


def styled(text: str, *styles: str) -> str:
    """Return the text in these styles, word by word, so that a line can be folded anywhere."""
    on, off = ("".join(f"\x1b[{_STYLES[style][end]}m" for style in styles if style) for end in (0, 1))
    return re.sub(r"\S+", lambda word: f"{on}{word[0]}{off}", text)


def bold(text: str) -> str:
    return styled(text, "bold")


def dim(text: str) -> str:
    return styled(text, "dim")


def show(*paragraphs: str) -> None:
    """Print texts and tables with an empty line between them. Users' text in them must be `safe`."""
    lines = _folded("\n\n".join(paragraphs), _columns())
    text = _RED_CARD.sub(lambda card: styled(card[0], "red"), "\n".join(lines))
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    click.echo(text, sys.stdout, color=False if plain else bool(os.environ.get("FORCE_COLOR")) or None)


def table(headers: Sequence[str], rows: Iterable[Sequence[str]], *, right: Container[int] = (), gap: int = 3) -> str:
    """Return columns that fit the terminal: cells are folded, and never cut. An empty row leaves a space."""
    body = [list(headers), *map(list, rows)]
    columns = list(zip_longest(*body, fillvalue=""))
    widths = [max(_width(line) for cell in column for line in cell.split("\n")) for column in columns]
    while sum(widths) + gap * (len(widths) - 1) > min(_columns(), _WIDEST) and max(widths) > 1:
        widths[widths.index(max(widths))] -= 1
    lines: list[str] = []
    for row in body[0 if headers else 1 :]:
        cells = [_folded(cell, width) for cell, width in zip(row, widths, strict=False)]
        if row is body[0]:
            cells = [[""] * (max(map(len, cells)) - len(cell)) + list(map(bold, cell)) for cell in cells]
        for parts in zip_longest(*cells or [[""]], fillvalue=""):
            pads = ((part, " " * (width - _width(part))) for part, width in zip(parts, widths, strict=False))
            padded = (pad + part if at in right else part + pad for at, (part, pad) in enumerate(pads))
            lines.append((" " * gap).join(padded).rstrip())
        lines += ["─" * (sum(widths) + gap * (len(widths) - 1))] * (row is body[0])
    return "\n".join(lines)


def _folded(line: str, width: int) -> list[str]:
    if "\n" in line:
        return [part for each in line.split("\n") for part in _folded(each, width)]
    if _width(line) <= width:
        return [line]
    lines = [""]
    for word in re.findall(r" *[^ ]+", line):
        for piece in [word] if _width(word.lstrip()) <= width else click.unstyle(word):
            if lines[-1] and _width(lines[-1] + piece) > width:
                lines.append(piece.lstrip())
            else:
                lines[-1] += piece
    return lines


def _width(text: str) -> int:
    """Accents and joiners take no column, and Chinese letters and emoji two."""
    letters = (letter for letter in click.unstyle(text) if unicodedata.category(letter) not in ("Mn", "Me", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in letters)


def _columns() -> int:
    with suppress(OSError, ValueError):
        return max(int(os.environ.get("COLUMNS") or os.get_terminal_size(sys.stdout.fileno()).columns or 80), 20)
    return 80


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
