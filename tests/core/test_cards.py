import pickle

import pytest

from teendo import Card, Hand, InputError, Suit


def test_a_card_is_its_name():
    ten = Card("TH")
    assert (ten, ten.rank, ten.suit, ten.symbol) == ("TH", 10, Suit.HEARTS, "10♥")
    assert {"TH": 1}[ten] == 1


def test_cards_sort_by_rank():
    assert sorted(map(Card, ["AS", "TS", "KH", "9C"])) == ["9C", "TS", "KH", "AS"]


def test_a_card_cannot_change():
    with pytest.raises(AttributeError):
        Card("AS").rank = 2


@pytest.mark.parametrize("name", ["", "as", "1S", None, ["AS"]])
def test_only_exact_names_make_a_card(name):
    with pytest.raises(InputError):
        Card(name)


def test_a_hand_is_a_set_in_holding_order():
    hand = Hand("2C KS AS TH")
    assert (list(hand), str(hand), len(hand)) == (["AS", "KS", "TH", "2C"], "AK.T..2", 4)
    assert hand - Card("AS") | Hand("QD") == Hand("KS TH QD 2C")
    assert hand.of_suit(Suit.SPADES) == hand & Hand("AS KS QS") <= hand
    assert "TH" in hand
    assert "TS" not in hand


def test_the_bit_layout():
    assert Hand("2S AS 2H AC").bits == 1 | 1 << 12 | 1 << 16 | 1 << 60
    with pytest.raises(InputError):
        Hand.from_bits(1 << 13)


@pytest.mark.parametrize("value", [Card("AS"), Hand("AS 2C"), Hand(), Suit.NO_TRUMP])
def test_values_survive_pickle_and_repr(value):
    assert pickle.loads(pickle.dumps(value)) == eval(repr(value)) == value
    assert hash(eval(repr(value))) == hash(value)
