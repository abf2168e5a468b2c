import json
import signal
import sys

import pytest

import teendo
from command_line import on_unix, run, started

BOTS = """\
def first(view, rng):
    print("thinking")
    return view.legal[0]

def crashes(view, rng):
    return 1 / 0

def leaves(view, rng):
    raise SystemExit(0)

def revokes(view, rng):
    return list(view.hand)[0] if view.phase == "play" else view.legal[0]

def forgets(view, rng):
    pass

number = 3
"""


@pytest.fixture(autouse=True)
def own_module(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(BOTS)
    (tmp_path / "broken.py").write_text("def bot(:\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("mine", None)


def test_duplicate_json_is_the_librarys_result():
    answer = json.loads(run("match", "--bots", "rules,random", "--deals", 4, "--seed", 1, "--json").stdout)
    result = teendo.play_duplicate("3-2-5", "rules,random", deals=4, seed=1)
    assert (answer["game"], answer["hands_played"], answer["up"]) == ("3-2-5", 12, list(result.up))
    assert answer["interval"] == [list(pair) for pair in result.interval]


def test_duplicate_says_what_it_shows():
    assert "rules is stronger" in run("match", "-g", "7-8", "--bots", "rules,random", "--deals", 12, "--seed", 1).stdout
    assert "do not tell" in run("match", "--bots", "random", "--deals", 2).stdout


@pytest.mark.parametrize("name", ["mine:first", "mine.py:first"])
def test_an_own_bot_plays_and_what_it_prints_stays_out_of_the_json(name):
    result = run("match", "--bots", f"{name},random", "--deals", 2, "--json")
    assert json.loads(result.stdout)["bots"] == [name, "random", "random"]
    assert "thinking" in result.stderr


@pytest.mark.parametrize(
    ("bots", "words"),
    [
        ("mine:crashes", "ZeroDivisionError: division by zero (mine.py, line 6). To repeat this, add --seed 1"),
        ("mine:leaves", "SystemExit"),
        ("mine:revokes", "the bot mine:revokes broke the rules: trick"),
        ("mine:forgets", "the bot mine:forgets returned None"),
        ("mine:number", "mine has no function number"),
        ("absent:bot", "No module named 'absent'"),
        ("absent.py:bot", "No such file"),
        ("broken:bot", "SyntaxError"),
        ("mine:", "MODULE:FUNCTION"),
        ("clever", "there is no bot 'clever'"),
        ("", "not 0"),
    ],
)
@pytest.mark.parametrize("mode", [[], ["--duplicate"]])
def test_a_faulty_bot_gets_one_line(bots, words, mode):
    result = run("match", "--bots", bots, "--seed", 1, *mode)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert words in result.stderr


@pytest.mark.parametrize("arguments", [["--duplicate", "--save", "x.txt"], ["--no-debts"], ["--time-limit", 3]])
def test_options_of_the_other_mode_are_refused(arguments):
    assert run("match", *arguments).exit_code == 2


@on_unix
def test_ctrl_c_gives_the_result_so_far():
    with started("match", "--bots", "mine:first,random", "--deals", "100000", "--json") as process:
        for _ in range(200):  # Several deals' worth of decisions.
            process.stderr.readline()
        process.send_signal(signal.SIGINT)
        out, errors = process.communicate(timeout=30)
    assert process.returncode == 130
    assert f"Interrupted after {json.loads(out)['deals']} of 100,000" in errors
