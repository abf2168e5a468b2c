from statistics import fmean

import pytest

import teendo
from command_line import json_lines, run

MINE = "K7.AKT8.AT8.8"


@pytest.mark.parametrize("hand", [MINE, "K7.KT8.AT8.8"])
def test_small_cards_in_the_play(hand):
    view = teendo.make_view(hand, trump="H", played="AH xH xH")
    assert (view.seat, str(view.hand)) == (0, "K7.KT8.AT8.8")
    assert sorted(way.played[1:] for way in view.ways) == [("7H", "9H"), ("9H", "7H")]


def test_the_advice_is_the_mean_over_the_ways():
    view = teendo.make_view(MINE, trump="H", played="AH xH xH AD xD ?")
    advice = teendo.advise(view, samples=6000, seed=1)
    parts = [teendo.advise(way, samples=1000, seed=1) for way in view.ways]
    assert len(parts) > 1
    assert advice["KS"].tricks == pytest.approx(fmean(part["KS"].tricks for part in parts), abs=0.08)
    assert advice.best in view.legal
    assert "taken to be one of these" in advice.notes[0]


def test_the_seat_is_asked_for_only_if_small_cards_hide_it():
    with pytest.raises(teendo.InputError, match="say which seat"):
        teendo.make_view("K.AKT8.AT8.8", trump="H", played="xS xS xS")
    assert teendo.make_view("K.AKT8.AT8.8", trump="H", played="xS xS xS", seat=2).played[2] == "9S"


def test_a_card_seen_to_move_is_not_played_by_the_other_seat():
    events = ["0: pull 8C from 1", "0: return 9H"]
    view = teendo.make_view(MINE, trump="S", played="AH xH xH", events=events, seat=0)
    assert [way.played for way in view.ways] == [("AH", "9H", "7H")]


def test_small_cards_in_ones_own_hand():
    view = teendo.make_view("Kx.AKTx.ATx.x", trump="H")
    assert view.note == "Your small cards are taken to be 7♠ 7♥ 8♦ 8♣."
    later = teendo.make_view("Kx.AKTx.ATx.x", trump="H", played="9S AS TS JS 8S", seat=0)
    assert list(later.hand.of_suit("S")) == ["KS"]


def test_sixteen_cards_and_piles():
    assert teendo.make_view("K83.AQ72.KJ94.QT652", trump="S", played="AH xH xH").game == "3-5-8"
    table = "QS(?) TD(?) JC(?) AC(?) KD(?) / 9S(?) KH(?) AD(?) 8D(?) QC(?)"
    view = teendo.make_view("AS KS 7S AH 9C", game="7-8", trump="S", face_up=table, played="AH xH")
    assert {way.played[1] for way in view.ways} == {"9H", "8H"}


@pytest.mark.parametrize(
    ("hand", "played", "message"),
    [("K7.KT8.AT8.8", "AH xH xH KH xH", "small hearts"), ("K?.AKT8.AT8.8", "", "name each of your own cards")],
)
def test_refusals(hand, played, message):
    with pytest.raises(teendo.InputError, match=message):
        teendo.make_view(hand, trump="H", played=played)


def test_the_command():
    [answer] = json_lines(run("advise", MINE, "-t", "H", "--played", "xS QS", "--samples", 40, "--json"))
    assert (answer["seat"], answer["best"]) == (2, "KS")
