"""`why`, and the reviews that follow a hand and a match."""

import pytest

import teendo
from command_line import run

RECORD = """players: Asha, Bala, Chitra
seed: 1
deal: Q9.AKT.T.AKT9 AKJ87.J9..QJ8 T.Q87.AKQJ98.
trump: C
played: AH 9H 7H TH JH
"""


@pytest.fixture
def said(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def play(*lines, record=RECORD, name="Chitra"):
        (tmp_path / "old.txt").write_text(record)
        arguments = "--resume", "old.txt", "--as", name, "--save", "game.txt"
        return " ".join(run("play", *arguments, input="\n".join(lines) + "\n").stdout.split())

    return play


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("hint", "Best: Q♥. Q♥ wins this trick for certain"),
        ("why", "Best: Q♥. Q♥ wins this trick for certain"),
        ("why 8h", "Better: Q♥. Q♥ wins this trick for certain"),
        ("why not 8", "Better: Q♥."),
        ("why qh", "Nothing is clearly better"),
        ("why AD", "Play one of Q♥ 8♥"),
        ("why me", "is not a move here"),
    ],
)
def test_why(said, line, words):
    assert words in said(line)


def test_the_last_hand_of_a_match_is_followed_by_your_mistakes_and_habits(said):
    end = teendo.play_match(teendo.Rules("3-2-5", rounds=1), "random", seed=2, players=["Asha", "Bala", "Chitra"])
    *_, (before, action) = end.history()
    name = before.standing.players[before.player]
    text = said(str(action), "why", record=teendo.format_record(before), name=name)
    assert f"{name}'s mistakes, on what could be known" in text
    assert text.split("Costliest habit")[1].split()[1:3] == [name, "3"]
    assert "nothing to advise on" in text
