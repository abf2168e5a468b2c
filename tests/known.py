"""Known answers, from the files in reference/."""

import json
from pathlib import Path

DEAL = "Q9.AKT.T.AKT9 AKJ87.J9..QJ8 T.Q87.AKQJ98."


def rows(name):
    text = (Path(__file__).parent / "reference" / f"{name}.jsonl").read_text(encoding="utf-8")
    return [json.loads(line) for line in text.split("\n") if line]
