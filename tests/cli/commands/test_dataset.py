import csv
import json
import re
import signal
import subprocess
import sys
import time

import pexpect
import pyarrow.parquet as pq
import pytest

import teendo
from command_line import on_unix, run, started
from teendo_cli import progress


def arguments(out, deals=100_000):
    return ["dataset", "--game", "325", "--deals", str(deals), "--seed", "2", "--shard-size", "4", "--out", str(out)]


def wait_for_shards(folder, count):
    deadline = time.monotonic() + 60
    while len(list(folder.glob("*.parquet"))) < count:
        assert time.monotonic() < deadline
        time.sleep(0.005)


def assert_carries_on(folder):
    """To keep the test short, the run is carried on only a little past where it ended."""
    held = len(teendo.load_dataset(folder, partial=True))
    assert json.loads(run(*arguments(folder, held + 10), "--json").stdout)["solved"] == 10
    unbroken = teendo.write_dataset(folder.with_name("unbroken"), deals=held + 10, seed=2)
    assert pq.read_table(folder).equals(pq.read_table(unbroken))


def test_a_second_writer_is_refused_and_kill_9_loses_nothing(tmp_path):
    with started(*arguments(tmp_path / "set")) as process:
        wait_for_shards(tmp_path / "set", 2)
        second = run(*arguments(tmp_path / "set"))
        process.kill()
    assert second.exit_code == 1
    assert "another process is writing" in second.stderr
    assert_carries_on(tmp_path / "set")


@on_unix
def test_a_terminal_shows_rate_and_time_left_until_ctrl_c(tmp_path):
    command = ["-m", "teendo_cli", *arguments(tmp_path / "set")]
    with pexpect.spawn(sys.executable, command, encoding="utf-8", env={"TERM": "xterm"}, timeout=60) as terminal:
        terminal.expect(r"of 100,000 deals, [\d,.]+ a second, .*\d:\d\d:\d\d left")
        wait_for_shards(tmp_path / "set", 1)
        terminal.kill(signal.SIGINT)
        terminal.expect(pexpect.EOF)
    assert terminal.exitstatus == 130
    assert "run the same command to carry on" in terminal.before
    assert "Traceback" not in terminal.before
    assert_carries_on(tmp_path / "set")


@on_unix
def test_a_write_that_the_system_cuts_short(tmp_path):
    run(*arguments(tmp_path / "set", 8))
    limited = "import resource, teendo_cli.main as m; resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999)); m.main()"
    result = subprocess.run(
        [sys.executable, "-B", "-c", limited, *arguments(tmp_path / "set")], capture_output=True, text=True
    )
    assert result.returncode == 1
    assert re.fullmatch(r"Error: cannot write \S+part-000002.parquet: File too large. .*carry on.\n", result.stderr)
    assert_carries_on(tmp_path / "set")


def test_a_log_gets_lines_of_progress_and_a_rerun_has_nothing_to_do(tmp_path, monkeypatch):
    monkeypatch.setattr(progress, "LOG_SECONDS", 0)
    first, again = (run(*arguments(tmp_path, 9), "-o", "sevens-high") for _ in range(2))
    assert re.search(r"^4 of 9 deals, [\d,.]+ a second, 0:00:\d\d left$", first.stderr, re.MULTILINE)
    assert "holds 9 deals of 3-2-5 (Teen Do Paanch), sevens_high, seed 2.\nSolved 9 in" in first.stdout
    assert again.stdout.endswith("There was nothing left to solve.\n")
    other = run(*arguments(tmp_path, 9))
    assert other.exit_code == 1
    assert "holds a different run" in other.stderr
    assert "carry on" not in other.stderr


def test_the_rate_leaves_out_what_was_there_before(monkeypatch):
    now, rate = [100.0], progress.Rate()
    monkeypatch.setattr(progress.time, "monotonic", lambda: now[0])
    rate(5000, 9000)
    now[0] += 10
    rate(5400, 9000)
    assert str(rate) == "5,400 of 9,000 deals, 40 a second, 0:01:30 left"


def test_the_chart_as_csv(tmp_path):
    folder = teendo.write_dataset(tmp_path / "set", deals=6, shard_size=4)
    (folder / "part-000001.parquet").unlink()
    result = run("chart", folder, "--out", tmp_path / "chart.csv")
    assert "unfinished: it lacks 2 deals" in result.stderr
    assert "under 100 samples" in result.stderr
    with (tmp_path / "chart.csv").open() as file:
        rows = {row["hand"]: row for row in csv.DictReader(file)}
    assert len(rows) == 142_506
    deal = teendo.random_deal(seed=0, number=0)
    packets = (" ".join(list(deal.hands[0])[start : start + 5]) for start in range(6))
    row, table = next(rows[hand] for hand in packets if rows[hand]["samples"] == "1"), teendo.trump_table(deal)
    assert [float(row[suit]) for suit in table] == pytest.approx([each.share[0] for each in table.values()], abs=1e-4)
    assert float(row[row["best"]]) == max(float(row[call]) for call in teendo.TrumpChart.calls)
    assert row["S_error"] == ""
    assert set(next(row for row in rows.values() if row["samples"] == "0").values()) - rows.keys() == {"", "0"}


def test_the_chart_needs_a_data_set(tmp_path):
    result = run("chart", tmp_path / "nothing", "--out", tmp_path / "chart.csv")
    assert (result.exit_code, result.stderr) == (1, f"Error: there is no data set at {tmp_path / 'nothing'}\n")
    assert not (tmp_path / "chart.csv").exists()


@on_unix
def test_a_ctrl_c_that_lands_in_a_finalizer_still_ends_the_run(tmp_path):
    program = (
        "import pyarrow.parquet as pq, signal\n"
        "def once(writer):\n"
        "    del pq.ParquetWriter.__del__\n"
        "    signal.raise_signal(signal.SIGINT)\n"
        "pq.ParquetWriter.__del__ = once\n"
        "from teendo_cli.__main__ import start; start()"
    )
    command = [sys.executable, "-c", program, *arguments(tmp_path / "set")]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr.startswith("Interrupted.")) == (130, True)
