from dataclasses import replace

import pytest

import teendo
from command_line import json_lines, run
from teendo_cli.commands.bench import PUBLISHED_MS


def test_json_has_each_game_asked_for_and_counts_the_same_deals():
    (answer,) = json_lines(run("bench", "--game", "325", "--game", "7-8", "--deals", 20, "--threads", 2, "--json"))
    assert [(speed["game"], speed["deals"], speed["threads"]) for speed in answer["games"]] == [
        ("3-2-5", 20, 2),
        ("7-8", 20, 2),
    ]
    for speed in answer["games"]:
        assert 0 < speed["median_ms"] <= speed["p95_ms"] <= speed["worst_ms"]
        assert speed["nodes_per_second"] > speed["tables_per_second"] > 0


def test_the_table_names_the_cpu_path():
    output = run("bench", "--game", "532", "--deals", 3).stdout
    assert f"CPU path: {teendo.measure_speed(deals=1).cpu_path}" in output
    assert "532" in output


def test_a_bad_count_is_named():
    result = run("bench", "--deals", 0)
    assert result.exit_code == 1
    assert "deals must be" in result.stderr


@pytest.mark.parametrize(
    ("slower", "words"), [(1, "about as fast"), (2, "0.5 times as fast"), (0.4, "2.5 times as fast")]
)
def test_the_usual_deals_are_compared_with_the_published_figures(monkeypatch, slower, words):
    speed = replace(teendo.measure_speed(deals=1), median_ms=slower * PUBLISHED_MS["3-2-5"])
    monkeypatch.setattr(teendo, "measure_speed", lambda *_, **__: speed)
    assert f"this machine is {words}" in run("bench", "--game", "3-2-5").stdout
    assert "this machine" not in run("bench", "--game", "3-2-5", "--deals", 1).stdout


def test_every_game_has_a_published_figure():
    assert PUBLISHED_MS.keys() == set(teendo.GAMES)
