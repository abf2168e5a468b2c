"""Lines of text from bytes, however Windows, a phone or a spreadsheet saved them."""

import codecs
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import BinaryIO

from teendo.core.errors import InputError, quoted
from teendo.core.words import pattern

LONGEST_LINE = 250_000  # Characters. A 9-5-2 view lists 4,845 discards.
_CHUNK = 1 << 16
_SAMPLE = 1 << 22  # The bytes of a file that tell its encoding.
_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_LINE_END = pattern(r"\r\n|\r|\n")
_NOT_TEXT = {
    b"PK\x03\x04": "an .xlsx workbook or a zip file",
    b"\xd0\xcf\x11\xe0": "an .xls workbook",
    b"\x1f\x8b\x08": "a gzip file",
    b"%PDF": "a PDF file",
}


def read_lines(stream: BinaryIO, *, on_long_line: Callable[[InputError], str] | None = None) -> Iterator[str]:
    """Yield each line of a binary stream, without its ending, as soon as it has arrived.

    A file may be UTF-8, UTF-16, UTF-32 or Windows-1252, and a pipe is UTF-8. Lines may end in LF, CRLF or CR.
    A line of over 250,000 characters raises `InputError` without being read to its end.
    To go on instead, give `on_long_line`: it gets the error, and what it returns is yielded for that line.
    """
    return (line for lines in arriving_lines(stream, on_long_line) for line in lines)


def arriving_lines(stream: BinaryIO, on_long_line: Callable[[InputError], str] | None) -> Iterator[list[str]]:
    """Yield the lines that each read completes."""
    number, line, skipping, after_return = 1, "", False, False
    for text in _decoded(stream):
        parts, lines = _LINE_END.split(text.removeprefix("\n") if after_return else text), []
        after_return = text.endswith("\r")
        for place, part in enumerate(parts, start=1):
            line += "" if skipping else part
            if len(line) > LONGEST_LINE:
                error = InputError(f"line {number} is too long: the limit is {LONGEST_LINE:,} characters")
                if on_long_line is None:
                    raise error
                lines.append(on_long_line(error))
                line, skipping = "", True
            if place < len(parts):
                lines += [] if skipping else [line.removeprefix("\ufeff")]  # Each of several joined files has a mark.
                number, line, skipping = number + 1, "", False
        yield lines
    yield [line.removeprefix("\ufeff")] if line else []


def _decoded(stream: BinaryIO) -> Iterator[str]:
    if not hasattr(stream, "read") or getattr(stream, "closed", False):
        raise InputError(f"an open file is needed, not {quoted(stream)}")
    read = getattr(stream, "read1", stream.read)  # `read` would wait for a whole chunk from a pipe.
    is_file = hasattr(stream, "seekable") and stream.seekable()
    chunk = stream.read(_SAMPLE) if is_file else read(_CHUNK)
    if not isinstance(chunk, bytes):
        raise InputError("the file must be opened in binary mode, 'rb'")
    for signature, kind in _NOT_TEXT.items():
        if chunk.startswith(signature):
            raise InputError(f"this is {kind}, not text: save it as plain text or CSV")
    if not is_file and b"\0" in chunk:
        raise InputError("text in a pipe must be UTF-8: for another encoding, give the file's name")
    decoder = codecs.getincrementaldecoder(_encoding(chunk) if is_file else "utf_8")("replace")
    while chunk:
        if text := decoder.decode(chunk):
            yield text
        chunk = read(_CHUNK)
    yield from filter(None, [decoder.decode(b"", final=True)])


def _encoding(start: bytes) -> str:
    # charset-normalizer weighs letters, so it takes a short UTF-8 file with one minus sign for Windows-1252.
    with suppress(UnicodeError):
        if "\0" not in codecs.getincrementaldecoder("utf_8")().decode(start, final=len(start) < _SAMPLE):
            return "utf_8"
    from charset_normalizer import from_bytes

    if found := from_bytes(start, cp_isolation=_ENCODINGS).best():
        return found.encoding
    raise InputError("this is not text in UTF-8, UTF-16, UTF-32 or Windows-1252: save it as UTF-8")
