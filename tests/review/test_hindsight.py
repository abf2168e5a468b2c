import random

import pytest

import teendo
from known import DEAL


def test_a_sound_lead_that_fails_is_wrong_only_in_hindsight():
    review = teendo.review(DEAL, "S", played="AC", cards_only=True)
    (second,) = teendo.hindsight(review)
    assert (second.verdict.card, second.wrong) == ("AC", "hindsight")
    assert str(second).startswith("Wrong only in hindsight")


def test_ducking_a_trick_as_last_to_play_is_wrong_on_what_was_known():
    review = teendo.review(DEAL, "C", played="AH 9H 7H TH JH 8H")
    (second,) = teendo.hindsight(review, samples=100)
    assert (second.verdict.card, second.wrong, str(second.advice.best)) == ("8H", "knew", "QH")
    assert str(second) == f"Wrong on what they knew: Q♥ stood to do better by {second.loss:.1f}."
    assert 0.6 < second.loss < 1.4


def test_too_few_deals_convict_nobody():
    review = teendo.review(DEAL, "C", played="AH 9H 7H TH JH 8H")
    assert [second.wrong for second in teendo.hindsight(review, samples=2)] == ["unclear"]


@pytest.mark.parametrize("game", ["3-2-5", "532", "7-8"])
def test_every_costly_choice_in_a_match_is_judged_from_its_own_view(game):
    state, rng = teendo.GameState.start(game, seed=4), random.Random(4)
    while not state.standing.hands:
        state = state.apply(rng.choice(state.legal))
    review = teendo.review_hand(state)
    seconds = teendo.hindsight(review, state, samples=6)
    costly = [verdict for verdict in (review.call, review.discard, *review.cards) if verdict and verdict.cost]
    assert [second.verdict for second in seconds] == costly != []
    assert all(second.advice.seat == second.verdict.seat and second.loss >= 0 for second in seconds)
    cards = [second for second in seconds if second.verdict.trick]
    if game == "7-8":  # Nothing is seen before the first lead, so the deal alone must say the same.
        alone = teendo.review(review.position.deal, review.position.trump, played=review.position.played)
        assert [second.loss for second in teendo.hindsight(alone, samples=6)] == [each.loss for each in cards]


def test_turned_cards_are_no_clue_after_pulls_that_nobody_recorded():
    record = f"up: 0 +1 -1\ndeal: {DEAL}\nsettled\ndefer: AC JH 9S\nplayed: AH 9H 7H TH JH 8H"
    state = teendo.parse_record(record)
    assert [second.wrong for second in teendo.hindsight(teendo.review_hand(state), state, samples=60)] == ["knew"]


def test_an_ending_is_not_judged():
    review = teendo.review("AS QS / KS 8S / 8H 9H", "C", played="AS KS")
    assert review.cards[-1].cost == 1
    assert teendo.hindsight(review) == ()


def test_it_takes_a_review():
    with pytest.raises(teendo.InputError, match="takes a Review"):
        teendo.hindsight(DEAL)
