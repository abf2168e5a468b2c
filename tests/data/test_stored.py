"""format-1/ and format-2/ are never rewritten: they pin the formats and the deals."""

import json
import pickle
import random
import shutil
from contextlib import suppress
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import teendo

STORED = Path(__file__).with_name("format-1")
RULES = {game: teendo.Rules(game) for game in ("3-2-5", "532", "3-5-8", "9-5-2", "7-8")}
RULES["sevens-high"] = teendo.Rules(sevens_high=True, top_seven="S", quotas=(4, 4, 2))


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(STORED / "3-2-5", tmp_path / "set")


def relabel(path, **changes):
    table = pq.read_table(path)
    label = json.loads(table.schema.metadata[b"teendo"]) | changes
    pq.write_table(table.replace_schema_metadata({"teendo": json.dumps(label)}), path)


@pytest.mark.parametrize("name", RULES)
def test_the_same_run_still_writes_the_same_rows(name, tmp_path):
    stored = teendo.load_dataset(STORED / name)
    assert stored.rules == RULES[name]
    teendo.write_dataset(tmp_path, game=stored.rules, seed=stored.seed, deals=len(stored))
    assert pq.read_table(tmp_path).equals(pq.read_table(STORED.with_name("format-2") / name))
    written = teendo.load_dataset(tmp_path)
    for array in ("numbers", "hands", "kitty", "piles", "guaranteed", "discards"):
        assert np.array_equal(getattr(written, array), getattr(stored, array))
        assert getattr(written, array).dtype == getattr(stored, array).dtype


@pytest.mark.parametrize("name", RULES)
def test_a_set_solves_to_its_own_labels(name):
    data = teendo.load_dataset(STORED.with_name("format-2") / name)[:1]
    assert np.array_equal(teendo.solve_batch(data), data.guaranteed)
    if not data.rules.piles:
        assert np.array_equal(teendo.solve_batch(data.hands, kitty=data.kitty, game=data.rules), data.guaranteed)
    assert data.discards[0, 1] == teendo.solve(data.deals()[0], "H").discard.bits


def test_every_number_of_format_2_is_exact_in_a_float(tmp_path):
    frame = pytest.importorskip("pandas").read_parquet(
        teendo.write_dataset(tmp_path, game="532", deals=9, seed=2**62 + 1)
    )
    numbers = frame.select_dtypes("number")
    assert (numbers.to_numpy(np.float32) == numbers).all().all()
    assert set(frame["seed"]) == {str(2**62 + 1)}
    words = sum(frame[f"hand_1_{suit}"].astype("int64") * 65536**at for at, suit in enumerate("SHDC"))
    assert words.tolist() == teendo.load_dataset(tmp_path).hands[:, 1].tolist()


@pytest.mark.parametrize("name", RULES)
def test_each_row_is_the_random_deal_of_its_number(name):
    data = teendo.load_dataset(STORED / name)
    deals = [teendo.random_deal(data.rules, data.seed, number) for number in data.numbers]
    assert pq.read_table(STORED / name)["deal"].to_pylist() == list(map(str, deals))
    assert data.hands.tolist() == [[hand.bits for hand in deal.hands] for deal in deals]
    assert data.kitty.tolist() == [deal.kitty.bits for deal in deals]
    assert data.piles.shape == (len(deals), data.rules.seats, data.rules.piles, 2)
    piled = [card.bit for deal in deals for own in deal.piles for pile in own for card in pile]
    assert data.piles.ravel().tolist() == piled
    table = teendo.trump_table(deals[-1])
    assert data.guaranteed[-1].tolist() == [list(result.guaranteed) for result in table.values()]
    assert data.share[-1].tolist() == [list(result.share) for result in table.values()]


@pytest.mark.parametrize("name", RULES)
def test_one_hot_has_each_card_in_one_place(name):
    data = teendo.load_dataset(STORED / name)
    hands = data.one_hot()
    assert (hands.shape, hands.dtype) == ((len(data), data.rules.seats, len(data.cards)), np.uint8)
    assert [data.cards[at] for at in np.flatnonzero(hands[0, 1])] == list(teendo.Hand.from_bits(data.hands[0, 1]))
    assert (hands.sum(1) + data.one_hot(data.kitty) + data.one_hot(data.piles).sum((1, 2, 3)) == 1).all()


def test_arrays_go_back_into_the_solver_and_can_be_cut(folder):
    data = teendo.load_dataset(folder)
    assert (teendo.solve_batch(data.hands) == data.guaranteed).all()
    assert data.guaranteed.dtype == np.int8
    for rows in (slice(2, None), 2, np.int64(-1), [2], data.numbers > 1):
        assert data[rows].hands.tolist() == data.hands[2:].tolist()
    assert teendo.load_dataset(folder / "part-000001.parquet").numbers.tolist() == [2]
    assert repr(pickle.loads(pickle.dumps(data))) == "<Dataset of 3-2-5, seed 1, 3 deals>"
    with pytest.raises(teendo.InputError, match="takes words"):
        data.one_hot("AS")


def test_pandas_polars_and_duckdb_read_a_folder_as_it_is(tmp_path):
    duckdb, pandas, polars = map(pytest.importorskip, ["duckdb", "pandas", "polars"])
    data = teendo.load_dataset(teendo.write_dataset(tmp_path, deals=5, shard_size=2))
    expected = list(zip(range(5), (data.hands[:, 2] & 0xFFFF).tolist(), data.guaranteed[:, 1, 2].tolist(), strict=True))
    columns = ["number", "hand_2_S", "guaranteed_H_2"]
    assert list(pandas.read_parquet(tmp_path)[columns].itertuples(index=False, name=None)) == expected
    assert polars.read_parquet(tmp_path).select(columns).rows() == expected
    assert duckdb.sql(f"select {', '.join(columns)} from '{tmp_path}/*.parquet' order by number").fetchall() == expected


@pytest.mark.parametrize("lost", [0, 1])
def test_an_unfinished_set_loads_only_when_asked(folder, lost):
    (folder / f"part-00000{lost}.parquet").unlink()
    with pytest.raises(teendo.InputError, match=r"holds only \d of its 3 deals"):
        teendo.load_dataset(folder)
    data = teendo.load_dataset(folder, partial=True)
    assert (data.numbers.tolist(), data.missing) == [([2], 2), ([0, 1], 1)][lost]


def flip_a_bit(path, place=4):
    column = pq.read_metadata(path).row_group(0).column(place)
    contents = bytearray(path.read_bytes())
    contents[(column.dictionary_page_offset or column.data_page_offset) + column.total_compressed_size - 2] ^= 1
    path.write_bytes(contents)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:-20]), "part-000000.parquet is damaged"),
        (lambda path: path.write_bytes(b""), "is damaged"),
        (flip_a_bit, "part-000000.parquet is damaged"),
        (lambda path: pq.write_table(pq.read_table(path)[:1], path), "is damaged"),
        (lambda path: pq.write_table(pq.read_table(path).drop_columns("hand_1"), path), "is damaged"),
        (lambda path: pq.write_table(pa.table({"a": [1]}), path), "not a shard that teendo wrote"),
        (lambda path: shutil.copy(path, path.with_name("part-000000 (1).parquet")), "is a copy of part-000000"),
        (lambda path: relabel(path, format=3), "format 3.*upgrade"),
        (lambda path: relabel(path, seed=5), "mixes two runs"),
        (lambda path: relabel(path, options=[]), "is damaged"),
    ],
)
def test_a_spoilt_shard_is_named(folder, spoil, message):
    spoil(folder / "part-000000.parquet")
    with pytest.raises(teendo.InputError, match=message):
        teendo.load_dataset(folder)


def test_other_files_beside_the_shards_do_no_harm(folder):
    for name in ("chart.csv", ".DS_Store", "._part-000000.parquet"):
        (folder / name).write_text("x")
    assert len(teendo.load_dataset(folder)) == 3


def test_no_data_set(tmp_path):
    for path, message in [(tmp_path, "holds no shards"), (tmp_path / "no", "no data set at"), (5, "must be a path")]:
        with pytest.raises(teendo.InputError, match=message):
            teendo.load_dataset(path)


def with_a_flipped_bit(path, samples):
    whole = path.read_bytes()
    for place in random.Random(1).sample(range(len(whole)), samples):
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 1 << place % 8]) + whole[place + 1 :])
        yield place


def test_a_flipped_bit_anywhere_is_noticed(tmp_path):
    path = teendo.write_dataset(tmp_path, deals=3) / "part-000000.parquet"
    for _ in with_a_flipped_bit(path, 100):
        with pytest.raises(teendo.InputError, match="part-000000"):
            teendo.load_dataset(path)


def test_in_the_first_releases_shards_no_flipped_bit_changes_a_row_unnoticed(folder):
    path = folder / "part-000000.parquet"
    expected = pq.read_table(path)
    for place in with_a_flipped_bit(path, 200):
        with suppress(teendo.InputError):
            teendo.load_dataset(path)
            assert pq.read_table(path).equals(expected), place


@pytest.mark.parametrize("column", range(7))
def test_carrying_on_names_a_shard_with_damage_in_any_column(folder, column):
    flip_a_bit(folder / "part-000000.parquet", column)
    with pytest.raises(teendo.InputError, match=r"part-000000\.parquet is damaged"):
        teendo.write_dataset(folder, deals=3, seed=1)


def test_a_set_that_the_first_release_left_half_finished_is_carried_on(tmp_path):
    polars = pytest.importorskip("polars")
    folder = shutil.copytree(STORED / "unfinished", tmp_path / "deals")
    assert (folder / ".unfinished").stat().st_size
    assert polars.read_parquet(f"{folder}/*.parquet")["number"].to_list() == [0, 1, 2, 3]
    assert teendo.load_dataset(folder, partial=True).missing == 3
    teendo.write_dataset(folder, deals=7, seed=1)
    unbroken = teendo.load_dataset(teendo.write_dataset(tmp_path / "unbroken", deals=7, seed=1))
    assert pq.read_table(folder)["hand_0"].to_pylist() == unbroken.hands[:, 0].tolist()
    assert np.array_equal(teendo.load_dataset(folder).guaranteed, unbroken.guaranteed)
    assert len(polars.read_parquet(folder)) == 7
