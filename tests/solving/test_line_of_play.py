import pickle
import random
from dataclasses import replace

import pytest

import teendo
from known import DEAL, rows
from plain_play import guarantee, played_on, small_deal
from teendo import Hand, Position, Rules
from teendo.solving import engine


def height(position, card):
    return position.ranking.suit_of(card) == position.trump, position.ranking.rank_of(card)


def small_positions(seed, count):
    rng = random.Random(seed)
    for _ in range(count):
        game = rng.choice(["3-2-5", Rules("3-2-5", sevens_high=True), "9-5-2"])
        deal = replace(small_deal(rng, game, 4), kitty=Hand())
        start = Position.start(deal, rng.choice([*teendo.SUITS, teendo.Suit.NO_TRUMP]), leader=rng.randrange(3))
        yield played_on(rng, start, rng.choice([0, 0, 1, 2, 4, 12]))


def line_from(position, **choice):
    deal, leader = position.deal, position.leaders[0]
    return teendo.line_of_play(deal, position.trump, leader=leader, played=position.played, **choice)


def check_lowest_card_that_keeps(value, line):
    position, kept = line.start, value(line.start)
    for card in line.played[len(position.played) :]:
        good = [other for other in position.legal if value(position.play(other)) == kept]
        assert card in good
        assert height(position, card) == min(height(position, other) for other in good)
        position = position.play(card)
    assert position == line.end
    assert not position.legal


def test_a_guarantee_against_plain_search():
    for number, position in enumerate(small_positions(1, 90)):
        seat = number % 3
        line = line_from(position, seat=seat)
        assert line.start == position
        assert line.tricks[seat] == guarantee(position, seat)
        check_lowest_card_that_keeps(lambda after, seat=seat: guarantee(after, seat), line)


def test_a_selfish_line_keeps_the_result_with_the_lowest_cards():
    rng = random.Random(2)
    for position in small_positions(2, 40):
        rivals = tuple((seat + rng.choice([1, 2])) % 3 for seat in range(3))

        def selfish(after, rivals=rivals):
            asked = {"leader": after.leaders[0], "played": after.played, "rivals": rivals}
            return teendo.solve_selfish(after.deal, after.trump, **asked).tricks

        check_lowest_card_that_keeps(selfish, line_from(position, rivals=rivals))


def test_selfish_lines_end_on_the_known_result():
    for row in rows("selfish")[::15]:
        asked = {key: row[key] for key in ("game", "leader", "rivals")}
        assert list(teendo.line_of_play(row["deal"], row["trump"], **asked).tricks) == row["tricks"]


@pytest.mark.parametrize(("name", "step"), [("guaranteed", 40), ("cards", 10), ("seven-eight", 16)])
def test_lines_replay_to_the_known_count(name, step):
    for row in rows(name)[::step]:
        asked = {"game": row["game"], "leader": row["leader"], "played": row.get("played", "")}
        for seat, tricks in enumerate(row["guaranteed"]):
            line = teendo.line_of_play(row["deal"], row["trump"], seat=seat, **asked)
            replay = Position.start(row["deal"], row["trump"], **asked | {"played": line.played})
            assert replay.won[seat] == tricks == [trick.winner for trick in line].count(seat)
            assert not replay.legal


def test_tricks_have_leaders_and_winners():
    line = teendo.line_of_play("KS QH / AS QS / AH KH", "C", seat=1)
    assert list(line) == [teendo.Trick(0, ("QH", "QS", "KH"), 2), teendo.Trick(2, ("AH", "KS", "AS"), 2)]
    assert (line.game, line.seat, line.rivals, line.tricks) == ("3-2-5", 1, None, (0, 0, 2))
    assert {pickle.loads(pickle.dumps(line))} == {line}


def test_seven_eight_leads_the_seven():
    assert teendo.line_of_play("7S 8D / AC AS", "C", game="7-8").played == ("7S", "AC", "8D", "AS")


def test_the_line_follows_the_discard_and_is_the_callers():
    row = rows("discards")[37]
    line = teendo.line_of_play(row["deal"], row["trump"], game=row["game"])
    assert (line.seat, line.tricks[2], len(line.discard)) == (2, row["guarantee"], 4)
    assert not line.discard & Hand(line.played)


def test_the_line_is_the_same_every_time():
    first = teendo.line_of_play(DEAL, "H")
    engine.forget()
    assert teendo.line_of_play(DEAL, "H", threads=3, table_mb=1) == first


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"seat": 3}, "seat must be"),
        ({"seat": 0, "rivals": (1, 2, 0)}, "not both"),
        ({"rivals": (0, 2, 0)}, "own rival"),
    ],
)
def test_bad_input_is_named(choice, message):
    with pytest.raises(teendo.InputError, match=message):
        teendo.line_of_play(DEAL, "H", **choice)


def test_a_stopped_line_gives_true_bounds():
    row, stop = rows("sixteen")[0], teendo.Stop()
    stop.set()
    with pytest.raises(teendo.SearchStopped) as stopped:
        teendo.line_of_play(row["deal"], row["trump"], leader=row["leader"], stop=stop)
    assert stopped.value.lower[2] <= row["guaranteed"][2] <= stopped.value.upper[2]
