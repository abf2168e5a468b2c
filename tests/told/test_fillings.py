import random
from itertools import islice, permutations

import pytest

import teendo
from known import DEAL
from teendo.core.marks import small_cards
from teendo.deals.notation.parsing import parse_marks
from teendo.told.fillings import Fillings

MINE = "K7.AKT8.AT8.8"


def recall(*told, **more):
    return Fillings(teendo.tell(*told, **more))


def examples(fillings, count=4):
    return list(map(fillings.position, islice(fillings.some(), count)))


def played_out(game, seed):
    luck = random.Random(seed)
    position = teendo.Position.start(teendo.random_deal(game, seed), luck.choice("SHDC"), leader=seed % 3)
    while position.legal:
        position = position.play(luck.choice(list(position.legal)))
    return position


def blurred(cards, rules, luck=None, forgotten=0):
    marks = (f"x{card.suit}" if card in small_cards(rules) else card for card in cards)
    return " ".join("?" if luck and luck.random() < forgotten else mark for mark in marks)


@pytest.mark.parametrize(
    "text",
    [
        "KS xS ?H ? x",
        "K♠, ×♠, ?♥, ?, X",
        "SK Sx H? ? x.",
        "king of spades x of spades ? of hearts ? x",
        "king of spades, a small spade, ? of hearts, ?, x",
    ],
)
def test_spellings_of_the_play(text):
    assert " ".join(map(str, parse_marks(text))) == "KS xS ?H ? x"
    assert parse_marks(["KS", "xS", "?H", "?", "x"]) == parse_marks(text)


@pytest.mark.parametrize(
    "text",
    [
        "? Kx.AKTx.AT?.x ?",
        "?, KX.AK10X.A10?.X, ?",
        "??? / KS xS AH KH TH xH AD TD ?D xC / ？",
        "Max: ?\nAlex: ♠ K x ♥ A K 10 x ♦ A 10 ? ♣ x\nDax: ?",
        "Asha - ?\nBala - Kx.AKTx.AT?.x\nChitra - ?",
        "- ?\n- Kx.AKTx.AT?.x\n- ?.",
        "Max: ? Alex: Kx.AKTx.AT?.x Dax: ?",
        ["?", "Kx.AKTx.AT?.x", "?"],
    ],
)
def test_spellings_of_a_deal(text):
    assert teendo.tell(text).deal == "? Kx.AKTx.AT?.x ?"


def test_an_x_in_a_name_is_no_mark():
    assert teendo.tell("X: KS / Dax: QS / Alex: JS").players == ("X", "Dax", "Alex")
    assert parse_marks("six of spades") == parse_marks("6S")


@pytest.mark.parametrize("seed", range(25))
def test_the_fillings_are_just_those_that_the_rules_allow(seed):
    """Every layout of a small ending is played in every way, and kept if it looks like the memory."""
    luck, rules = random.Random(seed), teendo.Rules("3-2-5", sevens_high=seed % 5 == 0)
    small = list(small_cards(rules) & teendo.Hand("9S 8S 7S 9H 8H 7H"))
    cards = [*small, *luck.sample(list(rules.pack - small_cards(rules)), 9 - len(small))]
    luck.shuffle(cards)

    def hands_of(order):
        return tuple(teendo.Hand(order[at::3]) for at in range(3))

    def looks(hands):
        return " / ".join(" ".join(sorted(blurred(hand, rules).split())) for hand in hands)

    position = start = teendo.Position.start(teendo.Deal(rules, hands_of(cards)), "S")
    for _ in range(luck.randint(2, 9)):
        position = position.play(luck.choice(list(position.legal)))
    marks = blurred(position.played, rules, luck, 0.2).split()
    layouts = {
        hands_of([dict(zip(small, order, strict=True)).get(c, c) for c in cards]) for order in permutations(small)
    }
    ways = [
        teendo.Position.start(teendo.Deal(rules, hands), "S") for hands in layouts if looks(hands) == looks(start.hands)
    ]
    for mark in marks:
        ways = [way.play(card) for way in ways for card in way.legal if mark in ("?", blurred([card], rules))]
    memory = recall(looks(start.hands), "S", played=marks, game=rules)
    found = [memory.position(memory.numbered(number)) for number in range(memory.total)]
    assert (set(found), len(found)) == (set(ways), len(ways))


@pytest.mark.parametrize("game", ["3-2-5", "532", "3-5-8"])
def test_a_true_memory_is_never_refused_and_its_examples_fit(game):
    for seed in range(4):
        real, luck = played_out(game, seed), random.Random(seed)
        marks = blurred(real.played, real.rules, luck, seed / 20)
        hand = real.deal.hands[1]
        memory = recall(str(hand), real.trump, played=marks, game=game, leader=seed % 3, seat=1)
        for example in examples(memory):
            assert example.deal.hands[1] == hand
            pairs = zip(marks.split(), example.played, strict=True)
            assert all(mark in ("?", blurred([card], real.rules)) for mark, card in pairs)


@pytest.mark.parametrize("game", ["3-2-5", "3-5-8"])
def test_the_deal_is_worked_out_from_all_the_cards_played(game):
    real = played_out(game, 3)
    memory = recall(None, real.trump, played=real.played)
    assert (memory.certain.deal.hands, memory.position(memory.certain).won, memory.seats) == (
        real.deal.hands,
        real.won,
        (0, 1, 2),
    )


def test_one_seats_memory():
    memory = recall(MINE, "H", played="KS xS AS", seat=0)
    assert (memory.seats, memory.certain, memory.told.played) == ((0,), None, ("KS", "xS", "AS"))
    assert sorted({example.played[1] for example in examples(memory, 20)}) == ["8S", "9S"]


def test_the_last_hand_is_what_is_left():
    memory = recall("Q9.AKT.T.AKT9 AKJ87.J9..QJ8 ?", "C")
    assert (memory.certain.deal, memory.seats) == (teendo.parse_deal(DEAL), (0, 1, 2))


def test_a_later_lead_settles_who_won_a_trick_of_small_cards():
    assert {example.played[0] for example in examples(recall("? ? ?", "H", played="xS xS xS"), 30)} == {
        "7S",
        "8S",
        "9S",
    }
    memory = recall("AS ? / ? / ?", "H", played="xS xS xS AS")
    assert {example.played[0] for example in examples(memory, 6)} == {"9S"}


def test_unknown_piles():
    memory = recall("AS KS 7S AH 9C QS(?) 8H(?) TD(?) JC(?) AC(?) / ?", None)
    deal = memory.numbered(memory.total // 3).deal
    assert [pile.top for pile in deal.piles[0]] == ["QS", "8H", "TD", "JC", "AC"]
    assert (str(deal.hands[0]), len(deal.hands[1]), len(deal.piles[1])) == ("AK7.A..9", 5, 5)


@pytest.mark.parametrize(
    ("deal", "played", "message"),
    [
        (MINE, "KS AH xS AS", "seat 0 has A♥; seat 1 played A♥ in trick 1"),
        (MINE, "QS", "seat 0 has no spades but K♠ 7♠; seat 0 played Q♠ in trick 1"),
        (MINE, "KS xS xS xS xS", "the play has 4 small spades, but only 9♠ 8♠ 7♠ are left"),
        (MINE, "AH xD xH KH xH", "seat 1 did not follow hearts in trick 1; seat 1 played a small heart in trick 2"),
        (MINE, "KS xS AS QS xD", "seat 0 has 7♠; seat 0 did not follow spades in trick 2"),
        (MINE, "AH xD xC", "seat 1 did not follow hearts in trick 1; seat 2 did not follow hearts in trick 1"),
        (MINE, "KS xS KS", "K♠ is played twice"),
        (MINE, "KS 2S ?", "2♠ is not in the 3-2-5 pack"),
        (MINE, "KS ?? AS", "one card or two"),
        (MINE, "KS xS Zed", "cannot read 'Zed'"),
        (MINE, "? " * 31, "31 cards are played"),
        ("K7.AKT8.AT8.", "", "seat 0 should have 10 cards, not 9: write ?"),
        ("Axxxx.AK.AK.A", "", "seat 0 has 4 small spades, but only 9♠ 8♠ 7♠ can be small"),
        ("Axx.AKQ.AK.AK Kxx.JT9.QJ.QJ ?", "", "seat 0 has 2 small spades; .*seat 1 has 2 small spades"),
        (f"{MINE} / KS ? / ?", "", "seat 0 has K♠; seat 1 has K♠"),
        ("AS x ? / ? / ?", "", "say which suit"),
        ("dealer: ? / Asha: ? / Bala: ?", "", "out of place"),
        ("? ?", "", "three hands, not 2"),
    ],
)
def test_a_clash_is_named(deal, played, message):
    with pytest.raises(teendo.InputError, match=message):
        recall(deal, "H", played=played, seat=0)
