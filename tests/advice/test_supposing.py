import pytest

import teendo
from command_line import json_lines, run
from teendo.advice.policy import fast_hand
from teendo.advice.sampler import Reader, Sampler
from teendo.deals.conditions import read_where

VIEW = teendo.make_view("AKJ87.J9..QJ8", trump="C", played="AH")


def length(word, suit):
    return len(teendo.Hand.from_bits(word).of_suit(suit))


def test_both_ways_of_drawing_keep_the_conditions_even_through_a_hidden_discard():
    view = teendo.make_view("K83.AQ72.KJ94.QT652", trump="S")
    sampler = Sampler(view, read_where("2: 5 S, 2-3 C, 3H; 1: no AS, 0-1 D", view.rules).facts)
    read = Reader(view, sampler, fast_hand(view), 1).draw("", range(300))
    for deals in read, sampler.evenly(1, "", range(50)):
        for (_, second, dealer), _, _ in deals.samples:
            assert (length(dealer, "S"), length(dealer, "C") in (2, 3), length(second, "D") <= 1) == (5, True, True)
            assert dealer & teendo.Card("3H").bit
            assert not second & teendo.Card("AS").bit


def test_the_compiled_drawing_is_even_under_conditions():
    view = teendo.make_view("AKJ87.J9..QJ8", trump="C")  # The caller on lead has nothing to read.
    sampler = Sampler(view, read_where("1: 3+ H", view.rules).facts)
    drawn = Reader(view, sampler, fast_hand(view), 1).draw("", range(4000)).samples
    three = Sampler(view, read_where("1: 3 H", view.rules).facts).placings.total / sampler.placings.total
    assert sum(length(sample.hands[1], "H") == 3 for sample in drawn) / 4000 == pytest.approx(three, abs=0.03)


@pytest.mark.parametrize("method", ["playouts", "open"])
def test_a_condition_moves_the_advice(method):
    few, many = (
        teendo.advise(VIEW, where=where, method=method, samples=200, seed=1) for where in ("0: 0 C", "0: AC KC TC 9C")
    )
    assert few.choices[0].tricks_by_seat[0] + 1 < many.choices[0].tricks_by_seat[0]
    assert few.notes[0] == "Supposing that seat 0 has no clubs."


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("0: AH", "A♥ has been played"),
        ("2: AS", "no deal fits what seat 1 holds and has seen, as this cannot be true: seat 2 has A♠"),
        ("0: 2+ S; 2: 2+ S", r"\(the unseen cards include 3 spades\)"),
        ("1: 4 S", "seat 1 has 4 spades"),
        (lambda deal: True, "only plain lengths"),
    ],
)
def test_impossible_conditions(where, message):
    with pytest.raises(teendo.InputError, match=message):
        teendo.advise(VIEW, where=where)


def test_a_seat_that_showed_out_cannot_be_given_the_suit():
    view = teendo.make_view("AKJ87.J9..QJ8", trump="C", played="AH 9H 8D KH")
    with pytest.raises(teendo.InputError, match="did not follow hearts"):
        teendo.advise(view, where="2: QH")


def test_the_command():
    flags = "--trump", "C", "--played", "AH", "--samples", 50, "--where", "dealer: no H", "--json"
    [answer] = json_lines(run("advise", "AKJ87.J9..QJ8", *flags))
    assert "Supposing that seat 2 has no hearts." in answer["notes"]
