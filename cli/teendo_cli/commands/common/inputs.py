"""Getting text and deals from arguments, files and standard input."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import click

import teendo
from teendo_cli.service.fields import fields_from_text, overlaid
from teendo_cli.service.keys import Fields, Question
from teendo_cli.service.solve import SolveQuestion
from teendo_cli.text import terminal

MAX_DEAL_FILE = 100_000  # Characters.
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


def read_record(file: Path | str) -> "teendo.GameState":
    with open_input(file) as stream:
        return teendo.read_record(stream)


def deal_fields(
    words: Sequence[str], file: Path | None, typed: Fields, question: type[Question] = SolveQuestion
) -> Fields:
    """Return the fields of a deal or a question in JSON, under the flags that the user typed."""
    fields = fields_from_text(_deal_text(words, file))
    unused = [repr(key[:60]) for key, value in fields.items() if not question.uses(key, value)]
    if unused and not fields.keys() & {"guaranteed", "guarantee", "trumps"}:  # An answer may be asked again.
        terminal.warn(f"Warning: not used: {', '.join(unused[:9])}")
    return overlaid(fields, typed)


def _deal_text(words: Sequence[str], file: Path | None) -> str:
    """Return the text of the argument, of the file that it or --file names, or else of standard input."""
    if words and file:
        raise click.UsageError("Give a deal or --file, not both.")
    if len(words) == 1 and (words[0] == "-" or os.path.isfile(words[0]) or _FILE_NAME.fullmatch(words[0])):
        return _file_text(words[0])
    if words:
        return _argument_text(words)
    if not file and sys.stdin is not None and sys.stdin.isatty():
        raise click.UsageError('Give a deal, such as "Q9.AKT.T.AKT9 AKJ87.J9..QJ8 T.Q87.AKQJ98.", or --file.')
    return _file_text(file or "-")


def _argument_text(words: Sequence[str]) -> str:
    """Return the deal however it was quoted: whole, a hand at a time, or not at all."""
    hand_by_hand = all(" " in word.strip() for word in words)
    return ("\n" if hand_by_hand else " ").join(words)


def _file_text(file: Path | str) -> str:
    lines, size = [], 0
    with open_input(file) as stream:
        for line in teendo.read_lines(stream):
            size += len(line) + 1
            if size > MAX_DEAL_FILE:
                raise teendo.InputError(f"over {MAX_DEAL_FILE:,} characters is too long for one deal: try teendo batch")
            lines.append(line)
    return "\n".join(lines)
