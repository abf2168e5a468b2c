"""The routes for a hand's record and for the list of house rules."""

import pytest

import teendo
from command_line import ask
from known import DEAL

SAND = "9.AK.Q.AKQJ98 KT87.Q.A98.T7 AJ.JT987.KT7. Q..J."


def views(state, number):
    return [before.view() for before, action in state.history(number) if action.verb == "play"]


@pytest.mark.parametrize(
    "rules",
    [*map(teendo.Rules, teendo.GAMES), teendo.Rules(owing_tricks=True, no_trump_no_deal=True, reverse_deal=True)],
    ids=repr,
)
def test_a_hand_out_of_a_match_keeps_what_each_player_knew(rules):
    state = teendo.GameState.start(rules, seed=4)
    while len(state.standing.hands) < 3 and state.legal:
        state = state.apply(teendo.bot_action(state, teendo.BOTS["random"]))
    for number in state.hands_with_play:
        answer = ask("record", **{"record": teendo.format_record(state), "hand": number})
        alone = teendo.parse_record(answer["record"])
        assert alone.hands_with_play == (number,)
        assert views(alone, number) == views(state, number)


def test_a_settled_hand_stays_settled_and_takes_other_names_and_cards():
    record = f"tricks: 6 3 1\ndeal: {DEAL}\nsettled\ntrump: C\nplayed: AH 9H"
    answer = ask("record", **{"record": record, "players": ["X", "Y", "Z"], "played": "KH"})
    view = teendo.parse_record(answer["record"]).view()
    assert (view.players, view.played, answer["deal"], answer["hand"]) == (("X", "Y", "Z"), ("KH",), DEAL, 2)


@pytest.mark.parametrize("game", teendo.GAMES)
def test_a_deal_becomes_a_record_with_its_discard(game):
    deal = teendo.random_deal(game, 1)
    discard = list(deal.hands[deal.rules.caller])[: deal.rules.kitty_size]
    for named in [{"discard": discard}, {}] if discard else [{}]:
        state = teendo.parse_record(ask("record", **{"deal": str(deal), "game": game, "trump": "H", **named})["record"])
        held = deal.hands[deal.rules.caller]
        after = (held | deal.kitty) - teendo.Hand(discard) if named else held
        assert (state.trump, state.position.deal.hands[deal.rules.caller]) == ("H", after)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"deal": DEAL}, "say which suit is trump"),
        ({"deal": DEAL, "trump": "NT"}, "cannot"),
        ({"deal": DEAL, "trump": "C", "leader": 1}, "Caller leads first"),
        ({"deal": DEAL, "trump": "C", "played": "AH AS"}, "Second"),
        ({"deal": SAND, "trump": "C", "discard": "AS 9S"}, "discard"),
        ({"record": "tricks: 6 3 1"}, "no hand to go on"),
        ({"record": f"deal: {DEAL}\ntrump: C", "hand": 2}, "hand 2 has no cards"),
    ],
)
def test_what_cannot_be_a_record_is_refused(fields, words):
    with pytest.raises(teendo.InputError, match=words):
        ask("record", **fields)


@pytest.mark.parametrize("game", teendo.GAMES)
def test_every_choice_of_a_house_rule_is_accepted_and_comes_back(game):
    for place, rule in enumerate(ask("rules", **{"game": game})["house_rules"]):
        assert rule["value"] == rule["usual"]
        assert rule["choices"] or rule["name"] in ("quotas", "target", "rounds", "winning_tricks")
        for choice in rule["choices"] or [rule["usual"]]:
            changed = ask("rules", **{"game": game, "options": {rule["name"]: choice}})["house_rules"][place]
            assert changed == rule | {"value": choice}
