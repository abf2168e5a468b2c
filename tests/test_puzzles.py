"""Puzzles, checked with the public solver, and the level that a child can beat."""

import datetime
import json
import random

import pytest

import teendo
from command_line import ask, run

SEEDS = [(game, seed) for game in teendo.GAMES for seed in (1, 2)]


def start_of(found):
    deal = teendo.parse_deal(found["deal"], found["game"])
    return teendo.Position.start(deal, found["trump"], leader=found["leader"], played=found["played"])


@pytest.mark.parametrize(("game", "seed"), SEEDS)
def test_only_the_answer_works_and_its_cards_are_equals(game, seed):
    found = ask("puzzle", game=game, seed=seed)
    position, seat = start_of(found), found["seat"]
    values = teendo.card_values(position)
    assert position.to_play == seat
    assert [card for card in values if values[card].guaranteed[seat] >= found["need"]] == found["answer"]
    assert len(found["answer"]) < len(values)
    order, answer = position.ranking, teendo.Hand(found["answer"])
    [suit] = {order.suit_of(card) for card in answer}
    low, *_, high = sorted([order.rank_of(card) for card in answer] * 2)
    live = [*position.trick, *(card for hand in position.hands for card in hand)]
    assert {card for card in live if order.suit_of(card) == suit and low <= order.rank_of(card) <= high} == set(answer)


@pytest.mark.parametrize(("game", "seed"), SEEDS)
def test_the_solution_makes_it_and_every_other_card_is_refuted(game, seed):
    puzzle = teendo.puzzle(game, seed)
    for card in puzzle.position.legal - puzzle.answer:
        end, slip = puzzle.after([card])
        assert slip == len(puzzle.position.played)
        assert end.won[puzzle.seat] + end.deal.tricks - sum(end.won) < puzzle.need
    tried, position = [], puzzle.position
    while position.won[puzzle.seat] < puzzle.need:
        tried.append(puzzle.solution[len(position.played) - len(puzzle.position.played)])
        position, slip = puzzle.after(tried)
        assert slip is None
    assert position.played == (*puzzle.position.played, *puzzle.solution)
    with pytest.raises(teendo.InputError, match="the puzzle is over"):
        puzzle.after([*tried, "AS"])


@pytest.mark.parametrize("seed", range(4))
def test_natural_players_miss_it(seed):
    found = ask("puzzle", seed=seed)
    view = teendo.tell(found["deal"], found["trump"], played=found["played"]).view()
    assert teendo.BOTS["rules"](view, random.Random(0)).card not in found["answer"]


def test_a_date_has_one_puzzle_for_everyone():
    found = json.loads(run("puzzle", "--date", "2027-01-31", "--json").stdout)
    assert found == json.loads(run("puzzle", "--seed", "20270131", "--json").stdout)
    assert (found["deal"], found["answer"], found["grade"]) == (
        "87.J.AKQ8.K98 QT.AT7.T.AQJT AKJ9.KQ98.J9.",
        ["QC", "JC", "TC"],
        "medium",
    )
    assert abs(datetime.date.fromisoformat(str(ask("puzzle")["seed"])) - datetime.date.today()).days <= 1
    for fields, words in ({"date": "soon"}, "a date is written"), ({"date": "2027-01-31", "seed": 1}, "not both"):
        with pytest.raises(teendo.InputError, match=words):
            ask("puzzle", **fields)


def test_the_command_keeps_the_answer_back_and_shows_a_refutation():
    puzzle = teendo.puzzle(seed=1)
    wrong = min(puzzle.position.legal - puzzle.answer)
    assert "The answer" not in run("puzzle", "--seed", "1").stdout
    assert f"The answer is {next(iter(puzzle.answer)).symbol}" in run("puzzle", "--seed", "1", "--answer").stdout
    assert f"{wrong.symbol} lets it slip" in run("puzzle", "--seed", "1", "--try", wrong).stdout


def test_a_quota_that_is_out_of_reach_still_has_a_puzzle():
    puzzle = teendo.puzzle(teendo.Rules(quotas="0,0,10"), 1)
    assert teendo.solve(puzzle.position).guaranteed[puzzle.seat] == puzzle.need


def test_the_novice_is_well_below_the_beginner():
    result = teendo.play_duplicate("3-2-5", ["novice", "beginner"], deals=30, seed=1, debts=False, threads=1)
    assert result.interval[0][1] < 0
