"""The policy's weight files: one for each kind of game."""

import struct
import zlib
from collections.abc import Sequence
from pathlib import Path

from teendo.core.rules import Rules

HEADING = b"teendo policy 1\n"
LARGEST_SHORT_PACK = 40


def kind_of(rules: Rules) -> str:
    if rules.piles:
        return "piles"
    return "short_pack" if len(rules.pack) <= LARGEST_SHORT_PACK else "full_pack"


def file_of(kind: str) -> Path:
    return Path(__file__).with_name(f"{kind}.bin")


def encode(output: Sequence[int], rows: Sequence[int]) -> bytes:
    """Return the heading and then, compressed, the output's weights as little-endian int16 and the rows as int8."""
    return HEADING + zlib.compress(struct.pack(f"<{len(output)}h{len(rows)}b", *output, *rows), 9)


def decode(contents: bytes) -> bytes:
    return zlib.decompress(contents.removeprefix(HEADING))
