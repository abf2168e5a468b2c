"""Lines of a batch with "ask": the same answers as the commands and the library give."""

import json
import os
import random
import shutil
import subprocess
import sysconfig
from pathlib import Path

import jsonschema
import pytest

import command_line
import teendo
from command_line import json_lines, run, started
from known import DEAL
from random_play import random_states
from teendo_cli.service import matches
from teendo_cli.service.asks import schema_json
from teendo_cli.service.hands import HandQuestion, view_json

DOCS = Path(__file__).parents[3] / "docs"
HAND, PLAYED = "AKJ87.J9..QJ8", "AH 9H 7H TH JH 8H"
HOUSE_RULES = teendo.Rules("3-2-5", sevens_high=True, owing_tricks=True, no_trump_no_deal=True)
SCHEMA = jsonschema.Draft202012Validator(schema_json())


def read_view(fields):
    return HandQuestion.read(fields).told.view()


def as_sent(value):
    return json.loads(json.dumps(value))


def asked(*questions, flags=()):
    return json_lines(run("batch", "-", *flags, input="\n".join(map(json.dumps, questions))))


def ask(**question):
    SCHEMA.validate(question)
    result = run("batch", "-", input=json.dumps(question))
    assert (result.exit_code, result.stderr) == (0, ""), result.stdout
    return json.loads(result.stdout)


def printed(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


def test_advice_is_the_commands():
    answer = ask(ask="advise", hand=HAND, trump="C", played="AH", samples=200, seed=3)
    assert answer == printed("advise", HAND, "-t", "C", "--played", "AH", "--samples", 200, "--seed", 3)


def test_a_simulation_is_the_commands():
    answer = ask(ask="simulate", deal=f"? {HAND} ?", trump="S", where="0: 2+ S", samples=50, seed=3)
    assert answer == printed("simulate", f"? {HAND} ?", "-t", "S", "--where", "0: 2+ S", "--samples", 50, "--seed", 3)


def test_a_review_is_the_commands_with_its_mistakes():
    answer = ask(ask="review", deal=DEAL, trump="C", played=PLAYED)
    assert answer["decisions"]
    assert answer.items() >= printed("review", DEAL, "-t", "C", "--played", PLAYED).items()


def test_a_review_takes_one_half_remembered_hand():
    answer = ask(ask="review", deal="K7.AKT8.AT8.8", seat=0, trump="H", played="KS xS AS")
    assert [decision["action"] for decision in answer["decisions"]] == ["KS"]


@pytest.mark.parametrize("bot", teendo.BOTS)
def test_a_bots_move_is_the_librarys(bot):
    action = teendo.BOTS[bot](teendo.make_view(HAND, trump="C", played="AD"), random.Random(5))
    assert ask(ask="bot", id=[1], bot=bot, hand=HAND, trump="C", played="AD", seed=5) == {
        "id": [1],
        "action": str(action),
    }


@pytest.mark.parametrize("bot", teendo.BOTS)
def test_every_bot_can_play_with_no_trump(bot):
    assert ask(ask="bot", bot=bot, hand="AKQJT987.AK..", trump="NT", seed=1)["action"][1] in "SH"
    assert ask(ask="bot", bot=bot, hand="AKQJT98.K..A8", trump="NT", played="QH") == {"action": "KH"}


def test_a_hand_and_the_sand_are_not_taken_for_a_deal():
    question = {"ask": "bot", "bot": "rules", "game": "532", "hand": "AKQJT.AK.A.A8", "sand": "9S 7D", "trump": "H"}
    assert ask(**question, seat=1)["action"] == "caught S"


def test_plain_lines_and_asks_share_a_batch_and_its_flags():
    lines = {"deal": DEAL}, {"ask": "bot", "bot": "rules", "hand": HAND, "played": "AH"}, {"ask": "rules"}
    plain, move, rules = asked(*lines, flags=["--trump", "C", "--cards", "--game", "3-2-5", "-o", "owing-tricks"])
    assert plain["guaranteed"] == [5, 3, 0]
    assert move == {"action": "9H"}
    assert rules["options"]["owing_tricks"] is True


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ({"ask": "advice"}, "ask must be one of solve, discard"),
        ({"ask": ["bot"]}, "ask must be one of"),
        ({"ask": "bot"}, "there is no deal"),
        ({"ask": "bot", "bot": "os:getcwd", "hand": HAND}, "there is no bot 'os:getcwd'"),
        ({"ask": "bot", "bot": "cmd:echo", "hand": HAND}, "there is no bot 'cmd:echo'"),
        ({"ask": "bot", "deal": DEAL, "hand": HAND}, "give deal or hand, not both"),
        ({"ask": "bot", "view": "AS"}, "view must be an object"),
        ({"ask": "bot", "view": {"seat": 0, "phase": "play", "hand": HAND}}, "say which suit is trump"),
        ({"ask": "referee", "action": "trump S"}, "an action needs the record"),
        ({"ask": "referee", "seed": 1, "action": "AS"}, "cannot play"),
        ({"ask": "referee", "record": 7}, "record"),
    ],
)
def test_a_bad_ask_names_its_cause_and_the_rest_go_on(question, cause):
    bad, good = asked(question, {"ask": "deal", "seed": 1})
    assert cause in bad["error"]
    assert bad["line"] == 1
    assert good["deal"] == str(teendo.random_deal("3-2-5", 1))


def test_a_misspelt_key_gets_a_warning():
    result = run("batch", "-", input=json.dumps({"ask": "deal", "sead": 1}))
    assert "'sead' is not used" in result.stderr


def test_an_ask_has_no_csv():
    result = run("batch", "-", "--csv", input='{"ask": "deal"}')
    assert result.exit_code == 1
    assert "no CSV form" in result.stdout


@pytest.mark.parametrize("rules", [*map(teendo.Rules, teendo.GAMES), HOUSE_RULES], ids=str)
def test_every_view_comes_back_whole_from_its_json(rules):
    states = [state for seed in range(2) for state in random_states(rules, seed, hands=3)]
    for number, state in enumerate(states):
        sent = as_sent(view_json(state.view()))
        assert read_view({"view": sent}) == state.view()
        if number % 40 == 0:
            SCHEMA.validate({"ask": "bot", "view": sent})


def damaged(value, rng):
    """Return the JSON with one part changed or gone."""
    if value and isinstance(value, dict | list) and rng.random() < 0.9:
        copy, place = value.copy(), rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        copy[place] = damaged(copy[place], rng)
        if rng.random() < 0.15:
            del copy[place]
        return copy
    return rng.choice(
        [None, 0, 1, 2, 3, -1, "AS", "7H", "S", "NT", "pull", "give", "take", "discard", "return", [], {}]
    )


@pytest.mark.parametrize("rules", [*map(teendo.Rules, teendo.GAMES), HOUSE_RULES], ids=str)
def test_a_damaged_view_is_refused_or_gets_a_legal_move(rules):
    rng, refused, tries = random.Random(1), 0, int(os.environ.get("TEENDO_TRIES", 150))
    states = [state for seed in range(4) for state in random_states(rules, seed, hands=3)]
    views = [as_sent(view_json(state.view())) for state in states if len(state.view().played) < 5]
    for _ in range(tries):
        view = rng.choice(views)
        key = rng.choice(list(view)[:16])
        question = {"view": view | {key: damaged(view[key], rng)}, "samples": 2, "seed": 1}
        try:
            actions = [command_line.ask("bot", bot=bot, **question)["action"] for bot in ("quick", "rules")]
            best = teendo.advise(read_view(question), samples=2, seed=1, threads=1).best
            assert {*actions, str(best)} <= set(map(str, read_view(question).legal))
        except teendo.InputError:
            refused += 1
    assert 0.2 * tries < refused < tries


@pytest.mark.parametrize("game", teendo.GAMES)
def test_the_referee_goes_as_the_library_does_from_its_record_alone(game):
    rng, state = random.Random(1), teendo.GameState.start(game, seed=4)
    step = ask(ask="referee", game=game, seed=4)
    while state.phase != "over" and state.standing.number < 3:
        assert (step["phase"], step["to_act"], step["player"]) == (state.phase, state.to_act, state.player)
        assert as_sent(step["view"]) == as_sent(view_json(state.view()))
        action = rng.choice(step["legal"])
        matches._recent.clear()
        step, state = command_line.ask("referee", record=step["record"], action=action), state.apply(action)
    assert step["standing"]["score"] == list(state.standing.score)
    assert step["standing"]["hands"]


def test_solve_takes_half_remembered_cards_as_the_command_does():
    deal = "Q.Txx.KQJxx.J AJx.AKQ.T.AKx KTxx.Jx.A.QTx"
    answer = ask(ask="solve", deal=deal, trump="S")
    assert (answer["lower"], answer["upper"], answer["settled_by"]) == ([0, 6, 2], [0, 6, 3], ["9S"])
    assert answer == json.loads(run("solve", deal, "--trump", "S", "--json").stdout)
    assert ask(ask="solve", deal=DEAL.rsplit(" ", 1)[0] + " ?", trump="S")["guaranteed"] == [4, 5, 0]
    assert asked({"deal": deal, "trump": "S"}) == [answer]


def test_the_longest_view_fits_on_a_line():
    step = ask(ask="referee", game="9-5-2", seed=1, action="trump S")
    assert len(step["view"]["legal"]) == 4845
    assert asked({"ask": "bot", "bot": "quick", "view": step["view"]})[0]["action"] in step["legal"]
    assert "250,000 characters" in asked({"ask": "bot", "view": [step["view"]] * 3})[0]["error"]


def test_the_referee_shows_any_seat_its_own_cards():
    step = ask(ask="referee", seed=4, seat=2)
    assert step["view"]["hand"] == list(teendo.GameState.start(seed=4).view(2).hand)
    assert (step["view"]["legal"], step["to_act"]) == ([], 0)
    assert "trump S" in step["legal"]


def test_the_pipe_answers_each_ask_before_the_next_comes():
    with started("batch", "-") as process:
        for seed in range(3):
            print(json.dumps({"ask": "deal", "seed": seed}), file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["deal"] == str(teendo.random_deal("3-2-5", seed))


def test_the_published_schema_is_current_and_valid():
    jsonschema.Draft202012Validator.check_schema(schema_json())
    published = (DOCS / "schema.json").read_text(encoding="utf-8")
    assert json.loads(published) == json.loads(run("batch", "--schema").stdout), (
        "teendo batch --schema > docs/schema.json"
    )


@pytest.mark.parametrize(
    "line",
    [
        {"trump": "S"},
        {"ask": "bot"},
        {"ask": "nothing", "deal": DEAL},
        {"ask": "advise", "hand": HAND, "samples": [3]},
        {"ask": "bot", "view": {"seat": 0, "phase": "play", "hand": HAND, "events": [{"seat": 1}]}},
    ],
)
def test_the_schema_refuses_what_the_service_refuses(line):
    assert not SCHEMA.is_valid(line)
    assert "error" in asked(line)[0]


@pytest.mark.skipif(not shutil.which("node"), reason="there is no node on PATH")
def test_the_javascript_examples(monkeypatch):
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    monkeypatch.chdir(DOCS / "examples")
    match = subprocess.run(["node", "match.mjs"], capture_output=True, encoding="utf-8", timeout=120, check=True)
    assert match.stdout.startswith("Player A won in ")
    result = printed("match", "--duplicate", "--bots", "cmd:node bot.mjs,quick", "--deals", 6, "--seed", 1)
    assert result["up"][0] < 0
