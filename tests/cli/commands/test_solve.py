import pytest
from click.testing import CliRunner

import teendo
from command_line import json_lines, run
from known import DEAL, rows
from teendo_cli.main import main


def words(result):
    return " ".join(result.stdout.split())


def test_the_table_in_json():
    [answer] = json_lines(run("solve", DEAL, "--json"))
    guaranteed = {trump: result["guaranteed"] for trump, result in answer["trumps"].items()}
    assert guaranteed == {"S": [4, 5, 0], "H": [4, 0, 0], "D": [2, 0, 6], "C": [5, 3, 0]}
    assert (answer["game"], answer["quotas"], answer["best_trump"]) == ("3-2-5", [5, 3, 2], "H")


def test_the_table_for_players():
    lines = run("solve", DEAL, "--players", "Asha,Bala,Chitra").stdout.splitlines()
    assert lines[:4] == [
        "Call clubs.",
        "Asha is sure of the 5 needed.",
        "Bala is sure of the 3 needed.",
        "Chitra needs 2 and is sure of none; the rest depends on how the others play.",
    ]
    assert len(lines) <= 24
    assert not [line for line in lines if "share" in line or "at most" in line]
    shown = words(run("solve", DEAL, "--details"))
    assert "♠ spades guaranteed 4 (-1) 5 (+2) 0 (-2) at most 5 6 1 share 4.3 5.3 0.3" in shown
    assert "need not add up to 10" in shown


def test_the_call_is_a_trump_that_is_sure_of_the_quota_or_else_the_best_share():
    assert words(run("solve", DEAL)).startswith("Call clubs.")
    for quotas in ("4,4,2", "6,2,2"):
        assert words(run("solve", DEAL, "--option", f"quotas={quotas}")).startswith("Call hearts")


@pytest.mark.parametrize(
    ("trump", "outlook"),
    [("S", ["depends", "sure", "short"]), ("D", ["short", "short", "sure"]), ("C", ["sure", "sure", "depends"])],
)
def test_each_seats_outlook(trump, outlook):
    [answer] = json_lines(run("solve", DEAL, "-t", trump, "--json"))
    assert answer["outlook"] == outlook


def test_help_starts_with_the_three_main_commands():
    listed = run("--help").stdout.split("Start here:")[1].split("\n\n")[0]
    assert [line.split()[0] for line in listed.strip().splitlines()] == ["solve", "trump", "bench"]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("solve -g 9", "9-5-2"), ("solve -o sev", "sevens-high"), ("match --bots ex", "expert"), ("sim", "simulate")],
)
def test_shell_completion(typed, offered):
    env = {"_TEENDO_COMPLETE": "bash_complete", "COMP_WORDS": f"teendo {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert f"plain,{offered}" in CliRunner().invoke(main, env=env, prog_name="teendo").stdout


@pytest.mark.parametrize("kitty", [True, False])
def test_a_stopped_table_names_the_trump_of_its_bounds(kitty):
    deal = teendo.random_deal("3-5-8", 1)
    text = str(deal) if kitty else " ".join(map(str, deal.hands))
    result = run("solve", text, "--time-limit", "1e-9", "--threads", "1", "--table-mb", "3")
    assert "with spades as trump, guaranteed tricks by seat" in result.stderr


def test_card_values():
    row = rows("cards")[0]
    arguments = ["solve", row["deal"], "--trump", row["trump"], "--played", row["played"]]
    [answer] = json_lines(run(*arguments, "--json"))
    assert {key: answer[key] for key in row} == row
    assert "A♣ 4 (-1) 2 (-1) 2 (=) 2.7 best" in words(run(*arguments, "--details"))


def test_an_ending_has_no_quota_marks():
    shown = words(run("solve", "KS QH / AS QS / AH KH", "--trump", "C", "--details"))
    assert "guaranteed 0 0 0 at most 2 2 2" in shown
    assert "needs" not in shown


def test_a_finished_hand_has_no_card_table():
    shown = words(run("solve", "KS / AS / AH", "--trump", "C", "--played", "KS AS AH"))
    assert "won by Second" in shown
    assert "to play" not in shown


def test_a_deal_may_come_any_way(tmp_path):
    file = tmp_path / "deal.txt"
    file.write_text(DEAL.replace(" ", "\r\n"), encoding="utf-16", newline="")
    by_card = [" ".join(hand) for hand in teendo.parse_deal(DEAL).hands]
    ways = [DEAL.split(), by_card, ["--file", file], [file], ["-"], []]
    assert {run("solve", *way, input=DEAL).stdout for way in ways} == {run("solve", DEAL).stdout}


def test_flags_win_over_a_json_question():
    question = f'{{"deal": "{DEAL}", "trump": "H", "leader": 1}}'
    [answer] = json_lines(run("solve", "--json", "--trump", "S", input=question))
    assert (answer["trump"], answer["leader"]) == ("S", 1)


def test_labels_name_the_players_and_stay_text():
    shown = run("solve", "[red]A\x1bc: KS\nBala: AS\nChitra: AH").stdout
    assert "[red]A\\x1bc leads" in shown
    assert "\x1b" not in shown


def test_a_terminal_without_symbols_gets_letters():
    assert "S Q 9 S A K J 8 7" in words(run("solve", DEAL, charset="ascii"))
    assert "QS is twice" in run("solve", "Q" + DEAL, charset="ascii").stderr


def test_no_color():
    terminal = {"FORCE_COLOR": "1", "TERM": "xterm", "NO_COLOR": None}
    assert "\x1b[31m" in run("solve", DEAL, env=terminal).stdout
    assert "\x1b[31m" not in run("solve", DEAL, env=terminal | {"NO_COLOR": "1"}).stdout


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--trump", "dog"], "unknown trump"),
        (["--trump", ""], "unknown trump"),
        (["--played", "AH"], "say which suit is trump"),
        (["--leader", "3"], "0, 1 or 2"),
        (["--players", "Asha,Bala"], "needs 3 players"),
        (["--option", "game=532"], "no option 'game'"),
        (["--time-limit", "0"], "above zero"),
        (["--threads", "0"], "threads"),
    ],
)
def test_bad_flags(flags, cause):
    result = run("solve", DEAL, *flags)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert cause in result.stderr
