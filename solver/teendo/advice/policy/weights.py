"""The policy's weight files: one for each kind of game."""

import struct
import zlib
from collections.abc import Sequence
from pathlib import Path

from teendo.core.rules import Rules

HEADING = b"teendo policy 2\n"
LARGEST_SHORT_PACK = 40


def kind_of(rules: Rules) -> str:
    if rules.piles:
        return "piles"
    return "short_pack" if len(rules.pack) <= LARGEST_SHORT_PACK else "full_pack"


def file_of(kind: str) -> Path:
    return Path(__file__).with_name(f"{kind}.bin")


def encode(styles: Sequence[tuple[Sequence[int], Sequence[int]]]) -> bytes:
    """Return the heading and then, compressed, each style's output as little-endian int16 and its rows as int8."""
    packed = b"".join(struct.pack(f"<{len(output)}h{len(rows)}b", *output, *rows) for output, rows in styles)
    compressor = zlib.compressobj(strategy=zlib.Z_RLE)  # Only runs of zeros repeat.
    return HEADING + compressor.compress(packed) + compressor.flush()


def decode(contents: bytes) -> bytes:
    return zlib.decompress(contents.removeprefix(HEADING))
