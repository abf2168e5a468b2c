"""The bots, the advice and records under compulsory gifts, and with piles that are turned at once."""

import pytest

import teendo
from teendo import Action, Hand, Phase, Rules
from teendo.advice.sampler import Sampler

TOP_CARDS = "AKQJ.AKQJ.AKQJ.AKQJ"
MUST_GIVE, AT_ONCE = Rules("3-5-8", must_give=True, winning_tricks=None, rounds=1), Rules("7-8", turn_at_once=True)


@pytest.mark.parametrize("rules", [MUST_GIVE, AT_ONCE], ids=repr)
def test_a_match_is_played_to_its_end_and_its_record_read_back(rules):
    end = teendo.play_match(rules, "rules", seed=4)
    assert end.phase == Phase.OVER
    assert teendo.parse_record(teendo.format_record(end)) == end


def test_a_gift_is_made_even_from_a_hand_that_can_gain_nothing():
    free, bound = (teendo.make_view(TOP_CARDS, game=game, seat=0, up=(2, -2, 0)) for game in ("3-5-8", MUST_GIVE))
    assert teendo.BOTS["rules"](free, None) == Action("pass")
    assert teendo.BOTS["rules"](bound, None).verb == "give"
    choices = teendo.advise(bound, consider="JS", samples=1, seed=1, time_limit=0.2).choices
    assert {step.verb for choice in choices for step in (choice.action, *choice.then)} == {"give"}


def test_a_card_turned_at_once_is_in_no_sampled_hand_or_pile():
    known = {"game": AT_ONCE, "trump": "C", "played": "QS"}
    table = "{} JS(?) TS(?) 9S(?) 8H(?) / 8S(?) 9H(?) AC(?) KC(?) QC(?)"
    view = teendo.make_view("7H KH QH JH TH", face_up=table.format("8D"), **known)
    for number in range(20):
        sample = Sampler(view).draw(number)
        assert len(sample.aside) == 9
        assert "8D" not in Hand.from_bits(sum(sample.hands) + sum(sample.aside))
    assert teendo.advise(view, samples=2, seed=1).best == Action.parse("8S")
    with pytest.raises(teendo.InputError, match="under Q♠ is turned at once"):
        teendo.make_view("7H KH QH JH TH", face_up=table.format("QS(?)"), **known)
