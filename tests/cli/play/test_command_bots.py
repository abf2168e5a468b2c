"""Bots that are programs of their own."""

import json
import shlex
import subprocess
import sys

import pytest

import teendo
from command_line import run
from teendo_cli.commands import own_bots

FIRST_LEGAL = """
import json, sys
for line in sys.stdin:
    print(json.dumps({"action": json.loads(line)["view"]["legal"][0]}), flush=True)
"""


def command(*words):
    return "cmd:" + (subprocess.list2cmdline if sys.platform == "win32" else shlex.join)([sys.executable, *words])


@pytest.fixture
def duplicate(tmp_path):
    def play(source, *flags):
        (script := tmp_path / "my bot.py").write_text(source)
        return run("match", "--duplicate", "--bots", f"{command(str(script))},random", "--seed", 1, "--json", *flags)

    return play


@pytest.mark.parametrize("game", ["3-2-5", "3-5-8", "7-8"])
def test_a_program_scores_as_the_same_function_does(duplicate, game):
    expected = teendo.play_duplicate(game, [lambda view, rng: view.legal[0], "random"], deals=3, seed=1)
    assert json.loads(duplicate(FIRST_LEGAL, "--deals", 3, "--game", game).stdout)["up"] == list(expected.up)


def test_each_worker_starts_its_own(duplicate, monkeypatch):
    monkeypatch.setattr("teendo.bots.duplicate.WORTH_WORKERS", 0)
    alone, shared = (json.loads(duplicate(FIRST_LEGAL, "--deals", 6, "--threads", n).stdout) for n in (1, 2))
    assert alone["up"] == shared["up"]


def test_the_pipe_is_itself_such_a_bot():
    bots = f"{command('-m', 'teendo_cli', 'batch', '-')},random"
    assert json.loads(run("match", "--bots", bots, "--deals", 3, "--seed", 1, "--json").stdout)["up"][0] > 0


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("raise SystemExit(3)", "it ended with status 3"),
        ("input(); print('hello \\x1b[2J')", r"it answered 'hello \x1b[2J'"),
        ("input(); print('[1]')", "it answered '[1]'"),
        ("""input(); print('{"action": "take"}')""", "broke the rules"),
        ("while True: print('x' * 1000, end='')", "it answered 'xxx"),
        ("import time; time.sleep(60)", "no answer came in 0.5 s"),
    ],
)
def test_a_program_that_fails_is_named_with_the_cause_and_the_seed(duplicate, monkeypatch, source, cause):
    monkeypatch.setattr(own_bots, "PATIENCE", 0.5 if "sleep" in source else 60)
    result = duplicate(source)
    assert result.exit_code == 1
    assert cause in result.stderr
    assert "my bot.py" in result.stderr
    assert result.stderr.endswith("add --seed 1\n")


@pytest.mark.parametrize(("name", "cause"), [("cmd:", "name a program"), ("cmd:no-such-bot", "cannot start the bot")])
def test_a_program_that_cannot_start(name, cause):
    result = run("match", "--duplicate", "--bots", f"{name},random")
    assert result.exit_code == 1
    assert cause in result.stderr
