import random

import pytest

import teendo
from teendo import Action, GameState, Hand, Phase, Rules, Suit, View

RULES = teendo.BOTS["rules"]


def choice(hand, phase="play", *, game="3-2-5", seat=0, trump="S", played="", **more):
    cards = tuple(map(teendo.Card, played.split()))
    known = {"seat": seat, "to_act": seat, "trump": trump and Suit(trump), "played": cards, **more}
    return str(RULES(View(rules=Rules(game), phase=Phase(phase), hand=Hand(hand), **known), random.Random(0)))


def test_it_draws_trumps_from_strength_and_stops_when_they_are_gone():
    hand = "AS KS QS JS 8S AH 9H 8D 9C 8C"
    assert choice(hand) in ("AS", "KS", "QS", "JS")
    assert choice("QS JS AH 9H 8D 9D 9C 8C", played="AS 7S 9S KS TS 8S") == "AH"


def test_it_cashes_a_winner_when_short_of_trumps():
    assert choice("8S 9H 8H 7H AD 9D 8D TC 9C 8C") == "AD"


def test_it_wins_as_cheaply_as_it_can_in_last_place():
    assert choice("8S 7S AH QH 8H 9D 8D TC 9C 8C", seat=2, played="9H JH") == "QH"


def test_it_ruffs_low_and_overruffs():
    hand = "KS TS 7S TD 9D 8D JC TC 9C 8C"
    assert choice(hand, seat=2, played="AH 9H") == "7S"
    assert choice(hand, seat=2, played="AH 9S") == "TS"


def test_it_keeps_a_king_guarded():
    assert choice("KH 7H JD TD 9D 8D JC TC 9C 8C", seat=1, played="AS")[1] in "DC"
    assert choice("KH 7H 8S JD TD 9D JC TC 9C 8C", seat=1, played="AH") == "7H"


def test_it_counts_a_king_as_a_winner_once_the_ace_has_gone():
    hand = "8S 9H 8H 7H KD 9C 8C TC"
    assert choice(hand, game="532", played="7D AD 8D 7C JC AC") == "KD"


def test_it_does_not_lead_a_winner_into_a_known_ruff():
    assert choice("KH 8H AD 9D 8D TC 9C 8C", played="AH 9H 7S QC JC AC")[1] != "H"


@pytest.mark.parametrize(
    ("hand", "call"),
    [("9S 8S 7S AH KD", "trump S"), ("9S 8S AH KH 8D", "trump H"), ("9S 8S TH 9D 8C", "defer")],
)
def test_it_calls_length_then_strength(hand, call):
    assert choice(hand, "trump", trump=None) == call


def test_it_discards_to_be_able_to_ruff():
    hand = "AS KS 9S 7S 5S 3S 2S AH KH QH 4H 3H 8D 4D 7C 2C"
    assert choice(hand, "discard", game="3-5-8", seat=2) == "discard 8D 4D 7C 2C"


def test_it_gives_a_low_card_and_never_an_ace():
    hand = "AS KS QS JS AH KH QH JH AD KD QD JD AC QC 3C 2C"
    assert choice(hand, "give", game="3-5-8", trump=None, debts=(teendo.Debt(1, 0, 1),)) == "give 2C"
    tops = hand.replace("QC 3C 2C", "KC QC JC")
    assert choice(tops, "give", game="3-5-8", trump=None, debts=(teendo.Debt(1, 0, 1),)) == "pass"


def test_it_hands_back_a_loser():
    assert choice("AS KS 8S AH KH 7H AD KD QD AC KC", "return") == "return 7H"


def test_it_goes_full_caught_only_on_ten_winners():
    hand, sand = "AH KH QH JH 9H 8H AD KD AC 7C", Hand("AS 7D")
    assert choice(hand, "caught", game="532", seat=1, sand=sand) == "caught H"
    assert choice(hand, "caught", game="532", seat=1, sand=Hand("8S 7D")) == "pass"


EVERY_OPTION = [
    Rules("3-2-5", owing_tricks=True, no_trump_no_deal=True, sevens_high=True, keep_in_suit=0),
    Rules("532", full_caught_leads=False),
    Rules("3-5-8", kitty_first=True),
    *map(Rules, teendo.GAMES),
]


@pytest.mark.parametrize("rules", EVERY_OPTION, ids=repr)
def test_every_decision_is_legal_against_wild_opponents(rules):
    for seed in range(3):
        bots = ["rules", "random", "rules"][: rules.seats]
        assert teendo.play_match(rules, bots, seed=seed, max_hands=3).standing.hands  # An illegal action raises.


@pytest.mark.parametrize("game", teendo.GAMES)
def test_it_beats_random(game):
    result = teendo.play_duplicate(game, "rules,random", deals=12, seed=1, threads=1)
    assert result.interval[0][0] > 0.3


def test_it_needs_no_generator():
    view = GameState.start(seed=4).view()
    assert isinstance(RULES(view, None), Action)


def test_it_throws_the_card_that_nobody_can_lead_to():
    played = "AC 8C 9C KC QC TC AH 7H 8H KH 9H TH AS 7S 8S KS QS TS AD 8D 9D KD TD JD QH"
    view = teendo.make_view("JS JC", trump="D", seat=1, played=played)
    assert str(RULES(view, None)) == "JC"
