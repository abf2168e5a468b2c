"""What a choice is measured against, and which choices there are, by either method."""

import pytest

import teendo
from known import DEAL
from teendo import Action, GameState, Hand, Rules, Standing

each_method = pytest.mark.parametrize("method", ["open", "playouts"])
SIXTEEN = "AKQ72.K94.AT63.J852"


def played_until(state, cards):
    while len(state.view().played) < cards:
        state = state.apply(teendo.bot_action(state, teendo.BOTS["rules"]))
    return state


@each_method
@pytest.mark.parametrize("cards", [0, 1, 2, 24, 25, 26])
def test_a_trick_owed_moves_what_points_are_counted_from(method, cards):
    start = GameState(Standing.start(Rules(owing_tricks=True), up=(1, -1, 0))).with_deal(DEAL)
    view = played_until(start.apply("trump C").apply("owe"), cards).view()
    best = teendo.advise(view, method=method, samples=8, seed=1).choices[0]
    assert best.tricks - best.points == pytest.approx((4, 4, 2)[view.seat])


@each_method
def test_a_guarantee_of_exactly_the_quota_is_safe(method):
    view = teendo.make_view("AKQJT987.AK..", game=Rules(quotas=(10, 0, 0)), trump="S")
    best = teendo.advise(view, method=method, samples=4, seed=1).choices[0]
    assert (best.tricks, best.safe, best.within_reach) == (10, 1, 1)


@each_method
@pytest.mark.parametrize(("hand", "points"), [("AKQJT987.AK..", 5 + 2), ("KQJT987.AKQ..", -5 - 2)])
def test_in_play_a_full_caught_is_still_judged_by_its_payment(method, hand, points):
    view = teendo.make_view(hand, game="532", trump="S", events="1: caught S; 1: pass", sand="7D 7C")
    assert teendo.advise(view, method=method, samples=4, seed=1).choices[0].points == points


@each_method
def test_leaving_the_sand_is_a_choice(method):
    view = teendo.make_view("AKQJT987.AK..", game="532", trump="S", sand="7D 7C")
    assert teendo.advise(view, method=method, samples=4, seed=1)["pass"].tricks == 10


@each_method
def test_naming_fewer_gifts_than_are_allowed_means_giving_no_more(method):
    view = teendo.make_view(SIXTEEN, seat=0, up=(2, -2, 0))
    advice = teendo.advise(view, consider="AS", method=method, samples=1, seed=1, time_limit=0.2)
    assert advice["AS"].then == (Action("pass"),)


def test_a_kitty_card_that_was_shown_is_kept_in_a_typed_view():
    events = "0: give 3D to 2; 2: reply KD to 0; 2: show AD to 0"
    view = teendo.make_view("AKQ72.K94.KT64.J852", trump="H", events=events)
    assert [(event.verb, event.cards) for event in view.events[-2:]] == [("take", Hand()), ("show", Hand("AD"))]
