"""teendo rules, score, match and review."""

import json

import pytest
from click.testing import CliRunner

import teendo
from known import DEAL
from teendo_cli.main import main

NAMES = ("--players", "Asha,Bala,Chitra")


def invoke(*args, stdin=None):
    return CliRunner().invoke(main, [str(arg) for arg in args], input=stdin, catch_exceptions=False)


def said(*args, stdin=None):
    """The output, however it was wrapped."""
    result = invoke(*args, stdin=stdin)
    assert result.exit_code == 0, result.output
    return " ".join(result.output.split())


def answer(*args, stdin=None):
    return json.loads(invoke(*args, "--json", stdin=stdin).stdout)


def test_rules_follow_the_options():
    assert "someone has 50 points" in said("rules", "teen-do-paanch", "--option", "target=50")
    assert "takes the kitty, and then discards" in said("rules", "9-5-2")
    assert answer("rules", "532")["options"] == {"quotas": [5, 3, 2], "full_caught_leads": True}


def test_score_shows_the_next_quotas_and_debts():
    text = said("score", *NAMES, "6,3,1", "2 4 4")
    assert "Score 8 7 5" in text
    assert "Chitra needs 5, Asha needs 3, Bala needs 2. Chitra pulls 1 card from Bala." in text
    assert "Asha may exchange 2 cards with Chitra" in said("score", "-g", "358", *NAMES, 7, 3, 6)
    assert "Bala wins the match" in said("score", "-g", "7-8", "--players", "Asha,Bala", "7-8")


@pytest.mark.parametrize(
    "sheet",
    [
        '"Asha";"Bala";"Chitra"\r\n6;3;1\r\n;;\r\n2;4;4\r\n',
        "Hand,Asha,,Bala,Chitra\n1,6.0,,3.0,1.0\n2,2,,4,4",
        "# Sunday\nAsha Bala Chitra\n६ ३ १\n2-4-4",
    ],
)
def test_score_reads_a_sheet_with_names(sheet):
    standing = answer("score", "--file", "-", stdin=sheet)
    assert (standing["players"], standing["score"]) == (["Asha", "Bala", "Chitra"], [8, 7, 5])


@pytest.mark.parametrize("game", teendo.GAMES)
def test_a_match_ends_and_its_record_reads_back(game, tmp_path):
    match = answer("match", "--game", game, "--bots", "random", "--seed", 7, "--save", tmp_path / "m.txt")
    assert (bool(match["winners"]), match["capped"]) == (True, False)
    assert {sum(hand["tricks"]) for hand in match["hands"]} == {teendo.Rules(game).tricks}
    assert answer("score", "--record", tmp_path / "m.txt").items() <= match.items()


def test_a_match_that_does_not_end_says_so():
    result = invoke("match", "--option", "target=none", "--max-hands", 3, "--seed", 1, "--json")
    match = json.loads(result.stdout)
    assert (len(match["hands"]), match["winners"], match["capped"]) == (3, [], True)
    assert "cap of 3 hands" in result.stderr


def test_saving_does_not_replace_a_file_unasked(tmp_path):
    file = tmp_path / "m.txt"
    file.write_text("precious")
    assert (invoke("match", "--save", file).exit_code, file.read_text()) == (1, "precious")
    said("match", "--save", file, "--force")
    assert teendo.read_record(file).standing.winners


def test_review_of_a_deal():
    cards = answer("review", DEAL, "--trump", "C", "--played", "TD 8C 8D")["cards"]
    costs = [verdict.cost for verdict in teendo.review(DEAL, "C", played="TD 8C 8D").cards]
    assert [(card["card"], card["seat"], card["cost"]) for card in cards] == list(
        zip(["TD", "8C", "8D"], range(3), costs, strict=True)
    )
    ending = answer("review", "KS QH / AS QS / AH KH", "--trump", "C", "--leader", 1, "--played", "QS KH KS")
    assert [(card["seat"], card["cost"]) for card in ending["cards"]] == [(1, 2), (2, 0), (0, 0)]


def test_review_of_a_record_opens_with_the_mistakes_and_ends_with_the_score(tmp_path):
    state = teendo.play_match(seed=1, players=["[red]A", "B", "C"], max_hands=2)
    teendo.write_record(state, tmp_path / "m.txt")
    text = said("review", tmp_path / "m.txt", "--hand", 1)
    assert text.index("Mistakes, on what") < text.index("Better") < text.index("Score")
    assert text.split("Score")[1].split() == ["7", "1", "2"]
    assert "[red]A" in text
    every = invoke("review", tmp_path / "m.txt", "--all", "--json").stdout.splitlines()
    assert [(json.loads(line)["hand"], len(json.loads(line)["cards"])) for line in every] == [(1, 30), (2, 30)]


@pytest.mark.parametrize(
    ("args", "stdin", "message"),
    [
        (["rules", "bridge"], None, "unknown game 'bridge'"),
        (["score", "5,3,3"], None, "add up to 11"),
        (["score", "-"], "A,B,C\n#N/A,3,1\n2,4,4", "hand 1: A's tricks must be a whole number, not '#N/A'"),
        (["score", "-"], "", "empty"),
        (["match", "--bots", "clever"], None, "no bot 'clever'"),
        (["match", "--max-hands", "0"], None, "--max-hands"),
        (["review", DEAL], None, "say which suit is trump"),
        (["review", DEAL, "--trump", "C", "--played", "AH QC"], None, "revoke"),
        (["review", "-", "--game", "532"], "", "there are no cards here"),
        (["review", "-"], "teendo record 9", "upgrade"),
        (["review", "-"], f"deal: {DEAL}\ntrump: C\nplayed: AH QC", "line 3"),
    ],
)
def test_bad_input_gets_one_message(args, stdin, message):
    result = invoke(*args, stdin=stdin)
    assert (result.exit_code != 0, result.stdout) == (True, "")
    assert message in result.stderr
