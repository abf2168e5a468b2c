"""record-1/ holds a match of each game as the first release wrote it. The files must never be changed."""

from pathlib import Path

import pytest

import teendo

SCORES = {"3-2-5": (2, 14, 4), "532": (17, 18, 25), "3-5-8": (-6, -1, 7), "9-5-2": (6, 2, -8), "7-8": (-5, 5)}


@pytest.mark.parametrize(("game", "score"), SCORES.items())
def test_a_stored_match_opens_with_its_score_and_its_seed(game, score):
    state = teendo.read_record(Path(__file__).with_name("record-1") / f"{game}.txt")
    assert (state.game, state.standing.score) == (game, score)
    first, _ = next(state.history(1))
    assert first.deal == teendo.random_deal(state.rules, state.seed)


def test_a_stored_match_with_a_waived_pull_opens():
    state = teendo.read_record(Path(__file__).with_name("record-2") / "3-2-5.txt")
    assert [str(action) for _, action in state.history(2)][1:2] == ["pass"]
    assert state.standing.number == 3
