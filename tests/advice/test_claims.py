import random
from collections import defaultdict
from itertools import islice

import pytest

import teendo
from command_line import ask, run
from teendo.advice.claims import _deal_of
from teendo.advice.sampler import Sampler


def takes_all(positions, seat):
    """Search every layout and every reply. The seat tells layouts apart only by the cards that it has seen."""
    now = positions[0]
    if any(winner != seat for winner in now.leaders[1:]):
        return False
    if not now.legal:
        return True

    def after(card, among):
        seen = defaultdict(list)
        for position in among:
            then = position.play(card)
            turned = [
                pile.under for own in then.piles for pile in own if now.rules.turn_at_once and pile.top in then.trick
            ]
            seen[tuple(hand - dealt for hand, dealt in zip(then.hands, then.deal.hands, strict=True)), *turned].append(
                then
            )
        return all(takes_all(group, seat) for group in seen.values())

    if now.to_play == seat:
        return any(after(card, positions) for card in now.legal)
    cards = sorted({card for position in positions for card in position.legal})
    return all(after(card, [position for position in positions if card in position.legal]) for card in cards)


def position_of(view, deal):
    return teendo.Position.start(deal, view.trump, leader=view.leaders[-1], played=view.trick)


def endings(rules, seeds):
    """Yield views late in hands that began with pulls or gifts, which leave cards known."""
    for seed in seeds:
        luck, up = random.Random(seed), (2, -1, -1) if rules.pulling or rules.exchange else None
        state = teendo.GameState(teendo.Standing.start(rules, up=up), seed).apply("deal")
        while state.deal:
            if state.position and state.trump != "misere" and rules.tricks - sum(state.position.won) <= 5:
                yield state.view(luck.choice([state.to_act, state.position.leaders[-1], rules.caller]))
            state = state.apply(luck.choice(state.legal) if luck.random() < 0.3 else teendo.bot_action(state, QUICK))


QUICK = teendo.BOTS["quick"]
TABLES = [
    *map(teendo.Rules, teendo.GAMES),
    teendo.Rules("3-5-8", must_trump=True),
    teendo.Rules(sevens_high=True),
    teendo.Rules("7-8", turn_at_once=False),
]


def check(rules, seeds, most):
    counts = defaultdict(int)
    for view in endings(rules, seeds):
        claim, sampler = teendo.claim(view), Sampler(view)
        if sampler.candidates <= most:
            positions = [position_of(view, _deal_of(view, sample)) for sample in sampler.every()]
            assert claim.holds == takes_all(positions, view.seat), view
            assert claim.holds or position_of(view, claim.layout) in positions
            counts[claim.holds] += 1
        if claim.holds is False and not claim.is_a_guess:
            assert teendo.solve(position_of(view, claim.layout)).guaranteed[view.seat] < claim.layout.tricks
    return counts


@pytest.mark.parametrize("rules", TABLES, ids=repr)
def test_a_claim_agrees_with_a_search_of_every_layout_and_reply(rules):
    counts = check(rules, range(10), 80)
    assert min(counts[True], counts[False]) >= 4


@pytest.mark.parametrize("rules", TABLES, ids=repr)
def test_the_first_card_of_a_line_keeps_the_claim(rules):
    views = (view for view in endings(rules, range(20)) if view.legal and teendo.claim(view).holds)
    for view in islice(views, 10):
        for number in range(3):
            deal = _deal_of(view, Sampler(view).draw(number))
            then = position_of(view, deal).play(teendo.claim(view).line[0])
            assert teendo.solve(then).guaranteed[view.seat] == deal.tricks


def test_a_claim_on_the_pipe():
    sure = ask("claim", hand="AKQJ.AK.AK.AK", trump="S")
    assert (sure["holds"], sure["line"][0][1], len(sure["line"])) == (True, "S", 10)
    beaten = ask("claim", hand="AKQ.AKQ.AK.AK", trump="S")
    assert beaten["holds"] is False
    assert teendo.solve(beaten["layout"], "S").guaranteed[0] < 10
    with pytest.raises(teendo.InputError, match="every card played"):
        ask("claim", hand="AKQJ.AK.AK.AK", trump="S", played="AS xS xS")


def test_a_claim_says_when_it_cannot_decide(monkeypatch):
    monkeypatch.setattr("teendo.advice.claims.PATIENCE", 1)
    claim = teendo.claim("AKQ.AKQ.AK.AK", "S")
    assert (claim.holds, "could not be decided" in str(claim)) == (None, True)


def test_play_offers_to_finish_a_decided_hand(tmp_path):
    (record := tmp_path / "hand.txt").write_text("deal: AKQJ.AK.AK.AK T987..QJT.QJT .QJT987.98.98\ntrump: S\n")
    out = run("play", "--resume", record, "--save", tmp_path / "saved.txt", "--no-review", input="claim\nquit\n").stdout
    assert "You are sure of all the rest" in out
    assert "You took 10 tricks" in out
