import pytest

from command_line import json_lines, run
from known import DEAL

QUICK = ("--samples", 40, "--seed", 1)


def test_a_players_screen_has_the_best_call_the_losses_and_the_chance_of_the_quota():
    arguments = ["trump", "AS KS 7S AH 9C", *QUICK]
    text, (best, second, *_) = run(*arguments).stdout, json_lines(run(*arguments, "--json"))[0]["choices"]
    rows = [line.split() for line in text.splitlines()]
    assert "Best: ♠ spades." in text
    assert ["♠", "spades", f"{best['tricks']:.2f}", f"{best['makes_quota']:.0%}"] in rows
    assert any(f"{best['points'] - second['points']:.2f}" in row for row in rows)
    assert f"Dealer can then expect {best['tricks_by_seat'][2]:.1f} tricks" in text
    assert "interval" not in text


def test_the_statistics_are_behind_a_flag():
    text = " ".join(run("trump", "AS KS 7S AH 9C", *QUICK, "--stats", "--method", "open").stdout.split())
    assert "95% interval Safe In reach" in text
    assert "From 40 deals, seed 1" in text
    assert "as if everyone could see every card" in text


def test_with_too_little_done_there_is_no_answer_yet():
    arguments = ["trump", "AKQ72.K94.AT63.J852", "--method", "open", "--time-limit", "1e-6"]
    text = run(*arguments).stdout
    assert "No answer yet" in text
    assert "Best" not in text
    assert json_lines(run(*arguments, "--json"))[0]["ready"] is False


def test_trump_as_json():
    (answer,) = json_lines(run("trump", "7S 8H 8D 8C 9H", "--samples", 200, "--seed", 1, "-o", "sevens-high", "--json"))
    assert (answer["game"], answer["options"], answer["samples"]) == ("3-2-5", {"sevens_high": True}, 200)
    assert answer["best"] in "SHDC"
    assert answer["defer"] == (answer["choices"][0]["action"] == "defer")
    assert len(answer["choices"]) == 5


def test_typing_and_a_record_give_the_same_advice(tmp_path):
    record = tmp_path / "hand.txt"
    record.write_text(f"deal: {DEAL}\ntrump: C\nplayed: AH 9H 7H TH")
    typed = json_lines(run("advise", DEAL.split()[1], "-t", "C", "--played", "AH", *QUICK, "--json"))
    assert typed == json_lines(run("advise", record, "--at", "9H", *QUICK, "--json"))
    assert json_lines(run("advise", "-", *QUICK, "--json", input=record.read_text()))[0]["best"] == "JH"


def test_equal_cards_are_one_row():
    assert "All the same: J♥ 10♥." in run("advise", "AKJ87.JT..QJ8", "-t", "C", "--played", "AH", *QUICK).stdout


def test_full_caught_shows_the_points():
    text = run("advise", "AKQJT.AK.A.A8", "-g", "532", "-t", "H", "--seat", 1, "--sand", "9S 7D", *QUICK).stdout
    assert "Best: full caught in spades." in text
    assert "+7.00" in text


def test_review_tells_a_mistake_from_bad_luck():
    mistake = ("review", DEAL, "-t", "C", "--played", "AH 9H 7H TH JH 8H")
    assert "Q♥ was better. Q♥ wins this trick for certain" in " ".join(run(*mistake).stdout.split())
    assert "was better" not in " ".join(run(*mistake, "--exact-only").stdout.split())
    (answer,) = json_lines(run("review", DEAL, "-t", "S", "--played", "AC", "--json"))
    assert [made["action"] for made in answer["decisions"] if made["unlucky"]] == ["AC"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["trump", "AS KS"], "called on 5 cards"),
        (["trump", "AS KS 7S AH 9C", "--samples", "0"], "samples must be"),
        (["advise", "missing.txt"], "missing.txt: No such file"),
        (["advise", "-", "--at", "QS"], "'QS' is not in hand 1"),
        (["advise", "-", "--hand", "2"], "hand 2 has no cards"),
        (["advise", "AKJ87.J9..QJ8", "--up", "lots"], "one number for each of the 3"),
        (["advise", "AKJ87.J9..QJ8", "-t", "C", "--event", "\x1b[2J"], r"event '\x1b[2J'"),
    ],
)
def test_bad_input_gets_one_message(arguments, message):
    result = run(*arguments, input=f"deal: {DEAL}\ntrump: C")
    assert result.exit_code != 0
    assert message in result.stderr


@pytest.mark.parametrize(
    ("arguments", "heading"),
    [
        ([], "Caller (seat 0), quota 5,"),
        (["-o", "owing-tricks", "--event", "0: owe to 1"], "Caller (seat 0), needs 6,"),
        (["-o", "owing-tricks", "--event", "1: owe to 0"], "Caller (seat 0), needs 4,"),
    ],
)
def test_a_trick_owed_changes_what_the_seat_needs(arguments, heading):
    assert heading in run("advise", "Q9.AKT.T.AKT9", "-t", "C", "--seat", 0, *arguments, *QUICK).stdout
