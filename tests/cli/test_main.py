import builtins
import os

import pytest

import teendo
from command_line import run, started
from teendo_cli.__main__ import start
from teendo_cli.main import main


def test_version():
    assert run("--version").stdout == f"teendo {teendo.__version__}\n"


@pytest.mark.parametrize("name", main.list_commands(None))
def test_every_command_is_listed_and_has_examples(name):
    assert f"  {name} " in run("--help").stdout
    assert run(name, "--help").stdout.count(f"teendo {name}") > 1


def test_an_unknown_command_lists_the_real_ones():
    result = run("slove")
    assert result.exit_code == 2
    assert "solve" in result.stderr


def test_a_missing_file_is_one_line(tmp_path):
    result = run("solve", "--file", tmp_path / "nothing.txt")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr == f"Error: {tmp_path / 'nothing.txt'}: No such file or directory\n"


def test_a_closed_pipe_is_silent():
    with started("deal", "--deals", "1000000") as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(30), process.stderr.read()) == (141, "")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk_is_one_line():
    with open("/dev/full", "w") as full, started("deal", "--seed", "1", stdout=full) as process:
        assert (process.wait(30), process.stderr.read()) == (1, "Error: No space left on device\n")


def test_ctrl_c_while_loading_leaves_no_traceback(monkeypatch):
    def interrupted(*arguments):
        monkeypatch.undo()
        raise KeyboardInterrupt

    monkeypatch.setattr(builtins, "__import__", interrupted)
    with pytest.raises(SystemExit, match="130"):
        start()
