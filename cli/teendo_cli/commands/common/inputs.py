"""Getting text and deals from arguments, files and standard input."""

import io
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import click

import teendo
from teendo_cli.service.keys import Fields, Json, Question, overlaid
from teendo_cli.text import terminal

MOST_BYTES = 80_000_000  # The longest record, in UTF-32.
_FILE_NAME = re.compile(r".*\.(?:txt|jsonl?|csv|pbn)")


@contextmanager
def open_input(file: Path | str) -> Iterator[BinaryIO]:
    """Yield a file's bytes, for `teendo.read_lines`. The name - is standard input."""
    if str(file) != "-":
        with open(file, "rb") as stream:
            yield stream
    elif sys.stdin is None:
        raise teendo.InputError("standard input is closed")
    elif os.name == "nt" and not sys.stdin.isatty() and sys.stdin is sys.__stdin__:
        # While a thread waits on descriptor 0, Windows can neither load numpy nor close it. So read a lasting copy.
        with open(os.dup(0), "rb", closefd=False) as stream, open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), 0)
            yield stream
    else:
        yield sys.stdin.buffer


def read_whole(file: Path | str) -> BinaryIO:
    """Return a file or standard input in memory, where its encoding can be told even if it came by a pipe."""
    with open_input(file) as stream:
        contents = bytearray()
        while (chunk := stream.read(1 << 20)) and len(contents) <= MOST_BYTES:
            contents += chunk
    if len(contents) > MOST_BYTES:
        raise teendo.InputError(f"over {MOST_BYTES:,} bytes is too long for one hand or record: try teendo batch")
    return io.BytesIO(contents)


def hand_fields(
    words: Sequence[str], file: Path | None, typed: Fields, question: type[Question], key: str = "deal"
) -> Json:
    """Return the fields of the hand in the arguments, a file or standard input, under the flags that were typed.

    Cards that are typed go under `key`.
    """
    if words and file:
        raise click.UsageError("Give the cards or --file, not both.")
    if len(words) == 1 and (words[0] == "-" or os.path.isfile(words[0]) or _FILE_NAME.fullmatch(words[0])):
        file, words = Path(words[0]), ()
    if not (words or file) and sys.stdin is not None and sys.stdin.isatty():
        if "played" in typed:
            return dict(typed)
        raise click.UsageError('Give a deal, such as "Q9.AKT.T.AKT9 AKJ87.J9..QJ8 T.Q87.AKQJ98.", or --file.')
    # However it was quoted: whole, a hand at a time, or not at all.
    text = ("\n" if all(" " in word.strip() for word in words) else " ").join(
        words or teendo.read_lines(read_whole(file or "-"))
    )
    fields = teendo.read_question(text)
    if words and fields == {"deal": text}:
        fields = {key: text}
    unused = [repr(name[:60]) for name in fields if name not in (*question.KEYS, "id", "ask")]
    if unused and not fields.keys() & {"guaranteed", "guarantee", "trumps"}:  # An answer may be asked again.
        terminal.warn(f"Warning: not used: {', '.join(unused[:9])}")
    return overlaid(fields, typed)
