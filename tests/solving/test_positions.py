"""Positions in place of a deal, and many of them at once."""

import random
from dataclasses import replace

import numpy as np
import pytest

import teendo
from known import DEAL

TRUMPS = [*teendo.SUITS, teendo.Suit.NO_TRUMP]
SEVENS_HIGH = teendo.Rules("3-2-5", sevens_high=True)


def somewhere_in(game, number, earliest=0):
    """Return a position with any trump and leader, after random play."""
    rng, deal = random.Random(number), replace(teendo.random_deal(game, 14, number), kitty=teendo.Hand())
    position = teendo.Position.start(deal, rng.choice(TRUMPS), leader=rng.randrange(deal.rules.seats))
    for _ in range(rng.randint(earliest, deal.rules.seats * deal.tricks)):
        position = position.play(rng.choice(list(position.legal)))
    return position


def as_arrays(positions):
    return {
        "positions": np.array([[hand.bits for hand in position.hands] for position in positions], np.uint64),
        "trump": np.array([TRUMPS.index(position.trump) for position in positions]),
        "leader": np.array([position.leaders[-1] for position in positions]),
        "trick": np.array([[*(card.bit for card in position.trick), 0, 0][:2] for position in positions], np.uint64),
    }


def one_by_one(positions):
    """Return the two arrays of `each_card`, from deals and cards played."""
    after = np.full((len(positions), 4, 13, len(positions[0].hands)), -1)
    values = [teendo.card_values(p.deal, p.trump, leader=p.leaders[0], played=p.played) for p in positions]
    for row, by_card in enumerate(values):
        for card, result in by_card.items():
            after[row, "SHDC".index(card[1]), "23456789TJQKA".index(card[0])] = result.guaranteed
    return np.array([by_card.now.guaranteed for by_card in values]), after


@pytest.mark.parametrize(("game", "earliest"), [("3-2-5", 0), (SEVENS_HIGH, 0), ("532", 1), ("3-5-8", 18)], ids=str)
def test_positions_and_arrays_agree_with_single_calls(game, earliest):
    positions = [somewhere_in(game, number, earliest) for number in range(60)]
    now, after = one_by_one(positions)
    found = teendo.solve_positions(positions, each_card=True, threads=3)
    assert [(array.dtype, array.tolist()) for array in found] == [(np.int8, now.tolist()), (np.int8, after.tolist())]
    assert teendo.solve_positions(iter(positions)).tolist() == now.tolist()

    won = np.array([position.won for position in positions])
    arrays = as_arrays(positions) | {"game": game if game is SEVENS_HIGH else None}
    assert teendo.solve_positions(**arrays).tolist() == (now - won).tolist()
    to_come = np.where(after < 0, -1, after - won[:, None, None, :])
    assert teendo.solve_positions(**arrays, each_card=True, threads=1)[1].tolist() == to_come.tolist()


def test_games_may_be_mixed_and_a_kitty_gets_its_best_discard():
    before_discard = teendo.Position.start(teendo.random_deal("532", 3), "H", leader=1)
    positions = [somewhere_in("3-5-8", 1, 24), before_discard, somewhere_in(SEVENS_HIGH, 2), somewhere_in("3-2-5", 3)]
    found = teendo.solve_positions(positions, each_card=True)
    assert [array.tolist() for array in found] == [array.tolist() for array in one_by_one(positions)]


def test_seven_eight_has_two_seats():
    positions = [somewhere_in("7-8", number, 8) for number in range(10)]
    found = teendo.solve_positions(positions, each_card=True)
    assert [array.tolist() for array in found] == [array.tolist() for array in one_by_one(positions)]
    with pytest.raises(teendo.InputError, match=r"row 10: .*differ in seats"):
        teendo.solve_positions([*positions, teendo.Position.start(DEAL, "S")])


def test_trumps_may_be_text_and_one_value_serves_all_rows():
    hands = np.array([[hand.bits for hand in teendo.parse_deal(DEAL).hands]] * 2, np.uint64)
    assert teendo.solve_positions(hands, trump=["clubs", "♠"]).tolist() == [[5, 3, 0], [4, 5, 0]]
    expected = list(teendo.solve(DEAL, "NT", leader=2).guaranteed)
    for trump in ("NT", teendo.Suit.NO_TRUMP, 4):
        assert teendo.solve_positions(hands, trump=trump, leader=2).tolist() == [expected] * 2


def test_no_positions():
    assert teendo.solve_positions([]).shape == (0, 3)
    now, after = teendo.solve_positions(np.zeros((0, 3), np.uint64), trump=[], each_card=True)
    assert (now.shape, after.shape) == ((0, 3), (0, 4, 13, 3))


def test_progress_counts_positions():
    seen = []
    teendo.solve_positions([somewhere_in("3-2-5", n) for n in range(40)], progress=lambda *counts: seen.append(counts))
    assert seen == sorted(seen)
    assert seen[-1] == (40, 40)


def bit(card):
    return teendo.Card(card).bit


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ([("trump", (), 6)], "trump must be from 0 to 5, not 6"),
        ([("leader", (), -1)], "leader must be from 0 to 2, not -1"),
        ([("leader", (), 1)], "with the trick's cards back in their hands"),
        ([("trick", (0,), 0)], "a second card, but no first"),
        ([("trick", (1,), 3)], "0x3 is not one card"),
        ([("trick", (1,), 1 << 15)], "0x8000 is not one card"),
        ([("trick", (1,), bit("JH"))], "J♥ is in the trick, but seat 1 still holds it"),
        ([("trick", (1,), bit("AH"))], "A♥"),
        ([("trick", (1,), bit("2H"))], "2♥"),
        (
            [
                ("trick", (1,), bit("AS")),
                ("positions", (1,), sum(map(bit, ["KS", "JS", "8S", "7S", "JH", "9H", "QC", "JC", "8C"]))),
            ],
            "A♠ is a revoke",
        ),
        ([("positions", (2,), 1 << 63)], "seat 2's word .* no card"),
    ],
)
def test_a_bad_row_is_named(changes, message):
    arrays = as_arrays([teendo.Position.start(DEAL, "C", played="AH 9H")] * 9)
    for name, place, value in changes:
        arrays[name][(7, *place)] = value
    with pytest.raises(teendo.InputError, match=f"^row 7: .*{message}"):
        teendo.solve_positions(**arrays, game="3-2-5")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"trump": None}, "needs trump="),
        ({"trump": ["S", "X"]}, "row 1: unknown trump 'X'"),
        ({"trump": [0, 1, 2]}, "one for each of the 2 rows"),
        ({"leader": 0.5}, "leader must be whole numbers"),
        ({"trick": [[0], [0, 0]]}, "differ in length"),
        ({"trick": np.zeros((3, 2), np.uint64)}, r"trick must have the shape \(2, 2\)"),
        ({"positions": np.zeros((2, 3))}, "must hold uint64 words"),
        ({"game": "7-8"}, "piles"),
        ({"each_card": "yes"}, "each_card must be True or False"),
        ({"positions": [teendo.Position.start(DEAL, "S")]}, "trump goes with an array"),
    ],
)
def test_a_bad_argument_is_named(change, message):
    with pytest.raises(teendo.InputError, match=message):
        teendo.solve_positions(**as_arrays([teendo.Position.start(DEAL, "C")] * 2) | change)


def test_only_positions_are_listed():
    with pytest.raises(teendo.InputError, match=r"row 1: .* is not a Position"):
        teendo.solve_positions([teendo.Position.start(DEAL, "S"), DEAL])
    with pytest.raises(teendo.InputError, match="a list of Positions or an array"):
        teendo.solve_positions(teendo.Position.start(DEAL, "S"))


@pytest.mark.parametrize(
    "name", ["solve", "card_values", "solve_selfish", "selfish_card_values", "selfish_spread", "line_of_play"]
)
def test_a_position_stands_for_a_deal_with_its_trump_and_play(name):
    ask, given = getattr(teendo, name), {"leader": 1, "played": "AS TS 9S KS 8H QS JS 7H TH 8S"}
    position = teendo.Position.start(DEAL, "C", **given)
    assert ask(position) == ask(DEAL, "C", **given)
    for extra in ({"trump": "S"}, {"game": "532"}, {"leader": 2}, {"played": "AD"}):
        with pytest.raises(teendo.InputError, match=f"leave out {next(iter(extra))}"):
            ask(position, **extra)
    with pytest.raises(teendo.InputError, match="say which suit is trump"):
        ask(DEAL)


def test_a_discard_is_asked_of_a_position_before_the_play():
    deal = teendo.random_deal("532", 3)
    position = teendo.Position.start(deal, "H", leader=1)
    assert teendo.best_discard(position) == teendo.best_discard(deal, "H", leader=1)
    with pytest.raises(teendo.InputError, match="comes before the play"):
        teendo.best_discard(position.play(next(iter(position.legal))))
