"""The policy's five styles, and how deals are seated with them."""

from array import array
from collections import Counter
from math import fsum

import pytest

import teendo
from random_play import after_cards
from teendo.advice.evaluators import Playouts
from teendo.advice.methods import method_for
from teendo.advice.policy import fast_hand
from teendo.advice.race import Race
from teendo.advice.sampler import WORDS_A_DEAL, Deals
from teendo.solving.limits import Limits

SEATINGS = 25


def seated(deals, seating):
    """Return the same deals, all in one seating. A deal's last word is its luck."""
    words = deals.words
    words[WORDS_A_DEAL - 1 :: WORDS_A_DEAL] = array("Q", [seating]) * len(deals.weights)
    return Deals(deals._rules, deals.weights, words=words)


@pytest.mark.parametrize("game", ["3-2-5", "3-5-8", "7-8"])
def test_every_seating_plays_differently(game):
    method = method_for("playouts", after_cards(game, 1, 0).view(), (), 1, 0, Limits())
    deals, plan = method.draw("", range(150)), method.plans[:1]
    results = {method.evaluator.outcomes(seated(deals, at), plan)[0]["points"].tobytes() for at in range(SEATINGS)}
    assert len(results) == SEATINGS


@pytest.mark.parametrize("game", ["3-2-5", "3-5-8"])
def test_the_seat_asking_does_better_as_the_strongest_style(game):
    view = after_cards(game, 1, 0).view()
    method = method_for("playouts", view, (), 1, 0, Limits())
    deals, plan = method.draw("", range(4000)), method.plans[:1]
    usual, strongest = (Playouts(fast_hand(view), as_strongest=flag).outcomes(deals, plan)[0] for flag in (False, True))
    assert sum(strongest["points"]) > sum(usual["points"])


def test_listed_deals_count_every_seating_by_its_chance():
    view = next(view for seed in range(50) if len((view := after_cards("3-2-5", seed, 15).view()).legal) > 3)
    method = method_for("playouts", view, (), 600, 0, Limits())
    every, plan = method.every, method.plans[:1]
    each = [method.evaluator.outcomes(seated(every, at), plan)[0]["points"] for at in range(SEATINGS)]
    expected = [
        fsum(chance * points[deal] for chance, points in zip(chances, each, strict=True)) / fsum(chances)
        for deal, chances in enumerate(every.seatings)
    ]
    assert list(method.evaluator.outcomes(every, plan)[0]["points"]) == pytest.approx(expected)
    assert any(points != round(points) for points in expected)

    drawn = Race(method.evaluator, plan, method.draw, Limits(threads=1))
    drawn.run(6000)
    listed = teendo.advise(view)[plan[0][0]]
    assert drawn.figure(f"tricks {view.seat}", plan[0]).mean == pytest.approx(listed.tricks, abs=0.1)


def test_the_cards_so_far_make_some_styles_likelier():
    def counts(played):
        method = method_for("playouts", after_cards("3-2-5", 1, played).view(), (), 1, 0, Limits())
        lucks = method.draw("", range(5000)).words[WORDS_A_DEAL - 1 :: WORDS_A_DEAL]
        return Counter(luck % SEATINGS for luck in lucks).values()

    assert max(counts(0)) < 1.8 * min(counts(0))
    assert max(counts(12)) > 2.5 * min(counts(12))
