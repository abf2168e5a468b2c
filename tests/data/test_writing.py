import errno
import os
import sys

import pyarrow.parquet as pq
import pytest

import teendo
from teendo.data import shards

RUN = {"deals": 22, "seed": 3, "shard_size": 5}


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    return pq.read_table(teendo.write_dataset(tmp_path_factory.mktemp("unbroken"), deals=22, seed=3, threads=1))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_many_deals_at_once_are_the_random_deals():
    run = shards.Run(teendo.Rules(), seed=2**63 - 1, deals=10**12, shard_size=300)
    dealt = shards.deal_shard(run, 999_999)
    deals = [teendo.random_deal(seed=run.seed, number=number) for number in run.numbers(999_999)]
    assert dealt.texts == list(map(str, deals))
    assert dealt.words.tolist() == [[hand.bits for hand in deal.hands] for deal in deals]


def test_only_what_is_lacking_is_solved(tmp_path, unbroken):
    teendo.write_dataset(tmp_path, **RUN)
    (tmp_path / "part-000001.parquet").unlink()
    (tmp_path / ".unfinished").write_bytes(b"PAR1 and no more")
    kept = {path: path.stat().st_ino for path in tmp_path.glob("*.parquet")}
    calls = []
    teendo.write_dataset(tmp_path, deals=22, seed=3, progress=lambda *call: calls.append(call))
    assert (calls[0], calls[-1], calls) == ((17, 22), (22, 22), sorted(calls))
    assert kept == {path: path.stat().st_ino for path in kept}
    assert not (tmp_path / ".unfinished").exists()
    assert pq.read_table(tmp_path).equals(unbroken)


@pytest.mark.parametrize("first", [7, 10])
def test_more_deals_add_to_a_set(tmp_path, unbroken, first):
    teendo.write_dataset(tmp_path, **RUN | {"deals": first})
    teendo.write_dataset(tmp_path, **RUN)
    assert pq.read_table(tmp_path).equals(unbroken)
    assert len(teendo.load_dataset(tmp_path)) == 22


def test_a_stopped_run_can_be_finished_or_settled_for(tmp_path, unbroken):
    stop = teendo.Stop()
    with pytest.raises(teendo.SearchStopped, match="was stopped with 10 of 22 deals written"):
        teendo.write_dataset(tmp_path, **RUN, stop=stop, threads=1, progress=lambda done, _: done > 10 and stop.set())
    teendo.write_dataset(tmp_path, **RUN | {"deals": 10})
    assert teendo.load_dataset(tmp_path).missing == 0
    teendo.write_dataset(tmp_path, **RUN)
    assert pq.read_table(tmp_path).equals(unbroken)


def test_the_time_limit_is_for_the_whole_run(tmp_path):
    with pytest.raises(teendo.SearchStopped, match=r"time limit of 0\.1 s with .* of 1,000,000 deals"):
        teendo.write_dataset(tmp_path, deals=1_000_000, shard_size=2, time_limit=0.1)


def test_a_full_disk_leaves_only_whole_shards(tmp_path, unbroken, monkeypatch):
    def fsync(_):
        if len(list(tmp_path.glob("*.parquet"))) == 2:
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        with pytest.raises(OSError, match=r"No space left.*part-000002"):
            teendo.write_dataset(tmp_path, **RUN)
    assert sorted(contents(tmp_path).keys() - {".lock"}) == ["part-000000.parquet", "part-000001.parquet"]
    teendo.write_dataset(tmp_path, **RUN)
    assert pq.read_table(tmp_path).equals(unbroken)


@pytest.mark.parametrize(
    ("other", "message"),
    [
        ({"seed": 4}, "different run: 3-2-5 with seed 3, not 3-2-5 with seed 4"),
        ({"game": "532"}, "different run"),
        ({"game": teendo.Rules(sevens_high=True)}, r"not 3-2-5 \(sevens_high\)"),
        ({"deals": 6}, "longer run, with deals up to 7"),
        ({"shard_size": 4}, "has shards of 5 deals"),
    ],
)
def test_another_run_is_refused_and_nothing_is_lost(tmp_path, other, message):
    before = contents(teendo.write_dataset(tmp_path, **RUN | {"deals": 7}))
    with pytest.raises(teendo.InputError, match=message):
        teendo.write_dataset(tmp_path, **RUN | other)
    assert contents(tmp_path) == before


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(teendo.InputError, match=r"other files, such as 'notes\.txt'"):
        teendo.write_dataset(tmp_path, deals=1)
    with pytest.raises(teendo.InputError, match="is a file"):
        teendo.write_dataset(tmp_path / "notes.txt", deals=1)
    assert contents(tmp_path) == {"notes.txt": b"mine"}


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ({"deals": 0}, "deals must be"),
        ({"deals": 1e3}, "deals must be"),
        ({"deals": 10**11}, "larger shard_size"),
        ({"seed": None}, "seed must be"),
        ({"shard_size": 0}, "shard_size must be"),
        ({"game": "bridge"}, "unknown game"),
        ({"progress": 1}, "progress must be"),
        ({"threads": 0}, "threads must be"),
        ({"out": ""}, "out must be"),
        ({"scheduler": 8786}, "scheduler must be"),
        ({"scheduler": ""}, "scheduler must be"),
        ({"scheduler": "tls://127.0.0.1:1"}, "needs certificates"),
        ({"scheduler": "tcp://127.0.0.1:abc"}, "scheduler must be"),
        ({"scheduler": "127.0.0.1:99999"}, "scheduler must be"),
        ({"scheduler": "foo://127.0.0.1:1"}, "scheduler must be"),
        ({"scheduler": 8786, "threads": 2}, "workers' own threads"),
    ],
)
def test_bad_arguments(tmp_path, bad, message):
    if "scheduler" in bad:
        pytest.importorskip("distributed")
    with pytest.raises(teendo.InputError, match=message):
        teendo.write_dataset(**{"out": tmp_path / "new", "deals": 1} | bad)


@pytest.mark.parametrize(("module", "extra"), [("pyarrow.parquet", "data"), ("distributed", "dask")])
def test_a_missing_extra_is_named(tmp_path, monkeypatch, module, extra):
    monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.delitem(sys.modules, "teendo.data.cluster", raising=False)
    with pytest.raises(teendo.MissingExtraError, match=rf"\[{extra}\]"):
        teendo.write_dataset(tmp_path, deals=1, scheduler=object())
