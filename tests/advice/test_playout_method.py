"""Advice by the usual method: weighted deals, played out by the policy."""

import dataclasses
import pickle
import random
from statistics import fmean

import pytest

import teendo
from known import DEAL
from random_play import after_cards, random_states
from teendo import Hand, Phase, Rules
from teendo.advice import methods, policy
from teendo.advice.evaluators import ExactFacts, OpenCards
from teendo.bots.matches import play_hand
from teendo.solving.limits import Limits

FIVE = "AS KS 7S AH 9C"
SIXTEEN = "AKQ72.K94.AT63.J852"
EVERY_OPTION = Rules("3-2-5", owing_tricks=True, no_trump_no_deal=True, sevens_high=True, target=None)
GAMES = [
    (EVERY_OPTION, "trump redeal owe pull return play"),
    (Rules("532", full_caught_leads=False), "trump caught sand discard play"),
    (Rules("3-5-8", must_give=True, winning_tricks=None), "give trump discard play"),
    (Rules("9-5-2", target=None), "give trump discard play"),
    (Rules("7-8", turn_at_once=True), "trump play"),
    (Rules("7-8"), "trump play"),
]


@pytest.mark.parametrize(("rules", "phases"), GAMES, ids=repr)
def test_every_moment_of_random_play_gets_sound_advice(rules, phases):
    """Random play is as odd as a human's can be, and must never make a view impossible."""
    states = [state for at, state in enumerate(random_states(rules, 3, hands=3)) if at % 5 == 0 or not state.position]
    assert {state.phase for state in states} >= set(phases.split())
    for view in (state.view() for state in states):
        advice = teendo.advise(view, seed=1, samples=60, threads=1)
        actions = {choice.action for choice in advice.choices}
        assert actions == set(view.legal) or (view.phase in (Phase.GIVE, Phase.DISCARD) and actions < set(view.legal))
        for choice in advice.choices:
            assert view.won[view.seat] <= choice.interval[0] <= choice.tricks <= choice.interval[1] <= rules.tricks
            assert choice.makes_quota == choice.makes_quota_by_seat[view.seat]
        assert sum(advice.choices[0].tricks_by_seat) == pytest.approx(rules.tricks, abs=0.1)
        assert [c.points for c in advice.choices] == pytest.approx(sorted(c.points for c in advice.choices)[::-1])


@pytest.mark.parametrize("hand", ["AKQJT98.A.A.A", "AKQJ.AK.AK.AK", "KQJT98.A.A.AK"])
@pytest.mark.parametrize("seed", range(3))
def test_a_line_that_is_sure_in_every_layout_is_taken(hand, seed):
    view, sure = teendo.make_view(hand, trump="S"), 10 if hand[0] == "A" else 9
    advice = teendo.advise(view, seed=seed, samples=10)
    assert (advice.best.card.suit, advice.choices[0].tricks, advice.choices[0].makes_quota) == ("S", sure, 1)
    assert f"makes sure of {sure} tricks" in advice.why
    assert teendo.BOTS["expert"](view, random.Random(seed)).card.suit == "S"


@pytest.mark.parametrize("rules", [EVERY_OPTION, "532", "3-5-8", "7-8"], ids=repr)
def test_what_is_called_sure_is_guaranteed_in_the_true_deal(rules):
    proved = 0
    for seed in range(12):
        for state in random_states(rules, seed):
            if state.position and len(state.position.played) >= state.rules.seats * (state.rules.tricks - 8):
                view, position = state.view(), state.position
                method = methods.method_for("playouts", view, (), 1, 0, Limits())
                if method.sure_plans:
                    played = {"leader": position.leaders[0], "played": position.played, "threads": 1}
                    values = teendo.card_values(position.deal, position.trump, **played)
                    assert min(values[p[0].card].guaranteed[view.seat] for p in method.sure_plans) >= method.sure_tricks
                    proved += 1
    assert proved > 20


def test_the_tricks_are_those_that_the_policy_then_takes():
    rng, rest, taken = random.Random(0), list(Rules().pack - Hand(FIVE)), []
    for _ in range(250):
        rng.shuffle(rest)
        deal = teendo.Deal(Rules(), (Hand(FIVE) | Hand(rest[:5]), Hand(rest[5:15]), Hand(rest[15:])))
        state = teendo.GameState(teendo.Standing.start()).with_deal(deal, first=FIVE).apply("trump H")
        taken.append(play_hand(state, [teendo.BOTS["quick"]] * 3).standing.hands[0].tricks)
    hearts = teendo.advise_trump(FIVE, seed=1, samples=4000)["H"]
    assert hearts.tricks_by_seat == pytest.approx([fmean(column) for column in zip(*taken, strict=True)], abs=0.25)
    assert hearts.makes_quota == pytest.approx(fmean(tricks[0] >= 5 for tricks in taken), abs=0.08)
    assert hearts.points == pytest.approx(hearts.tricks - 5)


def test_a_defender_allows_for_the_dealers_call():
    view = teendo.make_view("K83.AQ72.KJ94.QT652", trump="S")
    assert teendo.advise(view, seed=1, samples=2000).choices[0].tricks == pytest.approx(4.1, abs=0.3)


@pytest.mark.parametrize("avx2", [False, policy.AVX2])
def test_neither_threads_nor_the_cpu_change_the_answer(avx2, monkeypatch):
    views = [
        teendo.make_view(FIVE),
        teendo.make_view(SIXTEEN, seat=0, up=(2, -2, 0)),
        after_cards("3-5-8", 1, 13).view(),
    ]

    def figures(threads):
        answers = (teendo.advise(view, seed=5, samples=1000, threads=threads) for view in views)
        return [[(str(c), c.tricks, c.interval, c.samples) for c in advice.choices] for advice in answers]

    usual = figures(1)
    monkeypatch.setattr(policy, "AVX2", avx2)
    assert figures(3) == usual


def swapped(state, rng):
    """Return the same record with two unplayed cards changed between the hidden hands, if the referee allows it."""
    view, deal = state.view(), state.deal
    seen = Hand(view.played) | Hand(card for event in view.events for card in event.cards)
    seen |= Hand(card for action in state._table.actions for card in action.cards)
    hidden = [seat for seat in range(deal.rules.seats) if seat != view.seat]
    one = rng.choice(list(deal.hands[hidden[0]] - seen) or [None])
    others = [under for own in state.position.piles for _, under in own] if deal.piles else deal.hands[hidden[1]] - seen
    other = rng.choice(list(others) or [None])
    if not (one and other):
        return None
    change = {one: other, other: one}
    hands = tuple(Hand(change.get(card, card) for card in hand) for hand in deal.hands)
    piles = tuple(tuple(teendo.Pile(top, change.get(under, under)) for top, under in own) for own in deal.piles)
    twin = teendo.GameState(state.standing, state.seed).with_deal(dataclasses.replace(deal, hands=hands, piles=piles))
    try:
        for action in state._table.actions:
            twin = twin.apply(action)
    except teendo.IllegalActionError:
        return None
    return twin


@pytest.mark.parametrize("game", ["3-2-5", "532", "3-5-8", "9-5-2", "7-8"])
def test_no_advice_or_bot_depends_on_a_card_that_its_seat_cannot_see(game):
    rng, compared, rules = random.Random(1), 0, Rules(game)
    state = teendo.GameState(teendo.Standing.start(rules, up=(2, -1, -1) if rules.seats == 3 else None), 7).apply(
        "deal"
    )
    while state.standing.number == 1:
        twin = swapped(state, rng) if state.position else None
        if twin and twin.view() == state.view() and len(state.view().played) % 4 == 0:
            compared += 1
            one, other = (teendo.advise(each.view(), seed=1, samples=100).choices for each in (state, twin))
            assert [(c.action, c.tricks) for c in one] == [(c.action, c.tricks) for c in other]
            for name in ("beginner", "quick", "expert"):
                assert teendo.bot_action(state, teendo.BOTS[name]) == teendo.bot_action(twin, teendo.BOTS[name])
        state = state.apply(teendo.bot_action(state, teendo.BOTS["quick"]))
    assert compared >= 2


@pytest.mark.parametrize(("rules", "phases"), GAMES, ids=repr)
def test_within_a_playout_each_seat_chooses_on_its_own_view_alone(rules, phases):
    """The copy holds every hand. Its scores must be just those that the seat's bare view gives."""
    for seed in range(4):
        up = (2, -1, -1) if rules.seats == 3 else None
        state, hand = teendo.GameState(teendo.Standing.start(rules, up=up), seed).apply("deal"), None
        while state.standing.number == 1 and state.phase != Phase.DEAL:
            view, table = state.view(), state._table
            if hand is None or rules.piles:
                held = [cards.bits for cards in (table.position or table).hands]
                held = [cards & dealt.bits for cards, dealt in zip(held, table.hands, strict=True)]
                aside = rules.pack - Hand(view.played) - Hand(card for shown in view.face_up for card in shown)
                hand = methods.fast_hand(view).dealt(held, aside.bits & ~sum(held), seed)
            if not any(event.verb == "show" for event in view.events):  # Which the playouts do not model.
                assert hand.options() == methods.fast_hand(view).options()
            state = state.apply(teendo.bot_action(state, teendo.BOTS["quick"]))
            action = state._hands()[-1].table.actions[-1]
            if action.verb == "redeal":
                break
            hand.apply(teendo.advice.policy.move_of(action))


def test_cards_seen_in_a_pull_change_the_policys_scores():
    bare = teendo.make_view("Q9.AKT.T.AKT9", trump="C")
    seen = teendo.make_view("Q9.AKT.T.AKT9", trump="C", events="1: pull QC from 0; 1: return 9C")
    assert methods.fast_hand(bare).options() != methods.fast_hand(seen).options()


@pytest.mark.parametrize(
    ("rules", "count"),
    [("3-2-5", 0), (EVERY_OPTION, 11), ("532", 4), ("3-5-8", 25), ("7-8", 13), ("7-8", 14)],
    ids=repr,
)
def test_the_yes_no_searches_agree_with_whole_solves(rules, count):
    for view in (after_cards(rules, 2, count).view(), teendo.make_view(FIVE)):
        method = methods.method_for("playouts", view, (), 1, 0, Limits())
        quick = ExactFacts(view, method.hand, Limits())
        for number in range(6):
            deal = method.draw("", range(number, number + 1))
            whole = OpenCards(view, method.hand, Limits()).outcomes(deal, method.plans)
            for one, other in zip(quick.outcomes(deal, method.plans), whole, strict=True):
                assert (one["safe"], one["within_reach"]) == (other["safe"], other["within_reach"])


def test_safe_is_worked_out_when_read_and_survives_a_pickle():
    advice = teendo.advise_trump(FIVE, seed=1, samples=200)
    assert 0.6 < advice["S"].safe < advice["S"].within_reach
    assert dataclasses.asdict(advice["D"])["safe"] < 0.4
    assert pickle.loads(pickle.dumps(teendo.advise_trump(FIVE, seed=1, samples=200))) == advice


def test_an_ending_is_solved_in_every_layout():
    state = teendo.parse_record(f"deal: {DEAL}\ntrump: C\nplayed: AC 8C 7H KC JC 8H AH 9H QH KH JH TS")
    while len(state.position.played) < 21:
        state = state.apply(teendo.bot_action(state, teendo.BOTS["quick"]))
    advice, exact = teendo.advise(state.view()), teendo.advise(state.view(), method="open")
    assert (advice.exhaustive, advice.samples) == (True, exact.samples)
    assert advice.choices[0].interval == (advice.choices[0].tricks,) * 2


def test_equal_cards_share_their_figures_and_a_forced_card_takes_few_deals():
    advice = teendo.advise(teendo.make_view("AKJ87.JT..QJ8", trump="C", played="AH"), seed=1)
    assert (str(advice.best), advice["JH"].equals, advice["JH"].tricks) == ("TH", Hand("JH TH"), advice["TH"].tricks)
    assert advice.samples < 1000


def test_full_caught_is_judged_by_its_payment():
    def advice(hand):
        return teendo.advise(teendo.make_view(hand, game="532", trump="H", seat=1, sand="9S 7D"), seed=1, samples=400)

    sure, weak = advice("AKQJT.AK.A.A8"), advice("AKQJT.K9.Q.J8")
    assert (str(sure.best), sure.choices[0].points, sure.choices[0].makes_quota) == ("caught S", 7, 1)
    assert (str(weak.best), weak["S"].points) == ("pass", pytest.approx(-7, abs=0.5))


def test_where_one_hand_can_win_the_match_it_plays_for_the_win():
    gained = []
    for seed in range(60):
        advice = teendo.advise(after_cards("7-8", seed, 12).view(), seed=1, samples=2000, threads=1)
        greediest = max(advice.choices, key=lambda choice: choice.tricks)
        if greediest.tricks > advice.choices[0].tricks + 0.01:
            # In 7-8, to miss the quota is to lose the match.
            best, other = (choice.wins_match + choice.makes_quota for choice in (advice.choices[0], greediest))
            gained.append(best - other)
    assert len(gained) >= 2
    assert min(gained) > 0
    assert teendo.advise_trump(SIXTEEN, seed=1, samples=500).choices[0].wins_match > 0
    assert teendo.advise_trump(SIXTEEN, game="9-5-2", seed=1, samples=500).choices[0].wins_match == 0


def test_with_next_to_no_time_there_is_still_a_real_answer():
    advice = teendo.advise_trump(SIXTEEN, time_limit=1e-6, seed=1)
    assert (advice.timed_out, advice.ready, advice.best) == (True, True, "S")


def test_the_weights_are_small():
    assert sum(policy.file_of(policy.kind_of(Rules(game))).stat().st_size for game in ("532", "3-5-8", "7-8")) < 10**6
