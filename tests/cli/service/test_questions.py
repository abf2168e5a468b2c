"""Questions as phones, chats and word processors leave them."""

import pytest

from command_line import json_lines, run

DEAL = "KS QH / AS QS / AH KH"
QUICK = ("--seat", 0, "--samples", 1, "--seed", 1, "--json")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"{{“deal”: “{DEAL}”}}", "curly quotes (column 2)"),
        (f'{{"deal": "{DEAL}",}}', "take out the comma"),
        (f'{{"deal":\xa0"{DEAL}"}}', "no-break one (column 9)"),
        (f'{{"deal": "{DEAL}", "Trump": "S", "trump": "H"}}', "named 'trump', and they disagree"),
    ],
)
def test_damaged_json_is_refused_with_its_cause(line, cause):
    (answer,) = json_lines(run("batch", input=line))
    assert cause in answer["error"]


def test_a_code_fence_is_skipped_and_a_switch_may_be_a_word():
    typed = run("batch", input=f'```json\n{{"deal": "{DEAL}", "trump": "Spades.", "selfish": "Yes"}}\n```\n')
    assert (typed.exit_code, typed.output) == (0, run("batch", "--trump", "S", "--selfish", input=DEAL).output)


def test_a_hands_number_takes_nothing_from_its_tricks():
    (standing,) = json_lines(run("score", "--json", "-", input="Hand,A,B,C\n1.0,6.0,3.0,1.0"))
    assert standing["score"] == [6, 3, 1]
    assert "not -6" in run("score", "-", input="Hand,A,B,C\n1,-6,3,1").stderr


def test_tricks_down_may_have_a_long_dash():
    def advice(up):
        return run("advise", "Q9.AKT9.T.AKT9", "-t", "C", "--event", "0: pull 9H from 1", "--up", up, *QUICK).output

    assert advice("+1,–1,0") == advice("+1,-1,0")
    assert '"choices"' in advice("+1,–1,0")


def test_an_id_has_the_same_limit_in_csv_as_in_json():
    (answer,) = json_lines(run("batch", input=f"id,deal\n{'x' * 1_001},{DEAL}"))
    assert "at most 1,000 characters" in answer["error"]


@pytest.mark.parametrize("around", ["```json\n%s\n```\n", "// from the app\n%s"])
def test_solve_reads_json_in_a_fence_or_under_a_comment(around):
    question = f'{{\n"deal": "{DEAL}",\n"trump": "C"\n}}'
    assert run("solve", "--json", input=around % question).stdout == run("solve", DEAL, "-t", "C", "--json").stdout
