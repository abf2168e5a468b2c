import random
from pathlib import Path

import pytest

import teendo
from command_line import json_lines, run
from teendo import GameState, Phase, Rules, Standing, Suit

POLISH = Rules("polish-3-5-8")


def hand_with_debts(seed=1):
    return GameState(Standing.start(POLISH, up=(2, -1, -1)), seed).apply("deal")


def test_a_match_is_each_contract_once_by_each_player():
    state = teendo.play_match(POLISH, "random", seed=3)
    named = sorted((hand.seating[0], hand.contract) for hand in state.standing.hands)
    assert named == sorted((player, contract) for player in range(3) for contract in Suit)
    assert state.phase == Phase.OVER
    assert teendo.parse_record(text := teendo.format_record(state)) == state
    assert text.startswith("teendo record 2\n")


def test_the_call_is_on_six_cards_and_only_a_suit_brings_the_exchange():
    state = hand_with_debts()
    assert (state.phase, len(state.view().hand), len(state.legal)) == (Phase.TRUMP, 6, 6)
    giving = state.apply("trump kier").view()
    assert (giving.phase, len(giving.hand), giving.sand) == (Phase.GIVE, 16, teendo.Hand())
    for call in ("trump bez atu", "trump mizerka"):
        after = state.apply(call)
        assert (after.phase, len(after.view().hand), after.view().debts) == (Phase.DISCARD, 20, ())
        assert after.view(1).sand == state.deal.kitty


def test_misere_pays_for_tricks_below_the_limits():
    after = Standing.start(POLISH).after((1, 6, 9), contract="misere")
    assert (after.score, after.contracts_left[0]) == ((2, -1, -1), tuple(Suit)[:5])
    with pytest.raises(teendo.InputError, match="the score needs it"):
        Standing.start(POLISH).after((8, 5, 3))


def test_a_spent_contract_cannot_be_named():
    state = GameState(Standing.start(POLISH, spent=["S NT", "", "H"]), 1).apply("deal")
    assert [action.suit for action in state.legal] == ["H", "D", "C", "misere"]
    with pytest.raises(teendo.IllegalActionError, match="named once"):
        state.apply("trump NT")
    assert teendo.parse_record(teendo.format_record(state)) == state
    assert teendo.tell(state.view()).view() == state.view()


def test_the_score_sheet_has_the_contracts_left():
    sheet = ["score", "-g", "polish", "--players", "A,B,C", "9,4,3 pik", "7,2,7 (misere)"]
    shown = run(*sheet).stdout
    assert "A has left: hearts, diamonds, clubs, no trump, misère." in shown
    assert json_lines(run(*sheet, "--json"))[0]["score"] == [2, 0, -2]


def test_a_stored_record_opens():
    state = teendo.read_record(Path(__file__).with_name("record-2") / "polish.txt")
    assert [hand.contract for hand in state.standing.hands] == ["misere", "NT", "H"]
    assert state.rules.must_trump


def test_a_call_is_worth_its_gain_now_less_its_price():
    assert teendo.advise_trump("2S 3S 2H 4H 2D 3C", game=POLISH, samples=600, seed=1).best == "misere"
    advice = teendo.advise_trump("AS KS QS 9S 5S AH", game=POLISH, spent="H D C", samples=600, seed=1)
    assert [choice.action.suit for choice in advice.choices] == ["S", "NT", "misere"]
    assert min(choice.price for choice in advice.choices) == 0 < advice["misere"].price
    for choice in advice.choices:
        contract = choice.action.suit
        now = contract.sign * (choice.tricks - POLISH.quotas_in(contract)[0])
        assert choice.points == pytest.approx(now - choice.price)


def test_advice_and_reviews_in_misere_count_tricks_as_bad():
    said = {"seat": 2, "played": "9S 4S", "sand": "2C 3C 4C 5C"}
    advice = teendo.advise("A83.7532.7532.KQJ98", "misere", samples=2_000, seed=1, **said)
    assert str(advice.best) != "3S"
    assert advice.choices[0].points == pytest.approx(8 - advice.choices[0].tricks)
    review = teendo.review("5S 2H / 4S 3H / 3S AS", "misere", played="5S 4S AS")
    assert review.explain(review.cards[-1]).endswith(
        "cost 2 tricks. 3♠ would have kept it to 0, not 2. It helped Player A and Player B."
    )


@pytest.mark.parametrize("bot", ["rules", "quick"])
def test_a_bot_plays_misere_better_than_chance(bot):
    gains = []
    for seed in range(20):
        state = hand_with_debts(seed).apply("trump misere")
        while state.deal:
            state = state.apply(teendo.bot_action(state, teendo.BOTS[bot if state.to_act == 1 else "random"]))
        gains.append(state.standing.hands[0].up[1])
    assert sum(gains) / len(gains) > 1.5


@pytest.mark.parametrize("contract", ["misere", "NT", "S"])
def test_the_open_method_agrees_with_playouts_in_an_ending(contract):
    state, luck = hand_with_debts().apply(f"trump {contract}"), random.Random(1)
    while not state.position or len(state.position.played) < 36:
        state = state.apply(luck.choice(state.legal))
    opened, played = (teendo.advise(state.view(), method=way, samples=200, seed=1) for way in ("open", "playouts"))
    assert opened.choices[0].points == pytest.approx(played.choices[0].points, abs=0.6)
    assert opened.choices[0].safe == pytest.approx(played[opened.best].safe, abs=0.35)
    assert opened.choices[0].within_reach == pytest.approx(played[opened.best].within_reach, abs=0.35)


def test_a_title_tells_the_game():
    deal = "\n".join(map(str, teendo.random_deal(POLISH, 1).hands))
    assert teendo.parse_deal(f"Sunday's Polish 3-5-8\n{deal}").game == "polish-3-5-8"
