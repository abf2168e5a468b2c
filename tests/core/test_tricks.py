import pytest

from teendo import Hand, Rules, Suit, parse_cards
from teendo.core.tricks import ranking

PLAIN, SEVENS = Rules("3-2-5"), Rules("3-2-5", sevens_high=True)


@pytest.mark.parametrize(
    ("rules", "trump", "trick", "winner"),
    [
        (PLAIN, "C", "9H AH KH", 1),
        (PLAIN, "C", "8H AS AD", 0),
        (PLAIN, "C", "AH 8C 9C", 2),
        (PLAIN, "NT", "8H AC 9H", 2),
        (PLAIN, "C", "8C 7H 7S", 0),
        (SEVENS, "C", "AC 7S KC", 1),
        (SEVENS, "C", "AS 7S 7H", 2),
        (SEVENS, "C", "7S AS AC", 0),
        (Rules(SEVENS, top_seven="S"), "C", "7H 7S AC", 1),
        (Rules("7-8"), "D", "AD 7S", 1),
    ],
)
def test_who_wins(rules, trump, trick, winner):
    assert ranking(rules, Suit(trump)).winner(parse_cards(trick)) == winner


@pytest.mark.parametrize(
    ("rules", "hand", "trick", "legal"),
    [
        (PLAIN, "AH 8H 9C", "", "AH 8H 9C"),
        (PLAIN, "AH 8H 9C", "KH", "AH 8H"),  # No need to beat it, and no trumping.
        (PLAIN, "8D 9C", "KH", "8D 9C"),  # No need to trump.
        (PLAIN, "7S 8D", "AS", "7S"),
        (SEVENS, "7S 8D", "AS", "7S 8D"),  # Void in spades.
        (SEVENS, "7S 8S", "AS", "8S"),
        (SEVENS, "7S 8H 9C", "7H", "7S 9C"),  # A seven led is a trump lead.
    ],
)
def test_what_may_be_played_with_clubs_trump(rules, hand, trick, legal):
    assert ranking(rules, Suit.CLUBS).legal(Hand(hand), parse_cards(trick)) == Hand(legal)


@pytest.mark.parametrize("trump", "SHDC")
def test_seven_eight_has_nine_trumps_and_three_suits_of_seven(trump):
    rules = Rules("7-8")
    lengths = {suit: len(cards & rules.pack) for suit, cards in ranking(rules, Suit(trump)).suits.items()}
    assert lengths == {suit: 9 if suit == trump else 7 for suit in "SHDC"}
