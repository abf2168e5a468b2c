"""The question `table`: a match against the bots, as one player sees it."""

import json
import re

import pytest

import teendo
from command_line import ask


def cards_in(answer):
    return set(re.findall(r'"([2-9TJQKA][SHDC])"', json.dumps(answer | {"record": None})))


def first_choice(table):
    step = table["next"]
    return " ".join([step["verb"], *step["cards"][: step["most"]]]) if step["cards"] else step["choices"][0]


@pytest.mark.parametrize(
    ("game", "options"), [*((game, {}) for game in teendo.GAMES), ("3-2-5", {"no_trump_no_deal": 1, "owing_tricks": 1})]
)
def test_two_hands_show_only_what_the_player_saw_and_every_choice_can_be_undone(game, options):
    table = ask("table", game=game, options=options, seed=7, players=["A", "B", "C"][: teendo.Rules(game).seats])
    while len(table["standing"]["hands"]) < 2 and not table["standing"]["winners"]:
        before = {"record": table["record"]}
        if table["waits_for"] == "bot":
            table = ask("table", **before, bot="novice")
        else:
            is_choice = table["waits_for"] == "you" and len(table["played"]) < 4
            table = ask("table", **before, action=first_choice(table) if table["next"] else "deal")
            assert not is_choice or ask("table", record=table["record"], undo=True)["record"] == before["record"]
        if table["waits_for"] and len(table["played"]) < 9:
            view = ask("referee", record=table["record"], seat=table["seat"])["view"]
            assert view["players"][view["seat"]] == "A"
            assert cards_in(table) - set(table["high_sevens"]) <= cards_in(view)
    assert sum(table["tricks"]) == teendo.Rules(game).tricks


PULL = "players: A, B, C\nup: +1 -1 0\nseed: 1\ndeal: Q9.AKT.T.AKT9 AKJ87.J9..QJ8 T.Q87.AKQJ98.\ntrump: C"


def test_a_pull_is_blind_whatever_card_is_named():
    assert len({ask("table", record=PULL, action=f"pull {card}")["record"] for card in ("AS", "8C", "AD")}) == 1


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"you": "B", "action": "pull"}, "not your turn"),
        ({"you": "B", "undo": True}, "nothing to undo"),
        ({"you": "D"}, "one of A, B, C"),
        ({"claim": True}, "nobody is sure"),
        ({"bot": "mine:bot"}, "there is no bot"),
    ],
)
def test_what_cannot_be_done_is_refused(fields, words):
    with pytest.raises(teendo.InputError, match=words):
        ask("table", record=PULL, **fields)


def test_a_bot_that_is_sure_of_the_rest_may_be_given_it():
    record = "players: A, B, C\ndeal: AKQJ.AK.AK.AK T98.Q.QJT.QJT 7.JT987.98.98\ntrump: S\nplayed: AS"
    assert ask("table", record=record, you="B")["claimer"] == 0
    assert ask("table", record=record, you="B", claim=True)["standing"]["score"] == [10, 0, 0]


def test_a_mistaken_gift_or_sand_is_retried_as_one_choice():
    sand = "deal: 9.AK.Q.AKQJ98 KT87.Q.A98.T7 AJ.JT987.KT7. Q..J.\ntrump: C\ndiscard: AC KC\nplayed: AH"
    gifts = f"game: 3-5-8\nup: +2 -2 0\ndeal: {teendo.random_deal('3-5-8', 1)}"
    state = teendo.parse_record(gifts, seed=1)
    for _ in range(2):
        state = state.apply(f"give {max(state.view().hand, key=lambda card: card.rank)}")
    while state.phase != "play":
        state = state.apply(teendo.bot_action(state, teendo.BOTS["rules"]))
    for record, verb in (sand, "discard"), (teendo.format_record(state), "give"):
        mistakes = ask("lessons", record=record, seat=0, blind=True)["mistakes"]
        [mistake] = [each for each in mistakes if each["action"].startswith(verb)]
        step = mistake["table"]["next"]
        assert (step["verb"], step["most"], step["choices"]) == (verb, 2, ["pass"])
        assert not ask("why", view=mistake["table"], choice=mistake["best"])["mistake"]
