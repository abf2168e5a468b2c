import pytest

import teendo
from command_line import json_lines, run


@pytest.mark.parametrize("game", teendo.GAMES)
def test_the_seed_gives_the_librarys_deals(game):
    lines = run("deal", "--game", game, "--seed", 7, "--deals", 3).stdout.splitlines()
    assert lines == [str(teendo.random_deal(game, 7, number)) for number in range(3)]


def test_without_a_seed_deals_differ():
    assert run("deal").stdout != run("deal").stdout


@pytest.mark.parametrize("command", [["solve", "--json"], ["batch", "-"]])
def test_json_carries_the_rules_down_a_pipe(command):
    dealt = run("deal", "--seed", 1, "--option", "sevens-high", "--json")
    solved = run(*command, input=dealt.stdout)
    assert json_lines(solved)[0]["options"] == {"sevens_high": True}
    assert solved.stderr == ""


def test_plain_lines_warn_when_they_lose_the_game():
    assert "--json" in run("deal", "--game", "9-5-2").stderr
    assert run("deal", "--game", "3-5-8").stderr == ""
