"""Conditions with "or", shapes and results, and endings."""

from collections import Counter
from math import comb, prod

import pytest

import teendo
from command_line import json_lines, run
from teendo.deals.conditions import read_where


def lengths(deal, seat=0):
    return [len(deal.cards_of(seat).of_suit(suit)) for suit in teendo.SUITS]


def shape(deal, seat=0):
    return sorted(lengths(deal, seat), reverse=True)


MEANINGS = {
    "0: 5+ any suit": lambda deal: shape(deal)[0] >= 5,
    "0: void in any suit": lambda deal: 0 in lengths(deal),
    "caller has a singleton in some suit": lambda deal: 1 in lengths(deal),
    "0: 4-3-2-1": lambda deal: shape(deal) == [4, 3, 2, 1],
    "0 is 2-3-2-3": lambda deal: shape(deal) == [3, 3, 2, 2],
    "0: 3=3=2=2": lambda deal: lengths(deal) == [3, 3, 2, 2],
    "0: 4 or more S or 4+ H, AC": lambda deal: max(lengths(deal)[:2]) >= 4 and "AC" in deal.hands[0],
    "0: 4+ S AH or no C": lambda deal: (lengths(deal)[0] >= 4 and "AH" in deal.hands[0]) or not lengths(deal)[3],
    "0: AS or 1: KS, QS": lambda deal: ("AS" in deal.hands[0] or "KS" in deal.hands[1]) and "QS" in deal.hands[1],
    "somebody: AS KS": lambda deal: any(teendo.Hand("AS KS") <= hand for hand in deal.hands),
    "everybody: 2+ S": lambda deal: min(lengths(deal, seat)[0] for seat in range(3)) >= 2,
    "nobody: no S or 5+ any suit": lambda deal: all(lengths(deal, s)[0] and shape(deal, s)[0] < 5 for s in range(3)),
    "everyone: 4-3-2-1 or 3-3-2-2": lambda deal: all(shape(deal, s) in ([4, 3, 2, 1], [3, 3, 2, 2]) for s in range(3)),
}


@pytest.mark.parametrize("where", MEANINGS)
def test_conditions_mean_what_they_say(where):
    assert all(MEANINGS[where](teendo.random_deal(seed=1, number=number, where=where)) for number in range(10))
    conditions, met = read_where(where, teendo.Rules()), []
    for deal in (teendo.random_deal(seed=2, number=number) for number in range(200)):
        held = [
            (deal.hands[place].bits & cards).bit_count() in range(a, b + 1)
            for (place, cards, a, b), _ in conditions.facts
        ]
        met.append(all(held) and conditions.passed_by(deal))
        assert met[-1] == MEANINGS[where](deal)
    assert any(met)


def test_a_deal_that_fits_twice_over_is_no_likelier():
    deals = (teendo.random_deal(seed=1, number=number, where="0: AS or AH") for number in range(1000))
    both = sum(teendo.Hand("AS AH") <= deal.hands[0] for deal in deals)
    assert both == pytest.approx(1000 * comb(28, 8) / (comb(30, 10) - comb(28, 10)), abs=40)  # 184, or else 310.


def test_each_order_of_a_shape_comes_as_often_as_it_should():
    drawn = Counter(tuple(lengths(teendo.random_deal(seed=1, number=n, where="0: 7-1-1-1"))) for n in range(400))
    ways = {order: prod(map(comb, (8, 8, 7, 7), order)) for order in drawn}
    assert len(drawn) == 4
    assert all(drawn[order] == pytest.approx(400 * ways[order] / sum(ways.values()), abs=30) for order in drawn)


def test_rare_shapes_are_counted_and_not_waited_for():
    deal = teendo.random_deal("3-5-8", seed=1, where="0: 13-3-0-0; 1: 12+ in any suit")
    assert (shape(deal), shape(deal, 1)[0] >= 12) == ([13, 3, 0, 0], True)


RESULTS = {
    "caller is sure of exactly five": lambda result: result.guaranteed[0] == 5,
    "0: sure of 7 tricks": lambda result: result.guaranteed[0] >= 7,
    "1: sure of at most 1, not short": lambda result: result.guaranteed[1] <= 1 and result.at_most[1] >= 3,
    "nobody is short": lambda result: "short" not in result.outlook,
    "0: depends; 1: sure or 2: sure": lambda result: result.outlook[0] == "depends" and "sure" in result.outlook,
    "everybody: sure of 2": lambda result: min(result.guaranteed) >= 2,
}


@pytest.mark.parametrize("where", RESULTS)
def test_conditions_on_the_result(where):
    for number in range(3):
        assert RESULTS[where](teendo.solve(teendo.random_deal(seed=1, number=number, where=where, trump="D"), "D"))
        results = teendo.trump_table(teendo.random_deal(seed=1, number=number, where=where)).values()
        most = max(result.guaranteed[0] for result in results)
        assert all(RESULTS[where](result) for result in results if result.guaranteed[0] == most)


@pytest.mark.parametrize("game", teendo.GAMES)
def test_endings(game):
    rules = teendo.Rules(game)
    for tricks in range(1, rules.tricks):
        deal = teendo.random_deal(game, 1, tricks=tricks)
        assert (deal.tricks, deal.kitty, teendo.parse_deal(str(deal), game)) == (tricks, teendo.Hand(), deal)
        assert not rules.piles or len(deal.hands[0]) in (tricks, 4, 5)
    assert teendo.random_deal(game, 1, tricks=rules.tricks) == teendo.random_deal(game, 1)
    deal = teendo.random_deal(game, 1, tricks=6, trump="C", where="1: sure of exactly 4, 2 trumps, 2+ any suit")
    assert (deal.tricks, teendo.solve(deal, "C").guaranteed[1]) == (6, 4)


@pytest.mark.parametrize(
    ("where", "settings", "message"),
    [
        ("0: 9+ any suit", {}, "this cannot be true: seat 0 has a suit with 9 or more cards"),
        ("0: 5 S, 4-3-2-1", {}, "cannot be true together with the other conditions: seat 0 has the shape 4-3-2-1"),
        ("0: 4-4-3-2", {}, "that shape has 13 cards, and seat 0 is dealt 10"),
        ("0: no AS or KS", {}, "could mean neither"),
        ("0: sure of 11", {}, "only 10 tricks"),
        ("0: AS or", {}, "write a length"),
        ("0: " + " or ".join(["AS"] * 21), {}, "at most 20"),
        ("nobody is short", {"tricks": 4}, "an ending has no quotas"),
        ("sand: AS", {"tricks": 4, "game": "532"}, "an ending has no sand"),
        ("sand: sure", {"game": "532"}, "the sand takes no tricks"),
        (None, {"tricks": 11}, "tricks must be a whole number from 1 to 10"),
    ],
)
def test_refusals(where, settings, message):
    with pytest.raises(teendo.InputError, match=message):
        teendo.random_deal(where=where, **settings)


def test_what_is_too_rare_is_refused_with_how_rare_it_looked(monkeypatch):
    monkeypatch.setattr("teendo.solving.to_order.PATIENCE", 0.03)
    message = (
        r"none of 60 deals fitted, so probably fewer than 1 in 20 do.* \d+ on 'seat 0 is sure of 5 or more tricks'"
    )
    with pytest.raises(teendo.InputError, match=message):
        teendo.random_deal(seed=1, where="0: sure of 5; 1: sure of 6", trump="S")
    with pytest.raises(teendo.SearchStopped, match="time limit"):
        teendo.random_deal(where="nobody: 2+ any suit", time_limit=0.01)


def test_simulate_honours_conditions_on_the_cards_and_refuses_those_on_the_result():
    seen = []
    where = ["1: 4-3-2-1 or 6+ any suit", lambda deal: seen.append(shape(deal, 1)) or True]
    simulation = teendo.simulate("AKJ87.J9..QJ8 ? ?", "S", where=where, samples=30, seed=1)
    assert simulation.conditions == ("seat 1 has the shape 4-3-2-1 or seat 1 has a suit with 6 or more cards",)
    assert len(seen) >= 30
    assert all(own == [4, 3, 2, 1] or own[0] >= 6 for own in seen)
    with pytest.raises(teendo.InputError, match="works only in teendo deal and random_deal"):
        teendo.simulate(where="nobody is short")


def test_advise_takes_only_what_can_be_counted():
    view = teendo.make_view("AKJ87.J9..QJ8", trump="C")
    assert "seat 1 has 3 spades; seat 1 has no hearts" in teendo.advise(view, where="1: 3=0=7=0", samples=20).notes[0]
    with pytest.raises(teendo.InputError, match="advise takes"):
        teendo.advise(view, where="1: AH or KH")


def test_a_player_may_bear_one_of_the_new_words():
    facts, tests = read_where("Nobody: AS; Tom or Jerry: AH", teendo.Rules(), ["A", "Nobody", "Tom or Jerry"])
    assert ([fact.text for fact in facts], tests) == (["seat 1 has A♠", "seat 2 has A♥"], ())


def test_the_command_deals_endings_that_go_down_a_pipe():
    order = "--game", "3-5-8", "--tricks", 4, "--trump", "hearts", "--where", "0: sure of exactly 3"
    [answer] = json_lines(run("batch", "-", input=run("deal", *order, "--json").stdout))
    assert (answer["guaranteed"][0], answer["trump"]) == (3, "H")
    assert "--json" in run("deal", *order, "--seed", 1).stderr


def test_a_seed_keeps_its_deal_under_conditions():
    dealt = {
        "3-2-5": "AKJ7.AJ.T8.KT Q8.KT9.AQ9.Q9 T9.Q87.KJ.AJ8",
        "3-5-8": "AQ72.A83.KJ82.QJ543 K6543.T764.AT543.T6 JT98.K52.Q76.AK9872 .QJ9.9.",
        "7-8": "TS AH JH KD 9C QC(AS) 9D(JC) QH(7S) KC(8H) KS(AC) / QS 8S JD TD TC AD(9S) 7H(8C) TH(8D) JS(KH) QD(9H)",
    }
    assert {game: str(teendo.random_deal(game, 1, 2, where="0: 4+ S, AH; 1: 0-2 C")) for game in dealt} == dealt
