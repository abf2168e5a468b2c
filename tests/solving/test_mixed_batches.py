import pytest

import teendo
from known import DEAL, rows
from teendo import Rules


def table_of(deal):
    return [list(result.guaranteed) for result in teendo.trump_table(deal).values()]


@pytest.mark.parametrize("threads", [1, 3])
def test_each_row_has_its_own_rules_and_discard(threads):
    games = ["3-2-5", "532", Rules("3-2-5", sevens_high=True)]
    deals = [teendo.random_deal(games[number % 3], 8, number) for number in range(30)]
    deals.append(teendo.best_discard(deals[1], "S").deal)
    calls = []
    tables = teendo.solve_batch(deals, threads=threads, progress=lambda *counts: calls.append(counts))
    assert tables.tolist() == list(map(table_of, deals))
    assert calls == sorted(calls)
    assert calls[-1] == (31, 31)


def test_seven_eight_has_two_seats():
    known = rows("seven-eight")[:4]
    tables = teendo.solve_batch([row["deal"] for row in known])
    assert tables.shape == (4, 4, 2)
    assert tables.tolist() == [table_of(row["deal"]) for row in known]
    assert teendo.solve_batch([], game="7-8").shape == (0, 4, 2)


def test_rows_that_cannot_share_an_array_are_named():
    with pytest.raises(teendo.InputError, match=r"row 1: 7-8 and row 0's 3-2-5"):
        teendo.solve_batch([DEAL, rows("seven-eight")[0]["deal"]])
    with pytest.raises(teendo.InputError, match="row 0: seat 2 must discard"):
        teendo.solve_batch(["AS / KS / QS / 2D 3D 4D 5D"], game="3-5-8")


def test_a_stopped_batch_claims_no_bounds():
    with pytest.raises(teendo.SearchStopped) as stopped:
        teendo.solve_batch([teendo.random_deal("9-5-2", 1, number) for number in range(50)], time_limit=0.02)
    assert stopped.value.lower == ()
