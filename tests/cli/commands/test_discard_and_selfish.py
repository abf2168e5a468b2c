"""Discards, selfish results, lines and 7-8, through solve, discard and batch."""

import csv
import json

import pytest

import teendo
from command_line import json_lines, run
from known import DEAL, rows

SAND = "9.AK.Q.AKQJ98 KT87.Q.A98.T7 AJ.JT987.KT7. Q..J."
CAUGHT = ".JT9.AKQ.AKQJ AKQ8.AKQ8.87. JT9..JT9.T987 7.7.."
KINGMAKER = ("KS QH / AS QS / AH KH", "--trump", "C")


def words(*arguments):
    result = run(*arguments)
    assert result.exit_code == 0, result.stderr
    return " ".join(result.stdout.split())


def asked(*arguments):
    [answer] = json_lines(run(*arguments, "--json"))
    return answer


def batch(questions, *flags):
    return run("batch", "-", *flags, input="\n".join(map(json.dumps, questions)))


@pytest.mark.parametrize(
    ("name", "part"), [("discards", slice(30)), ("selfish", slice(0, None, 20)), ("seven-eight", slice(6))]
)
def test_batch_gives_the_known_answers(name, part):
    known = rows(name)[part]
    answers = json_lines(batch(known))
    for row, answer in zip(known, answers, strict=True):
        assert {key: answer[key] for key in row} == row | {"deal": str(teendo.parse_deal(row["deal"], row["game"]))}


@pytest.mark.parametrize(
    "flags", [["--trump", "C", "--selfish"], ["--trump", "C", "--discard", "AC KC"], ["--selfish"]]
)
def test_an_answer_can_be_asked_again(flags):
    first = asked("solve", SAND, *flags)
    assert json_lines(batch([first])) == [first]


def test_a_table_shows_each_trumps_discard():
    trumps = asked("solve", SAND)["trumps"]
    for trump, result in teendo.trump_table(SAND).items():
        assert teendo.Hand(trumps[trump]["discard"]) == result.discard
    shown = words("solve", SAND)
    assert "Caller takes the sand, then discards 2 cards. The best discard is shown." in shown
    assert "♣ clubs 8 (+3)" in shown


def test_a_card_is_played_only_after_the_discard_or_from_settled_hands():
    arguments = ["solve", SAND, "--trump", "C", "--played", "AC"]
    assert "name the discard" in run(*arguments).stderr
    as_they_stand = teendo.solve(SAND.rsplit(" ", 1)[0], "C", game="532", played="AC")
    assert asked(*arguments, "--settled")["guaranteed"] == list(as_they_stand.guaranteed)


def test_play_may_follow_a_named_discard():
    arguments = ["solve", SAND, "--trump", "C", "--discard", "9S 8C", "--played", "QS"]
    after = teendo.best_discard(SAND, "C", discard="9S 8C").deal
    assert asked(*arguments)["guaranteed"] == list(teendo.solve(after, "C", played="QS").guaranteed)
    assert "Trick 1, led by Caller: Q♠" in words(*arguments)


@pytest.mark.parametrize("command", ["solve", "discard"])
def test_full_caught_and_its_lead_rule(command):
    shown = words(command, CAUGHT)
    assert "Full caught (whoever goes leads): Second is sure of all 10 with ♠ spades, discarding 8♦ 7♦." in shown
    assert "Dealer cannot be sure of all 10 tricks." in shown
    other_rule = [command, CAUGHT, "--option", "full_caught_leads=no"]
    assert "Caller still leads" in words(*other_rule)
    assert asked(*other_rule)["full_caught"] == {
        "leads": False,
        "sure": [{"seat": 1, "trump": "H", "discard": "8D 7D"}],
    }


def test_discard_for_every_trump():
    trumps = asked("discard", SAND)["trumps"]
    for trump in teendo.SUITS:
        best = teendo.best_discard(SAND, trump)
        assert trumps[trump] == {
            "discard": " ".join(best.cards),
            "guarantee": best.guarantee,
            "after_discard": str(best.deal),
        }


def test_discard_compares_a_named_one():
    arguments = ["discard", SAND, "--trump", "C", "--discard", "AH KH"]
    answer = asked(*arguments)
    assert (answer["discard"], answer["guarantee"], answer["best"]["guarantee"]) == ("AH KH", 6, 8)
    assert "Your discard costs 2 tricks." in words(*arguments)
    assert "Q♠ J♦ (leave the sand)" in words("discard", SAND, "--discard", "QS JD")


def test_discard_at_sixteen_tricks():
    row = rows("discards")[37]
    answer = asked("discard", row["deal"], "--game", row["game"], "--trump", row["trump"])
    assert (answer["caller"], answer["guarantee"]) == (2, row["guarantee"])


def test_rivals_decide_who_gets_the_tricks():
    assert asked("solve", *KINGMAKER, "--selfish")["tricks"] == [0, 0, 2]
    answer = asked("solve", *KINGMAKER, "--rivals", "2,2,0")
    assert (answer["rivals"], answer["tricks"]) == ([2, 2, 0], [0, 2, 0])
    assert answer["selfish_cards"] == {"KS": [0, 2, 0], "QH": [0, 0, 2]}
    shown = words("solve", *KINGMAKER, "--rivals", "2,2,0")
    assert "selfish 0 2 0" in shown
    assert "Caller against Dealer" in shown


def test_the_spread_has_all_eight():
    spread = asked("solve", *KINGMAKER, "--spread")["spread"]
    assert len({tuple(one["rivals"]) for one in spread}) == 8
    assert all(one["tricks"][one["rivals"][0]] == 0 for one in spread)
    assert "Dealer Caller Second 0-2-0" in words("solve", *KINGMAKER, "--spread")


@pytest.mark.parametrize(
    ("flags", "whose"),
    [(["--line"], {"seat": 0}), (["--seat", "2"], {"seat": 2}), (["--line", "--selfish"], {"rivals": [1, 2, 0]})],
)
def test_a_line_replays(flags, whose):
    answer = asked("solve", DEAL, "--trump", "S", "--played", "AH", *flags)
    line = answer["line_of_play"]
    end = teendo.Position.start(DEAL, "S", played=line["played"])
    assert whose.items() <= line.items()
    assert (list(end.won), list(end.leaders)) == (line["tricks"], [0, *line["winners"]])
    if "seat" in whose:
        assert line["tricks"][whose["seat"]] == answer["guaranteed"][whose["seat"]]
    else:
        assert line["tricks"] == answer["tricks"]


def test_a_line_for_players():
    assert "1 > Q♥ Q♠ K♥ Dealer 2 K♠ A♠ > A♥ Dealer" in words("solve", *KINGMAKER, "--seat", "1")
    assert "How Caller takes 4 tricks against the best defence, with ♥ hearts" in words("solve", DEAL, "--line")


def test_seven_eight():
    shown = words("solve", "7S 8D / AC AS", "--game", "7-8", "--trump", "C", "--line", "--selfish", "--spread")
    assert "7♠ 2 0 best 8♦ 1 1" in shown
    assert "1 > 7♠ A♣ Caller" in shown
    assert "share" not in shown


def test_selfish_out_of_reach_still_gives_the_guarantees(monkeypatch):
    def too_slow(*arguments, **options):
        raise teendo.SearchStopped("out of time", (4, 5, 0), (5, 6, 1))

    monkeypatch.setattr(teendo, "selfish_card_values", too_slow)
    result = run("solve", DEAL, "--trump", "S", "--selfish", "--json")
    [answer] = json_lines(result)
    assert (result.exit_code, result.stderr) == (1, "Error: out of time\n")
    assert (answer["guaranteed"], answer["error"], answer["upper"]) == ([4, 5, 0], "out of time", [5, 6, 1])


def test_a_stopped_discard_names_the_whole_limit():
    result = run("discard", teendo.random_deal("9-5-2", 3), "--time-limit", "0.001")
    assert result.exit_code == 1
    assert "time limit of 0.001 s" in result.stderr


def test_csv_has_every_answer():
    table = f"deal,trump,rivals,spread,line of play\n{CAUGHT},C,2 0 1,yes,yes\n"
    [row] = csv.DictReader(run("batch", "-", "--csv", input=table).stdout.splitlines())
    line = teendo.line_of_play(CAUGHT, "C", rivals=(2, 0, 1))
    assert [int(row[f"tricks_{seat}"]) for seat in range(3)] == list(line.tricks)
    assert (row["rivals"], row["line_of_play"]) == ("2,0,1", " ".join(line.played))
    assert (teendo.Hand(row["discard"]), len(row["spread"].split())) == (line.discard, 8)
    assert row["full_caught"] == "seat 1, S: 8D 7D; seat 1, H: 8D 7D"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", DEAL, "--rivals", "1,2"], "one seat for each of the 3"),
        (["solve", DEAL, "--rivals", "0,2,0"], "its own rival"),
        (["solve", DEAL, "--rivals", "1,x,0"], "rival must be a seat"),
        (["solve", DEAL, "--seat", "3"], "0, 1 or 2"),
        (["solve", SAND, "--discard", "9S 8C"], "name the trump"),
        (["solve", DEAL, "-t", "S", "--discard", "9S"], "3-2-5 has no discard"),
        (["discard", DEAL], "3-2-5 has no discard"),
        (["discard", SAND, "--discard", "AS KS"], "cannot discard A♠"),
        (["discard", SAND, "--threads", "0"], "threads"),
        (["batch", "-", "--rivals", "1"], "rivals must"),
        (["batch", "-", "--rivals", "0,0,0"], "its own rival"),
    ],
)
def test_bad_input(arguments, cause):
    result = run(*arguments, input="")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert cause in result.stderr
