"""One shard: its columns, as docs/datasets.md describes them, and how they are filled and read back."""

import base64
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from itertools import chain, pairwise
from pathlib import Path
from typing import Any, NamedTuple, Unpack

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray

from teendo.core.cards import FULL_SUIT, SUIT_BITS, SUITS, Hand
from teendo.core.errors import InputError, MissingExtraError, quoted
from teendo.core.files import DRAFTS, locked
from teendo.core.rules import Rules
from teendo.core.threads import Pool, patiently
from teendo.data import positions
from teendo.data.run import NewerFormatError, Report, Run, Solved, read_label
from teendo.deals.deal import Deal
from teendo.deals.dealing import dealt_words, random_deal
from teendo.solving.bulk import tables_and_discards
from teendo.solving.limits import LimitKeywords, Limits, SearchStopped

LABEL_KEY = b"teendo"
_SEAL = b"file crc32 "


class Shard(NamedTuple):
    """A file whose label has been read."""

    path: Path
    run: Run
    place: int

    @property
    def numbers(self) -> range:
        return self.run.numbers(self.place)


class DealtShard(NamedTuple):
    """A shard's deals, before they are solved."""

    run: Run
    place: int
    deals: list[Deal] | NDArray[np.uint64]  #: As `solve_batch` takes them.
    words: NDArray[np.uint64]  #: By deal: the hands, any kitty and any piles.
    texts: list[str]


def card_columns(run: Run) -> list[str]:
    """Each set of cards is one word in format 1. Since then it is a column for each suit, which a float holds."""
    rules, seats = run.rules, range(run.rules.seats)
    piles = [f"{side}_{seat}_{pile}" for seat in seats for pile in range(rules.piles) for side in ("top", "under")]
    sets = [*(f"hand_{seat}" for seat in seats), *(["kitty"] if rules.kitty_size else []), *piles]
    discards = [f"discard_{trump}" for trump in SUITS if rules.kitty_size]
    return sets if run.format == 1 else [f"{name}_{suit}" for name in sets + discards for suit in SUITS]


def table_columns(rules: Rules) -> list[str]:
    return [f"guaranteed_{trump}_{seat}" for trump in SUITS for seat in range(rules.seats)]


def schema(run: Run) -> pa.Schema:
    seed, cards = (pa.int64(), pa.uint64()) if run.format == 1 else (pa.string(), pa.int16())
    types = {"game": pa.string(), "seed": seed, "number": pa.int64()}
    if run.bots:
        types |= positions.column_types(run.rules)
    else:
        types |= {"deal": pa.string()} | dict.fromkeys(card_columns(run), cards)
        types |= dict.fromkeys(table_columns(run.rules), pa.int8())
    return pa.schema(pa.field(name, kind, nullable=False) for name, kind in types.items())


def deal_shard(run: Run, place: int) -> DealtShard:
    rules, numbers = run.rules, run.numbers(place)
    if run.bots:  # They are dealt as they are played, which must heed the limits.
        return DealtShard(run, place, [], np.zeros(0, np.uint64), [])
    if rules.kitty_size or rules.piles:
        deals = [random_deal(rules, run.seed, number) for number in numbers]
        return DealtShard(run, place, deals, np.array(list(map(_words_of, deals)), np.uint64), list(map(str, deals)))
    # Plain hands are solved so fast that making a Deal of each would show in the time.
    words = np.fromiter(dealt_words(rules, run.seed, numbers), np.uint64).reshape(-1, rules.seats)
    return DealtShard(run, place, words, words, _texts_of(words))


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


def _solved(dealt: DealtShard, limits: Limits) -> list[object]:
    """Return the columns that follow game, seed and number."""
    run = dealt.run
    if run.bots:
        return positions.labelled(run, run.numbers(dealt.place), limits)
    tables, discards = tables_and_discards(dealt.deals, run.rules, limits)
    words = np.hstack([dealt.words, discards]) if run.rules.kitty_size else dealt.words
    cards = dealt.words if run.format == 1 else words.astype("<u8", order="C").view("<i2")
    return [dealt.texts, *cards.T, *tables.reshape(len(tables), -1).T]


def solve_shard(dealt: DealtShard, **keywords: Unpack[LimitKeywords]) -> bytes:
    """Return the shard's whole file."""
    run, place, *_ = dealt
    columns = [*_which_deals(run, place), *_solved(dealt, Limits(**keywords))]
    table = pa.table(columns, schema=schema(run).with_metadata({LABEL_KEY: run.label(place)}))
    file, repetitive = pa.BufferOutputStream(), [field.name for field in table.schema if field.type == pa.int8()]
    form = {"compression": "zstd", "use_dictionary": ["game", "seed", *repetitive], "write_page_checksum": True}
    with pq.ParquetWriter(file, table.schema, **form) as writer:
        writer.write_table(table)
        writer.add_key_value_metadata({"teendo checksum": _SEAL + b"0" * 8})
    return _sealed(bytes(file.getvalue()))


def _sealed(contents: bytes) -> bytes:
    """Fill in the CRC-32 of all the file's other bytes, if it has a place for one. The first release's have none."""
    before, seal, after = contents.rpartition(_SEAL)
    return before + seal + b"%08x" % zlib.crc32(after[8:], zlib.crc32(before)) + after[8:] if seal else contents


def _which_deals(run: Run, place: int) -> list[pa.Array]:
    """Return the columns game, seed and number."""
    deals = run.numbers(place)
    numbers = np.arange(deals.start, deals.stop, dtype=np.int64).repeat(run.rows_a_deal)
    seed = run.seed if run.format == 1 else str(run.seed)
    return [pa.repeat(run.rules.game, len(numbers)), pa.repeat(seed, len(numbers)), pa.array(numbers)]


def open_shard(path: Path) -> Shard:
    """Read a file's label, and check its columns and length against it."""
    with _reading(path) as file:
        notes = file.metadata.metadata or {}
        label = notes.get(LABEL_KEY)
        # Only in a sealed file does a checksum cover the label, but pyarrow keeps a second copy of it.
        if copy := notes.get(b"ARROW:schema"):
            second = pa.ipc.read_schema(pa.py_buffer(base64.b64decode(copy, validate=True))).metadata or {}
            if second.get(LABEL_KEY) != label:
                raise ValueError("the two labels differ")
        shard = label and Shard(path, *read_label(label))
        rows = shard and len(shard.numbers) * shard.run.rows_a_deal
        if shard and (file.schema_arrow != schema(shard.run) or file.metadata.num_rows != rows):
            raise ValueError("the rows are not those that the label describes")
    if not isinstance(shard, Shard):
        raise InputError(f"{path} is a Parquet file, but not a shard that teendo wrote")
    return shard


def read_shard(shard: Shard) -> pa.Table:
    """Every column is read, and so checked."""
    with _reading(shard.path) as file:
        if _sealed(contents := shard.path.read_bytes()) != contents or not (shard.run.format == 1 or _SEAL in contents):
            raise ValueError("the file's checksum is wrong")
        table = file.read(use_threads=False)
        table.validate(full=True)
        if table.columns[:3] != [pa.chunked_array([column]) for column in _which_deals(shard.run, shard.place)]:
            raise ValueError("the rows are not those that the label describes")
        _check_statistics(file.metadata, table)
        return table


def stacked(tables: list[pa.Table], names: list[str]) -> NDArray[Any]:
    """Return these columns, by row."""
    return np.ascontiguousarray(np.concatenate([np.column_stack([table[name] for name in names]) for table in tables]))


def _check_statistics(metadata: pq.FileMetaData, table: pa.Table) -> None:
    """Other readers skip rows by a column's least and greatest value, which no page's checksum covers."""
    start = 0
    for group in map(metadata.row_group, range(metadata.num_row_groups)):
        for place, column in enumerate(table.slice(start, group.num_rows).columns):
            if group.column(place).physical_type != metadata.schema.column(place).physical_type:
                raise ValueError("a column has two types")  # pyarrow would abort on its statistics.
            said, found = group.column(place).statistics, pc.min_max(column).as_py()
            stated = {"min": said.min, "max": said.max} if said and said.has_min_max else found
            if stated != found or (said and said.null_count):
                raise ValueError("the statistics are not those of the rows")
        start += group.num_rows
    if start != len(table):
        raise ValueError("rows are missing")


@contextmanager
def _reading(path: Path) -> Iterator[pq.ParquetFile]:
    with path.open("rb") as stream:
        try:
            yield pq.ParquetFile(stream, page_checksum_verification=True)
        except NewerFormatError as error:
            raise InputError(f"{path} {error}") from None
        except (pa.ArrowException, OSError, ValueError, KeyError, TypeError, RecursionError) as error:
            advice = "If it was one, delete it and run the command that wrote it again"
            raise InputError(f"{path} is damaged, or is no shard. {advice}") from error


# A data set's folder.
#
# It holds shards and an empty lock file. There is no index to fall out of step with the shards, or to trip up
# a tool that reads every file in the folder.

LOCK = ".lock"
_LEFTOVERS = (DRAFTS, ".unfinished")  # Of a writer that was killed. The second is the first release's.


def shard_name(place: int) -> str:
    return f"part-{place:06}.parquet"


def shards_in(folder: Path) -> list[Shard]:
    """Return the folder's shards in order, having checked that they are all of one run."""
    shards: list[Shard] = []
    for path in (path for path in _visible(folder) if path.suffix == ".parquet"):
        shards.append(shard := open_shard(path))
        first, mixed = shards[0].run, f"{folder} mixes two runs: {shards[0].path.name}"
        if not shard.run.deals_like(first):
            raise InputError(f"{mixed} is of {first}, {path.name} of {shard.run}")
        for name in (name for name in ("shard_size", "format") if getattr(shard.run, name) != getattr(first, name)):
            raise InputError(f"{mixed} and {path.name} differ in {name}")
        if path.name != shard_name(shard.place):
            raise InputError(f"{path} is a copy of {shard_name(shard.place)}: give it that name, or move it away")
    return shards


def _visible(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.startswith("."))


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Make the folder and keep other writers out. The system frees the lock however this process ends."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, and a data set needs a folder")
    folder.mkdir(parents=True, exist_ok=True)
    held = _visible(folder)
    if held and not (folder / LOCK).exists() and not any(path.match("part-*.parquet") for path in held):
        raise InputError(f"{folder} holds other files, such as {quoted(held[0].name)}: name a new or empty folder")
    with locked(folder / LOCK, f"another process is writing to {folder}: let it finish, or name another folder"):
        for leftover in [path for pattern in _LEFTOVERS for path in folder.glob(pattern)]:
            leftover.unlink()
        yield


# Who solves the shards: this machine's threads, or a Dask cluster.

Workers = Callable[[Run, Iterator[int], Report], Solved]


@contextmanager
def workers_for(scheduler: object, limits: Limits) -> Iterator[Workers]:
    if scheduler is None:
        yield partial(_on_threads, limits)
        return
    try:
        from teendo.data.cluster import connected, on_cluster
    except ImportError:
        raise MissingExtraError.naming("dask", "a run on a cluster") from None
    with connected(scheduler) as client:
        yield partial(on_cluster, client, limits)


def _on_threads(limits: Limits, run: Run, places: Iterator[int], report: Report) -> Solved:
    """Give all the threads to one shard at a time, and deal the next one meanwhile."""
    with Pool(1 if limits.threads > 1 else 0) as dealer, suppress(SearchStopped):
        dealing = (dealer.submit(deal_shard, run, place) for place in places)
        for future, _ in pairwise(chain(dealing, [None])):
            if future is None or limits.reached:
                return
            dealt = patiently(future.result)
            contents = solve_shard(dealt, progress=lambda done, _: report(done), within=limits)
            yield dealt.place, contents
