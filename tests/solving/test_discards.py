import pickle
import random
from dataclasses import replace
from itertools import combinations

import pytest

import teendo
from known import DEAL, rows
from plain_play import guarantee, small_deal
from teendo import Hand, Position, Rules
from teendo.solving import engine
from teendo.solving.discards import find_discard
from teendo.solving.limits import Limits

SAND = "9.AK.Q.AKQJ98 KT87.Q.A98.T7 AJ.JT987.KT7. Q..J."
SIXTEEN = "QJT42.T5.T98743.J86 975.J86432.QJ52.T43 AK83.KQ97.A6.KQ9752 6.A.K.A"
HARD = "T93.AT82.AJT42.Q976 AKQ87.K974.K97.KJ53 542.J653.Q863.AT842 J6.Q.5."
# With the sand for its diamonds, seat 1 has ten winners. But if seat 0 leads a heart, seat 2 can ruff it.
CAUGHT = ".JT9.AKQ.AKQJ AKQ8.AKQ8.87. JT9..JT9.T987 7.7.."


def hands_after(deal, seat, cards):
    hands = list(deal.hands)
    hands[seat] = (hands[seat] | deal.kitty) - cards
    return teendo.Deal(deal.rules, tuple(hands))


def every_discard(deal, seat):
    pool = deal.hands[seat] | deal.kitty if deal.rules.kitty_first else deal.hands[seat]
    return [Hand(cards) for cards in combinations(pool, len(deal.kitty))]


@pytest.mark.parametrize("row", [row for row in rows("discards") if row["game"] == "532"])
def test_known_answers(row):
    best = teendo.best_discard(row["deal"], row["trump"], game=row["game"])
    assert best.guarantee == row["guarantee"] == teendo.solve(best.deal, row["trump"]).guaranteed[0]


@pytest.mark.parametrize("number", [31, 37, 41, 42])  # The quick ones; benches/test_discards.py checks them all.
def test_known_answers_at_sixteen_tricks(number):
    row = rows("discards")[number]
    assert teendo.best_discard(row["deal"], row["trump"], game=row["game"]).guarantee == row["guarantee"]


@pytest.mark.parametrize(("game", "tricks", "deals"), [("532", 3, 60), ("9-5-2", 3, 15), ("3-5-8", 4, 20)])
def test_any_seat_and_leader_against_plain_search(game, tricks, deals):
    rng = random.Random(game)
    for _ in range(deals):
        deal, trump = small_deal(rng, game, tricks), rng.choice([*teendo.SUITS, teendo.Suit.NO_TRUMP])
        seat, leader = rng.randrange(3), rng.randrange(3)
        worth = {
            cards: guarantee(Position.start(hands_after(deal, seat, cards), trump, leader=leader), seat)
            for cards in every_discard(deal, seat)
        }
        best = find_discard(teendo.Position.start(deal, trump, leader=leader), seat, Limits())
        assert best.guarantee == max(worth.values()) == worth[best.cards], (deal, trump, seat, leader)
        assert best.deal == hands_after(deal, seat, best.cards)


@pytest.mark.parametrize("game", ["532", "9-5-2", "3-5-8", Rules("3-5-8", kitty_first=True)])
def test_no_named_discard_beats_the_best(game):
    rng = random.Random(str(game))
    for _ in range(12):
        deal, trump = small_deal(rng, game, 6), rng.choice(teendo.SUITS)
        seat = deal.rules.caller
        named = [teendo.best_discard(deal, trump, discard=cards) for cards in every_discard(deal, seat)]
        assert teendo.best_discard(deal, trump).guarantee == max(one.guarantee for one in named)
        assert named[0].guarantee == teendo.solve(hands_after(deal, seat, named[0].cards), trump).guaranteed[seat]


def test_the_lowest_cards_of_a_suit_are_not_always_the_ones_to_throw():
    deal = teendo.parse_deal("7..85.A63 QJ8..A.Q7 A..7643.J ...K842", "9-5-2")
    best = teendo.best_discard(deal, "H", leader=2)
    assert (best.cards, best.guarantee) == (Hand("6D 3D 4C 2C"), 3)
    assert guarantee(Position.start(best.deal, "H", leader=2), 2) == 3
    assert guarantee(Position.start(hands_after(deal, 2, Hand("4D 3D 4C 2C")), "H", leader=2), 2) == 2


def test_equal_discards_give_the_lowest_side_cards():
    best = teendo.best_discard("7S 8D AH / AS KS QS / JS TS 9S / 9C KC", "S", game="532")
    assert (best.guarantee, best.cards) == (0, Hand("8D 9C"))


def test_the_discard_does_not_depend_on_the_table_or_threads():
    deals = [teendo.random_deal("532", 5, number) for number in range(25)]
    first = [teendo.trump_table(deal) for deal in deals]
    engine.forget()
    assert [teendo.trump_table(deal, threads=3, table_mb=1) for deal in reversed(deals)] == first[::-1]


def test_the_kitty_stays_unless_it_is_taken_first():
    deal = "AS KS QS JS / AH KH QH JH / AC KC QC JC / 2D 3D 4D 5D"
    assert teendo.best_discard(deal, "C", game="3-5-8").cards == Hand("AC KC QC JC")
    for game in ("9-5-2", Rules("3-5-8", kitty_first=True)):
        best = teendo.best_discard(deal, "C", game=game)
        assert (best.cards, best.guarantee, best.seat) == (Hand("2D 3D 4D 5D"), 4, 2)


def test_a_whole_deal_may_leave_out_its_kitty():
    assert teendo.best_discard(SAND.rsplit(" ", 1)[0], "C", game="532") == teendo.best_discard(SAND, "C")


def test_every_answer_makes_the_discard_first():
    table = teendo.trump_table(SAND)
    for trump in teendo.SUITS:
        best = teendo.best_discard(SAND, trump)
        expected = replace(teendo.solve(best.deal, trump), discard=best.cards)
        values = teendo.card_values(SAND, trump)
        assert teendo.solve(SAND, trump) == table[trump] == values.now == expected
        assert values.position.deal == best.deal
        assert {result.discard for result in values.values()} == {values.discard} == {best.cards}
        selfish = replace(teendo.solve_selfish(best.deal, trump), discard=best.cards)
        assert teendo.solve_selfish(SAND, trump) == teendo.selfish_spread(SAND, trump)[1, 2, 0] == selfish
        assert teendo.selfish_card_values(SAND, trump).now == selfish


def test_a_kitty_does_not_vanish_when_a_card_is_played():
    with pytest.raises(teendo.InputError, match="name the discard"):
        teendo.solve(SAND, "C", played="AC")
    best = teendo.best_discard(SAND, "C")
    assert teendo.solve(teendo.tell(SAND, "C", discard=best.cards, played="AC")).guaranteed == (
        teendo.solve(best.deal, "C", played="AC").guaranteed
    )


@pytest.mark.parametrize(
    ("deal", "options", "message"),
    [
        (DEAL, {}, "3-2-5 has no discard"),
        ("AS / KS / QS", {"game": "532"}, "has no sand"),
        ("AS / KS / QS / 2D 3D 4D 5D", {"game": "3-5-8"}, "must discard 4 cards .* but holds 1"),
        (SAND, {"discard": "9S"}, "is 2 cards, not 1"),
        (SAND, {"discard": ""}, "is 2 cards, not 0"),
        (SAND, {"discard": "9S 9S"}, "9♠ is twice"),
        (SAND, {"discard": "9S AS"}, "cannot discard A♠"),
        (SAND, {"discard": 7}, "cards must be text"),
        (SAND, {"leader": 3}, "leader must be a seat"),
        (SAND, {"progress": 3}, "progress must be"),
        (SIXTEEN, {"discard": "6S 3S 2C 5C"}, "6♠ is in the kitty.*kitty_first"),
    ],
)
def test_bad_input_is_named(deal, options, message):
    with pytest.raises(teendo.InputError, match=message):
        teendo.best_discard(deal, "C", **options)


def test_progress_runs_over_the_different_discards():
    calls = []
    # No other seat's card parts the caller's spades or its hearts: two of one, two of the other, or one of each.
    deal = "AS KS QS / AC KC QC / AD KD QD / 7H 8H"
    teendo.best_discard(deal, "S", game="532", progress=lambda *counts: calls.append(counts))
    assert (calls[0], calls[-1]) == ((0, 3), (3, 3))


@pytest.mark.parametrize("ask", [teendo.best_discard, teendo.solve, lambda deal, _, **k: teendo.trump_table(deal, **k)])
def test_a_time_limit_gives_true_bounds(ask):
    engine.forget()
    with pytest.raises(teendo.SearchStopped, match="time limit") as stopped:
        ask(HARD, "C", time_limit=0.002)
    assert stopped.value.lower[2] <= 2 <= stopped.value.upper[2]


def test_a_stop_from_the_progress_callback_ends_the_search():
    stop = teendo.Stop()
    engine.forget()
    with pytest.raises(teendo.SearchStopped, match="was stopped"):
        teendo.best_discard(HARD, "C", stop=stop, progress=lambda done, total: stop.set())


def test_full_caught_follows_the_lead_rule():
    caught = teendo.full_caught(CAUGHT)
    assert caught.leads
    assert [(sure.seat, sure.trump, sure.cards) for sure in caught.sure] == [
        (1, "S", Hand("8D 7D")),
        (1, "H", Hand("8D 7D")),
    ]
    caught = teendo.full_caught(CAUGHT, game=Rules("532", full_caught_leads=False))
    assert not caught.leads
    assert [(sure.seat, sure.trump, sure.leader) for sure in caught.sure] == [(1, "H", 0)]
    with pytest.raises(teendo.InputError, match="only 532"):
        teendo.full_caught(DEAL)


@pytest.mark.parametrize("leads", [True, False])
def test_full_caught_against_plain_search(leads):
    rng, found = random.Random(leads), 0
    for _ in range(15):
        deal = small_deal(rng, Rules("532", full_caught_leads=leads), 3)

        def takes_all(hands, trump, seat):
            return guarantee(Position.start(hands, trump, leader=seat if leads else 0), seat) == 3

        sure = teendo.full_caught(deal).sure
        assert all(takes_all(one.deal, one.trump, one.seat) for one in sure)
        assert [(one.seat, one.trump) for one in sure] == [
            (seat, trump)
            for seat in (1, 2)
            for trump in teendo.SUITS
            if any(takes_all(hands_after(deal, seat, cards), trump, seat) for cards in every_discard(deal, seat))
        ]
        found += len(sure)
    assert found


def test_answers_are_values():
    for answer in (teendo.best_discard(SAND, "C"), teendo.full_caught(CAUGHT)):
        assert answer.game == "532"
        assert {pickle.loads(pickle.dumps(answer))} == {answer}
