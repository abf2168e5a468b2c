import math
import pickle
import random
import signal
import threading
from functools import cache
from itertools import product

import pytest

import teendo
from known import DEAL, rows
from teendo import selfish_card_values, selfish_spread, solve_selfish
from teendo.deals.position import Position
from teendo.solving import engine, selfish

SETTINGS = list(product((1, 2), (2, 0), (0, 1)))


def random_position(rng, tricks):
    """An ending some way into its play. Few suits make long fights in each."""
    rules = rng.choice([teendo.Rules("3-2-5"), teendo.Rules("3-2-5", sevens_high=True), teendo.Rules("3-5-8")])
    suits = rng.sample("SHDC", rng.choice([3, 4] if rules.tricks == 10 else [2, 3, 4]))
    cards = rng.sample([card for card in rules.pack if card.suit in suits], 3 * tricks)
    deal = teendo.Deal(rules, tuple(teendo.Hand(cards[seat::3]) for seat in range(3)))
    position = Position.start(deal, rng.choice(["S", "H", "D", "C", "NT"]), leader=rng.randrange(3))
    for _ in range(rng.randrange(5)):
        if position.legal:
            position = position.play(rng.choice(list(position.legal)))
    return position


def plain_search(order):
    """Return a function that gives the tricks by seat under all eight settings, by trying every card."""
    winner_of = cache(order.winner)

    @cache
    def to_come(hands, leader, trick):
        if len(trick) == 3:
            winner = (leader + winner_of(trick)) % 3
            return [tuple(n + (seat == winner) for seat, n in enumerate(t)) for t in to_come(hands, winner, ())]
        seat = (leader + len(trick)) % 3
        if not hands[seat]:
            return [(0, 0, 0)] * len(SETTINGS)
        following = [card for card in hands[seat] if trick and order.suit_of(card) == order.suit_of(trick[0])]
        found = [
            to_come(tuple(hand - {card} for hand in hands), leader, (*trick, card)) for card in following or hands[seat]
        ]
        return [
            max(choices, key=lambda tricks: (tricks[seat], -tricks[rivals[seat]]))
            for rivals, *choices in zip(SETTINGS, *found, strict=True)
        ]

    def tricks(position):
        found = to_come(tuple(map(frozenset, position.hands)), position.leaders[-1], position.trick)
        return {r: tuple(map(sum, zip(position.won, t, strict=True))) for r, t in zip(SETTINGS, found, strict=True)}

    return tricks


def check_against_plain_search(position):
    plain = plain_search(position.ranking)
    now, after = plain(position), {card: plain(position.play(card)) for card in position.legal}
    question = {
        "deal": position.deal,
        "trump": position.trump,
        "leader": position.leaders[0],
        "played": position.played,
    }
    assert {rivals: result.tricks for rivals, result in selfish_spread(**question, threads=1).items()} == now, position
    for rivals in SETTINGS:
        values = selfish_card_values(**question, rivals=rivals, threads=1)
        assert values.now.tricks == now[rivals]
        assert {card: result.tricks for card, result in values.items()} == {c: t[rivals] for c, t in after.items()}


@pytest.mark.parametrize("pext", [True, False])
def test_small_endings_match_a_plain_search(pext, monkeypatch):
    monkeypatch.setattr(engine, "PEXT", pext)
    engine.forget()
    rng = random.Random(pext)
    for _ in range(60):
        check_against_plain_search(random_position(rng, rng.randint(1, 5)))
    engine.forget()


def test_results_match_the_reference_and_lie_between_the_bounds():
    for row in rows("selfish"):
        question = {key: row[key] for key in ("deal", "trump", "game", "leader")}
        tricks, bounds = solve_selfish(**question, rivals=row["rivals"]).tricks, teendo.solve(**question)
        assert list(tricks) == row["tricks"], row
        assert all(low <= n <= high for low, n, high in zip(bounds.guaranteed, tricks, bounds.at_most, strict=True))


def test_the_result_is_the_one_that_the_player_likes_best_among_its_cards():
    """Whole deals are beyond a plain search, but each card's value comes from a search with no window."""
    for number in range(8):
        deal, rivals, played = teendo.random_deal("3-2-5", 4, number), SETTINGS[number], []
        tricks = solve_selfish(deal, "H", rivals=rivals).tricks
        while values := selfish_card_values(deal, "H", rivals=rivals, played=played):
            seat = values.position.to_play
            assert tricks == max((r.tricks for r in values.values()), key=lambda t: (t[seat], -t[rivals[seat]]))
            played.append(values.best)
        assert (values.position.won, values.now.tricks, values.best) == (tricks, tricks, None)


def test_a_table_that_keeps_filling_up_changes_nothing():
    for row in [row for row in rows("selfish") if sum(row["tricks"]) == 7][:20]:
        question = {key: row[key] for key in ("deal", "trump", "game", "leader", "rivals")}
        assert list(solve_selfish(**question, table_mb=1, threads=64).tricks) == row["tricks"]


def test_a_seat_that_wins_nothing_decides_by_its_rival():
    spread = selfish_spread("KS QH / AS QS / AH KH", "C")
    assert list(spread) == SETTINGS
    assert (spread[1, 2, 0].tricks, spread[[2, 2, 0]].tricks) == ((0, 0, 2), (0, 2, 0))
    assert (0, 0, 0) not in spread


def test_the_best_of_equal_cards_is_the_lowest():
    assert selfish_card_values("AS KS QS / AH KH QH / AD KD QD", "C").best == "QS"


def test_in_seven_eight_it_is_the_guarantee():
    deal = teendo.random_deal("7-8", 2)
    played = [teendo.card_values(deal, "S").best]
    played += [teendo.card_values(deal, "S", played=played).best]
    guarantees = teendo.card_values(deal, "S", played=played)
    values = selfish_card_values(deal, "S", played=played)
    assert {card: r.tricks for card, r in values.items()} == {card: r.guaranteed for card, r in guarantees.items()}
    assert dict(selfish_spread(deal, "S", played=played)) == {(1, 0): values.now}
    assert solve_selfish(deal, "S", played=played).tricks == guarantees.now.guaranteed


def test_results_are_values():
    for answer in solve_selfish(DEAL, "S"), selfish_card_values(DEAL, "S"), selfish_spread(DEAL, "S"):
        copy = pickle.loads(pickle.dumps(answer))
        assert (copy, hash(copy), copy.game) == (answer, hash(answer), "3-2-5")


@pytest.mark.parametrize(
    ("rivals", "cause"),
    [
        ((0, 2, 0), "seat 0 cannot be its own rival"),
        ((1, 3, 0), "seat 1's rival must be a seat"),
        ((1, 2, 0.0), "seat 2's rival must be a seat"),
        ((1, 2), "each of the 3 seats"),
        ("120", "each of the 3 seats"),
        ({1, 2, 0}, "each of the 3 seats"),
        (1, "each of the 3 seats"),
    ],
)
def test_bad_rivals_are_named(rivals, cause):
    with pytest.raises(teendo.InputError, match=cause):
        solve_selfish(DEAL, "S", rivals=rivals)


@pytest.fixture(scope="module")
def long_deal():
    """Sixteen tricks whose guarantees are quick and whose selfish result is not."""
    return teendo.Deal(teendo.Rules("3-5-8"), teendo.random_deal("3-5-8", 1).hands)


def test_a_long_search_stops_by_default_with_the_guarantees_as_bounds(long_deal, monkeypatch):
    bounds = teendo.solve(long_deal, "S", threads=1)
    monkeypatch.setattr(selfish, "DEFAULT_TIME_LIMIT", 0.5)
    with pytest.raises(teendo.SearchStopped, match=r"0\.5 s; selfish tricks by seat.* 16 tricks left") as stopped:
        solve_selfish(long_deal, "S", threads=1)
    assert (stopped.value.lower, stopped.value.upper) == (bounds.guaranteed, bounds.at_most)


def test_a_time_limit_that_is_shared_replaces_the_default(long_deal, monkeypatch):
    monkeypatch.setattr(selfish, "DEFAULT_TIME_LIMIT", 0.1)
    with pytest.raises(teendo.SearchStopped, match=r"time limit of 0\.3 s"):
        solve_selfish(long_deal, "S", within=teendo.Limits(0.3))


def test_a_search_stopped_before_the_guarantees_has_wider_bounds(long_deal):
    stop = teendo.Stop()
    stop.set()
    with pytest.raises(teendo.SearchStopped, match="was stopped; selfish tricks") as stopped:
        selfish_spread(long_deal, "S", stop=stop)
    bounds = teendo.solve(long_deal, "S")
    for seat in range(3):
        assert stopped.value.lower[seat] <= bounds.guaranteed[seat] <= bounds.at_most[seat] <= stopped.value.upper[seat]


def test_ctrl_c_ends_the_search(long_deal):
    ctrl_c = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    ctrl_c.start()
    try:
        with pytest.raises(teendo.SearchInterrupted, match="selfish tricks"):
            solve_selfish(long_deal, "S", time_limit=math.inf)
    finally:
        ctrl_c.cancel()


def test_a_stopped_search_leaves_nothing_false_in_the_table():
    row = rows("selfish")[-1]
    question = {key: row[key] for key in ("deal", "trump", "game", "leader", "rivals")}
    engine.forget()
    stops = 0
    while True:
        try:
            result = solve_selfish(**question, time_limit=0.0005 * (stops + 1))
            break
        except teendo.SearchStopped:
            stops += 1
    assert stops
    assert list(result.tricks) == row["tricks"]
