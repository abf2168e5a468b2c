import pytest

import teendo
from command_line import json_lines, run
from known import DEAL

BLURRED = "Qx.AKT.T.AKTx AKJxx.Jx..QJx T.Qxx.AKQJxx."


def test_when_every_filling_agrees_the_answer_is_exact():
    found = teendo.solve_range(BLURRED, "C")
    assert (found.fillings, found.exhaustive, found.cases) == (18, True, ())
    assert found.result == teendo.solve(BLURRED, "C") == teendo.solve(DEAL, "C")
    assert found.cards["xS"][0] == teendo.card_values(DEAL, "C")["9S"].guaranteed


def test_otherwise_the_range_and_the_cards_that_settle_it():
    found = teendo.solve_range("...x ...x .A..", "S")
    assert (found.lower, found.upper, found.result) == ((0, 0, 0), (1, 1, 0), None)
    assert found.cases == (({"9C": 0}, {}, (1, 0, 0)), ({"9C": 1}, {}, (0, 1, 0)))
    with pytest.raises(teendo.InputError, match="turns on 9♣: the guaranteed tricks by seat are 0 to 1, 0 to 1, 0"):
        teendo.solve("...x ...x .A..", "S")


def test_it_can_matter_which_small_card_was_played():
    found = teendo.solve_range("97... 8.A.. ..AK.", "C", played="xS")
    assert [(dict(case.tricks), case.guaranteed) for case in found.cases] == [
        ({"9S": 1}, (2, 0, 0)),
        ({"9S": None}, (0, 2, 0)),
    ]


@pytest.mark.parametrize("seed", range(8))
def test_the_real_deal_is_in_its_range_and_in_its_case(seed):
    deal = teendo.random_deal(seed=seed)
    found, real = teendo.solve_range(str(deal).translate(str.maketrans("987", "xxx")), "S"), teendo.solve(deal, "S")
    assert all(low <= own <= high for low, own, high in zip(found.lower, real.guaranteed, found.upper, strict=True))
    true = [case.guaranteed for case in found.cases if all(c in deal.hands[seat] for c, seat in case.holders.items())]
    assert true == [real.guaranteed] if found.cases else found.result == real


def test_a_sample_of_the_fillings_is_never_called_exact():
    found = teendo.solve_range("AKQJT987.AK.. ? ?", "S")
    assert (found.lower, found.upper, found.exhaustive, found.result) == ((10, 0, 0), (10, 0, 0), False, None)


def test_the_command():
    [exact] = json_lines(run("solve", BLURRED, "-t", "C", "--json"))
    assert (exact["deal"], exact["guaranteed"]) == (BLURRED, [5, 3, 0])
    [spread] = json_lines(run("solve", "...x ...x .A..", "--json"))
    assert ("guaranteed" in spread["trumps"]["S"], spread["trumps"]["S"]["settled_by"]) == (False, ["9C"])
    assert spread["trumps"]["H"]["guaranteed"] == [0, 0, 1]
    assert "Second had 9♣" in run("solve", "...x ...x .A..", "-t", "S").stdout
    assert "needs every card named" in run("solve", BLURRED, "--selfish").stderr


def test_a_deal_that_can_be_worked_out_gets_the_whole_answer():
    flags = "-t", "C", "--selfish", "--json"
    assert json_lines(run("solve", "Q9.AKT.T.AKT9 AKJ87.J9..QJ8 ?", *flags)) == json_lines(run("solve", DEAL, *flags))


def test_all_the_cards_played_need_no_deal():
    played = " ".join(teendo.line_of_play(DEAL, "C").played)
    assert json_lines(run("solve", "-t", "C", "--played", played, "--json", input=""))[0]["deal"] == DEAL
