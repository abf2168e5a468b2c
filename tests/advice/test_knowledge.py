import random

import pytest

import teendo
from fuzz_inputs import typed
from teendo import Phase
from teendo.advice.sampler import Sampler

TEN = "AKJ87.J9..QJ8"
SIXTEEN = "AKQ72.K94.AT63.J852"


@pytest.mark.parametrize(
    "rules",
    [teendo.Rules("3-2-5", owing_tricks=True, target=None), "532", "3-5-8", teendo.Rules("9-5-2", target=None), "7-8"],
    ids=str,
)
def test_typing_what_a_seat_saw_gives_the_same_deals_as_its_view(rules):
    state, rng = teendo.GameState.start(rules, seed=2), random.Random(2)
    while state.phase != Phase.OVER and state.standing.number <= 6:
        view = state.view()
        if view.phase not in (Phase.DEAL, Phase.PULL) and len(view.played) % 5 == 0:
            made = teendo.make_view(**typed(view, state.standing.by_seat(state.standing.up)))
            assert (made.legal, made.won, made.debts) == (view.legal, view.won, view.debts)
            assert [Sampler(made).draw(n) for n in range(3)] == [Sampler(view).draw(n) for n in range(3)]
        choices = [action for action in state.legal if str(action) != "pass" or view.phase not in ("give", "pull")]
        state = state.apply(rng.choice(choices))


@pytest.mark.parametrize(
    ("hand", "known", "phase", "seat"),
    [
        ("AS KS 7S AH 9C", {}, "trump", 0),
        (TEN, {"trump": "C"}, "play", 0),
        (TEN, {"trump": "C", "played": "AH 9H 7H KH"}, "play", 1),
        ("Q9.AKT9.T.AKT9", {"trump": "C", "events": "0: pull 9H from 1", "seat": 0}, "return", 0),
        ("Q9.AKT9.T.AKT9", {"trump": "C", "events": "2: pull 9H from 1", "seat": 2}, "return", 2),
        (SIXTEEN, {}, "trump", 2),
        (SIXTEEN, {"seat": 1, "up": (-1, 1, 0)}, "give", 1),
        (SIXTEEN, {"seat": 2, "trump": "S"}, "discard", 2),
        ("AKQ732.K943.AT632.J8532", {"game": "9-5-2", "trump": "S"}, "discard", 2),
        (TEN, {"game": "532", "trump": "C", "sand": "7D 8D", "seat": 2}, "caught", 2),
        (TEN, {"game": "532", "trump": "C", "sand": "7D 8D"}, "sand", 0),
        (TEN, {"game": "532", "trump": "C", "sand": "7D 8D", "events": "0: pass"}, "play", 0),
        ("AKJ87.J.8.QJ8", {"game": "532", "trump": "C", "sand": "7D 8D", "discard": "7D 7H"}, "play", 0),
        (TEN, {"game": "532", "trump": "S", "sand": "7D 8D", "events": "2: caught S"}, "sand", 2),
    ],
)
def test_the_decision_and_seat_are_worked_out(hand, known, phase, seat):
    view = teendo.make_view(hand, **known)
    assert (view.phase, view.seat) == (phase, seat)


@pytest.mark.parametrize(
    ("known", "message"),
    [
        ({"played": "AH"}, "say which suit is trump"),
        ({"trump": "C", "played": "AH", "seat": 2}, "not seat 2's turn"),
        ({"trump": "C", "played": "AH AH"}, "A♥ is played twice"),
        ({"trump": "C", "played": "2H"}, "2♥ is not in the 3-2-5 pack"),
        ({"trump": "C", "played": "AH TH 7H KH"}, "should now hold 9 cards, not 10"),
        ({}, "not 10. If trump has been named, say which"),
        ({"trump": "C", "played": "AH 7S 7H KH"}, "trick 1: 7♠ is a revoke, as seat 1 had J♥"),
        ({"trump": "C", "phase": "discard"}, "decisions in .* are trump, return, play"),
        ({"trump": "C", "events": "0 takes"}, "events of 3-2-5 are: trump, defer, pull, return"),
        ({"trump": "C", "events": "hello"}, "event 'hello': write a seat"),
        ({"trump": "C", "events": "0: pull from 1"}, "cards of your own that are not named"),
        ({"trump": "C", "events": "0: pull 9H from 1"}, "seat 0 should now hold 11 cards"),
        ({"trump": "C", "events": "1: pull 9H from 2"}, "seat 1 should now hold 11 cards"),
        ({"trump": "C", "events": "0: return 9H"}, "cannot come yet"),
        ({"trump": "C", "events": [3]}, "event 3"),
        ({"trump": "C", "game": "3-2-5", "sand": "AD KD"}, "3-2-5 has no sand"),
        ({"trump": "C", "game": "3-2-5", "face_up": "AD / KD"}, "no face-up cards"),
        ({"trump": "C", "up": (1, 1, 1)}, "add up to zero"),
        ({"trump": "C", "game": "532", "seat": 1}, "which two cards are the sand"),
        ({"trump": "C", "game": "532", "seat": 1, "sand": "AS 7D"}, "A♠ cannot be in two places"),
        ({"trump": "C", "game": "7-8"}, "too many cards in hand"),
    ],
)
def test_a_slip_is_named(known, message):
    with pytest.raises(teendo.InputError, match=message):
        teendo.make_view(TEN, **known)


def test_knowledge_that_no_deal_fits_is_refused():
    view = teendo.make_view(TEN, trump="C", played="AH", events="0: defer AC KS 9D")
    with pytest.raises(teendo.InputError, match="no deal fits"):
        teendo.advise(view)


@pytest.mark.parametrize("event", ["0：pull 9H from 1", "“0: Pull 9h from 1.”", "0:\xa0pull 9♥️ from 1\u200b"])
def test_an_event_may_be_typed_on_a_phone(event):
    def view(text):
        return teendo.make_view("Q9.AKT9.T.AKT9", trump="C", seat=0, events=text)

    assert view(event) == view("0: pull 9H from 1")
