"""Every writer meets a full disk, a kill and a rival. Each leaves the old file whole, and says what happened."""

import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import teendo
from command_line import on_unix, run, started
from teendo_cli.commands import match

pytestmark = on_unix

#: Written by the first release, and never rewritten. Bala is to play in the second hand.
SAVED_MATCH = Path(__file__).parent / "play" / "saved-1" / "match.txt"
STORED_SET = Path(__file__).parents[1] / "data" / "format-1" / "3-2-5"
ENDLESS = ("match", "-o", "target=none", "--bots", "rules", "--seed", "1", "--max-hands", "10000")
FAULTS = {
    "full disk": "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))",
    "kill": "import os; os.fsync = lambda _: os.kill(os.getpid(), 9)",
}
SHORT_CHART = "import teendo; teendo.TrumpChart.to_csv = lambda _: 'hand,best\\n' * 9"
WRITERS = {
    "play": "main(['play', '--resume', 'old.txt', '--as', 'Asha'])",
    "play --save": "main(['play', '--save', 'old.txt', '--force'])",
    "match": "main(['match', '--save', 'old.txt', '--force'])",
    "chart": f"{SHORT_CHART}; main(['chart', {str(STORED_SET)!r}, '--out', 'old.txt'])",
    "write_record": "import teendo; teendo.write_record(teendo.play_match(), 'old.txt')",
}


@pytest.fixture(autouse=True)
def old(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "XDG_CONFIG_HOME", "APPDATA"):
        monkeypatch.setenv(name, str(tmp_path))
    return Path(shutil.copy(SAVED_MATCH, tmp_path / "old.txt"))


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("writer", WRITERS)
def test_a_write_that_is_cut_short_leaves_the_old_file(writer, fault, old):
    script = f"from teendo_cli.main import main; {FAULTS[fault]}; {WRITERS[writer]}"
    done = subprocess.run([sys.executable, "-B", "-c", script], input="", capture_output=True, text=True)
    assert old.read_bytes() == SAVED_MATCH.read_bytes()
    if fault == "kill":
        assert done.returncode == -signal.SIGKILL
    else:
        assert (done.returncode, list(old.parent.iterdir())) == (1, [old])
        assert done.stderr.endswith("cannot write 'old.txt': File too large\n")
    assert "You are Bala" in run("play", "--resume", old, input="").stdout  # No lock outlives its process.


def test_a_match_saved_by_the_first_release_goes_on_in_its_own_file(old):
    before = teendo.read_record(old)
    card = before.legal[0]
    shown = run("play", "--resume", old, input=f"{card}\n").stdout
    assert "You are Bala, against Asha and Chitra (random,rules)" in shown
    assert teendo.read_record(old).position.played[len(before.position.played)] == card.card
    assert old.read_text().endswith("\n# you: Bala\n# bots: random,rules\n")


def test_while_a_match_is_played_every_other_writer_is_refused(old, monkeypatch):
    monkeypatch.setattr("teendo.core.files._PATIENCE", 0.02)
    (old.parent / "link.txt").symlink_to(old)
    rivals = [
        ("play", "--resume", old),
        ("play", "--resume", "link.txt"),
        ("play", "--save", old, "--force"),
        ("match", "--save", old, "--force"),
        ("chart", STORED_SET, "--out", old),
    ]
    with started("play", "--resume", old) as first:
        first.stdout.readline()
        for rival in rivals:
            result = run(*rival, input="")
            assert (result.exit_code, "is in use by another teendo" in result.stderr) == (1, True), rival
        with pytest.raises(teendo.InputError, match="in use"):
            teendo.write_record(teendo.GameState.start(), old)
        assert run("play", "--resume", old, "--save", "copy.txt", input="").exit_code == 0
        assert "The match is saved" in first.communicate("quit\n")[0]
    assert old.read_bytes() == SAVED_MATCH.read_bytes()
    assert sorted(path.name for path in old.parent.iterdir()) == ["copy.txt", "link.txt", "old.txt"]


def test_a_file_that_an_editor_changed_is_not_written_over(old):
    card = teendo.read_record(old).legal[0]
    with started("play", "--resume", old) as player:
        player.stdout.readline()
        old.write_text("my notes")
        shown = player.communicate(f"{card}\nsave new.txt\nquit\n")[0]
    assert "changed by another program" in " ".join(shown.split())
    assert "--resume new.txt" in shown
    assert (old.read_text(), card.card in teendo.read_record("new.txt").position.played) == ("my notes", True)


def test_two_matches_cannot_share_a_new_file_and_a_kill_leaves_finished_hands():
    with started(*ENDLESS, "--save", "new.txt") as first:
        wait_until(lambda: list(Path().glob(".new.txt*.lock")))
        assert "in use by another teendo" in run("match", "--save", "new.txt").stderr
        wait_until(Path("new.txt").exists)
        first.kill()
    assert teendo.read_record("new.txt").standing.hands


@pytest.mark.parametrize(
    ("hands", "fault", "status"), [(2, "KeyboardInterrupt", 130), (0, "KeyboardInterrupt", 130), (2, "KeyError", 1)]
)
def test_an_unfinished_match_keeps_its_finished_hands(hands, fault, status, old, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(match, "SAVE_SECONDS", 1e9)
    bot = f"def bot(view, rng):\n    if sum(view.score) == {10 * hands}: raise {fault}\n    return view.legal[0]"
    Path("tired.py").write_text(bot)
    result = run("match", "--bots", "tired.py:bot", "--save", old, "--force")
    assert result.exit_code == status
    if hands:
        assert "Saved 2 finished hands in" in result.stderr
        assert len(teendo.read_record(old).standing.hands) == 2
    else:
        assert old.read_bytes() == SAVED_MATCH.read_bytes()


def test_records_written_at_once_never_mix(old):
    matches = [teendo.play_match(seed=seed, max_hands=1) for seed in range(4)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda match: teendo.write_record(match, old), matches * 5))
    assert teendo.read_record(old) in matches
    assert list(old.parent.iterdir()) == [old]


def test_a_file_keeps_its_mode_and_a_chart_may_go_to_a_device(old):
    old.chmod(0o640)
    teendo.write_record(teendo.GameState.start(), old)
    assert old.stat().st_mode & 0o777 == 0o640
    assert run("chart", STORED_SET, "--out", os.devnull).exit_code == 0
