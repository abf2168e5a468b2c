"""Exact answers that release 2 gave on the pipe. Later releases give them too, and may add keys."""

import json
from pathlib import Path

import pytest

from command_line import json_lines, run

ROWS = [json.loads(line) for line in Path(__file__).with_name("release-2").joinpath("answers.jsonl").open()]
#: The rules that the changelog says are new.
CHANGED = {
    "a player draws": "a player may draw",
    "and hands back": "and then hands back",
    "teendo record 1\\ngame: 7-8\\n": "teendo record 1\\ngame: 7-8\\noptions: turn_at_once\\n",
}


def only_the_keys_of(old, new):
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: only_the_keys_of(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(only_the_keys_of, old, new))
    return new


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["question"].get("ask", "deal"))
def test_the_answer_is_kept(row):
    [answer] = json_lines(run("batch", "-", input=json.dumps(row["question"])))
    expected = json.dumps(row["answer"])
    for old, new in CHANGED.items():
        expected = expected if "record" in row["question"] else expected.replace(old, new)
    if "house_rules" in answer:  # More may come.
        answer["house_rules"] = answer["house_rules"][: len(row["answer"]["house_rules"])]
    if row["question"].get("ask") == "view" and answer["next"]:  # A forgotten card is a further choice.
        answer["next"]["choices"] = [choice for choice in answer["next"]["choices"] if not choice.startswith("?")]
    assert only_the_keys_of(row["answer"], answer) == json.loads(expected)
