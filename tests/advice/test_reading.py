"""Deals weighted by what the others did."""

import random
from array import array
from collections import Counter

import pytest

import teendo
from random_play import after_cards
from teendo import Hand, Rules
from teendo.advice.policy import fast_hand
from teendo.advice.race import estimate
from teendo.advice.sampler import Reader, Sampler


def drawn(view, count=1500, seed=1):
    return Reader(view, Sampler(view), fast_hand(view), seed).draw("", range(count))


def mean(deals, value):
    return estimate(array("d", [value(sample) for sample in deals.samples]), deals.weights).mean


def held(seat, cards):
    return lambda sample: (sample.hands[seat] & cards.bits).bit_count()


SPADES = Rules("3-5-8").pack.of_suit("S")


def test_the_dealer_is_long_in_the_suit_called_and_discards_no_trump_or_ace():
    deals = drawn(teendo.make_view("K83.AQ72.KJ94.QT652", trump="S"))
    assert 5.8 < mean(deals, held(2, SPADES)) < 7  # Even deals give 4.4.
    assert mean(deals, lambda sample: (sum(sample.aside) & (SPADES | Hand("AD AC")).bits).bit_count()) < 0.4


def test_a_call_promises_trumps_and_a_deferral_does_not():
    def trumps(**known):
        view = teendo.make_view("K8.AQ7.KJ.QT8", trump="S", played="AD", **known)
        return mean(drawn(view), held(0, SPADES - Hand("AS")))

    deferred = trumps(events="0: defer AS 8H 9C")
    assert trumps() > 2.7 > 2 > deferred


def test_in_seven_eight_the_caller_holds_trumps_in_hand():
    view = after_cards("7-8", 1, 1).view()
    trumps, even = view.ranking.suits[view.trump], Sampler(view).evenly(1, "", range(500))
    assert mean(drawn(view), held(0, trumps)) > mean(even, held(0, trumps)) + 0.3


def test_a_player_who_did_not_win_a_trick_is_less_likely_to_have_had_the_card():
    view = teendo.make_view("K8.Q87.KJ.QT8", trump="S", played="KH 9H")
    assert mean(drawn(view), held(1, Hand("AH"))) < 0.3  # Even deals give 0.5.


def test_an_unseen_pull_seldom_took_a_card_that_was_seen():
    events = "0: defer AS KH 9C; 1: pull ? from 0"
    view = teendo.make_view("K8.Q87.KJ.QT8", trump="S", played="AD 8D", events=events)
    assert mean(drawn(view), held(0, Hand("AS KH 9C"))) > 2.6


def test_with_nothing_to_read_every_deal_that_fits_is_equally_likely():
    view = teendo.make_view("AKQJT987.A.A.", trump="NT")
    deals = drawn(view, 6000)
    assert set(deals.weights) == {1}
    pairs = Counter((sample.hands[1] & Hand("KH QH 8C").bits).bit_count() for sample in deals.samples)
    chances = [120 / 1140, 450 / 1140, 450 / 1140, 120 / 1140]  # Of 3 given cards among 20, ten to a hand.
    assert sum((pairs[count] - 6000 * chance) ** 2 / (6000 * chance) for count, chance in enumerate(chances)) < 14


@pytest.mark.parametrize("game", ["3-2-5", "532", "3-5-8", "9-5-2"])
def test_after_random_play_the_deals_fit_and_none_has_all_the_weight(game):
    rules, rng = Rules(game), random.Random(2)
    state = teendo.GameState(teendo.Standing.start(rules, up=(-3, 1, 2)), 2).apply("deal")
    while not state.position or len(state.position.played) < 2 * rules.tricks - 4:
        state = state.apply(rng.choice([action for action in state.legal if action.verb != "caught"]))
    view = state.view()
    deals, sampler = drawn(view, 400), Sampler(view)
    assert max(deals.weights) < 0.05 * sum(deals.weights)
    for hands, aside, _ in deals.samples:
        assert [hand.bit_count() for hand in hands] == list(view.hand_sizes)
        assert all(not hands[at] & ~sampler.clues.allowed[at] for at in range(3) if at != view.seat)
        assert sampler.past.can_end_in(hands, sum(aside))


def test_uneven_weights_widen_an_interval():
    values = array("d", [0, 1] * 50)
    even, uneven = estimate(values, array("d", [3] * 100)), estimate(values, array("d", [12, 12] + [1] * 98))
    assert even.mean == uneven.mean == 0.5
    assert even.margin == pytest.approx(0.1, abs=0.003)
    assert uneven.margin > 1.5 * even.margin
