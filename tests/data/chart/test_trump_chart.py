import random
from collections import defaultdict
from itertools import combinations
from statistics import mean

import numpy as np
import pytest

import teendo
from teendo.deals.dealing import dealt_words
from teendo.game.phases.calling import top_suits

SWAPS = [str.maketrans("SHDC", suits) for suits in ("SHDC", "HSDC", "SHCD", "HSCD")]


def liking(cards):
    return sum(5 + max(card.rank - 10, 0) for card in cards), sum(card.rank for card in cards)


def made_up(rules, tables):
    count = len(tables)
    hands = np.fromiter(dealt_words(rules, 1, range(count)), np.uint64).reshape(count, 3)
    none = np.zeros(count, np.uint64)
    return teendo.Dataset(rules, 1, np.arange(count), hands, none, np.zeros((count, 3, 0, 2), np.uint64), tables)


def swapped(cards, swap, rules):
    return teendo.Hand(card if rules.sevens_high and card.rank == 7 else card.translate(swap) for card in cards)


def plain_samples(data):
    """By hand and deal, what each call made, worked out card by card."""
    samples = defaultdict(lambda: defaultdict(list))
    for row, word in enumerate(data.hands[:, 0]):
        hand, shares = teendo.Hand.from_bits(word), dict(zip("SHDC", data.share[row, :, 0], strict=True))
        for first in map(teendo.Hand, combinations(hand, 5)):
            seconds = map(teendo.Hand, combinations(hand - first, 3))
            picks = [max(top_suits(up), key=lambda suit: liking((first | up).of_suit(suit))) for up in seconds]
            for swap in SWAPS:
                calls = [*(shares[suit.translate(swap)] for suit in "SHDC"), mean(shares[pick] for pick in picks)]
                samples[swapped(first, swap, data.rules)][row].append(calls)
    return samples


@pytest.mark.parametrize("rules", [teendo.Rules(), teendo.Rules(sevens_high=True)])
def test_the_chart_is_the_plain_mean_with_each_deal_as_one_cluster(rules):
    data = made_up(rules, np.random.default_rng(1).integers(0, 4, (10, 4, 3), np.int8))
    chart, samples = teendo.trump_chart(data), plain_samples(data)
    assert (len(chart), np.count_nonzero(chart.samples)) == (142_506, len(samples))
    assert np.isnan(chart.tricks[chart.samples == 0]).all()
    rows = [chart.row(hand) for hand in samples]
    by_deal = [list(map(np.array, deals.values())) for deals in samples.values()]
    assert chart.samples[rows].tolist() == [sum(map(len, deals)) for deals in by_deal]
    assert np.allclose(chart.tricks[rows], [np.concatenate(deals).mean(0) for deals in by_deal])

    shared = [(row, deals) for row, deals in zip(rows, by_deal, strict=True) if len(deals) > 1]
    assert any(len(deal) > 1 for _, deals in shared for deal in deals)
    assert np.count_nonzero(~np.isnan(chart.errors[:, 0])) == len(shared)
    for row, deals in shared:
        residuals = np.array([(deal - chart.tricks[row]).sum(0) for deal in deals])
        expected = np.sqrt(len(deals) * residuals.var(0, ddof=1)) / chart.samples[row]
        assert np.allclose(chart.errors[row], expected, atol=1e-6)


@pytest.fixture(scope="module")
def noise():
    """A chart in which every call is truly worth 10/3: the tables have nothing to do with the cards."""
    rng, deals = np.random.default_rng(2), 20_000
    tables = rng.integers(0, 3, (deals, 1, 3), np.int8) + rng.integers(0, 2, (deals, 4, 3), np.int8)
    return teendo.trump_chart(made_up(teendo.Rules(), tables))


def test_deferring_gains_nothing_from_cards_that_the_caller_cannot_see(noise):
    assert noise.tricks[:, 4].mean() == pytest.approx(noise.tricks[:, :4].mean(), abs=0.005)


def test_errors_are_the_right_size_even_where_a_deal_counts_twice(noise):
    scores = (noise.tricks - 10 / 3) / noise.errors
    own_swap = noise.tricks[:, 2] == noise.tricks[:, 3]
    own_swap &= noise.errors[:, 2] == noise.errors[:, 3]
    assert own_swap.sum() > 5000
    assert 0.95 < scores.std() < 1.1
    assert 0.95 < scores[own_swap].std() < 1.1


def test_a_margin_is_surer_than_its_two_calls(noise):
    ordered = np.sort(noise.tricks)
    assert np.allclose(noise.margins, ordered[:, -1] - ordered[:, -2])
    assert 0 < np.median(noise.margin_errors) < np.median(noise.errors)


def test_looking_a_hand_up(noise):
    calls = noise["A♠ K♠ 7♠ A♥ 9♣"]
    assert list(calls) == ["S", "H", "D", "C", "defer"]
    assert (calls["S"], calls["C"]) == (noise["AH KH 7H AS 9D"]["H"], noise["AH KH 7H AS 9D"]["D"])
    for cards in ("AS KS", "AS KS 7S AH 7C", "AS AS KS QS JS", "AS AS KS QS JS TS"):
        with pytest.raises(teendo.InputError):
            noise[cards]


def test_the_chart_agrees_with_advise_trump(tmp_path):
    chart = teendo.trump_chart(teendo.write_dataset(tmp_path, deals=1500, seed=8))
    gaps, errors = [], []
    for row in random.Random(1).sample(range(len(chart)), 40):
        advice = teendo.advise_trump(teendo.Hand.from_bits(chart.hands[row]), method="open", seed=row, samples=30)
        choices = [advice[call] for call in chart.calls]
        gaps.append(chart.tricks[row] - [choice.tricks for choice in choices])
        errors.append(np.hypot(chart.errors[row], [np.ptp(choice.interval) / 4 for choice in choices]))
    assert np.abs(np.mean(gaps, axis=0)).max() < 0.35
    assert np.mean(np.abs(gaps) < 2 * np.array(errors)) > 0.85


def test_only_3_2_5_has_a_chart(tmp_path):
    with pytest.raises(teendo.InputError, match="for 3-2-5, but this data set is of 532"):
        teendo.trump_chart(teendo.write_dataset(tmp_path, game="532", deals=1))
