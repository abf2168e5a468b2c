"""Records and score sheets as phones type them, and with names and sizes that nobody expects."""

import io
from itertools import count

import pytest

import teendo
from known import DEAL
from teendo import InputError, parse_record


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Game: “532”.", "game: 532"),
        ("Players: A, B, and C", "players: A, B, C"),
        ("Options: Quotas=4–4–2, owing–tricks.", "options: quotas=4,4,2, owing_tricks"),
        ("Players：A，B，C\nTricks: 5, 3, 2.", "players: A, B, C\ntricks: 5 3 2"),
        ("players: A, B, C\nup: B: −1, A = +1, C 0.", "players: A, B, C\nup: 1 -1 0"),
        (f"```text\nDeal: {DEAL}\nTrump: Clubs.\n```", f"deal: {DEAL}\ntrump: C"),
        (f"deal: {DEAL} # Sunday\u2028trump: C", f"deal: {DEAL}\ntrump: C"),
    ],
)
def test_a_record_may_be_typed_on_a_phone(typed, meant):
    assert teendo.read_record(io.BytesIO(typed.encode())) == parse_record(typed) == parse_record(meant)


@pytest.mark.parametrize("names", [("1", "2", "3"), ("Ann–Marie", "Raj ❤️", "K. P."), ("A", "A=", "A 5")])
def test_a_record_reads_back_whatever_the_names(names):
    state = teendo.play_match(seed=1, players=names, max_hands=2)
    assert parse_record(teendo.format_record(state)) == state


def test_a_name_that_a_record_would_change_is_refused():
    with pytest.raises(InputError, match="cannot contain '：'"):
        teendo.GameState.start(players=["A：", "B", "C"])


def test_a_long_line_is_refused_but_a_long_comment_is_not():
    with pytest.raises(InputError, match="line 2: the line is too long"):
        parse_record("game: 532\nplayers: a" + "\u0301\u0316" * 500_000)
    assert parse_record("game: 532 #" + "x" * 50_000).game == "532"


@pytest.mark.parametrize("row", [count(), {5, 3, 2}, [10**5000, 0, 0]], ids=["endless", "unordered", "huge"])
def test_a_row_that_is_no_hand_is_refused(row):
    with pytest.raises(InputError, match="is not one hand's tricks"):
        teendo.keep_score([row])


def test_what_is_no_file_is_refused():
    closed = io.BytesIO()
    closed.close()
    with pytest.raises(InputError, match="an open file is needed"):
        teendo.read_record(closed)
    with pytest.raises(InputError, match="an open file is needed"):
        list(teendo.read_lines("deals.txt"))
    with pytest.raises(InputError, match="must be a path"):
        teendo.read_record("a\0b")
    with pytest.raises(InputError, match="must be a path"):
        teendo.write_record(teendo.GameState.start(), "a\0b")


def test_the_first_named_hand_may_share_a_line_with_the_keyword():
    hands = "Bala: AKJ87.J9..QJ8\nAsha: Q9.AKT.T.AKT9\nChitra: T.Q87.AKQJ98."
    state = teendo.parse_record(f"players: Asha, Bala, Chitra\ndeal: {hands}")
    assert str(state.deal) == "Q9.AKT.T.AKT9 AKJ87.J9..QJ8 T.Q87.AKQJ98."
