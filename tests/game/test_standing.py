"""One worked example for each rule and option of scoring."""

import pytest

from teendo import Debt, InputError, Rules, Standing, describe_rules, keep_score


def scored(game, *hands, **options):
    """The standing after hands that are given by seat."""
    return keep_score(hands, game=Rules(game, **options), players=["A", "B", "C"][: Rules(game).seats], by_seat=True)


def test_a_point_a_trick_and_the_caller_deals_next():
    standing = scored("3-2-5", (6, 3, 1))
    assert (standing.score, standing.seating, standing.quotas) == ((6, 3, 1), (1, 2, 0), (2, 5, 3))
    assert standing.debts == (Debt(debtor=1, creditor=2, tricks=1),)


def test_the_deal_may_pass_the_other_way():
    assert scored("3-2-5", (5, 3, 2), reverse_deal=True).seating == (2, 0, 1)


def test_pullers_go_in_seat_order_and_victims_in_reverse():
    assert Standing.start(up=(1, -3, 2)).debts == (Debt(1, 0, 1), Debt(1, 2, 2))
    assert Standing.start(up=(-1, 3, -2)).debts == (Debt(2, 1, 2), Debt(0, 1, 1))


def test_custom_quotas():
    assert scored("3-2-5", (5, 3, 2), quotas=(4, 4, 2)).up == (1, -1, 0)


def test_owed_tricks_move_before_quotas_are_compared():
    standing = Standing.start(Rules("3-2-5", owing_tricks=True), up=(2, -2, 0)).after((5, 3, 2), owed=[Debt(1, 0, 2)])
    assert (standing.score, standing.up, standing.hands[0].tricks) == ((7, 1, 2), (2, -2, 0), (5, 3, 2))


def test_what_cannot_be_paid_carries_on():
    standing = Standing.start(Rules("3-2-5", owing_tricks=True), up=(3, -3, 0)).after((5, 1, 4), owed=[Debt(1, 0, 3)])
    assert (standing.score, standing.hands[0].up, standing.up) == ((6, 0, 4), (1, -3, 2), (3, -5, 2))


def test_the_ten_trick_bonus():
    assert scored("3-2-5", (10, 0, 0), ten_trick_bonus=True).score == (15, 0, 0)
    assert scored("3-2-5", (9, 1, 0), ten_trick_bonus=True).score == (9, 1, 0)
    assert scored("3-2-5", (10, 0, 0)).score == (10, 0, 0)


def test_the_target_ends_the_match_and_level_leaders_share():
    assert Standing.start(score=(24, 26, 0)).after((5, 3, 2)).winners == ()
    assert Standing.start(score=(25, 27, 0)).after((5, 3, 2)).winners == (0, 1)
    assert scored("3-2-5", (6, 3, 1), target=6).winners == (0,)
    assert Standing.start(Rules("3-2-5", target=None), score=(99, 0, 0)).after((5, 3, 2)).winners == ()


def test_rounds_end_the_match_when_everyone_has_dealt():
    assert scored("3-2-5", (6, 2, 2), (5, 3, 2), rounds=1).winners == ()
    assert scored("3-2-5", (6, 2, 2), (5, 3, 2), (5, 3, 2), rounds=1).winners == (0,)


def test_532_pays_by_the_trick_until_someone_has_nothing():
    assert (scored("532", (7, 2, 1)).score, scored("532", (7, 2, 1)).debts) == ((22, 19, 19), ())
    assert Standing.start("532", score=(6, 30, 24)).after((0, 5, 5)).winners == ()
    broke = Standing.start("532", score=(3, 30, 27)).after((0, 3, 7))
    assert (broke.score, broke.winners) == ((-2, 30, 32), (2,))


@pytest.mark.parametrize(
    ("caught", "tricks", "score"),
    [
        (2, (0, 0, 10), (15, 17, 28)),
        (2, (1, 0, 9), (25, 23, 12)),
        (1, (0, 10, 0), (15, 27, 18)),
        (1, (0, 9, 1), (25, 13, 22)),
    ],
)
def test_full_caught_wins_or_pays_the_opponents_quotas(caught, tricks, score):
    assert Standing.start("532").after(tricks, caught=caught).score == score


@pytest.mark.parametrize(
    ("order", "up", "givers"),
    [
        ("last_quota", (1, -3, 2), [2, 0]),  # The dealer led last time, with 5; seat 0 had 3.
        ("last_quota", (2, 1, -3), [1, 0]),  # Seat 1 dealt last time, with 8.
        ("overtricks", (2, -3, 1), [0, 2]),
        ("overtricks", (1, -2, 1), [2, 0]),
        ("overtricks", (1, 1, -2), [0, 1]),
        ("this_quota", (1, 2, -3), [0, 1]),
    ],
)
def test_who_exchanges_first(order, up, givers):
    assert [debt.creditor for debt in Standing.start(Rules("3-5-8", exchange_order=order), up=up).debts] == givers


def test_twelve_tricks_win_sergeant_major():
    assert (scored("3-5-8", (3, 2, 11)).winners, scored("3-5-8", (3, 2, 11)).score) == ((), (-2, -1, 3))
    assert scored("3-5-8", (2, 2, 12)).winners == (2,)
    assert scored("3-5-8", (0, 1, 15), winning_tricks=16).winners == ()
    assert scored("3-5-8", (0, 0, 16), winning_tricks=16).winners == (2,)


def test_nine_five_two_goes_to_ten_and_plays_on_if_level():
    assert scored("9-5-2", (0, 0, 16)).winners == ()
    assert Standing.start("9-5-2", score=(9, 9, -18)).after((6, 3, 7)).winners == ()
    assert Standing.start("9-5-2", score=(9, 9, -18)).after((6, 4, 6)).winners == (1,)


def test_seven_eight_is_won_by_beating_the_quota():
    assert [scored("7-8", tricks).winners for tricks in [(9, 6), (8, 7), (7, 8)]] == [(0,), (), (1,)]
    assert scored("7-8", (8, 7), (9, 6)).winners == (1,)  # The deal has alternated.


def test_a_sheet_has_a_column_for_each_player():
    rows = ["6-3-1", "Chitra 4, Asha 2, Bala 4"]
    standing = keep_score(rows, players=["Asha", "Bala", "Chitra"])
    assert (standing.score, standing.up, standing.hands[1].tricks) == ((8, 7, 5), (0, -1, 1), (4, 4, 2))


@pytest.mark.parametrize(
    ("game", "hands", "message"),
    [
        ("3-2-5", ["5 3 2", "5 3 3"], "hand 2: the tricks add up to 11"),
        ("3-2-5", ["5 5"], "3 numbers"),
        ("3-2-5", ["11 -1 0"], "from 0 to 10"),
        ("3-2-5", [None], "not one hand's tricks"),
        ("3-2-5", ["5 3 2; B caught"], "no full caught"),
        ("3-2-5", ["6 3 1", "5 3 2; C owes 1"], "owing_tricks"),
        (Rules("3-2-5", owing_tricks=True), ["6 3 1", "5 3 2; C owes 2"], "C is 1 down to A, so cannot owe 2"),
        ("532", ["10 0 0; A caught"], "who named trump"),
        ("7-8", ["9 6", "8 7"], "ended with hand 1"),
    ],
)
def test_impossible_hands_are_refused(game, hands, message):
    with pytest.raises(InputError, match=message):
        scored(game, *hands)


@pytest.mark.parametrize("players", [["A", "a", "C"], ["A", "B"], ["A", "B", "\x1b[2J"], ["A", "B", "x" * 41], 3])
def test_unusable_names_are_refused(players):
    with pytest.raises(InputError):
        Standing.start(players=players)


@pytest.mark.parametrize(
    ("rules", "option"),
    [
        *((Rules("3-2-5"), {name: True}) for name in ("owing_tricks", "no_trump_no_deal", "ten_trick_bonus")),
        *((Rules("3-2-5"), {name: 1}) for name in ("sevens_high", "reverse_deal", "keep_in_suit", "target", "rounds")),
        (Rules("3-2-5", sevens_high=True), {"top_seven": "S"}),
        (Rules("7-8"), {"quotas": (7, 8)}),
        (Rules("532"), {"full_caught_leads": False}),
        (Rules("3-5-8"), {"exchange_order": "overtricks"}),
        (Rules("3-5-8"), {"kitty_first": True}),
        (Rules("3-5-8"), {"winning_tricks": 16}),
    ],
)
def test_every_option_shows_in_the_printed_rules(rules, option):
    assert describe_rules(Rules(rules, **option)) != describe_rules(rules)


def test_a_club_evening_of_3_5_8_ends_by_rounds_or_at_a_target():
    big, level = (2, 2, 12), (5, 3, 8)
    assert scored("3-5-8", big, winning_tricks="none").winners == ()
    assert scored("3-5-8", big, rounds=1).winners == (2,)  # Twelve tricks still win, unless that is switched off.
    assert scored("3-5-8", big, winning_tricks=None, target=4).winners == (2,)
    assert scored("3-5-8", big, winning_tricks=None, target=5).winners == ()
    evening = Standing.start(Rules("3-5-8", winning_tricks=None, rounds=1)).after(big).after(level)
    assert (evening.winners, evening.after(level).winners) == ((), (2,))
    assert Standing.start(Rules("3-5-8", rounds=1)).after(level).after(level).after(level).winners == (0, 1, 2)


def test_the_ten_trick_bonus_goes_by_the_tricks_won_in_play():
    start = Standing.start(Rules(ten_trick_bonus=True, owing_tricks=True), up=(1, -1, 0))
    assert start.after((9, 1, 0), owed=[(1, 0, 1)]).score == (10, 0, 0)
    assert start.after((0, 10, 0), owed=[(1, 0, 1)]).score == (1, 14, 0)
