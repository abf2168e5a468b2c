"""One shard: its columns, as docs/datasets.md describes them, and how they are filled and read back."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from teendo.core.cards import FULL_SUIT, SUIT_BITS, SUITS, Hand
from teendo.core.errors import InputError
from teendo.core.rules import Rules
from teendo.data.run import NewerFormatError, Run, read_label
from teendo.deals.deal import Deal
from teendo.deals.dealing import dealt_words, random_deal
from teendo.solving.batch import solve_batch

LABEL_KEY = b"teendo"


class Shard(NamedTuple):
    """A file whose label has been read."""

    path: Path
    run: Run
    place: int

    @property
    def numbers(self) -> range:
        return self.run.numbers(self.place)


class Dealt(NamedTuple):
    """A shard's deals, before they are solved."""

    run: Run
    place: int
    deals: list[Deal] | NDArray[np.uint64]  #: As `solve_batch` takes them.
    words: NDArray[np.uint64]  #: By deal and `card_columns`.
    texts: list[str]


def card_columns(rules: Rules) -> list[str]:
    seats = range(rules.seats)
    piles = [f"{side}_{seat}_{pile}" for seat in seats for pile in range(rules.piles) for side in ("top", "under")]
    return [*(f"hand_{seat}" for seat in seats), *(["kitty"] if rules.kitty_size else []), *piles]


def table_columns(rules: Rules) -> list[str]:
    return [f"guaranteed_{trump}_{seat}" for trump in SUITS for seat in range(rules.seats)]


def schema(rules: Rules) -> pa.Schema:
    types = {"game": pa.string(), "seed": pa.int64(), "number": pa.int64(), "deal": pa.string()}
    types |= dict.fromkeys(card_columns(rules), pa.uint64()) | dict.fromkeys(table_columns(rules), pa.int8())
    return pa.schema(pa.field(name, kind, nullable=False) for name, kind in types.items())


def deal_shard(run: Run, place: int) -> Dealt:
    rules, numbers = run.rules, run.numbers(place)
    if rules.kitty_size or rules.piles:
        deals = [random_deal(rules, run.seed, number) for number in numbers]
        return Dealt(run, place, deals, np.array(list(map(_words_of, deals)), np.uint64), list(map(str, deals)))
    # Plain hands are solved so fast that making a Deal of each would show in the time.
    words = np.fromiter(dealt_words(rules, run.seed, numbers), np.uint64).reshape(-1, rules.seats)
    return Dealt(run, place, words, words, _texts_of(words))


def _words_of(deal: Deal) -> list[int]:
    piled = (card.bit for pile in chain(*deal.piles) for card in pile)
    return [*(hand.bits for hand in deal.hands), *([deal.kitty.bits] if deal.kitty else []), *piled]


def _texts_of(hands: NDArray[np.uint64]) -> list[str]:
    holdings = hands[:, :, None] >> np.arange(len(SUITS), dtype=np.uint64) * SUIT_BITS & FULL_SUIT
    return [" ".join(map(".".join, deal)) for deal in _holding_texts()[holdings].tolist()]


@cache
def _holding_texts() -> NDArray[np.object_]:
    """Return the ranks that each value of a suit's bits stands for."""
    return np.array([str(Hand.from_bits(bits)).rstrip(".") for bits in range(FULL_SUIT + 1)], object)


def solve_shard(dealt: Dealt, **settings: Any) -> bytes:
    """Return the shard's whole file. `settings` go to `solve_batch`."""
    run, numbers = dealt.run, dealt.run.numbers(dealt.place)
    tables = solve_batch(dealt.deals, game=run.rules, **settings).reshape(len(numbers), -1)
    which = [
        pa.repeat(run.rules.game, len(numbers)),
        pa.repeat(run.seed, len(numbers)),
        np.arange(numbers.start, numbers.stop),
    ]
    table = pa.table(
        [*which, dealt.texts, *dealt.words.T, *tables.T],
        schema=schema(run.rules).with_metadata({LABEL_KEY: run.label(dealt.place)}),
    )
    file, repetitive = pa.BufferOutputStream(), ["game", "seed", *table_columns(run.rules)]
    pq.write_table(table, file, compression="zstd", use_dictionary=repetitive, write_page_checksum=True)
    return bytes(file.getvalue())


def open_shard(path: Path) -> Shard:
    """Read a file's label, and check its columns and length against it."""
    with _reading(path) as file:
        label = (file.metadata.metadata or {}).get(LABEL_KEY)
        shard = label and Shard(path, *read_label(label))
        if shard and (file.schema_arrow != schema(shard.run.rules) or file.metadata.num_rows != len(shard.numbers)):
            raise ValueError("the rows are not those that the label describes")
    if not isinstance(shard, Shard):
        raise InputError(f"{path} is a Parquet file, but not a shard that teendo wrote")
    return shard


def read_shard(shard: Shard) -> tuple[NDArray[np.uint64], NDArray[np.int8]]:
    """Return the values of `card_columns` and of `table_columns`, by deal."""
    cards, tricks = card_columns(shard.run.rules), table_columns(shard.run.rules)
    with _reading(shard.path) as file:
        table = file.read([*cards, *tricks], use_threads=False)
        if len(table) != len(shard.numbers):
            raise ValueError("rows are missing")
        return np.column_stack([table[name] for name in cards]), np.column_stack([table[name] for name in tricks])


@contextmanager
def _reading(path: Path) -> Iterator[pq.ParquetFile]:
    with path.open("rb") as stream:
        try:
            yield pq.ParquetFile(stream, page_checksum_verification=True)
        except NewerFormatError as error:
            raise InputError(f"{path} {error}") from None
        except (pa.ArrowException, OSError, ValueError, KeyError, TypeError, RecursionError) as error:
            raise InputError(
                f"{path} is damaged, or is no shard. If it was one, delete it and run the command that wrote it again"
            ) from error
