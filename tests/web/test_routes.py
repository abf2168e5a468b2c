import json

import pytest

import teendo
from command_line import json_lines, run
from known import DEAL

PLAYED = "AH 9H 7H TH JH 8H"
SAND = str(teendo.random_deal("532", 2))
RECORD = f"players: Asha, Bala, Chitra\ndeal: {DEAL}\ntrump: clubs\nplayed: {PLAYED}"


@pytest.fixture
def ask(client):
    def ask(route, **fields):
        response = client.post(f"/api/{route}", json=fields)
        assert response.status_code == 200, response.text
        return response.json()

    return ask


def printed(*arguments, **runner):
    [answer] = json_lines(run(*arguments, "--json", **runner))
    return answer


def test_games_tell_the_page_their_packs_and_sizes(client):
    games = {game["game"]: game for game in client.get("/api/games").json()["games"]}
    sizes = {name: (len(g["pack"]), g["hand_size"], g["kitty_size"], g["piles"]) for name, g in games.items()}
    assert sizes == {
        "3-2-5": (30, 10, 0, 0),
        "532": (32, 10, 2, 0),
        "3-5-8": (52, 16, 4, 0),
        "9-5-2": (52, 16, 4, 0),
        "7-8": (30, 5, 0, 5),
        "polish-3-5-8": (52, 16, 4, 0),
    }


def test_a_seed_deals_what_the_library_deals(ask):
    dealt = str(teendo.random_deal("7-8", 5))
    assert ask("deal", game="7-8", seed=5) == {"game": "7-8", "options": {}, "deal": dealt}
    assert ask("deal") != ask("deal")


def test_a_position_says_where_each_card_lies(ask):
    position = ask("position", deal=DEAL, trump="clubs", played="AH 9H 7H TH")
    assert position["hands"][0] == ["QS", "9S", "KH", "TD", "AC", "KC", "TC", "9C"]
    assert (position["seats"], position["winners"], position["tricks"]) == ([0, 1, 2, 0], [0], [1, 0, 0])
    assert (position["to_play"], position["legal"], position["needs"]) == (1, ["JH"], [5, 3, 2])


def test_a_card_under_a_pile_is_turned_only_after_the_trick(ask):
    def first_pile(played):
        return ask("position", deal="KS(9D) / AS 8D", trump="C", played=played)["piles"][0][0]

    assert [first_pile(played) for played in ("", "KS", "KS AS")] == [["KS", "9D"], [None, "9D"], ["9D", None]]


@pytest.mark.parametrize(("game", "count"), [("532", 12), ("3-5-8", 16), ("9-5-2", 20), ("3-2-5", 0)])
def test_the_kitty_can_be_discarded_only_where_it_is_taken_first(ask, game, count):
    assert len(ask("position", deal=str(teendo.random_deal(game, 1)), game=game)["discardable"]) == count


def test_solve_answers_as_the_command_does(ask):
    table = ask("solve", deal=DEAL)
    assert table["marks"]["C"] == ["=", "=", "-2"]
    assert table == printed("solve", DEAL)
    cards = ask("solve", deal=DEAL, trump="C", played="AH 9H 7H TH JH")
    assert {key: marks[2] for key, marks in cards["marks"].items()} == {"C": "-1", "QH": "-1", "8H": "-2"}
    assert cards == printed("solve", DEAL, "--trump", "C", "--played", "AH 9H 7H TH JH")


def test_selfish_marks_follow_the_selfish_tricks(ask):
    answer = ask("solve", deal=DEAL, trump="C", played="", selfish=True)
    assert (answer["tricks"], answer["marks"]["C"]) == ([7, 3, 0], ["+2", "=", "-2"])
    assert answer["selfish_cards"][answer["best_selfish_card"]] == [7, 3, 0]


def test_a_selfish_table_is_for_the_hands_after_each_discard(ask):
    for suit, row in ask("solve", deal=SAND, selfish=True)["trumps"].items():
        after = teendo.best_discard(SAND, suit, discard=row["discard"]).deal
        assert tuple(row["tricks"]) == teendo.solve_selfish(after, suit).tricks


def test_a_route_reads_a_key_as_a_batch_does(ask):
    question = {"Deal": DEAL, "trump": "clubs", "selfish": "yes", "leader": "1", "spread": [], "time_limit": "30"}
    answer = ask("solve", **question)
    assert (answer, "tricks" in answer) == (printed("batch", input=json.dumps(question)), True)


def test_an_ending_has_no_marks(ask):
    assert "marks" not in ask("solve", deal="KS QH / AS QS / AH KH")


def test_discard_review_and_trump_answer_as_their_commands_do(ask):
    assert ask("discard", deal=SAND, trump="H").items() <= printed("discard", SAND, "--trump", "H").items()
    review = ask("review", record=RECORD)
    assert review["explanations"][5].startswith("Trick 2: Chitra's 8♥ cost a trick")
    assert review == printed("review", input=RECORD)
    assert ask("review", record=RECORD, exact_only=True) == printed("review", "--exact-only", input=RECORD) != review
    cards = "AS KS 7S AH 9C"
    assert ask("trump", cards=cards, seed=1, samples=40) == printed("trump", cards, "--seed", 1, "--samples", 40)


@pytest.mark.parametrize(
    ("route", "fields", "message"),
    [
        ("solve", {}, "there is no deal"),
        ("solve", {"deal": DEAL, "trump": "C", "played": "AH AS"}, "A♠ is a revoke"),
        ("solve", {"deal": DEAL, "time_limit": -1}, "time_limit"),
        ("position", {"deal": DEAL, "players": ["Asha"]}, "needs 3 players"),
        ("discard", {"deal": DEAL, "trump": "S"}, "no discard"),
        ("review", {"record": RECORD + " AH"}, "line 4"),
        ("trump", {}, "there are no cards"),
        ("trump", {"cards": "AS KS"}, "5 cards"),
        ("deal", {"game": "bridge"}, "unknown game"),
    ],
)
def test_bad_input_is_named(client, route, fields, message):
    response = client.post(f"/api/{route}", json=fields)
    assert response.status_code == 400
    assert message in response.json()["error"]


@pytest.mark.parametrize(
    ("route", "key", "text"), [("position", "deal", "AS / KS / 2S"), ("review", "record", "deal: AS / KS")]
)
def test_a_refusal_names_no_flag(client, route, key, text):
    message = client.post(f"/api/{route}", json={key: text}).json()["error"]
    assert ("another game" in message, "--" in message, "game=" in message) == (True, False, False)


GOOD_QUESTIONS = [
    ("deal", {"game": "532", "seed": 1, "options": {}}),
    ("position", {"deal": DEAL, "trump": "C", "played": "AH", "leader": 0, "players": None, "game": None}),
    ("solve", {"deal": "KS / AS / AH", "trump": "C", "rivals": None, "seat": None, "time_limit": 5, "options": None}),
    ("discard", {"deal": SAND, "trump": "C", "discard": None}),
    ("review", {"deal": DEAL, "trump": "C", "players": None, "cards_only": True, "discard": None}),
    ("review", {"record": RECORD, "hand": 1, "exact_only": True}),
    ("trump", {"cards": "AS KS 7S AH 9C", "samples": 2, "seed": 1, "game": None, "options": None}),
]


@pytest.mark.parametrize(("route", "good"), GOOD_QUESTIONS)
def test_a_value_of_the_wrong_kind_is_a_clear_refusal(client, route, good):
    for key in good:
        for wrong in ([[{}]], {"game": {"self": 1}}, -1.5, "\ud800?", float("nan")):
            response = client.post(f"/api/{route}", content=json.dumps(good | {key: wrong}))
            assert response.status_code == 400, (key, wrong, response.text)
            assert response.json()["error"]
