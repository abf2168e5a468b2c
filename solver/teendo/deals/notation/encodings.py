"""Lines of text from bytes, however Windows, a phone or a spreadsheet saved them."""

import codecs
import re
from collections.abc import Callable, Iterator
from typing import BinaryIO

from teendo.core.errors import InputError, quoted

MAX_LINE_LENGTH = 100_000  # Characters.

_CHUNK = 1 << 16
_LINE_END = re.compile(r"\r\n|\r|\n")
_RAW_BYTE = re.compile("[\udc80-\udcff]")  # How "surrogateescape" keeps a byte that is not UTF-8.
_NOT_TEXT = {
    b"PK\x03\x04": "an .xlsx workbook or a zip file",
    b"\xd0\xcf\x11\xe0": "an .xls workbook",
    b"\x1f\x8b\x08": "a gzip file",
    b"%PDF": "a PDF file",
}


def read_lines(stream: BinaryIO, *, on_long_line: Callable[[InputError], str] | None = None) -> Iterator[str]:
    """Yield each line of a binary stream, without its ending, as soon as it has arrived.

    The text may be UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a byte-order mark, and lines may end
    in LF, CRLF or CR. A line of over 100,000 characters raises `InputError` without being read to its end.
    To go on instead, give `on_long_line`: it gets the error, and what it returns is yielded for that line.
    """
    return lines_up_to(MAX_LINE_LENGTH, stream, on_long_line)


def lines_up_to(longest: int, stream: BinaryIO, on_long_line: Callable[[InputError], str] | None) -> Iterator[str]:
    number, line, skipping, after_return = 1, "", False, False
    for text in _decoded(stream):
        parts = _LINE_END.split(text.removeprefix("\n") if after_return else text)
        after_return = text.endswith("\r")
        for place, part in enumerate(parts, start=1):
            line += "" if skipping else part
            if len(line) > longest:
                error = InputError(f"line {number} is too long: the limit is {longest:,} characters")
                if on_long_line is None:
                    raise error
                yield on_long_line(error)
                line, skipping = "", True
            if place < len(parts):
                if not skipping:
                    yield _finished(line)
                number, line, skipping = number + 1, "", False
    if line:
        yield _finished(line)


def _decoded(stream: BinaryIO) -> Iterator[str]:
    if not hasattr(stream, "read") or getattr(stream, "closed", False):
        raise InputError(f"an open file is needed, not {quoted(stream)}")
    read = getattr(stream, "read1", stream.read)  # `read` would wait for a whole chunk from a pipe.
    chunk = read(_CHUNK)
    if not isinstance(chunk, bytes):
        raise InputError("the file must be opened in binary mode, 'rb'")
    while 0 < len(chunk) < 4 and b"\n" not in chunk and (more := read(_CHUNK)):
        chunk += more
    encoding = _encoding(chunk)
    decoder = codecs.getincrementaldecoder(encoding)("surrogateescape" if encoding == "utf-8" else "replace")
    while chunk:
        if text := decoder.decode(chunk):
            yield text
        chunk = read(_CHUNK)
    yield decoder.decode(b"", final=True)


def _encoding(start: bytes) -> str:
    for signature, kind in _NOT_TEXT.items():
        if start.startswith(signature):
            raise InputError(f"this is {kind}, not text: save it as plain text or CSV")
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # Without a mark, UTF-16 shows itself by the zero half of each Latin letter, digit or space.
    even, odd = start[0:64:2].count(0), start[1:64:2].count(0)
    if abs(even - odd) > len(start[:64]) // 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _finished(line: str) -> str:
    """Read a line that is not UTF-8 as Windows-1252, and drop the mark that starts each of several joined files."""
    if not line.isascii() and _RAW_BYTE.search(line):
        line = line.encode("utf-8", "surrogateescape").removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    return line.removeprefix("\ufeff")
