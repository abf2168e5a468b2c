import pytest

import teendo
from command_line import json_lines, run
from known import DEAL

LEADER = "AKJ87.J9..QJ8 ? ?"


def finished_by_the_quick_bot(state):
    while state.phase not in (teendo.Phase.DEAL, teendo.Phase.OVER):
        phase = state.phase
        state = state.apply("pass" if phase == teendo.Phase.CAUGHT else teendo.bot_action(state, teendo.BOTS["quick"]))
    return state.standing.hands[-1].tricks


@pytest.mark.parametrize("game", ["3-2-5", "532", "7-8"])
def test_a_known_deal_goes_as_the_referee_and_the_solver_say(game):
    for seed in range(3):
        deal = teendo.random_deal(game, seed)
        outcome = teendo.simulate(deal, "H").outcomes[0]
        state = teendo.GameState(teendo.Standing.start(game), 1).with_deal(deal).apply("trump H")
        for chances, tricks in zip(outcome.real.chances, finished_by_the_quick_bot(state), strict=True):
            assert chances[tricks] >= 1 / 25  # The quick bot is one of five styles.
        assert (outcome.real.samples, outcome.real.margins[0]) == (1, 0)
        if not deal.kitty:
            assert outcome.open.tricks == teendo.solve(deal, "H").guaranteed


def test_each_lead_has_the_solvers_value():
    simulation = teendo.simulate(DEAL, "C", leader=1, played="AS TS")
    values = teendo.card_values(DEAL, "C", leader=1, played="AS TS")
    assert simulation.to_play == 0
    assert {card: outcome.open.tricks for outcome in simulation.outcomes for card in outcome.lead} == {
        card: result.guaranteed for card, result in values.items()
    }


def test_a_few_deals_are_each_counted_once():
    simulation = teendo.simulate("Q9.AKT.T.AKT9 / AS KS JS 8S 7S JH 9H QC ? ? / TS QH 8H 7H AD KD QD JD ? ?", "D")
    seen = []
    for pair in ("JC 8C", "JC 9D", "JC 8D", "8C 9D", "8C 8D", "9D 8D"):
        first, second = teendo.parse_deal(DEAL).hands[0], teendo.Hand(f"AS KS JS 8S 7S JH 9H QC {pair}")
        seen.append(teendo.solve(f"{first} {second} {teendo.Rules().pack - first - second}", "D").guaranteed)
    found = simulation.outcomes[0].open
    assert (simulation.exhaustive, found.samples) == (True, 6)
    assert found.chances == tuple(
        tuple(own.count(tricks) / 6 for tricks in range(11)) for own in zip(*seen, strict=True)
    )
    assert found.makes_quota[2] == sum(tricks[2] >= 2 for tricks in seen) / 6


def test_by_trump_then_by_lead():
    assert [(o.trump, len(o.lead)) for o in teendo.simulate(LEADER, samples=20).outcomes] == [(s, 0) for s in "SHDC"]
    _, *leads = teendo.simulate(LEADER, "S", samples=50, seed=1).outcomes
    assert sorted(" ".join(lead.lead) for lead in leads) == ["8C", "8S 7S", "9H", "AS KS", "JH", "JS", "QC JC"]
    assert [lead.real.tricks[0] for lead in leads] == sorted((lead.real.tricks[0] for lead in leads), reverse=True)
    assert all(sum(lead.real.tricks) == pytest.approx(10) for lead in leads)


def test_conditions_and_predicates_choose_the_deals():
    seen = []
    where = ["1: 3 S", lambda deal: seen.append(deal) or "AH" in deal.hands[2]]
    bad = teendo.simulate(LEADER, "S", where=where, samples=100, seed=1).outcomes[0]
    assert all(len(deal.hands[1].of_suit("S")) == 3 for deal in seen)
    good = teendo.simulate(LEADER, "S", where="1: 1-2 trumps", samples=100, seed=1).outcomes[0]
    assert bad.open.tricks[0] + 0.3 < good.open.tricks[0]


def test_a_seed_fixes_the_answer_on_any_threads():
    one, two = (teendo.simulate("AS KS 7S AH 9C", seat=0, samples=30, seed=2, threads=threads) for threads in (1, 2))
    assert one == two


def test_a_stop_gives_the_answer_so_far():
    (stop := teendo.Stop()).set()
    simulation = teendo.simulate(trump="S", game="3-5-8", stop=stop)
    assert (simulation.timed_out, simulation.outcomes[0].real.samples) == (True, 1)


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"deal": LEADER, "where": "1: 4+ S"}, "seat 1 has 4 or more spades"),
        ({"deal": "AKJ87.J9..QJ8"}, "say whose"),
        ({"deal": "Kx... Ax... QJ..."}, "whole hands"),
        ({"deal": LEADER, "played": "AS"}, "say which suit is trump"),
        ({"deal": DEAL, "where": lambda deal: False}, "refuses every deal"),
        ({"samples": 0}, "samples must be"),
    ],
)
def test_refusals(asked, message):
    with pytest.raises(teendo.InputError, match=message):
        teendo.simulate(**asked)


def test_the_command():
    asked = "simulate", "? K7.AKT8.AT8.8 ?", "-t", "S", "--where", "0: 4+ S", "--samples", 40, "--seed", 1
    [answer] = json_lines(run(*asked, "--json"))
    [outcome] = answer["outcomes"]
    assert answer["conditions"] == ["seat 0 has 4 or more spades"]
    assert [sum(own) for own in outcome["real"]["chances"]] == pytest.approx([1, 1, 1])
    text = run(*asked, "--players", "Asha,Bala,Chitra").stdout
    assert f"{outcome['open']['tricks'][1]:.2f}" in next(line for line in text.splitlines() if "Bala" in line)
