"""Advice by the open method, which the solver can check exactly."""

import pickle
import random
import time
from dataclasses import replace
from functools import partial
from statistics import mean

import pytest

import teendo
from known import DEAL
from random_play import after_cards, random_states
from teendo import Hand
from teendo.advice import evaluators
from teendo.advice.evaluators import Proof, share_bounds
from teendo.advice.methods import method_for
from teendo.advice.race import plain_estimate
from teendo.advice.sampler import Deals, Sample, Sampler

FIVE = "AS KS 7S AH 9C"
SIXTEEN = "AKQ72.K94.AT63.J852"
EVERY_OPTION = teendo.Rules("3-2-5", owing_tricks=True, no_trump_no_deal=True, sevens_high=True, target=None)
advise, advise_trump = partial(teendo.advise, method="open"), partial(teendo.advise_trump, method="open")


def test_a_plain_call():
    advice = advise_trump(FIVE, seed=1, samples=200)
    assert (advice.best, str(advice.best), advice.defer, advice.clear) == (teendo.Suit.SPADES, "S", False, True)
    assert (advice.game, advice.samples, advice.seed, advice.method) == ("3-2-5", 200, 1, "open")
    assert [choice.tricks for choice in advice.choices] == sorted((c.tricks for c in advice.choices), reverse=True)
    assert advice["spades"] is advice["trump S"] is advice.choices[0]
    assert advice["D"].tricks < advice["defer"].tricks < advice["S"].tricks
    assert all(0 <= choice.safe <= choice.within_reach <= 1 for choice in advice.choices)
    assert pickle.loads(pickle.dumps(advice)) in {advice}
    with pytest.raises(KeyError):
        advice["NT"]


def test_with_nothing_to_call_it_defers_but_still_names_a_suit():
    advice = advise_trump("7S 8H 8D 8C 9H", seed=1, samples=200)
    assert advice.defer
    assert advice.best in teendo.SUITS
    assert len(advise_trump("7S 8H 8D 8C 9H", game="532", seed=1, samples=4).choices) == 4


def test_a_call_agrees_with_plain_shuffling_and_solving():
    rng, rest, shares = random.Random(0), list(teendo.Rules().pack - Hand(FIVE)), []
    for _ in range(400):
        rng.shuffle(rest)
        deal = teendo.Deal(teendo.Rules(), (Hand(FIVE) | Hand(rest[:5]), Hand(rest[5:15]), Hand(rest[15:])))
        shares.append(teendo.solve(deal, "H").share[0])
    low, high = advise_trump(FIVE, seed=2, samples=400)["H"].interval
    assert low - plain_estimate(shares).margin < mean(shares) < high + plain_estimate(shares).margin
    assert high - low < 0.7


def test_the_winner_is_measured_on_deals_that_did_not_pick_it():
    view = after_cards("3-2-5", 1, 12).view()
    advice, sampler = advise(view, seed=3, samples=40), Sampler(view)
    shares = []
    for number in range(20):
        shares.append(true_values(view, sampler.draw(3, "fresh", number))[advice.best.card].share[view.seat])
    assert advice.choices[0].tricks == pytest.approx(mean(shares))


def true_values(view, sample):
    """Solve the sample through the public door, from the first lead."""
    hands, under = [Hand.from_bits(hand) for hand in sample.hands], iter(sample.aside)
    for place, card in enumerate(view.played):
        hands[view.seat_of(place)] |= card
    piles = tuple(tuple(teendo.Pile(top, *Hand.from_bits(next(under))) for top in tops) for tops in view.covering)
    for seat, tops in enumerate(view.covering):
        hands[seat] = (hands[seat] | view.face_up[seat]) - tops
    return teendo.card_values(teendo.Deal(view.rules, tuple(hands), piles=piles), view.trump, played=view.played)


@pytest.mark.parametrize(("game", "count"), [("3-2-5", 19), (EVERY_OPTION, 20), ("3-2-5", 18)], ids=str)
def test_late_in_the_hand_every_deal_is_solved(game, count):
    view = after_cards(game, 2, count).view()
    advice, values = advise(view), [true_values(view, sample) for sample in Sampler(view).every()]
    assert (advice.exhaustive, advice.samples) == (True, len(values))
    quota = view.rules.quotas[view.seat]
    for action in view.legal:
        results, choice = [value[action.card] for value in values], advice[action]
        assert choice.tricks == pytest.approx(mean(result.share[view.seat] for result in results))
        assert choice.interval == (choice.tricks, choice.tricks)
        assert choice.safe == pytest.approx(mean(result.guaranteed[view.seat] >= quota for result in results))
        assert choice.within_reach == pytest.approx(mean(result.at_most[view.seat] >= quota for result in results))


@pytest.mark.parametrize("count", [10, 11, 15])
def test_in_seven_eight_the_true_deal_is_valued_as_the_solver_values_it(count):
    state = after_cards("7-8", 4, count)
    view, position = state.view(), state.position
    hands = tuple((hand - shown).bits for hand, shown in zip(position.hands, view.face_up, strict=True))
    under = {pile.top: pile.under.bit for own in position.piles for pile in own}
    sample = Sample(hands, tuple(under[top] for tops in view.covering for top in tops), 0)
    evaluator = method_for("open", view, (), 1, 0, teendo.solving.limits.Limits()).evaluator
    values = teendo.card_values(position.deal, view.trump, played=view.played)
    outcomes = evaluator.outcomes(Deals(view.rules, [1], samples=[sample]), [(action,) for action in view.legal])
    assert [outcome[f"tricks {view.seat}"][0] for outcome in outcomes] == [
        values[a.card].guaranteed[view.seat] for a in view.legal
    ]


def test_threads_never_change_the_answer():
    for view in (
        teendo.make_view(FIVE),
        teendo.make_view("AKJ87.J9..QJ8", trump="C", played="AD"),
        teendo.make_view("AKJ87.J9.7.QJ87", game="532", trump="S"),
    ):
        one, *more = (advise(view, seed=5, samples=80, threads=threads) for threads in (1, 2, 5))
        assert more == [one, one]
    assert len({choice.samples for choice in one.choices}) > 1, "some discards were dropped early"
    assert advise(view, seed=6, samples=80) != replace(one, seed=6)


def test_hidden_cards_never_change_the_answer():
    first = DEAL.split()[0]
    states = (
        teendo.parse_record(f"deal: {deal}\ntrump: C\nplayed: AH 9H 7H")
        for deal in (DEAL, f"{first} AKJ8.J9.8.QJ8 T7.Q87.AKQJ9.")
    )
    one, other = (advise(state.view(), seed=1, samples=30) for state in states)
    assert one == other


@pytest.mark.parametrize(
    ("rules", "phases"),
    [
        (EVERY_OPTION, "trump redeal owe pull return play"),
        ("532", "trump caught sand discard play"),
        ("3-5-8", "give trump discard play"),
        ("9-5-2", "give trump discard play"),
        ("7-8", "trump play"),
    ],
    ids=str,
)
def test_every_decision_gets_legal_advice(rules, phases):
    views = {state.phase: state.view() for state in reversed(list(random_states(rules, 3, hands=4)))}
    assert set(views) == set(phases.split())
    for view in views.values():
        advice = advise(view, seed=1, samples=4, time_limit=0.1)
        assert {choice.action for choice in advice.choices} <= set(view.legal)
        assert all(0 <= c.interval[0] <= c.tricks <= c.interval[1] <= view.rules.tricks for c in advice.choices)


def test_full_caught_is_judged_by_its_payment():
    def advice(hand):
        return advise(teendo.make_view(hand, game="532", trump="H", seat=1, sand="9S 7D"), seed=1, samples=30)

    sure, weak = advice("AKQJT.AK.A.A8"), advice("AKQJT.K9.Q.J8")
    assert (str(sure.best), sure.choices[0].points, sure.choices[0].safe) == ("caught S", 7, 1)
    assert (str(weak.best), weak["S"].points) == ("pass", pytest.approx(-7, abs=0.5))
    assert weak["S"].tricks > weak["pass"].tricks


def test_owing_costs_a_trick_and_a_pull_costs_more_from_a_hand_of_winners():
    rules = teendo.Rules("3-2-5", owing_tricks=True)
    strong, weak = (
        advise(teendo.make_view(hand, game=rules, trump="S", seat=1, up=(1, -1, 0)), seed=1, samples=100)
        for hand in ("AKQJ.AK.AK.AK", "87.987.98.T98")
    )
    assert weak["owe"].points == pytest.approx(weak["owe"].tricks - 3 - 1)
    assert str(weak.best) == "pass"
    assert strong["owe"].tricks - strong["pass"].tricks > 0.7


def test_a_named_discard_is_valued_to_the_end():
    view = teendo.make_view("AKJ87.J9.7.QJ87", game="532", trump="S")
    advice = advise(view, consider="AS KS", seed=1, samples=60)
    assert (advice["KS AS"].samples, advice["discard AS KS"].close) == (30, False)
    assert advice["AS KS"].tricks < advice.choices[0].tricks - 1
    assert "shortlist" in advice.notes[-1]


def test_equal_cards_cannot_be_told_apart():
    advice = advise(teendo.make_view("AKJ87.JT..QJ8", trump="C", played="AH"), seed=1, samples=20)
    assert (str(advice.best), advice.clear, advice["JH"].tricks) == ("TH", False, advice["TH"].tricks)


def test_time_running_out_still_gives_an_answer():
    seen, start = [], time.monotonic()
    advice = advise_trump(FIVE, samples=10**6, time_limit=0.3, progress=lambda *counts: seen.append(counts))
    assert time.monotonic() - start < 5
    assert advice.timed_out
    assert f"Time ran out after {advice.samples:,} of 1,000,000 deals" in " ".join(advice.notes)
    assert seen[-1][1] == 10**6


def test_a_search_that_is_cut_short_is_announced_and_widens_the_interval(monkeypatch):
    monkeypatch.setattr(evaluators, "LONGEST_DEAL", 1e-9)
    advice = advise_trump(SIXTEEN, seed=1, samples=40)
    assert (advice.samples, advice.timed_out, advice.clear, advice.ready) == (40, False, False, False)
    assert advice.unfinished > 30
    assert "cut short" in advice.notes[-1]
    assert advice.choices[0].interval[1] - advice.choices[0].interval[0] > 8


def test_seven_eight_answers_even_if_no_search_finishes():
    view = after_cards("7-8", 4, 0).view()
    advice = advise(view, time_limit=1e-6)
    assert (advice.best in view.legal, advice.unfinished, advice.choices[0].interval) == (True, 1, (0, 15))


def test_stop_ends_it_and_ctrl_c_is_not_swallowed():
    stop = teendo.Stop()
    stop.set()
    assert any(note.startswith("It was stopped") for note in advise_trump(FIVE, stop=stop).notes)

    def interrupt(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        advise_trump(FIVE, progress=interrupt)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: advise_trump("AS KS"), "called on 5 cards, but here are 2"),
        (lambda: advise_trump("AS AS 7S AH 9C"), "A♠ is in the hand twice"),
        (lambda: advise_trump("AS KS 7D AH 9C"), "7♦ is not in the 3-2-5 pack: to play another game"),
        (lambda: advise_trump(FIVE, game="9-5-2"), "called on 16 cards"),
        (lambda: advise_trump(FIVE, samples=0), "samples must be"),
        (lambda: advise_trump(FIVE, seed="x"), "seed must be"),
        (lambda: advise_trump(FIVE, progress=3), "progress must be"),
        (lambda: teendo.advise_trump(FIVE, method="exact"), "method must be playouts or open"),
        (lambda: advise(DEAL), "say which; if not, give the first cards"),
        (lambda: advise(teendo.GameState.start(seed=1).view(1)), "seat 0's turn"),
        (lambda: advise(teendo.make_view(FIVE), consider="AS KS"), "unknown trump"),
        (lambda: advise(teendo.make_view(SIXTEEN, seat=2, trump="S"), consider="2C"), "takes 4 cards"),
        (lambda: advise(teendo.make_view(SIXTEEN, seat=0, up=(1, -1, 0)), consider="2C 5C"), "at most 1"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(teendo.InputError, match=message):
        call()


def test_the_solver_bot_beats_random_play_and_repeats_itself():
    rules = teendo.Rules("3-2-5", rounds=2)
    one, again = (teendo.play_match(rules, "solver,random,random", seed=1) for _ in range(2))
    assert one == again
    assert one.standing.winners == (0,)


@pytest.mark.parametrize(
    ("proof", "bounds"),
    [
        (Proof((0, 0, 0), False), (0, 16)),
        (Proof((0, 7, 0), False, (16, 7, 16)), (7, 10)),
        (Proof((0, 7, 3), False, (3, 7, 3)), (8, 9)),
        (Proof((3, 7, 3), False, (3, 7, 3)), (8, 8)),
    ],
)
def test_an_unfinished_search_narrows_the_share_by_what_it_proved(proof, bounds):
    assert share_bounds(proof, 1, 16) == bounds
