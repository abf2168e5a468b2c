"""Questions as phones, chats and word processors leave them."""

import pytest

from command_line import json_lines, run

DEAL = "KS QH / AS QS / AH KH"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"{{“deal”: “{DEAL}”}}", "curly quotes (column 2)"),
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
