"""A value of the wrong type is bad input like any other."""

from functools import reduce

import numpy as np
import pytest

import teendo

DEAL = "KS QH / AS QS / AH KH"
WRONG = {
    "object": object(),
    "class": int,
    "fraction": 1.5,
    "huge": 10**5000,
    "list of huge": [10**5000] * 3,
    "deep list": reduce(lambda inner, _: [inner], range(100_000), []),
    "array": np.zeros((2, 2)),
}
CALLS = {
    "deal": lambda value: teendo.solve(value, "S"),
    "trump": lambda value: teendo.solve(DEAL, value),
    "game": lambda value: teendo.solve(DEAL, "S", game=value),
    "leader": lambda value: teendo.solve(DEAL, "S", leader=value),
    "played": lambda value: teendo.solve(DEAL, "S", played=value),
    "threads": lambda value: teendo.solve(DEAL, "S", threads=value),
    "hand": teendo.Hand,
    "bits": teendo.Hand.from_bits,
    "suit": teendo.Hand("AS").of_suit,
    "state": lambda value: teendo.bot_action(value, teendo.BOTS["random"]),
    "owed": lambda value: teendo.Standing.start().after((5, 3, 2), owed=value),
}


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize("value", WRONG)
def test_a_wrong_type_gets_one_short_line(call, value):
    with pytest.raises(teendo.InputError, match=r"\A.{10,200}\Z"):
        CALLS[call](WRONG[value])


@pytest.mark.parametrize("path", ["a\0b", "a" * 100_000, "", b"deals"], ids=["nul", "long", "empty", "bytes"])
def test_an_impossible_path_is_refused(path):
    with pytest.raises(teendo.InputError, match="must be a path"):
        teendo.load_dataset(path)
