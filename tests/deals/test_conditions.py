import random
from collections import Counter
from itertools import product
from math import comb

import pytest

import teendo
from command_line import json_lines, run
from teendo.deals.conditions import read_where
from teendo.deals.placings import Bound, Placings, placings_of

BIG = teendo.Rules("3-5-8")


def length(hand, suit):
    return len(hand.of_suit(suit))


def test_bounded_placings_are_those_that_brute_force_finds():
    luck, cards, sizes, found_some = random.Random(1), [1 << bit for bit in range(7)], [3, 2, 2], 0
    every = [
        tuple(sum(card for card, at in zip(cards, places, strict=True) if at == place) for place in range(3))
        for places in product(range(3), repeat=7)
        if [places.count(place) for place in range(3)] == sizes
    ]
    for _ in range(300):
        allowed = [luck.getrandbits(7) | luck.getrandbits(7) | luck.getrandbits(7) for _ in sizes]
        bounds = [
            Bound(luck.randrange(3), luck.getrandbits(8), luck.randint(-1, 1), luck.randint(0, 3))
            for _ in range(luck.randrange(4))
        ]
        fitting = [
            words
            for words in every
            if not any(word & ~may for word, may in zip(words, allowed, strict=True))
            and all(least <= (words[place] & word).bit_count() <= most for place, word, least, most in bounds)
        ]
        placings = Placings(0b1111111, allowed, sizes, bounds)
        assert sorted(tuple(placings.numbered(number)) for number in range(placings.total)) == sorted(fitting)
        found_some += bool(fitting and bounds)
    assert found_some > 50


def test_the_count_is_the_textbook_one():
    facts = read_where("2: 12 S", BIG).facts
    assert placings_of(BIG, facts).total == comb(13, 12) * comb(39, 4) * comb(36, 16) * comb(20, 16)


def test_lengths_come_as_often_as_they_should():
    deals = 2000
    seen = Counter(length(teendo.random_deal("3-2-5", 1, n, where="1: 4+ S").hands[1], "S") for n in range(deals))
    ways = {count: comb(8, count) * comb(22, 10 - count) for count in range(4, 9)}
    expected = {count: deals * own / sum(ways.values()) for count, own in ways.items()}
    assert set(seen) <= set(ways)
    assert all(abs(seen[count] - mean) < 4 * mean**0.5 + 1 for count, mean in expected.items())


@pytest.mark.parametrize("game", teendo.GAMES)
def test_every_deal_meets_the_conditions(game):
    deals = [teendo.random_deal(game, 1, n, where="dealer: 6+ S, AH; 0: 0-1 C, no KD") for n in range(30)]
    assert len(set(deals)) == 30
    for deal in deals:
        first, dealer = deal.cards_of(0), deal.cards_of(deal.rules.dealer)
        assert (length(dealer, "S") >= 6, "AH" in dealer, length(first, "C") <= 1, "KD" in first) == (1, 1, 1, 0)


def test_a_condition_rarer_than_one_in_a_trillion():
    deal = teendo.random_deal(BIG, 1, where="0: 13 S; 1: 13 H; kitty: AC KC")
    assert (length(deal.hands[0], "S"), length(deal.hands[1], "H"), "AC" in deal.kitty) == (13, 13, True)


@pytest.mark.parametrize("nothing", [None, "", " ; ", []])
def test_without_conditions_a_seed_deals_as_ever(nothing):
    assert teendo.random_deal("532", 7, 2, where=nothing) == teendo.random_deal("532", 7, 2)


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("2: 6+ S", "seat 2 has 6 or more spades"),
        ("Seat 2 : at least 6 Spades.", "seat 2 has 6 or more spades"),
        ("the dealer has 6+♠", "seat 2 has 6 or more spades"),
        ("caller: S>5", "seat 2 has 6 or more spades"),
        ("bala: 0–1 chidi", "seat 1 has at most 1 clubs"),
        ("leader: 2 to 3 trumps", "seat 0 has 2 to 3 hearts"),
        ("0: void in D", "seat 0 has no diamonds"),
        ("0: 7 S", "seat 0 has 7 spades"),
        ("0: 7S", "seat 0 has 7♠"),
        ("0: 7 of spades", "seat 0 has 7♠"),
        ("0: not AH and K♥, 1: no H", "seat 0 lacks A♥; seat 0 has K♥; seat 1 has no hearts"),
    ],
)
def test_spellings(text, meaning):
    facts = read_where(text, BIG, ("Asha", "Bala", "Chitra"), teendo.Suit.HEARTS).facts
    assert "; ".join(fact.text for fact in facts) == meaning


@pytest.mark.parametrize(
    ("where", "message"),
    [
        (
            "0: 5+ S, AH; 1: 4+ S",
            r"true: seat 0 has 5 or more spades; seat 1 has 4 or more spades \(the pack has 8",
        ),
        ("0: AH, 2 C; 2: AH", "both be true: seat 0 has A♥; seat 2 has A♥$"),
        ("0: 6 S, 5 H", "wrong number of cards"),
        ("0: 14+ S", "this cannot be true"),
        ("0: 6S", "not in the 3-2-5 pack. For a length, leave a space: '6 S'"),
        ("0: 3-1 S", "smaller number first"),
        ("3: AS", "must be a seat, 0, 1 or 2"),
        ("Asha: AS", "'Asha' is not a seat"),
        ("6+ S", "start with a seat"),
        ("0:", "say what that seat has"),
        ("0: 2 trumps", "name the suit"),
        ("0: __import__('os').getcwd()", "write a length"),
        (7, "where takes text"),
    ],
)
def test_refusals_name_the_cause(where, message):
    with pytest.raises(teendo.InputError, match=message):
        teendo.random_deal(where=where)


def test_a_predicate_may_be_added(monkeypatch):
    def balanced(deal):
        return all(length(deal.hands[1], suit) >= 2 for suit in teendo.SUITS)

    for number in range(10):
        deal = teendo.random_deal(seed=1, number=number, where=["0: AS", balanced])
        assert balanced(deal)
        assert "AS" in deal.hands[0]
    monkeypatch.setattr("teendo.deals.conditions.MOST_REFUSALS", 20)
    with pytest.raises(teendo.InputError, match="refused 20 deals in a row"):
        teendo.random_deal(where=lambda deal: False)


def test_the_deal_command_takes_conditions():
    [answer] = json_lines(run("deal", "--seed", 3, "--where", "0: 7+ S", "--where", "1: AH", "--json"))
    assert answer["deal"] == str(teendo.random_deal(seed=3, where="0: 7+ S; 1: AH"))
    refused = run("deal", "--where", "0: 9 S")
    assert (refused.exit_code, refused.stdout) == (1, "")
